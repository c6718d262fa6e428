use super::scene::*;

#[test]
fn the_reich_moves_two_sectors_in_orbit_and_lands_only_by_a_red_route() {
    let mut game = scene(4, &[]);
    let from_first = |target: &Target| {
        if let Target::Move { from, to, .. } = *target {
            (from == orbit(1)).then_some(to)
        } else {
            None
        }
    };
    let mut reached: Vec<Place> = game.targets(Mobilization).iter().filter_map(from_first).collect();
    reached.sort();
    assert_eq!(
        reached,
        [Place::orbit(0, 1), Place::orbit(0, 2), eu(1), eu(2), orbit(2), orbit(3)]
    );
    game.put(orbit(2), Reich, 3);
    assert!(!game.targets(Mobilization).contains(&march(orbit(1), orbit(2), 1)));
}

#[test]
fn leaving_a_headquarters_hands_it_to_the_battlefront() {
    let mut game = scene(2, &[]);
    game.put(eu(1), Reich, 1);
    game.act_as(Uwc);
    game.cast(Mobilization, march(eu(1), eu(4), 1));
    assert_eq!(
        (game.space(eu(1)).holder, game.meter(), game.purse(Uwc)),
        (Some(Reich), [1, 1], [4, 5])
    );
}

#[test]
fn a_crossing_costs_the_uwc_a_political_point_and_the_leading_unit_keeps_command() {
    let mut game = scene(4, &[]);
    let friend = seat(Uwc).at(0);
    game.act_as(Uwc);
    game.player_mut(seat(Uwc)).resources = [5, 0];
    game.player_mut(friend).resources = [0, 0];
    assert!(!game.targets(Mobilization).contains(&march(eu(1), america(4), 1)));
    game.player_mut(friend).resources = [0, 1];
    game.cast(Mobilization, march(eu(1), america(4), 1));
    assert_eq!((game.purse(Uwc), game.player(friend).resources), ([4, 0], [0, 0]));
    assert!(
        game.commands(seat(Uwc), america(4))
            && game.commands(friend, america(4))
            && !game.commands(seat(Uwc), america(3))
    );
    assert!(
        !game
            .actions()
            .iter()
            .any(|action| matches!(action, Action::Regroup { from, .. } if *from == america(4)))
    );
    // A card's own Political Point pays for its crossing.
    game.hold_card(|card| card.political_bonus == 1);
    game.choose_target(march(eu(2), america(6), 1));
    assert_eq!((game.purse(Uwc)[1], game.units(america(6))), (0, [0, 2]));
}

#[test]
fn the_uwc_recruits_only_where_it_holds_in_peace_and_has_room() {
    let mut game = scene(2, &[]);
    game.put(eu(1), Reich, 1);
    game.cast(Terror, Target::At(eu(2)));
    game.put(eu(3), Uwc, 0);
    game.put(eu(4), Uwc, 3);
    game.occupy(eu(5), 1);
    game.put(eu(6), Uwc, 2);
    game.act_as(Uwc);
    let mut targets = game.targets(Recruit);
    targets.retain(|target| matches!(target, Target::Units(_)));
    assert_eq!(targets, [all_at(eu(7), 2), Target::Units([(eu(6), 1), (eu(7), 1)])]);
    game.choose_target(targets[1]);
    assert_eq!((game.units(eu(6)), game.units(eu(7))), ([0, 3], [0, 2]));
}

#[test]
fn the_reich_recruits_and_raids_from_orbit_but_not_from_a_full_pile() {
    let mut game = scene(2, &[]);
    game.occupy(eu(3), 1);
    game.cast(Recruit, all_at(orbit(2), 2));
    let starts =
        |target: &Target| matches!(target, Target::Move { added: 1, from, .. } if [orbit(1), orbit(3)].contains(from));
    assert!(game.targets(Raid).iter().all(starts));
    game.choose_target(Target::Move {
        added: 1,
        from: orbit(1),
        to: eu(1),
        tiles: 2,
    });
    assert_eq!(
        (game.units(eu(1)), game.stage, game.player(seat(Reich)).pool),
        ([2, 1], Stage::Pick(1), 20 - 3 - 3)
    );
}

#[test]
fn a_neutral_continent_helps_once_and_starts_no_combat() {
    let mut game = scene(2, &[]);
    let help = Target::Help { neutral: 0, to: eu(1) };
    game.occupy(eu(1), 1);
    game.act_as(Uwc);
    assert!(!game.targets(Recruit).contains(&Target::Help { neutral: 0, to: eu(4) }));
    game.choose_target(help);
    assert_eq!(
        (game.units(eu(1)), game.stage, game.space(eu(1)).holder),
        ([1, 2], Stage::Command, Some(Reich))
    );
    assert!(!game.targets(Recruit).contains(&Target::Help { neutral: 0, to: eu(2) }));
}

#[test]
fn the_rulebooks_blitz_meter_counts_three_territories_and_terror_as_four_steps() {
    let mut game = scene(2, &[]);
    for number in 1..=3 {
        game.occupy(eu(number), 1);
    }
    game.put(eu(4), Uwc, 0);
    assert!(!game.targets(Terror).contains(&Target::At(eu(1))));
    game.cast(Terror, Target::At(eu(5)));
    assert_eq!(game.meter(), [4, 4]);
    game.cast(Terror, Target::At(eu(6)));
    assert_eq!(game.meter(), [4, 4]);
    game.act_as(Uwc);
    game.cast(AntiTerror, Target::At(eu(6)));
    assert_eq!(game.meter(), [3, 4]);
}

#[test]
fn a_bombing_conquers_for_the_battlefront_and_terror_there_is_not_counted_twice() {
    let mut game = scene(2, &[BlackOps]);
    game.put(eu(1), Reich, 1);
    game.cast(Terror, Target::At(eu(1)));
    game.cast(Bombing, Target::At(eu(1)));
    assert_eq!(
        (game.units(eu(1)), game.meter(), game.tokens(EUROPE).terror),
        ([1, 0], [1, 1], None)
    );
    game.army_mut(eu(2), Uwc).black_ops = true;
    game.cast(Bombing, Target::At(eu(2)));
    assert!(game.army(eu(2), Uwc).black_ops && game.units(eu(2)) == [0, 0] && game.space(eu(2)).holder == Some(Uwc));
}

#[test]
fn electronic_warfare_closes_a_sectors_red_routes_until_a_reboot() {
    let mut game = scene(2, &[]);
    game.occupy(eu(2), 1);
    game.act_as(Uwc);
    game.cast(ElectronicWarfare, Target::At(orbit(1)));
    game.cast(Politicking, Target::None);
    assert_eq!(game.purse(Uwc), [3, 6]);
    game.act_as(Reich);
    let moves = [
        march(orbit(1), eu(1), 1),
        march(eu(2), orbit(1), 1),
        march(orbit(1), orbit(2), 1),
    ];
    assert_eq!(
        moves.map(|target| game.targets(Mobilization).contains(&target)),
        [false, false, true]
    );
    game.cast(Reboot, Target::At(orbit(1)));
    assert_eq!(
        moves.map(|target| game.targets(Mobilization).contains(&target)),
        [true; 3]
    );
}

#[test]
fn a_change_of_strategy_trades_five_cards_at_most_by_their_colours() {
    let mut game = scene(2, &[]);
    let old = game.player(seat(Reich)).combat.all();
    game.cast(ChangeOfStrategy, Target::None);
    for _ in 0..5 {
        game.take_first(|action| matches!(action, Action::Trade(_)));
    }
    assert_eq!(game.stage, Stage::TakeIn);
    for _ in 0..5 {
        game.take(Action::Trade(Tactic::Cautious));
    }
    let (kept, new): (Vec<u16>, Vec<u16>) = game
        .player(seat(Reich))
        .combat
        .all()
        .into_iter()
        .partition(|card| old.contains(card));
    assert_eq!((kept.len(), new.len(), game.stage), (5, 5, Stage::Command));
    assert!(
        new.iter()
            .all(|&card| game.combat_card(Reich, card).tactic == Tactic::Cautious)
    );
}

#[test]
fn regrouping_costs_a_point_a_unit_but_a_return_to_orbit_is_free() {
    let prices = |game: &Game, way: (Place, Place, u8)| -> Vec<[u8; 2]> {
        let price = |action| {
            if let Action::Regroup {
                from,
                to,
                tiles,
                payment,
            } = action
            {
                ((from, to, tiles) == way).then_some(payment.points)
            } else {
                None
            }
        };
        game.actions().into_iter().filter_map(price).collect()
    };
    let mut game = scene(4, &[]);
    game.occupy(eu(2), 2);
    game.put(eu(1), Uwc, 2);
    assert_eq!(prices(&game, (eu(2), orbit(1), 2)), [[0, 0]]);
    assert_eq!(prices(&game, (orbit(1), Place::orbit(0, 2), 1)), [[1, 0]]);
    assert!(prices(&game, (orbit(1), eu(2), 1)).is_empty() && prices(&game, (orbit(1), orbit(3), 1)).is_empty());
    game.act_as(Uwc);
    assert_eq!(prices(&game, (eu(1), eu(4), 2)), [[2, 0], [1, 1], [0, 2]]);
    assert!(prices(&game, (eu(1), eu(2), 1)).is_empty() && prices(&game, (eu(1), america(4), 1)).is_empty());
}
