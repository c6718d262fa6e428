//! The JSON forms of cards, searches and decks, which the command line and the API share.

use muster_card_data::{Card, Deck, DeckEntry, Pool, Provenance, Value, text::field_key};
use muster_model::{decks::DeckSummary, search::Found};
use muster_service::tables::MapTable;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
#[schema(as = Card)]
pub struct CardReport {
    id: String,
    name: String,
    game: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    provenance: Provenance,
    /// The values whose provenance differs from the card's.
    value_provenance: BTreeMap<String, Provenance>,
    owned: u32,
    /// The card's values and its first printing's. An unknown value is null.
    #[schema(value_type = BTreeMap<String, serde_json::Value>)]
    fields: BTreeMap<String, Value>,
    #[schema(value_type = Vec<BTreeMap<String, serde_json::Value>>)]
    printings: Vec<BTreeMap<String, Value>>,
}

impl From<Card> for CardReport {
    fn from(card: Card) -> Self {
        let mut fields = BTreeMap::new();
        for (header, value) in card.all_values() {
            fields.entry(field_key(header)).or_insert_with(|| value.clone());
        }
        Self {
            id: card.id.to_string(),
            game: card.game.to_string(),
            kind: card.kind().map(str::to_owned),
            owned: card.owned(),
            name: card.name,
            provenance: card.provenance,
            value_provenance: card.value_provenance,
            fields,
            printings: card.printings.into_iter().map(|printing| printing.values).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct SearchReport {
    total: usize,
    cards: Vec<CardReport>,
    /// When nothing matches, the names of cards that nearly do.
    suggestions: Vec<String>,
    /// A query that finds the likeliest of those.
    did_you_mean: Option<String>,
}

impl From<Found> for SearchReport {
    fn from(found: Found) -> Self {
        Self {
            total: found.total,
            cards: found.cards.into_iter().map(CardReport::from).collect(),
            suggestions: found.suggestions.into_iter().map(|card| card.name).collect(),
            did_you_mean: found.did_you_mean,
        }
    }
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Entry {
    pub name: String,
    #[schema(maximum = 9999)]
    pub count: u32,
    /// The game's first section if left out.
    pub section: Option<String>,
    /// The card's id, which picks among cards of that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The id of a printing other than the card's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printing: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// Whether Muster has such a card. Ignored in a request.
    #[serde(default)]
    known: bool,
}

#[derive(Serialize, ToSchema)]
pub struct DeckReport {
    name: String,
    game: String,
    notes: String,
    tags: Vec<String>,
    entries: Vec<Entry>,
}

impl DeckReport {
    pub fn of(pool: &Pool, deck: &Deck) -> Self {
        let entry = |entry: &DeckEntry| {
            let card = pool.card_of(entry);
            Entry {
                name: card.map_or(&entry.name, |card| &card.name).clone(),
                count: entry.count,
                section: Some(entry.section.clone()),
                card: card.map(|card| card.id.to_string()),
                printing: entry.printing.as_ref().map(ToString::to_string),
                tags: entry.tags.clone(),
                known: card.is_some(),
            }
        };
        let Deck {
            name,
            game,
            notes,
            tags,
            entries,
            ..
        } = deck;
        Self {
            name: name.clone(),
            game: game.to_string(),
            notes: notes.clone(),
            tags: tags.clone(),
            entries: entries.iter().map(entry).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct DeckList {
    decks: Vec<ListedDeck>,
}

#[derive(Serialize, ToSchema)]
struct ListedDeck {
    /// What the API calls it.
    key: String,
    name: String,
    game: String,
    sample: bool,
    size: u32,
    legal: bool,
    tags: Vec<String>,
}

impl From<Vec<DeckSummary>> for DeckList {
    fn from(decks: Vec<DeckSummary>) -> Self {
        let listed = |DeckSummary {
                          key,
                          name,
                          game,
                          sample,
                          size,
                          legal,
                          tags,
                          ..
                      }| ListedDeck {
            key: key.to_string(),
            name,
            game: game.to_string(),
            sample,
            size,
            legal,
            tags,
        };
        Self {
            decks: decks.into_iter().map(listed).collect(),
        }
    }
}

/// What one seat sees of a game on a map.
pub fn map_view(table: &MapTable) -> serde_json::Value {
    let view = &table.view;
    let prompt = view.prompt.as_ref();
    serde_json::json!({
        "kind": "map",
        "stage": view.scene.stage,
        "seats": view.seat_names,
        "waiting_for": view.waiting_for,
        "question": prompt.map(|prompt| &prompt.question),
        "notes": prompt.map(|prompt| &prompt.notes),
        "map": view.scene.map,
        "parties": view.scene.parties,
        "chart": view.scene.chart,
        "sheets": view.scene.sheets,
        "log": view.log,
    })
}
