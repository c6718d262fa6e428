//! Reads and writes decks as CSV tables.

use super::{DeckReader, FileEntry, headings::named_section, printings, quoted, set_and_number, written_name};
use crate::{
    ReadError,
    delimited::{self, Grid},
    limits::Usage,
};
use muster_card_data::{
    Deck, DeckEntry, Pool,
    text::{field_key, listed},
};

pub(super) const NAME: &[&str] = &["name", "card_name", "cardname", "card", "title"];
pub(super) const COUNT: &[&str] = &[
    "count",
    "quantity",
    "qty",
    "copies",
    "amount",
    "number_of_copies",
    "in_deck",
];
pub(super) const SECTION: &[&str] = &["section", "zone", "board"];
pub(super) const SET: &[&str] = &[
    "set",
    "set_code",
    "edition_code",
    "edition",
    "printing",
    "set_name",
    "edition_name",
];
pub(super) const NUMBER: &[&str] = &["number", "collector_number", "card_number", "collector"];
/// A category is a section if it names one, and otherwise a tag.
const CATEGORIES: &[&str] = &["category", "categories", "tags"];
/// Columns of yes and no, each with the section that a yes means.
const FLAGS: [(&[&str], &str); 3] = [
    (&["sideboard", "sideboarded", "is_sideboard"], "Sideboard"),
    (&["maybeboard", "is_maybeboard"], Deck::MAYBE),
    (&["commander", "is_commander"], "Commander"),
];

fn column(header: &[String], names: &[&str]) -> Option<usize> {
    names
        .iter()
        .find_map(|name| header.iter().position(|cell| field_key(cell) == *name))
}

/// Returns the table, if the text is one. It must have a header of several columns, one of which is for the card's
/// name.
pub(super) fn find(text: &str) -> Result<Option<Grid>, ReadError> {
    let score = |cells: &[String]| {
        let others = [COUNT, SECTION, SET]
            .into_iter()
            .filter(|names| column(cells, names).is_some())
            .count();
        // A header that lacks only the name is still a header, and is refused as one.
        column(cells, NAME).map_or(usize::from(others > 1), |_| 2 * others + usize::from(cells.len() > 1))
    };
    delimited::read(text, &score, &mut Usage::default())
}

pub(super) fn read(reader: &mut DeckReader, text: &str, grid: &Grid) -> Result<(), ReadError> {
    if let Some(problem) = grid.problems.first() {
        return Err(ReadError::at(problem.line, &problem.message));
    }
    let pool = reader.pool;
    let header = &grid.header.cells;
    let [name, count, section, number, categories] =
        [NAME, COUNT, SECTION, NUMBER, CATEGORIES].map(|names| column(header, names));
    let sets: Vec<usize> = SET.iter().filter_map(|name| column(header, &[name])).collect();
    let flags: Vec<(usize, &str)> = FLAGS
        .iter()
        .filter_map(|(names, section)| Some((column(header, names)?, *section)))
        .filter(|(column, _)| grid.rows.iter().all(|row| flag(&row.cells[*column]).is_some()))
        .collect();
    if name.is_none() {
        return Err(ReadError::at(grid.header.line, "no column is called \"name\""));
    }
    if count.is_none() {
        reader
            .notices
            .push("no column is called count or quantity, so each row is one copy".to_owned());
    }
    let mut used: Vec<usize> = [name, count, section, number, categories]
        .into_iter()
        .flatten()
        .collect();
    used.extend(sets.iter().chain(flags.iter().map(|(column, _)| column)));
    list_unused(reader, text, grid, &used);

    for row in &grid.rows {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cells[column].as_str());
        let is_total = row
            .cells
            .iter()
            .any(|cell| matches!(field_key(cell).as_str(), "total" | "totals" | "sum"));
        if is_total && pool.named(cell(name)).next().is_none() && cell(section).is_empty() {
            reader.notice(row.line, "this row was read as a total, and not as a card".to_owned());
            continue;
        }
        // A site may give both the set's code and its name, and the card has one of them.
        let mut given_sets = sets
            .iter()
            .map(|&column| cell(Some(column)))
            .filter(|set| !set.is_empty());
        let own_set = given_sets
            .clone()
            .find(|set| printings::find(pool, cell(name), set, "").is_some());
        let set = own_set.or_else(|| given_sets.next()).unwrap_or_default();
        let flagged = flags.iter().find(|(column, _)| flag(&row.cells[*column]) == Some(true));
        let mut named = flagged.and_then(|(_, section)| named_section(pool.game(), section));
        let mut tags = Vec::new();
        for category in cell(categories).split(',').map(str::trim) {
            match named_section(pool.game(), category) {
                Some(section) if named.is_none() => named = Some(section),
                _ => tags.push(category),
            }
        }
        reader.add(FileEntry {
            line: row.line,
            count: count.map_or("1", |count| cell(Some(count))),
            name: cell(name),
            section: named.as_deref().unwrap_or(cell(section)),
            printing: &[("set", set), ("number", cell(number))],
            tags: &tags.join(","),
        })?;
    }
    Ok(())
}

fn flag(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" => Some(true),
        "no" | "n" | "false" | "0" | "" => Some(false),
        _ => None,
    }
}

/// Tells of the lines above the header, and of the columns that hold something and are not among `used`.
fn list_unused(reader: &mut DeckReader, text: &str, grid: &Grid, used: &[usize]) {
    for (text, line) in text.lines().zip(1..grid.header.line) {
        if text.contains(char::is_alphanumeric) && !text.trim_start_matches('"').starts_with("sep=") {
            reader.pass_over(line, text);
        }
    }
    let is_filled = |column: usize| grid.rows.iter().any(|row| !row.cells[column].is_empty());
    let unused = (0..grid.header.cells.len()).filter(|column| !used.contains(column) && is_filled(*column));
    let headers: Vec<String> = unused.map(|column| quoted(&grid.header.cells[column])).collect();
    if !headers.is_empty() {
        reader.notice(
            grid.header.line,
            format!("a deck has no use for what is under {}", listed(&headers, "and")),
        );
    }
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let row = |entry: &DeckEntry| {
        let [set, number] = set_and_number(pool, entry).map(str::to_owned);
        vec![
            entry.count.to_string(),
            written_name(pool, entry),
            entry.section.clone(),
            set,
            number,
        ]
    };
    let header = ["count", "name", "section", "set", "number"]
        .map(str::to_owned)
        .to_vec();
    delimited::write(std::iter::once(header).chain(deck.entries.iter().map(row)))
}
