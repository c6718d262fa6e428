//! The rulebook's pictured examples that no other test covers.

use super::scene::*;
use crate::run::Chance;

#[test]
fn the_basic_setup_deals_the_cards_and_places_the_units_and_tokens() {
    let setup = samples(6, &[], [0, 0]);
    let game = Game::new(&setup, Chance::of_game(0, 0).stream(), None);
    for (faction, pool) in [(Reich, 20 - 3), (Uwc, 15 - 7)] {
        for seat in game.seats(faction) {
            let player = game.player(seat);
            assert_eq!((player.hand.len(), player.deck.len(), player.pool), (5, 10, pool));
            assert_eq!((player.combat.deck.len(), player.combat.reserve.is_some()), (9, true));
            assert!(player.operation.is_none() && !player.has_black_ops);
        }
        assert_eq!(game.banks[faction as usize].len(), 48 - 3 * 10);
    }
    // Every practice territory has a flag.
    for place in Place::all() {
        assert_eq!(game.units(place), if place.is_orbit() { [1, 0] } else { [0, 1] });
    }
    for tokens in game.tokens {
        assert_eq!((tokens.occupation, tokens.destruction), (0, 0));
        assert_eq!((tokens.terror, tokens.jammed), (None, None));
    }
    assert_eq!((game.time.len(), game.time[0], game.active.faction), (8, None, Reich));
}

#[test]
fn two_reich_players_can_each_give_the_third_one_point() {
    let mut game = scene(6, &[]);
    for continent in 0..3 {
        game.player_mut(seat(Reich).at(continent)).resources = [5, 0];
    }
    for giver in [EUROPE, 2] {
        assert_eq!(game.to_act(), Some(seat(Reich).at(giver)));
        game.take(Action::Give(0));
        assert!(!game.actions().iter().any(|action| matches!(action, Action::Give(_))));
        game.take(Action::Pass);
    }
    assert_eq!(game.to_act(), Some(seat(Reich).at(0)));
    assert_eq!(
        [0, 1, 2].map(|continent| game.player(seat(Reich).at(continent)).resources[0]),
        [7, 4, 4]
    );
}

#[test]
fn lent_money_can_be_spent_in_the_same_turn() {
    let mut game = scene(4, &[]);
    let friend = seat(Uwc).at(0);
    game.act_as(Uwc);
    game.player_mut(friend).resources = [0, 0];
    for _ in 0..2 {
        game.take(Action::Give(0));
    }
    assert_eq!((game.purse(Uwc), game.player(friend).resources), ([3, 5], [2, 0]));
    game.take(Action::Pass);
    assert_eq!(game.to_act(), Some(friend));
    game.cast(Politicking, Target::None);
    assert_eq!(game.player(friend).resources, [1, 1]);
}

#[test]
fn the_uwc_regroups_into_terror_or_empty_land_but_not_into_war_a_full_army_or_reich_land() {
    let is_the_move =
        |action: &Action| matches!(action, Action::Regroup { from, to, .. } if (*from, *to) == (eu(1), eu(4)));
    for (uwc, reich, has_terror, is_allowed) in [
        (1, 0, false, true),
        (1, 0, true, true),
        (0, 0, false, true),
        (1, 1, false, false),
        (3, 0, false, false),
        (0, 1, false, false),
    ] {
        let mut game = scene(2, &[]);
        game.put(eu(4), Uwc, uwc);
        game.put(eu(4), Reich, reich);
        if has_terror {
            game.cast(Terror, Target::At(eu(4)));
        }
        game.act_as(Uwc);
        assert_eq!(game.actions().iter().any(is_the_move), is_allowed);
        if is_allowed {
            game.take_first(is_the_move);
            assert_eq!(
                (game.units(eu(4)), game.space(eu(4)).holder, game.purse(Uwc)),
                ([0, uwc + 1], Some(Uwc), [4, 5])
            );
        }
    }
}

#[test]
fn a_uwc_raid_adds_one_unit_where_there_is_room_and_moves_up_to_three() {
    let mut game = scene(2, &[]);
    game.put(eu(1), Uwc, 2);
    game.put(eu(2), Uwc, 3);
    game.occupy(eu(4), 1);
    game.act_as(Uwc);
    let raid = |from, to, tiles| Target::Move {
        added: 1,
        from,
        to,
        tiles,
    };
    let targets = game.targets(Raid);
    assert!((1..=3).all(|tiles| targets.contains(&raid(eu(1), eu(4), tiles))));
    assert!(!targets.contains(&raid(eu(2), eu(5), 1)));
    game.choose_target(raid(eu(1), eu(4), 3));
    assert_eq!(
        (game.units(eu(1)), game.units(eu(4)), game.stage),
        ([0, 0], [1, 3], Stage::Pick(1))
    );
}
