//! Defines the fields that can be searched, and their values for a card: its own columns, and a few derived from them.

use enumset::EnumSet;
use muster_card_data::{
    Card, FieldKind, Game, Value,
    ability::{self, Does, Is, Traits, When},
    text::field_key,
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
};

/// The fields in which a term is looked for if it names no field.
pub const DEFAULT_FIELDS: [&str; 2] = ["name", "text"];
/// The field for the number of copies owned. It is not in the word index, so a new count needs no reindexing.
pub const OWNED: &str = "owned";
const DERIVED: [&str; 7] = ["name", "text", "keyword", "game", "provenance", OWNED, "is"];
/// The fields that are read from a card's abilities. The word index does not hold them.
pub const TRAITS: [&str; 5] = ["timing", "command_timing", "does", "test", "is"];

/// The fields that a game can be searched by, whatever its cards hold.
pub fn declared(game: &Game) -> BTreeSet<String> {
    let mut keys = DERIVED.to_vec();
    keys.extend(game.fields.iter().map(|field| field.key.as_str()));
    if ability::is_read_in(game) {
        keys.extend(TRAITS);
    }
    keys.into_iter().map(field_key).collect()
}

/// For each field, the headers under which some cards keep it, and how many values each has.
#[derive(Clone, Default)]
pub struct Headers(BTreeMap<String, BTreeMap<String, usize>>);

impl Headers {
    pub fn of<'a>(cards: impl Iterator<Item = &'a Card>) -> Self {
        let mut counts = HashMap::<&str, usize>::new();
        for (header, _) in cards.flat_map(Card::all_values) {
            *counts.entry(header).or_default() += 1;
        }
        let mut headers = Self::default();
        for (header, count) in counts {
            headers
                .0
                .entry(field_key(header))
                .or_default()
                .insert(header.to_owned(), count);
        }
        headers
    }

    pub fn remove(&mut self, card: &Card) {
        for (header, _) in card.all_values() {
            if let Some(count) = self
                .0
                .get_mut(&field_key(header))
                .and_then(|counts| counts.get_mut(header))
            {
                *count -= 1;
            }
        }
    }

    /// The fields that any card still has.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|(_, counts)| counts.values().any(|count| *count > 0))
            .map(|(key, _)| key.as_str())
    }

    /// What a card and its printings hold in a field.
    fn values<'a>(&'a self, card: &'a Card, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.0
            .get(key)
            .into_iter()
            .flat_map(BTreeMap::keys)
            .flat_map(move |header| {
                let printed = card
                    .printings
                    .iter()
                    .filter_map(move |printing| printing.values.get(header));
                card.values.get(header).into_iter().chain(printed)
            })
    }
}

/// Hashes everything about a card that searches use, except the number of copies owned.
pub fn fingerprint(card: &Card) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&card.id, &card.name, card.provenance.as_str(), &card.values).hash(&mut hasher);
    for printing in &card.printings {
        printing.values.hash(&mut hasher);
    }
    hasher.finish()
}

pub fn trait_values(traits: &Traits, key: &str) -> Vec<Value> {
    let timings = |timings: EnumSet<When>| timings.iter().map(|when| Value::Text(when.word().to_owned())).collect();
    match key {
        "timing" => timings(traits.timings),
        "command_timing" => timings(traits.command_timings),
        "does" => traits.does.iter().map(Does::word).map(Value::Text).collect(),
        "is" => traits.is.iter().map(Is::word).map(Value::Text).collect(),
        _ => traits
            .tests
            .iter()
            .map(|&(_, number)| Value::Number(number.into()))
            .collect(),
    }
}

/// All the words that a field of traits may hold, if it holds words.
pub fn trait_words(key: &str) -> Option<Vec<String>> {
    let mut every = Traits::default();
    every.timings = EnumSet::all();
    every.command_timings = EnumSet::all();
    every.does = EnumSet::all();
    every.is = EnumSet::all();
    let mut words: Vec<String> = trait_values(&every, key).iter().map(Value::to_string).collect();
    if key == "is" {
        words.push("incomplete".to_owned());
    }
    if words.is_empty() { None } else { Some(words) }
}

/// Returns a card's values for the field `key`. `headers` must have been gathered from cards that include this one.
pub fn values(game: &Game, headers: &Headers, card: &Card, key: &str) -> Vec<Value> {
    let text = |text: &str| Value::Text(text.to_owned());
    let own = || headers.values(card, key).cloned();
    match key {
        "name" => std::iter::once(card.name.as_str())
            .chain(card.list("also_called"))
            .map(text)
            .collect(),
        "text" => {
            let boxes = game
                .fields
                .iter()
                .filter(|field| field.kind == FieldKind::Rules && field.key != key);
            boxes
                .filter_map(|field| card.values.get(&field.key).cloned())
                .chain(own())
                .collect()
        }
        "keyword" => {
            let mut keywords: Vec<Value> = card.keywords(game).into_iter().map(text).chain(own()).collect();
            if card.is_unknown("keywords") {
                keywords.push(Value::Unknown);
            }
            keywords
        }
        "game" => own().chain([text(game.id.as_str())]).collect(),
        OWNED => vec![Value::Number(card.owned().into())],
        "provenance" => vec![text(card.provenance.as_str())],
        "is" if card.is_incomplete() => std::iter::once(text("incomplete")).chain(own()).collect(),
        _ => own().collect(),
    }
}
