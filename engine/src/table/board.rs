//! A game as one viewer may see it, with all that a page needs to draw it and nothing left to work out.

use crate::{
    Line,
    horus_heresy::Role,
    log::{Piece, Seat, Stance},
};
use muster_card_data::Card;
use serde::{Deserialize, Serialize};

/// In every pair, the side of the deck under test comes first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// The decisions made up to here, and in the whole game so far.
    pub step: usize,
    pub steps: usize,
    /// Such as `Turn 2 · Battle at Slag Causeway`.
    pub stage: String,
    /// Whose hidden cards are shown. With `None`, everyone's are.
    pub viewer: Option<Seat>,
    pub sides: [Side; 2],
    /// Empty until the planet is chosen.
    pub fronts: Vec<Front>,
    /// Laid face up: a command card being played, or a card of the first wave.
    pub table: Vec<Token>,
    /// `None` once the game is over.
    pub prompt: Option<Prompt>,
    /// In a review, the choice that was taken next.
    pub chosen: Option<usize>,
    pub can_undo: bool,
    pub log: Vec<Line>,
    /// Where the lines begin that came of the viewer's last choice, or in a review of anyone's.
    pub news: usize,
    /// In a review, the step at which each turn and battle is first seen.
    pub marks: Vec<Mark>,
    /// Every card that is on show, once.
    pub cards: Vec<Card>,
    /// Text that is left out of play.
    pub ignored: Vec<String>,
    /// The same for the cards that are on show, each with its card's place in `cards`.
    #[serde(default)]
    pub unread: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    pub name: String,
    pub is_person: bool,
    pub role: Option<Role>,
    pub deck: usize,
    /// The chance that its next roll is at least 2, 3, 4, 5 and 6, for all that the viewer has seen.
    pub dice: Option<[f64; 5]>,
    pub hand: Vec<Token>,
    pub fleet: Vec<Token>,
    pub discard: Vec<Token>,
    /// The cards in its deck in order of name, while its player is searching that.
    #[serde(default)]
    pub searched: Vec<Token>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Front {
    /// Its place in [`Board::cards`].
    pub card: usize,
    pub requirement: i32,
    pub taken_by: Option<Seat>,
    pub is_battle: bool,
    pub armies: [Vec<Token>; 2],
    /// In the battle as they stand; elsewhere as printed on the cards that the viewer can see.
    pub flags: [i32; 2],
}

/// One card on the table. One that is hidden from the viewer is all defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Token {
    /// Which card it is, and its place in [`Board::cards`].
    pub seen: Option<(Piece, usize)>,
    pub face_down: bool,
    pub stance: Stance,
    /// Its part in the attack under way, or nothing.
    pub part: String,
    /// The numbers that differ from what is printed, by field.
    pub changed: Vec<(String, i32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prompt {
    pub player: Seat,
    pub question: String,
    /// How the attack, the roll or the ability stands, and the rule that applies.
    pub notes: Vec<String>,
    /// The note that only repeats the rulebook, which a small screen may leave out. It is empty if there is none.
    #[serde(default)]
    pub rule: String,
    pub choices: Vec<Choice>,
    /// Whether the player may now change the game by hand.
    #[serde(default)]
    pub takes_edits: bool,
    /// Whether it waits for an ability to be carried out by hand.
    #[serde(default)]
    pub awaits_edits: bool,
    /// Whether there is a roll that a move by hand could change.
    #[serde(default)]
    pub has_roll: bool,
    /// Whether it is a chance to respond to a battle action.
    #[serde(default)]
    pub is_response: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    pub label: String,
    pub detail: String,
    /// The test that it leads to, and the exact chance of passing before modifiers.
    pub test: Option<(i32, f64)>,
    /// What to click for it.
    pub card: Option<Piece>,
    pub front: Option<usize>,
    pub is_pass: bool,
    /// It gives the battle up, and so is not to be taken by a slip of the hand.
    pub is_grave: bool,
    /// It plays text that Muster cannot read.
    #[serde(default)]
    pub is_by_hand: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    pub step: usize,
    pub is_turn: bool,
    pub label: String,
}
