//! Implements the engine's [`Rules`] and [`MapRules`] for Iron Sky.

use super::{
    Faction, OptionalRule, Options, Preset, Setup, heuristic,
    rules::{Action, Game, View},
    setup::{CardReader, World},
};
use crate::{
    Agent, Unplayable,
    log::{EventLog, Seat},
    map_game::{GameOption, MapPlan, MapPrompt, MapRules, MapScene, Offer, Viewer},
    rules::{Ending, Rules, Team},
    run::{Chance, Random},
};
use muster_card_data::{Deck, Pool};
use rand::RngExt;

/// In the replay of a goldfish, the option that makes the second faction only defend. It is not on offer.
pub(super) const PASSIVE: &str = "passive";

/// Each faction has half of the seats. Which continent a seat commands is drawn at the start of a game.
pub struct IronSky;

impl Rules for IronSky {
    type Pairing = Setup;
    type State<'p> = Game<'p>;
    type View<'s> = View<'s>;
    type Action = Action;
    type Actions = Vec<Action>;

    fn teams(setup: &Setup) -> &[Team] {
        &setup.seat_teams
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

impl MapRules for IronSky {
    fn offer(pool: &Pool, _: &str) -> Result<Offer, Unplayable> {
        let mut reading = CardReader::new(pool);
        World::read(&mut reading, false);
        Unplayable::if_any(reading.faults)?;
        let option = |rule: OptionalRule| GameOption {
            is_usual: Preset::default().rules().contains(&rule),
            ..GameOption::new(rule.into(), rule.title())
        };
        let note = if reading.practice.is_empty() {
            ""
        } else {
            "The rulebook does not give the boards' values, so those that you have not replaced are our own invention."
        };
        Ok(Offer {
            map_name: "Three continents".to_owned(),
            map_note: note.to_owned(),
            seat_counts: vec![2, 4, 6],
            usual_seat_count: 2,
            options: OptionalRule::all().map(option).collect(),
            has_decks: true,
            map_card_type: Some("territory"),
            ..Offer::default()
        })
    }

    fn set_up(pool: &Pool, plan: &MapPlan) -> Result<Setup, Unplayable> {
        let rules = OptionalRule::all().filter(|&rule| plan.has(rule.into()));
        let decks: Vec<Option<&Deck>> = plan.seats.iter().map(|seat| seat.deck.as_ref()).collect();
        let mut setup = Setup::seated(pool, &decks, Options::new(decks.len() as u32, rules))?;
        setup.passive = plan.has(PASSIVE);
        Ok(setup)
    }

    fn team_names(setup: &Setup) -> Vec<String> {
        [setup.tested, !setup.tested]
            .map(|faction: Faction| format!("The {faction}"))
            .to_vec()
    }

    fn seat_names(game: &Game) -> Vec<String> {
        game.seat_names()
    }

    fn lay_out(game: &Game, viewer: Viewer) -> MapScene {
        game.scene(viewer)
    }

    fn prompt(game: &Game, legal: &[Action]) -> MapPrompt {
        game.prompt(legal)
    }
}
