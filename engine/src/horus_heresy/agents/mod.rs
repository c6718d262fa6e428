//! Players. Each is handed a [`View`] and the legal actions, and returns the place of one of them.

mod handicaps;
mod heuristic;
mod search;

use super::{
    cards::{ByPlayer, NARROW, Player, WIDE},
    matchup::Matchup,
    rules::{Action, Actions, Game, Limits, Outcome, View},
};
use crate::run::{Chance, Random};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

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
            let iterations = iterations.parse().ok().filter(|count| (1..=search::MAX_ITERATIONS).contains(count));
            return iterations
                .map(Self::Search)
                .ok_or_else(|| format!("search:N takes from 1 to {} iterations", search::MAX_ITERATIONS));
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
    pub(super) const SEARCH: Self = Self::Search(search::USUAL_ITERATIONS);

    #[inline(always)]
    pub(super) fn choose<const W: usize>(self, view: View<W>, actions: &[Action], random: &mut Random) -> usize {
        match self {
            // What a passive player must decide, such as where to deploy, it decides at random.
            _ if view.is_passive() => place_of(Action::Pass, actions).unwrap_or_else(|| at_random(actions, random)),
            Self::Random => at_random(actions, random),
            Self::Heuristic => heuristic::choose(view, actions, random),
            Self::Search(iterations) => search::choose(view, actions, iterations, random),
            Self::RandomDeployment => handicaps::random_deployment(view, actions, random),
            Self::RandomCommands => handicaps::random_commands(view, actions, random),
        }
    }
}

fn at_random(actions: &[Action], random: &mut Random) -> usize {
    random.random_range(0..actions.len() as u32) as usize
}

fn place_of(action: Action, actions: &[Action]) -> Option<usize> {
    actions.iter().position(|listed| *listed == action)
}

/// Is shown a game before each step, and at its end.
pub trait Watcher {
    fn see<const W: usize>(&mut self, _game: &mut Game<W>) {}
}

impl Watcher for () {}

/// How a game ended.
pub struct Ending {
    pub outcome: Outcome,
    pub turn: u8,
    pub attacker: Player,
    pub limits: Limits,
    /// Choices among two or more actions.
    pub decisions: u64,
}

pub fn play(matchup: &Matchup, agents: [Agent; 2], chance: Chance, watcher: &mut impl Watcher) -> Ending {
    if matchup.is_narrow() {
        play_in::<NARROW>(matchup, agents, chance, watcher)
    } else {
        play_in::<WIDE>(matchup, agents, chance, watcher)
    }
}

fn play_in<const W: usize>(
    matchup: &Matchup,
    agents: [Agent; 2],
    mut chance: Chance,
    watcher: &mut impl Watcher,
) -> Ending {
    let mut game = Game::<W>::new(matchup, &mut chance);
    let (mut randoms, mut actions, mut decisions) = (ByPlayer([chance.stream(), chance.stream()]), Actions::new(), 0);
    loop {
        watcher.see(&mut game);
        if let Some(outcome) = game.outcome() {
            return Ending { outcome, turn: game.turn(), attacker: game.attacker(), limits: game.limits(), decisions };
        }
        let applied = game.apply(&mut actions, |game, actions| {
            if actions.len() == 1 {
                return 0;
            }
            decisions += 1;
            let view = game.view(game.to_act().unwrap_or(Player::First));
            agents[view.me as usize].choose(view, actions, &mut randoms[view.me])
        });
        applied.expect("agents choose among the actions that they are given");
    }
}
