//! A game's cards, to be found by id or by name.

use crate::{
    Card, CardId, Deck, DeckEntry, Game, Printing, PrintingId,
    text::{fold, letter_pairs, nearest},
};
use std::{collections::HashMap, sync::OnceLock};

#[derive(Clone, Debug)]
pub struct Pool {
    game: Game,
    cards: Vec<Card>,
    by_id: HashMap<CardId, usize>,
    by_name: HashMap<String, Vec<usize>>,
    by_guid: HashMap<String, usize>,
    /// For cards that share their name with another: `Fortifications (Reich)`.
    qualified: HashMap<usize, String>,
    /// Of each card's name, made when a near one is first looked for.
    letter_pairs: OnceLock<Vec<u128>>,
}

impl Pool {
    pub fn new(game: Game, cards: Vec<Card>) -> Self {
        let (mut by_id, mut by_guid, mut qualified) = (HashMap::new(), HashMap::new(), HashMap::new());
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, card) in cards.iter().enumerate() {
            by_name.entry(fold(&card.name)).or_default().push(index);
            by_guid.extend(
                card.printings.iter().filter_map(|printing| printing.text("guid")).map(|guid| (fold(guid), index)),
            );
            by_id.extend(card.former_ids.iter().map(|id| (id.clone(), index)));
        }
        by_id.extend(cards.iter().enumerate().map(|(index, card)| (card.id.clone(), index)));
        by_name.values_mut().for_each(|namesakes| namesakes.sort_by_key(|&index| cards[index].is_practice()));
        // A card's own name wins over another card's second name.
        for (index, card) in cards.iter().enumerate() {
            let is_rival = |&other: &usize| other != index && (card.is_practice() || !cards[other].is_practice());
            if by_name[&fold(&card.name)].iter().any(is_rival) {
                let marks = [game.distinction(card), card.id.to_string()].into_iter().filter(|mark| !mark.is_empty());
                let name =
                    marks.map(|mark| format!("{} ({mark})", card.name)).find(|name| !by_name.contains_key(&fold(name)));
                qualified.extend(name.map(|name| (index, name)));
            }
            for other in card
                .list("also_called")
                .chain(card.former_names.iter().chain(qualified.get(&index)).map(String::as_str))
            {
                by_name.entry(fold(other)).or_insert_with(|| vec![index]);
            }
        }
        Self { game, cards, by_id, by_name, by_guid, qualified, letter_pairs: OnceLock::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The card with this id, or the one that it was merged into.
    pub fn get(&self, id: &CardId) -> Option<&Card> {
        self.by_id.get(id).map(|&index| &self.cards[index])
    }

    /// The card that an entry stands for, if it is known.
    pub fn card_of(&self, entry: &DeckEntry) -> Option<&Card> {
        self.get(entry.card.as_ref()?)
    }

    /// The card and printing that an entry stands for: the card's first, unless the entry names another.
    pub fn printing_of(&self, entry: &DeckEntry) -> Option<(&Card, &Printing)> {
        let card = self.card_of(entry)?;
        let named = card.printings.iter().find(|printing| Some(&printing.id) == entry.printing.as_ref());
        Some((card, named.or(card.printings.first())?))
    }

    /// The cards of this name, whatever its case, accents and apostrophes. Practice cards come last.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Card> + use<'_> {
        self.by_name.get(&fold(name)).into_iter().flatten().map(|&index| &self.cards[index])
    }

    /// The shortest name that means this card and no other.
    pub fn unambiguous_name(&self, card: &Card) -> String {
        self.by_id.get(&card.id).and_then(|index| self.qualified.get(index)).unwrap_or(&card.name).clone()
    }

    /// Names that a player might have meant.
    pub fn near(&self, name: &str) -> Vec<&str> {
        // Edit distances are too slow to work out for every card of a large game.
        const SHORTLIST: usize = 30;
        let all = self.letter_pairs.get_or_init(|| self.cards.iter().map(|card| letter_pairs(&card.name)).collect());
        let (wanted, mut shortlist) = (letter_pairs(name), Vec::new());
        for (index, pairs) in all.iter().enumerate() {
            let distance = 4 * (wanted & !pairs).count_ones() + (pairs & !wanted).count_ones();
            if shortlist.get(SHORTLIST - 1).is_none_or(|&(furthest, _)| distance < furthest) {
                shortlist.insert(shortlist.partition_point(|&(other, _)| other <= distance), (distance, index));
                shortlist.truncate(SHORTLIST);
            }
        }
        nearest(name, shortlist.into_iter().map(|(_, index)| self.cards[index].name.as_str()), 3)
    }

    /// Matches entries to cards, by id, by the printing that their file described, or by name, and adds up equal
    /// entries. Among namesakes it takes the one that fits the rest of the deck. A near match is never taken.
    pub fn resolve(&self, deck: &mut Deck) {
        let entries = std::mem::take(&mut deck.entries);
        let certain: Vec<Option<(&Card, Option<PrintingId>)>> =
            entries.iter().map(|entry| self.certain_card(entry)).collect();
        let fit = |card: &Card| {
            let alike = |other: &Card| self.game.identity.iter().all(|key| card.text(key) == other.text(key));
            std::cmp::Reverse(certain.iter().flatten().filter(|(other, _)| alike(other)).count())
        };
        for (mut entry, found) in entries.into_iter().zip(certain.iter().cloned()) {
            if let Some((card, printing)) =
                found.or_else(|| Some((self.meant_by(&entry).min_by_key(|card| fit(card))?, None)))
            {
                let is_later = |id: &PrintingId| card.printings.iter().skip(1).any(|printing| printing.id == *id);
                (entry.card, entry.printing, entry.described) =
                    (Some(card.id.clone()), printing.filter(is_later), None);
                entry.name.clone_from(&card.name);
            }
            deck.add(entry);
        }
    }

    /// The cards that an entry's name may mean. A practice card never stands in for a real one, present or gone.
    fn meant_by(&self, entry: &DeckEntry) -> impl Iterator<Item = &Card> + use<'_> {
        let may_be_practice = entry.card.is_none() && self.named(&entry.name).all(Card::is_practice);
        self.named(&entry.name).filter(move |card| may_be_practice || !card.is_practice())
    }

    fn certain_card(&self, entry: &DeckEntry) -> Option<(&Card, Option<PrintingId>)> {
        if let Some(card) = self.card_of(entry) {
            return Some((card, entry.printing.clone().filter(|_| entry.card.as_ref() == Some(&card.id))));
        }
        let described = entry.described.as_ref().and_then(|described| {
            let by_guid =
                described.text("guid").and_then(|guid| self.by_guid.get(&fold(guid))).map(|&index| &self.cards[index]);
            by_guid.into_iter().chain(self.named(&entry.name)).find_map(|card| {
                let printing = card.printings.iter().find(|printing| printing.answers_to(card, described))?;
                Some((card, Some(printing.id.clone())))
            })
        });
        described.or_else(|| {
            let mut namesakes = self.meant_by(entry);
            let only = namesakes.next().filter(|_| namesakes.next().is_none());
            only.or_else(|| self.qualified_elsewhere(&entry.name)).map(|card| (card, None))
        })
    }

    /// The card that a pool with other namesakes would call `Malek (Base Set 62)`.
    fn qualified_elsewhere(&self, name: &str) -> Option<&Card> {
        let (stem, mark) = name.strip_suffix(')')?.rsplit_once(" (")?;
        let is_id = |card: &&Card| mark.starts_with(card.id.as_str()) && self.named(stem).count() == 1;
        self.named(stem)
            .find(|card| fold(&self.game.distinction(card)) == fold(mark))
            .or_else(|| self.named(stem).find(is_id))
    }
}
