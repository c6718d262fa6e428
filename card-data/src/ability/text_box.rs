//! A card's text boxes, and what in them was not understood.

use crate::Card;
use serde::{Deserialize, Serialize};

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

/// An ability that was not understood, and so is not played at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Misread {
    pub text: String,
    /// Where in `text` reading stopped, in bytes.
    pub at: usize,
    pub message: String,
}
