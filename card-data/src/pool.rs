//! A game's cards, to be found by id or by name.

use crate::{
    Card, CardId, Deck, DeckEntry, Game,
    text::{fold, nearest},
};
use std::collections::HashMap;

#[derive(Clone, Debug)]
pub struct Pool {
    game: Game,
    cards: Vec<Card>,
    by_id: HashMap<CardId, usize>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Pool {
    pub fn new(game: Game, cards: Vec<Card>) -> Self {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, card) in cards.iter().enumerate() {
            by_name.entry(fold(&card.name)).or_default().push(index);
        }
        // A card's own name wins over another card's second name.
        for (index, card) in cards.iter().enumerate() {
            let qualified = (!game.identity.is_empty()).then(|| game.qualified_name(card));
            for other in card.list("also_called").chain(qualified.as_deref()) {
                by_name.entry(fold(other)).or_insert_with(|| vec![index]);
            }
        }
        let by_id = cards.iter().enumerate().map(|(index, card)| (card.id.clone(), index)).collect();
        Self { game, cards, by_id, by_name }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn get(&self, id: &CardId) -> Option<&Card> {
        self.by_id.get(id).map(|&index| &self.cards[index])
    }

    /// The card that an entry stands for, if it is known.
    pub fn card_of(&self, entry: &DeckEntry) -> Option<&Card> {
        self.get(entry.card.as_ref()?)
    }

    /// The cards of this name, whatever its case, accents and apostrophes.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Card> + use<'_> {
        self.by_name.get(&fold(name)).into_iter().flatten().map(|&index| &self.cards[index])
    }

    /// The shortest name that means this card and no other.
    pub fn unambiguous_name(&self, card: &Card) -> String {
        if self.named(&card.name).count() > 1 { self.game.qualified_name(card) } else { card.name.clone() }
    }

    /// Names that a player might have meant.
    pub fn near(&self, name: &str) -> Vec<&str> {
        nearest(name, self.cards.iter().map(|card| card.name.as_str()), 3)
    }

    /// Matches entries to cards by name where they have no known id, and adds up equal entries.
    /// Among namesakes it takes the one that fits the rest of the deck. A near match is never taken.
    pub fn resolve(&self, deck: &mut Deck) {
        let entries = std::mem::take(&mut deck.entries);
        let certain: Vec<&Card> = entries.iter().filter_map(|entry| self.certain_card(entry)).collect();
        let fit = |card: &Card| {
            let alike = |other: &Card| self.game.identity.iter().all(|key| card.text(key) == other.text(key));
            std::cmp::Reverse(certain.iter().filter(|other| alike(other)).count())
        };
        for mut entry in entries {
            let card = self.card_of(&entry).or_else(|| self.named(&entry.name).min_by_key(|card| fit(card)));
            entry.card = card.map(|card| card.id.clone());
            deck.add(entry);
        }
    }

    fn certain_card(&self, entry: &DeckEntry) -> Option<&Card> {
        self.card_of(entry).or_else(|| {
            let mut namesakes = self.named(&entry.name);
            namesakes.next().filter(|_| namesakes.next().is_none())
        })
    }
}
