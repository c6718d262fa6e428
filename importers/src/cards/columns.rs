//! Decides which of the game's fields each column of a table fills, from its header.

use super::headers::{self, Origin, compact_key};
use crate::{ReadError, delimited::Record, limits::MAX_COLUMNS};
use muster_card_data::{
    Field, Game,
    text::{field_key, fold},
};
use std::collections::{BTreeMap, HashMap};

/// The player's own choices of what headers mean. Each header maps to a field, to another header to keep the column
/// under, or to an empty text to leave the column out.
pub type Mapping = BTreeMap<String, String>;

const MAX_HEADER: usize = 300;

pub(super) fn is_known(game: &Game, target: &str) -> bool {
    matches!(target, "name" | "provenance" | "owned") || game.field(target).is_some()
}

/// The field that a header means, and how loosely: 0 for the field's own name. A plugin's columns are the game's own.
fn meaning(game: &Game, header: &str, from_plugin: bool) -> Option<(String, usize)> {
    const ALIAS: usize = 1;
    if header.len() > 4 * MAX_HEADER {
        return None;
    }
    let key = compact_key(header);
    let is = |name: &str| fold(name) == fold(header) || !key.is_empty() && compact_key(name) == key;
    let own = game.fields.iter().find(|field| is(&field.key));
    if !from_plugin && let Some((field, rank)) = printing_field_meaning(header) {
        // A field such as `set_name` was made for a table that had a set code too. Without one, it is the set.
        let is_spare = |own: &Field| own.per_printing && game.field(field).is_some();
        let is_claimed = |other: &Field| other.key != field && other.aliases.iter().any(|alias| is(alias));
        if own.is_none_or(is_spare) && !game.fields.iter().any(is_claimed) {
            return Some((field.to_owned(), rank));
        }
    }
    if let Some(own) = own {
        return Some((own.key.clone(), 0));
    }
    if let Some(rank) = headers::NAME.rank(&key) {
        return Some(("name".to_owned(), rank));
    }
    if let Some(rank) = headers::owned_rank(header).filter(|&rank| rank == 0 || !from_plugin) {
        return Some(("owned".to_owned(), rank));
    }
    match key.as_str() {
        "imagefile" => Some(("ImageFile".to_owned(), 0)),
        "provenance" => Some((key, 0)),
        _ => {
            let other = game
                .fields
                .iter()
                .find(|field| is(&field.label) || field.aliases.iter().any(|alias| is(alias)));
            other.map(|field| (field.key.clone(), ALIAS))
        }
    }
}

/// The set, number or rarity, as other programs call them.
fn printing_field_meaning(header: &str) -> Option<(&'static str, usize)> {
    let key = compact_key(&header.replace('#', " number"));
    let fields = [
        ("set", headers::SET),
        ("number", headers::NUMBER),
        ("rarity", headers::RARITY),
    ];
    // On its own, `#` may just number the rows.
    if header.trim() == "#" {
        return None;
    }
    fields
        .into_iter()
        .find_map(|(field, names)| Some((field, names.rank(&key)?)))
}

fn mapped_target<'a>(mapping: &'a Mapping, header: &str) -> Option<&'a String> {
    mapping
        .iter()
        .find(|(mapped, _)| fold(mapped) == fold(header))
        .map(|(_, target)| target)
}

pub(super) fn is_name(mapping: &Mapping, header: &str) -> bool {
    mapped_target(mapping, header).map_or_else(
        || headers::NAME.has(&compact_key(header)),
        |target| field_key(target) == "name",
    )
}

pub(super) fn width(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Scores how much a row looks like the header row. It must have a column for the name, and each further field that it
/// names raises the score.
pub(super) fn header_score(game: &Game, mapping: &Mapping, cells: &[String]) -> usize {
    let meant = |cell: &String| {
        mapped_target(mapping, cell)
            .map(|target| field_key(target))
            .or_else(|| Some(meaning(game, cell, false)?.0))
    };
    let meanings: Vec<String> = cells.iter().take(MAX_COLUMNS).filter_map(meant).collect();
    if meanings.iter().any(|field| field == "name") {
        100 * meanings.len() + width(cells).min(99)
    } else {
        0
    }
}

/// Each column's field. Where two headers could mean one field, the closer takes it and the other is kept as it is.
pub(super) fn targets(game: &Game, headers: &[String], mapping: &Mapping, from_plugin: bool) -> Vec<String> {
    let headers = &headers[..headers.len().min(MAX_COLUMNS)];
    let origin = Origin::of(headers, from_plugin);
    let mut meanings: Vec<Option<(String, usize)>> = Vec::new();
    for header in headers {
        let guessed = meaning(game, header, from_plugin).map(|(field, rank)| (field, rank + 1));
        // An app's `Tags` are those of a copy, even where the game's cards have tags of their own.
        let is_gameplay_field = game.field(header).is_some_and(|field| !field.per_printing);
        meanings.push(match mapped_target(mapping, header) {
            Some(target) => Some((
                if is_name(mapping, header) {
                    "name".to_owned()
                } else {
                    target.clone()
                },
                0,
            )),
            None if origin == Origin::CollectionApp && is_gameplay_field && origin.is_of_printing(header) => {
                Some((format!("Copy {header}"), 0))
            }
            None => guessed,
        });
    }
    // `Amount` may be a playing value. It is the count where the table has no other count, and nothing else to play with.
    let mut unknown = (0..headers.len()).filter(|&at| meanings[at].is_none() && !origin.is_of_printing(&headers[at]));
    let amount = unknown.next().filter(|&at| compact_key(&headers[at]) == "amount");
    let is_collection = unknown.next().is_none() || origin == Origin::CollectionApp;
    if let Some(column) = amount
        && is_collection
        && !from_plugin
    {
        meanings[column] = Some(("owned".to_owned(), usize::MAX));
    }
    let target = |(column, header): (usize, &String)| match &meanings[column] {
        Some((field, rank))
            if meanings
                .iter()
                .flatten()
                .all(|(other, closer)| other != field || closer >= rank) =>
        {
            field.clone()
        }
        Some((field, _)) if *field == field_key(header) => format!("Other {header}"),
        _ if field_key(header).is_empty() => format!("Column {}", column + 1),
        _ => header.clone(),
    };
    headers.iter().enumerate().map(target).collect()
}

/// Returns the error that makes this header row unusable, if there is one.
pub(super) fn fault(header: &Record, targets: &[String]) -> Option<ReadError> {
    let mut seen = HashMap::new();
    let twice = targets
        .iter()
        .enumerate()
        .filter(|(_, target)| !target.is_empty())
        .find_map(|(column, target)| {
            let one = &header.cells[seen.insert(field_key(target), column)?];
            let other = &header.cells[column];
            Some(format!(
                "the columns \"{one}\" and \"{other}\" both mean {target}. Rename one, or leave it out"
            ))
        });
    let too_long = header.cells.iter().position(|cell| cell.chars().count() > MAX_HEADER);
    let too_long = too_long.map(|at| format!("the header of column {} is longer than {MAX_HEADER} characters", at + 1));
    let nameless = || {
        (!seen.contains_key("name")).then(|| {
            "no column is called \"name\". The table needs a header row, such as name,type,side,flags".to_owned()
        })
    };
    too_long
        .or(twice)
        .or_else(nameless)
        .map(|message| ReadError::at(header.line, message))
}
