//! Which field a header means.

use crate::{ReadError, delimited::Record};
use muster_card_data::{
    Game,
    text::{field_key, fold},
};

/// In order of preference.
const NAME_HEADERS: [&str; 5] = ["name", "card_name", "cardname", "card", "title"];

pub(super) fn is_known(game: &Game, target: &str) -> bool {
    matches!(target, "name" | "provenance") || game.field(target).is_some()
}

/// The field that a header means, and how loosely: 0 for the field's own name.
fn meaning(game: &Game, header: &str) -> Option<(String, usize)> {
    let key = field_key(header);
    let tight = key.replace('_', "");
    let is = |name: &str| fold(name) == fold(header) || !tight.is_empty() && field_key(name).replace('_', "") == tight;
    let own = game.fields.iter().find(|field| is(&field.key)).map(|field| (field.key.clone(), 0));
    let other = || {
        game.fields
            .iter()
            .find(|field| is(&field.label) || field.aliases.iter().any(|alias| is(alias)))
            .map(|field| (field.key.clone(), 1))
    };
    let name = || NAME_HEADERS.iter().position(|name| *name == key).map(|rank| ("name".to_owned(), rank));
    own.or_else(name).or_else(other).or_else(|| (key == "provenance").then_some((key.clone(), 0)))
}

/// A header names the name; the more else it names, the likelier it is not a title.
pub(super) fn header_score(game: &Game, cells: &[String]) -> usize {
    let meanings: Vec<String> = cells.iter().filter_map(|cell| Some(meaning(game, cell)?.0)).collect();
    if meanings.iter().any(|field| field == "name") {
        100 * meanings.len() + cells.iter().filter(|cell| !cell.is_empty()).count().min(99)
    } else {
        0
    }
}

/// Each column's field. Where two headers could mean one field, the closer takes it and the other is kept as it is.
pub(super) fn targets(game: &Game, header: &Record) -> Result<Vec<String>, ReadError> {
    let meanings: Vec<Option<(String, usize)>> = header.cells.iter().map(|cell| meaning(game, cell)).collect();
    let target = |(column, cell): (usize, &String)| match &meanings[column] {
        Some((field, rank)) if meanings.iter().flatten().all(|(other, closer)| other != field || closer >= rank) => {
            field.clone()
        }
        _ if field_key(cell).is_empty() => format!("Column {}", column + 1),
        _ => cell.clone(),
    };
    let targets: Vec<String> = header.cells.iter().enumerate().map(target).collect();
    let mut seen = std::collections::HashMap::new();
    for (column, target) in targets.iter().enumerate() {
        if let Some(earlier) = seen.insert(field_key(target), column) {
            let (one, other) = (&header.cells[earlier], &header.cells[column]);
            return Err(ReadError::at(
                header.line,
                format!("the columns \"{one}\" and \"{other}\" both mean {target}. Rename or remove one"),
            ));
        }
    }
    Ok(targets)
}
