//! Shooting, charging, assaulting, blocking and counterattacks.

use super::scene::*;

#[test]
fn only_unlocked_units_shoot_only_ready_ones_charge_and_only_charging_ones_assault() {
    let scene = battle(
        &["Ready", "Charging|charging", "Locked|locked", "Wall|type asset"],
        &["Foe"],
    );
    let [ready, charging] = ["Ready", "Charging"].map(|name| scene.card(name));
    assert_eq!(
        scene.actions(),
        [Shoot(charging), Assault(charging), Shoot(ready), Charge(ready), Pass]
    );
}

#[test]
fn units_and_assets_can_be_attacked_but_not_ships() {
    let mut scene = battle(&["Gun"], &["Foe", "Wall|type asset", "Cruiser|type ship|fleet"]);
    assert_eq!(scene.act(Shoot(scene.card("Gun"))).choices(), ["Foe", "Wall"]);
}

#[test]
fn damage_never_carries_over_and_bonuses_end_with_the_battle_action() {
    let mut scene = battle(
        &[
            "A|firepower 1",
            "B|firepower 2",
            "Aim|hand|command T: Your units get +1 firepower.",
        ],
        &["Foe|armor 3"],
    );
    scene
        .shoot("A", "Foe")
        .play("Aim")
        .resolve()
        .pass()
        .shoot("B", "Foe")
        .resolve();
    assert_eq!(scene.discarded(), ["Aim"]);
}

#[test]
fn armor_0_takes_1_damage_and_no_stat_goes_below_0() {
    assert_eq!(
        battle(&["Unarmed"], &["Foe|armor 0"])
            .shoot("Unarmed", "Foe")
            .resolve()
            .discarded(),
        NONE
    );
    let mut scene = battle(
        &["Gun|firepower 1", "Hex|hand|command T: Any enemy unit gets -5 armor."],
        &["Foe|armor 2"],
    );
    assert_eq!(scene.shoot("Gun", "Foe").play("Hex").stat("Foe", Stat::Armor), 0);
    assert_eq!(scene.resolve().discarded(), ["Foe", "Hex"]);
}

#[test]
fn the_target_a_locked_unit_and_an_asset_never_block() {
    let theirs = [
        "Target|charging|speed 9",
        "Locked|locked|speed 9",
        "Wall|type asset",
        "Ready|speed 9",
        "Slow|charging",
    ];
    assert_eq!(battle(&["Gun"], &theirs).shoot("Gun", "Target").choices(), ["Ready"]);
    assert_eq!(
        battle(&["Blade|charging|speed 5"], &theirs)
            .assault("Blade", "Target")
            .choices(),
        ["Slow"]
    );
}

#[test]
fn an_attack_ends_at_once_when_either_side_is_destroyed_in_tactics() {
    let theirs = [
        "Foe",
        "Ambush|hand|command T: Destroy the attacking unit.",
        "Spare|hand|command T: Draw 1 card.",
    ];
    let mut scene = battle(&["Gun|firepower 9"], &theirs);
    scene.shoot("Gun", "Foe").pass().play("Ambush");
    assert!(scene.is_battle_action_of(Enemy));
    assert_eq!(scene.at(Left), ["Foe"]);

    let mut scene = battle(
        &[
            "Blade|charging|assault 9",
            "Snipe|hand|command T: Destroy the defending unit.",
        ],
        &["Foe", "Other"],
    );
    assert!(
        scene.assault("Blade", "Foe").play("Snipe").is_battle_action_of(Enemy),
        "no damage, so no sweep"
    );
}

#[test]
fn a_sweep_needs_damage_left_over_from_a_unit_and_comes_once() {
    let blade = ["Blade|charging|assault 3"];
    let theirs = ["Exact|armor 3", "Weak", "Weaker", "Weakest", "Wall|type asset"];
    assert!(
        battle(&blade, &theirs)
            .assault("Blade", "Exact")
            .resolve()
            .is_battle_action_of(Enemy)
    );
    assert!(
        battle(&blade, &theirs)
            .assault("Blade", "Wall")
            .resolve()
            .is_battle_action_of(Enemy)
    );
    let mut scene = battle(&blade, &theirs);
    assert_eq!(
        scene.assault("Blade", "Weak").resolve().choices(),
        ["Exact", "Weaker", "Weakest"]
    );
    assert!(scene.choose("Weaker").resolve().is_battle_action_of(Enemy));
    assert_eq!(scene.discarded(), ["Weak", "Weaker"]);
}

#[test]
fn a_shot_never_sweeps_and_a_sweep_may_be_declined() {
    assert!(
        battle(&["Gun|firepower 9"], &["A", "B"])
            .shoot("Gun", "A")
            .resolve()
            .is_battle_action_of(Enemy)
    );
    assert_eq!(
        battle(&["Blade|charging|assault 9"], &["A", "B"])
            .assault("Blade", "A")
            .resolve()
            .pass()
            .discarded(),
        ["A"]
    );
}

#[test]
fn a_sweep_can_be_blocked() {
    let mut scene = battle(&["Blade|charging|assault 5"], &["A", "B", "Guard|charging|armor 9"]);
    scene
        .assault("Blade", "A")
        .resolve()
        .choose("B")
        .choose("Guard")
        .resolve();
    assert_eq!((scene.discarded(), scene.position("Guard")), (vec!["A"], Locked));
}

#[test]
fn a_sweep_works_out_versus_bonuses_anew_and_keeps_the_others() {
    let mine = ["Blade|charging|assault 4|ability +2 assault vs. infantry units. T: This unit gets +1 assault."];
    let theirs = [
        "First|keywords Infantry|armor 3",
        "Troops|keywords Infantry|armor 9",
        "Tank|armor 9",
    ];
    for (target, assault) in [("Troops", 4), ("Tank", 2)] {
        let mut scene = battle(&mine, &theirs);
        scene.assault("Blade", "First").play("Blade").resolve().choose(target);
        assert_eq!(scene.stat("Blade", Stat::Assault), assault);
        assert!(
            !scene.can_play("Blade"),
            "a tactic in play is used once a battle action"
        );
    }
}

#[test]
fn a_counterattack_matches_the_attack_and_strikes_even_when_locked_or_destroyed() {
    let guard = [
        "Guard|locked|firepower 1|assault 3|armor 2|ability Counterattack",
        "Other",
    ];
    let mine = ["Attacker|charging|firepower 2|assault 9|armor 3"];
    assert_eq!(
        battle(&mine, &guard).shoot("Attacker", "Guard").resolve().discarded(),
        ["Guard"]
    );
    let mut scene = battle(&mine, &guard);
    assert_eq!(
        scene.assault("Attacker", "Guard").resolve().discarded(),
        ["Attacker", "Guard"]
    );
    assert!(scene.is_battle_action_of(Enemy), "a destroyed unit does not sweep");
}

#[test]
fn a_counterattack_needs_damage_dealt() {
    assert_eq!(
        battle(&["Unarmed"], &["Guard|firepower 9|ability Counterattack"])
            .shoot("Unarmed", "Guard")
            .resolve()
            .discarded(),
        NONE
    );
}

const RAIDER: &str = "Raider|charging|assault 3|armor 2|ability A: Draw 1 card.";

#[test]
fn a_blocked_special_assault_needs_more_damage_than_armor() {
    let mut scene = battle(&[RAIDER, "Card|deck"], &["Guard|charging|armor 3"]);
    scene.play("Raider").choose("Guard").resolve();
    assert_eq!((scene.discarded(), scene.hand(Me)), (vec!["Guard"], vec![]));
}

#[test]
fn a_blocked_special_assault_sweeps_or_resolves_but_not_both() {
    let mut scene = battle(&[RAIDER, "Card|deck"], &["Guard|charging|armor 2", "Other"]);
    scene.play("Raider").choose("Guard").resolve().choose("Other").resolve();
    assert_eq!((scene.discarded(), scene.hand(Me)), (vec!["Guard", "Other"], vec![]));
}

#[test]
fn a_special_assault_dies_with_its_unit() {
    let mut scene = battle(
        &[RAIDER, "Card|deck"],
        &["Guard|charging|assault 2|ability Counterattack"],
    );
    scene.play("Raider").choose("Guard").resolve();
    assert_eq!((scene.discarded(), scene.hand(Me)), (vec!["Guard", "Raider"], vec![]));
}

#[test]
fn a_failed_special_assault_still_locks_the_unit_and_is_never_blocked() {
    let mut scene = battle(
        &["Raider|charging|ability A (6+): Draw 1 card.", "Roll|deck"],
        &["Guard|charging"],
    );
    assert!(scene.play("Raider").is_battle_action_of(Enemy));
    assert_eq!(scene.position("Raider"), Locked);
}

#[test]
fn a_special_assault_needs_a_charge_and_cannot_pay_with_its_own_lock() {
    assert!(!battle(&["Raider|ability A: Draw 1 card."], &["Foe"]).can_play("Raider"));
    assert!(
        !battle(
            &["Raider|charging|ability A Lock one of your units: Draw 1 card."],
            &["Foe"]
        )
        .can_play("Raider")
    );
}

#[test]
fn tactics_follow_a_charge_but_not_a_pass() {
    let mine = ["Unit", "Trick|hand|command T: Draw 1 card."];
    assert!(battle(&mine, &["Foe"]).charge("Unit").can_play("Trick"));
    assert!(battle(&mine, &["Foe"]).pass().is_battle_action_of(Enemy));
}

#[test]
fn a_player_who_passed_may_play_a_tactic_after_the_other_does() {
    let mut scene = battle(
        &["Unit", "Mine|hand|command T: Draw 1 card."],
        &["Foe", "Theirs|hand|command T: Lock all assets."],
    );
    assert!(scene.charge("Unit").pass().play("Theirs").can_play("Mine"));
}

#[test]
fn a_tactics_step_ends_after_50_tactics() {
    let mut scene = battle(
        &["Gun|ability T: This unit gets +1 firepower. Unlimited."],
        &["Foe|armor 50"],
    );
    scene.shoot("Gun", "Foe");
    (0..50).for_each(|_| _ = scene.play("Gun"));
    assert_eq!((scene.discarded(), scene.game.limits.tactics), (vec!["Foe"], 1));
}
