//! Tests that run over every game in the registry, and a toy game that shows what registering gives.

mod on_map;
pub(crate) mod random_play;
mod recorded;
pub(crate) mod toy;
mod toy_checks;

use crate::{
    Agent, Features,
    lab::{Plan, Settings, Study, questions::can_meet},
    map_game::{MapPlan, MapSeat},
    registry,
};
use muster_card_data::{Deck, GameId, Pool, packs};

fn games_with_rules() -> impl Iterator<Item = GameId> {
    registry::games().filter(|game| Features::of(game).has_simulator())
}

fn sample_decks(game: &GameId) -> (Pool, Vec<Deck>) {
    match packs::of(game) {
        Some(pack) => (pack.pool.clone(), pack.decks.clone()),
        None => (toy::pool(), vec![toy::deck(4), toy::deck(5)]),
    }
}

/// A simulation for each sample deck of a game, against the next one that it can meet.
fn simulations(game: &GameId, agent: Agent) -> Vec<Plan> {
    let (pool, decks) = sample_decks(game);
    let mut plans = Vec::new();
    for (place, deck) in decks.iter().enumerate() {
        let opponent = decks
            .iter()
            .cycle()
            .skip(place + 1)
            .find(|other| can_meet(&pool, deck, other))
            .unwrap();
        let mut settings = Settings::new(1, place as u64);
        settings.agent = agent;
        settings.opposing_agent = agent;
        plans.push(Plan::new(
            &pool,
            Study::Sim {
                deck: deck.clone(),
                opponent: opponent.clone(),
            },
            settings,
        ));
    }
    plans
}

/// A plan with the usual options, and this agent in every seat.
pub(crate) fn plan_on_map(game: &GameId, seats: usize, agent: Agent) -> MapPlan {
    let mut plan = MapPlan::new(&packs::of(game).unwrap().pool, seats as u64);
    plan.options = plan.offer().unwrap().usual_options();
    plan.seats = vec![
        MapSeat {
            agent: Some(agent),
            deck: None
        };
        seats
    ];
    plan
}

/// A plan for each game on a map, with each number of seats that it can have.
fn plans_on_maps(agent: Agent) -> Vec<MapPlan> {
    let mut plans = Vec::new();
    for game in registry::games().filter(|game| Features::of(game).has_map) {
        let counts = plan_on_map(&game, 2, agent).offer().unwrap().seat_counts;
        plans.extend(counts.into_iter().map(|seats| plan_on_map(&game, seats, agent)));
    }
    plans
}
