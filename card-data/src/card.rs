//! A card, its ids, and the values of its fields.

use crate::{FieldKind, Game, GameId, Printing, PrintingId, Provenance, id_type, text::fold};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

id_type!(
    /// Identifies a card within its game. It stays the same when the card is renamed.
    CardId
);
id_type!(
    /// Identifies a picture by a hash of its content.
    ScanId
);

impl ScanId {
    pub fn of(picture: &[u8]) -> Self {
        Self::new(
            uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_OID, picture)
                .simple()
                .to_string(),
        )
    }
}

/// What a field holds. A field that a card does not have is left out instead.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Number(i64),
    Text(String),
    /// The card has this field, but nobody has said what it holds.
    Unknown,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Unknown => f.pad("?"),
        }
    }
}

/// One card of a game, with all its printings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    pub id: CardId,
    pub game: GameId,
    pub name: String,
    pub provenance: Provenance,
    /// The values that all printings share, by field key.
    pub values: BTreeMap<String, Value>,
    /// The values whose provenance differs from the card's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub value_provenance: BTreeMap<String, Provenance>,
    #[serde(deserialize_with = "deserialize_exact_size")]
    pub printings: Vec<Printing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scan: Option<ScanId>,
    /// What it was called before a rename or a merge. Deck lists may still say so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    /// The cards that were merged into it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_ids: Vec<CardId>,
}

/// Reads a list of printings with no spare capacity. Most cards have one printing, and a growing `Vec` allocates four.
fn deserialize_exact_size<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Printing>, D::Error> {
    Box::<[Printing]>::deserialize(from).map(Vec::from)
}

impl Card {
    /// Makes a card that has no values and no printings yet.
    pub fn blank(id: CardId, game: &Game, name: &str, provenance: Provenance) -> Self {
        Self {
            id,
            game: game.id.clone(),
            name: name.to_owned(),
            provenance,
            values: BTreeMap::new(),
            value_provenance: BTreeMap::new(),
            printings: Vec::new(),
            scan: None,
            former_names: Vec::new(),
            former_ids: Vec::new(),
        }
    }

    /// Returns the card's id, and then the ids of the cards that were merged into it.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &CardId> {
        std::iter::once(&self.id).chain(&self.former_ids)
    }

    pub(crate) fn set(&mut self, field: &str, value: Option<Value>) {
        match value {
            Some(value) => self.values.insert(field.to_owned(), value),
            None => self.values.remove(field),
        };
    }

    /// Marks as unknown each number or choice that a card of this type should have but lacks. Drops the unknown values
    /// of fields that its type does not have.
    pub(crate) fn mark_unknowns(&mut self, game: &Game) {
        let kind = self.kind().map(str::to_owned);
        for field in game
            .fields
            .iter()
            .filter(|field| field.is_unknown_when_empty() && !field.per_printing)
        {
            if field.applies_to(kind.as_deref()) {
                self.values.entry(field.key.clone()).or_insert(Value::Unknown);
            } else if self.is_unknown(&field.key) {
                self.values.remove(&field.key);
            }
        }
    }

    pub(crate) fn add_printing(&mut self, printing: Printing) {
        let id = PrintingId::new((self.last_printing_number() + 1).to_string());
        self.printings.push(Printing { id, ..printing });
    }

    pub(crate) fn last_printing_number(&self) -> u32 {
        self.printings
            .iter()
            .filter_map(|printing| printing.id.as_str().parse().ok())
            .max()
            .unwrap_or(0)
    }

    /// Copies in the player's collection, over all printings.
    pub fn owned(&self) -> u32 {
        self.printings.iter().map(|printing| printing.owned).sum()
    }

    pub fn number(&self, field: &str) -> Option<i64> {
        match self.values.get(field)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        match self.values.get(field)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_unknown(&self, field: &str) -> bool {
        self.values.get(field) == Some(&Value::Unknown)
    }

    pub fn is_incomplete(&self) -> bool {
        self.values.values().any(|value| *value == Value::Unknown)
    }

    /// The card's type, if it is known.
    pub fn kind(&self) -> Option<&str> {
        self.text("type")
    }

    pub fn provenance_of(&self, field: &str) -> Provenance {
        self.value_provenance.get(field).copied().unwrap_or(self.provenance)
    }

    /// The items of a list field, such as `Infantry, Veteran`.
    pub fn list(&self, field: &str) -> impl Iterator<Item = &str> {
        let items = self
            .text(field)
            .unwrap_or_default()
            .split([',', ';', '/', '|', '•', '·', '.', '\n']);
        items.map(str::trim).filter(|item| !item.is_empty())
    }

    /// The printed keywords, then those that stand alone in a text box, such as `Counterattack`.
    pub fn keywords<'a>(&'a self, game: &'a Game) -> Vec<&'a str> {
        let mut keywords: Vec<&str> = self.list("keywords").collect();
        let boxes = game.fields.iter().filter(|field| field.kind == FieldKind::Rules);
        let in_boxes: Vec<String> = boxes
            .filter_map(|field| self.text(&field.key))
            .flat_map(crate::ability::box_keywords)
            .collect();
        for keyword in &game.box_keywords {
            let folded = fold(keyword);
            if in_boxes.contains(&folded) && !keywords.iter().any(|known| fold(known) == folded) {
                keywords.push(keyword);
            }
        }
        keywords
    }

    /// Every value of the card and of its printings.
    pub fn all_values(&self) -> impl Iterator<Item = (&str, &Value)> {
        let printed = self.printings.iter().flat_map(|printing| &printing.values);
        self.values
            .iter()
            .chain(printed)
            .map(|(field, value)| (field.as_str(), value))
    }
}
