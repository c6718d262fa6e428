//! Which decks hold a card, and what the player lacks for a deck.

use crate::{
    Muster, database_failure,
    decks::{resolve_known, samples},
    pool_of,
};
use muster_card_data::{CardId, Deck, Pool, text::fold};
use muster_db::StoredDeck;
use muster_model::{Failure, cards::Holder, collection::*, decks::DeckKey};
use std::collections::BTreeSet;

/// How many of the decks that hold a card [`Muster::shortfalls`] names.
const NAMED_DECKS: usize = 5;

impl Muster {
    /// Lists the copies that the player lacks for a deck, and those that are in use in their other decks. For each card
    /// it names a few of those decks, and counts the rest.
    pub fn shortfalls(&self, deck: &Deck) -> Result<Vec<Shortfall>, Failure> {
        let mut shortfalls = self.shortfalls_in_full(deck)?;
        for shortfall in &mut shortfalls {
            shortfall.more_decks = shortfall.decks.len().saturating_sub(NAMED_DECKS);
            shortfall.decks.truncate(NAMED_DECKS);
        }
        Ok(shortfalls)
    }

    /// As [`Self::shortfalls`], but it names every deck.
    pub fn shortfalls_in_full(&self, deck: &Deck) -> Result<Vec<Shortfall>, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        let needed: BTreeSet<&CardId> = deck
            .counted()
            .filter_map(|entry| Some(&pool.card_of(entry)?.id))
            .collect();
        let others = self.decks_that_may_hold(pool, |card| needed.contains(card))?;
        Ok(shortfalls(pool, deck, &uses(&others, deck)))
    }

    /// The cards in the player's other decks of this deck's game.
    pub(crate) fn uses_in_other_decks(&self, deck: &Deck) -> Result<Vec<Use>, Failure> {
        let catalog = self.catalog()?;
        Ok(uses(
            &self.decks_that_may_hold(pool_of(&catalog, &deck.game)?, |_| true)?,
            deck,
        ))
    }

    /// Lists the decks that hold a card: the player's in order of name, and then the samples.
    pub(crate) fn holders(&self, pool: &Pool, card: &CardId) -> Result<Vec<Holder>, Failure> {
        let saved = self.decks_that_may_hold(pool, |held| held == card)?;
        let mut decks: Vec<_> = saved
            .into_iter()
            .map(|saved| (DeckKey::Saved(saved.id), saved.deck))
            .collect();
        for (key, sample) in samples().filter(|(_, sample)| sample.game == pool.game().id) {
            let mut sample = sample.clone();
            pool.resolve(&mut sample);
            decks.push((key, sample));
        }
        decks.retain(|(_, deck)| deck.entries.iter().any(|entry| entry.card.as_ref() == Some(card)));
        Ok(decks
            .into_iter()
            .map(|(key, deck)| Holder {
                key,
                copies: deck.copies(card),
                name: deck.name,
            })
            .collect())
    }

    /// The saved decks that hold a wanted card, with their entries matched to cards. An entry whose id is unknown may
    /// match any card by its name, so the decks that have one come too.
    pub(crate) fn decks_that_may_hold(
        &self,
        pool: &Pool,
        is_wanted: impl Fn(&CardId) -> bool,
    ) -> Result<Vec<StoredDeck>, Failure> {
        let may_be_wanted = |id: &CardId| pool.get(id).is_none_or(|card| is_wanted(&card.id));
        let mut decks = self
            .store
            .decks_holding(&pool.game().id, may_be_wanted)
            .map_err(database_failure)?;
        for saved in &mut decks {
            resolve_known(pool, &mut saved.deck);
        }
        Ok(decks)
    }
}

/// Lists the cards in each of the decks, leaving out the deck that has the same name as `except`.
fn uses(decks: &[StoredDeck], except: &Deck) -> Vec<Use> {
    let own_name = fold(&except.name);
    let mut uses = Vec::new();
    for deck in decks
        .iter()
        .map(|saved| &saved.deck)
        .filter(|deck| fold(&deck.name) != own_name)
    {
        let cards: BTreeSet<&CardId> = deck.counted().filter_map(|entry| entry.card.as_ref()).collect();
        for card in cards {
            uses.push(Use {
                deck: deck.name.clone(),
                card: card.clone(),
                copies: deck.copies(card),
            });
        }
    }
    uses
}
