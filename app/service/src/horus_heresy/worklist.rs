//! Lists the cards whose text was not understood or has a remark, so that the player can check them one by one.

use crate::{
    Muster, card_in,
    horus_heresy::reading::{Detail, Explainer, in_deck, owned, rank},
    pool_of,
};
use muster_card_data::{CardId, Deck, GameId, Pool};
use muster_model::{Failure, decks::DeckKey, reading::*};
use std::collections::HashMap;

/// The most cards that are listed at once.
const PAGE_SIZE: usize = 100;

impl Muster {
    pub fn worklist(&self, bookmark: &Bookmark) -> Result<Worklist, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &GameId::horus_heresy())?;
        let deck = bookmark
            .deck
            .as_ref()
            .map(|key| self.deck_for_editing(key))
            .transpose()?
            .map(|open| open.deck);
        if let Some(deck) = deck.as_ref().filter(|deck| deck.game != GameId::horus_heresy()) {
            return Err(Failure::bad_input(format!(
                "{} is not a deck for {}",
                deck.name,
                pool.game().name
            )));
        }
        let mut explainer = Explainer::new(pool);
        let collection = explainer.cards(&owned(pool.cards()), Detail::Concerns, || {});
        let of_deck = deck
            .as_ref()
            .map(|deck| explainer.cards(&in_deck(pool, deck), Detail::Concerns, || {}));
        let readings = of_deck.as_ref().unwrap_or(&collection);
        let waiting: Vec<&CardReading> = readings.iter().filter(|card| card.has(bookmark.concern)).collect();

        let mut list = Worklist::default();
        list.bookmark = bookmark.clone();
        list.tally = Tally::of(readings);
        list.decks = self.deck_choices(pool, &collection, bookmark.deck.as_ref().zip(deck.as_ref()))?;
        let Some(id) = bookmark.card.as_ref().or(waiting.first().map(|card| &card.id)) else {
            return Ok(list);
        };
        let card = card_in(pool, id)?;
        let copies = readings
            .iter()
            .find(|reading| reading.id == card.id)
            .map_or(0, |reading| reading.copies);
        list.open = Some(explainer.card(card, copies, Detail::Rewordings));

        let own_rank = rank(&card.name, copies);
        let place = waiting.partition_point(|other| rank(&other.name, other.copies) < own_rank);
        let mut onwards = waiting[place..].iter().chain(&waiting[..place]);
        list.next = onwards.find(|other| other.id != card.id).map(|next| next.id.clone());
        list.earlier = place
            .saturating_sub(PAGE_SIZE / 2)
            .min(waiting.len().saturating_sub(PAGE_SIZE));
        let listed = waiting[list.earlier..].iter().take(PAGE_SIZE);
        list.cards = listed.map(|card| Waiting::of(card, bookmark.concern)).collect();
        list.later = waiting.len() - list.earlier - list.cards.len();
        Ok(list)
    }

    /// The player's own decks and the chosen one, each with how many of its cards have unread text.
    fn deck_choices(
        &self,
        pool: &Pool,
        collection: &[CardReading],
        chosen: Option<(&DeckKey, &Deck)>,
    ) -> Result<Vec<(DeckKey, String)>, Failure> {
        let mut decks = self.all_decks()?;
        decks.retain(|(key, deck)| deck.game == GameId::horus_heresy() && matches!(key, DeckKey::Saved(_)));
        if let Some((key, deck)) = chosen.filter(|(key, _)| !matches!(key, DeckKey::Saved(_))) {
            decks.push((key.clone(), deck.clone()));
        }
        let by_id: HashMap<&CardId, &CardReading> = collection.iter().map(|card| (&card.id, card)).collect();
        let label = |deck: &Deck| match Tally::of(in_deck(pool, deck).iter().map(|(card, _)| by_id[&card.id])).unread {
            0 => deck.name.clone(),
            unread => format!("{} ({unread} to reword)", deck.name),
        };
        Ok(decks.into_iter().map(|(key, deck)| (key, label(&deck))).collect())
    }
}
