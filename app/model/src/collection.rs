//! Compares the cards that a deck needs with those that the player owns.

use muster_card_data::{
    CardId, Deck, Pool,
    text::{fold, listed},
};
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
    /// The copies that the player would have to get.
    pub missing: u32,
    /// Copies that are owned, but would have to come out of `decks`.
    pub tied_up: u32,
    pub decks: Vec<String>,
    /// How many other decks hold the card, besides those that `decks` names.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub more_decks: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Shortfall {
    /// Describes the shortfall, such as `2 missing; 1 tied up in Raiders`.
    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        if self.missing > 0 {
            parts.push(format!("{} missing", self.missing));
        }
        if self.tied_up > 0 {
            let mut decks = self.decks.clone();
            if self.more_decks > 0 {
                decks.push(format!("{} more", self.more_decks));
            }
            parts.push(format!("{} tied up in {}", self.tied_up, listed(&decks, "and")));
        }
        parts.join("; ")
    }
}

/// Lists a deck's shortfalls in order of name. All printings of a card count alike, and an unknown card counts as not
/// owned.
pub fn shortfalls(pool: &Pool, deck: &Deck, elsewhere: &[Use]) -> Vec<Shortfall> {
    let entries: Vec<_> = deck.counted().collect();
    let firsts = entries
        .iter()
        .enumerate()
        .filter(|(index, entry)| !entries[..*index].iter().any(|earlier| earlier.is_same_card(entry)));
    let mut shortfalls: Vec<Shortfall> = firsts
        .map(|(_, entry)| {
            let needed = entries
                .iter()
                .filter(|other| other.is_same_card(entry))
                .map(|other| other.count)
                .sum::<u32>();
            let card = pool.card_of(entry);
            let uses: Vec<&Use> = elsewhere
                .iter()
                .filter(|used| card.is_some_and(|card| card.id == used.card))
                .collect();
            let owned = card.map_or(0, |card| card.owned());
            let free = owned.saturating_sub(uses.iter().map(|used| used.copies).sum());
            Shortfall {
                name: card.map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card)),
                needed,
                owned,
                missing: needed.saturating_sub(owned),
                tied_up: needed.min(owned).saturating_sub(free),
                decks: uses.iter().map(|used| used.deck.clone()).collect(),
                more_decks: 0,
            }
        })
        .filter(|shortfall| shortfall.missing + shortfall.tied_up > 0)
        .collect();
    shortfalls.sort_by_cached_key(|shortfall| fold(&shortfall.name));
    shortfalls
}
