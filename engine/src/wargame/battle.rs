//! The exact odds of a battle on land or at sea. It goes through every pair of surviving armies, from the largest down.

use super::{
    army::{Army, UnitCounts},
    chance::hits,
    tally::{End, Tally},
    unit::Class,
};
use std::collections::{BTreeMap, HashMap};

/// Chances below the first of these are dropped, or below the second if that would lose more than [`MAX_ERROR`] in all.
const NEGLIGIBLE: [f64; 2] = [1e-15, 1e-20];
const MAX_ERROR: f64 = 1e-10;
const MAX_POSITIONS: usize = 1_500;
const MAX_WORK: u64 = 500_000_000;

pub struct TooLarge;

/// The chance of each number of plain hits, and of hits on aircraft.
type Volley = [Vec<f64>; 2];

struct ArmyState {
    left: UnitCounts,
    holds_field: bool,
    retreats: bool,
    has_aircraft: bool,
    /// Against an enemy without aircraft, and with.
    volleys: [Volley; 2],
    /// By plain hits and then by hits on aircraft, up to the most that matter.
    next: Vec<Vec<usize>>,
}

fn volley(army: &Army, left: &UnitCounts, at_aircraft: bool) -> Volley {
    [false, true].map(|is_anti_air| {
        let firing = army.each(left).filter(|(unit, _)| {
            let aims_up = unit.is_anti_air_only || unit.anti_air.is_some() && army.aims_at_aircraft && at_aircraft;
            army.fights(unit) && aims_up == is_anti_air && (at_aircraft || !is_anti_air)
        });
        hits(firing.filter_map(|(unit, count)| Some((army.aided(left, unit, unit.attack?), count))))
    })
}

/// Every state that an army can reach from `starts`, the largest first.
fn positions<'a>(
    army: &Army,
    enemy: &Army,
    starts: impl Iterator<Item = &'a UnitCounts>,
) -> Result<Vec<ArmyState>, TooLarge> {
    let mut found = HashMap::<UnitCounts, Vec<Vec<UnitCounts>>>::new();
    let mut waiting = starts.cloned().collect::<Vec<_>>();
    let faces_flak = volley(enemy, &enemy.start, true)[1].len() > 1;
    while let Some(left) = waiting.pop() {
        if found.contains_key(&left) {
            continue;
        }
        let most = |class| {
            army.each(&left)
                .filter(|(unit, _)| unit.class == class)
                .map(|(unit, count)| unit.armor * usize::from(count))
                .sum::<usize>()
        };
        // Aircraft that are shot down were in the air, so the ships' losses are reckoned after theirs.
        let downed: Vec<UnitCounts> = (0..=most(Class::Aircraft) * usize::from(faces_flak))
            .map(|hits| army.after(&left, hits, |unit| unit.class == Class::Aircraft))
            .collect();
        let row = |hits| {
            downed
                .iter()
                .map(|left| army.after(left, hits, |unit| unit.class == army.surface))
                .collect::<Vec<_>>()
        };
        let next: Vec<Vec<UnitCounts>> = (0..=most(army.surface)).map(row).collect();
        waiting.extend(
            next.iter()
                .flatten()
                .filter(|survivors| **survivors != left && !found.contains_key(*survivors))
                .cloned(),
        );
        found.insert(left, next);
        if found.len() > MAX_POSITIONS {
            return Err(TooLarge);
        }
    }
    let mut all: Vec<&UnitCounts> = found.keys().collect();
    all.sort_by_key(|left| std::cmp::Reverse((left.iter().sum::<u16>(), *left)));
    let places: HashMap<&UnitCounts, usize> = all.iter().copied().zip(0..).collect();
    let position = |&left: &&UnitCounts| ArmyState {
        left: left.clone(),
        holds_field: army.holds_field(left),
        retreats: u32::from(army.count(left, |unit| army.fights(unit))) <= army.retreat_at,
        has_aircraft: army.count(left, |unit| unit.class == Class::Aircraft) > 0,
        volleys: [false, true].map(|at_aircraft| volley(army, left, at_aircraft)),
        next: found[left]
            .iter()
            .map(|row| row.iter().map(|next| places[next]).collect())
            .collect(),
    };
    Ok(all.iter().map(position).collect())
}

/// The chances of the states that one side can be in after a round.
struct Distribution {
    by_place: Vec<f64>,
    outcomes: Vec<(usize, f64)>,
}

impl Distribution {
    fn work_out(&mut self, own: &ArmyState, enemy: &ArmyState, least: f64) {
        let [plain, anti_air] = &enemy.volleys[usize::from(own.has_aircraft)];
        self.outcomes.clear();
        for (hits, chance) in plain.iter().enumerate().filter(|(_, chance)| **chance > least) {
            let row = &own.next[hits.min(own.next.len() - 1)];
            for (hits, other) in anti_air.iter().enumerate().filter(|(_, other)| chance * *other > least) {
                let place = row[hits.min(row.len() - 1)];
                if self.by_place[place] == 0.0 {
                    self.outcomes.push((place, 0.0));
                }
                self.by_place[place] += chance * other;
            }
        }
        for (place, chance) in self.outcomes.iter_mut() {
            *chance = std::mem::take(&mut self.by_place[*place]);
        }
    }

    fn stays_at(&self, place: usize) -> f64 {
        self.outcomes
            .iter()
            .find(|(own, _)| *own == place)
            .map_or(0.0, |(_, chance)| *chance)
    }
}

/// Bombardment, and then both sides' opening shots at once.
fn openings(armies: &[Army; 2]) -> BTreeMap<[UnitCounts; 2], f64> {
    let [attacker, defender] = armies;
    let mut landed = attacker.count(&attacker.start, |unit| {
        unit.class == Class::Land && attacker.surface == Class::Land
    });
    let guns = attacker
        .each(&attacker.start)
        .filter(|(unit, _)| unit.bombards)
        .filter_map(|(unit, count)| {
            let firing = count.min(landed);
            landed -= firing;
            Some((unit.attack?, firing))
        });
    let mut starts = BTreeMap::new();
    for (shells, chance) in hits(guns).into_iter().enumerate() {
        let lefts = [
            attacker.start.clone(),
            defender.after(&defender.start, shells, |unit| unit.class == Class::Land),
        ];
        let [own, other] = [0, 1].map(|side| {
            let army = &armies[side];
            let enemy = &armies[1 - side];
            let mut spread = vec![(lefts[side].clone(), 1.0)];
            for target in army.units.iter().filter(|unit| army.fights(unit)) {
                let shots = enemy.each(&lefts[1 - side]).filter(|(unit, _)| enemy.fights(unit));
                let shots = hits(shots.filter_map(|(unit, count)| {
                    unit.opening
                        .as_ref()
                        .filter(|opening| opening.1 == target.id)
                        .map(|opening| (opening.0, count))
                }));
                let struck = |(left, before): &(UnitCounts, f64)| {
                    let after = |(hits, chance)| (army.after(left, hits, |unit| unit.id == target.id), before * chance);
                    shots.iter().copied().enumerate().map(after).collect::<Vec<_>>()
                };
                spread = spread.iter().flat_map(struck).collect();
            }
            spread
        });
        for ((own, one), (other, two)) in own.iter().flat_map(|own| other.iter().map(move |other| (own, other))) {
            *starts.entry([own.clone(), other.clone()]).or_default() += chance * one * two;
        }
    }
    starts
}

pub fn fight(armies: &[Army; 2], tally: &mut Tally) -> Result<(), TooLarge> {
    tally_all_states(armies, NEGLIGIBLE[0], tally)?;
    if 1.0 - tally.total() > MAX_ERROR {
        tally.start_again();
        tally_all_states(armies, NEGLIGIBLE[1], tally)?;
    }
    Ok(())
}

fn tally_all_states(armies: &[Army; 2], negligible: f64, tally: &mut Tally) -> Result<(), TooLarge> {
    let starts = openings(armies);
    let sides = [
        positions(&armies[0], &armies[1], starts.keys().map(|start| &start[0]))?,
        positions(&armies[1], &armies[0], starts.keys().map(|start| &start[1]))?,
    ];
    let width = sides[1].len();
    let mut grid = vec![0.0; sides[0].len() * width];
    let mut distributions = sides.each_ref().map(|side| Distribution {
        by_place: vec![0.0; side.len()],
        outcomes: Vec::new(),
    });
    // Passes a pair's chance on. Only after a round may a side retreat, and only then do rounds without a loss change nothing.
    let mut settle = |grid: &mut [f64], places: [usize; 2], chance: f64, has_fought: bool, tally: &mut Tally| {
        let [own, other] = [0, 1].map(|side| &sides[side][places[side]]);
        let mut end = match (own.holds_field, other.holds_field) {
            (false, false) => Some(End::BothDestroyed),
            (true, false) => Some(End::Attacker),
            (false, true) => Some(End::Defender),
            _ if has_fought && own.retreats => Some(End::AttackerRetreats),
            _ if has_fought && other.retreats => Some(End::DefenderRetreats),
            _ => None,
        };
        if end.is_none() {
            // Whether a round can do anything must not depend on what is dropped, and any that can does so more often than this.
            let least = (negligible / chance).min(1e-4);
            distributions[0].work_out(own, other, least);
            distributions[1].work_out(other, own, least);
            let is_stuck = (0..2).all(|side| {
                distributions[side]
                    .outcomes
                    .iter()
                    .all(|(place, _)| *place == places[side])
            });
            end = is_stuck.then_some(End::Stalemate);
        }
        if let Some(end) = end {
            return tally.record(end, [&own.left, &other.left], chance);
        }
        let idle = if has_fought {
            distributions[0].stays_at(places[0]) * distributions[1].stays_at(places[1])
        } else {
            0.0
        };
        let rounds = chance / (1.0 - idle);
        tally.rounds += rounds;
        for &(place, one) in distributions[0]
            .outcomes
            .iter()
            .filter(|(_, one)| rounds * one > negligible)
        {
            let row = &mut grid[place * width..][..width];
            let weight = rounds * one;
            for &(place, two) in distributions[1].outcomes.iter() {
                row[place] += weight * two;
            }
            tally.work += distributions[1].outcomes.len() as u64;
        }
        tally.work += (distributions[0].outcomes.len() + distributions[1].outcomes.len()) as u64;
    };
    for (lefts, chance) in &starts {
        let places = [0, 1].map(|side| {
            sides[side]
                .iter()
                .position(|position| position.left == lefts[side])
                .unwrap_or_default()
        });
        tally.begin(lefts, *chance);
        settle(&mut grid, places, *chance, false, tally);
        (tally.work <= MAX_WORK).then_some(()).ok_or(TooLarge)?;
    }
    for cell in 0..grid.len() {
        let chance = grid[cell];
        if chance > negligible {
            settle(&mut grid, [cell / width, cell % width], chance, true, tally);
            (tally.work <= MAX_WORK).then_some(()).ok_or(TooLarge)?;
        }
    }
    Ok(())
}
