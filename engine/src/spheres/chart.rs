//! The progress chart: what follows from a faction's totals.

use crate::Unplayable;
use muster_card_data::Pool;
use serde::{Deserialize, Serialize};

/// The units that each faction which is tied for first place adds in a bonus round.
pub const BONUS_ROUND_UNITS: u32 = 3;
const BASE_TURN_CARDS: u32 = 2;
const MAX_BONUS_TURN_CARDS: u32 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub production: u32,
    pub spheres: u32,
    pub capitals: u32,
    /// Start location cards.
    pub starts: u32,
    pub oil: u32,
}

/// What decides the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Spheres,
    Capitals,
    StartLocations,
    Production,
    Oil,
    /// The leaders are tied, and have one owner.
    OneOwner,
    BonusRound,
}

impl Totals {
    /// The faction with the greater rank places its units first.
    pub fn placing_rank(self) -> [u32; 4] {
        // The chart shows capitals only for a faction that has a sphere.
        let capitals = if self.spheres > 0 { self.capitals } else { 0 };
        [self.production, self.spheres, capitals, self.oil]
    }

    pub fn turn_cards(self, is_first_round: bool) -> u32 {
        if is_first_round {
            BASE_TURN_CARDS
        } else {
            BASE_TURN_CARDS + self.oil.min(MAX_BONUS_TURN_CARDS)
        }
    }

    /// The units that it places in a mobilisation, before any special card or bonus round.
    pub fn units(self, production_steps: &[u32]) -> u32 {
        let produced = production_steps.iter().filter(|&&step| self.production >= step).count();
        produced as u32 + self.starts + self.spheres
    }
}

/// The places in `totals` of the factions that lead, and what puts them first.
pub fn leaders(
    totals: &[Totals],
    have_one_owner: impl Fn(usize, usize) -> bool,
    has_optional_tiebreaker: bool,
) -> (Vec<usize>, Verdict) {
    type Test = (Verdict, fn(Totals) -> u32);
    const TESTS: [Test; 5] = [
        (Verdict::Spheres, |totals| totals.spheres),
        (Verdict::Capitals, |totals| totals.capitals),
        (Verdict::StartLocations, |totals| totals.starts),
        (Verdict::Production, |totals| totals.production),
        (Verdict::Oil, |totals| totals.oil),
    ];
    let tests = if has_optional_tiebreaker {
        &TESTS[..]
    } else {
        &TESTS[..3]
    };
    let mut leaders: Vec<usize> = (0..totals.len()).collect();
    for &(verdict, total) in tests {
        let best = leaders.iter().map(|&faction| total(totals[faction])).max();
        leaders.retain(|&faction| Some(total(totals[faction])) == best);
        if leaders.len() == 1 {
            return (leaders, verdict);
        }
        if leaders.iter().all(|&faction| have_one_owner(faction, leaders[0])) {
            return (leaders, Verdict::OneOwner);
        }
    }
    (leaders, Verdict::BonusRound)
}

/// The levels of production at which a faction gets another unit.
pub fn production_steps(pool: &Pool) -> Result<Vec<u32>, Unplayable> {
    let refuse = |fault: String| Unplayable(vec![fault]);
    let chart = pool
        .cards()
        .iter()
        .find(|card| card.kind() == Some("chart"))
        .ok_or_else(|| refuse("there is no card of the type chart".to_owned()))?;
    let steps = chart.values.get("steps").map(ToString::to_string).unwrap_or_default();
    let steps = steps
        .split(',')
        .map(|step| step.trim().parse())
        .collect::<Result<_, _>>();
    steps.map_err(|_| {
        refuse(format!(
            "{}: its steps must be whole numbers with commas between",
            chart.name
        ))
    })
}
