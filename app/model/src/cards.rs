//! Searching for cards, and looking at them.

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
    /// The games that the player made, whose rules they can set.
    pub own_games: Vec<GameId>,
    pub practice_hidden: bool,
    /// Whether the player has brought in any card of their own.
    pub has_own_cards: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardDetails {
    pub card: Card,
    pub game: Game,
    /// Of the ability and the command line. `None` in a game that has no simulator.
    pub readings: Option<[Explained; 2]>,
    /// It is a bundled card that the player has changed.
    pub revertible: bool,
}

/// How the simulator takes one text box.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explained {
    /// Each ability that is understood, in plain words.
    pub meanings: Vec<String>,
    pub misread: Vec<Misread>,
    pub warnings: Vec<String>,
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
