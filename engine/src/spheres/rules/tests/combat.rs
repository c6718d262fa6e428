use super::scene::*;
use crate::{run::Chance, tests::random_play::assert_agrees};

const BLANK: u8 = 1;
const BLOCK: u8 = 3;
const KILL: u8 = 5;

#[test]
fn example_one_to_five_eligible_units_attack() {
    for (from, units, to, committed) in [
        ("Libya", 1, "Egypt", vec![]),
        ("Libya", 3, "Egypt", vec![1, 2]),
        ("Libya", 7, "Egypt", vec![1, 2, 3, 4, 5]),
        ("East Mediterranean", 1, "Egypt", vec![1]),
        ("Libya", 3, "East Mediterranean", vec![1, 2]),
    ] {
        assert_eq!(
            scene(5, &[(RED, from, units), (BLUE, to, 2)]).steps(from, to),
            [vec![], committed]
        );
    }
}

#[test]
fn example_two_rounds_conquer_a_territory_and_the_last_survivors_must_move_in() {
    let mut game = scene(5, &[(RED, "Libya", 7), (BLUE, "Egypt", 4)]);
    game.fight("Libya", "Egypt", &[6, 6, 1, 1, 1], &[6, 3, 3, 1], &[BLANK]);
    assert_eq!([game.army("Libya").1, game.army("Egypt").1], [5, 2]);
    assert!(game.actions().contains(&Action::Pass));
    game.fight("Libya", "Egypt", &[4, 2, 5, 1], &[5, 4], &[BLANK]);
    assert_eq!(game.actions(), [Action::Occupy(3)]);
    game.take(Action::Occupy(3));
    assert_eq!(
        [game.army("Libya"), game.army("Egypt")],
        [(Some(RED), 1), (Some(RED), 3)]
    );
    assert_eq!(game.rounds.turn_deck.len(), 4);
}

#[test]
fn example_each_group_of_six_kills_and_nothing_carries_over() {
    let mut game = scene(5, &[(RED, "Arabian Sea", 5), (BLUE, "Somali Sea", 3)]);
    game.fight("Arabian Sea", "Somali Sea", &[5, 4, 4, 2, 1], &[6, 3, 4], &[]);
    assert_eq!([game.army("Arabian Sea").1, game.army("Somali Sea").1], [3, 1]);
    game.fight("Arabian Sea", "Somali Sea", &[5, 3, 2], &[5], &[]);
    game.take(Action::Occupy(3));
    assert_eq!(
        [game.army("Arabian Sea"), game.army("Somali Sea")],
        [(None, 0), (Some(RED), 3)]
    );
}

#[test]
fn example_storming_the_beach_gives_the_defender_two_special_dice_in_every_round() {
    let mut game = scene(5, &[(RED, "Arabian Sea", 4), (BLUE, "India", 3)]);
    game.fight("Arabian Sea", "India", &[6, 3, 3, 1], &[4, 2, 1], &[BLOCK, KILL]);
    assert_eq!([game.army("Arabian Sea").1, game.army("India").1], [2, 2]);
    game.fight("Arabian Sea", "India", &[1, 1], &[1, 1], &[BLANK, KILL]);
    assert_eq!([game.army("Arabian Sea").1, game.army("India").1], [1, 2]);
}

#[test]
fn a_blockade_gives_one_special_die_and_reserves_are_safe_from_kills() {
    let mut game = scene(5, &[(RED, "India", 7), (BLUE, "Arabian Sea", 8)]);
    game.fight("India", "Arabian Sea", &[6], &[6, 6, 6, 6, 6], &[KILL]);
    assert_eq!([game.army("India").1, game.army("Arabian Sea").1], [6, 7]);
}

#[test]
fn example_local_resistance_holds_a_territory_that_no_eligible_unit_is_left_to_take() {
    for (from, units, left) in [("Libya", 2, (Some(RED), 1)), ("East Mediterranean", 1, (None, 0))] {
        let mut game = scene(5, &[(RED, from, units), (BLUE, "Egypt", 1)]);
        let special = vec![BLANK; game.special_dice(game.space(from), game.space("Egypt"))];
        game.fight(from, "Egypt", &[6], &[6], &special);
        assert_eq!([game.army(from), game.army("Egypt")], [left, (Some(BLUE), 1)]);
        assert_eq!(game.stage, Stage::Act);
    }
    let mut with_a_reserve = scene(5, &[(RED, "Libya", 4), (BLUE, "Egypt", 1)]);
    with_a_reserve.fight("Libya", "Egypt", &[6], &[6], &[BLANK]);
    assert_eq!(with_a_reserve.actions(), [Action::Occupy(2), Action::Occupy(1)]);
    let mut at_sea = scene(5, &[(RED, "Arabian Sea", 1), (BLUE, "Somali Sea", 1)]);
    at_sea.fight("Arabian Sea", "Somali Sea", &[6], &[6], &[]);
    assert_eq!(at_sea.army("Somali Sea"), (None, 0));
}

#[test]
fn example_heavy_armor_ignores_a_sniper_played_before_it_but_not_one_played_after() {
    let sniper = Action::Play(Special::Sniper);
    let armor = Action::Play(Special::HeavyArmor);
    for (special_die, plays, defenders_left) in [
        (BLANK, vec![sniper, armor], 5),
        (BLANK, vec![Action::Pass, armor, sniper], 4),
        (BLOCK, vec![Action::Pass, armor, sniper], 5),
    ] {
        let mut game = scene(5, &[(RED, "Libya", 3), (BLUE, "Egypt", 5)]);
        game.hands[0] = vec![Special::Sniper];
        game.hands[1] = vec![Special::HeavyArmor];
        game.fight("Libya", "Egypt", &[6, 6], &[1, 1, 1, 1, 1], &[special_die]);
        for action in plays {
            game.take(action);
        }
        assert_eq!((game.stage, game.army("Egypt").1), (Stage::NextRound, defenders_left));
    }
}

#[test]
fn desperate_fighting_buys_a_special_die_for_each_card_after_the_dice_are_seen() {
    let mut game = scene(5, &[(RED, "Libya", 3), (BLUE, "Egypt", 2)]);
    game.hands[0] = vec![Special::Blank, Special::Draft];
    game.fight("Libya", "Egypt", &[1, 1], &[6, 1], &[BLANK]);
    game.fixed_dice = vec![KILL, BLOCK];
    game.take(Action::Discard(Special::Draft));
    game.take(Action::Discard(Special::Blank));
    assert_eq!([game.army("Libya").1, game.army("Egypt").1], [3, 1]);
    assert_eq!(game.discards, [Special::Draft, Special::Blank]);
}

/// The chances were worked out with exact fractions, apart from Muster.
#[test]
fn battles_fought_to_the_end_are_won_as_often_as_the_exact_odds_say() {
    const BATTLES: u32 = 20_000;
    for (from, attackers, to, defenders, chance) in [
        ("Libya", 2, "Egypt", 1, 5.0 / 53.0),
        ("Libya", 6, "Egypt", 3, 0.922_532_366),
        ("Arabian Sea", 4, "India", 3, 0.180_514_811),
        ("Arabian Sea", 3, "Somali Sea", 3, 0.483_831_620),
    ] {
        let start = scene(5, &[(RED, from, attackers), (BLUE, to, defenders)]);
        let attack = |game: &Game| {
            let mut attacks = Vec::new();
            game.list_attacks(start.space(from), start.space(to), &mut attacks);
            attacks[0]
        };
        let mut conquests = 0;
        for number in 0..BATTLES {
            let mut game = start.clone();
            game.random = Chance::of_game(7, number.into()).stream();
            game.apply(attack(&game));
            while game.stage == Stage::NextRound {
                game.apply(attack(&game));
            }
            conquests += u32::from(matches!(game.stage, Stage::Occupy { .. }));
        }
        assert_agrees(conquests, BATTLES, chance);
    }
}
