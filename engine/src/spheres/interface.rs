//! Implements the engine's [`Rules`] and [`MapRules`] for Spheres of Influence.

use super::{
    heuristic,
    rules::{Action, Game, View},
    setup::Setup,
    showing,
};
use crate::{
    Agent, Unplayable,
    log::{EventLog, Seat},
    map_game::{MapPlan, MapPrompt, MapRules, MapScene, Offer, Viewer},
    rules::{Ending, Rules, Team},
    run::{Chance, Random},
};
use muster_card_data::Pool;
use rand::RngExt;

/// A seat is a player, who owns from one to four factions.
pub struct Spheres;

impl Rules for Spheres {
    type Pairing = Setup;
    type State<'p> = Game<'p>;
    type View<'s> = View<'s>;
    type Action = Action;
    type Actions = Vec<Action>;

    fn teams(setup: &Setup) -> &[Team] {
        &setup.teams
    }

    fn new_game<'p>(setup: &'p Setup, chance: &mut Chance, log: Option<&'p EventLog>) -> Game<'p> {
        Game::new(setup, chance.stream(), log)
    }

    fn ending(game: &Game) -> Option<Ending> {
        game.rounds.ending
    }

    fn to_act(game: &Game) -> Seat {
        game.to_act()
    }

    fn list_actions(game: &Game, actions: &mut Vec<Action>) {
        game.list_actions(actions);
    }

    fn apply(game: &mut Game, action: Action) {
        game.apply(action);
    }

    fn view<'s>(game: &'s Game, _: Seat) -> View<'s> {
        game.view()
    }

    fn choose(agent: Agent, view: View, legal: &[Action], random: &mut Random) -> usize {
        match agent {
            Agent::Random => random.random_range(0..legal.len() as u32) as usize,
            _ => heuristic::choose(view, legal),
        }
    }
}

impl MapRules for Spheres {
    fn offer(_: &Pool, map: &str) -> Result<Offer, Unplayable> {
        Setup::offer(map)
    }

    fn set_up(pool: &Pool, plan: &MapPlan) -> Result<Setup, Unplayable> {
        Setup::new(pool, plan)
    }

    fn team_names(setup: &Setup) -> Vec<String> {
        setup.seat_names()
    }

    fn seat_names(game: &Game) -> Vec<String> {
        game.setup.seat_names()
    }

    fn lay_out(game: &Game, viewer: Viewer) -> MapScene {
        showing::scene(game, viewer)
    }

    fn prompt(game: &Game, legal: &[Action]) -> MapPrompt {
        showing::prompt(game, legal)
    }
}
