//! Advice as a page or a terminal shows it, and the form that asks for a deck to be built.

use crate::{
    Failure,
    decks::DeckKey,
    settings::{SettingsRequest, typed_number},
    sheet::Cell,
};
use muster_card_data::Deck;
use muster_engine::lab::{Building, ExampleGame};
use serde::{Deserialize, Serialize};

/// One reason why a deck loses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShownFinding {
    /// The first sentence of its message, and then the rest.
    pub title: String,
    pub details: String,
    /// What to do: the swap and its gain, or else general advice.
    pub advice: String,
    /// A search for cards that would help, if that is not empty.
    pub query: String,
    pub replay: Option<ExampleGame>,
    /// The deck with the suggested swap.
    pub swapped: Option<DeckChange>,
}

/// A deck that was built.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OfferedDeck {
    pub rate: Cell,
    /// Its name and notes say what it is and its plan.
    pub change: DeckChange,
}

impl OfferedDeck {
    pub fn new(rate: Cell, change: DeckChange) -> Self {
        Self { rate, change }
    }
}

/// A list that can be saved as a new deck, or put in the place of the list that it was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeckChange {
    pub list: Deck,
    /// Whether the saved deck that it was made from has had this change. It is `None` if there is no such deck.
    pub is_made: Option<bool>,
}

impl From<Deck> for DeckChange {
    fn from(list: Deck) -> Self {
        Self { list, is_made: None }
    }
}

/// The form that asks for a deck, or for a field of opponents. An empty box gets its default value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuildForm {
    /// The deck whose cards stay.
    pub from: Option<DeckKey>,
    /// The number of opponents to build. With `None`, it builds a deck for the player.
    pub opponents: Option<String>,
    pub owned_only: bool,
    pub side: String,
    pub games: String,
    pub seed: String,
}

impl BuildForm {
    pub fn building(&self) -> Building {
        let mut building = Building::default();
        building.owned_only = self.owned_only;
        if !self.side.is_empty() {
            building.side = Some(self.side.clone());
        }
        building
    }

    pub fn settings(&self) -> Result<SettingsRequest, Failure> {
        Ok(SettingsRequest {
            games: typed_number(&self.games, "the number of games")?,
            seed: typed_number(&self.seed, "the seed")?,
            ..SettingsRequest::default()
        })
    }

    pub fn opponent_count(&self) -> Result<Option<u32>, Failure> {
        let Some(text) = &self.opponents else { return Ok(None) };
        Ok(Some(typed_number(text, "the number of decks")?.unwrap_or(0)))
    }
}
