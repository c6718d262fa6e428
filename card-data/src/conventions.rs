//! How each bundled game is laid out and dealt. Code that serves every game asks this, and never which game it has.
//!
//! These are not in the manifests, because a stored plan or an imported copy of a game keeps the manifest that it was made
//! with.

use crate::GameId;

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Conventions {
    /// Whether its cards are written in the ability language.
    pub has_ability_text: bool,
    /// Whether a player's card stays apart from a practice card of the same name. Otherwise it replaces it, as it must
    /// where practice cards stand in for real ones whose values we lack.
    pub keeps_practice_cards_apart: bool,
    /// Whether a roll is the die number of the top card of the deck, which is discarded.
    pub rolls_with_cards: bool,
    /// The phases of a turn, as its rulebook has them.
    pub phases: &'static [&'static str],
    /// Whether its decks are shuffled and dealt at all.
    pub is_dealt: bool,
    /// The piles of a sample turn, each with its title and its number of cards.
    pub sample_turn: &'static [(&'static str, usize)],
    /// If only some cards of a deck are dealt, the word that their type ends with.
    pub dealt_type: Option<&'static str>,
    /// The fields that a card's face shows as lines of text, after their labels.
    pub labelled_fields: &'static [&'static str],
    /// The fields that a card's face draws as a row of squares.
    pub square_fields: &'static [&'static str],
    /// Whether a face without keywords says in their place what the card is or does.
    pub shows_role: bool,
}

/// Those of any game that a player imports.
const USUAL: Conventions = Conventions {
    has_ability_text: false,
    keeps_practice_cards_apart: false,
    rolls_with_cards: false,
    phases: &[],
    is_dealt: true,
    sample_turn: &[("Seven cards", 7)],
    dealt_type: None,
    labelled_fields: &[],
    square_fields: &[],
    shows_role: false,
};

impl Conventions {
    pub fn of(game: &GameId) -> Self {
        match game.as_str() {
            "horus-heresy" => Self {
                has_ability_text: true,
                keeps_practice_cards_apart: true,
                rolls_with_cards: true,
                phases: &["Deployment", "Attacker's battle", "Defender's battle", "End"],
                sample_turn: &[("First wave", 3), ("Deployed face down", 6), ("Command hand", 6)],
                ..USUAL
            },
            "iron-sky" => Self {
                phases: &["Resource", "Command", "End"],
                sample_turn: &[("Hand of Commands", 5)],
                dealt_type: Some("command"),
                labelled_fields: &["paid_in", "commander", "also_called"],
                square_fields: &["attack", "defence"],
                shows_role: true,
                ..USUAL
            },
            "spheres" => Self {
                phases: &["Mobilization", "Turn"],
                is_dealt: false,
                ..USUAL
            },
            "wargame" => Self {
                is_dealt: false,
                ..USUAL
            },
            _ => USUAL,
        }
    }
}

impl GameId {
    /// The game that a command or a page takes if the player names none.
    pub fn main() -> Self {
        Self::horus_heresy()
    }
}
