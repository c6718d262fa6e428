//! A deck as CSV.

use super::{DeckReader, copies, written_name};
use crate::{
    ReadError,
    delimited::{self, Grid},
};
use muster_card_data::{Deck, DeckEntry, Pool, text::field_key};

const NAME: &[&str] = &["name", "card_name", "cardname", "card", "title"];
const COUNT: &[&str] = &["count", "quantity", "qty", "copies", "amount", "number_of_copies"];
const SECTION: &[&str] = &["section", "zone", "board"];

fn column(header: &[String], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| header.iter().position(|cell| field_key(cell) == *name))
}

/// The table, if the text is one: it has a header that names the name and one thing more.
pub(super) fn find(text: &str) -> Option<Grid> {
    delimited::read(text, &|cells| match (column(cells, NAME), column(cells, COUNT)) {
        (Some(_), Some(_)) => 1_000 + cells.len(),
        (Some(_), None) if cells.len() > 1 => cells.len(),
        _ => 0,
    })
}

pub(super) fn read(reader: &mut DeckReader, grid: &Grid) -> Result<(), ReadError> {
    if let Some(problem) = grid.problems.first() {
        return Err(ReadError::at(problem.line, &problem.message));
    }
    let [name, count, section] = [NAME, COUNT, SECTION].map(|names| column(&grid.header.cells, names));
    if count.is_none() {
        reader.notices.push("no column is called count or quantity, so each row is one copy".to_owned());
    }
    for row in &grid.rows {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cells[column].as_str());
        let is_total = row.cells.iter().any(|cell| matches!(field_key(cell).as_str(), "total" | "totals" | "sum"));
        if is_total && reader.pool.named(cell(name)).next().is_none() && cell(section).is_empty() {
            continue;
        }
        if cell(name).is_empty() {
            return Err(ReadError::at(row.line, "the name is empty"));
        }
        let count = if count.is_some() { copies(row.line, cell(name), cell(count))? } else { 1 };
        reader.add(row.line, DeckEntry::named(cell(name), count, reader.section(cell(section))))?;
    }
    Ok(())
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let header = ["count", "name", "section"].map(str::to_owned).to_vec();
    let rows = deck
        .entries
        .iter()
        .map(|entry| vec![entry.count.to_string(), written_name(pool, entry), entry.section.clone()]);
    delimited::write(std::iter::once(header).chain(rows))
}
