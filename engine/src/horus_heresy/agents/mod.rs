//! Players. Each is handed a [`View`] and the legal actions, and returns the place of one of them.

mod handicaps;
mod heuristic;
mod search;

use super::{
    cards::{ByPlayer, NARROW, Player, WIDE},
    matchup::Matchup,
    rules::{Action, Actions, Game, Limits, Outcome, View},
};
use crate::{
    Agent,
    run::{Chance, Random},
};
use rand::RngExt;

impl Agent {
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
    let mut game = Game::<W>::unstarted(matchup, &mut chance);
    game.start(&mut chance);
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

impl Ending {
    /// Whether the deck under test did. `None` for a draw.
    pub fn won(&self) -> Option<bool> {
        if let Outcome::Won(winner) = self.outcome { Some(winner == Player::First) } else { None }
    }
}
