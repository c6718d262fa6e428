//! Deck rules about resources: a budget, cards that require other cards, and room aboard carriers.

use super::{Fault, Stack};
use crate::{
    Card, Deck, Pool, costs,
    text::{counted, whole_number},
};

fn known_cards<'a>(stacks: &'a [&Stack]) -> impl Iterator<Item = (&'a Card, u64)> {
    stacks
        .iter()
        .filter_map(|stack| Some((stack.card?, stack.copies.into())))
}

fn number(card: &Card, field: &str) -> Option<u64> {
    u64::try_from(whole_number(&card.values.get(field)?.to_string())?)
        .ok()
        .filter(|number| (1..=9_999).contains(number))
}

pub(super) fn budget(pool: &Pool, deck: &Deck, stacks: &[&Stack], resource: &str) -> Option<Fault> {
    let budget = u64::from(pool.game().term(deck, resource)?);
    let price = |card| u64::from(costs::price(pool, deck, card, resource));
    let cost = known_cards(stacks).fold(0_u64, |sum, (card, copies)| sum.saturating_add(copies * price(card)));
    let over = cost.checked_sub(budget).filter(|over| *over > 0)?;
    let cards = known_cards(stacks)
        .filter(|(card, _)| price(card) > 0)
        .map(|(card, _)| card.name.clone());
    Some((
        format!("It costs {cost} {resource}, and the budget is {budget}. Remove cards that cost {over}."),
        cards.collect(),
    ))
}

pub(super) fn requirements(pool: &Pool, deck: &Deck, stacks: &[&Stack], field: &str) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (card @ Card { name, .. }, _) in known_cards(stacks) {
        for needed in card
            .list(field)
            .filter(|needed| !costs::deck_has_card(pool, deck, needed))
        {
            faults.push((
                format!("{name} requires {needed}. Add that, or remove {name}."),
                vec![name.clone()],
            ));
        }
    }
    faults
}

pub(super) fn capacity(pool: &Pool, stacks: &[&Stack], kind: &str) -> Vec<Fault> {
    let has_carrier = known_cards(stacks).any(|(card, _)| pool.game().is_of_type(card, kind));
    if !has_carrier {
        return Vec::new();
    }
    let mut checked_ships = Vec::new();
    let mut faults = Vec::new();
    let ship_of = |card: &Card| pool.named(card.text("carried_by")?).next();
    for ship in known_cards(stacks).filter_map(|(card, _)| ship_of(card)) {
        let cargo = || known_cards(stacks).filter(|(card, _)| ship_of(card) == Some(ship));
        let load: u64 = cargo()
            .map(|(card, copies)| copies.div_ceil(number(card, "per_space").unwrap_or(1)))
            .sum();
        let room: u64 = known_cards(stacks)
            .filter(|(card, _)| *card == ship)
            .map(|(_, copies)| copies * number(ship, "capacity").unwrap_or(0))
            .sum();
        if load > room && !checked_ships.contains(&ship) {
            let spaces = counted(load, "space");
            let name = &ship.name;
            let message = format!(
                "Its cargo needs {spaces} aboard a {name}, and it has {room}. Add a {name}, or leave some ashore."
            );
            faults.push((message, cargo().map(|(card, _)| card.name.clone()).collect()));
        }
        checked_ships.push(ship);
    }
    faults
}
