//! Searching, looking at and importing cards.

use muster_card_data::{
    Card, Game, GameId,
    ability::{Misread, Place},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    pub query: String,
    /// A second query that the cards must match too, made by filter controls.
    pub within: String,
    /// `None` for all games.
    pub game: Option<GameId>,
    pub limit: usize,
}

impl Search {
    pub fn new(query: impl Into<String>, game: Option<GameId>, limit: usize) -> Self {
        Self { query: query.into(), within: String::new(), game, limit }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found {
    pub total: usize,
    pub cards: Vec<Card>,
    /// Cards with a name like the query's words, when nothing matches. They are not counted.
    pub suggestions: Vec<Card>,
    /// Practice cards that match, but are hidden.
    pub hidden: usize,
}

/// What every page needs to know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overview {
    pub games: Vec<Game>,
    pub practice_hidden: bool,
    /// Whether the player has brought in any card of their own.
    pub has_own_cards: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardDetails {
    pub card: Card,
    pub game: Game,
    /// `None` in a game that has no simulator.
    pub coverage: Option<Coverage>,
}

/// How much of some cards' text the simulator understands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    pub cards: usize,
    /// The cards that have no text which is not understood.
    pub understood: usize,
    pub not_understood: Vec<NotUnderstood>,
    /// The cards whose ability or command line nobody has given.
    pub unknown_text: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotUnderstood {
    pub name: String,
    pub field: Place,
    #[serde(flatten)]
    pub misread: Misread,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ImportOptions {
    pub dry_run: bool,
    /// Take the good rows even if others are bad.
    pub skip_bad: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ImportReport {
    pub rows: u32,
    pub added: u32,
    pub updated: u32,
    pub unchanged: u32,
    pub problems: Vec<ImportProblem>,
    /// Whether the changes were made.
    pub saved: bool,
    pub notices: Vec<String>,
    /// Of the cards that are new or changed. `None` in a game that has no simulator.
    pub coverage: Option<Coverage>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportProblem {
    pub file: String,
    pub line: u64,
    pub message: String,
}
