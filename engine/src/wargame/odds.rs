//! The description of a battle, and the odds that are reported for it.

use super::{
    Force, Theatre,
    tally::{Tally, add},
};
use super::{
    airstrike::strike,
    army::{Army, UnitCounts},
    battle::fight,
    unit::{Class, Unit},
};
use crate::Unplayable;
use muster_card_data::{Deck, Pool};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Battle {
    /// The attacker's, then the defender's.
    pub forces: [Force; 2],
    /// With none: an airstrike if the attacker has only air units, at sea if the defender has ships, and else on land.
    pub theatre: Option<Theatre>,
    /// In an airstrike, the units in the territories on the way.
    pub overflown: Option<Deck>,
}

/// The odds of a battle. The first four fields add up to 1. A side wins if it alone has land units or ships left on the
/// field. An airstrike wins if it leaves none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleOdds {
    pub attacker: f64,
    pub defender: f64,
    pub both_destroyed: f64,
    pub stalemate: f64,
    /// Each is part of the other side's chance.
    pub attacker_retreats: f64,
    pub defender_retreats: f64,
    pub battle: Theatre,
    pub rounds: f64,
    /// The attacker's, then the defender's.
    pub sides: [Toll; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Toll {
    /// The chance that 0, 1, 2 and so on units are left, before any submarines return.
    pub survivors: Vec<f64>,
    pub units: Vec<Loss>,
    /// The mean population, steel and uranium that are lost.
    pub cost: [f64; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loss {
    pub name: String,
    pub count: u32,
    /// The mean number that are lost for good, and that are sunk but return.
    pub lost: f64,
    pub returned: f64,
}

impl Battle {
    pub fn new(attacker: impl Into<Force>, defender: impl Into<Force>) -> Self {
        Self {
            forces: [attacker.into(), defender.into()],
            theatre: None,
            overflown: None,
        }
    }

    pub(super) fn has(&self, pool: &Pool, side: usize, kind: &str) -> bool {
        self.forces[side]
            .deck
            .counted()
            .any(|entry| pool.card_of(entry).and_then(|card| card.kind()) == Some(kind))
    }

    pub(super) fn is_airborne(&self, pool: &Pool) -> bool {
        self.has(pool, 0, "air unit") && !self.has(pool, 0, "land unit") && !self.has(pool, 0, "sea unit")
    }

    pub fn odds(&self, pool: &Pool) -> Result<BattleOdds, Unplayable> {
        self.odds_counting_work(pool, &mut 0)
    }

    /// Works out the odds, and adds the amount of computation to `work`.
    pub(super) fn odds_counting_work(&self, pool: &Pool, work: &mut u64) -> Result<BattleOdds, Unplayable> {
        let has_fleet = self.has(pool, 1, "sea unit");
        let usual = if self.is_airborne(pool) {
            Theatre::Airstrike
        } else if has_fleet {
            Theatre::Sea
        } else {
            Theatre::Land
        };
        let theatre = self.theatre.unwrap_or(usual);
        let mut faults = Vec::new();
        let is_strike = theatre == Theatre::Airstrike;
        let surface = if theatre == Theatre::Sea || is_strike && has_fleet {
            Class::Sea
        } else {
            Class::Land
        };
        let armies = [0, 1].map(|side| Army::new(pool, &self.forces[side], surface, theatre, side, &mut faults));
        let overflown = self
            .overflown
            .clone()
            .unwrap_or_else(|| Deck::new("", pool.game().id.clone()));
        let overflown = Army::new(pool, &overflown.into(), Class::Land, theatre, 1, &mut faults);
        if faults.is_empty() {
            faults = self.faults(&armies, theatre);
        }
        if !faults.is_empty() {
            return Err(Unplayable(faults));
        }
        let mut tally = Tally::default();
        let mut fought = Ok(());
        if is_strike {
            strike(&armies, &overflown, &mut tally)
        } else {
            fought = fight(&armies, &mut tally)
        }
        *work += tally.work;
        fought.map_err(|_| {
            Unplayable(vec![
                "the battle has too many ways to go to count them all; try fewer units, or fewer kinds".to_owned(),
            ])
        })?;
        let [
            attacker,
            defender,
            both_destroyed,
            stalemate,
            attacker_retreats,
            defender_retreats,
        ] = tally.ends;
        Ok(BattleOdds {
            attacker: attacker + defender_retreats,
            defender: defender + attacker_retreats,
            both_destroyed,
            stalemate,
            attacker_retreats,
            defender_retreats,
            battle: theatre,
            rounds: tally.rounds,
            sides: [0, 1].map(|side| tally.toll(&armies, side, theatre)),
        })
    }

    fn faults(&self, armies: &[Army; 2], theatre: Theatre) -> Vec<String> {
        let mut faults = Vec::new();
        for (side, army) in armies.iter().enumerate() {
            let name = &self.forces[side].deck.name;
            let count = |class| army.count(&army.start, |unit| unit.class == class);
            if side == 0 && theatre == Theatre::Airstrike {
                let at_sea = armies[1].surface == Class::Sea;
                let checks = [
                    (
                        count(Class::Aircraft) + count(Class::Missile) == 0,
                        "has no aircraft or missiles to strike with",
                    ),
                    (
                        at_sea && count(Class::Missile) > 0,
                        "has missiles, which cannot strike ships",
                    ),
                    (
                        count(Class::Warhead) > army.count(&army.start, Unit::is_bomber),
                        "needs a bomber for each warhead",
                    ),
                ];
                faults.extend(
                    checks
                        .into_iter()
                        .filter(|(is_so, _)| *is_so)
                        .map(|(_, fault)| format!("{name} {fault}")),
                );
            } else if !army.holds_field(&army.start) {
                faults.push(format!(
                    "{name} has no {}",
                    if army.surface == Class::Sea {
                        "ships"
                    } else {
                        "land units"
                    }
                ));
            } else if let Some(kind) = army.first_without_room(&army.start) {
                faults.push(format!(
                    "{name} has no room aboard its ships for every {}",
                    army.units[kind].name
                ));
            }
        }
        if self.overflown.is_some() && theatre != Theatre::Airstrike {
            faults.push("only an airstrike flies over other units".to_owned());
        }
        faults
    }
}

impl Tally {
    fn toll(&self, armies: &[Army; 2], side: usize, theatre: Theatre) -> Toll {
        let army = &armies[side];
        let mut left = BTreeMap::new();
        for (counts, &chance) in &self.left[side] {
            // Missiles are lost with their territory.
            let is_lost = |kind: usize| {
                theatre == Theatre::Land && army.units[kind].class == Class::Missile && !army.holds_field(counts)
            };
            add(
                &mut left,
                &counts
                    .iter()
                    .enumerate()
                    .map(|(kind, &count)| if is_lost(kind) { 0 } else { count })
                    .collect(),
                chance,
            );
        }
        let size = |counts| usize::from(army.count(counts, |unit| army.can_be_hit(unit)));
        let mut survivors = vec![0.0; 1 + size(&army.start)];
        for (counts, chance) in left.iter() {
            survivors[size(counts)] += chance;
        }
        let mut cost = [0.0; 3];
        let loss = |kind: usize| {
            let unit = &army.units[kind];
            let count = army.start[kind];
            let gone = |spread: &BTreeMap<UnitCounts, f64>| {
                spread.iter().fold(0.0, |sum, (survivors, chance)| {
                    sum + f64::from(count - survivors[kind]) * chance
                })
            };
            let roll = unit
                .returns_on
                .map_or(7, |roll| roll.max(armies[1 - side].sonar.unwrap_or(0)));
            let returned = (gone(&left) - gone(&self.begun[side])).max(0.0) * f64::from(7 - roll) / 6.0;
            let lost = gone(&left) - returned;
            for (sum, price) in cost.iter_mut().zip(unit.cost) {
                *sum += lost * f64::from(price);
            }
            Loss {
                name: unit.name.clone(),
                count: count.into(),
                lost,
                returned,
            }
        };
        Toll {
            survivors,
            units: (0..army.units.len())
                .filter(|&kind| army.can_be_hit(&army.units[kind]))
                .map(loss)
                .collect(),
            cost,
        }
    }
}
