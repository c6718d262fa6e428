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
}

impl Line {
    /// The words with which the line for a move by hand begins.
    pub(crate) const BY_HAND: &str = "By hand: ";

    pub fn is_by_hand(&self) -> bool {
        self.text.starts_with(Self::BY_HAND)
    }
}
