//! A game's manifest: its fields, deck sections and construction rules.

use crate::{Card, check::Rule, id_type, text::field_key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

id_type!(
    /// What `--game` takes, such as `horus-heresy`.
    GameId
);

impl GameId {
    pub fn horus_heresy() -> Self {
        Self::new("horus-heresy")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub id: GameId,
    pub name: String,
    /// The fields that, with the name, tell one card from another.
    #[serde(default)]
    pub identity: Vec<String>,
    /// The parts of a deck. Cards go in the first unless a list says otherwise.
    pub sections: Vec<String>,
    pub fields: Vec<Field>,
    /// Words that count as keywords when they stand alone in a text box.
    #[serde(default)]
    pub(crate) box_keywords: Vec<String>,
    #[serde(default)]
    pub(crate) rules: Vec<Rule>,
    /// What the rules above do not cover, shown with every verdict.
    pub unchecked: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Field {
    pub key: String,
    pub label: String,
    pub kind: FieldKind,
    /// The values that a `Choice` may take.
    #[serde(default)]
    pub choices: Vec<String>,
    /// Other headers that people give this column.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Other ways to write a value, folded, with the value that each stands for.
    #[serde(default)]
    pub synonyms: BTreeMap<String, String>,
    /// The least and greatest `Number`.
    pub range: Option<(i64, i64)>,
    /// The card types that have this field. Empty for all.
    #[serde(default)]
    pub types: Vec<String>,
    /// Whether it may differ between printings of one card.
    #[serde(default)]
    pub per_printing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FieldKind {
    /// Unknown when empty.
    Number,
    /// One of a fixed set of words. Unknown when empty.
    Choice,
    Text,
    /// Text that says what the card does. Plain search words and `text:` look here.
    Rules,
}

impl Field {
    /// Whether a card of type `kind` has this field. A card of unknown type might have any.
    pub fn applies_to(&self, kind: Option<&str>) -> bool {
        self.types.is_empty() || kind.is_none_or(|kind| self.types.iter().any(|known| known == kind))
    }
}

impl Game {
    /// The field that a column header or a key names.
    pub fn field(&self, header: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == header).or_else(|| {
            let key = field_key(header);
            self.fields.iter().find(|field| field.key == key)
        })
    }

    /// The field of which a deck may have only one value, and the value that goes with any.
    pub fn one_value_rule(&self) -> Option<(&Field, Option<&str>)> {
        self.rules.iter().find_map(Rule::one_value).and_then(|(key, neutral)| Some((self.field(key)?, neutral)))
    }

    pub fn main_section(&self) -> &str {
        self.sections.first().map_or("main", String::as_str)
    }

    /// The name with the values that tell it from a namesake: `Fortifications (Reich)`.
    pub fn qualified_name(&self, card: &Card) -> String {
        let values: Vec<&str> = self.identity.iter().filter_map(|field| card.text(field)).collect();
        if values.is_empty() { card.name.clone() } else { format!("{} ({})", card.name, values.join(", ")) }
    }
}
