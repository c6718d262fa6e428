//! Which field a header means.

use crate::{ReadError, delimited::Record, limits::MAX_COLUMNS};
use muster_card_data::{
    Game,
    text::{field_key, fold},
};
use std::collections::{BTreeMap, HashMap};

/// The player's word on what headers mean: a field, a header to keep the column under, or nothing to leave it out.
pub type Mapping = BTreeMap<String, String>;

const MAX_HEADER: usize = 300;
/// In order of preference.
const NAME_HEADERS: [&str; 6] = ["name", "card_name", "cardname", "card", "title", "card_title"];
const OWNED_HEADERS: [&str; 7] = ["owned", "own", "have", "count", "quantity", "qty", "copies"];

pub(super) fn is_known(game: &Game, target: &str) -> bool {
    matches!(target, "name" | "provenance" | "owned") || game.field(target).is_some()
}

/// The field that a header means, and how loosely: 0 for the field's own name.
fn meaning(game: &Game, header: &str, may_count: bool) -> Option<(String, usize)> {
    let key = field_key(Some(header).filter(|header| header.len() <= 4 * MAX_HEADER)?);
    let tight = key.replace('_', "");
    let is = |name: &str| fold(name) == fold(header) || !tight.is_empty() && field_key(name).replace('_', "") == tight;
    let among = |field: &str, headers: &[&str]| {
        headers.iter().position(|known| *known == key).map(|rank| (field.to_owned(), rank))
    };
    let own = game.fields.iter().find(|field| is(&field.key)).map(|field| (field.key.clone(), 0));
    let other = || game.fields.iter().find(|field| is(&field.label) || field.aliases.iter().any(|alias| is(alias)));
    own.or_else(|| among("name", &NAME_HEADERS))
        .or_else(|| among("owned", if may_count { &OWNED_HEADERS } else { &OWNED_HEADERS[..1] }))
        .or_else(|| (tight == "imagefile").then(|| ("ImageFile".to_owned(), 0)))
        .or_else(|| among("provenance", &["provenance"]))
        .or_else(|| other().map(|field| (field.key.clone(), 1)))
}

pub(super) fn width(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// A header names the name; the more else it names, the likelier it is not a title.
pub(super) fn header_score(game: &Game, cells: &[String]) -> usize {
    let meanings: Vec<String> =
        cells.iter().take(MAX_COLUMNS).filter_map(|cell| Some(meaning(game, cell, true)?.0)).collect();
    if meanings.iter().any(|field| field == "name") { 100 * meanings.len() + width(cells).min(99) } else { 0 }
}

/// Each column's field. Where two headers could mean one field, the closer takes it and the other is kept as it is.
pub(super) fn targets(game: &Game, headers: &[String], mapping: &Mapping, may_count: bool) -> Vec<String> {
    let told =
        |header: &String| mapping.iter().find(|(mapped, _)| fold(mapped) == fold(header)).map(|(_, target)| target);
    let guessed = |header: &String| meaning(game, header, may_count).map(|(field, rank)| (field, rank + 1));
    let meant = |header| told(header).map(|target| (target.clone(), 0)).or_else(|| guessed(header));
    let meanings: Vec<Option<(String, usize)>> = headers.iter().take(MAX_COLUMNS).map(meant).collect();
    let target = |(column, header): (usize, &String)| match &meanings[column] {
        Some((field, rank)) if meanings.iter().flatten().all(|(other, closer)| other != field || closer >= rank) => {
            field.clone()
        }
        Some((field, _)) if *field == field_key(header) => format!("Other {header}"),
        _ if field_key(header).is_empty() => format!("Column {}", column + 1),
        _ => header.clone(),
    };
    headers.iter().take(MAX_COLUMNS).enumerate().map(target).collect()
}

/// Why no row can be read under this header.
pub(super) fn fault(header: &Record, targets: &[String]) -> Option<ReadError> {
    let mut seen = HashMap::new();
    let twice = targets.iter().enumerate().filter(|(_, target)| !target.is_empty()).find_map(|(column, target)| {
        let (one, other) = (&header.cells[seen.insert(field_key(target), column)?], &header.cells[column]);
        Some(format!("the columns \"{one}\" and \"{other}\" both mean {target}. Rename one, or leave it out"))
    });
    let too_long = header.cells.iter().position(|cell| cell.chars().count() > MAX_HEADER);
    let too_long = too_long.map(|at| format!("the header of column {} is longer than {MAX_HEADER} characters", at + 1));
    let nameless = || {
        (!seen.contains_key("name")).then(|| {
            "no column is called \"name\". The table needs a header row, such as name,type,side,flags".to_owned()
        })
    };
    too_long.or(twice).or_else(nameless).map(|message| ReadError::at(header.line, message))
}
