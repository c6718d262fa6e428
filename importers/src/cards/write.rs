//! Cards as a table, one row a printing.

use super::{json, lackey, octgn};
use crate::delimited::{self, Grid, Record};
use muster_card_data::{Card, Game, Row};
use std::{convert::Infallible, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardFormat {
    Csv,
    Json,
    /// A plugin's `carddata.txt`.
    Lackey,
    /// A `set.xml`.
    Octgn,
}

impl FromStr for CardFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let formats = [("csv", Self::Csv), ("json", Self::Json), ("lackey", Self::Lackey), ("octgn", Self::Octgn)];
        let found = formats.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known));
        found.map(|(_, format)| format).ok_or_else(|| "the formats are csv, json, lackey and octgn".to_owned())
    }
}

pub(super) struct Table {
    pub headers: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

pub fn write_cards(game: &Game, cards: &[Card], format: CardFormat, with_owned: bool) -> String {
    let leading: &[&str] = match format {
        CardFormat::Lackey => &["Name", "Set", "ImageFile"],
        CardFormat::Octgn => &["Name", "GUID"],
        CardFormat::Csv | CardFormat::Json => &["name"],
    };
    // A player's own game keeps the headers that it came with.
    let declared =
        game.fields.iter().map(|field| if game.namesakes || leading.len() > 1 { &field.label } else { &field.key });
    let declared = declared
        .zip(&game.fields)
        .map(|(header, field)| if game.field(header) == Some(field) { header } else { &field.key });
    let headers =
        leading.iter().copied().chain(declared.map(String::as_str)).map(|header| (header.to_owned(), String::new()));

    let printings = cards.iter().flat_map(|card| card.printings.iter().map(move |printing| (card, printing)));
    let rows = printings.map(|(card, printing)| {
        let mut cells = Row::cells(game, card, printing);
        cells.extend(with_owned.then(|| ("owned".to_owned(), printing.owned.to_string())));
        cells.extend((format == CardFormat::Lackey).then(|| ("ImageFile".to_owned(), printing.image_file(card))));
        cells.extend((format == CardFormat::Octgn).then(|| ("GUID".to_owned(), printing.guid(card))));
        (0, cells)
    });
    // The first row only puts the columns in order.
    let rows = std::iter::once((0, headers.collect())).chain(rows);
    let Ok(grid) = Grid::of_pairs(Record::default(), rows, |_, _, _| Ok::<_, Infallible>(()));
    let table =
        Table { headers: grid.header.cells, rows: grid.rows.into_iter().skip(1).map(|row| row.cells).collect() };
    match format {
        CardFormat::Csv => delimited::write(std::iter::once(table.headers).chain(table.rows)),
        CardFormat::Json => json::write(game, game.namesakes, &table.headers, &table.rows),
        CardFormat::Lackey => lackey::write(&table),
        CardFormat::Octgn => octgn::write(game, &table),
    }
}
