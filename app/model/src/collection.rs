//! What a deck needs, against what the player owns.

use muster_card_data::{CardId, Deck, Pool, text::fold};
use serde::{Deserialize, Serialize};

/// Copies of a card in one of the player's decks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Use {
    pub deck: String,
    pub card: CardId,
    pub copies: u32,
}

/// A card of which the player has too few to build this deck and keep the others built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shortfall {
    pub name: String,
    pub needed: u32,
    pub owned: u32,
    /// Copies to get.
    pub missing: u32,
    /// Copies that are owned, but would have to come out of `decks`.
    pub tied_up: u32,
    pub decks: Vec<String>,
}

impl Shortfall {
    /// `2 missing; 1 tied up in Raiders`.
    pub fn summary(&self) -> String {
        let missing = (self.missing > 0).then(|| format!("{} missing", self.missing));
        let tied_up = (self.tied_up > 0)
            .then(|| format!("{} tied up in {}", self.tied_up, muster_card_data::text::listed(&self.decks, "and")));
        missing.into_iter().chain(tied_up).collect::<Vec<_>>().join("; ")
    }
}

/// By name. Any printing serves for any other, and an unknown card is not owned.
pub fn shortfalls(pool: &Pool, deck: &Deck, elsewhere: &[Use]) -> Vec<Shortfall> {
    let entries: Vec<_> = deck.counted().collect();
    let firsts = entries
        .iter()
        .enumerate()
        .filter(|(index, entry)| !entries[..*index].iter().any(|earlier| earlier.is_same_card(entry)));
    let mut shortfalls: Vec<Shortfall> = firsts
        .map(|(_, entry)| {
            let needed = entries.iter().filter(|other| other.is_same_card(entry)).map(|other| other.count).sum::<u32>();
            let card = pool.card_of(entry);
            let uses: Vec<&Use> =
                elsewhere.iter().filter(|used| card.is_some_and(|card| card.id == used.card)).collect();
            let owned = card.map_or(0, |card| card.owned());
            let free = owned.saturating_sub(uses.iter().map(|used| used.copies).sum());
            Shortfall {
                name: card.map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card)),
                needed,
                owned,
                missing: needed.saturating_sub(owned),
                tied_up: needed.min(owned).saturating_sub(free),
                decks: uses.iter().map(|used| used.deck.clone()).collect(),
            }
        })
        .filter(|shortfall| shortfall.missing + shortfall.tied_up > 0)
        .collect();
    shortfalls.sort_by_cached_key(|shortfall| fold(&shortfall.name));
    shortfalls
}
