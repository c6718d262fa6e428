//! Adds up the chances of the ways in which a battle can end.

use super::army::Left;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Attacker,
    Defender,
    BothDestroyed,
    Stalemate,
    AttackerRetreats,
    DefenderRetreats,
}

#[derive(Default)]
pub(super) struct Tally {
    ends: [f64; 6],
    /// By side: what the opening shots leave, and what the battle does.
    begun: [BTreeMap<Left, f64>; 2],
    left: [BTreeMap<Left, f64>; 2],
    pub rounds: f64,
    /// Roughly the multiplications so far.
    pub work: u64,
}

fn add(sums: &mut BTreeMap<Left, f64>, left: &Left, chance: f64) {
    match sums.get_mut(left) {
        Some(sum) => *sum += chance,
        None => drop(sums.insert(left.clone(), chance)),
    }
}

impl Tally {
    pub fn begin(&mut self, lefts: &[Left; 2], chance: f64) {
        (0..2).for_each(|side| add(&mut self.begun[side], &lefts[side], chance));
    }

    pub fn total(&self) -> f64 {
        self.ends.iter().sum()
    }

    pub fn start_again(&mut self) {
        *self = Self { work: self.work, ..Self::default() };
    }

    pub fn record(&mut self, end: End, lefts: [&Left; 2], chance: f64) {
        self.ends[end as usize] += chance;
        (0..2).for_each(|side| add(&mut self.left[side], lefts[side], chance));
    }

    fn toll(&self, armies: &[Army; 2], side: usize, theatre: Theatre) -> Toll {
        let army = &armies[side];
        let mut left = BTreeMap::new();
        for (counts, &chance) in &self.left[side] {
            // Missiles are lost with their territory.
            let is_lost = |kind: usize| {
                theatre == Theatre::Land && army.units[kind].class == Class::Missile && !army.holds(counts)
            };
            add(
                &mut left,
                &counts.iter().enumerate().map(|(kind, &count)| if is_lost(kind) { 0 } else { count }).collect(),
                chance,
            );
        }
        let size = |counts| usize::from(army.count(counts, |unit| army.is_at_stake(unit)));
        let mut survivors = vec![0.0; 1 + size(&army.start)];
        left.iter().for_each(|(counts, chance)| survivors[size(counts)] += chance);
        let mut cost = [0.0; 3];
        let loss = |kind: usize| {
            let unit = &army.units[kind];
            let count = army.start[kind];
            let gone = |spread: &BTreeMap<Left, f64>| {
                spread.iter().fold(0.0, |sum, (it, chance)| sum + f64::from(count - it[kind]) * chance)
            };
            let roll = unit.returns_on.map_or(7, |roll| roll.max(armies[1 - side].sonar.unwrap_or(0)));
            let returned = (gone(&left) - gone(&self.begun[side])).max(0.0) * f64::from(7 - roll) / 6.0;
            let lost = gone(&left) - returned;
            cost.iter_mut().zip(unit.cost).for_each(|(sum, price)| *sum += lost * f64::from(price));
            Loss { name: unit.name.clone(), count: count.into(), lost, returned }
        };
        Toll {
            survivors,
            units: (0..army.units.len()).filter(|&kind| army.is_at_stake(&army.units[kind])).map(loss).collect(),
            cost,
        }
    }
}
