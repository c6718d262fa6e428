//! Lays a game out for the table.

mod board;
mod prompt;

pub use board::{Board, territory_in_words};
pub use prompt::prompt;

use super::{
    rules::{Game, Stage},
    setup::colour,
    world::Special,
};
use crate::{
    log::Seat,
    map_game::{MapScene, Section, Sheet, ShownForce, Viewer},
};
use muster_card_data::text::{counted, listed};
use strum::VariantArray;

pub fn scene(game: &Game, viewer: Viewer) -> MapScene {
    let setup = game.setup;
    let board = Board {
        setup,
        owners: &game.owners,
        starts: &game.starts(),
        rounds: &game.rounds,
    };
    let mut scene = board.scene(match game.stage {
        Stage::Place { .. } => "Mobilisation".to_owned(),
        _ => format!("{}'s turn", colour(game.active)),
    });
    for (space, id) in scene.map.spaces.iter_mut().zip(0..) {
        if let Some(party) = space.holder {
            space.forces.push(ShownForce {
                party,
                count: game.units_at(id).to_string(),
                words: counted(game.units_at(id), "unit"),
            });
        }
    }
    scene.chart.columns.push("Special cards");
    for (row, faction) in scene.chart.rows.iter_mut().zip(setup.factions()) {
        row.push(game.hand_of(faction).len().to_string());
    }
    let seats = setup.teams.iter().copied();
    scene.sheets = seats
        .filter(|&seat| viewer.sees_secrets_of(seat))
        .map(|seat| sheet(game, seat))
        .collect();
    scene
}

fn sheet(game: &Game, seat: Seat) -> Sheet {
    let hand = &game.hands[usize::from(seat)];
    let names: Vec<String> = hand.iter().map(Special::to_string).collect();
    let kept = game
        .kept_starts
        .iter()
        .filter(|(faction, _)| game.setup.seat_of(*faction) == seat);
    let starts = kept.map(|&(faction, start)| format!("{}: {}", colour(faction), game.setup.name_of(start)));
    Sheet {
        seat,
        title: game.setup.seat_names().swap_remove(seat.into()),
        summary: if hand.is_empty() {
            String::new()
        } else {
            format!("Special cards: {}", listed(&names, "and"))
        },
        sections: vec![
            Section {
                title: "Special cards",
                lines: hand.iter().map(|&card| format!("{card}: {}", effect(card))).collect(),
            },
            Section {
                title: "The discard pile",
                lines: discards(game),
            },
            Section {
                title: "Start locations chosen",
                lines: starts.collect(),
            },
        ],
    }
}

/// A line for each kind of card in the pile, which lies face up.
fn discards(game: &Game) -> Vec<String> {
    let line = |card: &Special| {
        let copies = game.discards.iter().filter(|discard| *discard == card).count();
        (copies > 0).then(|| format!("{copies} × {card}"))
    };
    Special::VARIANTS.iter().filter_map(line).collect()
}

fn effect(card: Special) -> &'static str {
    match card {
        Special::AirSupremacy => "After an action, take another.",
        Special::Draft => "As you place units, place 2 more.",
        Special::Sniper => "Add a kill to a round of combat.",
        Special::HeavyArmor => "Ignore the kills against you so far in a round of combat.",
        Special::Blank => "It stands for a card whose text is unknown. Discard it for a unit or a special die.",
    }
}
