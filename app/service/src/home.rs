//! What the first page shows of the player's recent work.

use crate::{Muster, database_failure, results::listed};
use muster_db::StoredDeck;
use muster_model::{Failure, testing::Listed};

/// How many of each kind are shown.
const MAX_RECENT: u32 = 5;

#[derive(Clone, Debug)]
pub struct Recent {
    pub decks: Vec<Listed>,
    pub games: Vec<Listed>,
    pub results: Vec<Listed>,
    pub has_own_cards: bool,
}

impl Recent {
    /// Whether the player has yet to do anything.
    pub fn is_empty(&self) -> bool {
        self.decks.is_empty() && self.games.is_empty() && self.results.is_empty() && !self.has_own_cards
    }
}

fn listed_deck(stored: StoredDeck) -> Listed {
    Listed {
        id: stored.id,
        made_at: stored.saved_at,
        summary: stored.deck.name,
    }
}

impl Muster {
    pub fn recent(&self) -> Result<Recent, Failure> {
        let decks = self.store.recent_decks(MAX_RECENT).map_err(database_failure)?;
        let games = self.store.saved_games(MAX_RECENT).map_err(database_failure)?;
        Ok(Recent {
            decks: decks.into_iter().map(listed_deck).collect(),
            games: games.into_iter().map(listed).collect(),
            results: self.results(None, MAX_RECENT)?,
            has_own_cards: self.overview()?.has_own_cards,
        })
    }
}
