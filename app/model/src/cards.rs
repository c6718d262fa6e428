//! What the pages show about games and single cards, including how much of the cards' text the simulator understands.

use crate::{
    decks::DeckKey,
    reading::{CardRemark, Remark, Rewording},
};
use muster_card_data::{
    Card, Game, GameId,
    ability::{Misread, Place},
};
use serde::{Deserialize, Serialize};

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
    /// An id that is unique to this data folder.
    pub folder: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardDetails {
    pub card: Card,
    pub game: Game,
    /// How the simulator reads the ability and the command line. It is `None` in a game that has no simulator.
    pub readings: Option<[Explained; 2]>,
    /// Whether it is a bundled card that the player has changed.
    pub revertible: bool,
    /// The rules terms that apply to the card, each with its meaning.
    pub rules: Vec<(String, String)>,
    pub decks: Vec<Holder>,
}

/// A deck that has a card in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    pub key: DeckKey,
    pub name: String,
    /// The copies in the deck. It is 0 if the card is only set aside with the deck.
    pub copies: u32,
}

/// How the simulator reads one text box.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explained {
    /// Each ability that is understood, in plain words.
    pub meanings: Vec<String>,
    /// The words that each of `meanings` comes from.
    #[serde(default)]
    pub passages: Vec<String>,
    pub misread: Vec<Misread>,
    /// The messages of the `remarks` that are about an unknown keyword.
    pub warnings: Vec<String>,
    #[serde(default)]
    pub remarks: Vec<Remark>,
    /// The rewordings of each text in `misread`, in the same order. For each text, the closest rewording comes first.
    #[serde(default)]
    pub rewordings: Vec<Rewording>,
}

impl Explained {
    /// Each text that is not understood, with its rewordings.
    pub fn unread(&self) -> impl Iterator<Item = (&Misread, Vec<&Rewording>)> {
        let offered = |index| {
            self.rewordings
                .iter()
                .filter(|rewording| rewording.misread == index)
                .collect()
        };
        self.misread
            .iter()
            .enumerate()
            .map(move |(index, misread)| (misread, offered(index)))
    }
}

/// How much of some cards' text the simulator understands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    pub cards: usize,
    /// The number of cards whose known text is all understood.
    pub understood: usize,
    pub not_understood: Vec<NotUnderstood>,
    /// The names of the cards whose ability or command line has not been entered.
    pub unknown_text: Vec<String>,
    /// The `remarks` that are about an unknown keyword, each as a line.
    pub warnings: Vec<String>,
    #[serde(default)]
    pub remarks: Vec<CardRemark>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotUnderstood {
    pub name: String,
    pub field: Place,
    #[serde(flatten)]
    pub misread: Misread,
}
