//! Seating several decks, the odds that the table shows, and the balance of the practice values.

use super::scene::*;
use crate::{
    Agent,
    iron_sky::{IronSky, Options, Setup},
    map_game::Viewer,
    rules::{Agents, play},
    run::Chance,
    tests::random_play::play_at_random,
};
use muster_card_data::{Deck, GameId, packs};
use rayon::prelude::*;

fn seated(names: &[&str]) -> Result<Setup, String> {
    let pack = packs::of(&GameId::iron_sky()).unwrap();
    let decks: Vec<Option<&Deck>> = names
        .iter()
        .map(|name| pack.decks.iter().find(|deck| deck.name == *name))
        .collect();
    let options = Options::new(names.len() as u32, Preset::Experienced.rules());
    Setup::seated(&pack.pool, &decks, options).map_err(|refusal| refusal.faults().join("; "))
}

#[test]
fn each_seat_plays_its_own_deck_and_the_others_fill_up_the_factions() {
    let setup = seated(&["", "Standing Army", "Grand Coalition", ""]).unwrap();
    assert_eq!(setup.seat_teams, [0, 1, 1, 0]);
    for seed in 0..10 {
        let names = Game::new(&setup, Chance::of_game(seed, 0).stream(), None).seat_names();
        assert!(
            names[1].starts_with("General (UWC") && names[2].starts_with("Politician (UWC"),
            "{names:?}"
        );
        assert!(names[0].contains("(Reich") && names[3].contains("(Reich"));
    }
    let fault = |names| seated(names).unwrap_err();
    assert!(fault(&["Standing Army", "Grand Coalition"]).contains("too many decks of the UWC"));
    assert!(fault(&["Standing Army", "", "Standing Army", ""]).contains("led by General too"));
    assert!(fault(&["", "", ""]).contains("2, 4 or 6"));
}

#[test]
fn the_points_on_show_leave_out_the_secret_operations() {
    let mut game = scene(2, &[SecretOperations]);
    let without = game.scene(Viewer::Seat(0));
    let mut operations = game.setup.team(Uwc).operations.iter();
    let border_guard = operations
        .position(|operation| operation.objective == Objective::BorderGuard)
        .unwrap();
    game.player_mut(seat(Uwc)).operation = Some(border_guard as u16);
    assert!(game.scores(seat(Uwc))[3] > 0);
    assert_eq!(game.scene(Viewer::Seat(0)), without);
    assert_ne!(game.scene(Viewer::Seat(1)).sheets, without.sheets);
}

/// The rookie rules have nothing that changes a combat once it has begun, and random players pick either card.
#[test]
fn combats_in_whole_games_end_as_often_as_the_odds_before_each_attack_said() {
    let pack = packs::of(&GameId::iron_sky()).unwrap();
    let setup = Setup::seated(&pack.pool, &[], Options::new(2, [])).unwrap();
    let mut expected = [0.0; 4];
    let mut variance = [0.0; 4];
    let mut counted = [0.0; 4];
    for number in 0..1_500 {
        let mut before: Option<Game> = None;
        play_at_random::<IronSky>(&setup, Chance::of_game(5, number), None, |game, action| {
            match (before.take(), action) {
                (Some(before), Some(Action::Command { target, .. })) => {
                    for (outcome, chance) in before
                        .chances_of_attack(target)
                        .iter()
                        .flat_map(|chances| chances.0)
                        .enumerate()
                    {
                        expected[outcome] += chance;
                        variance[outcome] += chance * (1.0 - chance);
                    }
                }
                (_, Some(Action::Fight(_))) if game.stage == Stage::Command => {
                    let left = game.forces().map(|force| !force.is_empty());
                    let outcomes = [[true, false], [false, true], [true, true], [false, false]];
                    counted[outcomes.iter().position(|outcome| *outcome == left).unwrap()] += 1.0;
                }
                _ => {}
            }
            before = Some(game.clone());
        });
    }
    assert!(counted.iter().sum::<f64>() > 5_000.0);
    for outcome in 0..4 {
        assert!(
            (counted[outcome] - expected[outcome]).abs() < 4.0 * variance[outcome].sqrt(),
            "{counted:?} {expected:?}"
        );
    }
}

#[test]
#[ignore = "plays 16,200 games"]
fn with_the_practice_values_each_faction_wins_40_to_60_percent_at_every_player_count() {
    const GAMES: u64 = 1_800;
    for players in [2, 4, 6] {
        for preset in [Preset::Rookie, Preset::Experienced, Preset::Veteran] {
            let setups: Vec<Setup> = (0..9)
                .map(|pair| samples(players, &preset.rules(), [pair / 3, pair % 3]))
                .collect();
            let reich_wins = |number: u64| {
                let chance = Chance::of_game(13, number);
                play::<IronSky>(
                    &setups[number as usize % 9],
                    Agents::both(Agent::Heuristic),
                    chance,
                    None,
                    |_| {},
                )
                .wins()
            };
            let share = (0..GAMES).into_par_iter().map(reich_wins).sum::<i64>() as f64 / GAMES as f64;
            assert!(
                (0.4..=0.6).contains(&share),
                "{share} with {players} players and the {preset:?} rules"
            );
        }
    }
}
