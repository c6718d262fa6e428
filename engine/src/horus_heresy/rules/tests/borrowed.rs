//! Abilities that are copied, granted, cancelled or lost.

use super::scene::*;

#[test]
fn a_copy_has_the_effects_without_the_costs_and_you_are_its_player() {
    let theirs = [
        "Bell|ability BA Lock, (6+): Gain 2 flags.",
        "Mute",
        "Drum|ability T: Gain 1 flag.",
    ];
    let mut scene = holding("BA: Copy the ability of an enemy unit.", &[], &theirs);
    scene.play("Order").resolve();
    assert_eq!(
        (scene.flags(Me), scene.flags(Enemy), scene.position("Bell")),
        (2, 0, Ready)
    );
}

#[test]
fn a_granted_ability_is_as_if_printed_on_the_card() {
    let school = r#"School|type asset|ability Your units gain "BA Lock: Gain 1 flag.""#;
    let mut scene = battle(&[school, "Pupil"], &["Theirs"]);
    assert!(!scene.can_play("School"));
    scene.play("Pupil").resolve();
    assert_eq!((scene.flags(Me), scene.position("Pupil")), (1, Locked));
    assert!(!scene.can_play("Theirs"));
}

#[test]
fn a_granted_ability_goes_with_the_card_that_grants_it() {
    let school = r#"School|type asset|ability Your units gain "BA: Gain 1 flag.""#;
    let mut scene = battle(&[school, "Pupil"], &["Gun|firepower 1"]);
    assert!(!scene.pass().shoot("Gun", "School").resolve().can_play("Pupil"));
}

#[test]
fn a_card_reacts_to_its_own_destruction_with_an_ability_that_it_was_granted() {
    let school = r#"School|type asset|ability Your infantry units gain "When this unit is destroyed, gain 1 flag.""#;
    let mut scene = holding(
        "BA: Destroy all enemy units.",
        &[],
        &[school, "Pupil|keywords Infantry", "Other"],
    );
    assert_eq!(scene.play("Order").settle().flags(Enemy), 1);
}

#[test]
fn a_card_that_had_lost_its_abilities_does_not_react_to_its_own_destruction() {
    let text = "BA: One enemy unit loses all abilities. Destroy it.";
    let mut scene = holding(text, &[], &["Martyr|ability When this unit is destroyed, gain 1 flag."]);
    scene.play("Order").settle();
    assert_eq!((scene.at(Left), scene.flags(Enemy)), (vec![], 0));
}

#[test]
fn a_card_that_loses_its_abilities_keeps_its_keywords() {
    let theirs = ["Hero|firepower 1|ability Counterattack. +2 armor.\nT: Gain 1 flag."];
    let mut scene = holding(
        "T: Any defending unit loses all abilities.",
        &["Gun|firepower 1"],
        &theirs,
    );
    assert!(!scene.shoot("Gun", "Hero").play("Order").can_play("Hero"));
    assert_eq!(scene.resolve().at(Left), NONE);
}

#[test]
fn counterattack_against_some_cards_holds_as_a_versus_bonus_does() {
    let theirs = ["Trap|armor 5|firepower 1|ability This unit gains counterattack vs. infantry units."];
    for (keyword, discarded) in [("Infantry", &["Gun"][..]), ("Vehicle", &[])] {
        let mut scene = battle(&[&format!("Gun|firepower 1|keywords {keyword}")], &theirs);
        assert_eq!(scene.shoot("Gun", "Trap").resolve().discarded(), discarded);
    }
}

#[test]
fn a_cancelled_ability_has_no_effect_and_its_costs_stay_paid() {
    let theirs = ["Veto|ability R: When your enemy plays a tactic card, cancel it."];
    let mut scene = holding("T Discard 1 card: Gain 2 flags.", &["Mine", "Spare|hand"], &theirs);
    scene.charge("Mine").play("Order").play("Veto").resolve();
    assert_eq!((scene.flags(Me), scene.discarded()), (0, vec!["Order", "Spare"]));
}

#[test]
fn a_cancelled_battle_action_is_spent() {
    let theirs = ["Veto|ability R: When your enemy plays a BA card, cancel it."];
    let mut scene = holding("BA: Gain 2 flags.", &["Mine"], &theirs);
    scene.play("Order").play("Veto").resolve();
    assert!(scene.is_battle_action_of(Enemy) && scene.flags(Me) == 0);
}

#[test]
fn a_cancellation_can_be_cancelled() {
    let theirs = ["Veto|hand|command R: When your enemy plays a tactic card, cancel it."];
    let mine = ["Mine|ability R: When your enemy plays a reaction, cancel it."];
    let mut scene = holding("T: Gain 2 flags.", &mine, &theirs);
    assert_eq!(
        scene
            .charge("Mine")
            .play("Order")
            .play("Veto")
            .play("Mine")
            .resolve()
            .flags(Me),
        2
    );
}
