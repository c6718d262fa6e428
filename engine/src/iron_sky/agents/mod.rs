//! Players, and a whole game between them.

mod forecast;
mod heuristic;

pub use forecast::Forecast;

use super::{
    Setup,
    rules::{Action, Game},
};
use crate::{Agent, Line, run::Chance};
use rand::RngExt;

/// How a game went. In each pair, the side of the deck under test comes first.
pub struct Played {
    /// Whether that side won. `None` for a draw.
    pub won: Option<bool>,
    /// After each round.
    pub points: Vec<[i32; 2]>,
    /// Choices among two or more actions.
    pub decisions: u64,
    pub log: Vec<Line>,
}

/// Any agent but `random` plays as `heuristic`.
pub fn play(setup: &Setup, agents: [Agent; 2], mut chance: Chance, is_logged: bool) -> Played {
    let mut game = Game::new(setup, chance.stream(), is_logged);
    let (mut randoms, mut actions, mut decisions) = ([chance.stream(), chance.stream()], Vec::new(), 0);
    while let Some(seat) = game.to_act() {
        game.list_actions(&mut actions);
        decisions += u64::from(actions.len() > 1);
        let side = usize::from(seat.faction != setup.tested);
        let is_passive = side == 1 && setup.passive;
        game.apply(match agents[side] {
            _ if actions.len() == 1 => actions[0],
            _ if is_passive && actions.contains(&Action::Pass) => Action::Pass,
            agent if is_passive || agent == Agent::Random => {
                actions[randoms[side].random_range(0..actions.len() as u32) as usize]
            }
            _ => heuristic::choose(game.view(seat), &actions),
        });
    }
    let (won, (standings, log)) = (game.leader().map(|winner| winner == setup.tested), game.into_record());
    let points =
        standings.into_iter().map(|points| [setup.tested, !setup.tested].map(|it| points[it as usize])).collect();
    Played { won, points, decisions, log }
}
