//! Lists who plays whom in each study, and has a game turn each such seating into a pairing.

use super::{Plan, Reading, Settings, Studies, Study, compare};
use crate::{Unplayable, horus_heresy::Table, iron_sky::Options};
use muster_card_data::{Deck, Pool};

#[derive(Clone, Copy, Debug)]
pub enum Opponent<'a> {
    /// Has no deck, and never acts.
    Nobody,
    /// Deploys this deck and holds flags, but never acts, blocks or plays a card.
    Dummy(&'a Deck),
    Deck(&'a Deck),
}

/// Two decks, and what is fixed before their games. The decks have been resolved against the plan's cards.
pub struct Seating<'a> {
    pub deck: &'a Deck,
    pub opponent: Opponent<'a>,
    pub table: Table,
    pub options: Option<Options>,
}

impl<'a> Seating<'a> {
    pub fn new(deck: &'a Deck, opponent: Opponent<'a>, settings: &Settings) -> Self {
        Self {
            deck,
            opponent,
            table: settings.table.clone(),
            options: settings.options,
        }
    }
}

/// One deck against each deck of a field.
pub fn against<'a>(deck: &'a Deck, field: &'a [Deck], settings: &Settings) -> Vec<Seating<'a>> {
    field
        .iter()
        .map(|other| Seating::new(deck, Opponent::Deck(other), settings))
        .collect()
}

/// The seatings of a plan, in the order in which its study expects them. A sector battle and a build have none.
pub fn of_plan(plan: &Plan) -> Vec<Seating<'_>> {
    let settings = &plan.settings;
    match &plan.study {
        Study::Sim { deck, opponent } => vec![Seating::new(deck, Opponent::Deck(opponent), settings)],
        Study::Goldfish { deck, dummy } => {
            vec![Seating::new(
                deck,
                dummy.as_ref().map_or(Opponent::Nobody, Opponent::Dummy),
                settings,
            )]
        }
        Study::Gauntlet { deck, field }
        | Study::Impact { deck, field }
        | Study::Suggest { deck, field, .. }
        | Study::Explain { deck, field, .. } => against(deck, field, settings),
        Study::Matrix { decks } => decks
            .iter()
            .enumerate()
            .flat_map(|(place, deck)| against(deck, &decks[place + 1..], settings))
            .collect(),
        Study::Compare { deck, baseline, field } => compare::seatings(plan, [baseline, deck], field),
        Study::Battle(_) | Study::Build { .. } | Study::BuildField { .. } => Vec::new(),
    }
}

/// A pairing for every seating, or else everything that is wrong with any of them.
pub fn pair_all<R: Studies>(
    pool: &Pool,
    seatings: &[Seating],
    reading: &Reading,
) -> Result<Vec<R::Pairing>, Unplayable> {
    let mut pairings = Vec::new();
    let mut faults = Vec::new();
    for seating in seatings {
        match R::pair(pool, seating, reading) {
            Ok(pairing) => pairings.push(pairing),
            Err(Unplayable(mut found)) => {
                found.retain(|fault| !faults.contains(fault));
                faults.append(&mut found);
            }
        }
    }
    Unplayable::if_any(faults)?;
    Ok(pairings)
}
