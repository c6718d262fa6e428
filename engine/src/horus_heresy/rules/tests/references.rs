//! Abilities whose parts refer to one another, and those that are not optional.

use super::scene::*;

#[test]
fn another_card_is_not_the_one_just_chosen() {
    let order = "Order|hand|command BA: Lock one enemy unit and destroy another enemy unit.";
    assert!(!battle(&["Mine", order], &["A"]).can_play("Order"));
    let mut scene = battle(&["Mine", order], &["A", "B", "C"]);
    assert_eq!(scene.play("Order").choose("B").choices(), ["A", "C"]);
}

#[test]
fn all_other_cards_are_those_not_chosen() {
    let mut scene = battle(
        &[
            "Bomb|ability BA: Choose one of your units. Destroy all other units.",
            "Hero",
        ],
        &["A"],
    );
    scene.play("Bomb").choose("Hero").resolve();
    assert_eq!(scene.at(Left), ["Hero"]);
}

#[test]
fn another_card_is_not_the_one_that_set_a_reaction_off() {
    let mut scene = battle(
        &["A", "B"],
        &["Trap|ability R: When an enemy unit charges, destroy another enemy unit."],
    );
    scene.charge("A").play("Trap").resolve();
    assert_eq!(scene.discarded(), ["B"]);
}

#[test]
fn other_still_means_not_this_card_after_an_enemy_card_is_chosen() {
    let mut scene = battle(
        &[
            "Chief|ability BA: Lock one enemy unit. Charge all your other units.",
            "Mine",
        ],
        &["A"],
    );
    scene.play("Chief").resolve();
    assert_eq!([scene.position("Chief"), scene.position("Mine")], [Ready, Charging]);
}

#[test]
fn x_waits_for_a_card_that_is_chosen_on_resolving() {
    let order = "Order|hand|command BA: Your enemy destroys one of their units. Gain X flags. X = that unit's armor.";
    let mut scene = battle(&["Mine", order], &["A|armor 3", "B|armor 5"]);
    scene.play("Order").resolve().choose("A");
    assert_eq!(scene.game.flags(Me), 3);
}

#[test]
fn x_can_be_the_die_number_of_a_card_discarded_as_a_cost() {
    let gun = "Gun|die 2|ability T Discard 1 card: Any unit gets +X firepower. X = that card's die number.";
    let mut scene = battle(&[gun, "Fuel|hand|die 5"], &["A"]);
    scene.shoot("Gun", "A").play("Gun").choose("Gun");
    assert_eq!(scene.stat("Gun", Stat::Firepower), 5);
}

#[test]
fn if_you_do_asks_for_the_whole_number() {
    let order = "Order|hand|command BA: You may discard 2 cards. If you do, gain 1 flag.";
    for (cards, flags) in [
        (&["Mine", order, "A|hand"][..], 0),
        (&["Mine", order, "A|hand", "B|hand"], 1),
    ] {
        let mut scene = battle(cards, &["Theirs"]);
        scene.play("Order").resolve().act(Accept);
        assert_eq!(scene.game.flags(Me), flags);
    }
}

#[test]
fn a_card_spent_on_a_modifier_cannot_pay_a_later_cost_too() {
    let mine = [
        "Mine|ability BA (4+), discard 1 card: Gain 1 flag.",
        "Luck|hand|command M: Add 5 to your roll.",
        "Top|deck",
    ];
    let mut scene = battle(&mine, &["Theirs"]);
    scene.play("Mine").play("Luck").resolve();
    assert_eq!(scene.game.flags(Me), 0);

    let mine = [
        "Mine|ability BA (4+), lock this unit: Gain 1 flag. M Lock this unit: Add 5 to your roll.",
        "Top|deck",
    ];
    let mut scene = battle(&mine, &["Theirs"]);
    scene.play("Mine").play("Mine").resolve();
    assert_eq!(scene.game.flags(Me), 0);
}

#[test]
fn a_withdrawal_sets_off_what_is_not_optional_and_nothing_else() {
    let mine = [
        "Bomb|locked|ability When this unit is destroyed, destroy one enemy unit.",
        "Spy|locked|ability R: When this unit is destroyed, draw 1 card.",
    ];
    let mut scene = battle(&mine, &["Theirs|flags 2"]);
    assert!(!scene.act(Withdraw).can_play("Spy"));
    scene.play("Bomb").resolve();
    assert_eq!((scene.at(Left), scene.game.taken_by[Left]), (vec![], None));
}

#[test]
fn a_ship_replaced_at_set_up_is_destroyed_before_the_battle_is_joined() {
    let ship = "Ship|type ship|keywords Unique|ability When this ship is destroyed, lock all enemy units.";
    let mut scene = battle_phase(&["Mine", ship, &format!("{ship}|fleet")], &["Theirs"]);
    scene.act(Fight(Left)).play("Ship").resolve();
    assert!(scene.is_battle_action_of(Me) && scene.position("Theirs") == Locked);
}

#[test]
fn what_is_not_optional_does_as_much_as_it_can() {
    let mut scene = battle(
        &["Mine|ability When this unit charges, lock two enemy units."],
        &["Theirs"],
    );
    scene.charge("Mine").play("Mine").resolve();
    assert_eq!(scene.position("Theirs"), Locked);
}

#[test]
fn otherwise_takes_only_the_rolls_that_no_row_has() {
    let order = "Order|hand|command BA: Roll. On a 1, gain 1 flag. On a 2-5, gain 2 flags. Otherwise, gain 4 flags.";
    for (die, flags) in [(1, 1), (3, 2), (6, 4)] {
        let mut scene = battle(&["Mine", order, &format!("Top|deck|die {die}")], &["Theirs"]);
        scene.play("Order").resolve();
        assert_eq!(scene.game.flags(Me), flags);
    }
}

#[test]
fn a_limit_on_the_chosen_card_narrows_the_choice() {
    let order = "Order|hand|command BA: Destroy one enemy unit. Only playable while that unit is charging.";
    assert!(!battle(&["Mine", order], &["A"]).can_play("Order"));
    assert_eq!(
        battle(&["Mine", order], &["A", "B|charging", "C|charging"])
            .play("Order")
            .choices(),
        ["B", "C"]
    );
}

#[test]
fn an_assault_is_still_under_way_when_its_attacker_falls() {
    let mine = "Mine|charging|assault 1|ability R: When this unit is destroyed in an assault, gain 1 flag.";
    let mut scene = battle(&[mine], &["Theirs|armor 3|assault 1|keywords Counterattack"]);
    scene.assault("Mine", "Theirs").play("Mine");
    assert_eq!(scene.game.flags(Me), 1);
}
