//! Plays many games between agents, who take each seat in turn, in any game that has rules.

use crate::{
    Agent, RunError, Runner, Share, Unplayable,
    lab::{Counts, Experiment, Plan, Settings, Study, plan::ENGINE_VERSION},
    log::{Entry, EventLog, LOG_VERSION},
    map_game::{MapPairing, MapPlan},
    rules::{Agents, Team},
    run::Chance,
    tally::{Collected, Tally, slot},
};
use muster_card_data::{Deck, Pool};
use serde::Serialize;

const MAX_GAMES: u64 = 100_000_000;
/// The most games whose logs are held in memory at once.
const LOGGED_BATCH: u64 = 32;

pub struct Match {
    contest: Contest,
    agents: Vec<Agent>,
    games: u64,
    seed: u64,
    first_entry: Entry,
}

enum Contest {
    Decks(Box<Experiment>),
    Map(Box<dyn MapPairing>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchResult {
    pub games: u64,
    pub draws: u64,
    /// In the order in which the agents were given.
    pub seats: Vec<AgentResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AgentResult {
    pub agent: Agent,
    /// A team's win counts for each of its agents.
    pub wins: u64,
    pub win_rate: f64,
    pub ci95: [f64; 2],
}

#[derive(Default)]
struct Wins {
    by_agent: Vec<u64>,
    draws: u64,
    /// Each game's index, and its entries.
    logs: Collected<(u64, Vec<Entry>)>,
}

impl Tally for Wins {
    fn absorb(&mut self, other: Self) {
        self.by_agent.absorb(other.by_agent);
        self.draws += other.draws;
        self.logs.absorb(other.logs);
    }
}

fn check_games(games: u64) -> Result<(), Unplayable> {
    let fault = format!("the number of games must be from 1 to {MAX_GAMES}");
    Unplayable::of([(!(1..=MAX_GAMES).contains(&games), fault)])
}

impl Match {
    /// The plan has an agent in every seat. Its decks stay with their seats.
    pub fn on_map(plan: &MapPlan, games: u64) -> Result<Self, Unplayable> {
        check_games(games)?;
        plan.check()?;
        Ok(Self {
            contest: Contest::Map(plan.pairing()?),
            agents: plan.seats.iter().map(|seat| seat.agent.unwrap_or_default()).collect(),
            games,
            seed: plan.seed,
            first_entry: Entry::Match {
                version: LOG_VERSION,
                game: plan.game().id.clone(),
                engine: ENGINE_VERSION,
                seed: plan.seed,
            },
        })
    }

    /// For a game that two decks play against each other.
    pub fn of_decks(
        pool: &Pool,
        decks: [Deck; 2],
        agents: &[Agent],
        games: u64,
        seed: u64,
    ) -> Result<Self, Unplayable> {
        let &[first, second] = agents else {
            return Err(Unplayable::because(format!(
                "a game of {} has 2 seats",
                pool.game().name
            )));
        };
        let mut settings = Settings::new(games, seed);
        settings.agent = first;
        settings.opposing_agent = second;
        let [deck, opponent] = decks;
        let experiment = Experiment::new(Plan::new(pool, Study::Sim { deck, opponent }, settings))?;
        Ok(Self {
            first_entry: experiment.run_entry(&[]),
            contest: Contest::Decks(Box::new(experiment)),
            agents: agents.to_vec(),
            games,
            seed,
        })
    }

    pub fn run(&self, runner: &Runner) -> Result<MatchResult, RunError> {
        runner.expect(self.games);
        let wins = runner.run(0..self.games, |index, wins| {
            runner.count_game();
            self.play(index, None, wins);
        })?;
        Ok(self.result(wins))
    }

    /// As [`Self::run`], and hands the log to `write` a game at a time, in order.
    pub fn run_logged(
        &self,
        runner: &Runner,
        mut write: impl FnMut(&[Entry]) -> std::io::Result<()>,
    ) -> Result<MatchResult, RunError> {
        let mut write = |entries: &[Entry]| write(entries).map_err(|error| RunError::Log(error.to_string()));
        runner.expect(self.games);
        write(std::slice::from_ref(&self.first_entry))?;
        let mut total = Wins::default();
        for start in (0..self.games).step_by(LOGGED_BATCH as usize) {
            let indices = start..self.games.min(start + LOGGED_BATCH);
            let mut batch = runner.run(indices, |index, wins: &mut Wins| {
                runner.count_game();
                let log = EventLog::default();
                self.play(index, Some(&log), wins);
                wins.logs.0.push((index, log.take()));
            })?;
            batch.logs.0.sort_by_key(|(index, _)| *index);
            for (_, entries) in batch.logs.0.drain(..) {
                write(&entries)?;
            }
            total.absorb(batch);
        }
        Ok(self.result(total))
    }

    /// In each game, every agent sits one seat further on than in the last.
    fn play(&self, index: u64, log: Option<&EventLog>, wins: &mut Wins) {
        let count = self.agents.len();
        let shift = (index % count as u64) as usize;
        let mut lineup = self.agents.clone();
        lineup.rotate_right(shift);
        if let Some(log) = log {
            log.push(Entry::Game { number: index + 1 });
            log.push(Entry::Seats {
                teams: self.contest.team_names(),
                agents: lineup.iter().map(Agent::to_string).collect(),
            });
        }
        let Some(winner) = self.contest.play(&lineup, Chance::of_game(self.seed, index), log) else {
            wins.draws += 1;
            return;
        };
        for agent in 0..count {
            if self.contest.teams()[(agent + shift) % count] == winner {
                *slot(&mut wins.by_agent, agent) += 1;
            }
        }
    }

    fn result(&self, mut wins: Wins) -> MatchResult {
        wins.by_agent.resize(self.agents.len(), 0);
        let of_agent = |(&agent, wins): (&Agent, u64)| {
            let share = Share::of(wins, self.games);
            AgentResult {
                agent,
                wins,
                win_rate: share.share,
                ci95: share.ci95,
            }
        };
        MatchResult {
            games: self.games,
            draws: wins.draws,
            seats: self.agents.iter().zip(wins.by_agent).map(of_agent).collect(),
        }
    }
}

impl Contest {
    fn teams(&self) -> &[Team] {
        match self {
            Self::Decks(experiment) => experiment.pairings.teams(),
            Self::Map(pairing) => pairing.teams(),
        }
    }

    fn team_names(&self) -> Vec<String> {
        match self {
            Self::Decks(experiment) => experiment.names().to_vec(),
            Self::Map(pairing) => pairing.team_names(),
        }
    }

    /// Returns the winner. `lineup` has an agent for each seat.
    fn play(&self, lineup: &[Agent], chance: Chance, log: Option<&EventLog>) -> Option<Team> {
        let experiment = match self {
            Self::Map(pairing) => return pairing.play(lineup, chance, log).ending.winner,
            Self::Decks(experiment) => experiment,
        };
        let agents = Agents {
            tested: lineup[0],
            opposing: lineup[1],
        };
        let Some(log) = log else {
            return experiment.pairings.play(agents, chance).ending.winner;
        };
        experiment
            .pairings
            .play_logged(agents, chance, log, &mut Counts::default());
        log.winner()
    }
}
