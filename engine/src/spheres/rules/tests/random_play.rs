//! What must hold at every step of any game.

use super::scene::*;
use crate::{run::Chance, spheres::Spheres, tests::random_play::play_at_random};
use rayon::prelude::*;

fn units_of(game: &Game, faction: FactionId) -> i32 {
    game.spaces_of(faction)
        .map(|space| i32::from(game.units_at(space)))
        .sum()
}

/// Units come only by placing, and go only in a battle or an annexation.
fn check_units(before: &Game, action: Action, game: &Game) {
    for faction in game.setup.factions() {
        let change = units_of(game, faction) - units_of(before, faction);
        let allowed = match action {
            Action::Keep(_) if game.stage != Stage::Start => 3..=3,
            Action::Place { units, .. } if faction == before.active => units.into()..=units.into(),
            Action::Move { to, .. } if faction != before.active && before.owner(to) == Some(faction) => {
                -i32::from(before.units_at(to))..=-i32::from(before.units_at(to))
            }
            _ if !game.combat.factions.contains(&faction) => 0..=0,
            Action::Attack { .. } => -5..=0,
            _ if before.stage == Stage::CombatCards => -5..=0,
            _ => 0..=0,
        };
        assert!(
            allowed.contains(&change),
            "{action:?} changed the units of {faction} by {change}"
        );
    }
}

fn check_step(before: &Game, action: Action, game: &Game) {
    check_units(before, action, game);
    let mut cards = [game.hands.concat(), game.special_deck.clone(), game.discards.clone()].concat();
    cards.sort_unstable();
    assert_eq!(cards, game.setup.world.special_cards);
    for space in game.setup.world.geography.all() {
        assert_eq!(game.owner(space).is_some(), game.units_at(space) > 0);
        let is_being_taken = matches!(game.stage, Stage::Occupy { .. }) && game.combat.spaces[1] == space;
        let is_abandoned = !game.is_sea(space) && before.owner(space).is_some() && game.owner(space).is_none();
        assert!(!is_abandoned || is_being_taken);
    }
    if let Stage::Occupy { .. } = before.stage {
        assert_eq!(game.owner(before.combat.spaces[1]), Some(before.active));
    }
}

fn check_games(count: usize) {
    let mut setups: Vec<Setup> = (2..=8).map(|players| setup(players, &[])).collect();
    setups.push(setup(2, &["four-factions", "tiebreaker"]));
    (0..count).into_par_iter().for_each(|number| {
        let setup = &setups[number % setups.len()];
        let mut before: Option<Game> = None;
        let ending = play_at_random::<Spheres>(setup, Chance::of_game(8, number as u64), None, |game, action| {
            if let (Some(before), Some(action)) = (&before, action) {
                check_step(before, action, game);
            }
            before = Some(game.clone());
        });
        assert!(ending.turn >= setup.rounds());
    });
}

#[test]
fn units_and_cards_are_conserved_and_no_territory_is_abandoned() {
    check_games(80);
}

#[test]
#[ignore = "plays 10,000 games"]
fn ten_thousand_random_games_keep_their_units_and_cards() {
    check_games(10_000);
}
