//! Implements the engine's [`Rules`] for Iron Sky.

use super::{
    Setup, heuristic,
    rules::{Action, Game, View},
};
use crate::{
    Agent,
    log::{EventLog, Seat},
    rules::{Ending, Rules, Team},
    run::{Chance, Random},
};
use rand::RngExt;

/// Each continent in play has two seats. The first of them belongs to the faction of the deck under test.
pub struct IronSky;

impl Rules for IronSky {
    type Pairing = Setup;
    type State<'p> = Game<'p>;
    type View<'s> = View<'s>;
    type Action = Action;
    type Actions = Vec<Action>;

    fn teams(setup: &Setup) -> &[Team] {
        &[0, 1, 0, 1, 0, 1][..setup.options.players as usize]
    }

    fn new_game<'p>(setup: &'p Setup, chance: &mut Chance, log: Option<&'p EventLog>) -> Game<'p> {
        Game::new(setup, chance.stream(), log)
    }

    fn ending(game: &Game) -> Option<Ending> {
        if game.to_act().is_some() {
            return None;
        }
        Some(Ending {
            winner: game.winning_team(),
            turn: game.standings().len() as u8,
            ..Ending::default()
        })
    }

    fn to_act(game: &Game) -> Seat {
        game.to_act().map_or(0, |seat| game.number_of_seat(seat))
    }

    fn list_actions(game: &Game, actions: &mut Vec<Action>) {
        game.list_actions(actions);
    }

    fn apply(game: &mut Game, action: Action) {
        game.apply(action);
    }

    fn view<'s>(game: &'s Game, seat: Seat) -> View<'s> {
        game.view(game.seat_with_number(seat))
    }

    fn choose(agent: Agent, view: View, legal: &[Action], random: &mut Random) -> usize {
        let is_passive = view.setup().passive && view.me.faction != view.setup().tested;
        if is_passive && let Some(pass) = legal.iter().position(|action| *action == Action::Pass) {
            return pass;
        }
        if is_passive || agent == Agent::Random {
            return random.random_range(0..legal.len() as u32) as usize;
        }
        heuristic::choose(view, legal)
    }
}
