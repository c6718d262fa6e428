//! When things happen within an attack, an ability and a battle, and what waits for later.

use super::scene::*;

#[test]
fn after_an_assault_waits_for_its_damage_and_its_sweep() {
    let raider = "Raider|charging|assault 3|ability R: After this unit assaults, return it to its owner's hand.";
    let mut scene = battle(&[raider], &["A", "B"]);
    scene.assault("Raider", "A").choose("B").play("Raider");
    assert_eq!((scene.discarded(), scene.hand(Me)), (vec!["A", "B"], vec!["Raider"]));
}

#[test]
fn when_it_assaults_and_locks_to_assault_come_before_the_damage() {
    for event in ["When this unit assaults", "After this unit locks to assault"] {
        let raider = format!("Raider|charging|assault 1|ability R: {event}, gain 1 flag.");
        let mut scene = battle(&[&raider], &["A"]);
        scene.assault("Raider", "A").play("Raider");
        assert_eq!((scene.flags(Me), scene.discarded()), (1, vec![]), "{event}");
    }
}

#[test]
fn a_reaction_that_only_changes_the_attack_comes_in_time_for_it() {
    let raider = "Raider|charging|assault 1|ability R: After this unit assaults, it gets +2 assault.";
    assert_eq!(
        battle(&[raider], &["A|armor 3"])
            .assault("Raider", "A")
            .play("Raider")
            .resolve()
            .discarded(),
        ["A"]
    );
}

#[test]
fn a_sweep_deals_the_remaining_damage_although_an_aura_has_gone() {
    for (armor, left) in [(6, &["Brute"][..]), (7, &["Brute", "Next"])] {
        let theirs = [
            "Hex|ability Enemy units get -2 assault.",
            &format!("Next|armor {armor}"),
        ];
        let mut scene = battle(&["Brute|charging|assault 9"], &theirs);
        assert_eq!(scene.assault("Brute", "Hex").choose("Next").resolve().at(Left), left);
    }
}

#[test]
fn events_are_discarded_only_once_all_have_resolved() {
    let event = "Hoard|hand|command E: Gain 1 flag for every card in your hand.";
    for (their_flags, winner) in [(8, Some(Me)), (9, None)] {
        let mut scene = battle(
            &["Mine", event, event, event],
            &[&format!("Theirs|flags {their_flags}")],
        );
        assert_eq!(scene.end_battle().game.taken_by[Left], winner);
    }
}

#[test]
fn a_blocker_is_attacked() {
    let guard = "Guard|speed 1|ability When this unit is attacked, it gets +2 armor.";
    let mut scene = battle(&["Gun|firepower 2"], &["Target", guard]);
    assert_eq!(scene.shoot("Gun", "Target").choose("Guard").settle().discarded(), NONE);
}

#[test]
fn a_block_does_not_make_a_second_shot() {
    let gun = "Gun|ability When this unit shoots an enemy unit, gain 1 flag.";
    let mut scene = battle(&[gun], &["Target", "Guard|speed 1"]);
    assert_eq!(
        scene
            .shoot("Gun", "Target")
            .play("Gun")
            .choose("Guard")
            .settle()
            .flags(Me),
        1
    );
}

#[test]
fn a_sweep_does_not_lock_a_unit_again() {
    let mut scene = holding(
        "T: Rally an assaulting unit.",
        &["Brute|charging|assault 3"],
        &["A", "B"],
    );
    scene.assault("Brute", "A").play("Order").choose("B").resolve();
    assert_eq!((scene.position("Brute"), scene.at(Left)), (Ready, vec!["Brute"]));
}

#[test]
fn flags_that_are_not_there_cannot_pay() {
    let text = "BA Lose 2 flags: Lock all enemy units.";
    assert!(!holding(text, &["Mine|flags 1"], &["Theirs"]).can_play("Order"));
    assert_eq!(
        holding(text, &["Mine|flags 2"], &["Theirs"])
            .play("Order")
            .resolve()
            .flags(Me),
        0
    );
}

#[test]
fn a_rolled_cost_that_proves_too_high_ends_the_ability() {
    for (die, flags, position) in [(2, 3, Locked), (3, 0, Ready)] {
        let mine = ["A", "B", &format!("Top|deck|die {die}")];
        let mut scene = holding("BA Lock d6 of your units: Gain 3 flags.", &mine, &["Theirs"]);
        scene.play("Order").resolve();
        assert_eq!((scene.flags(Me), scene.position("A")), (flags, position));
        assert!(scene.is_battle_action_of(Enemy));
    }
}

const FRENZY: &str = "T: Any attacking unit gets +3 assault. At the end of this BA, destroy it.";

#[test]
fn the_end_of_the_battle_action_comes_after_the_sweep() {
    let mut scene = holding(FRENZY, &["Brute|charging"], &["A", "B"]);
    scene.assault("Brute", "A").play("Order").choose("B").resolve();
    assert_eq!(scene.discarded(), ["A", "B", "Brute", "Order"]);
}

#[test]
fn a_delayed_effect_comes_although_the_attack_was_broken_off() {
    let mut scene = holding(
        FRENZY,
        &["Brute|charging"],
        &["A|ability T: Return this unit to your hand."],
    );
    scene.assault("Brute", "A").play("Order").play("A").resolve();
    assert_eq!(
        (scene.discarded(), scene.hand(Enemy)),
        (vec!["Brute", "Order"], vec!["A"])
    );
}

#[test]
fn a_delayed_effect_misses_a_card_that_has_left() {
    let mut scene = holding(
        FRENZY,
        &["Brute|charging|ability T: Move this unit to another sector."],
        &["A"],
    );
    scene
        .assault("Brute", "A")
        .play("Order")
        .play("Brute")
        .act(Sector(Right))
        .resolve();
    assert_eq!(scene.at(Right), ["Brute"]);
}

#[test]
fn what_waits_for_the_end_of_the_battle_comes_before_flags_are_counted() {
    let text = "BA: Infiltrate a unit from your discard pile. At the end of the battle, destroy it.";
    let mut scene = holding(text, &["Ghost|discard|flags 2"], &["Theirs"]);
    assert_eq!(scene.play("Order").resolve().flags(Me), 2);
    assert_eq!(scene.end_battle().game.taken_by[Left], None);
}

#[test]
fn a_printed_limit_of_one_use_a_battle_action_is_the_usual_one() {
    let mut scene = battle(&["Gun|ability T: This unit gets +1 speed. Once per BA."], &["Theirs"]);
    assert!(!scene.charge("Gun").play("Gun").pass().can_play("Gun"));
    assert!(scene.resolve().charge("Theirs").pass().can_play("Gun"));
}

#[test]
fn a_reaction_can_be_limited_to_once_a_battle_action() {
    let vulture = "Vulture|ability When an enemy unit is destroyed, gain 1 flag. Once per BA.";
    let mut scene = holding("BA: Destroy all enemy units.", &[vulture], &["A", "B"]);
    assert_eq!(scene.play("Order").settle().flags(Me), 1);
}

#[test]
fn a_limit_lasts_for_its_period() {
    for (period, is_back) in [("battle", true), ("turn", false), ("game", false)] {
        let ship = format!("Ship|type ship|fleet|ability BA: Gain 1 flag. Once per {period}.");
        let mut scene = battle(&[&ship, "A", "B|middle"], &["C", "D|middle"]);
        assert!(!scene.play("Ship").resolve().pass().can_play("Ship"));
        assert_eq!(
            scene.end_battle().act(Fight(Middle)).pass().can_play("Ship"),
            is_back,
            "{period}"
        );
    }
}

#[test]
fn each_copy_in_play_has_a_limit_of_its_own() {
    let bell = "Bell|ability BA: Gain 1 flag. Once per battle.";
    let mut scene = battle(&[bell, bell], &["Theirs"]);
    scene.play("Bell").resolve().pass().play("Bell").resolve().pass();
    assert_eq!((scene.flags(Me), scene.can_play("Bell")), (2, false));
}

#[test]
fn a_card_that_is_spared_is_not_destroyed_and_allows_no_sweep() {
    let theirs = [
        "Medic|ability R: When one of your other units would be destroyed, lock it instead.",
        "Mourner|ability When a unit is destroyed, gain 1 flag.",
        "Hero",
    ];
    let mut scene = battle(&["Brute|charging|assault 5"], &theirs);
    scene.assault("Brute", "Hero").play("Medic").settle();
    assert_eq!(
        (scene.position("Hero"), scene.discarded(), scene.flags(Enemy)),
        (Locked, vec![], 0)
    );
    assert!(scene.is_battle_action_of(Enemy));
}

#[test]
fn a_card_that_flees_from_lethal_damage_allows_no_sweep() {
    let theirs = [
        "Coward|ability R: When this unit takes damage, return it to your hand.",
        "Next",
    ];
    let mut scene = battle(&["Brute|charging|assault 5"], &theirs);
    scene.assault("Brute", "Coward").play("Coward").resolve();
    assert_eq!(scene.hand(Enemy), ["Coward"]);
    assert!(scene.is_battle_action_of(Enemy));
}

#[test]
fn a_card_is_destroyed_if_nobody_spares_it() {
    let theirs = ["A|ability R: When this unit would be destroyed, lock it instead.", "B"];
    let text = "BA: Destroy all enemy units. Gain 1 flag for each unit destroyed this way.";
    assert_eq!(holding(text, &[], &theirs).play("Order").resolve().flags(Me), 2);
    assert_eq!(
        holding(text, &[], &theirs).play("Order").play("A").resolve().flags(Me),
        1
    );
}

#[test]
fn an_attack_that_is_ended_deals_no_damage() {
    let mut scene = battle(&["Gun|firepower 3"], &["Smoke|ability T: End the attack."]);
    scene.shoot("Gun", "Smoke").play("Smoke").resolve();
    assert_eq!((scene.discarded(), scene.position("Gun")), (vec![], Locked));
}
