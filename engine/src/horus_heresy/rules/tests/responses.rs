//! Reactions, modifiers and events: when they are played, by whom first, and how often.

use super::scene::*;

#[test]
fn a_reaction_waits_for_its_event_and_knows_the_card() {
    let theirs = [
        "Foe",
        "Trap|hand|command R: Play after an enemy unit charges. Lock that unit.",
    ];
    assert!(!battle(&["Unit"], &theirs).shoot("Unit", "Foe").pass().can_play("Trap"));
    assert!(!battle(&["Unit"], &theirs).pass().charge("Foe").can_play("Trap"));
    let mut scene = battle(&["Unit", "Other"], &theirs);
    scene.charge("Unit").play("Trap");
    assert_eq!([scene.position("Unit"), scene.position("Other")], [Locked, Ready]);
}

#[test]
fn each_kind_of_event_sets_off_its_reaction() {
    type Deed = fn(&mut Scene) -> &mut Scene;
    let cases: [(&str, Deed); 12] = [
        ("one of your units shoots", |scene| scene.shoot("Unit", "Foe")),
        ("this unit assaults an enemy unit", |scene| scene.assault("Unit", "Foe")),
        ("an enemy unit is attacked", |scene| scene.shoot("Unit", "Foe")),
        ("this unit is blocked", |scene| {
            scene.shoot("Unit", "Foe").choose("Fast")
        }),
        ("an enemy unit blocks", |scene| {
            scene.shoot("Unit", "Foe").choose("Fast")
        }),
        ("this unit destroys an enemy unit", |scene| {
            scene.shoot("Unit", "Foe").pass().pass().pass()
        }),
        ("an enemy unit is locked", |scene| {
            scene.play("Lock").choose("Foe").pass().pass()
        }),
        ("this unit rallies", |scene| scene.play("Rally").pass().pass()),
        ("you infiltrate a unit", |scene| scene.play("Arrive").pass().pass()),
        ("you fail a test", |scene| scene.play("Fail")),
        ("you pass a test", |scene| scene.play("Pass")),
        ("you play a BA card", |scene| scene.play("Rally").pass().pass()),
    ];
    for (event, deed) in cases {
        let unit = format!("Unit|charging|firepower 1|ability R: When {event}, gain 1 flag.");
        let mine = [
            &unit,
            "Lock|hand|command BA: Lock one enemy unit.",
            "Rally|hand|command BA: Rally one of your units.",
            "Arrive|hand|command BA: Infiltrate this card.",
            "Fail|hand|command BA (2+): Draw 1 card.",
            "Pass|hand|command BA (1+): Draw 1 card.",
            "Roll|deck",
        ];
        let mut scene = battle(&mine, &["Foe", "Fast|speed 1"]);
        assert_eq!(deed(&mut scene).play("Unit").game.flags(Me), 1, "{event}");
    }
}

#[test]
fn a_destroyed_card_can_react_to_its_own_destruction() {
    let theirs = [
        "Martyr|ability R: When this unit is destroyed, your enemy discards 1 card.",
        "Other",
    ];
    let mine = ["Gun|firepower 1", "Card|hand"];
    assert_eq!(
        battle(&mine, &theirs).shoot("Gun", "Martyr").play("Martyr").discarded(),
        ["Card", "Martyr"]
    );
    assert!(
        battle(&mine, &theirs)
            .shoot("Gun", "Other")
            .pass()
            .pass()
            .is_battle_action_of(Enemy)
    );
}

#[test]
fn a_reaction_can_bring_the_destroyed_card_back() {
    let theirs = [
        "Foe|locked",
        "Medic|ability R Lock this unit: When one of your units is destroyed, infiltrate it.",
    ];
    let mut scene = battle(&["Gun|firepower 1"], &theirs);
    scene.shoot("Gun", "Foe").play("Medic");
    assert_eq!((scene.discarded(), scene.position("Foe")), (vec![], Ready));
}

#[test]
fn the_player_who_caused_the_event_reacts_first_and_a_card_reacts_once_an_event() {
    let watcher = |name| format!("{name}|ability R: When a unit charges, gain 1 flag.");
    let mut scene = battle(&[&watcher("Mine")], &[&watcher("Theirs")]);
    scene.pass().charge("Theirs");
    assert_eq!(scene.game.to_act(), Some(Enemy));
    scene.play("Theirs").play("Mine");
    assert_eq!(scene.actions(), [Pass]);
    assert!(scene.resolve().charge("Mine").can_play("Mine"), "a new event");
}

#[test]
fn each_card_destroyed_is_an_event_of_its_own() {
    let mine = [
        "Vulture|ability R: When an enemy unit is destroyed, gain 1 flag.",
        "Bomb|hand|command BA: Destroy all enemy units.",
    ];
    assert_eq!(
        battle(&mine, &["A", "B"])
            .play("Bomb")
            .play("Vulture")
            .play("Vulture")
            .game
            .flags(Me),
        2
    );
}

#[test]
fn when_without_an_r_is_not_optional() {
    let mut scene = battle(&["Unit|ability When this unit charges, you lose 1 flag."], &["Foe"]);
    assert!(scene.charge("Unit").can_play("Unit") && !scene.actions().contains(&Pass));
}

#[test]
fn reactions_that_feed_each_other_come_to_an_end() {
    let mine =
        ["Loop|ability When this unit is locked, rally it. When this unit rallies, lock it. BA: Lock this unit."];
    let mut scene = battle(&mine, &["Foe"]);
    scene.play("Loop");
    while !scene.is_battle_action_of(Enemy) {
        scene.act(scene.actions()[0]);
    }
    assert!(scene.game.limits.responses > 0);
}

const TEST: &str = "Order|hand|command BA (4+): Destroy one enemy unit.";

#[test]
fn modifiers_change_a_roll_before_it_is_applied_and_the_roller_goes_first() {
    let mine = [TEST, "Roll|deck|die 4", "Luck|hand|command M: Add 1 to your roll."];
    let theirs = ["Foe", "Hex|hand|command M: Subtract 1 from your enemy's roll."];
    assert_eq!(battle(&mine, &theirs).play("Order").game.to_act(), Some(Me));
    assert_eq!(
        battle(&mine, &theirs)
            .play("Order")
            .pass()
            .play("Hex")
            .resolve()
            .at(Left),
        ["Foe"]
    );
    assert_eq!(
        battle(&mine, &theirs)
            .play("Order")
            .pass()
            .play("Hex")
            .play("Luck")
            .resolve()
            .at(Left),
        NONE
    );
}

#[test]
fn a_reroll_turns_over_another_card_and_a_card_modifies_once_a_roll() {
    let mut scene = battle(
        &[
            TEST,
            "Low|deck",
            "High|deck|die 4",
            "Seer|ability M: Reroll one of your tests.",
        ],
        &["Foe"],
    );
    scene.play("Order").play("Seer").pass();
    assert!(!scene.can_play("Seer"));
    assert_eq!(scene.resolve().discarded(), ["Foe", "High", "Low", "Order"]);
}

#[test]
fn a_modifier_fits_only_the_rolls_that_it_names() {
    let fits = |modifier: &str, order| {
        let modifier = format!("Modifier|hand|command M: {modifier}.");
        let mut scene = battle(&[order, "Roll|deck|die 3", "Unit", &modifier], &["Foe"]);
        scene.play("Order");
        while scene.actions() == [Pass] {
            scene.pass();
        }
        scene.can_play("Modifier")
    };
    let d6 = "Order|hand|command BA: Draw d6 cards.";
    assert!(fits("Reroll one of your tests", TEST) && !fits("Reroll one of your tests", d6));
    assert!(fits("Add 1 to any roll", d6) && !fits("Add 1 to your enemy's roll", d6));
    assert!(fits("Reroll a failed test", TEST) && !fits("Reroll a passed test", TEST));
}

#[test]
fn a_modifier_can_set_a_roll_or_come_before_it() {
    let mine = [TEST, "Roll|deck", "Fate|hand|command M: Change your roll to 6."];
    assert_eq!(
        battle(&mine, &["Foe"]).play("Order").play("Fate").resolve().at(Left),
        NONE
    );
    let mut scene = battle(
        &[
            TEST,
            "Roll|deck",
            "Plan|hand|command M: Play before you roll. Add 3 to the roll.",
        ],
        &["Foe"],
    );
    assert_eq!(scene.play("Order").discarded(), NONE, "nothing is turned over yet");
    assert_eq!(scene.play("Plan").resolve().at(Left), NONE);
}

#[test]
fn events_resolve_from_hands_sector_and_fleets_but_not_from_the_wrong_box() {
    let taken = |source| battle(&["Unit|flags 1", source], &["Foe"]).end_battle().game.taken_by[Left];
    assert_eq!(taken("Held|hand|command E: Gain 1 flag."), Some(Me));
    assert_eq!(taken("Here|ability E: Gain 1 flag."), Some(Me));
    assert_eq!(taken("Cruiser|type ship|fleet|ability E: Gain 1 flag."), Some(Me));
    assert_eq!(taken("Held|hand|ability E: Gain 1 flag."), None);
    assert_eq!(taken("Here|command E: Gain 1 flag."), None);
    assert_eq!(taken("Far|middle|ability E: Gain 1 flag."), None);
}

#[test]
fn the_attackers_events_come_first_in_the_order_they_choose_and_none_can_be_declined() {
    let mine = [
        "Unit|locked",
        "Wake|hand|command E: Rally all of your units.",
        "Hold|hand|command E: Gain 2 flags if you have a ready unit.",
    ];
    let theirs = ["Foe|ability E: Gain 9 flags.", "Other"];
    let mut scene = battle(&mine, &theirs);
    scene.pass().pass();
    assert!(scene.actions().len() == 2 && !scene.can_play("Foe"));
    assert_eq!(scene.play("Wake").play("Hold").game.flags(Me), 2);
    assert_eq!(
        battle(&mine, &theirs)
            .pass()
            .pass()
            .play("Hold")
            .play("Wake")
            .game
            .flags(Me),
        0
    );
}

#[test]
fn an_event_that_destroys_a_card_takes_its_flags_and_its_event() {
    let mine = ["Unit|flags 2", "Purge|hand|command E: Destroy one enemy unit."];
    assert_eq!(
        battle(&mine, &["Foe|flags 5|ability E: Gain 9 flags."])
            .end_battle()
            .game
            .taken_by[Left],
        Some(Me)
    );
}

#[test]
fn nothing_optional_is_played_outside_the_battle_step() {
    let mine = [
        "Unit|flags 1|ability E (6+): Gain 1 flag.",
        "Roll|deck",
        "Luck|hand|command M: Change your roll to 6.",
    ];
    let mut scene = battle(&mine, &["Foe"]);
    assert!(!scene.end_battle().can_play("Luck"));
    assert_eq!(scene.game.taken_by[Left], None);
}
