//! Which happenings are the event that a reaction names.

use super::scene::*;

fn watcher(event: &str) -> String {
    format!("Watcher|type asset|armor 9|ability When {event}, gain 1 flag.")
}

#[test]
fn a_ba_is_any_battle_action_but_a_pass() {
    let theirs = watcher("your enemy takes a BA");
    assert_eq!(battle(&["Mine"], &[&theirs]).charge("Mine").settle().flags(Enemy), 1);
    assert_eq!(
        battle(&["Mine"], &[&theirs])
            .shoot("Mine", "Watcher")
            .settle()
            .flags(Enemy),
        1
    );
    assert_eq!(battle(&["Mine"], &[&theirs]).pass().settle().flags(Enemy), 0);
}

#[test]
fn becoming_locked_includes_attacking_and_blocking_but_being_locked_does_not() {
    for (event, flags) in [
        ("a unit becomes locked", 2),
        ("you lock one of your units", 1),
        ("a unit is locked", 0),
    ] {
        let mut scene = battle(&["Gun", &watcher(event)], &["Target", "Guard|speed 1"]);
        scene.shoot("Gun", "Target");
        if flags > 0 {
            scene.play("Watcher");
        }
        assert_eq!(scene.choose("Guard").settle().flags(Me), flags, "{event}");
        let mut scene = battle(&["Bell|ability BA Lock: Draw 1 card.", &watcher(event)], &["Theirs"]);
        assert_eq!(scene.play("Bell").settle().flags(Me), 1, "{event}");
    }
}

#[test]
fn a_unit_does_not_become_locked_again_for_a_sweep() {
    let mut scene = battle(
        &["Brute|charging|assault 3", &watcher("one of your units becomes locked")],
        &["A", "B"],
    );
    assert_eq!(scene.assault("Brute", "A").settle().choose("B").settle().flags(Me), 1);
}

#[test]
fn taking_damage_comes_before_the_destruction() {
    let mut scene = battle(
        &["Gun|firepower 3"],
        &["Target|ability R: When this unit takes 3 or more damage, gain 1 flag."],
    );
    assert_eq!(scene.shoot("Gun", "Target").play("Target").flags(Enemy), 1);
    assert_eq!(scene.resolve().discarded(), ["Target"]);
}

#[test]
fn no_damage_is_not_taking_damage() {
    let theirs = ["Target", &watcher("a unit takes damage")];
    assert_eq!(
        battle(&["Gun"], &theirs).shoot("Gun", "Target").settle().flags(Enemy),
        0
    );
}

#[test]
fn only_what_is_not_optional_answers_the_drawing_of_the_command_hand() {
    let watchers = [
        &watcher("you draw your command hand"),
        "Spy|ability R: After you draw a card, gain 5 flags.",
    ];
    let mut scene = battle_phase(&[&watchers[..], &["Card|deck"; 6]].concat(), &["Theirs"]);
    assert!(!scene.act(Fight(Left)).can_play("Spy"));
    assert_eq!(scene.settle().flags(Me), 1);
}

#[test]
fn drawing_by_an_ability_is_not_drawing_the_command_hand() {
    let mine = [&watcher("you draw your command hand"), "Top|deck"];
    assert_eq!(
        holding("BA: Draw 1 card.", &mine, &["Theirs"])
            .play("Order")
            .settle()
            .flags(Me),
        0
    );
}

#[test]
fn a_destruction_is_by_the_manner_of_the_damage_that_did_it() {
    for (manner, expected) in [
        ("shooting", [1, 0, 0, 0]),
        ("assaulting", [0, 2, 1, 0]),
        ("counterattacking", [0, 0, 0, 1]),
    ] {
        let hero = format!(
            "Hero|charging|firepower 1|assault 2|armor 5|ability Counterattack.\nA: Destroy one enemy unit.\n\
             When this unit destroys a unit by {manner}, gain 1 flag."
        );
        let scene = || battle(&[&hero], &["A|firepower 1", "B"]);
        let flags = [
            scene().shoot("Hero", "A").settle().flags(Me),
            scene().assault("Hero", "A").settle().choose("B").settle().flags(Me),
            scene().play("Hero").choose("A").settle().flags(Me),
            scene().pass().shoot("A", "Hero").settle().flags(Me),
        ];
        assert_eq!(flags, expected, "{manner}");
    }
}

#[test]
fn a_tactic_during_a_shot_does_not_destroy_by_shooting() {
    let gun = "Gun|ability T: Destroy the defending unit.\nWhen this unit destroys a unit by shooting, gain 1 flag.";
    let mut scene = battle(&[gun], &["Target"]);
    scene.shoot("Gun", "Target").play("Gun").settle();
    assert_eq!((scene.discarded(), scene.flags(Me)), (vec!["Target"], 0));
}

#[test]
fn a_condition_before_the_event_must_hold_for_the_reaction_to_be_played() {
    let spy = "Spy|ability R: While you have a ship, after an enemy unit charges, gain 1 flag.";
    assert_eq!(
        battle(&["Mine"], &[spy, "Ship|type ship|fleet"])
            .charge("Mine")
            .play("Spy")
            .flags(Enemy),
        1
    );
    assert!(!battle(&["Mine"], &[spy]).charge("Mine").pass().can_play("Spy"));
}

#[test]
fn only_a_unit_that_is_still_there_has_survived() {
    let theirs = ["Target|armor 2|ability When this unit survives an assault, gain 1 flag."];
    for (assault, flags) in [(1, 1), (2, 0)] {
        let mut scene = battle(&[&format!("Brute|charging|assault {assault}")], &theirs);
        assert_eq!(scene.assault("Brute", "Target").settle().flags(Enemy), flags);
    }
}

#[test]
fn a_unit_that_attacks_while_locked_does_not_become_locked() {
    let mine = ["Gun|locked", &watcher("one of your units becomes locked")];
    let mut scene = holding("BA: Shoot with one of your locked units.", &mine, &["Target|armor 9"]);
    assert_eq!(scene.settle().flags(Me), 0);
}

#[test]
fn a_player_who_is_made_to_choose_is_the_one_who_acts() {
    let flags_for = |verb: &str, event: &str| {
        let command = format!("BA: Your enemy {verb} one of their units.");
        let mine = [&watcher(event), &format!("Order|hand|command {command}")[..]];
        battle(&mine, &["Theirs"]).play("Order").settle().flags(Me)
    };
    assert_eq!(flags_for("locks", "your enemy locks one of their units"), 1);
    assert_eq!(flags_for("destroys", "your enemy destroys a unit"), 1);
    assert_eq!(flags_for("destroys", "you destroy a unit"), 0);
    assert_eq!(flags_for("locks", "you play a card or ability that locks a unit"), 1);
    assert_eq!(
        flags_for("locks", "your enemy plays a card or ability that locks a unit"),
        0
    );
}

#[test]
fn a_short_command_hand_is_still_the_command_hand() {
    let mut scene = battle_phase(&[&watcher("you draw your command hand"), "Card|deck"], &["Theirs"]);
    assert_eq!(scene.act(Fight(Left)).settle().flags(Me), 1);
}

#[test]
fn a_card_that_was_destroyed_stays_so_wherever_it_goes() {
    let order = "Order|hand|command BA: Deal 3 damage to an enemy unit. If it is destroyed, gain 1 flag.";
    let theirs = ["Target|ability When this unit is destroyed, return it to your hand."];
    let mut scene = battle(&["Mine", order], &theirs);
    assert_eq!(scene.play("Order").settle().hand(Enemy), ["Target"]);
    assert_eq!(scene.flags(Me), 1);
}

#[test]
fn a_special_assault_is_an_ability_that_is_played() {
    for (event, flags) in [("you play a card or ability", 1), ("you play a BA card or ability", 0)] {
        let mut scene = battle(
            &["Raider|charging|ability A: Draw a card.", &watcher(event)],
            &["Foe|locked"],
        );
        assert_eq!(scene.play("Raider").settle().flags(Me), flags, "{event}");
    }
}
