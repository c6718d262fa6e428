//! Works out the turn deck, the mobilisation and the winner from the factions' totals.

use super::chart::{BONUS_ROUND_UNITS, Totals, Verdict, leaders, production_steps};
use crate::Unplayable;
use muster_card_data::{
    Pool,
    text::{fold, listed, number_and_name},
};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, str::FromStr};

const MAX_FACTIONS: usize = 8;
const MAX_TOTAL: u32 = 999;
const TOTALS: [&str; 7] = [
    "production",
    "spheres",
    "capitals",
    "starts",
    "oil",
    "discards",
    "drafts",
];

/// It is written as `Red: 25 production, 2 spheres, 3 capitals, 1 start, 2 oil, owner Ann`. What is left out is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faction {
    name: String,
    owner: Option<String>,
    totals: Totals,
    /// Special cards given up for a unit each.
    discards: u32,
    drafts: u32,
}

impl FromStr for Faction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, items) = text
            .split_once(':')
            .map_or((text.trim(), ""), |(name, items)| (name.trim(), items));
        if name.is_empty()
            || name.contains(',')
            || items.is_empty() && name.contains(|letter: char| letter.is_ascii_digit())
        {
            return Err(format!(
                "\"{}\" must be a name, a colon and totals, as in Red: 12 production, 2 oil",
                text.trim()
            ));
        }
        let mut totals = [None; TOTALS.len()];
        let mut owner = None;
        for item in items.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            if let Some((_, player)) = item
                .split_once(' ')
                .filter(|(word, _)| word.eq_ignore_ascii_case("owner"))
            {
                owner = Some(player.trim().to_owned());
                continue;
            }
            let total = number_and_name(item)
                .filter(|(number, _)| *number <= MAX_TOTAL)
                .and_then(|(number, what)| {
                    if what.contains(|letter: char| letter.is_ascii_digit()) {
                        return None;
                    }
                    let word = fold(what.split(' ').next()?);
                    Some((
                        number,
                        TOTALS
                            .iter()
                            .position(|known| known.trim_end_matches('s') == word.trim_end_matches('s'))?,
                    ))
                });
            let (number, place) = total.ok_or_else(|| {
                format!(
                    "{name}: \"{item}\" must be a number up to {MAX_TOTAL} of {}, or an owner, with commas between",
                    listed(&TOTALS, "or")
                )
            })?;
            if totals[place].replace(number).is_some() {
                return Err(format!("{name}: {} is given twice", TOTALS[place]));
            }
        }
        let [production, spheres, capitals, starts, oil, discards, drafts] = totals.map(Option::unwrap_or_default);
        Ok(Self {
            name: name.to_owned(),
            owner,
            totals: Totals {
                production,
                spheres,
                capitals,
                starts,
                oil,
            },
            discards,
            drafts,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    pub factions: Vec<Faction>,
    pub is_first_round: bool,
    /// The factions that are tied for first place get 3 more units.
    pub is_bonus_round: bool,
    pub optional_tiebreaker: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableReport {
    /// In the order in which they place units.
    pub factions: Vec<Seat>,
    /// Those that lead, as if the game ended now.
    pub leaders: Vec<String>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    pub name: String,
    /// From 1. Those that share a place roll a die for it.
    pub place: usize,
    pub units: u32,
    pub turn_cards: u32,
    pub first: f64,
    /// The chance of two turns in a row anywhere in the round.
    pub twice_running: f64,
    /// The chance that its first turn comes before that of each faction, in the same order. `None` for itself.
    pub before: Vec<Option<f64>>,
}

impl Table {
    pub fn report(&self, pool: &Pool) -> Result<TableReport, Unplayable> {
        let factions = &self.factions;
        let duplicate = factions.iter().enumerate().find(|(place, own)| {
            factions[..*place]
                .iter()
                .any(|earlier| fold(&earlier.name) == fold(&own.name))
        });
        Unplayable::of([
            (
                !(1..=MAX_FACTIONS).contains(&factions.len()),
                format!("a table has from 1 to {MAX_FACTIONS} factions"),
            ),
            (
                duplicate.is_some(),
                format!("{} is listed twice", duplicate.map_or("", |(_, faction)| &faction.name)),
            ),
            (
                self.is_first_round && self.is_bonus_round,
                "the first round is not a bonus round".to_owned(),
            ),
        ])?;
        let steps = production_steps(pool)?;
        let (leaders, verdict) = self.winners(self.optional_tiebreaker);
        let (tied, tie) = self.winners(false);
        let rank = |faction: &Faction| Reverse(faction.totals.placing_rank());
        let cards = |faction: &Faction| faction.totals.turn_cards(self.is_first_round);
        let mut order: Vec<&Faction> = factions.iter().collect();
        let deck: u32 = factions.iter().map(cards).sum();
        order.sort_by_key(|faction| rank(faction));
        let seat = |&own: &&Faction| {
            let bonus =
                BONUS_ROUND_UNITS * u32::from(self.is_bonus_round && tie == Verdict::BonusRound && tied.contains(&own));
            let count = cards(own);
            // The ways to put its cards in the gaps between the others, over all the ways to place them.
            let apart: f64 = (0..count)
                .map(|placed| f64::from((deck - count + 1).saturating_sub(placed)) / f64::from(deck - placed))
                .product();
            Seat {
                name: own.name.clone(),
                place: 1 + factions.iter().filter(|other| rank(other) < rank(own)).count(),
                units: if self.is_first_round {
                    0
                } else {
                    own.totals.units(&steps) + own.discards + 2 * own.drafts + bonus
                },
                turn_cards: count,
                first: f64::from(count) / f64::from(deck),
                twice_running: 1.0 - apart,
                before: order
                    .iter()
                    .map(|&other| (other != own).then(|| f64::from(count) / f64::from(count + cards(other))))
                    .collect(),
            }
        };
        Ok(TableReport {
            factions: order.iter().map(seat).collect(),
            leaders: leaders.iter().map(|faction| faction.name.clone()).collect(),
            verdict,
        })
    }

    fn winners(&self, optional_tiebreaker: bool) -> (Vec<&Faction>, Verdict) {
        let totals: Vec<Totals> = self.factions.iter().map(|faction| faction.totals).collect();
        let owner = |faction: usize| self.factions[faction].owner.as_deref().map(fold);
        let have_one_owner = |one, other| owner(one).is_some() && owner(one) == owner(other);
        let (places, verdict) = leaders(&totals, have_one_owner, optional_tiebreaker);
        (places.into_iter().map(|place| &self.factions[place]).collect(), verdict)
    }
}
