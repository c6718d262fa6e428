//! Asking for a goldfish run or a simulation, and following it.

use crate::{Failure, decks::DeckKey};
use muster_card_data::text::counted;
use muster_engine::horus_heresy::{Agent, Goldfish, IgnoredAbility, Limits, Simulation, Table};
use serde::{Deserialize, Serialize};

pub const MAX_GAMES: u64 = 100_000_000;

/// Who is on the other side. `D` is however a deck is named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Against<D> {
    Nobody,
    Dummy(D),
    Deck(D),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TestSettings {
    pub games: u64,
    pub seed: u64,
    /// `None` for one a core.
    pub threads: Option<usize>,
    pub agent: Agent,
    pub opposing_agent: Agent,
    pub table: Table,
}

impl Default for TestSettings {
    fn default() -> Self {
        Self {
            games: 1_000,
            seed: 1,
            threads: None,
            agent: Agent::Heuristic,
            opposing_agent: Agent::Heuristic,
            table: Table::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestRequest {
    pub deck: DeckKey,
    pub against: Against<DeckKey>,
    pub settings: TestSettings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Findings {
    Goldfish(Goldfish),
    Simulation(Simulation),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestReport {
    pub deck: String,
    pub opponent: String,
    pub seed: u64,
    pub seconds: f64,
    pub warnings: Vec<String>,
    pub findings: Findings,
}

impl TestReport {
    pub fn ignored_abilities(&self) -> &[IgnoredAbility] {
        match &self.findings {
            Findings::Goldfish(goldfish) => &goldfish.ignored_abilities,
            Findings::Simulation(simulation) => &simulation.ignored_abilities,
        }
    }

    /// A sentence for each limit that play ran into.
    pub fn limits_reached(&self) -> Vec<String> {
        let Limits { turns, battle_actions, tactics, responses, bonuses, .. } = match &self.findings {
            Findings::Goldfish(goldfish) => goldfish.limits_reached,
            Findings::Simulation(simulation) => simulation.limits_reached,
        };
        let limits = [
            (turns, "game", "ended in a draw after turn 12"),
            (battle_actions, "battle", "ended after 200 battle actions"),
            (tactics, "tactics step", "ended after 50 tactics"),
            (responses, "chain", "of reactions or modifiers had to be cut short"),
            (bonuses, "effect", "had to be left out because 32 bonuses were in force"),
        ];
        limits
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, noun, what)| format!("{} {what}.", counted(count, noun)))
            .collect()
    }
}

pub type JobId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum JobStatus {
    Running { played: u64, games: u64 },
    Finished(Box<Result<TestReport, Failure>>),
}

/// `61.3%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `58.2% to 64.3%`.
pub fn percent_range([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

/// What an interval for a win rate allows one to say.
pub fn verdict([low, high]: [f64; 2]) -> &'static str {
    match (low > 0.5, high < 0.5) {
        (true, _) => "Wins more often than not.",
        (_, true) => "Wins less than half the time.",
        _ => "Too close to call: the interval includes 50%.",
    }
}
