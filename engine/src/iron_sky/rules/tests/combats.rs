use super::scene::*;

/// The Reich lands at territory 1.
fn landing(rules: &[OptionalRule], attackers: u8, defenders: usize) -> Game<'static> {
    let mut game = scene(2, rules);
    game.put(orbit(1), Reich, attackers.into());
    game.put(eu(1), Uwc, defenders);
    game.cast(Mobilization, march(orbit(1), eu(1), attackers));
    game
}

#[test]
fn the_rulebooks_combat_costs_the_defender_one_unit_and_leaves_a_state_of_war() {
    let mut game = landing(&[], 3, 3);
    let pool = game.player(seat(Uwc)).pool;
    game.lay_cards("HH.", ".RR");
    assert_eq!(
        (game.units(eu(1)), game.space(eu(1)).holder, game.meter()),
        ([3, 2], Some(Uwc), [0, 0])
    );
    assert_eq!(game.player(seat(Uwc)).pool, pool + 1);
    assert!(game.targets(Mobilization).contains(&march(eu(1), eu(1), 0)));
}

#[test]
fn each_result_of_a_combat_settles_the_territory_and_later_squares_are_ignored() {
    for (attack, defence, units, holder, meter) in [
        ("H..", ".HH", [1, 0], Some(Reich), 1),
        (".HH", "D..", [0, 1], Some(Uwc), 0),
        ("H..", "H..", [0, 0], None, 0),
        ("D..", "R..", [1, 1], Some(Uwc), 0),
    ] {
        let mut game = landing(&[], 1, 1);
        game.lay_cards(attack, defence);
        assert_eq!(
            (game.units(eu(1)), game.space(eu(1)).holder, game.meter()),
            (units, holder, [meter; 2])
        );
    }
}

#[test]
fn a_pile_of_three_trophies_earns_a_resource_at_once_and_a_point_at_the_end() {
    let mut game = landing(&[], 3, 1);
    let before: u8 = game.purse(Uwc).iter().sum();
    game.lay_cards("...", "DH.");
    assert_eq!(
        (game.purse(Uwc).iter().sum::<u8>(), game.scores(seat(Uwc))[2]),
        (before + 1, 1)
    );
}

#[test]
fn the_initiative_compares_two_pairs_once_a_turn() {
    let mut game = landing(&[Initiative], 2, 3);
    game.lay_cards("HHD", "R.R");
    // The attacker's II and III meet the defender's I and II: a repelled hit, and a double hit.
    game.take(Action::Shift(Shift::Back));
    assert_eq!(game.units(eu(1)), [2, 1]);
    game.cast(Mobilization, march(eu(1), eu(1), 0));
    game.lay_cards("...", "...");
    assert_eq!(game.stage, Stage::Command);
    game.pass_until(Reich);
    game.cast(Mobilization, march(eu(1), eu(1), 0));
    game.lay_cards("...", "...");
    assert_eq!(game.stage, Stage::Initiative);
}

#[test]
fn black_ops_exceeds_the_limit_and_falls_only_to_two_hits_from_one_card() {
    for (attack, units, is_left) in [("H..", 2, true), ("H.H", 3, false), ("DH.", 2, false)] {
        let mut game = scene(4, &[BlackOps]);
        game.act_as(Uwc);
        game.put(eu(1), Uwc, 3);
        game.cast(Recruit, Target::BlackOps(eu(1)));
        game.cast(Mobilization, march(eu(1), america(4), 1));
        game.put(eu(1), Uwc, 3);
        assert!(game.army(eu(1), Uwc).black_ops && !game.targets(Recruit).contains(&Target::BlackOps(eu(2))));
        game.act_as(Reich);
        game.cast(Mobilization, march(orbit(1), eu(1), 1));
        game.lay_cards(attack, "...");
        assert_eq!(
            (game.units(eu(1))[1], game.army(eu(1), Uwc).black_ops),
            (units, is_left)
        );
        assert_eq!(game.scores(seat(Reich))[2], if is_left { 0 } else { 3 });
    }
}

#[test]
fn nine_combats_use_a_deck_up_and_ten_other_cards_come_from_the_bank() {
    for (rules, combats) in [(&[][..], 9), (&[ControlledCombat], 7)] {
        let mut game = scene(2, rules);
        let old = game.player(seat(Reich)).combat.all();
        for _ in 0..combats {
            assert_eq!(
                game.player(seat(Reich))
                    .combat
                    .all()
                    .iter()
                    .filter(|card| old.contains(card))
                    .count(),
                10
            );
            game.act_as(Reich);
            game.put(eu(1), Uwc, 3);
            game.put(eu(1), Reich, 3);
            game.cast(Mobilization, march(eu(1), eu(1), 0));
            while game.stage != Stage::Command {
                game.apply(*game.actions().last().unwrap());
            }
        }
        let new = &game.player(seat(Reich)).combat;
        assert_eq!((new.deck.len(), new.used.len(), new.hand.len()), (9, 0, 9 - combats));
        assert!(new.deck.iter().chain(&new.reserve).all(|card| !old.contains(card)));
    }
}
