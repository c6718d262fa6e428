use super::scene::*;
use crate::{iron_sky::setup::TimeToken, run::Chance};
use std::collections::BTreeSet;

#[test]
fn a_game_lasts_eight_rounds_or_at_random_from_seven_to_ten() {
    for (rules, lengths) in [(&[][..], vec![8]), (&[RandomLength], vec![7, 8, 9, 10])] {
        let setup = samples(2, rules, [0, 0]);
        let length = |seed| {
            let mut game = Game::new(&setup, Chance::of_game(seed, 0).stream(), None);
            assert_eq!((game.active.faction, game.player(game.active).hand.len()), (Reich, 5));
            for _ in 0..10 {
                game.pass_until(Reich);
            }
            game.round
        };
        assert_eq!(Vec::from_iter((0..40).map(length).collect::<BTreeSet<_>>()), lengths);
    }
}

#[test]
fn the_uwc_keeps_its_points_up_to_eight_and_the_reich_none() {
    let mut game = scene(2, &[]);
    game.player_mut(seat(Uwc)).resources = [6, 2];
    game.pass_until(Reich);
    // The practice meter's first step yields 5 Command Points, 3 Money Points and 1 Political Point.
    assert_eq!([Reich, Uwc].map(|faction| game.purse(faction)), [[5, 0], [8, 3]]);
}

#[test]
fn one_card_may_be_discarded_and_the_hand_is_drawn_up_from_a_reshuffled_pile() {
    let mut game = scene(2, &[]);
    game.hold(Cadre);
    let player = game.player_mut(seat(Reich));
    player.discard = player.deck.split_off(1);
    player.hand = vec![player.hand[0]; 2];
    game.take(Action::Pass);
    game.take_first(|action| matches!(action, Action::Discard(_)));
    let player = game.player(seat(Reich));
    assert_eq!(
        (
            game.active.faction,
            player.hand.len(),
            player.deck.len(),
            player.discard.len()
        ),
        (Uwc, 5, 12 + 2 - 5, 0)
    );
}

#[test]
fn the_reich_shares_and_borrows_one_point_a_turn_and_the_uwc_any_number() {
    let times = |players, faction, action| {
        let mut game = scene(players, &[]);
        for player in game.players.iter_mut() {
            player.resources = [0; 2];
        }
        game.act_as(faction);
        game.player_mut(seat(faction)).resources[0] = 3;
        std::iter::from_fn(|| game.actions().contains(&action).then(|| game.apply(action))).count()
    };
    assert_eq!([Reich, Uwc].map(|faction| times(6, faction, Action::Give(0))), [1, 3]);
    assert_eq!([2, 4, 6].map(|players| times(players, Uwc, Action::Borrow)), [4, 2, 0]);
    assert_eq!(
        [2, 4, 6].map(|players| times(players, Reich, Action::Borrow)),
        [1, 1, 0]
    );
}

#[test]
fn a_time_token_changes_the_price_of_the_first_command_from_its_sector() {
    for (change, left) in [(-1, [4, 4, 3]), (1, [4, 2, 1])] {
        let mut game = scene(2, &[EventfulTimes]);
        game.event = Some(TimeToken { sector: 0, change });
        let purses = [(2, 1, 1), (1, 2, 2), (2, 1, 1)].map(|(from, to, tiles)| {
            game.cast(Mobilization, march(orbit(from), orbit(to), tiles));
            game.purse(Reich)[0]
        });
        assert_eq!(purses, left);
    }
    // Recruits must all be in the sector for a discount, and none of them to avoid a surcharge.
    for (change, left) in [(-1, 4), (1, 3)] {
        let mut game = scene(2, &[EventfulTimes]);
        game.event = Some(TimeToken { sector: 0, change });
        game.cast(Recruit, Target::Units([(orbit(1), 1), (orbit(2), 1)]));
        assert_eq!(game.purse(Reich)[0], left);
    }
}

#[test]
fn a_fourth_players_commander_is_drawn() {
    let setup = samples(4, &[], [0, 0]);
    let team = |seed| {
        let game = Game::new(&setup, Chance::of_game(seed, 0).stream(), None);
        game.seats(Uwc)
            .map(|seat| game.player(seat).commander)
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(
        (0..20).map(team).collect::<BTreeSet<_>>(),
        [[0, 1].into(), [0, 2].into()].into()
    );
}
