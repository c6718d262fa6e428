//! A game's cards, to be found by id or by name.

mod keys;
mod lookups;

use crate::{
    Card, CardId, Deck, DeckEntry, Game, Printing, PrintingId,
    ability::KnownTexts,
    text::{fold, letter_pairs, nearest},
};
use lookups::Lookups;
use std::sync::Arc;

/// A game and all its cards. A clone shares its cards with the original until one of the two is changed.
#[derive(Clone, Debug)]
pub struct Pool {
    game: Game,
    cards: Arc<Vec<Card>>,
    lookups: Arc<Lookups>,
}

impl Pool {
    pub fn new(game: Game, cards: Vec<Card>) -> Self {
        Self {
            game,
            cards: Arc::new(cards),
            lookups: Arc::new(Lookups::new()),
        }
    }

    /// Puts `card` at `place` in [`Self::cards`], before the card that is there.
    pub fn insert(&mut self, place: usize, card: Card) {
        Arc::make_mut(&mut self.lookups).update(place, None, Some(&card));
        Arc::make_mut(&mut self.cards).insert(place, card);
    }

    /// Replaces the card at `place` with `card`.
    pub fn replace(&mut self, place: usize, card: Card) {
        Arc::make_mut(&mut self.lookups).update(place, Some(&self.cards[place]), Some(&card));
        Arc::make_mut(&mut self.cards)[place] = card;
    }

    pub fn remove(&mut self, place: usize) {
        Arc::make_mut(&mut self.lookups).update(place, Some(&self.cards[place]), None);
        Arc::make_mut(&mut self.cards).remove(place);
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The card with this id, or the one that it was merged into.
    pub fn get(&self, id: &CardId) -> Option<&Card> {
        self.place_of(id).map(|index| &self.cards[index])
    }

    fn place_of(&self, id: &CardId) -> Option<usize> {
        let own = self.lookups.ids.equal_to(&self.cards, id.as_str()).last();
        own.or_else(|| self.lookups.former_ids.equal_to(&self.cards, id.as_str()).last())
    }

    /// The card that an entry stands for, if it is known.
    pub fn card_of(&self, entry: &DeckEntry) -> Option<&Card> {
        self.get(entry.card.as_ref()?)
    }

    /// The card and printing that an entry stands for: the card's first, unless the entry names another.
    pub fn printing_of(&self, entry: &DeckEntry) -> Option<(&Card, &Printing)> {
        let card = self.card_of(entry)?;
        let named = card
            .printings
            .iter()
            .find(|printing| Some(&printing.id) == entry.printing.as_ref());
        Some((card, named.or(card.printings.first())?))
    }

    /// The cards of this name, whatever its case, accents and apostrophes. Practice cards come last.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Card> + use<'_> {
        self.places_named(&fold(name))
            .into_iter()
            .map(|index| &self.cards[index])
    }

    /// Returns the places of the cards that have this name. A card's own name wins over another card's second name.
    fn places_named(&self, folded: &str) -> Vec<usize> {
        let mut own: Vec<usize> = self.lookups.names.equal_to(&self.cards, folded).iter().collect();
        if !own.is_empty() {
            own.sort_by_key(|&place| self.cards[place].is_practice());
            return own;
        }
        if folded.ends_with(')')
            && let Some(&place) = self.lookups.qualified(&self.game, &self.cards).places.get(folded)
        {
            return vec![place];
        }
        Vec::from_iter(self.lookups.other_names.equal_to(&self.cards, folded).first())
    }

    /// The cards that have this as a second name or had it once, even if it is another card's own.
    pub fn also_named(&self, name: &str) -> impl Iterator<Item = &Card> + use<'_> {
        self.lookups
            .other_names
            .equal_to(&self.cards, &fold(name))
            .iter()
            .map(|index| &self.cards[index])
    }

    /// Returns the cards whose own names begin with `start`, sorted by name.
    pub fn starting_with(&self, start: &str) -> impl Iterator<Item = &Card> + use<'_> {
        self.lookups
            .names
            .starting_with(&self.cards, &fold(start))
            .iter()
            .map(|index| &self.cards[index])
    }

    /// For each keyword and type of card, the first card that has both. They come in the pool's order.
    pub(crate) fn first_with_each_keyword(&self) -> impl Iterator<Item = &Card> {
        let mut places = self.lookups.keywords.first_place_of_each_key(&self.cards);
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|index| &self.cards[index])
    }

    pub(crate) fn texts(&self) -> &KnownTexts {
        self.lookups.texts(&self.cards)
    }

    /// The shortest name that means this card and no other.
    pub fn unambiguous_name(&self, card: &Card) -> String {
        let qualified = self.lookups.qualified(&self.game, &self.cards);
        self.place_of(&card.id)
            .and_then(|index| qualified.names.get(&index))
            .unwrap_or(&card.name)
            .clone()
    }

    /// Names that a player might have meant.
    pub fn near(&self, name: &str) -> Vec<&str> {
        // Edit distances are too slow to work out for every card of a large game.
        const SHORTLIST: usize = 30;
        let all = self.lookups.letter_pairs(&self.cards);
        let wanted = letter_pairs(name);
        let mut shortlist = Vec::new();
        for (index, pairs) in all.iter().enumerate() {
            let distance = 4 * (wanted & !pairs).count_ones() + (pairs & !wanted).count_ones();
            if shortlist
                .get(SHORTLIST - 1)
                .is_none_or(|&(furthest, _)| distance < furthest)
            {
                shortlist.insert(
                    shortlist.partition_point(|&(other, _)| other <= distance),
                    (distance, index),
                );
                shortlist.truncate(SHORTLIST);
            }
        }
        nearest(
            name,
            shortlist.into_iter().map(|(_, index)| self.cards[index].name.as_str()),
            3,
        )
    }

    /// Matches entries to cards, by id, by the printing that their file described, or by name, and adds up equal
    /// entries. Among namesakes it takes the one that fits the rest of the deck. A near match is never taken.
    pub fn resolve(&self, deck: &mut Deck) {
        let entries = std::mem::take(&mut deck.entries);
        let certain: Vec<Option<(&Card, Option<PrintingId>)>> =
            entries.iter().map(|entry| self.unambiguous_card(entry)).collect();
        let fit = |card: &Card| {
            let alike = |other: &Card| self.game.identity.iter().all(|key| card.text(key) == other.text(key));
            std::cmp::Reverse(certain.iter().flatten().filter(|(other, _)| alike(other)).count())
        };
        for (mut entry, found) in entries.into_iter().zip(certain.iter().cloned()) {
            if let Some((card, printing)) =
                found.or_else(|| Some((self.candidates_for(&entry).min_by_key(|card| fit(card))?, None)))
            {
                let is_later = |id: &PrintingId| card.printings.iter().skip(1).any(|printing| printing.id == *id);
                entry.card = Some(card.id.clone());
                entry.printing = printing.filter(is_later);
                entry.described = None;
                entry.name.clone_from(&card.name);
            }
            deck.add(entry);
        }
    }

    /// The cards that an entry's name may mean. A practice card never stands in for a real one, present or gone.
    fn candidates_for(&self, entry: &DeckEntry) -> impl Iterator<Item = &Card> + use<'_> {
        let may_be_practice = entry.card.is_none() && self.named(&entry.name).all(Card::is_practice);
        self.named(&entry.name)
            .filter(move |card| may_be_practice || !card.is_practice())
    }

    fn unambiguous_card(&self, entry: &DeckEntry) -> Option<(&Card, Option<PrintingId>)> {
        if let Some(card) = self.card_of(entry) {
            // A printing's id means nothing on the card that its own card was merged into.
            let was_merged = entry.card.as_ref() != Some(&card.id);
            let printing = if was_merged { None } else { entry.printing.clone() };
            return Some((card, printing));
        }
        let described = entry.described.as_ref().and_then(|described| {
            let place = described
                .text("guid")
                .and_then(|guid| self.lookups.guids.equal_to(&self.cards, &fold(guid)).last());
            let by_guid = place.map(|index| &self.cards[index]);
            by_guid.into_iter().chain(self.named(&entry.name)).find_map(|card| {
                let printing = card
                    .printings
                    .iter()
                    .find(|printing| printing.matches_description(card, described))?;
                Some((card, Some(printing.id.clone())))
            })
        });
        described.or_else(|| {
            let mut namesakes = self.candidates_for(entry);
            let first = namesakes.next();
            let only = if namesakes.next().is_none() { first } else { None };
            only.or_else(|| self.by_qualified_name(&entry.name))
                .map(|card| (card, None))
        })
    }

    /// Finds the card for a name such as `Malek (Base Set 62)`, which was written by a pool where more cards were
    /// called Malek.
    fn by_qualified_name(&self, name: &str) -> Option<&Card> {
        let (stem, qualifier) = name.strip_suffix(')')?.rsplit_once(" (")?;
        let is_id = |card: &&Card| qualifier.starts_with(card.id.as_str()) && self.named(stem).count() == 1;
        self.named(stem)
            .find(|card| fold(&self.game.name_qualifier(card)) == fold(qualifier))
            .or_else(|| self.named(stem).find(is_id))
    }
}
