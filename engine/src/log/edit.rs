//! The plain moves with which a player changes a game of Horus Heresy by hand.

use super::{Piece, Seat, Stance, Zone};
use serde::{Deserialize, Serialize};

/// A move that the rules do not check. It carries out text that Muster cannot read, or a group's own ruling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// No ability reacts to it. A card that goes to its deck goes on top.
    Move {
        card: Piece,
        to: Zone,
    },
    ToBottom {
        card: Piece,
    },
    /// Abilities react to it as to any destruction.
    Destroy {
        card: Piece,
    },
    /// Turns a card at a sector where there is no battle.
    Turn {
        card: Piece,
        face_down: bool,
    },
    Position {
        card: Piece,
        position: Stance,
    },
    /// It lasts for the battle, or else until the end of the battle action that is under way or comes next.
    Stat {
        card: Piece,
        stat: String,
        change: i32,
        for_battle: bool,
    },
    Flags {
        player: Seat,
        change: i32,
    },
    Requirement {
        change: i32,
    },
    Draw {
        player: Seat,
    },
    DiscardAtRandom {
        player: Seat,
    },
    Roll {
        player: Seat,
    },
    /// Replaces the roll that is being modified.
    SetRoll {
        value: u8,
    },
    Shuffle {
        player: Seat,
    },
    ShowHand {
        player: Seat,
    },
    Note {
        text: String,
    },
}

impl Edit {
    /// The longest note, in characters.
    pub const MAX_NOTE: usize = 300;

    /// The card that it names.
    pub fn card(&self) -> Option<Piece> {
        self.clone().card_mut().copied()
    }

    pub fn card_mut(&mut self) -> Option<&mut Piece> {
        match self {
            Self::Move { card, .. }
            | Self::ToBottom { card }
            | Self::Destroy { card }
            | Self::Turn { card, .. }
            | Self::Position { card, .. }
            | Self::Stat { card, .. } => Some(card),
            _ => None,
        }
    }
}
