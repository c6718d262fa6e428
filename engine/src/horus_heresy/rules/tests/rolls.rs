//! Modifiers, fixed rolls, standing changes to rolls, tables of results, and stats that are rolled.

use super::scene::*;

/// I have played a card that gains as many flags as I roll. My deck holds a 2, then a 5.
fn rolling(mine: &[&str], theirs: &[&str]) -> Scene {
    let mine = [mine, &["Two|deck|die 2", "Five|deck|die 5"]].concat();
    let mut scene = holding("BA: Gain d6 flags.", &mine, &[theirs, &["Theirs"]].concat());
    scene.play("Order");
    scene
}

/// The same, with a test of 4 or more that gains one flag.
fn testing(mine: &[&str], theirs: &[&str]) -> Scene {
    let mine = [mine, &["Two|deck|die 2", "Five|deck|die 5"]].concat();
    let mut scene = holding("BA (4+): Gain 1 flag.", &mine, &[theirs, &["Theirs"]].concat());
    scene.play("Order");
    scene
}

#[test]
fn standing_changes_add_up_and_a_roll_may_pass_6_but_not_0() {
    let charm = "Charm|ability Your rolls get +3.";
    assert_eq!(rolling(&[charm, charm], &[]).resolve().flags(Me), 8);
    assert_eq!(
        rolling(&["Mine|flags 1"], &["Hex|ability Your enemy's rolls get -4."])
            .resolve()
            .flags(Me),
        1
    );
}

#[test]
fn a_standing_change_to_tests_leaves_other_rolls_alone() {
    let charm = "Charm|ability Your tests get +2.";
    assert_eq!(rolling(&[charm], &[]).resolve().flags(Me), 2);
    assert_eq!(testing(&[charm], &[]).resolve().flags(Me), 1);
}

#[test]
fn a_standing_change_comes_before_modifiers_and_again_after_a_reroll() {
    let charm = "Charm|ability Your rolls get +1.";
    assert_eq!(
        rolling(&[charm, "Luck|ability M: Reroll your roll."], &[])
            .play("Luck")
            .resolve()
            .flags(Me),
        6
    );
    assert_eq!(
        rolling(&[charm, "Luck|ability M: Change your roll to 4."], &[])
            .play("Luck")
            .resolve()
            .flags(Me),
        4
    );
}

#[test]
fn a_modifier_may_go_either_way() {
    for (option, flags) in [(Accept, 3), (Pass, 1)] {
        let mut scene = rolling(&["Luck|ability M: Add or subtract 1 from any roll."], &[]);
        assert_eq!(scene.play("Luck").act(option).resolve().flags(Me), flags);
    }
}

#[test]
fn a_modifier_can_wait_for_a_number_or_for_a_roll_that_is_no_test() {
    assert!(testing(&["Luck|ability M: After you roll a 2, reroll."], &[]).can_play("Luck"));
    assert!(!testing(&["Luck|ability M: After you roll a 1, reroll."], &[]).can_play("Luck"));
    let luck = "Luck|ability M: +2 to any non-test roll.";
    assert!(!testing(&[luck], &[]).can_play("Luck"));
    assert_eq!(rolling(&[luck], &[]).play("Luck").resolve().flags(Me), 4);
}

#[test]
fn a_modifier_can_settle_a_test() {
    assert_eq!(
        testing(&["Luck|ability M: Your test automatically passes."], &[])
            .play("Luck")
            .resolve()
            .flags(Me),
        1
    );
}

#[test]
fn what_hangs_on_a_modified_test_waits_for_the_last_modifier() {
    let luck = "Luck|ability M: Reroll any test. If it passes, gain 2 flags.";
    assert_eq!(testing(&[luck], &[]).play("Luck").resolve().flags(Me), 3);
    let mut scene = testing(&[luck], &["Hex|ability M: -2 to any roll."]);
    assert_eq!(scene.play("Luck").play("Hex").resolve().flags(Me), 0);
}

#[test]
fn a_fixed_roll_turns_over_no_card_and_can_still_be_modified() {
    let mut scene = rolling(
        &["Fate|ability M: Before you roll, set the roll to 4."],
        &["Hex|ability M: -1 to any roll."],
    );
    scene.play("Fate").play("Hex").resolve();
    assert_eq!((scene.flags(Me), scene.deck(Me)), (3, vec!["Two", "Five"]));
}

#[test]
fn an_ability_can_add_to_its_own_roll() {
    let text = "BA (4+): Gain 1 flag. You get +1 to this roll for each of your units.";
    for (mine, flags) in [(&["Top|deck|die 2", "A"][..], 0), (&["Top|deck|die 2", "A", "B"], 1)] {
        assert_eq!(
            holding(text, mine, &["Theirs"]).play("Order").resolve().flags(Me),
            flags
        );
    }
}

#[test]
fn a_reaction_sees_a_roll_after_its_modifiers() {
    let omen = "Omen|ability When your enemy rolls a 3, gain 1 flag.";
    let luck = "Luck|ability M: +1 to your roll.";
    assert_eq!(rolling(&[luck], &[omen]).settle().flags(Enemy), 0);
    assert_eq!(rolling(&[luck], &[omen]).play("Luck").settle().flags(Enemy), 1);
}

#[test]
fn a_failures_effect_replaces_the_main_one_and_has_no_tactics_step() {
    let text = "BA (4+): Gain 2 flags. If the test fails, lock all of your units.";
    let mut scene = holding(text, &["Mine", "Top|deck|die 3"], &["Theirs"]);
    assert!(scene.play("Order").is_battle_action_of(Enemy));
    assert_eq!((scene.flags(Me), scene.position("Mine")), (0, Locked));
    let mut scene = holding(text, &["Mine", "Top|deck|die 4"], &["Theirs"]);
    scene.play("Order").resolve();
    assert_eq!((scene.flags(Me), scene.position("Mine")), (2, Ready));
}

#[test]
fn the_enemy_rolls_from_their_own_deck_for_each_card_in_the_order_they_like() {
    let text = "BA: Your enemy rolls for each of their units. On a 1-2, destroy it.";
    let mut scene = holding(text, &["Mine|deck"], &["A", "B", "Low|deck|die 1", "High|deck|die 6"]);
    assert_eq!(scene.play("Order").resolve().game.to_act(), Some(Enemy));
    scene.choose("B");
    assert_eq!((scene.at(Left), scene.deck(Me)), (vec!["A"], vec!["Mine"]));
}

#[test]
fn each_roll_of_a_loop_can_be_modified_and_is_applied_before_the_next() {
    let text = "BA: Roll for each enemy unit. On a 3+, destroy it.";
    let mine = [
        "Luck|ability M: +1 to your roll.",
        "First|deck|die 2",
        "Second|deck|die 2",
    ];
    let mut scene = holding(text, &mine, &["A", "B"]);
    assert_eq!(
        scene.play("Order").choose("A").play("Luck").pass().pass().at(Left),
        ["B", "Luck"]
    );
    assert_eq!(scene.play("Luck").resolve().at(Left), ["Luck"]);
}

#[test]
fn both_players_can_roll_against_each_other() {
    for (die, flags) in [(2, 1), (3, 0), (4, 0)] {
        let text = "BA: Each player rolls. If you rolled higher, gain 1 flag.";
        let mut scene = holding(text, &["Mine|deck|die 3"], &[&format!("Theirs|deck|die {die}")]);
        assert_eq!(scene.play("Order").resolve().flags(Me), flags);
    }
}

#[test]
fn a_table_does_one_row_although_that_row_rolls_again() {
    let text = "BA: Roll. On a 1-3, gain d6 flags. On a 4+, destroy all enemy units.";
    let mut scene = holding(text, &["Low|deck|die 2", "High|deck|die 5"], &["Theirs"]);
    scene.play("Order").resolve();
    assert_eq!((scene.flags(Me), scene.at(Left)), (5, vec!["Theirs"]));
}

#[test]
fn a_d6_stat_is_rolled_at_damage_and_holds_through_the_sweep() {
    let mine = ["Brute|charging|assault d6", "Five|deck|die 5", "One|deck|die 1"];
    let mut scene = battle(&mine, &["A|armor 2", "B|armor 3"]);
    assert_eq!(scene.assault("Brute", "A").deck(Me), ["Five", "One"]);
    scene.choose("B").resolve();
    assert_eq!((scene.at(Left), scene.deck(Me)), (vec!["Brute"], vec!["One"]));
}

#[test]
fn a_d6_stat_is_rolled_anew_in_each_battle_action_by_its_owner() {
    let theirs = ["Blob|armor d6+1", "Three|deck|die 3", "Two|deck|die 2"];
    let mut scene = battle(&["A|firepower 3", "B|firepower 3"], &theirs);
    assert_eq!(scene.shoot("A", "Blob").resolve().discarded(), ["Three"]);
    assert_eq!(
        scene.pass().shoot("B", "Blob").resolve().discarded(),
        ["Blob", "Three", "Two"]
    );
}

#[test]
fn a_d6_speed_is_rolled_before_the_block() {
    for (die, blockers) in [(2, &[][..]), (3, &["Guard"])] {
        let mut scene = battle(
            &["Gun|speed 2"],
            &["Target", "Guard|speed d6", &format!("Top|deck|die {die}")],
        );
        assert_eq!(scene.shoot("Gun", "Target").choices(), blockers);
    }
}

#[test]
fn an_ability_that_reads_a_d6_stat_rolls_it() {
    for text in [
        "BA: Choose one of your units. Gain flags equal to its assault.",
        "BA: Choose one of your units. Gain X flags. X = its assault.",
        "BA: Choose one of your units. If its assault is 3 or more, gain 4 flags.",
        "BA: Choose one of your units. If it has assault 3 or more, gain 4 flags.",
        "BA: Gain X flags. X = the total assault of your units.",
        "BA: Gain 4 flags for each of your units with assault 3 or more.",
        "BA: Destroy all units with assault 4. Gain 4 flags for each unit destroyed this way.",
        "BA Destroy one of your units: Gain flags equal to its assault.",
        "BA: Destroy all of your units. Gain flags equal to the total assault of the units destroyed this way.",
    ] {
        let mut scene = holding(text, &["Brute|assault d6", "Four|deck|die 4", "One|deck"], &["Theirs"]);
        scene.play("Order").resolve();
        assert_eq!((scene.flags(Me), scene.deck(Me)), (4, vec!["One"]), "{text}");
    }
}

#[test]
fn a_d6_stat_that_nothing_reads_is_not_rolled() {
    let text = "BA: Destroy one of your units. Gain flags equal to its armor.";
    let mut scene = holding(text, &["Brute|assault d6", "Four|deck|die 4"], &["Theirs"]);
    assert_eq!(scene.play("Order").resolve().deck(Me), ["Four"]);
}

#[test]
fn a_test_against_a_d6_stat_rolls_the_stat_first() {
    for (die, left) in [(3, &["Blob"][..]), (4, &[])] {
        let text = "BA (X+): Destroy one enemy unit. X = its armor.";
        let mut scene = holding(
            text,
            &[&format!("Top|deck|die {die}")],
            &["Blob|armor d6", "Four|deck|die 4"],
        );
        assert_eq!(scene.play("Order").resolve().at(Left), left);
    }
}

#[test]
fn a_d6_stat_is_0_to_a_static_ability() {
    let brute = "Brute|assault d6|ability Units with assault 1 or more get +1 armor.";
    assert_eq!(
        battle(&[brute, "Top|deck|die 4"], &["Theirs"]).stat("Brute", Stat::Armor),
        1
    );
}

#[test]
fn an_x_stat_is_what_the_card_says_or_else_6() {
    let mine = ["Mob|assault X|ability X = the number of your units.", "Loner|assault X"];
    let scene = battle(&mine, &["Theirs"]);
    assert_eq!(
        [scene.stat("Mob", Stat::Assault), scene.stat("Loner", Stat::Assault)],
        [2, 6]
    );
}

#[test]
fn a_test_that_is_settled_beforehand_turns_over_no_card() {
    let luck = "Luck|ability M: Before you roll for a test, that test automatically passes.";
    let mut scene = battle(
        &["Seer|ability BA (6+): Gain 1 flag.", luck, "Top|deck|die 1"],
        &["Theirs"],
    );
    assert_eq!(scene.play("Seer").play("Luck").resolve().flags(Me), 1);
    assert_eq!(scene.deck(Me), ["Top"]);
}
