//! Stats that are set, swapped or floored, earlier values, totals, and damage that is divided.

use super::scene::*;

/// The speed of a unit whose printed speed is 4 and armor 2, after I have played these tactics on it.
fn speed_after(tactics: &[&str], statics: &str) -> i32 {
    let cards: Vec<String> = tactics
        .iter()
        .zip(0..)
        .map(|(text, n)| format!("T{n}|hand|command T: {text}"))
        .collect();
    let mut mine: Vec<&str> = cards.iter().map(String::as_str).collect();
    mine.push("Elk|speed 4|armor 2");
    let mut scene = battle(&mine, &[&format!("Totem|type asset|ability {statics}")]);
    scene.charge("Elk");
    for number in 0..tactics.len() {
        scene.play(&format!("T{number}"));
    }
    scene.stat("Elk", Stat::Speed)
}

const NO_STATIC: &str = "Unique.";

#[test]
fn a_played_ability_sets_the_current_value_and_later_bonuses_add_to_it() {
    let bonus = "Any unit gets +2 speed.";
    let set = "Reduce any unit's speed to 1.";
    assert_eq!(speed_after(&[bonus, set], NO_STATIC), 1);
    assert_eq!(speed_after(&[set, bonus], NO_STATIC), 3);
    assert_eq!(
        speed_after(&["Any unit gets -9 speed.", "Change any unit's speed to 2."], NO_STATIC),
        2
    );
}

#[test]
fn a_static_ability_replaces_the_printed_value() {
    assert_eq!(
        speed_after(
            &["Any unit gets +2 speed."],
            "Enemy units have their speed reduced to 1."
        ),
        3
    );
}

#[test]
fn reduce_never_raises_a_stat() {
    assert_eq!(speed_after(&["Reduce any unit's speed to 5."], NO_STATIC), 4);
    assert_eq!(speed_after(&[], "Enemy units have their speed reduced to 5."), 4);
}

#[test]
fn a_stat_can_be_replaced_with_another_or_doubled() {
    assert_eq!(speed_after(&["Replace any unit's speed with its armor."], NO_STATIC), 2);
    assert_eq!(
        speed_after(&["Any unit gets +1 speed.", "Double any unit's speed."], NO_STATIC),
        10
    );
}

#[test]
fn a_swap_reads_both_stats_first_and_ends_with_the_battle_action() {
    let mut scene = holding(
        "T: Swap any unit's speed and armor.",
        &["Elk|speed 4|armor 2"],
        &["Wall|type asset"],
    );
    let stats = |scene: &Scene| [scene.stat("Elk", Stat::Speed), scene.stat("Elk", Stat::Armor)];
    assert_eq!(stats(scene.charge("Elk").play("Order")), [2, 4]);
    assert_eq!(stats(scene.resolve()), [4, 2]);
}

#[test]
fn penalties_add_up_and_stop_at_their_minimum() {
    let penalty = "Any unit gets -2 speed, to a minimum of 1.";
    assert_eq!(speed_after(&[penalty], NO_STATIC), 2);
    assert_eq!(speed_after(&[penalty, penalty], NO_STATIC), 1);
    let aura = "Enemy units get -2 speed, to a minimum of 1.";
    assert_eq!(speed_after(&[], &format!("{aura}\n{aura}")), 1);
}

#[test]
fn a_minimum_never_raises_a_stat() {
    assert_eq!(
        speed_after(&["Any unit gets -1 speed, to a minimum of 5."], NO_STATIC),
        4
    );
    assert_eq!(speed_after(&[], "Enemy units get -1 speed, to a minimum of 5."), 4);
}

#[test]
fn a_destroyed_card_has_the_values_that_it_had_then() {
    let mine = ["Banner|type asset|ability Your units get +2 armor.", "Elk|armor 3"];
    let mut scene = holding(
        "BA Destroy one of your units: Gain flags equal to its armor.",
        &mine,
        &["Theirs"],
    );
    assert_eq!(scene.play("Order").resolve().flags(Me), 5);
}

#[test]
fn a_total_of_destroyed_cards_is_of_the_values_that_they_had_then() {
    let mine = [
        "Banner|type asset|ability Your units get +2 armor.",
        "Elk|armor 3",
        "Doe",
    ];
    let text = "BA: Destroy all of your units. Gain flags equal to the total armor of the units destroyed this way.";
    assert_eq!(holding(text, &mine, &["Theirs"]).play("Order").resolve().flags(Me), 8);
}

#[test]
fn a_count_of_destroyed_cards_goes_by_the_values_that_they_had_then() {
    let mine = [
        "Banner|type asset|ability Your units get +2 armor.",
        "Elk|armor 3",
        "Doe",
    ];
    let text = "BA: Destroy all of your units. Gain 1 flag for each unit with armor 4 or more destroyed this way.";
    assert_eq!(holding(text, &mine, &["Theirs"]).play("Order").resolve().flags(Me), 1);
}

#[test]
fn a_reaction_to_a_destruction_reads_the_fallen_cards_printed_values() {
    let mine = ["Gun|firepower 9|ability When an enemy unit is destroyed, gain flags equal to its armor."];
    let mut scene = battle(
        &mine,
        &["Banner|type asset|ability Your units get +2 armor.", "Elk|armor 3"],
    );
    assert_eq!(scene.shoot("Gun", "Elk").settle().flags(Me), 3);
}

#[test]
fn this_way_counts_only_the_cards_that_really_changed() {
    let text = "BA: Rally all of your units. Gain 1 flag for each unit rallied this way.";
    assert_eq!(
        holding(text, &["A|locked", "B|charging", "C"], &["Theirs"])
            .play("Order")
            .resolve()
            .flags(Me),
        2
    );
    let text = "BA: Deal 2 damage to each enemy unit. Gain 1 flag for each unit destroyed this way.";
    assert_eq!(
        holding(text, &[], &["A|armor 2", "B|armor 3"])
            .play("Order")
            .resolve()
            .flags(Me),
        1
    );
}

#[test]
fn this_way_leaves_out_what_was_in_the_discard_pile_before() {
    let mine = ["Old|discard", "A|deck", "B|deck", "C|deck"];
    let text = "BA: Discard the top 2 cards of your deck. Infiltrate one unit discarded this way.";
    assert_eq!(
        holding(text, &mine, &["Theirs"]).play("Order").resolve().choices(),
        ["A", "B"]
    );
}

#[test]
fn totals_and_differences_are_over_the_cards_at_this_sector() {
    let mine = ["A|speed 2", "B|speed 3", "Far|middle|speed 9"];
    let flags = |text| {
        holding(text, &mine, &["Theirs|speed 1"])
            .play("Order")
            .resolve()
            .flags(Me)
    };
    assert_eq!(flags("BA: Gain flags equal to the total speed of your units."), 5);
    assert_eq!(
        flags(
            "BA: Gain flags equal to the difference between the total speed of your units and the total speed of enemy units."
        ),
        4
    );
}

#[test]
fn a_chosen_number_is_from_1_to_6() {
    let theirs = ["A|die 2", "B|die 3"];
    let mut scene = holding(
        "BA: Choose a number. Destroy all enemy units with that die number.",
        &[],
        &theirs,
    );
    assert_eq!(scene.play("Order").actions(), [1, 2, 3, 4, 5, 6].map(X));
    assert_eq!(scene.act(X(3)).resolve().at(Left), ["A"]);
}

#[test]
fn a_limit_on_a_total_narrows_each_further_choice() {
    let text = "BA: Lock any number of enemy units whose total armor is 5 or less.";
    let mut scene = holding(text, &[], &["A|armor 2", "B|armor 3", "C|armor 4", "D|armor 6"]);
    assert_eq!(scene.play("Order").choices(), ["A", "B", "C"]);
    assert_eq!(scene.choose("A").choices(), ["B"]);
}

#[test]
fn divided_damage_gives_each_target_1_and_then_makes_the_cheapest_kills() {
    let text = "BA: Divide 6 damage among any number of enemy units.";
    let mut scene = holding(text, &[], &["A|armor 4", "B|armor 2", "C|armor 3"]);
    assert_eq!(
        scene
            .play("Order")
            .choose("A")
            .choose("B")
            .choose("C")
            .resolve()
            .at(Left),
        ["A"]
    );
}

#[test]
fn divided_damage_is_dealt_at_one_moment() {
    let theirs = ["A|ability Your other units get +2 armor.", "B"];
    let mut scene = holding("BA: Divide 3 damage among any number of enemy units.", &[], &theirs);
    assert_eq!(scene.play("Order").choose("A").choose("B").resolve().at(Left), ["B"]);
}
