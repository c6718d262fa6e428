//! Players. Each is handed a [`View`] and the legal actions, and returns one of them.

mod heuristic;

use super::{
    cards::{ByPlayer, Player},
    matchup::Matchup,
    rules::{Action, Actions, Decision, Game, View},
};
use crate::run::{Chance, Random};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Agent {
    /// Takes each legal action with equal chance.
    Random,
    /// Weighs each action by rules of thumb, from the cards' numbers and parsed abilities.
    #[default]
    Heuristic,
}

impl FromStr for Agent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "heuristic" => Ok(Self::Heuristic),
            _ => Err("the agents are random and heuristic".to_owned()),
        }
    }
}

fn at_random(actions: &[Action], random: &mut Random) -> Action {
    actions[random.random_range(0..actions.len() as u32) as usize]
}

/// Passes whenever it may. What it must decide, such as where to deploy, it decides at random.
fn passively(actions: &[Action], random: &mut Random) -> Action {
    if actions.contains(&Action::Pass) { Action::Pass } else { at_random(actions, random) }
}

/// Plays one game to its end, and returns it with the number of real choices made. `watch` is shown the first
/// player's view before each battle is chosen.
pub fn play<'m>(
    matchup: &'m Matchup,
    agents: [Agent; 2],
    mut chance: Chance,
    mut watch: impl FnMut(View),
) -> (Game<'m>, u64) {
    let mut game = Game::new(matchup, &mut chance);
    let mut randoms = ByPlayer([chance.stream(), chance.stream()]);
    let mut actions = Actions::new();
    let mut decisions = 0;
    while game.outcome().is_none() {
        let first = game.view(Player::First);
        if matches!(first.decision(), Decision::Battle) {
            watch(first);
        }
        let applied = game.apply(&mut actions, |view, actions| {
            if let [only] = actions {
                return *only;
            }
            decisions += 1;
            let random = &mut randoms[view.me];
            match agents[view.me as usize] {
                _ if matchup.passive && view.me == Player::Second => passively(actions, random),
                Agent::Random => at_random(actions, random),
                Agent::Heuristic => heuristic::choose(view, actions, random),
            }
        });
        applied.expect("agents choose among the actions that they are given");
    }
    (game, decisions)
}
