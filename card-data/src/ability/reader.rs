//! Reads cards' text boxes, and keeps the keywords and names that they mention.

use super::{
    grammar,
    token::normal_form,
    tree::{Ability, Kind, LabelId},
};
use crate::{Card, Pool};
use enumset::EnumSet;
use serde::{Deserialize, Serialize};
use std::{collections::HashMap, fmt};

/// One of a card's two text boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Place {
    Ability,
    Command,
}

impl Place {
    pub const BOTH: [Self; 2] = [Self::Ability, Self::Command];

    pub fn field(self) -> &'static str {
        match self {
            Self::Ability => "ability",
            Self::Command => "command",
        }
    }

    /// The field that holds the player's rewording.
    pub fn plays_as_field(self) -> &'static str {
        match self {
            Self::Ability => "ability_plays_as",
            Self::Command => "command_plays_as",
        }
    }

    /// The text that is played: the rewording if there is one, else what is printed.
    pub fn text_of(self, card: &Card) -> Option<&str> {
        card.text(self.plays_as_field()).or_else(|| card.text(self.field()))
    }
}

/// What a text box came to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    pub abilities: Vec<Ability>,
    pub misread: Vec<Misread>,
    /// Words taken for keywords although no card has them: typing errors, perhaps.
    pub unheard_keywords: Vec<String>,
}

/// An ability that was not understood, and so is not played at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Misread {
    pub text: String,
    /// Where in `text` reading stopped, in bytes.
    pub at: usize,
    pub message: String,
}

/// Something that a card is or is not, whatever its place in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    Keyword(String),
    Side(String),
    Name(String),
}

impl Label {
    /// Every label that a card has as printed, or as reworded for play.
    pub fn all_on(card: &Card) -> Vec<Self> {
        let in_box = Place::Ability.text_of(card).map(super::box_keywords).unwrap_or_default();
        let keywords = card.list("keywords").map(normal_form).chain(in_box).map(Self::Keyword);
        let side = card.text("side").map(|side| Self::Side(side.to_owned()));
        keywords.chain(side).chain([Self::Name(normal_form(&card.name))]).collect()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Keyword(text) | Self::Side(text) | Self::Name(text)) = self;
        text.fmt(f)
    }
}

#[derive(Clone, Debug)]
pub struct Reader {
    /// The keywords in use, with the types of card that have them. These may stand in for a noun.
    pub(super) keywords: HashMap<String, EnumSet<Kind>>,
    pub(super) labels: Vec<Label>,
}

impl Default for Reader {
    /// Knows just the keywords that the rulebook mentions.
    fn default() -> Self {
        let keywords = ["unique", "counterattack", "infantry", "vehicle", "dreadnought"].map(str::to_owned);
        Self {
            labels: keywords[..2].iter().cloned().map(Label::Keyword).collect(),
            keywords: keywords.into_iter().map(|keyword| (keyword, Kind::Unit.into())).collect(),
        }
    }
}

impl Reader {
    /// Knows the keywords of every card in `pool` too.
    pub fn new(pool: &Pool) -> Self {
        let mut reader = Self::default();
        for card in pool.cards() {
            let kind = if card.kind() == Some("ship") { Kind::Ship } else { Kind::Unit };
            for keyword in card.list("keywords") {
                *reader.keywords.entry(normal_form(keyword)).or_default() |= kind;
            }
        }
        reader
    }

    pub fn read(&mut self, card: &Card, place: Place) -> Reading {
        self.read_text(place.text_of(card).unwrap_or_default(), place, card.kind() == Some("sector"))
    }

    pub fn read_text(&mut self, text: &str, place: Place, on_sector: bool) -> Reading {
        grammar::read(self, text, place, on_sector)
    }

    /// Every label that the trees read so far refer to.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub(super) fn label(&self, id: LabelId) -> &Label {
        &self.labels[id.index()]
    }

    pub(super) fn intern(&mut self, label: Label) -> LabelId {
        let index = self.labels.iter().position(|known| *known == label).unwrap_or_else(|| {
            self.labels.push(label);
            self.labels.len() - 1
        });
        LabelId(index as u32)
    }
}
