//! The agents that play Horus Heresy. Each is given a [`View`] and the legal actions, and returns the index of one.

mod handicaps;
mod heuristic;
mod search;

#[cfg(feature = "fitting")]
pub use heuristic::fitting;

pub use search::{estimates, likeliest};

use super::rules::{Action, View};
use crate::{Agent, run::Random};
use rand::RngExt;

impl Agent {
    #[inline(always)]
    pub(super) fn choose<const W: usize>(self, view: View<W>, actions: &[Action], random: &mut Random) -> usize {
        match self {
            // What a passive player must decide, such as where to deploy, it decides at random.
            _ if view.is_passive() => place_of(Action::Pass, actions).unwrap_or_else(|| at_random(actions, random)),
            Self::Random => at_random(actions, random),
            Self::Heuristic => heuristic::choose(view, actions),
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
