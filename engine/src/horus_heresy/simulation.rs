//! One deck against another, many times.

use super::{
    Agent, IgnoredAbility, Limits, Matchup,
    agents::play,
    cards::Player,
    rules::{LAST_TURN, Outcome},
};
use crate::{
    Progress, RunError, RunSettings, Share,
    run::{Tally, run},
};
use serde::{Deserialize, Serialize};

/// How the deck under test fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Record {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// Wins over games: a draw is not a win.
    pub win_rate: f64,
    pub ci95: [f64; 2],
}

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

#[derive(Default)]
struct Counts {
    /// Wins, losses and draws: as attacker, then as defender.
    outcomes: [[u64; 3]; 2],
    /// Wins and losses on each turn.
    turns: [[u64; 2]; LAST_TURN as usize],
    decisions: u64,
    limits: Limits,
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

fn record([wins, losses, draws]: [u64; 3]) -> Record {
    let games = wins + losses + draws;
    let Share { share, ci95 } = Share::of(wins, games);
    Record { games, wins, losses, draws, win_rate: share, ci95 }
}

/// `agents` are for the deck under test and for its opponent.
pub fn simulate(
    matchup: &Matchup,
    agents: [Agent; 2],
    settings: RunSettings,
    progress: &Progress,
) -> Result<Simulation, RunError> {
    let counts = run(settings, progress, |chance, counts: &mut Counts| {
        let game = play(matchup, agents, chance, &mut ());
        let outcome = match game.outcome {
            Outcome::Won(winner) => {
                counts.turns[usize::from(game.turn - 1)][winner as usize] += 1;
                winner as usize
            }
            _ => 2,
        };
        counts.outcomes[usize::from(game.attacker != Player::First)][outcome] += 1;
        counts.decisions += game.decisions;
        counts.limits.absorb(game.limits);
    })?;
    let [attacker, defender] = counts.outcomes;
    let turns = &counts.turns[..counts.turns.iter().rposition(|ended| *ended != [0, 0]).map_or(0, |last| last + 1)];
    Ok(Simulation {
        overall: record([0, 1, 2].map(|outcome| attacker[outcome] + defender[outcome])),
        as_attacker: record(attacker),
        as_defender: record(defender),
        wins_on_turn: turns.iter().map(|ended| ended[0]).collect(),
        losses_on_turn: turns.iter().map(|ended| ended[1]).collect(),
        decisions: counts.decisions,
        limits_reached: counts.limits,
        ignored_abilities: matchup.ignored.clone(),
    })
}
