//! Which abilities of the cards are played, so that a saved game can go on without text that was not understood then.

use muster_card_data::{Card, CardId, ability::Place};
use serde::{Deserialize, Serialize};

/// Which of the cards' abilities are played. By default it is all that are understood; a saved game keeps to those
/// that it began with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// Leaves out what release 1's ability tree cannot hold, and words the log as release 1 did. A sweep locks its
    /// unit again, as it did then: the log does not show that, so the game could otherwise change unnoticed.
    pub first_tree_only: bool,
    /// What release 1 did play, though its tree cannot hold today's reading of it.
    pub kept: Vec<AbilityRef>,
    pub left_out: Vec<AbilityRef>,
    /// For each seat, whether it is offered the abilities that are not played, to carry them out by hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_hand: Vec<bool>,
}

/// One ability of a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbilityRef {
    pub card: CardId,
    pub field: Place,
    /// Its place among all the abilities that the reader finds in that box, whether they are played or not.
    pub index: usize,
}

impl AbilityRef {
    fn is(&self, card: &Card, field: Place, index: usize) -> bool {
        self.card == card.id && self.field == field && self.index == index
    }
}

impl Reading {
    pub fn leaves_out(&self, card: &Card, field: Place, index: usize) -> bool {
        self.left_out.iter().any(|it| it.is(card, field, index))
    }

    pub fn keeps(&self, card: &Card, field: Place, index: usize) -> bool {
        self.kept.iter().any(|it| it.is(card, field, index))
    }
}
