//! Cards as JSON: one object a printing, in an array, under `cards`, or one a line.

use crate::{
    ReadError,
    delimited::{Grid, Record},
    json,
    limits::Used,
};
use muster_card_data::{Game, Problem};
use serde_json::{Map, Value, json};

/// Returns the table, and the game's manifest if the file carries one.
pub(super) fn read(text: &str, used: &mut Used) -> Result<(Grid, Option<Game>), ReadError> {
    let json::Records { mut items, mut wrapper } = json::records(text, &["cards", "data", "rows"])?;
    let manifest = wrapper.remove("manifest").and_then(|manifest| serde_json::from_value(manifest).ok());
    if items.is_empty() && json::member(&wrapper, &["name"]).is_some() {
        items.push((1, Value::Object(wrapper)));
    }
    let (mut rows, mut problems) = (Vec::new(), Vec::new());
    for (line, item) in items {
        let Value::Object(mut members) = item else {
            problems
                .push(Problem { line, message: "a card must be an object, such as {\"name\": \"…\"}".to_owned() });
            continue;
        };
        // This is how `search --json` prints a card.
        if let Some(Value::Object(fields)) = members.remove("fields") {
            members.retain(|key, _| matches!(key.as_str(), "name" | "provenance"));
            members.extend(fields);
        }
        rows.push((line, members.iter().map(|(key, value)| (key.clone(), json::cell(value))).collect()));
    }
    let header = Record { line: 1, cells: if rows.is_empty() { vec!["name".to_owned()] } else { Vec::new() } };
    Ok((Grid { problems, ..Grid::of_read_pairs(header, rows, used)? }, manifest))
}

pub(super) fn write(game: &Game, with_manifest: bool, headers: &[String], rows: &[Vec<String>]) -> String {
    let card = |row: &Vec<String>| {
        let member = |(header, cell): (&String, &String)| {
            let is_text =
                header == "name" || game.field(header).is_none_or(|field| field.per_printing) && header != "owned";
            let number = cell.parse::<i64>().ok().filter(|number| !is_text && number.to_string() == *cell);
            (header.clone(), number.map_or_else(|| json!(cell), |number| json!(number)))
        };
        headers.iter().zip(row).filter(|(_, cell)| !cell.is_empty()).map(member).collect::<Map<_, _>>()
    };
    let mut file = json!({ "game": game.id });
    if with_manifest {
        file["manifest"] = json!(game);
    }
    file["cards"] = rows.iter().map(card).collect();
    format!("{file:#}\n")
}
