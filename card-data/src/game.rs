//! A game's manifest: its fields, deck sections and construction rules.

use crate::{
    Card, Deck, Demand, OctgnGame, Printing, Rule, id_type,
    text::{field_key, fold, slug},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

id_type!(
    /// Identifies a game, as in `--game horus-heresy`.
    GameId
);

/// In a player's own game, these columns may differ between printings of one card.
const PRINTING_COLUMNS: [&str; 20] = [
    "set",
    "number",
    "rarity",
    "imagefile",
    "image",
    "guid",
    "id",
    "artist",
    "illustrator",
    "flavor",
    "flavour",
    "flavor_text",
    "flavour_text",
    "condition",
    "language",
    "foil",
    "notes",
    "price",
    "collector_number",
    OctgnGame::MARKUP,
];
/// In a player's own game, these columns hold the text that says what the card does.
const RULES_COLUMNS: [&str; 10] = [
    "text",
    "rules",
    "rules_text",
    "card_text",
    "game_text",
    "gametext",
    "oracle_text",
    "ability",
    "effect",
    "description",
];

impl GameId {
    pub fn horus_heresy() -> Self {
        Self::new("horus-heresy")
    }

    pub fn iron_sky() -> Self {
        Self::new("iron-sky")
    }

    pub fn spheres() -> Self {
        Self::new("spheres")
    }

    pub fn wargame() -> Self {
        Self::new("wargame")
    }
}

/// A game as its manifest declares it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub id: GameId,
    pub name: String,
    /// The fields that, with the name, tell one card from another.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub identity: Vec<String>,
    /// Whether cards may share a name. If so, a difference in any value that is not per printing makes two cards.
    #[serde(default = "default_true")]
    pub namesakes: bool,
    /// The parts of a deck. Cards go in the first unless a list says otherwise.
    pub sections: Vec<String>,
    /// The sections that belong to the table and not to one player, as under `sharedDeck` in an OCTGN definition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shared_sections: Vec<String>,
    /// Words that count as keywords when they stand alone in a text box.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) box_keywords: Vec<String>,
    /// A note on what the deck rules do not check. It is shown with the result of every check.
    pub unchecked: Option<String>,
    pub octgn_id: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Term>,
    #[serde(default)]
    pub rules: Vec<Rule>,
    #[serde(default)]
    pub fields: Vec<Field>,
    #[serde(default, skip_serializing_if = "OctgnGame::is_empty")]
    pub octgn: OctgnGame,
}

/// A number that the rules need and the cards do not give, such as a budget. Each deck has its own, as a tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Term {
    pub name: String,
    /// The number that is used for a deck that gives none.
    pub usual: Option<u32>,
}

fn default_true() -> bool {
    true
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// One value that a game's cards may have, which is a column in a card table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Field {
    pub key: String,
    pub label: String,
    pub kind: FieldKind,
    /// The values that a `Choice` may take. Any other kind is then a list of these, with commas between.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// Other headers that people give this column.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// Other ways to write a value, folded, with the value that each stands for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub synonyms: BTreeMap<String, String>,
    /// If set, the value is exactly this many one-letter `choices` with nothing between them, such as `HD.`.
    pub letters: Option<usize>,
    /// Describes a valid value, in words that follow "must be" in an error message.
    pub hint: Option<String>,
    /// The least and greatest number. A `Free` field that has one takes only numbers.
    pub range: Option<(i64, i64)>,
    /// Whether a number may also be a roll or X, which is kept as the text of a [`crate::PrintedStat`].
    #[serde(default, skip_serializing_if = "is_false")]
    pub variable: bool,
    /// The card types that have this field. Empty for all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub types: Vec<String>,
    /// Whether it may differ between printings of one card.
    #[serde(default, skip_serializing_if = "is_false")]
    pub per_printing: bool,
}

/// What sort of value a field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FieldKind {
    /// A whole number. It is unknown when empty.
    Number,
    /// One of a fixed set of words. Unknown when empty.
    Choice,
    #[default]
    Text,
    /// Text that says what the card does. Plain search words and `text:` look here.
    Rules,
    /// A number where it is one, and text such as `2T` where it is not.
    Free,
}

impl Field {
    /// Whether a card of type `kind` has this field. A card of unknown type might have any.
    pub fn applies_to(&self, kind: Option<&str>) -> bool {
        self.types.is_empty() || kind.is_none_or(|kind| self.types.iter().any(|known| known == kind))
    }

    pub fn is_unknown_when_empty(&self) -> bool {
        matches!(self.kind, FieldKind::Number | FieldKind::Choice)
    }
}

impl Game {
    /// The most fields, sections or rules that a game has.
    pub const MAX_PARTS: usize = 200;

    /// A player's own game, with no fields and no rules yet.
    pub fn new(id: GameId) -> Result<Self, String> {
        let name = id
            .as_str()
            .split(['-', '_'])
            .map(crate::text::capitalized)
            .collect::<Vec<_>>()
            .join(" ");
        let game = Self {
            id,
            name,
            identity: Vec::new(),
            namesakes: true,
            sections: vec!["Deck".to_owned()],
            shared_sections: Vec::new(),
            box_keywords: Vec::new(),
            unchecked: None,
            octgn_id: None,
            terms: Vec::new(),
            rules: Vec::new(),
            fields: Vec::new(),
            octgn: OctgnGame::default(),
        };
        game.checked()
    }

    /// Parses a manifest from TOML. Call [`Self::checked`] to validate it.
    pub fn from_manifest(text: &str) -> Result<Self, String> {
        toml::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string().trim_end().to_owned())
    }

    pub fn manifest(&self) -> String {
        toml::to_string(self).expect("a manifest is plain data")
    }

    /// Validates the manifest, and returns the game or the first thing that is wrong with it.
    pub fn checked(self) -> Result<Self, String> {
        let id = self.id.as_str();
        if id.is_empty()
            || id.len() > 60
            || !id
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte))
        {
            let example = Some(slug(id))
                .filter(|slug| (1..=60).contains(&slug.len()))
                .unwrap_or_else(|| "my-game".to_owned());
            return Err(format!(
                "a game's id is up to 60 small letters, digits and hyphens, such as {example}"
            ));
        }
        if self.name.trim().is_empty()
            || self.sections.is_empty()
            || self.sections.iter().any(|section| section.trim().is_empty())
        {
            return Err("a game needs a name and at least one deck section".to_owned());
        }
        if self.fields.len().max(self.sections.len()).max(self.rules.len()) > Self::MAX_PARTS {
            return Err(format!(
                "a game has {} fields, sections and rules at most, of each",
                Self::MAX_PARTS
            ));
        }
        if let Some(field) = self
            .fields
            .iter()
            .find(|field| field.key.is_empty() || field.key != field_key(&field.key))
        {
            return Err(format!(
                "the field key \"{}\" must be small letters, digits and underscores",
                field.key
            ));
        }
        for rule in &self.rules {
            if let Some(section) = rule
                .section
                .as_ref()
                .filter(|section| !self.sections.iter().any(|known| known.eq_ignore_ascii_case(section)))
            {
                return Err(format!(
                    "the rule {} names the section \"{section}\", but the sections are {}",
                    rule.id,
                    self.sections.join(", ")
                ));
            }
            if let Some(field) = rule
                .fields_read()
                .find(|key| !self.fields.iter().any(|field| field.key == *key && !field.per_printing))
            {
                return Err(format!(
                    "the rule {} needs a field \"{field}\", which the game's cards do not have",
                    rule.id
                ));
            }
        }
        Ok(self)
    }

    /// Declares a field for a column that has none.
    pub fn learn_column(&mut self, header: &str) {
        let key = field_key(header);
        if !key.is_empty() && !crate::row::OWN_COLUMNS.contains(&key.as_str()) && self.field(header).is_none() {
            let per_printing = PRINTING_COLUMNS.contains(&key.as_str());
            let kind = match key.as_str() {
                key if RULES_COLUMNS.contains(&key) => FieldKind::Rules,
                key if per_printing || key == "type" => FieldKind::Text,
                _ => FieldKind::Free,
            };
            self.fields.push(Field {
                key,
                label: header.trim().to_owned(),
                kind,
                per_printing,
                ..Field::default()
            });
        }
    }

    /// The field that a column header or a key names.
    pub fn field(&self, header: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == header).or_else(|| {
            let key = field_key(header);
            self.fields.iter().find(|field| field.key == key)
        })
    }

    /// The field of which a deck may have only one value, and the value that goes with any.
    pub fn one_value_rule(&self) -> Option<(&Field, Option<&str>)> {
        self.rules.iter().find_map(|rule| match &rule.demand {
            Demand::OneValue { field, neutral } => Some((self.field(field)?, neutral.as_deref())),
            _ => None,
        })
    }

    /// Returns a note on what checking a deck of this game does not cover.
    pub fn caveat(&self) -> Option<String> {
        if self.unchecked.is_none() && self.rules.is_empty() {
            return Some(format!(
                "{} has no deck rules yet, so any deck of known cards passes.",
                self.name
            ));
        }
        self.unchecked.clone()
    }

    /// The deck's own number for a term, or else the usual one.
    pub fn term(&self, deck: &Deck, name: &str) -> Option<u32> {
        deck.term(name)
            .or_else(|| self.terms.iter().find(|term| term.name == name)?.usual)
    }

    pub fn main_section(&self) -> &str {
        self.sections.first().map_or("main", String::as_str)
    }

    /// Whether a rule about `kind` is about this card. Where types are free text, `kind` may be some of the type's
    /// words, as in a search: `Character` fits `Character - Wizard`.
    pub fn is_of_type(&self, card: &Card, kind: &str) -> bool {
        let Some(own) = card.kind() else { return false };
        if fold(own) == fold(kind) {
            return true;
        }
        if self.field("type").is_some_and(|field| field.kind == FieldKind::Choice) {
            return false;
        }
        let wanted = singular_words(kind);
        !wanted.is_empty() && singular_words(own).windows(wanted.len()).any(|words| words == wanted)
    }

    /// What tells a card from its namesakes: its faction, say, or where it was first printed.
    pub(crate) fn name_qualifier(&self, card: &Card) -> String {
        let values: Vec<&str> = self.identity.iter().filter_map(|field| card.text(field)).collect();
        if !values.is_empty() {
            values.join(", ")
        } else if card.is_practice() {
            card.provenance.to_string()
        } else {
            card.printings.first().map(Printing::label).unwrap_or_default()
        }
    }
}

/// The words of `text`, folded and without the endings of English plurals.
fn singular_words(text: &str) -> Vec<String> {
    let singular = |word: &str| match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => word.strip_suffix('s').unwrap_or(word).to_owned(),
    };
    field_key(text)
        .split('_')
        .filter(|word| !word.is_empty())
        .map(singular)
        .collect()
}
