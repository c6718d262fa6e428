//! A deck as JSON: our own, others like it, and Tabletop Simulator's saved objects.

use super::{DeckReader, Listed, set_and_number, table::*, written_name};
use crate::{
    ReadError,
    json::{Records, cell, member, records},
};
use muster_card_data::{Deck, DeckEntry, Pool, text::fold};
use serde_json::{Map, Value, json};

const LISTS: &[&str] = &["entries", "cards", "deck", "main"];

pub(super) fn read(reader: &mut DeckReader, text: &str) -> Result<(), ReadError> {
    let Records { items, wrapper } = records(text, LISTS)?;
    if let Some(objects) = member(&wrapper, &["objectstates"]) {
        return read_objects(reader, objects);
    }
    let given = |object: &Map<String, Value>, keys: &[&str]| member(object, keys).map(cell).unwrap_or_default();
    let counts = member(&wrapper, LISTS).and_then(Value::as_object);
    let only_counts = Some(&wrapper).filter(|wrapper| items.is_empty() && wrapper.values().all(Value::is_number));
    let lower = text.to_lowercase();
    let has_list = LISTS.iter().any(|key| lower.contains(&format!("\"{key}\""))) || wrapper.is_empty();
    if !has_list && only_counts.is_none() {
        return Err(ReadError::at(1, "this JSON has no list of cards under \"entries\" or \"cards\""));
    }
    if only_counts.is_none() {
        reader.set_title(&given(&wrapper, &["name", "title"]));
        reader.deck.notes = given(&wrapper, &["notes"]);
        reader.deck.tags = Deck::tags_in(&given(&wrapper, &["tags"]));
        let game = given(&wrapper, &["game"]);
        reader.notices.extend(
            (!game.is_empty() && game != reader.deck.game.as_str())
                .then(|| format!("the file says that its game is {game}")),
        );
    }
    for (name, count) in counts.or(only_counts).into_iter().flatten() {
        reader.add(Listed { line: 1, count: &cell(count), name, ..Listed::default() })?;
    }
    for (line, item) in items {
        let [count, name, section, set, number] = match &item {
            Value::Object(entry) => [COUNT, NAME, SECTION, SET, NUMBER].map(|keys| given(entry, keys)),
            other => ["1".to_owned(), cell(other), String::new(), String::new(), String::new()],
        };
        let count = if item.as_object().is_some_and(|entry| member(entry, COUNT).is_none()) { "1" } else { &count };
        reader.add(Listed {
            line,
            count,
            name: &name,
            section: &section,
            printing: &[("set", &set), ("number", &number)],
            tags: &item.as_object().map(|entry| given(entry, &["tags"])).unwrap_or_default(),
        })?;
    }
    Ok(())
}

/// Every card among some objects, in decks and bags at any depth.
fn read_objects(reader: &mut DeckReader, objects: &Value) -> Result<(), ReadError> {
    for object in objects.as_array().into_iter().flatten().filter_map(Value::as_object) {
        let [kind, nickname] = ["name", "nickname"].map(|key| member(object, &[key]).map(cell).unwrap_or_default());
        if fold(&kind).starts_with("card") {
            // The name may be followed by lines of rules text. A card with none is known only by its picture.
            let name = nickname.lines().next().unwrap_or("Unnamed card");
            reader.add(Listed { line: 1, count: "1", name, ..Listed::default() })?;
        } else if fold(&kind).starts_with("deck") && reader.deck.entries.is_empty() {
            reader.set_title(&nickname);
        }
        read_objects(reader, member(object, &["containedobjects"]).unwrap_or(&Value::Null))?;
    }
    Ok(())
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    format!("{:#}\n", value(pool, deck))
}

pub(super) fn value(pool: &Pool, deck: &Deck) -> Value {
    let entry = |entry: &DeckEntry| {
        let mut written = json!({ "name": written_name(pool, entry), "count": entry.count, "section": entry.section });
        for (key, value) in
            ["set", "number"].into_iter().zip(set_and_number(pool, entry)).filter(|(_, value)| !value.is_empty())
        {
            written[key] = json!(value);
        }
        if !entry.tags.is_empty() {
            written["tags"] = json!(entry.tags);
        }
        written
    };
    let entries: Vec<Value> = deck.entries.iter().map(entry).collect();
    json!({ "name": deck.name, "game": deck.game, "notes": deck.notes, "tags": deck.tags, "entries": entries })
}
