//! Players. Each is handed a [`View`](super::rules::View) and the legal actions, and returns one of them.

mod heuristic;

use super::{
    cards::{ByPlayer, NARROW, Player, WIDE},
    matchup::Matchup,
    rules::{Action, Actions, Game, Limits, Outcome},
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
            let random = &mut randoms[view.me];
            match agents[view.me as usize] {
                // What a passive player must decide, such as where to deploy, it decides at random.
                _ if matchup.passive && view.me == Player::Second => {
                    place_of(Action::Pass, actions).unwrap_or_else(|| at_random(actions, random))
                }
                Agent::Random => at_random(actions, random),
                Agent::Heuristic => heuristic::choose(view, actions, random),
            }
        });
        applied.expect("agents choose among the actions that they are given");
    }
}
