use super::scene::*;

const NO_STEPS: [Vec<u16>; 2] = [Vec::new(), Vec::new()];

#[test]
fn example_a_move_leaves_a_unit_in_a_territory_but_may_empty_a_sea_zone() {
    let mut game = scene(5, &[(RED, "Libya", 3), (RED, "Algeria", 1), (RED, "Arabian Sea", 2)]);
    assert_eq!(game.steps("Libya", "Egypt"), [vec![1, 2], vec![]]);
    assert_eq!(game.steps("Libya", "Algeria"), [vec![1, 2], vec![]]);
    assert_eq!(game.steps("Libya", "East Mediterranean"), [vec![1, 2], vec![]]);
    assert_eq!(game.steps("Algeria", "Morocco"), NO_STEPS);
    assert_eq!(game.steps("Libya", "Morocco"), NO_STEPS);
    game.go("Libya", "Algeria", 1);
    game.go("Arabian Sea", "India", 2);
    assert_eq!(
        ["Libya", "Algeria", "Arabian Sea", "India"].map(|name| game.army(name)),
        [(Some(RED), 2), (Some(RED), 2), (None, 0), (Some(RED), 2)]
    );
    assert_eq!(game.rounds.turn_deck.len(), 3);
}

#[test]
fn example_a_move_from_sea_to_sea_gives_all_the_units_there_one_more_action_at_sea() {
    let armies = [
        (RED, "Bay of Bengal", 3),
        (RED, "Arabian Sea", 2),
        (BLUE, "Somali Sea", 1),
        (BLUE, "Arabia", 1),
    ];
    let mut game = scene(5, &armies);
    game.go("Bay of Bengal", "Arabian Sea", 2);
    assert_eq!(
        game.steps("Arabian Sea", "East Mediterranean"),
        [vec![1, 2, 3, 4], vec![]]
    );
    assert_eq!(game.steps("Arabian Sea", "Somali Sea"), [vec![], vec![1, 2, 3, 4]]);
    for (from, to) in [
        ("Arabian Sea", "India"),
        ("Arabian Sea", "Arabia"),
        ("Bay of Bengal", "Indian Ocean"),
    ] {
        assert_eq!(game.steps(from, to), NO_STEPS);
    }
    game.go("Arabian Sea", "East Mediterranean", 4);
    assert_eq!((game.stage, game.rounds.turn_deck.len()), (Stage::Act, 4));
}

#[test]
fn example_air_supremacy_gives_another_action_but_units_that_began_on_land_earn_no_bonus_at_sea() {
    let mut game = scene(5, &[(RED, "India", 3)]);
    game.hands[0] = vec![Special::AirSupremacy];
    game.go("India", "Arabian Sea", 2);
    game.take(Action::Play(Special::AirSupremacy));
    assert_eq!(game.rounds.turn_deck.len(), 5);
    game.go("Arabian Sea", "Somali Sea", 2);
    assert_eq!((game.stage, game.rounds.turn_deck.len()), (Stage::Act, 4));
}

#[test]
fn example_annexing_takes_more_units_than_the_friend_has_and_draws_no_card() {
    let mut game = scene(3, &[(RED, "Algeria", 5), (BLUE, "Morocco", 2), (YELLOW, "Libya", 1)]);
    assert_eq!(game.steps("Algeria", "Morocco"), [vec![3, 4], vec![]]);
    assert_eq!(game.steps("Algeria", "Libya"), [vec![], vec![1, 2, 3, 4]]);
    game.go("Algeria", "Morocco", 3);
    assert_eq!(game.army("Morocco"), (Some(RED), 3));
    assert!(game.hands[0].is_empty());
}

#[test]
fn taking_a_point_of_interest_draws_a_card_for_the_owner_but_reinforcing_it_does_not() {
    let mut game = scene(3, &[(RED, "Algeria", 5)]);
    game.special_deck = vec![Special::Draft, Special::Sniper];
    game.go("Algeria", "Morocco", 1);
    game.go("Algeria", "Morocco", 1);
    assert_eq!(game.hand_of(BLUE), [Special::Sniper]);
    assert!(game.hand_of(YELLOW).is_empty());
}

#[test]
fn conquering_a_point_of_interest_draws_a_card_from_the_discards_once_the_deck_is_empty() {
    let mut game = scene(5, &[(RED, "Algeria", 3), (BLUE, "Morocco", 1)]);
    game.special_deck.clear();
    game.discards = vec![Special::Draft];
    game.fight("Algeria", "Morocco", &[6, 1], &[1], &[1]);
    game.take(Action::Occupy(2));
    assert_eq!(game.hand_of(RED), [Special::Draft]);
    assert!(game.discards.is_empty());
}

#[test]
fn units_that_put_to_sea_in_this_turn_are_the_first_to_be_lost() {
    let mut game = scene(5, &[(RED, "India", 2), (RED, "Arabian Sea", 1), (BLUE, "Arabia", 2)]);
    game.hands[0] = vec![Special::AirSupremacy];
    game.go("India", "Arabian Sea", 1);
    game.take(Action::Play(Special::AirSupremacy));
    game.fight("Arabian Sea", "Arabia", &[1, 1], &[6, 1], &[1, 1]);
    game.hands[0] = vec![Special::AirSupremacy];
    game.take(Action::Pass);
    game.take(Action::Play(Special::AirSupremacy));
    game.go("Arabian Sea", "Somali Sea", 1);
    assert_eq!(game.stage, Stage::SeaBonus(game.space("Somali Sea")));
}
