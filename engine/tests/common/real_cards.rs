//! The real cards of Horus Heresy's older sibling, and random decks of them. They are not part of the project, and are
//! read from the folder that `MUSTER_REAL_FILES` names.

use muster_card_data::{Card, Deck, DeckEntry, GameId, Pool, Row, merge, packs};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::path::PathBuf;

/// With the three sectors of one planet.
pub fn pool() -> Pool {
    let folder = PathBuf::from(std::env::var_os("MUSTER_REAL_FILES").expect("MUSTER_REAL_FILES names a folder"));
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let mut rows = Vec::new();
    for file in ["cards.csv", "planet.csv"] {
        let mut table = csv::Reader::from_path(folder.join("sibling-cards").join(file)).unwrap();
        let headings = table.headers().unwrap().clone();
        for record in table.records() {
            rows.push(Row::read(game, 1, headings.iter().zip(&record.unwrap())).unwrap());
        }
    }
    let merged = merge(game, &[], &rows);
    assert_eq!(merged.problems, []);
    Pool::new(game.clone(), merged.cards)
}

/// Three copies each of twenty of `cards`.
pub fn random_deck(cards: &[&Card], seed: u64) -> Deck {
    let mut deck = Deck::new(format!("Deck {seed}"), GameId::horus_heresy());
    let chosen = cards.sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed), 20);
    deck.entries.extend(chosen.map(|card| DeckEntry::of(card, 3, "main")));
    deck
}

/// The cards that a deck of one side may hold.
pub fn cards_for<'p>(pool: &'p Pool, side: &str) -> Vec<&'p Card> {
    let is_allowed = |card: &&Card| card.text("side").is_some_and(|own| own == side || own == "unaligned");
    pool.cards()
        .iter()
        .filter(|card| card.kind() != Some("sector"))
        .filter(is_allowed)
        .collect()
}
