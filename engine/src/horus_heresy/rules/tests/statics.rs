//! Abilities that are always on.

use super::scene::*;

#[test]
fn a_static_ability_reaches_the_cards_that_it_names_while_its_card_is_in_play() {
    let mine = [
        "Sergeant|keywords Infantry|ability Your other infantry units get +1 armor.",
        "Troops|keywords Infantry",
        "Tank",
    ];
    let mut scene = battle(&mine, &["Foe|keywords Infantry|firepower 1"]);
    assert_eq!(
        ["Sergeant", "Troops", "Tank", "Foe"].map(|name| scene.stat(name, Stat::Armor)),
        [1, 2, 1, 1]
    );
    assert_eq!(
        scene
            .pass()
            .shoot("Foe", "Sergeant")
            .resolve()
            .stat("Troops", Stat::Armor),
        1
    );
}

#[test]
fn a_static_ability_comes_from_the_fleet_but_not_from_another_sector() {
    let mine = [
        "Unit",
        "Cruiser|type ship|fleet|ability Your units get +1 speed.",
        "Far|middle|ability Your units get +5 speed.",
    ];
    assert_eq!(battle(&mine, &["Foe"]).stat("Unit", Stat::Speed), 1);
}

#[test]
fn a_static_condition_follows_the_table() {
    let mut scene = battle(
        &["Unit|ability +2 armor while charging. This unit gets +X speed. X = the number of enemy units."],
        &["A", "B"],
    );
    assert_eq!(
        [scene.stat("Unit", Stat::Armor), scene.stat("Unit", Stat::Speed)],
        [1, 2]
    );
    assert_eq!(scene.charge("Unit").stat("Unit", Stat::Armor), 3);
}

#[test]
fn static_flags_make_a_flag_unit_and_count_for_victory() {
    let mine = ["Unit", "Banner|type asset|ability Your units get +2 flags."];
    assert!(
        battle(&mine, &["Foe", "Snipe|hand|command BA: Destroy one enemy flag unit."])
            .pass()
            .can_play("Snipe")
    );
    assert_eq!(battle(&mine, &["Foe"]).end_battle().game.taken_by[Left], Some(Me));
}

#[test]
fn a_static_ability_can_give_counterattack() {
    let theirs = [
        "Guard|firepower 1|armor 9",
        "Drum|type asset|ability Your units gain counterattack.",
    ];
    assert_eq!(
        battle(&["Gun|firepower 1"], &theirs)
            .shoot("Gun", "Guard")
            .resolve()
            .discarded(),
        ["Gun"]
    );
}

#[test]
fn bans_stop_blocks_and_attacks() {
    let theirs = [
        "Target",
        "Fast|speed 5",
        "Coward|speed 5|ability This unit cannot block.",
        "Ghost|ability This unit cannot be shot.",
    ];
    let mut scene = battle(&["Gun"], &theirs);
    assert_eq!(
        scene.act(Shoot(scene.card("Gun"))).choices(),
        ["Coward", "Fast", "Target"]
    );
    assert_eq!(scene.choose("Target").choices(), ["Fast"]);
    assert_eq!(
        battle(&["Gun|ability This unit cannot be blocked."], &theirs)
            .shoot("Gun", "Target")
            .choices(),
        NONE
    );
}

#[test]
fn a_bonus_can_hold_against_one_kind_of_attack() {
    let mine = ["Both|charging|firepower 1|assault 1"];
    let theirs = ["Dug In|ability +1 armor vs. shooting."];
    assert_eq!(
        battle(&mine, &theirs).shoot("Both", "Dug In").resolve().discarded(),
        NONE
    );
    assert_eq!(
        battle(&mine, &theirs).assault("Both", "Dug In").resolve().discarded(),
        ["Dug In"]
    );
}

#[test]
fn a_sectors_ability_applies_once_to_both_players() {
    for text in [
        "All units get +1 armor.",
        "Your units get +1 armor.",
        "Enemy units get +1 armor.",
    ] {
        let left = format!("{}|ability {text} BA: Draw 1 card.", SECTORS[0]);
        let mut scene = Scene::laid_out([&left, SECTORS[1], SECTORS[2]], &["Unit"], &["Foe"]).fighting();
        assert_eq!(
            [scene.stat("Unit", Stat::Armor), scene.stat("Foe", Stat::Armor)],
            [2, 2],
            "{text}"
        );
        assert!(scene.can_play("Left") && scene.pass().can_play("Left"));
    }
}

#[test]
fn a_static_ability_sees_the_flags_and_stats_that_another_gives() {
    let banner = "Banner|type asset|ability Your units get +1 flag.";
    let plating = "Plating|type asset|ability Your flag units get +2 armor.";
    assert_eq!(battle(&["Unit", plating], &["Foe"]).stat("Unit", Stat::Armor), 1);
    assert_eq!(
        battle(&["Unit", plating, banner], &["Foe"]).stat("Unit", Stat::Armor),
        3
    );

    let leader = "Leader|ability +1 speed for each enemy unit with 3 or more speed.";
    let theirs = ["Foe|speed 2", "Fuel|type asset|ability Your units get +1 speed."];
    assert_eq!(battle(&[leader], &theirs).stat("Leader", Stat::Speed), 1);
}

#[test]
fn a_static_ability_does_not_undo_itself() {
    let mine = [
        "Unit|speed 2",
        "Fuel|type asset|ability Your units with 2 or less speed get +1 speed.",
    ];
    assert_eq!(battle(&mine, &["Foe"]).stat("Unit", Stat::Speed), 3);
}

#[test]
fn static_abilities_that_ask_about_each_other_come_to_an_answer() {
    let mine = [
        "Unit|flags 1",
        "Plating|type asset|ability Your flag units get +2 armor.",
        "Banner|type asset|ability Your units with 3 or more armor get +1 flag.",
        "Jammer|type asset|ability Enemy flag units lose all abilities.",
    ];
    let scene = battle(&mine, &["Foe|flags 1|ability +1 armor for each flag unit."]);
    assert_eq!(
        [scene.stat("Unit", Stat::Armor), scene.stat("Unit", Stat::Flags)],
        [3, 2]
    );
    assert_eq!(scene.stat("Foe", Stat::Armor), 1);
}

#[test]
fn speed_against_some_units_counts_against_those_that_would_block() {
    let theirs = ["Target", "Bike|speed 2|keywords Vehicle", "Runner|speed 2"];
    let mut scene = battle(&["Gun|ability This unit gets +2 speed vs. vehicle units."], &theirs);
    assert_eq!(scene.shoot("Gun", "Target").choices(), ["Runner"]);
}
