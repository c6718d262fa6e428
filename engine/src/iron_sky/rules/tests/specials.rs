use super::scene::*;

/// What a Resource Phase brings to an empty purse.
fn income(game: &mut Game, faction: Faction) -> [u8; 2] {
    game.player_mut(seat(faction)).resources = [0; 2];
    game.begin_turn(faction);
    game.purse(faction)
}

fn is_enhancement(action: &Action) -> bool {
    matches!(action, Action::Enhance(..))
}

#[test]
fn emergency_conference_tax_increase_and_cadre_yield_a_point_each_turn_while_they_are_held() {
    for (faction, command_kind, more) in [
        (Uwc, EmergencyConference, [0, 1]),
        (Uwc, TaxIncrease, [1, 0]),
        (Reich, Cadre, [1, 0]),
    ] {
        let mut game = scene(2, &[]);
        game.occupy(eu(1), 1);
        let place = eu(if faction == Reich { 1 } else { 2 });
        let plain = income(&mut game, faction);
        game.act_as(faction);
        game.cast(command_kind, Target::At(place));
        assert!(!game.targets(Fortifications).contains(&Target::At(place)));
        assert_eq!(
            income(&mut game, faction),
            [plain[0] + more[0], plain[1] + more[1]],
            "{command_kind:?}"
        );
        game.put(place, faction, 0);
        assert!(game.improvements(seat(faction), command_kind) == 0 && game.space(place).improvement.is_some());
        game.put(place, !faction, 1);
        assert_eq!(game.space(place).improvement, None);
    }
}

#[test]
fn martial_law_lets_money_pay_a_political_cost() {
    let mut game = scene(2, &[]);
    game.act_as(Uwc);
    game.player_mut(seat(Uwc)).resources = [4, 1];
    assert!(game.targets(Nuke).is_empty());
    game.cast(MartialLaw, Target::At(eu(1)));
    game.cast(Nuke, Target::At(eu(2)));
    assert_eq!(game.purse(Uwc), [0, 0]);
}

#[test]
fn political_campaign_and_war_bonds_give_three_points_once() {
    let mut game = scene(2, &[]);
    game.act_as(Uwc);
    game.cast(PoliticalCampaign, Target::None);
    assert_eq!(game.purse(Uwc), [4, 8]);
    game.cast(WarBonds, Target::None);
    let player = game.player(seat(Uwc));
    assert_eq!(
        (player.resources, player.spent.len(), player.discard.len()),
        ([7, 7], 2, 0)
    );
}

#[test]
fn an_elite_operation_of_either_faction_destroys_one_more_with_each_hit() {
    for faction in [Reich, Uwc] {
        let mut game = scene(2, &[]);
        game.put(eu(1), faction, 2);
        game.put(eu(1), !faction, 3);
        game.act_as(faction);
        game.hold(EliteOperation);
        let elite = game.player(seat(faction)).hand[0];
        game.hold(Mobilization);
        game.player_mut(seat(faction)).hand.push(elite);
        game.choose_target(march(eu(1), eu(1), 0));
        game.take_first(is_enhancement);
        game.lay_cards("HD.", ".RH");
        assert_eq!(
            [faction, !faction].map(|side| game.army(eu(1), side).tiles.len()),
            [2, 0]
        );
    }
}

#[test]
fn fortifications_of_either_faction_swap_the_revealed_card_for_the_top_one() {
    for faction in [Reich, Uwc] {
        let mut game = scene(2, &[]);
        game.put(eu(1), !faction, 0);
        game.put(eu(1), faction, 1);
        game.act_as(faction);
        game.cast(Fortifications, Target::At(eu(1)));
        game.put(eu(1), !faction, 1);
        game.act_as(!faction);
        game.cast(Mobilization, march(eu(1), eu(1), 0));
        game.stack(seat(faction), "RH.");
        game.lay_cards("H..", "...");
        assert_eq!(
            (game.to_act(), game.actions()),
            (Some(seat(faction)), vec![Action::Redraw, Action::Pass])
        );
        game.take(Action::Redraw);
        assert_eq!(
            [faction, !faction].map(|side| game.army(eu(1), side).tiles.len()),
            [1, 0]
        );
    }
}

#[test]
fn a_nuke_empties_and_closes_a_territory_on_any_continent_which_then_counts_for_the_reich() {
    let mut game = scene(4, &[]);
    game.put(eu(1), Reich, 2);
    game.army_mut(eu(1), Uwc).black_ops = true;
    game.act_as(Uwc);
    assert!(game.targets(Nuke).contains(&Target::At(america(3))));
    game.choose_target(Target::At(eu(1)));
    assert_eq!(
        (game.units(eu(1)), game.meter(), game.player(seat(Uwc)).trophies),
        ([0, 0], [1, 1], 2)
    );
    assert_eq!((game.scores(seat(Uwc))[0], game.scores(seat(Reich))[2]), (13 - 2, 3));
    assert!(!game.targets(Mobilization).contains(&march(eu(2), eu(1), 1)));
    assert!(
        !game
            .targets(Recruit)
            .iter()
            .any(|target| matches!(target, Target::Help { to, .. } | Target::Units([(to, _), _]) if *to == eu(1)))
    );
}

#[test]
fn reich_gold_and_political_affairs_follow_a_conquest_and_pay_even_if_there_is_nothing_to_take() {
    for (command_kind, before, after) in [
        (ReichGold, [2, 2], [1, 2]),
        (PoliticalAffairs, [2, 2], [2, 1]),
        (ReichGold, [0, 2], [0, 2]),
    ] {
        for (attack, conquers) in [("H..", true), ("...", false)] {
            let mut game = scene(2, &[]);
            game.player_mut(seat(Uwc)).resources = before;
            game.cast(Mobilization, march(orbit(1), eu(1), 1));
            game.hold(command_kind);
            game.lay_cards(attack, "...");
            assert_eq!(game.actions().iter().any(is_enhancement), conquers);
            if conquers {
                game.take_first(is_enhancement);
                assert_eq!((game.purse(Uwc), game.purse(Reich)), (after, [4, 0]));
                assert_eq!(income(&mut game, Reich)[0], income(&mut game, Reich)[0] + 1);
            }
        }
    }
}

#[test]
fn orders_from_the_dark_side_add_two_points_to_the_next_turn_only() {
    let mut game = scene(2, &[]);
    game.cast(OrdersFromTheDarkSide, Target::None);
    assert_eq!(income(&mut game, Reich)[0], income(&mut game, Reich)[0] + 2);
}

#[test]
fn propaganda_brings_two_units_to_headquarters_even_at_war() {
    let mut game = scene(2, &[]);
    for number in [1, 2] {
        game.occupy(eu(number), 1);
    }
    game.put(eu(1), Uwc, 1);
    let split = Target::Units([(eu(1), 1), (eu(2), 1)]);
    assert_eq!(game.targets(Propaganda), [all_at(eu(1), 2), all_at(eu(2), 2), split]);
    game.choose_target(split);
    assert_eq!(
        (game.units(eu(1)), game.units(eu(2)), game.stage),
        ([2, 1], [2, 0], Stage::Command)
    );
}

#[test]
fn a_blitzkrieg_fills_one_orbital_sector_and_moves_from_it() {
    let mut game = scene(2, &[]);
    let rush = |added| Target::Move {
        added,
        from: orbit(1),
        to: eu(1),
        tiles: 3,
    };
    assert_eq!(
        [2, 3].map(|added| game.targets(Blitzkrieg).contains(&rush(added))),
        [true, false]
    );
    game.put(orbit(1), Reich, 0);
    game.choose_target(rush(3));
    assert_eq!((game.units(eu(1)), game.stage), ([3, 1], Stage::Pick(1)));
}
