//! Reads and writes decks as JSON. It reads Muster's own format, others like it, and Tabletop Simulator's saved
//! objects.

use super::{DeckReader, FileEntry, headings::named_section, set_and_number, table::*, written_name};
use crate::{
    ReadError,
    file::line_of,
    json::{Records, cell, member, records},
};
use muster_card_data::{
    Deck, DeckEntry, Game, Pool,
    text::{field_key, fold},
};
use serde_json::{Map, Value, json};

const LISTS: &[&str] = &["entries", "cards", "deck", "main", "mainboard", "main_deck", "maindeck"];

pattern!(BB_CODE = r"(?i)\[(?:/?(?:b|i|u|s|sub|sup)|[0-9a-f]{6}|[0-9a-f]{8}|-)\]");

pub(super) fn read(reader: &mut DeckReader, text: &str) -> Result<(), ReadError> {
    let Records { items, wrapper } = records(text, LISTS)?;
    if let Some(objects) = member(&wrapper, &["objectstates"]) {
        return read_objects(reader, objects);
    }
    let counts = member(&wrapper, LISTS).and_then(Value::as_object);
    let only_counts = Some(&wrapper).filter(|wrapper| items.is_empty() && wrapper.values().all(Value::is_number));
    let lower = text.to_lowercase();
    let has_list = LISTS.iter().any(|key| lower.contains(&format!("\"{key}\""))) || wrapper.is_empty();
    if !has_list && only_counts.is_none() {
        return Err(ReadError::at(
            1,
            "this JSON has no list of cards under \"entries\" or \"cards\"",
        ));
    }
    if only_counts.is_none() {
        reader.set_title(&given(&wrapper, &["name", "title"]));
        reader.deck.notes = given(&wrapper, &["notes"]);
        reader.deck.tags = Deck::tags_in(&given(&wrapper, &["tags"]));
        let game = given(&wrapper, &["game"]);
        if !game.is_empty() && game != reader.deck.game.as_str() {
            reader.notices.push(format!("the file says that its game is {game}"));
        }
    }
    for (name, count) in counts.or(only_counts).into_iter().flatten() {
        read_counted(reader, name, count, "")?;
    }
    for (line, item) in items {
        read_entry(reader, line, &item, "")?;
    }
    let lists = wrapper
        .iter()
        .filter(|(_, value)| value.is_array() || value.is_object());
    if lists.clone().count() > Game::MAX_PARTS {
        return Err(ReadError::whole(format!(
            "a deck has {} sections at most",
            Game::MAX_PARTS
        )));
    }
    for (key, value) in lists {
        let is_read = field_key(key) == "tags"
            || counts
                .is_some_and(|counts| value.as_object() == Some(counts) && LISTS.contains(&field_key(key).as_str()));
        if is_read {
            continue;
        }
        let line = text.find(&format!("\"{key}\"")).map_or(1, |at| line_of(text, at));
        let Some(section) = named_section(reader.pool.game(), key) else {
            reader.pass_over(line, key);
            continue;
        };
        for item in value.as_array().into_iter().flatten() {
            read_entry(reader, line, item, &section)?;
        }
        for (name, count) in value.as_object().into_iter().flatten() {
            read_counted(reader, name, count, &section)?;
        }
    }
    Ok(())
}

fn given(object: &Map<String, Value>, keys: &[&str]) -> String {
    member(object, keys).map(cell).unwrap_or_default()
}

/// `"Name": 3`, or `"Name": {"quantity": 3}`.
fn read_counted(reader: &mut DeckReader, name: &str, count: &Value, section: &str) -> Result<(), ReadError> {
    let count = count
        .as_object()
        .and_then(|entry| member(entry, COUNT))
        .unwrap_or(count);
    reader.add(FileEntry {
        line: 1,
        count: &cell(count),
        name,
        section,
        ..FileEntry::default()
    })
}

/// `section` is for an entry that names none.
fn read_entry(reader: &mut DeckReader, line: u64, item: &Value, section: &str) -> Result<(), ReadError> {
    let Some(entry) = item.as_object() else {
        return reader.add(FileEntry {
            line,
            count: "1",
            name: &cell(item),
            section,
            ..FileEntry::default()
        });
    };
    let card = member(entry, &["card"]).and_then(Value::as_object).unwrap_or(entry);
    let own_section = given(entry, SECTION);
    reader.add(FileEntry {
        line,
        count: &member(entry, COUNT).map_or_else(|| "1".to_owned(), cell),
        name: &given(card, NAME),
        section: if own_section.is_empty() { section } else { &own_section },
        printing: &[("set", &given(card, SET)), ("number", &given(card, NUMBER))],
        tags: &given(entry, &["tags"]),
    })
}

/// Every card among some objects, in decks and bags at any depth.
fn read_objects(reader: &mut DeckReader, objects: &Value) -> Result<(), ReadError> {
    for object in objects.as_array().into_iter().flatten().filter_map(Value::as_object) {
        let [kind, nickname] = ["name", "nickname"].map(|key| member(object, &[key]).map(cell).unwrap_or_default());
        let nickname = BB_CODE.replace_all(&nickname, "");
        if fold(&kind).starts_with("card") {
            // The name may be followed by lines of rules text. A card with none is known only by its picture.
            let name = nickname.trim().lines().next().unwrap_or("Unnamed card");
            reader.add(FileEntry {
                line: 1,
                count: "1",
                name,
                ..FileEntry::default()
            })?;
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
        for (key, value) in ["set", "number"]
            .into_iter()
            .zip(set_and_number(pool, entry))
            .filter(|(_, value)| !value.is_empty())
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
