//! Flattens a JSON card into table rows, including the faces and printings that Scryfall, MTGJSON, the Pokémon TCG API
//! and YGOPRODeck nest inside a card.

use super::{
    faces,
    headers::{self, compact_key},
    json_lists::Item,
};
use crate::{ReadError, json, limits::Usage};
use muster_card_data::{Cells, Problem};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, HashMap};

/// Objects that are about shops, formats and links, and would make dozens of columns.
const IGNORED_OBJECTS: [&str; 14] = [
    "legalities",
    "prices",
    "images",
    "imageuris",
    "relateduris",
    "purchaseuris",
    "purchaseurls",
    "identifiers",
    "leadershipskills",
    "sourceproducts",
    "relatedcards",
    "preview",
    "tcgplayer",
    "cardmarket",
];

type Object = Map<String, Value>;

#[derive(Default)]
pub(super) struct Rows {
    pub rows: Vec<(u64, Cells)>,
    pub problems: Vec<Problem>,
    /// The keys whose values fit no cell, each with the first line that has one.
    pub nested: BTreeMap<String, u64>,
    /// MTGJSON lists each face as a card. This has the row of each front, by name, set and number.
    fronts: HashMap<[String; 3], usize>,
}

/// The nested parts of a card that do not fit in one cell.
#[derive(Default)]
struct Parts<'a> {
    faces: &'a [Value],
    printings: &'a [Value],
}

fn is_flat(value: &Value) -> bool {
    match value {
        Value::Object(_) => false,
        Value::Array(items) => items.iter().all(is_flat),
        _ => true,
    }
}

fn get<'a>(cells: &'a Cells, header: &str) -> &'a str {
    cells.iter().find(|(own, _)| own == header).map_or("", |(_, cell)| cell)
}

impl Rows {
    pub fn take(&mut self, Item { line, value, set }: Item, usage: &mut Usage) -> Result<(), ReadError> {
        let Value::Object(mut members) = value else {
            let message = "a card must be an object, such as {\"name\": \"…\"}".to_owned();
            self.problems.push(Problem { line, message });
            return Ok(());
        };
        // This is how `search --json` prints a card.
        if let Some(Value::Object(fields)) = members
            .get_mut("fields")
            .filter(|fields| fields.is_object())
            .map(Value::take)
        {
            members.retain(|key, _| matches!(key.as_str(), "name" | "provenance"));
            members.extend(fields);
        }
        let (mut cells, parts) = self.cells(line, &members);
        if let Some(set) = set
            && !cells.iter().any(|(header, _)| headers::SET.has(&compact_key(header)))
        {
            usage.text(set.len())?;
            cells.push(("set".to_owned(), set.to_string()));
        }
        for (place, face) in parts.faces.iter().filter_map(Value::as_object).enumerate() {
            let (mut face, _) = self.cells(line, face);
            face.retain(|(header, _)| header != "object");
            if place == 0 {
                faces::add_front(&mut cells, face)
            } else {
                faces::add(&mut cells, face)
            }
        }
        if members.contains_key("faceName") {
            self.take_face(line, cells);
            return Ok(());
        }
        for printing in parts.printings.iter().filter_map(Value::as_object) {
            let mut row = cells.clone();
            row.extend(
                self.cells(line, printing)
                    .0
                    .into_iter()
                    .map(|(key, cell)| (printing_header(&key), cell)),
            );
            usage.copy(&row)?;
            self.rows.push((line, row));
        }
        if parts.printings.is_empty() {
            self.rows.push((line, cells));
        }
        Ok(())
    }

    fn take_face(&mut self, line: u64, mut cells: Cells) {
        let card = ["name", "setCode", "number"].map(|header| get(&cells, header).to_owned());
        let name = vec![("name".to_owned(), get(&cells, "faceName").to_owned())];
        cells.retain(|(header, _)| header != "faceName" && header != "side");
        if let Some(&front) = self.fronts.get(&card) {
            faces::add(&mut self.rows[front].1, [name, cells].concat());
        } else {
            faces::add(&mut cells, name);
            self.fronts.insert(card, self.rows.len());
            self.rows.push((line, cells));
        }
    }

    fn cells<'a>(&mut self, line: u64, members: &'a Object) -> (Cells, Parts<'a>) {
        let mut cells = Cells::with_capacity(members.len());
        let mut parts = Parts::default();
        for (key, value) in members {
            if is_flat(value) {
                cells.push((key.clone(), json::cell(value)));
                continue;
            }
            match (compact_key(key).as_str(), value) {
                ("cardfaces" | "faces", Value::Array(faces)) if are_objects(faces) => parts.faces = faces,
                ("cardsets" | "printings", Value::Array(sets)) if are_objects(sets) => parts.printings = sets,
                ("attacks" | "abilities", Value::Array(items)) => {
                    cells.push((
                        format!("{key} text"),
                        items.iter().map(sentence).collect::<Vec<_>>().join("\n"),
                    ));
                }
                ("set", Value::Object(set)) => {
                    let text = |keys: &[&str]| json::member(set, keys).map(json::cell).unwrap_or_default();
                    cells.push(("set".to_owned(), text(&["code", "ptcgocode", "id", "name"])));
                    cells.push(("set name".to_owned(), text(&["name"])));
                }
                (name, Value::Object(inner)) if !IGNORED_OBJECTS.contains(&name) && inner.values().all(is_flat) => {
                    // A key is held to the length of a header only later.
                    let key: String = key.chars().take(400).collect();
                    let named = inner.iter().take(crate::limits::MAX_COLUMNS + 1);
                    cells.extend(named.map(|(part, value)| (format!("{key} {part}"), json::cell(value))));
                }
                _ => {
                    self.nested.entry(key.clone()).or_insert(line);
                }
            }
        }
        (cells, parts)
    }
}

fn are_objects(items: &[Value]) -> bool {
    items.iter().all(Value::is_object)
}

/// All that an attack or an ability says, on one line.
fn sentence(value: &Value) -> String {
    let Value::Object(members) = value else {
        return json::cell(value);
    };
    let parts: Vec<String> = members
        .values()
        .map(json::cell)
        .filter(|part| !part.is_empty())
        .collect();
    parts.join(" · ")
}

/// YGOPRODeck's `set_code` is the code of one card, such as `FEN-EN012`.
fn printing_header(key: &str) -> String {
    match key {
        "set" | "set_name" => "set".to_owned(),
        "number" | "set_code" => "number".to_owned(),
        "rarity" | "set_rarity" => "rarity".to_owned(),
        "owned" => "owned".to_owned(),
        other => format!("printing {other}"),
    }
}
