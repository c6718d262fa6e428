//! Cards as a table, one row a printing.

use crate::delimited;
use muster_card_data::{Card, Game, Row, text::field_key};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardFormat {
    Csv,
}

pub fn write_cards(game: &Game, cards: &[Card], format: CardFormat) -> String {
    let rows: Vec<Vec<(String, String)>> = cards
        .iter()
        .flat_map(|card| card.printings.iter().map(move |printing| Row::cells(game, card, printing)))
        .collect();
    let mut headers: Vec<String> =
        ["name".to_owned()].into_iter().chain(game.fields.iter().map(|field| field.key.clone())).collect();
    let mut columns: HashMap<String, usize> = headers.iter().map(|header| field_key(header)).zip(0..).collect();
    let mut table: Vec<Vec<String>> = Vec::new();
    for cells in rows {
        let mut row = Vec::new();
        for (header, cell) in cells {
            let column = *columns.entry(field_key(&header)).or_insert_with(|| {
                headers.push(header);
                headers.len() - 1
            });
            row.resize(row.len().max(column + 1), String::new());
            row[column] = cell;
        }
        table.push(row);
    }
    table.iter_mut().for_each(|row| row.resize(headers.len(), String::new()));
    match format {
        CardFormat::Csv => delimited::write(std::iter::once(headers).chain(table)),
    }
}
