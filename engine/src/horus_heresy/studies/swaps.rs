//! Which cards may be put into a deck, and how one card is changed for another.

use crate::lab::{Swap, Swapping};
use muster_card_data::{
    Card, Deck, DeckEntry, Pool, PrintedStat, Provenance,
    ability::{Is, TraitReader},
    check,
};

/// The cards that a swap may bring in: those that are fully known and understood.
pub(super) fn replacements<'p>(pool: &'p Pool, swapping: &Swapping) -> Vec<&'p Card> {
    let mut reader = TraitReader::new(pool);
    let is_hidden = |card: &Card| swapping.without_practice && card.provenance == Provenance::Practice;
    pool.cards()
        .iter()
        .filter(|card| !card.is_incomplete() && !is_hidden(card))
        .filter(|card| !reader.read(card).is.contains(Is::Unplayable))
        .collect()
}

/// The deck with as many copies of `out` changed for `card` as the rules and the collection allow.
pub(super) fn swapped(pool: &Pool, deck: &Deck, out: &Card, card: &Card, owned_only: bool) -> Option<(Deck, Swap)> {
    let spare = if owned_only {
        card.owned().saturating_sub(deck.copies(&card.id))
    } else {
        u32::MAX
    };
    let faults = check(pool, deck).violations;
    let section = pool.game().main_section();
    (1..=deck.copies(&out.id).min(spare)).rev().find_map(|copies| {
        let mut changed = deck.clone();
        for _ in 0..copies {
            changed.remove_one(&DeckEntry::of(out, 1, section));
        }
        changed.add(DeckEntry::of(card, copies, section));
        // An illegal deck may stay so, but not because of this card.
        let now = check(pool, &changed).violations;
        let is_no_worse = now.len() <= faults.len() && now.iter().all(|fault| !fault.cards.contains(&card.name));
        let swap = Swap {
            copies,
            remove: out.name.clone(),
            add: card.name.clone(),
        };
        is_no_worse.then_some((changed, swap))
    })
}

/// A card's number as it is printed. A d6 counts as its average, and a number that the card lacks as 0.
pub(super) fn printed(card: &Card, field: &str) -> f64 {
    match PrintedStat::of(card, field) {
        Some(PrintedStat::Number(number)) => number as f64,
        Some(PrintedStat::Roll { plus }) => 3.5 + plus as f64,
        _ => 0.0,
    }
}

/// The greater of a card's firepower and its assault.
pub(super) fn best_attack(card: &Card) -> f64 {
    printed(card, "firepower").max(printed(card, "assault"))
}

/// A first guess at a card's worth, from its numbers alone.
pub(super) fn worth_by_numbers(card: &Card) -> f64 {
    2.0 * printed(card, "flags") + best_attack(card) + printed(card, "armor") + 0.25 * printed(card, "speed")
}
