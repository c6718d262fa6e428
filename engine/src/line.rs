//! One sentence of a game's log, as a player reads it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The start or the end of a game or a turn.
    Turn,
    Battle,
    Detail,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    pub level: Level,
    /// Whose doing it is: 0 for the deck under test, 1 for its opponent.
    pub player: Option<u8>,
    pub text: String,
    /// If there is a list, only those seats are told the line while the game lasts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret_to: Option<Vec<u8>>,
}

impl Line {
    #[cfg(feature = "rules")]
    pub(crate) fn new(level: Level, player: Option<u8>, text: String) -> Self {
        Self {
            level,
            player,
            text,
            secret_to: None,
        }
    }

    /// The words with which the line for a move by hand begins.
    pub(crate) const BY_HAND: &str = "By hand: ";

    pub fn is_by_hand(&self) -> bool {
        self.text.starts_with(Self::BY_HAND)
    }
}
