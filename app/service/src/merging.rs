//! Merges one row that the player has given into a game's cards.

use muster_card_data::{Card, CardId, MergeOptions, Merged, OwnedCounts, Pool, Row, merge_with};

/// Finds the cards called `name`, other than practice cards. Matches on a card's own name come before matches on
/// another name for it.
pub(crate) fn real_cards_called<'a>(pool: &'a Pool, name: &str) -> impl Iterator<Item = &'a Card> + use<'a> {
    pool.named(name)
        .chain(pool.also_named(name))
        .filter(|card| !card.is_practice())
}

/// Merges a row into the cards that it could refer to. A new card gets an id that no card in the pool has.
pub(crate) fn merge_row(pool: &Pool, name: &str, row: Row) -> Merged {
    let mut options = MergeOptions::default();
    options.owned = OwnedCounts::Add;
    let mut candidates: Vec<Card> = real_cards_called(pool, name).cloned().collect();
    candidates.sort_by(|one, other| one.id.cmp(&other.id));
    candidates.dedup();
    let mut merged = merge_with(pool.game(), &candidates, &[row], options);
    for card in merged
        .cards
        .iter_mut()
        .filter(|card| candidates.iter().all(|known| known.id != card.id))
    {
        card.id = free_id(pool, &card.id);
    }
    merged
}

/// Returns `wanted` if no card has that id, and otherwise adds a number to it.
fn free_id(pool: &Pool, wanted: &CardId) -> CardId {
    let mut id = wanted.clone();
    let mut number = 1;
    while pool.get(&id).is_some() {
        number += 1;
        id = CardId::new(format!("{wanted}-{number}"));
    }
    id
}
