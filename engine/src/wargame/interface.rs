//! Implements the engine's [`Rules`] and [`MapRules`] for the diplomacy wargame.

use super::{
    catalogue::Catalogue,
    heuristic,
    rules::{Action, Game, Setup, View},
    scenario::Scenario,
    showing,
};
use crate::{
    Agent, Unplayable,
    log::{EventLog, Seat},
    map_game::{GameOption, MapPlan, MapPrompt, MapRules, MapScene, Offer, Viewer, Writing},
    rules::{Ending, Rules, Team},
    run::{Chance, Random},
};
use muster_card_data::Pool;
use rand::RngExt;

const TYPED_DICE: &str = "typed-dice";

/// A seat is a state. With fewer seats than the scenario has states, the last ones are neutral.
pub struct Wargame;

impl Rules for Wargame {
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
        game.ending
    }

    fn to_act(game: &Game) -> Seat {
        game.deciding
    }

    fn list_actions(game: &Game, actions: &mut Vec<Action>) {
        game.list_actions(actions);
    }

    fn apply(game: &mut Game, action: Action) {
        game.apply(action);
    }

    fn view<'s>(game: &'s Game, seat: Seat) -> View<'s> {
        game.view(seat)
    }

    fn choose(agent: Agent, view: View, legal: &[Action], random: &mut Random) -> usize {
        match agent {
            _ if legal.last() == Some(&Action::RollTheRest) => legal.len() - 1,
            Agent::Random => random.random_range(0..legal.len() as u32) as usize,
            _ => heuristic::choose(view, legal),
        }
    }
}

impl MapRules for Wargame {
    const HAS_GAME_MASTER: bool = true;

    fn offer(pool: &Pool, map: &str) -> Result<Offer, Unplayable> {
        let scenario = Scenario::read(map, &Catalogue::read(pool)?)?;
        Ok(Offer {
            map_name: scenario.geography.name,
            map_note: scenario.geography.note,
            seat_counts: (2..=scenario.states.len()).collect(),
            usual_seat_count: scenario.states.len(),
            seat_names: scenario.states.into_iter().map(|sheet| sheet.name).collect(),
            options: vec![GameOption::new(
                TYPED_DICE,
                "The teams roll real dice, which are typed in",
            )],
            ..Offer::default()
        })
    }

    fn set_up(pool: &Pool, plan: &MapPlan) -> Result<Setup, Unplayable> {
        let catalogue = Catalogue::read(pool)?;
        Ok(Setup {
            scenario: Scenario::read(&plan.map, &catalogue)?,
            catalogue,
            teams: (0..plan.seats.len() as Seat).collect(),
            has_typed_dice: plan.has(TYPED_DICE),
        })
    }

    fn team_names(setup: &Setup) -> Vec<String> {
        let played = setup.scenario.states.iter().take(setup.teams.len());
        played.map(|sheet| sheet.name.clone()).collect()
    }

    fn seat_names(game: &Game) -> Vec<String> {
        Self::team_names(game.setup)
    }

    fn lay_out(game: &Game, viewer: Viewer) -> MapScene {
        showing::scene(game, viewer)
    }

    fn prompt(game: &Game, legal: &[Action]) -> MapPrompt {
        showing::prompt(game, legal)
    }

    fn turn_to(game: &mut Game, seat: Seat) {
        game.turn_to(seat);
    }

    fn takes_writing(game: &Game) -> bool {
        game.takes_writing()
    }

    fn write(game: &mut Game, text: &str) -> Result<(), Vec<String>> {
        game.write(text)
    }

    fn order_box(game: &Game, seat: Seat) -> Option<Writing> {
        Some(showing::orders(game, seat))
    }

    fn correcting(game: &Game) -> Option<Writing> {
        Some(showing::corrections(game))
    }

    fn correct(game: &mut Game, text: &str) -> Result<(), Vec<String>> {
        game.correct(text)
    }
}
