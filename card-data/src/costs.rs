//! What cards cost a deck.

use crate::{Card, Deck, Pool, text::whole_number};

/// The card's number in the field `resource`; or in `cheaper_<resource>`, if the deck has the card that `cheaper_with` names.
pub fn price(pool: &Pool, deck: &Deck, card: &Card, resource: &str) -> u32 {
    let number = |field: &str| u32::try_from(whole_number(&card.values.get(field)?.to_string())?).ok();
    let is_cheaper = card.text("cheaper_with").is_some_and(|name| has(pool, deck, name));
    if is_cheaper && let Some(price) = number(&format!("cheaper_{resource}")) {
        return price;
    }
    number(resource).unwrap_or(0)
}

pub(crate) fn has(pool: &Pool, deck: &Deck, name: &str) -> bool {
    pool.named(name).any(|card| deck.copies(&card.id) > 0)
}
