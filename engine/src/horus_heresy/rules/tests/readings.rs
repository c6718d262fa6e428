//! Sentences that could be misread: whom a word refers to, how far it reaches, and when a value is read.

use super::scene::*;

#[test]
fn that_enemy_unit_is_never_one_of_yours() {
    let trap = "Trap|ability R: When an enemy unit shoots, lock one of your walkers and destroy that enemy unit.";
    let mut scene = battle(&["Gun"], &[trap, "Bait|keywords Walker"]);
    scene.shoot("Gun", "Trap").play("Trap").resolve();
    assert_eq!(scene.discarded(), ["Gun"]);
    assert_eq!(scene.position("Bait"), Locked);
}

#[test]
fn their_cards_are_the_enemys() {
    let text = "BA: Lock an enemy unit and destroy one of their assets.";
    let mut scene = holding(text, &["My wall|type asset"], &["Guard", "Their wall|type asset"]);
    assert_eq!(scene.play("Order").resolve().discarded(), ["Order", "Their wall"]);
}

#[test]
fn its_stat_is_that_of_the_only_card_named_so_far() {
    let text = "BA Destroy one of your units: Deal damage equal to its armor to an enemy unit.";
    for (armor, left) in [(2, &[][..]), (3, &["Target"])] {
        let mut scene = holding(text, &["Bomb|armor 2"], &[&format!("Target|armor {armor}")]);
        assert_eq!(scene.play("Order").resolve().at(Left), left);
    }
}

#[test]
fn a_keyword_that_stands_for_a_noun_does_not_describe_the_next_noun() {
    let theirs = ["Foot", "Tank|keywords Vehicle", "Wall|type asset"];
    let mut scene = holding("BA: Destroy an enemy vehicle or asset.", &[], &theirs);
    assert_eq!(scene.play("Order").choices(), ["Tank", "Wall"]);
}

#[test]
fn a_comma_keeps_a_condition_to_the_second_half() {
    let mut scene = holding(
        "BA: Gain 1 flag, and lock an enemy unit if you have a ship.",
        &[],
        &["Guard"],
    );
    scene.play("Order").resolve();
    assert_eq!((scene.flags(Me), scene.position("Guard")), (1, Ready));
}

#[test]
fn not_reaches_over_an_or() {
    let theirs = ["A", "B", "Tank|keywords Vehicle", "Strider|keywords Walker"];
    let mut scene = holding(
        "BA: Lock an enemy unit that is not a walker or a vehicle.",
        &[],
        &theirs,
    );
    assert_eq!(scene.play("Order").choices(), ["A", "B"]);
}

#[test]
fn your_choice_is_yours_although_the_enemy_destroys() {
    let mut scene = holding("BA: Your enemy destroys a unit of your choice.", &["Mine"], &["A", "B"]);
    assert_eq!(scene.play("Order").choices(), ["A", "B"]);
    assert_eq!(scene.game.to_act(), Some(Me));
}

#[test]
fn to_choose_the_enemys_discard_you_see_their_hand() {
    let mut scene = holding(
        "BA: Your enemy discards a card of your choice.",
        &[],
        &["A|hand", "B|hand"],
    );
    scene.play("Order");
    assert_eq!(scene.names(scene.game.hidden_from(Me)), ["A", "B"]);
    scene.resolve();
    assert_eq!(scene.game.to_act(), Some(Me));
    assert_eq!(scene.names(scene.game.hidden_from(Me)), NONE);
    assert_eq!(scene.choose("B").hand(Enemy), ["A"]);
}

#[test]
fn was_asks_about_the_card_before_the_change() {
    for verb in ["Lock", "Rally", "Destroy"] {
        let text = format!("BA: {verb} an enemy unit. If it was charging, gain 1 flag.");
        assert_eq!(
            holding(&text, &[], &["A|charging"]).play("Order").resolve().flags(Me),
            1,
            "{verb}"
        );
    }
    let text = "BA: Lock an enemy unit. If it was charging, gain 1 flag.";
    assert_eq!(holding(text, &[], &["A"]).play("Order").resolve().flags(Me), 0);
}

#[test]
fn each_card_takes_damage_by_its_own_stat() {
    let theirs = ["A|speed 1|armor 2", "B|speed 3|armor 3", "C|speed 2|armor 3"];
    let mut scene = holding("BA: Deal damage to every enemy unit equal to its speed.", &[], &theirs);
    assert_eq!(scene.play("Order").resolve().at(Left), ["A", "C"]);
}

#[test]
fn each_card_gets_a_bonus_by_its_own_stat() {
    let text = "T: Each of your units gets armor equal to its speed.";
    let mut scene = holding(text, &["A|speed 1", "B|speed 4"], &["Theirs"]);
    scene.charge("A").play("Order");
    assert_eq!([scene.stat("A", Stat::Armor), scene.stat("B", Stat::Armor)], [2, 5]);
}

#[test]
fn other_units_leave_out_the_one_chosen() {
    let mut scene = holding(
        "T: Any unit gets +1 speed for each of your other units.",
        &["A", "B", "C"],
        &["Theirs"],
    );
    assert_eq!(scene.charge("A").play("Order").choose("B").stat("B", Stat::Speed), 2);
}

#[test]
fn that_many_is_the_number_discarded_and_never_a_tests_die() {
    let theirs = ["A|hand", "B|hand", "C|deck", "D|deck", "E|deck"];
    let text = "BA (3+): Your enemy discards their hand, then draws that many cards.";
    assert_eq!(
        holding(text, &["Top|deck|die 5"], &theirs)
            .play("Order")
            .resolve()
            .hand(Enemy),
        ["C", "D"]
    );
}

#[test]
fn a_card_is_played_from_the_hand_and_an_ability_from_play() {
    for (noun, answered) in [("card", "Order"), ("ability", "Unit")] {
        for played in ["Order", "Unit"] {
            let spy = format!("Spy|ability When your enemy plays a BA {noun}, gain 1 flag.");
            let mut scene = holding("BA: Gain 1 flag.", &["Unit|ability BA: Gain 1 flag."], &[&spy]);
            assert_eq!(
                scene.play(played).settle().flags(Enemy),
                i32::from(played == answered),
                "{noun}, {played}"
            );
        }
    }
}

#[test]
fn any_sector_includes_this_one() {
    let mine = ["A|type asset", "B|type asset|middle", "C|type asset|right|face-down"];
    let mut scene = holding(
        "BA: Gain 2 flags for each of your assets at any sector.",
        &mine,
        &["Theirs"],
    );
    assert_eq!(scene.play("Order").resolve().flags(Me), 6);
}

#[test]
fn if_you_do_needs_every_part_done() {
    let text = "BA: You may destroy one of your ships and discard a card. If you do, gain 3 flags.";
    for (mine, flags) in [(&["Spare|hand"][..], 0), (&["Spare|hand", "Ship|type ship|fleet"], 3)] {
        assert_eq!(
            holding(text, mine, &["Theirs"])
                .play("Order")
                .resolve()
                .act(Accept)
                .flags(Me),
            flags
        );
    }
}

#[test]
fn a_card_that_says_locked_charges_locked_units() {
    for text in [
        "BA: Charge 1 of your locked units.",
        "BA: Charge all of your locked units.",
    ] {
        let mut scene = holding(text, &["Tired|locked", "Fresh"], &["Theirs"]);
        scene.play("Order").resolve();
        assert_eq!([scene.position("Tired"), scene.position("Fresh")], [Charging, Ready]);
    }
}

#[test]
fn a_counterattacking_unit_is_a_defender_with_counterattack() {
    let theirs = ["A|keywords Counterattack", "B|keywords Counterattack", "C"];
    let text = "T: Any counterattacking unit gets +2 firepower.";
    assert!(!holding(text, &["Gun"], &theirs).shoot("Gun", "C").can_play("Order"));
    assert_eq!(
        holding(text, &["Gun"], &theirs)
            .shoot("Gun", "B")
            .play("Order")
            .stat("B", Stat::Firepower),
        2
    );
}

#[test]
fn a_command_card_is_any_card_in_the_hand() {
    let mut scene = holding("BA Discard a command card: Gain 2 flags.", &["Spare|hand"], &["Theirs"]);
    assert_eq!(scene.play("Order").resolve().discarded(), ["Order", "Spare"]);
    assert_eq!(scene.flags(Me), 2);
}

#[test]
fn any_reaches_both_players_cards_in_a_cost() {
    let mut scene = holding(
        "BA Destroy any asset: Gain 2 flags.",
        &["Mine|type asset"],
        &["Theirs|type asset"],
    );
    assert_eq!(scene.play("Order").choices(), ["Mine", "Theirs"]);
}

#[test]
fn it_is_the_card_that_was_just_discarded() {
    for text in [
        "BA Lock: Your enemy discards a card at random. If it is an asset, gain 2 flags.",
        "BA Lock: Discard the top card of your deck. If it is an asset, gain 2 flags.",
        "BA Lock, discard 1 card: If it is an asset, gain 2 flags.",
        "BA: Lock one enemy unit. Discard 1 card. If it is an asset, gain 2 flags.",
    ] {
        for (kind, flags) in [("asset", 2), ("unit", 0)] {
            let spy = format!("Spy|ability {text}");
            let mine = [
                spy.as_str(),
                &format!("A|hand|type {kind}"),
                &format!("B|deck|type {kind}"),
            ];
            let mut scene = battle(&mine, &["Theirs", &format!("C|hand|type {kind}")]);
            assert_eq!(scene.play("Spy").resolve().flags(Me), flags, "{text}");
        }
    }
}

#[test]
fn for_each_multiplies_both_bonuses() {
    let mut scene = holding(
        "T: Any unit gets +1 speed and +2 assault for each enemy unit.",
        &["Mine"],
        &["A", "B"],
    );
    scene.charge("Mine").play("Order").choose("Mine");
    assert_eq!(
        [scene.stat("Mine", Stat::Speed), scene.stat("Mine", Stat::Assault)],
        [2, 4]
    );
}

#[test]
fn rally_alone_is_a_cost_that_a_ready_card_cannot_pay() {
    assert!(!battle(&["Bell|ability BA Rally: Gain 1 flag."], &["Theirs"]).can_play("Bell"));
    for position in ["locked", "charging"] {
        let mut scene = battle(
            &[&format!("Bell|{position}|ability BA Rally: Gain 1 flag.")],
            &["Theirs"],
        );
        scene.play("Bell").resolve();
        assert_eq!((scene.position("Bell"), scene.flags(Me)), (Ready, 1));
    }
}

#[test]
fn lock_alone_is_an_effect_on_this_card() {
    let mut scene = battle(&["Bell|ability BA: Gain 1 flag. Lock."], &["Theirs"]);
    assert_eq!(scene.play("Bell").resolve().position("Bell"), Locked);
}

#[test]
fn a_slip_with_one_meaning_is_played() {
    let mut scene = holding(
        "BA: Destory one enemy unit. Only useable while you have a unit.",
        &["Mine"],
        &["Theirs"],
    );
    assert_eq!(scene.play("Order").resolve().at(Left), ["Mine"]);
}

#[test]
fn other_words_for_an_effect_bring_that_effect() {
    let mut scene = holding("T: Raise the speed of any unit by 4.", &["Mine"], &["Theirs"]);
    assert_eq!(
        scene
            .charge("Mine")
            .play("Order")
            .choose("Mine")
            .stat("Mine", Stat::Speed),
        4
    );
}

#[test]
fn copies_are_both_players_cards_of_that_name_at_this_sector() {
    let mut scene = holding(
        "BA: Destroy all copies of an enemy unit.",
        &["Twin", "Twin|middle"],
        &["Twin", "Odd"],
    );
    scene.play("Order").choose("Twin").resolve();
    assert_eq!((scene.at(Left), scene.at(Middle)), (vec!["Odd"], vec!["Twin"]));
}

#[test]
fn a_unit_can_be_described_by_its_opponent_who_may_be_a_blocker() {
    let text = "T: Any unit attacking a vehicle gets +2 firepower.";
    let theirs = ["Tank|keywords Vehicle", "Bike|speed 3"];
    assert!(
        holding(text, &["Gun"], &theirs)
            .shoot("Gun", "Tank")
            .pass()
            .can_play("Order")
    );
    assert!(
        !holding(text, &["Gun"], &theirs)
            .shoot("Gun", "Tank")
            .choose("Bike")
            .can_play("Order")
    );
}
