//! Reads and writes cards as JSON, with one object for each printing.

use super::{CardTable, json_lists::Lists, json_rows::Rows, table::abridged_list};
use crate::{
    File, ReadError,
    delimited::{Grid, Record},
    limits::Usage,
};
use muster_card_data::Game;
use serde_json::{Map, json};

/// Returns the table, and the game's manifest if the file carries one. `is_name` knows the keys of a card's name.
pub(super) fn read(
    file: &File,
    text: &str,
    is_name: &dyn Fn(&str) -> bool,
    usage: &mut Usage,
) -> Result<(CardTable, Option<Game>), ReadError> {
    let lists = Lists::find(text, is_name)?;
    let manifest: Option<Game> = lists
        .manifest
        .and_then(|manifest| serde_json::from_str(manifest.get()).ok());
    if lists.items.is_empty() && !lists.is_export {
        return Err(ReadError::at(1, super::NO_CARDS));
    }
    let mut rows = Rows::default();
    for item in lists.items {
        rows.take(item, usage)?;
    }
    let header = Record {
        line: 1,
        cells: if rows.rows.is_empty() {
            vec!["name".to_owned()]
        } else {
            Vec::new()
        },
    };
    let grid = Grid {
        problems: rows.problems,
        ..Grid::of_read_pairs(header, rows.rows, usage)?
    };
    let mut table = CardTable::new(file, grid);
    table.is_export = lists.is_export;
    if !lists.passed_over.is_empty() {
        let keys = lists
            .passed_over
            .iter()
            .map(|(line, key)| format!("\"{key:.80}\" (line {line})"));
        table
            .remarks
            .push(format!("not read as cards: {}", abridged_list(keys)));
    }
    if !rows.nested.is_empty() {
        let keys = rows
            .nested
            .iter()
            .map(|(key, line)| format!("\"{key:.80}\" (first on line {line})"));
        table.remarks.push(format!(
            "these hold more than one value of a card can, and were left out: {}",
            abridged_list(keys)
        ));
    }
    Ok((table, manifest))
}

pub(super) fn write(game: &Game, with_manifest: bool, headers: &[String], rows: &[Vec<String>]) -> String {
    let card = |row: &Vec<String>| {
        let member = |(header, cell): (&String, &String)| {
            let is_text =
                header == "name" || game.field(header).is_none_or(|field| field.per_printing) && header != "owned";
            let number = cell
                .parse::<i64>()
                .ok()
                .filter(|number| !is_text && number.to_string() == *cell);
            (
                header.clone(),
                number.map_or_else(|| json!(cell), |number| json!(number)),
            )
        };
        headers
            .iter()
            .zip(row)
            .filter(|(_, cell)| !cell.is_empty())
            .map(member)
            .collect::<Map<_, _>>()
    };
    let mut file = json!({ "game": game.id });
    if with_manifest {
        file["manifest"] = json!(game);
    }
    file["cards"] = rows.iter().map(card).collect();
    format!("{file:#}\n")
}
