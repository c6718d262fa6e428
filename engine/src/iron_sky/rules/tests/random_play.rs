//! What must hold at every step of any game.

use super::scene::*;
use crate::{iron_sky::IronSky, run::Chance, tests::random_play::play_at_random};
use rand::RngExt;
use rayon::prelude::*;

fn command_cards(game: &Game) -> [Vec<u16>; 6] {
    game.players.each_ref().map(|player| {
        let mut cards = [&player.hand[..], &player.deck, &player.discard, &player.spent].concat();
        cards.sort_unstable();
        cards
    })
}

fn check_pieces(game: &Game) {
    let tiles = |faction| Place::all().flat_map(move |place| &game.army(place, faction).tiles);
    let trophies = |faction| {
        game.seats(faction)
            .map(|seat| usize::from(game.player(seat).trophies))
            .sum::<usize>()
    };
    let pools: usize = game.seats(Reich).map(|seat| usize::from(game.player(seat).pool)).sum();
    assert_eq!(pools + tiles(Reich).count() + trophies(Uwc), 20 * game.continents.len());
    for seat in game.seats(Uwc) {
        assert_eq!(
            usize::from(game.player(seat).pool) + tiles(Uwc).filter(|owner| **owner == seat.continent).count(),
            15
        );
    }
    let black_ops = game.seats(Uwc).filter(|&seat| game.player(seat).has_black_ops).count()
        + Place::all().filter(|&place| game.army(place, Uwc).black_ops).count();
    assert_eq!(
        black_ops + trophies(Reich),
        usize::from(game.has(BlackOps)) * game.continents.len()
    );
    for faction in [Reich, Uwc] {
        let aside = if game.active.faction == faction {
            game.aside.0.clone()
        } else {
            Vec::new()
        };
        let mut cards: Vec<u16> = game
            .seats(faction)
            .flat_map(|seat| game.player(seat).combat.all())
            .chain(aside)
            .collect();
        cards.extend(&game.banks[faction as usize]);
        cards.sort_unstable();
        assert!(cards.into_iter().eq(0..48));
    }
    assert!(
        game.players
            .iter()
            .all(|player| player.resources.iter().all(|&points| points <= 8) && player.hand.len() <= 5)
    );
}

fn check_board(game: &Game) {
    for place in Place::all() {
        let space = game.space(place);
        let is_there = |faction| !game.army(place, faction).is_empty();
        let is_closed = space.is_nuked || !game.continents.contains(&place.continent());
        assert!(
            game.units(place).iter().all(|&units| units <= 3) && !(is_closed && (is_there(Reich) || is_there(Uwc)))
        );
        match space.holder {
            Some(holder) => assert!(is_there(holder) && !place.is_orbit()),
            None => assert!(!is_there(Uwc) && (place.is_orbit() || !is_there(Reich))),
        }
    }
    for &continent in &game.continents {
        let lost = Place::territories(continent)
            .filter(|&place| game.space(place).holder == Some(Reich) || game.space(place).is_nuked);
        let tokens = game.tokens(continent);
        assert_eq!(
            usize::from(tokens.occupation),
            lost.count() + usize::from(tokens.terror.is_some())
        );
        assert!((tokens.occupation..=7).contains(&tokens.destruction));
    }
}

#[test]
fn units_and_cards_are_conserved_armies_keep_their_limit_and_the_meter_agrees_with_the_board() {
    let mut played = enumset::EnumSet::new();
    for (number, preset) in [Preset::Rookie, Preset::Experienced, Preset::Veteran]
        .into_iter()
        .enumerate()
    {
        for players in [2, 4, 6] {
            let setup = samples(players, &preset.rules(), [number, players as usize / 2 - 1]);
            for seed in 0..30 {
                let mut chance = Chance::of_game(seed, players.into());
                let mut game = Game::new(&setup, chance.stream(), None);
                let mut random = chance.stream();
                let dealt = command_cards(&game);
                while game.to_act().is_some() {
                    // Random players never save up for the dearest cards.
                    if seed % 3 == 0 && game.stage == Stage::Discard {
                        for seat in game.seats(Uwc) {
                            game.player_mut(seat).resources = [8; 2];
                        }
                    }
                    let actions = game.actions();
                    let destruction = game.tokens.map(|tokens| tokens.destruction);
                    let action = actions[random.random_range(0..actions.len())];
                    match action {
                        Action::Command { command_kind, .. } => played |= command_kind,
                        Action::Enhance(card, _) => played |= game.card(card).command_kinds,
                        _ => {}
                    }
                    game.apply(action);
                    check_pieces(&game);
                    check_board(&game);
                    assert!(command_cards(&game) == dealt && game.round <= 10);
                    assert!(
                        game.tokens
                            .iter()
                            .zip(destruction)
                            .all(|(now, before)| now.destruction >= before)
                    );
                }
            }
        }
    }
    assert_eq!(played, enumset::EnumSet::all());
}

#[test]
#[ignore = "plays 10,000 games"]
fn ten_thousand_random_games_keep_their_units_and_cards() {
    let presets = [Preset::Rookie, Preset::Experienced, Preset::Veteran];
    let setups: Vec<_> = (0..9)
        .map(|variant| samples([2, 4, 6][variant / 3], &presets[variant % 3].rules(), [variant % 3; 2]))
        .collect();
    (0..10_000).into_par_iter().for_each(|number| {
        let mut dealt = None;
        play_at_random::<IronSky>(
            &setups[number % setups.len()],
            Chance::of_game(6, number as u64),
            None,
            |game, _| {
                check_pieces(game);
                check_board(game);
                let cards = command_cards(game);
                assert_eq!(*dealt.get_or_insert_with(|| cards.clone()), cards);
            },
        );
    });
}
