//! One deck against another, many times.

use super::{
    IgnoredAbility, Limits, Matchup,
    agents::Ending,
    cards::Player,
    rules::{LAST_TURN, Outcome},
};
use crate::{Record, run::Tally};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Simulation {
    #[serde(flatten)]
    pub overall: Record,
    pub as_attacker: Record,
    pub as_defender: Record,
    /// Games won and lost on each turn, from turn 1 to the last on which any ended.
    pub wins_on_turn: Vec<u64>,
    pub losses_on_turn: Vec<u64>,
    /// Choices among two or more actions, by both players.
    pub decisions: u64,
    pub limits_reached: Limits,
    pub ignored_abilities: Vec<IgnoredAbility>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    /// Wins, losses and draws: as attacker, then as defender.
    outcomes: [[u64; 3]; 2],
    /// Wins and losses on each turn.
    turns: [[u64; 2]; LAST_TURN as usize],
    decisions: u64,
    pub limits: Limits,
}

impl Tally for Counts {
    fn absorb(&mut self, other: Self) {
        let own = self.outcomes.as_flattened_mut().iter_mut().chain(self.turns.as_flattened_mut());
        own.zip(other.outcomes.as_flattened().iter().chain(other.turns.as_flattened()))
            .for_each(|(sum, part)| *sum += part);
        self.decisions += other.decisions;
        self.limits.absorb(other.limits);
    }
}

impl Counts {
    pub fn note(&mut self, game: &Ending) {
        let outcome = match game.outcome {
            Outcome::Won(winner) => {
                self.turns[usize::from(game.turn - 1)][winner as usize] += 1;
                winner as usize
            }
            Outcome::Draw => 2,
        };
        self.outcomes[usize::from(game.attacker != Player::First)][outcome] += 1;
        self.decisions += game.decisions;
        self.limits.absorb(game.limits);
    }

    /// For a game without roles.
    pub fn note_outcome(&mut self, won: Option<bool>) {
        self.outcomes[0][won.map_or(2, |won| usize::from(!won))] += 1;
    }

    pub fn overall(&self) -> Record {
        Record::total(self.outcomes.map(Record::of))
    }

    pub fn report(&self, matchup: &Matchup) -> Simulation {
        let turns = &self.turns[..self.turns.iter().rposition(|ended| *ended != [0, 0]).map_or(0, |last| last + 1)];
        Simulation {
            overall: self.overall(),
            as_attacker: Record::of(self.outcomes[0]),
            as_defender: Record::of(self.outcomes[1]),
            wins_on_turn: turns.iter().map(|ended| ended[0]).collect(),
            losses_on_turn: turns.iter().map(|ended| ended[1]).collect(),
            decisions: self.decisions,
            limits_reached: self.limits,
            ignored_abilities: matchup.ignored.clone(),
        }
    }
}
