//! The steps that a game at the table is made of, and the settings that take some of them for a person.

use crate::log::Edit;
use serde::{Deserialize, Serialize};

/// A choice is the place of an action among two or more. Release 1 stored only those, as plain numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Step {
    Choice(u16),
    /// The choice to pass, which the table made for a person.
    Passed {
        passed: u16,
    },
    ByHand {
        by_hand: Edit,
    },
}

impl Step {
    pub fn choice(&self) -> Option<usize> {
        match *self {
            Self::Choice(choice) | Self::Passed { passed: choice } => Some(choice.into()),
            Self::ByHand { .. } => None,
        }
    }
}

/// When the table passes for one person.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Passing {
    /// Whenever nothing that they could play would gain them anything.
    pub when_idle: bool,
    /// The wordings of the abilities that are then no reason to ask them.
    pub ignored: Vec<String>,
    /// At every chance to respond, in the battle action that was under way at this step.
    pub within_action_at: Option<usize>,
}

/// Why a move by hand is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    #[error("this game has no moves by hand")]
    NotInThisGame,
    #[error("finish this choice first, and then make the move by hand")]
    MidChoice,
    #[error("there is no such card among those that you can see")]
    NoSuchCard,
    #[error("that card is being played, and can be moved once that is over")]
    BeingPlayed,
    #[error("that can be done only to a card in the battle")]
    NotInBattle,
    #[error("that can be done only during a battle")]
    NoBattle,
    #[error("there is no roll to change just now")]
    NoRoll,
    #[error("the card is there already")]
    AlreadyThere,
    #[error("the card cannot go there: a ship in a battle goes to the fleet, and any other card to an open sector")]
    WrongPlace,
    #[error("only a card at a sector where there is no battle can be turned over")]
    CannotTurn,
    #[error("the numbers that can be changed are flags, firepower, assault, speed and armor")]
    NoSuchStat,
    #[error("a change is a number from -{0} to {0}, other than 0")]
    BadChange(i32),
    #[error("this battle has as many bonuses as Muster can hold")]
    TooManyBonuses,
    #[error("there is no such player")]
    NoSuchPlayer,
    #[error("only that player can show their hand")]
    NotYourHand,
    #[error("there is no card left for that")]
    NoCardLeft,
    #[error("a note has from 1 to {} characters", Edit::MAX_NOTE)]
    NoteLength,
}
