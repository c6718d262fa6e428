//! Further and skipped battle actions, attacks that are made as effects, and blocks that abilities allow.

use super::scene::*;

#[test]
fn further_battle_actions_add_up() {
    let mine = ["Drum|ability BA Lock: Take another BA.", "A", "B"];
    let mut scene = holding("BA: Take 2 more BAs.", &mine, &["Theirs"]);
    scene
        .play("Order")
        .resolve()
        .play("Drum")
        .resolve()
        .charge("A")
        .resolve();
    assert!(scene.is_battle_action_of(Me));
    assert!(scene.charge("B").resolve().is_battle_action_of(Enemy));
}

#[test]
fn a_pass_gives_up_further_actions_and_counts_once() {
    let mut scene = holding("BA: Take 3 more BAs.", &["Mine"], &["Theirs"]);
    assert!(scene.play("Order").resolve().pass().is_battle_action_of(Enemy));
    assert!(
        scene
            .charge("Theirs")
            .resolve()
            .charge("Mine")
            .resolve()
            .is_battle_action_of(Enemy)
    );
}

#[test]
fn a_skipped_action_is_no_pass() {
    let mut scene = holding("BA: Your enemy skips their next BA.", &["Mine"], &["Theirs"]);
    assert!(scene.play("Order").resolve().is_battle_action_of(Me));
    assert!(scene.pass().is_battle_action_of(Enemy));
}

#[test]
fn further_actions_count_towards_the_limit_of_200() {
    let mut scene = battle(&["Drum|ability BA: Take another BA."], &["Theirs"]);
    for _ in 0..200 {
        scene.play("Drum").resolve();
    }
    assert_eq!(scene.game.limits.battle_actions, 1);
}

#[test]
fn a_pass_counts_as_your_first_battle_action() {
    let text = "BA: Gain 1 flag if this is your first BA.";
    assert_eq!(holding(text, &[], &["Theirs"]).play("Order").resolve().flags(Me), 1);
    assert_eq!(
        holding(text, &[], &["Theirs"])
            .pass()
            .charge("Theirs")
            .play("Order")
            .resolve()
            .flags(Me),
        0
    );
}

#[test]
fn an_ability_can_be_for_the_enemys_battle_actions_only() {
    let mine = ["Mine|ability T: Gain 1 flag. Only usable during an enemy BA."];
    let mut scene = battle(&mine, &["Theirs"]);
    assert!(!scene.charge("Mine").can_play("Mine"));
    assert!(scene.resolve().charge("Theirs").pass().can_play("Mine"));
}

#[test]
fn an_attack_as_an_effect_has_its_block_and_its_tactics() {
    let mine = [
        "Gun|locked|firepower 1",
        "Aim|hand|command T: Any shooting unit gets +1 firepower.",
    ];
    let mut scene = holding(
        "BA: Shoot with one of your locked units.",
        &mine,
        &["Target", "Guard|speed 1|armor 2"],
    );
    scene
        .play("Order")
        .resolve()
        .shoot("Gun", "Target")
        .choose("Guard")
        .play("Aim")
        .resolve();
    assert_eq!(scene.at(Left), ["Gun", "Target"]);
    assert!(scene.is_battle_action_of(Enemy));
}

#[test]
fn a_unit_that_is_told_to_assault_needs_no_charge_and_ends_locked() {
    let mut scene = holding("BA: Assault with one of your units.", &["Brute|assault 2"], &["A", "B"]);
    scene
        .play("Order")
        .resolve()
        .assault("Brute", "A")
        .choose("B")
        .resolve();
    assert_eq!((scene.at(Left), scene.position("Brute")), (vec!["Brute"], Locked));
}

#[test]
fn an_attack_as_an_effect_comes_after_the_other_effects_and_before_delayed_ones() {
    let text = "BA: Shoot with one of your units. It gets +2 firepower. At the end of this BA, destroy it.";
    let mut scene = holding(text, &["Gun"], &["Target|armor 2"]);
    assert_eq!(
        scene.play("Order").resolve().shoot("Gun", "Target").resolve().at(Left),
        NONE
    );
}

#[test]
fn a_battle_action_holds_20_attacks_as_effects_at_most() {
    let gun = "Gun|ability When this unit shoots, shoot with this unit.";
    let mut scene = battle(&[gun], &["Target"]);
    let mut shots = 0;
    while !scene.is_battle_action_of(Enemy) {
        scene.shoot("Gun", "Target").settle();
        shots += 1;
    }
    assert_eq!(shots, 21);
}

#[test]
fn leave_to_block_lifts_only_the_demand_that_it_names() {
    let blockers = |leave: &str| {
        let target = format!("Target|speed 9|ability Your units may block {leave}.");
        let theirs = [&target, "Slow", "Tired|locked|speed 9", "Slow and tired|locked"];
        battle(&["Gun|speed 2"], &theirs)
            .shoot("Gun", "Target")
            .choices()
            .join(", ")
    };
    assert_eq!(blockers("regardless of speed"), "Slow");
    assert_eq!(blockers("while locked"), "Tired");
}

#[test]
fn a_unit_that_an_ability_makes_block_ends_locked() {
    let theirs = [
        "Target",
        "Guard|armor 9|ability R: When an enemy unit assaults, block with this unit.",
    ];
    let mut scene = battle(&["Brute|charging|assault 2"], &theirs);
    scene.assault("Brute", "Target").play("Guard").resolve();
    assert_eq!((scene.discarded(), scene.position("Guard")), (vec![], Locked));
}

#[test]
fn an_attack_is_blocked_only_once() {
    let guard = |name: &str| format!("{name}|ability R: When an enemy unit shoots, block with one of your units.");
    let mut scene = battle(&["Gun"], &["Target", &guard("First"), &guard("Second")]);
    assert!(scene.shoot("Gun", "Target").pass().can_play("Second"));
    assert!(!scene.play("First").choose("First").pass().can_play("Second"));
}
