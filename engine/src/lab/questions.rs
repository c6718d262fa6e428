//! What a form needs to know about a game's decks before there is a plan.

use crate::{horus_heresy::DeckOdds, iron_sky::Options, registry::module};
use muster_card_data::{Deck, Pool};

/// The number of players and the optional rules for a deck, if its game has those.
pub fn usual_options(deck: &Deck) -> Option<Options> {
    module(&deck.game)?.usual_options(deck)
}

/// Whether the two decks may be played against each other.
pub fn can_meet(pool: &Pool, deck: &Deck, other: &Deck) -> bool {
    deck.game == other.game && module(&deck.game).is_some_and(|module| module.can_meet(pool, deck, other))
}

/// The names of the planets that a player may fix.
pub fn planets(pool: &Pool) -> Vec<String> {
    module(&pool.game().id)
        .map(|module| module.planets(pool))
        .unwrap_or_default()
}

/// The exact odds of a deck's rolls and draws, if its game has those.
pub fn deck_odds(pool: &Pool, deck: &Deck) -> Option<DeckOdds> {
    module(&deck.game)?.deck_odds(pool, deck)
}
