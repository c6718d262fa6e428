//! Lays a game out for the table.

mod examples;
mod prompt;
mod sheet;

pub use examples::{corrections, orders};
pub use prompt::prompt;

use super::{
    orders::StateId,
    resources::Resource,
    rules::{Game, Task},
};
use crate::map_game::{Chart, Colour, MapScene, Party, ShownForce, ShownSpace, SpaceId, Viewer};
use muster_card_data::text::counted;
use strum::VariantArray;

const KEY: [&str; 3] = [
    "Under a territory is what it gives each turn: s for steel, o for oil, f for food, u for uranium and r for research.",
    "After p is how many units it can produce in a turn, and −f means that it needs 1 food. A dashed shape is a sea.",
    "A canal is a line from sea to sea that passes its territory. Tap a space to see which units are in it.",
];

pub fn scene(game: &Game, viewer: Viewer) -> MapScene {
    let mut map = game.geography().drawing(&KEY);
    for (space, id) in map.spaces.iter_mut().zip(0..) {
        fill_in(game, space, id);
    }
    let is_seen = |&state: &StateId| viewer.sees_secrets_of(state);
    MapScene {
        stage: stage(game),
        map,
        parties: game.states().map(|state| party(game, state)).collect(),
        chart: chart(game),
        sheets: game
            .setup
            .teams
            .iter()
            .copied()
            .filter(is_seen)
            .map(|state| sheet::sheet(game, state))
            .collect(),
    }
}

fn stage(game: &Game) -> String {
    let phase = if game.ending.is_some() {
        return "The game is over".to_owned();
    } else if game.is_taking_orders() {
        "Orders".to_owned()
    } else if game.tasks.iter().any(|task| matches!(task, Task::Orders)) {
        "Airstrike".to_owned()
    } else {
        format!("Battle in {}", game.space_name(game.battle.at))
    };
    format!("Turn {} of {} · {phase}", game.turn, game.last_turn)
}

fn party(game: &Game, state: StateId) -> Party {
    let is_played = game.setup.is_played(state);
    Party {
        name: game.state_name(state).to_owned(),
        mark: mark(game, state),
        colour: Colour::VARIANTS[usize::from(state)],
        summary: if is_played {
            format!("{} VP", game.nation(state).victory_points)
        } else {
            "neutral".to_owned()
        },
        seats: if is_played { vec![state] } else { Vec::new() },
    }
}

/// The first letter or two of a state's name, or that and its number if they do not tell it from the others.
fn mark(game: &Game, state: StateId) -> String {
    let start = |state: StateId, letters: usize| game.state_name(state).chars().take(letters).collect::<String>();
    let is_distinct = |&letters: &usize| {
        game.states()
            .all(|other| other == state || start(other, letters) != start(state, letters))
    };
    match (1..=2).find(is_distinct) {
        Some(letters) => start(state, letters),
        None => format!("{}{}", start(state, 1), state + 1),
    }
}

fn chart(game: &Game) -> Chart {
    let row = |state: StateId| {
        let nation = game.nation(state);
        let orders = match nation.this_turn.is_done {
            _ if !game.setup.is_played(state) => "Neutral",
            true => "Ended",
            false => "Open",
        };
        vec![
            game.state_name(state).to_owned(),
            nation.victory_points.to_string(),
            game.territories_of(state).count().to_string(),
            nation.pieces.len().to_string(),
            orders.to_owned(),
        ]
    };
    Chart {
        columns: vec!["State", "Victory Points", "Territories", "Units", "This turn"],
        rows: game.states().map(row).collect(),
    }
}

fn fill_in(game: &Game, space: &mut ShownSpace, id: SpaceId) {
    space.holder = game.controller(id).map(usize::from);
    for state in game.states().filter(|&state| game.is_present(state, id)) {
        space.forces.push(ShownForce {
            party: state.into(),
            count: game.pieces_at(state, id).count().to_string(),
            words: game.catalogue().in_words(&game.counts(state, id)),
        });
    }
    let Some(territory) = game.setup.scenario.territory(id) else {
        return space.notes.push("A sea.".to_owned());
    };
    let amounts = [
        (territory.income[Resource::Steel], 's'),
        (territory.income[Resource::Oil], 'o'),
        (territory.income[Resource::Food], 'f'),
        (territory.income[Resource::Uranium], 'u'),
        (territory.research, 'r'),
        (territory.production, 'p'),
    ];
    let given = amounts.into_iter().filter(|(amount, _)| *amount > 0);
    let mut symbols: Vec<String> = given.map(|(amount, letter)| format!("{letter}{amount}")).collect();
    space.notes.push(match territory.research {
        0 => format!("Each turn it gives {}.", territory.income),
        points => format!(
            "Each turn it gives {}, and {}.",
            territory.income,
            counted(points, "research point")
        ),
    });
    if territory.production > 0 {
        space.notes.push(format!(
            "It can produce {} a turn.",
            counted(territory.production, "unit")
        ));
    }
    if territory.needs_food {
        symbols.push("−f".to_owned());
        space.notes.push("It needs 1 food each turn.".to_owned());
    }
    for canal in game.setup.scenario.canals.iter().filter(|canal| canal.territory == id) {
        let [one, other] = canal.seas.map(|sea| game.space_name(sea));
        symbols.push("Canal".to_owned());
        space.notes.push(format!("Its canal joins {one} and {other}."));
    }
    space.symbols = symbols.join(" ");
}
