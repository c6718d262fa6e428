//! Works out a card's price in a deck, with any discount that another card gives it.

use crate::{Card, Deck, Pool, text::whole_number};

/// Returns the card's number in the field `resource`. If the deck has the card that its `cheaper_with` field names, the
/// number in `cheaper_<resource>` is used instead.
pub fn price(pool: &Pool, deck: &Deck, card: &Card, resource: &str) -> u32 {
    let number = |field: &str| u32::try_from(whole_number(&card.values.get(field)?.to_string())?).ok();
    let is_cheaper = card
        .text("cheaper_with")
        .is_some_and(|name| deck_has_card(pool, deck, name));
    if is_cheaper && let Some(price) = number(&format!("cheaper_{resource}")) {
        return price;
    }
    number(resource).unwrap_or(0)
}

pub(crate) fn deck_has_card(pool: &Pool, deck: &Deck, name: &str) -> bool {
    pool.named(name).any(|card| deck.copies(&card.id) > 0)
}
