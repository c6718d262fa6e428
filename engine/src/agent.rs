//! The computer players, by name. Each game has its own way of playing them.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

const USUAL_ITERATIONS: u32 = 160;
const MAX_ITERATIONS: u32 = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Agent {
    /// Takes each legal action with equal chance.
    Random,
    /// Weighs each action by rules of thumb, from the cards' numbers and parsed abilities.
    #[default]
    Heuristic,
    /// Tries the likeliest actions out over redealt hidden cards, this many times for each decision.
    Search(u32),
    /// The heuristic, but for where it sends its cards. It shows how much that matters.
    RandomDeployment,
    /// The heuristic, but for how it plays its command hand.
    RandomCommands,
}

const ALL: [Agent; 5] = [
    Agent::Random,
    Agent::Heuristic,
    Agent::SEARCH,
    Agent::RandomDeployment,
    Agent::RandomCommands,
];

impl FromStr for Agent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        if let Some(iterations) = text.strip_prefix("search:") {
            let iterations = iterations
                .parse()
                .ok()
                .filter(|count| (1..=MAX_ITERATIONS).contains(count));
            return iterations
                .map(Self::Search)
                .ok_or_else(|| format!("search:N takes from 1 to {} iterations", MAX_ITERATIONS));
        }
        let named = ALL.into_iter().find(|agent| agent.name() == text);
        named.ok_or_else(|| "the agents are random, heuristic and search".to_owned())
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(iterations) => write!(f, "search:{iterations}"),
            _ => self.name().fmt(f),
        }
    }
}

impl From<Agent> for String {
    fn from(agent: Agent) -> Self {
        agent.to_string()
    }
}

impl TryFrom<String> for Agent {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl Agent {
    /// [`Self::Search`] with its usual number of iterations.
    pub const SEARCH: Self = Self::Search(USUAL_ITERATIONS);

    /// The word that `--agent` takes for it, without any number of iterations.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Heuristic => "heuristic",
            Self::Search(_) => "search",
            Self::RandomDeployment => "random-deployment",
            Self::RandomCommands => "random-commands",
        }
    }
}
