//! What the games of a study came to, in whole numbers. A shard's file holds these, so their names are stored.

use super::{Caveats, Limits, Simulation};
use crate::{
    Record,
    horus_heresy::GoldfishCounts,
    iron_sky::RoundCounts,
    rules::{Played, TESTED_TEAM},
    tally::{Samples, Tally, slot},
};
use serde::{Deserialize, Serialize};

/// What some of an experiment's games came to. Each study has its own use for the lists.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    pub(crate) records: Vec<Outcomes>,
    pub(crate) goldfish: Vec<GoldfishCounts>,
    pub(crate) samples: Vec<Samples>,
    #[serde(rename = "course")]
    pub(crate) rounds: RoundCounts,
}

impl Tally for Counts {
    fn absorb(&mut self, other: Self) {
        self.records.absorb(other.records);
        self.goldfish.absorb(other.goldfish);
        self.samples.absorb(other.samples);
        self.rounds.absorb(other.rounds);
    }
}

impl Counts {
    pub(crate) fn add_game(&mut self, record: usize, game: &Played) {
        slot(&mut self.records, record).add(game);
    }

    pub(crate) fn add_sample(&mut self, index: usize, value: i64) {
        slot(&mut self.samples, index).record(value);
    }

    pub(crate) fn record(&self, index: usize) -> Outcomes {
        self.records.get(index).cloned().unwrap_or_default()
    }

    pub(crate) fn samples(&self, index: usize) -> Samples {
        self.samples.get(index).copied().unwrap_or_default()
    }
}

const WINS: usize = 0;
const LOSSES: usize = 1;
const DRAWS: usize = 2;

/// How some games ended for the deck under test.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outcomes {
    /// Wins, losses and draws: first as attacker or with no role, and then as defender.
    outcomes: [[u64; 3]; 2],
    /// Wins and losses on each turn.
    turns: Vec<[u64; 2]>,
    decisions: u64,
    limits: Limits,
}

impl Tally for Outcomes {
    fn absorb(&mut self, other: Self) {
        self.outcomes.absorb(other.outcomes);
        self.turns.absorb(other.turns);
        self.decisions += other.decisions;
        self.limits.absorb(other.limits);
    }
}

impl Outcomes {
    fn add(&mut self, game: &Played) {
        let ending = &game.ending;
        let outcome = match ending.winner {
            Some(TESTED_TEAM) => WINS,
            Some(_) => LOSSES,
            None => DRAWS,
        };
        self.outcomes[usize::from(ending.defended)][outcome] += 1;
        if outcome != DRAWS {
            slot(&mut self.turns, usize::from(ending.turn - 1))[outcome] += 1;
        }
        self.decisions += game.decisions;
        self.limits.absorb(ending.limits);
    }

    pub fn overall(&self) -> Record {
        Record::total(self.outcomes.map(Record::of))
    }

    pub fn simulation(&self, caveats: Caveats) -> Simulation {
        let last_turn = self
            .turns
            .iter()
            .rposition(|ended| *ended != [0, 0])
            .map_or(0, |last| last + 1);
        let turns = &self.turns[..last_turn];
        Simulation {
            overall: self.overall(),
            as_attacker: Record::of(self.outcomes[0]),
            as_defender: Record::of(self.outcomes[1]),
            wins_on_turn: turns.iter().map(|ended| ended[WINS]).collect(),
            losses_on_turn: turns.iter().map(|ended| ended[LOSSES]).collect(),
            decisions: self.decisions,
            limits_reached: self.limits,
            ignored_abilities: caveats.ignored_abilities,
        }
    }
}

impl Tally for Limits {
    fn absorb(&mut self, other: Self) {
        self.turns += other.turns;
        self.battle_actions += other.battle_actions;
        self.tactics += other.tactics;
        self.responses += other.responses;
        self.bonuses += other.bonuses;
    }
}

impl Caveats {
    /// Those of several pairings together, with each text and each type of card listed once.
    pub(crate) fn merged(all: impl Iterator<Item = Self>) -> Self {
        let mut merged = Self::default();
        for caveats in all {
            merged.practice_data.extend(caveats.practice_data);
            for ignored in caveats.ignored_abilities {
                if !merged.ignored_abilities.contains(&ignored) {
                    merged.ignored_abilities.push(ignored);
                }
            }
        }
        merged.practice_data.sort();
        merged.practice_data.dedup();
        merged
    }

    /// Adds the limits that some games reached.
    pub(super) fn with_limits_of(mut self, records: &[Outcomes]) -> Self {
        for record in records {
            self.limits_reached.absorb(record.limits);
        }
        self
    }
}
