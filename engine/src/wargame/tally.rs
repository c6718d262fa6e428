//! Adds up the chances of the ways in which a battle can end.

use super::army::UnitCounts;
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
    pub ends: [f64; 6],
    /// By side: what the opening shots leave, and what the battle does.
    pub begun: [BTreeMap<UnitCounts, f64>; 2],
    pub left: [BTreeMap<UnitCounts, f64>; 2],
    pub rounds: f64,
    /// Roughly the multiplications so far.
    pub work: u64,
}

pub(super) fn add(sums: &mut BTreeMap<UnitCounts, f64>, left: &UnitCounts, chance: f64) {
    match sums.get_mut(left) {
        Some(sum) => *sum += chance,
        None => drop(sums.insert(left.clone(), chance)),
    }
}

impl Tally {
    pub fn begin(&mut self, lefts: &[UnitCounts; 2], chance: f64) {
        for (sums, left) in self.begun.iter_mut().zip(lefts) {
            add(sums, left, chance);
        }
    }

    pub fn total(&self) -> f64 {
        self.ends.iter().sum()
    }

    pub fn start_again(&mut self) {
        *self = Self {
            work: self.work,
            ..Self::default()
        };
    }

    pub fn record(&mut self, end: End, lefts: [&UnitCounts; 2], chance: f64) {
        self.ends[end as usize] += chance;
        for (sums, left) in self.left.iter_mut().zip(lefts) {
            add(sums, left, chance);
        }
    }
}
