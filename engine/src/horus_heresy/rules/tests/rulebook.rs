//! The rulebook's three tactical simulations and each of its examples, in the order printed.

use super::scene::*;

#[test]
fn a_test_is_passed_by_its_number_or_more() {
    for (die, drawn) in [("Roll|deck|die 5", vec!["Next"]), ("Roll|deck|die 4", vec![])] {
        let mut scene = battle(
            &["Unit", "Order|hand|command BA (5+): Draw 1 card.", die, "Next|deck"],
            &["Foe"],
        );
        scene.play("Order").resolve();
        assert_eq!((scene.hand(Me), scene.discarded()), (drawn, vec!["Order", "Roll"]));
    }
}

#[test]
fn a_d6_is_the_die_number_of_the_top_card() {
    let mut scene = battle(
        &[
            "Unit|armor 2",
            "Cover|hand|command T: Any unit gets +d6 armor.",
            "Roll|deck|die 4",
        ],
        &["Foe"],
    );
    scene.charge("Unit").play("Cover").choose("Unit");
    assert_eq!(scene.stat("Unit", Stat::Armor), 6);
}

#[test]
fn abilities_reach_only_the_current_sector() {
    let mut scene = battle(
        &["Order|hand|command BA: Destroy one enemy unit."],
        &["Near", "Also Near", "Far|middle"],
    );
    assert_eq!(scene.play("Order").choices(), ["Also Near", "Near"]);
}

#[test]
fn a_shot_at_speed_2_is_blocked_only_at_speed_3_or_more() {
    let mut scene = battle(&["Shooter|speed 2"], &["Target", "Equal|speed 2", "Faster|speed 3"]);
    assert_eq!(scene.shoot("Shooter", "Target").choices(), ["Faster"]);
    assert_eq!(scene.choose("Faster").position("Faster"), Locked);
}

#[test]
fn tactical_simulation_of_shooting() {
    let luke = [
        "Tactical Squad|firepower 3|speed 2",
        "Aim|hand|command T: Any unit gets +1 firepower.",
    ];
    let author = [
        "Dreadnought|armor 3",
        "Bike Squad|speed 3|armor 2",
        "Jink|hand|command T: Any blocking unit gets +2 armor.",
    ];
    let mut scene = battle(&luke, &author);
    scene.shoot("Tactical Squad", "Dreadnought").choose("Bike Squad");
    scene.pass().play("Jink");
    assert_eq!(scene.stat("Bike Squad", Stat::Armor), 4);
    scene.play("Aim").choose("Tactical Squad");
    assert_eq!(scene.stat("Tactical Squad", Stat::Firepower), 4);
    scene.pass().pass();
    assert_eq!(
        (scene.at(Left), scene.discarded()),
        (vec!["Dreadnought", "Tactical Squad"], vec!["Aim", "Bike Squad", "Jink"])
    );
}

#[test]
fn tactical_simulation_of_a_sweeping_advance() {
    let author = [
        "Assault Squad|charging|assault 6",
        "Fury|hand|command T: Any unit gets +2 assault.",
    ];
    let luke = [
        "Command Squad|armor 3",
        "Tactical Squad|charging|armor 3",
        "Brace|hand|command T: Any unit gets +1 armor.",
    ];
    let mut scene = battle(&author, &luke);
    scene.assault("Assault Squad", "Command Squad").choose("Tactical Squad");
    scene.pass().play("Brace").choose("Tactical Squad").pass().pass();
    assert_eq!(scene.discarded(), ["Brace", "Tactical Squad"]);
    scene.choose("Command Squad");
    assert_eq!(scene.stat("Assault Squad", Stat::Assault), 2);
    scene.play("Fury").choose("Assault Squad");
    assert_eq!(scene.stat("Assault Squad", Stat::Assault), 4);
    scene.pass().pass();
    assert_eq!(scene.at(Left), ["Assault Squad"]);
}

#[test]
fn tactical_simulation_of_a_special_assault() {
    let luke = [
        "Assault Squad|charging|assault 3|ability A: Your enemy discards 3 cards.",
        "Fury|hand|command T: Any unit gets +1 assault.",
    ];
    let author = [
        "Attack Bikes|charging|armor 3",
        "Other",
        "A|hand",
        "B|hand",
        "C|hand",
        "D|hand",
    ];
    let mut scene = battle(&luke, &author);
    scene.play("Assault Squad").choose("Attack Bikes");
    scene.play("Fury").choose("Assault Squad").pass().pass();
    assert_eq!(
        (scene.discarded(), scene.choices()),
        (vec!["Attack Bikes", "Fury"], vec!["Other"]),
        "a sweep is on offer"
    );
    scene.act(Accept);
    assert_eq!(scene.game.to_act(), Some(Enemy), "a player chooses their own discards");
    scene.choose("A").choose("B").choose("D");
    assert_eq!(
        (scene.hand(Enemy), scene.at(Left)),
        (vec!["C"], vec!["Assault Squad", "Other"])
    );
}

#[test]
fn an_unblocked_special_assault_does_what_it_says() {
    let mut scene = battle(&["Raider|charging|ability A: Lock two enemy units."], &["A", "B", "C"]);
    scene.play("Raider").choose("A").choose("C").resolve();
    assert_eq!(
        ["Raider", "A", "B", "C"].map(|name| scene.position(name)),
        [Locked, Locked, Ready, Locked]
    );

    let mut scene = battle(
        &["Raider|charging|ability A: Draw 2 cards.", "A|deck", "B|deck", "C|deck"],
        &["Foe"],
    );
    assert_eq!(scene.play("Raider").resolve().hand(Me), ["A", "B"]);
}

#[test]
fn a_ba_card_takes_effect_after_tactics_and_is_then_discarded() {
    let mut scene = battle(&["Order|hand|command BA: Draw 2 cards.", "A|deck", "B|deck"], &["Foe"]);
    scene.play("Order");
    assert_eq!((scene.hand(Me), scene.discarded()), (vec![], vec![]));
    scene.pass().pass();
    assert_eq!((scene.hand(Me), scene.discarded()), (vec!["A", "B"], vec!["Order"]));
}

#[test]
fn a_ba_ability_works_while_locked_unless_it_must_lock_the_card() {
    let mine = [
        "Free|locked|ability BA: Destroy one enemy unit.",
        "Costly|locked|ability BA Lock this unit: Draw 1 card.",
    ];
    let mut scene = battle(&mine, &["Foe"]);
    assert!(!scene.can_play("Costly"));
    assert_eq!(scene.play("Free").resolve().discarded(), ["Foe"]);
}

#[test]
fn an_ability_whose_choice_cannot_be_made_cannot_be_played() {
    assert!(!battle(&["Order|hand|command BA: Lock one enemy unit."], &["Foe|locked"]).can_play("Order"));
    assert!(battle(&["Order|hand|command BA: Lock one enemy unit."], &["Foe|charging"]).can_play("Order"));
}

#[test]
fn the_enemy_discards_as_much_as_they_can() {
    let mut scene = battle(
        &["Order|hand|command BA: Your enemy discards 2 cards."],
        &["Foe", "Only|hand"],
    );
    assert_eq!(scene.play("Order").resolve().discarded(), ["Only", "Order"]);
    assert!(battle(&["Order|hand|command BA: Your enemy discards 2 cards."], &["Foe"]).can_play("Order"));
}

#[test]
fn all_needs_no_choice_and_so_no_units() {
    assert!(battle(&["Order|hand|command BA: Lock all enemy units."], &["Wall|type asset"]).can_play("Order"));
}

#[test]
fn costs_are_paid_in_the_order_printed() {
    let order = "Order|hand|command BA Lock 2 of your charging units, (3+): Destroy up to three enemy units.";
    assert!(!battle(&[order, "A|charging", "B"], &["Foe"]).can_play("Order"));
    for (roll, left) in [
        ("Roll|deck|die 3", vec!["A", "B", "Z"]),
        ("Roll|deck|die 2", vec!["A", "B", "X", "Y", "Z"]),
    ] {
        let mut scene = battle(&[order, "A|charging", "B|charging", roll], &["X", "Y", "Z"]);
        scene.play("Order").choose("X").choose("Y").pass().resolve();
        assert_eq!(
            (scene.at(Left), scene.position("A"), scene.position("B")),
            (left, Locked, Locked)
        );
    }
}

#[test]
fn a_discard_comes_from_the_hand_unless_it_names_the_deck() {
    let mut scene = battle(
        &[
            "Order|hand|command BA: Discard the top 2 cards of your deck.",
            "Kept|hand",
            "A|deck",
            "B|deck",
            "C|deck",
        ],
        &["Foe"],
    );
    assert_eq!(scene.play("Order").resolve().discarded(), ["A", "B", "Order"]);
}

#[test]
fn an_infiltrated_unit_arrives_ready_at_the_current_sector() {
    let mut scene = battle(
        &[
            "Order|hand|command BA: Infiltrate a unit from your discard pile.",
            "Fallen|discard|locked",
        ],
        &["Foe", "Theirs|discard"],
    );
    scene.play("Order").resolve();
    assert_eq!(
        (scene.at(Left), scene.position("Fallen")),
        (vec!["Fallen", "Foe"], Ready)
    );
}

#[test]
fn keywords_count_whether_printed_as_keywords_or_in_the_ability_box() {
    let mine = [
        "Purge|hand|command BA: Destroy any infantry unit.",
        "Feint|hand|command BA: Destroy any counterattack unit.",
        "Own|keywords Infantry",
    ];
    let theirs = [
        "Troops|keywords Veteran, Infantry",
        "Tank|keywords Vehicle|ability Counterattack",
        "Guard|keywords Counterattack",
    ];
    assert_eq!(battle(&mine, &theirs).play("Purge").choices(), ["Own", "Troops"]);
    assert_eq!(battle(&mine, &theirs).play("Feint").choices(), ["Guard", "Tank"]);
}

#[test]
fn abbaddon_and_bodyguard_is_abbaddon() {
    let mut scene = battle_phase(
        &["Abbaddon|ability Unique", "Abbaddon and Bodyguard|ability Unique"],
        &["Foe"],
    );
    scene.act(Fight(Left)).choose("Abbaddon and Bodyguard");
    assert_eq!(
        (scene.at(Left), scene.hand(Me)),
        (vec!["Abbaddon and Bodyguard", "Foe"], vec!["Abbaddon"])
    );
}

#[test]
fn an_unlimited_tactic_can_be_used_again_in_one_battle_action() {
    let copy_group = "Squad|firepower 3|ability T Discard 1 card: This unit gets +1 firepower. Unlimited.";
    let mut scene = battle(&[copy_group, "A|hand", "B|hand"], &["Foe|armor 5"]);
    scene.shoot("Squad", "Foe").play("Squad").choose("A").play("Squad");
    assert_eq!(scene.resolve().discarded(), ["A", "B", "Foe"]);
}

#[test]
fn a_versus_bonus_holds_when_attacking_and_when_attacked() {
    let hunter = "Hunter|firepower 1|armor 9|ability Counterattack. +2 firepower vs. infantry units.";
    let theirs = ["Troops|keywords Infantry|firepower 1|armor 3", "Tank|armor 3"];
    assert_eq!(
        battle(&[hunter], &theirs)
            .shoot("Hunter", "Troops")
            .resolve()
            .discarded(),
        ["Troops"]
    );
    assert_eq!(
        battle(&[hunter], &theirs).shoot("Hunter", "Tank").resolve().discarded(),
        NONE
    );
    assert_eq!(
        battle(&[hunter], &theirs)
            .pass()
            .shoot("Troops", "Hunter")
            .resolve()
            .discarded(),
        ["Troops"]
    );
}

#[test]
fn x_defined_on_the_card_is_set_by_the_choice() {
    for (roll, left) in [
        ("Roll|deck|die 4", vec!["Scout"]),
        ("Roll|deck|die 3", vec!["Dreadnought", "Scout"]),
    ] {
        let mine = [
            "Order|hand|command BA (X+): Destroy one enemy unit. X = the unit's armor.",
            roll,
        ];
        let mut scene = battle(&mine, &["Dreadnought|armor 4", "Scout|armor 1"]);
        assert_eq!(scene.play("Order").choose("Dreadnought").resolve().at(Left), left);
    }
}

#[test]
fn an_undefined_x_is_chosen_by_the_player() {
    for (roll, firepower) in [("Roll|deck|die 3", 4), ("Roll|deck|die 2", 1)] {
        let mut scene = battle(
            &[
                "Unit|firepower 1",
                "Gamble|hand|command T (X+): Any unit gets +X Firepower.",
                roll,
            ],
            &["Foe|armor 9"],
        );
        scene.shoot("Unit", "Foe").play("Gamble");
        assert_eq!(scene.actions(), [1, 2, 3, 4, 5, 6].map(X));
        assert_eq!(scene.act(X(3)).choose("Unit").stat("Unit", Stat::Firepower), firepower);
    }
}
