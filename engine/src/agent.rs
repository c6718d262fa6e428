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

const NAMES: [(&str, Agent); 5] = [
    ("random", Agent::Random),
    ("heuristic", Agent::Heuristic),
    ("search", Agent::SEARCH),
    ("random-deployment", Agent::RandomDeployment),
    ("random-commands", Agent::RandomCommands),
];

impl FromStr for Agent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        if let Some(iterations) = text.strip_prefix("search:") {
            let iterations = iterations.parse().ok().filter(|count| (1..=MAX_ITERATIONS).contains(count));
            return iterations
                .map(Self::Search)
                .ok_or_else(|| format!("search:N takes from 1 to {} iterations", MAX_ITERATIONS));
        }
        let named = NAMES.into_iter().find(|(name, _)| *name == text);
        named.map(|(_, agent)| agent).ok_or_else(|| "the agents are random, heuristic and search".to_owned())
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(iterations) => write!(f, "search:{iterations}"),
            _ => NAMES.iter().find(|(_, agent)| agent == self).map_or("", |(name, _)| name).fmt(f),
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
    pub(crate) const SEARCH: Self = Self::Search(USUAL_ITERATIONS);
}
