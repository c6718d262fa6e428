//! What must hold at every step of any game.

use super::scene::*;
use crate::{
    run::Chance,
    tests::random_play::play_at_random,
    wargame::{
        Wargame,
        catalogue::{Counts, count_kinds},
        resources::Stock,
        showing,
        unit::Class,
    },
};
use muster_card_data::packs;
use rand::{RngExt, seq::IndexedRandom};
use rayon::prelude::*;

/// What one state has.
#[derive(Debug)]
struct Holdings {
    units: Counts,
    /// The submarines that are sunk and may yet return.
    sunk: Counts,
    stock: Stock,
}

fn holdings(game: &Game, state: StateId) -> Holdings {
    let sunk = game.battle.sunk.iter().filter(|(owner, ..)| *owner == state);
    Holdings {
        units: count_kinds(game.nation(state).pieces.iter().map(|piece| piece.kind)),
        sunk: count_kinds(sunk.map(|(_, piece, _)| piece.kind)),
        stock: game.nation(state).stock,
    }
}

fn check_board(game: &Game) {
    // While hits are being assigned, cargo may be waiting to go down.
    let is_settled = game.hits.is_empty();
    for state in game.states() {
        for piece in &game.nation(state).pieces {
            assert!(game.is_sea(piece.at) || game.class_of(piece) != Class::Sea);
            assert!(game.class_of(piece) != Class::Warhead && (piece.raid.is_none() || !game.is_taking_orders()));
            if is_settled && game.is_sea(piece.at) && game.class_of(piece) != Class::Sea {
                assert!(!game.catalogue().lacks_room(&game.counts(state, piece.at), piece.kind));
            }
        }
    }
    assert!(
        game.geography()
            .all()
            .all(|space| game.controller(space).is_none() || !game.is_sea(space))
    );
}

/// Units come only by being built, and go only in a fight. An amount that fell below 0 would wrap round, or panic.
fn check_step(before: &Holdings, action: Action, is_own: bool, now: &Holdings) {
    assert!(now.stock.amounts().all(|(_, amount)| amount < 1_000));
    assert!(now.stock[Population] <= before.stock[Population]);
    let mut expected = before.units;
    match action {
        Action::Build { kind, at: Some(_) } if is_own => {
            expected[usize::from(kind)] += 1;
            assert_eq!(now.units, expected);
            assert!(before.stock.covers(now.stock) && before.stock != now.stock);
        }
        Action::Build { .. } | Action::Move { .. } | Action::Research(_) | Action::Develop => {
            assert_eq!(now.units, expected)
        }
        _ => assert!(
            (0..expected.len()).all(|kind| now.units[kind] <= expected[kind] + before.sunk[kind]),
            "{before:?} {now:?}"
        ),
    }
}

fn practice_setup(seats: u8) -> Setup {
    setup(packs::map_of(&pool().game().id).unwrap(), seats, false)
}

fn check_games(count: usize) {
    let setups = [6, 6, 5, 3, 2].map(practice_setup);
    (0..count).into_par_iter().for_each(|number| {
        let mut before = Vec::new();
        let mut mover = 0;
        let setup = &setups[number % setups.len()];
        play_at_random::<Wargame>(setup, Chance::of_game(10, number as u64), None, |game, action| {
            check_board(game);
            let now: Vec<Holdings> = game.states().map(|state| holdings(game, state)).collect();
            for ((before, now), state) in before.iter().zip(&now).zip(0..) {
                check_step(before, action.unwrap(), state == mover, now);
            }
            before = now;
            mover = game.deciding;
        });
    });
}

#[test]
fn units_are_conserved_cargo_has_room_and_no_resource_goes_below_zero() {
    check_games(40);
}

#[test]
#[ignore = "plays 10,000 games"]
fn ten_thousand_random_games_keep_their_units_and_resources() {
    check_games(10_000);
}

/// The pages' examples are sent at random moments, with their names changed at random.
#[test]
fn no_written_order_or_correction_breaks_a_game() {
    let setup = setup(packs::map_of(&pool().game().id).unwrap(), 6, true);
    let vocabulary = &setup.scenario.vocabulary;
    let mut accepted = 0;
    for number in 0..12 {
        let mut random = Chance::of_game(11, number).stream();
        let mut game = Game::new(
            &setup,
            Chance::of_game(12, number).stream(),
            Some(Box::leak(Box::default())),
        );
        while game.ending.is_none() {
            let is_correction = random.random_ratio(1, 3);
            let writing = if is_correction {
                showing::corrections(&game)
            } else {
                showing::orders(&game, game.deciding)
            };
            let mut text = writing.examples.choose(&mut random).unwrap().replace("to 10", "to 8");
            for names in [&vocabulary.spaces, &vocabulary.states] {
                for entry in &names.entries {
                    if text.contains(&entry.name) && random.random_ratio(1, 4) {
                        text = text.replace(&entry.name, &names.entries.choose(&mut random).unwrap().name);
                    }
                }
            }
            text = text.replace("infantry", &vocabulary.kinds.entries.choose(&mut random).unwrap().name);
            let mut changed = game.clone();
            if (if is_correction {
                changed.correct(&text)
            } else {
                changed.write(&text)
            })
            .is_ok()
            {
                accepted += 1;
                game = changed;
                check_board(&game);
            }
            if let Some(&action) = game.actions().choose(&mut random) {
                showing::prompt(&game, &[action]);
                game.apply(action);
                check_board(&game);
            }
        }
    }
    assert!(accepted > 1_000, "{accepted}");
}
