//! The moves at a table with no rules, and the places that they name.

use crate::log::Seat;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// One of the places that each player has for cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    /// A section of the deck, face down.
    Pile(usize),
    Hand,
    /// The two rows of cards in play. The front row is nearer the other player.
    Front,
    Back,
    Discard,
    Removed,
}

impl Area {
    pub const NAMED: [(Self, &str); 5] = [
        (Self::Hand, "hand"),
        (Self::Front, "front"),
        (Self::Back, "back"),
        (Self::Discard, "discard"),
        (Self::Removed, "removed"),
    ];

    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Front | Self::Back)
    }
}

/// One player's area. It is written as `0.hand`, or as `0.2` for that player's third pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Place {
    pub seat: Seat,
    pub area: Area,
}

/// A card, by its place and its position from 0 among the cards shown there. A pile that nobody is looking through has
/// only its top card, at 0. It is written as `0.hand.3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Spot {
    pub place: Place,
    pub position: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Move {
    Draw {
        pile: usize,
        count: usize,
    },
    Shuffle {
        pile: usize,
    },
    /// Shuffles the hand into the largest pile, and draws so many cards.
    Mulligan {
        count: usize,
    },
    /// Shows the player a pile in order of name, or only its `top` cards as they lie.
    Look {
        pile: usize,
        top: Option<usize>,
    },
    StopLooking,
    /// A card goes on top of a pile.
    Put {
        card: Spot,
        to: Place,
    },
    PutFaceDown {
        card: Spot,
        to: Place,
    },
    PutAtBottom {
        card: Spot,
        to: Place,
    },
    /// Turns a card in play sideways, or back.
    Turn {
        card: Spot,
    },
    Flip {
        card: Spot,
    },
    Counters {
        card: Spot,
        change: i32,
    },
    /// Turns all the player's cards upright.
    Straighten,
    /// Changes the player's own number, such as their life.
    Score {
        change: i32,
    },
    Roll {
        sides: u32,
    },
    Note {
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    #[error("there is no such place on the table")]
    NoSuchPlace,
    #[error("there is no such card among those that you can move")]
    NoSuchCard,
    #[error("a card can go to either player's rows, but only to its owner's hand and piles")]
    WrongOwner,
    #[error("that can be done only to a card in play")]
    NotInPlay,
    #[error("that pile is empty")]
    EmptyPile,
    #[error("a number here is from {0} to {1}")]
    OutOfRange(i64, i64),
    #[error("a note has from 1 to {} characters", crate::log::Edit::MAX_NOTE)]
    NoteLength,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("this table has had {} moves, which is the most. Start a new one", super::MAX_MOVES)]
    TooManyMoves,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = Area::NAMED.iter().find(|(area, _)| *area == self.area);
        match (self.area, name) {
            (Area::Pile(number), _) => write!(f, "{}.{number}", self.seat),
            (_, name) => write!(f, "{}.{}", self.seat, name.map_or("", |(_, name)| name)),
        }
    }
}

impl FromStr for Place {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let (seat, area) = text.split_once('.').ok_or(MoveError::NoSuchPlace)?;
        let named = Area::NAMED
            .iter()
            .find(|(_, name)| *name == area)
            .map(|(area, _)| *area);
        Ok(Self {
            seat: seat.parse().map_err(|_| MoveError::NoSuchPlace)?,
            area: named
                .or(area.parse().ok().map(Area::Pile))
                .ok_or(MoveError::NoSuchPlace)?,
        })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.place, self.position)
    }
}

impl FromStr for Spot {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let (place, position) = text.rsplit_once('.').ok_or(MoveError::NoSuchCard)?;
        Ok(Self {
            place: place.parse()?,
            position: position.parse().map_err(|_| MoveError::NoSuchCard)?,
        })
    }
}

macro_rules! stored_as_text {
    ($($name:ident),*) => {$(
        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = MoveError;

            fn try_from(text: String) -> Result<Self, MoveError> {
                text.parse()
            }
        }
    )*};
}
stored_as_text!(Place, Spot);
