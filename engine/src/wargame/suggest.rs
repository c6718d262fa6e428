//! Finds the best force for a budget. If there are few possible forces, it tries them all. Otherwise it tries a coarse
//! grid of them, and improves the best of those a step at a time.

use super::{
    Battle, BattleOdds, Theatre,
    unit::{Class, Unit, is_technology},
};
use crate::Unplayable;
use muster_card_data::{Deck, DeckEntry, Pool};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const MAX_BUDGET: u32 = 100;
const MAX_FORCES: u64 = 4_000;
/// The limit on computation for trying the grid. Improving the best forces may take as much again.
const WORK: u64 = 400_000_000;
const SHOWN: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The best first.
    pub forces: Vec<Candidate>,
    pub tried: usize,
    /// Whether every force was tried that the budget cannot add to.
    pub exhaustive: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// As a force is typed.
    pub units: String,
    pub chance: f64,
    /// In population, steel and uranium.
    pub cost: [u32; 3],
}

/// How many of each kind of unit.
type Counts = Vec<u32>;

struct Search<'a> {
    pool: &'a Pool,
    battle: &'a Battle,
    side: usize,
    budget: [u32; 3],
    /// The kinds of unit that can be bought, the most expensive first.
    kinds: Vec<Unit>,
    /// The class that can be added to any force.
    filler_class: Class,
    /// The chance to win and the mean cost of the losses, unless the force cannot fight.
    tried: BTreeMap<Counts, Option<(f64, f64)>>,
    work: u64,
}

/// Adds units to one `side` of a battle, 0 for the attacker, whose technologies say what it can build.
pub fn suggest(pool: &Pool, battle: &Battle, side: usize, budget: [u32; 3]) -> Result<Suggestion, Unplayable> {
    Unplayable::of([(
        budget.iter().any(|&amount| amount > MAX_BUDGET),
        format!("a budget is {MAX_BUDGET} of each resource at most"),
    )])?;
    let own = &battle.forces[side].deck;
    let has_fleet = battle.has(pool, 1 - side, "sea unit");
    let mut faults = Vec::new();
    let theatre = battle.theatre.unwrap_or(match has_fleet {
        _ if side == 1 && battle.is_airborne(pool) => Theatre::Airstrike,
        true => Theatre::Sea,
        false => Theatre::Land,
    });
    let filler_class = match theatre {
        Theatre::Airstrike if side == 0 => Class::Aircraft,
        Theatre::Airstrike if battle.has(pool, 1, "sea unit") => Class::Sea,
        Theatre::Sea => Class::Sea,
        _ => Class::Land,
    };
    let is_known = |name| pool.named(name).any(|card| own.copies(&card.id) > 0);
    let cards = pool
        .cards()
        .iter()
        .filter(|card| !is_technology(card) && card.list("requires").all(is_known));
    let mut kinds: Vec<Unit> = cards.map(|card| Unit::read(pool, card, own, &mut faults)).collect();
    let faces_aircraft = battle.has(pool, 1 - side, "air unit");
    kinds.retain(|unit| {
        let has_use = match unit.class {
            Class::Aircraft if filler_class != Class::Aircraft => faces_aircraft || !unit.is_anti_air_only,
            Class::Missile => filler_class == Class::Aircraft && !has_fleet,
            Class::Warhead => filler_class == Class::Aircraft,
            class => class == filler_class,
        };
        has_use && unit.cost != [0; 3]
    });
    kinds.sort_by_key(|unit| std::cmp::Reverse(unit.cost.iter().sum::<u32>()));
    let battle = &Battle {
        theatre: Some(theatre),
        ..battle.clone()
    };
    let mut search = Search {
        pool,
        battle,
        side,
        budget,
        kinds,
        filler_class,
        tried: BTreeMap::new(),
        work: 0,
    };
    if !search
        .kinds
        .iter()
        .any(|unit| (0..3).all(|resource| unit.cost[resource] <= budget[resource]))
    {
        faults.push("the budget buys no unit".to_owned());
    }
    if !faults.is_empty() {
        return Err(Unplayable(faults));
    }
    // A plain force shows what one try costs and, if no other can fight either, why not.
    let plain = search.odds(&search.filled(vec![0; search.kinds.len()]));
    let exhaustive = search.run();
    if search.ranked().is_empty() {
        plain?;
    }
    let candidate = |(counts, chance): (Counts, f64)| {
        let units = search
            .kinds
            .iter()
            .zip(&counts)
            .filter(|(_, count)| **count > 0)
            .map(|(unit, count)| format!("{count} {}", unit.name));
        Candidate {
            units: units.collect::<Vec<_>>().join(", "),
            chance,
            cost: search.cost(&counts),
        }
    };
    Ok(Suggestion {
        forces: search.ranked().into_iter().take(SHOWN).map(candidate).collect(),
        tried: search.tried.len(),
        exhaustive,
    })
}

impl Search<'_> {
    fn cost(&self, counts: &[u32]) -> [u32; 3] {
        [0, 1, 2].map(|resource| {
            self.kinds
                .iter()
                .zip(counts)
                .map(|(unit, count)| unit.cost[resource] * count)
                .sum()
        })
    }

    fn fits(&self, counts: &[u32]) -> bool {
        self.cost(counts)
            .iter()
            .zip(self.budget)
            .all(|(cost, budget)| *cost <= budget)
    }

    /// The force with the rest of the budget spent on the cheapest units.
    fn filled(&self, mut counts: Counts) -> Counts {
        let is_staple = |class| class == self.filler_class || class == Class::Missile;
        for kind in (0..counts.len())
            .rev()
            .filter(|&kind| is_staple(self.kinds[kind].class))
        {
            while self.fits(&counts) {
                counts[kind] += 1;
            }
            counts[kind] -= 1;
        }
        counts
    }

    /// Every force whose numbers are multiples of `step`, filled up; or `None` if there are more than `most`.
    fn grid(&self, step: u32, most: usize) -> Option<BTreeSet<Counts>> {
        let mut forces = BTreeSet::new();
        let mut counts = vec![0; self.kinds.len()];
        while forces.len() <= most {
            forces.insert(self.filled(counts.clone()));
            // As an odometer, whose wheel goes back to 0 when the budget is passed.
            let turned = (0..counts.len()).rev().any(|kind| {
                counts[kind] += step;
                counts[kind] *= u32::from(self.fits(&counts));
                counts[kind] > 0
            });
            if !turned {
                return Some(forces);
            }
        }
        None
    }

    fn odds(&mut self, counts: &[u32]) -> Result<BattleOdds, Unplayable> {
        let mut battle = self.battle.clone();
        let deck: &mut Deck = &mut battle.forces[self.side].deck;
        for (card, &count) in self.kinds.iter().filter_map(|unit| self.pool.get(&unit.id)).zip(counts) {
            deck.add(DeckEntry::of(card, count, self.pool.game().main_section()));
        }
        // Setting a battle up is work too.
        self.work += 1_000 * u64::from(counts.iter().sum::<u32>());
        battle.odds_counting_work(self.pool, &mut self.work)
    }

    fn evaluate(&mut self, counts: Counts) {
        if !self.tried.contains_key(&counts) {
            let score = self.odds(&counts).ok().map(|odds| {
                (
                    [odds.attacker, odds.defender][self.side],
                    odds.sides[self.side].cost.iter().sum(),
                )
            });
            self.tried.insert(counts, score);
        }
    }

    /// The likeliest to win first, and of those that are alike to nine places, the one that loses least.
    fn ranked(&self) -> Vec<(Counts, f64)> {
        let mut forces: Vec<_> = self
            .tried
            .iter()
            .filter_map(|(counts, score)| Some((counts, (*score)?)))
            .collect();
        forces.sort_by(|(_, one), (_, other)| {
            (other.0 * 1e9)
                .round()
                .total_cmp(&(one.0 * 1e9).round())
                .then(one.1.total_cmp(&other.1))
        });
        forces
            .into_iter()
            .map(|(counts, (chance, _))| (counts.clone(), chance))
            .collect()
    }

    /// Runs the search, and returns whether it tried every force.
    fn run(&mut self) -> bool {
        let most = (WORK / std::mem::take(&mut self.work).max(1)).clamp(20, MAX_FORCES) as usize;
        let (mut step, grid) = (1..)
            .find_map(|step| Some((step, self.grid(step, most)?)))
            .unwrap_or_default();
        for counts in &grid {
            if self.work <= WORK {
                self.evaluate(counts.clone());
            }
        }
        if step == 1 && self.tried.len() == grid.len() {
            return true;
        }
        while step > 0
            && self.work <= 2 * WORK
            && let Some((best, _)) = self.ranked().into_iter().next()
        {
            for (more, fewer) in (0..best.len()).flat_map(|more| (0..best.len()).map(move |fewer| (more, fewer))) {
                let mut counts = best.clone();
                counts[more] += step;
                while !self.fits(&counts) && counts[fewer] > 0 {
                    counts[fewer] -= 1;
                }
                if self.fits(&counts) && self.work <= 2 * WORK {
                    self.evaluate(self.filled(counts));
                }
            }
            step /= if self.ranked()[0].0 == best { 2 } else { 1 };
        }
        false
    }
}
