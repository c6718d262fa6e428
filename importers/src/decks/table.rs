//! A deck as CSV.

use super::{DeckReader, Listed, set_and_number, written_name};
use crate::{
    ReadError,
    delimited::{self, Grid},
    limits::Used,
};
use muster_card_data::{Deck, DeckEntry, Pool, text::field_key};

pub(super) const NAME: &[&str] = &["name", "card_name", "cardname", "card", "title"];
pub(super) const COUNT: &[&str] = &["count", "quantity", "qty", "copies", "amount", "number_of_copies", "in_deck"];
pub(super) const SECTION: &[&str] = &["section", "zone", "board"];
pub(super) const SET: &[&str] = &["set", "edition"];
pub(super) const NUMBER: &[&str] = &["number", "collector_number"];

fn column(header: &[String], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| header.iter().position(|cell| field_key(cell) == *name))
}

/// The table, if the text is one: it has a header of several columns that names the name.
pub(super) fn find(text: &str) -> Result<Option<Grid>, ReadError> {
    let score = |cells: &[String]| {
        let others = [COUNT, SECTION, SET].into_iter().filter(|names| column(cells, names).is_some()).count();
        // A header that lacks only the name is still a header, and is refused as one.
        column(cells, NAME).map_or(usize::from(others > 1), |_| 2 * others + usize::from(cells.len() > 1))
    };
    delimited::read(text, &score, &mut Used::default())
}

pub(super) fn read(reader: &mut DeckReader, grid: &Grid) -> Result<(), ReadError> {
    if let Some(problem) = grid.problems.first() {
        return Err(ReadError::at(problem.line, &problem.message));
    }
    let [name, count, section, set, number] =
        [NAME, COUNT, SECTION, SET, NUMBER].map(|names| column(&grid.header.cells, names));
    if name.is_none() {
        return Err(ReadError::at(grid.header.line, "no column is called \"name\""));
    }
    if count.is_none() {
        reader.notices.push("no column is called count or quantity, so each row is one copy".to_owned());
    }
    for row in &grid.rows {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cells[column].as_str());
        let is_total = row.cells.iter().any(|cell| matches!(field_key(cell).as_str(), "total" | "totals" | "sum"));
        if !(is_total && reader.pool.named(cell(name)).next().is_none() && cell(section).is_empty()) {
            let (count, printing) =
                (count.map_or("1", |count| cell(Some(count))), &[("set", cell(set)), ("number", cell(number))]);
            reader.add(Listed {
                line: row.line,
                count,
                name: cell(name),
                section: cell(section),
                printing,
                tags: "",
            })?;
        }
    }
    Ok(())
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let row = |entry: &DeckEntry| {
        let [set, number] = set_and_number(pool, entry).map(str::to_owned);
        vec![entry.count.to_string(), written_name(pool, entry), entry.section.clone(), set, number]
    };
    let header = ["count", "name", "section", "set", "number"].map(str::to_owned).to_vec();
    delimited::write(std::iter::once(header).chain(deck.entries.iter().map(row)))
}
