//! What a search field holds for a card: every column, and a few fields made from them.

use enumset::EnumSet;
use muster_card_data::{
    Card, FieldKind, Game, Pool, Value,
    ability::{self, Does, Is, Traits, When},
    text::field_key,
};
use std::collections::BTreeSet;

/// Where words without a field are looked for.
pub const PLAIN: [&str; 2] = ["name", "text"];
const DERIVED: [&str; 7] = ["name", "text", "keyword", "game", "provenance", "owned", "is"];
/// The fields that are read from a card's abilities. The word index does not hold them.
pub const TRAITS: [&str; 5] = ["timing", "command_timing", "does", "test", "is"];

/// The fields that a game's cards can be searched by.
pub fn of(pool: &Pool) -> BTreeSet<String> {
    let declared = pool.game().fields.iter().map(|field| field.key.as_str());
    let headers: BTreeSet<&str> = pool.cards().iter().flat_map(Card::all_values).map(|(header, _)| header).collect();
    let traits = TRAITS.into_iter().filter(|_| ability::is_read_in(pool.game()));
    DERIVED.into_iter().chain(traits).chain(declared).chain(headers).map(field_key).collect()
}

pub fn trait_values(traits: &Traits, key: &str) -> Vec<Value> {
    let timings = |timings: EnumSet<When>| timings.iter().map(|when| Value::Text(when.word().to_owned())).collect();
    match key {
        "timing" => timings(traits.timings),
        "command_timing" => timings(traits.command_timings),
        "does" => traits.does.iter().map(Does::word).map(Value::Text).collect(),
        "is" => traits.is.iter().map(Is::word).map(Value::Text).collect(),
        _ => traits.tests.iter().map(|&(_, number)| Value::Number(number.into())).collect(),
    }
}

/// All the words that a field of traits may hold, if it holds words.
pub fn trait_words(key: &str) -> Option<Vec<String>> {
    let mut every = Traits::default();
    (every.timings, every.command_timings, every.does, every.is) =
        (EnumSet::all(), EnumSet::all(), EnumSet::all(), EnumSet::all());
    let words = trait_values(&every, key).into_iter().map(|word| word.to_string());
    let words: Vec<String> = words.chain((key == "is").then(|| "incomplete".to_owned())).collect();
    (!words.is_empty()).then_some(words)
}

pub fn values(game: &Game, card: &Card, key: &str) -> Vec<Value> {
    let text = |text: &str| Value::Text(text.to_owned());
    let own = || {
        card.all_values()
            .filter(move |(header, _)| *header == key || !is_key(header) && field_key(header) == key)
            .map(|(_, value)| value.clone())
    };
    match key {
        "name" => std::iter::once(card.name.as_str()).chain(card.list("also_called")).map(text).collect(),
        "text" => {
            let boxes = game.fields.iter().filter(|field| field.kind == FieldKind::Rules && field.key != key);
            boxes.filter_map(|field| card.values.get(&field.key).cloned()).chain(own()).collect()
        }
        "keyword" => card
            .keywords(game)
            .into_iter()
            .map(text)
            .chain(own())
            .chain(card.is_unknown("keywords").then_some(Value::Unknown))
            .collect(),
        "game" => own().chain([text(game.id.as_str())]).collect(),
        "owned" => vec![Value::Number(card.owned().into())],
        "provenance" => vec![text(card.provenance.as_str())],
        "is" => card.is_incomplete().then(|| text("incomplete")).into_iter().chain(own()).collect(),
        _ => own().collect(),
    }
}

fn is_key(header: &str) -> bool {
    header.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}
