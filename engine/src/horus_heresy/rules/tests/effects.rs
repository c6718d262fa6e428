//! Each kind of effect, cost and condition does what it says.

use super::scene::*;

/// Plays `text` from my hand, in a battle with these cards.
fn ordered(text: &str, mine: &[&str], theirs: &[&str]) -> Scene {
    let order = format!("Order|hand|command {text}");
    let mut scene = battle(&[mine, &[order.as_str()]].concat(), theirs);
    scene.play("Order");
    scene
}

const DECK: [&str; 4] = ["A|deck|die 2", "B|deck|die 5", "C|deck", "D|deck"];

#[test]
fn filters_pick_out_the_cards_that_they_describe() {
    let mine = [
        "Mine|flags 1|armor 2|keywords Infantry|side loyalist",
        "Tower|type asset|armor 3",
    ];
    let theirs = [
        "Troops|charging|flags 2|armor 3|speed 2|keywords Infantry, Space Marine|side traitor",
        "Tank|locked|armor 5|keywords Vehicle|die 6",
        "Bike|armor 2|speed 4|keywords Bike",
        "Wall|type asset|flags 1",
        "Cruiser|type ship|fleet|keywords Warship",
    ];
    let cases: [(&str, &[&str]); 18] = [
        ("unit", &["Bike", "Mine", "Tank", "Troops"]),
        ("enemy card", &["Bike", "Tank", "Troops", "Wall"]),
        ("ship", &["Cruiser"]),
        ("warship", &["Cruiser"]),
        ("of your units or assets", &["Mine", "Tower"]),
        ("flag unit", &["Mine", "Troops"]),
        ("non-flag unit", &["Bike", "Tank"]),
        ("ready or locked enemy unit", &["Bike", "Tank"]),
        ("infantry or vehicle unit", &["Mine", "Tank", "Troops"]),
        ("enemy vehicle unit or flag asset", &["Tank", "Wall"]),
        ("space marine infantry unit", &["Troops"]),
        ("non-infantry, non-vehicle unit", &["Bike"]),
        ("traitor unit", &["Troops"]),
        ("card with armor 3", &["Tower", "Troops"]),
        ("unit with armor 3 or less and speed greater than 2", &["Bike"]),
        ("unit with a die number of 4+", &["Tank"]),
        ("enemy unit that is not charging", &["Bike", "Tank"]),
        ("unit named Bike", &["Bike"]),
    ];
    for (words, expected) in cases {
        assert_eq!(
            ordered(&format!("BA: Destroy up to one {words}."), &mine, &theirs).choices(),
            expected,
            "{words}"
        );
    }
}

#[test]
fn conditions_read_the_table() {
    let mine = [
        "Mine|flags 2",
        "Tired|locked",
        "Cruiser|type ship|fleet",
        "Spare|hand",
        "Prize|deck",
    ];
    let theirs = ["Foe|charging|flags 1|keywords Infantry", "Fallen|discard"];
    let cases = [
        ("you have a ready unit", true),
        ("your enemy has a ready unit", false),
        ("you have two or more units", true),
        ("you have exactly one unit", false),
        ("you have more units than your enemy", true),
        ("you are outnumbered", false),
        ("your enemy has no ships", true),
        ("you have 2 or more flags", true),
        ("you have fewer flags than your enemy", false),
        ("you have exactly 1 card in your hand", true),
        ("your enemy has a unit in their discard pile", true),
        ("an enemy infantry unit is charging", true),
        ("all of your units are locked", false),
        ("there are no assets", true),
        ("you are the attacker and you have a ship", true),
        ("you are the defender or you have taken a sector", false),
        ("it is turn 2 or later", false),
    ];
    for (condition, holds) in cases {
        let drew = |word| {
            ordered(&format!("BA: Draw 1 card {word} {condition}."), &mine, &theirs)
                .resolve()
                .hand(Me)
                .contains(&"Prize")
        };
        assert_eq!([drew("if"), drew("unless")], [holds, !holds], "{condition}");
        for (words, playable) in [("Only playable", holds), ("Not playable", !holds)] {
            let order = format!("Order|hand|command BA: Draw 1 card. {words} while {condition}.");
            assert_eq!(
                battle(&[&mine[..], &[order.as_str()]].concat(), &theirs).can_play("Order"),
                playable,
                "{words} while {condition}"
            );
        }
    }
}

#[test]
fn a_condition_can_look_at_the_card_chosen() {
    let theirs = ["Soft|armor 2", "Hard|armor 3"];
    let text = "BA: Destroy one enemy unit if it has armor 2 or less. Otherwise, lock it.";
    assert_eq!(ordered(text, &[], &theirs).choose("Soft").resolve().at(Left), ["Hard"]);
    assert_eq!(
        ordered(text, &[], &theirs).choose("Hard").resolve().position("Hard"),
        Locked
    );
}

#[test]
fn lock_rally_and_charge_offer_only_cards_that_they_can_change() {
    let mine = ["Ready", "Ready Too", "Charging|charging", "Locked|locked"];
    let cases = [
        ("Lock", vec!["Charging", "Ready", "Ready Too"], Locked),
        ("Rally", vec!["Charging", "Locked"], Ready),
        ("Charge", vec!["Ready", "Ready Too"], Charging),
    ];
    for (verb, offered, position) in cases {
        let mut scene = ordered(&format!("BA: {verb} one of your units."), &mine, &["Foe"]);
        assert_eq!(scene.choices(), offered);
        assert_eq!(scene.choose(offered[0]).resolve().position(offered[0]), position);
    }
}

#[test]
fn several_verbs_apply_to_the_same_cards() {
    let mut scene = ordered(
        "BA: Rally all of your locked units and charge them.",
        &["Tired|locked", "Fresh"],
        &["Foe"],
    );
    assert_eq!(
        [scene.resolve().position("Tired"), scene.position("Fresh")],
        [Charging, Ready]
    );
}

#[test]
fn damage_destroys_what_its_number_reaches() {
    assert_eq!(
        ordered(
            "BA: Deal 2 damage to all enemy units.",
            &[],
            &["Soft|armor 2", "Hard|armor 3"]
        )
        .resolve()
        .at(Left),
        ["Hard"]
    );
}

#[test]
fn a_bonus_can_change_any_stat_by_any_amount() {
    let text =
        "T: One of your units gets +1 firepower and assault, -1 speed, +2 flags and +1 armor for each enemy unit.";
    let order = format!("Order|hand|command {text}");
    let mut scene = battle(&["Unit|speed 3", &order], &["A", "B", "C"]);
    scene.charge("Unit").play("Order");
    let stats = [Stat::Firepower, Stat::Assault, Stat::Speed, Stat::Flags, Stat::Armor];
    assert_eq!(stats.map(|stat| scene.stat("Unit", stat)), [3, 3, 0, 6, 4]);
}

#[test]
fn a_bonus_lasts_for_the_battle_only_if_it_says_so() {
    let armor = |text| ordered(text, &["Unit"], &["Foe"]).resolve().stat("Unit", Stat::Armor);
    assert_eq!(armor("BA: Your units get +2 armor."), 1);
    let mut scene = ordered(
        "BA: Your units get +2 armor until the end of the battle.",
        &["Unit"],
        &["Foe"],
    );
    assert_eq!(scene.resolve().stat("Unit", Stat::Armor), 3);
    assert_eq!(scene.end_battle().stat("Unit", Stat::Armor), 1);
}

#[test]
fn keywords_can_be_gained_and_lost() {
    let theirs = [
        "Guard|firepower 1|armor 9",
        "Fury|hand|command T: The defending unit gains counterattack.",
    ];
    let mine = [
        "Gun|firepower 1",
        "Calm|hand|command T: Any enemy unit loses counterattack.",
    ];
    assert_eq!(
        battle(&mine, &theirs)
            .shoot("Gun", "Guard")
            .pass()
            .play("Fury")
            .resolve()
            .at(Left),
        ["Guard"]
    );
    assert_eq!(
        battle(&mine, &theirs)
            .shoot("Gun", "Guard")
            .pass()
            .play("Fury")
            .play("Calm")
            .resolve()
            .at(Left),
        ["Guard", "Gun"]
    );

    let mut scene = ordered(
        "BA: Enemy units gain infantry. Then destroy all infantry units.",
        &["Tank"],
        &["Foe"],
    );
    assert_eq!(scene.resolve().at(Left), ["Tank"]);
}

#[test]
fn a_ban_takes_an_action_away() {
    let mut scene = ordered(
        "BA: Enemy units cannot shoot or charge this battle.",
        &["Unit"],
        &["Foe"],
    );
    assert_eq!(scene.resolve().actions(), [Pass]);
}

#[test]
fn cards_are_drawn_by_number_by_roll_and_by_count() {
    assert_eq!(
        ordered("BA: Draw d6 cards.", &DECK, &["Foe"]).resolve().hand(Me),
        ["B", "C"],
        "the rolled card is not drawn"
    );
    assert_eq!(
        ordered("BA: Draw 1 card for each enemy unit.", &DECK, &["X", "Y", "Z"])
            .resolve()
            .hand(Me),
        ["A", "B", "C"]
    );
    let mut scene = ordered("BA: Each player draws 1 card.", &DECK, &["Foe", "Theirs|deck"]);
    assert_eq!(scene.resolve().hand(Me), ["A"]);
    assert_eq!(scene.hand(Enemy), ["Theirs"]);
}

#[test]
fn discards_can_follow_a_draw_be_random_or_take_the_hand() {
    assert_eq!(
        ordered("BA: Draw 2 cards, then discard 1 card.", &DECK, &["Foe"])
            .resolve()
            .choose("A")
            .hand(Me),
        ["B"]
    );
    let theirs = ["Foe", "X|hand", "Y|hand", "Z|hand", "Top|deck"];
    assert_eq!(
        ordered("BA: Your enemy discards 2 cards at random.", &[], &theirs)
            .resolve()
            .hand(Enemy)
            .len(),
        1
    );
    assert_eq!(
        ordered("BA: Your enemy discards their hand.", &[], &theirs)
            .resolve()
            .hand(Enemy),
        NONE
    );
    assert_eq!(
        ordered("BA: Your enemy discards the top card of their deck.", &[], &theirs)
            .resolve()
            .discarded(),
        ["Order", "Top"]
    );
}

#[test]
fn a_card_infiltrates_from_wherever_the_ability_says() {
    let mine = ["Top|deck", "Deep|deck|keywords Bike", "Held|hand", "Away|middle"];
    let cases = [
        ("the top card of your deck", "Top"),
        ("a bike unit from your deck", "Deep"),
        ("a unit from your hand", "Held"),
        ("one of your units from another sector", "Away"),
        ("this card", "Order"),
    ];
    for (words, arrives) in cases {
        let mut scene = ordered(&format!("BA: Infiltrate {words}."), &mine, &["Zealot"]);
        assert_eq!(scene.resolve().at(Left), [arrives, "Zealot"]);
        super::random_play::assert_every_card_is_in_one_place(&scene.game);
    }
}

#[test]
fn cards_return_to_the_hand_from_play_and_from_the_discard_pile() {
    assert_eq!(
        ordered("BA: Return one enemy unit to its owner's hand.", &[], &["Foe"])
            .resolve()
            .hand(Enemy),
        ["Foe"]
    );
    assert_eq!(
        ordered(
            "BA: Return a unit from your discard pile to your hand.",
            &["Old|discard"],
            &["Foe"]
        )
        .resolve()
        .hand(Me),
        ["Old"]
    );
}

#[test]
fn flags_and_the_requirement_change_for_this_battle() {
    let taken = |text| {
        ordered(text, &["Unit|flags 1"], &["Foe"])
            .resolve()
            .end_battle()
            .game
            .taken_by[Left]
    };
    assert_eq!(taken("BA: Gain 1 flag."), Some(Me));
    assert_eq!(taken("BA: This sector requires 1 fewer flag."), Some(Me));
    assert_eq!(taken("BA: Your enemy gains 2 flags."), Some(Enemy));
    assert_eq!(taken("BA: Your enemy loses 5 flags."), None);
}

#[test]
fn a_variable_roll_does_the_row_that_it_lands_on() {
    let text = "BA: Roll. On a 1-2, lock one enemy unit. On a 3 or 4, draw 1 card. On a 5+, destroy one enemy unit.";
    let outcome = |roll| {
        let mut scene = ordered(text, &[roll, "Card|deck"], &["Foe"]);
        (
            scene.resolve().position("Foe") == Locked,
            scene.hand(Me).len(),
            scene.at(Left).len(),
        )
    };
    assert_eq!(
        ["R|deck|die 2", "R|deck|die 3", "R|deck|die 6"].map(outcome),
        [(true, 0, 1), (false, 1, 1), (false, 0, 0)]
    );
}

#[test]
fn may_and_or_are_the_players_choice() {
    let text = "BA: You may discard 1 card. If you do, destroy one enemy unit.";
    assert_eq!(
        ordered(text, &["Spare|hand"], &["Foe"])
            .resolve()
            .act(Accept)
            .discarded(),
        ["Foe", "Order", "Spare"]
    );
    assert_eq!(
        ordered(text, &["Spare|hand"], &["Foe"]).resolve().pass().discarded(),
        ["Order"]
    );
    assert_eq!(
        ordered(text, &[], &["Foe"]).resolve().act(Accept).discarded(),
        ["Order"],
        "there was nothing to discard"
    );
    let text = "BA: Draw 1 card or lock one enemy unit.";
    assert_eq!(ordered(text, &DECK, &["Foe"]).resolve().act(Accept).hand(Me), ["A"]);
    assert_eq!(ordered(text, &DECK, &["Foe"]).resolve().pass().position("Foe"), Locked);
}

#[test]
fn the_enemy_makes_the_choices_that_are_theirs() {
    let mut scene = ordered("BA: Your enemy destroys one of their units.", &["Unit"], &["X", "Y"]);
    assert_eq!(scene.resolve().game.to_act(), Some(Enemy));
    assert_eq!(scene.choose("Y").at(Left), ["Unit", "X"]);
}

#[test]
fn x_can_be_a_count_a_roll_or_a_stat_of_what_was_paid() {
    let theirs = ["X", "Y", "Z"];
    let mut scene = ordered(
        "BA: Destroy X enemy units. X = the number of your units.",
        &["One", "Two"],
        &theirs,
    );
    assert_eq!(scene.choose("X").choose("Z").resolve().at(Left), ["One", "Two", "Y"]);
    assert_eq!(
        ordered("BA: Destroy X enemy units. X = d6.", &DECK, &theirs)
            .resolve()
            .choose("X")
            .choose("Y")
            .at(Left),
        ["Z"]
    );
    let mut scene = ordered(
        "BA Destroy one of your units: Draw X cards. X = that unit's armor.",
        &[&DECK[..], &["Big|armor 3", "Small"]].concat(),
        &theirs,
    );
    assert_eq!(scene.choose("Big").resolve().hand(Me), ["A", "B", "C"]);
}

#[test]
fn only_choices_that_leave_the_costs_payable_are_offered() {
    assert_eq!(
        ordered(
            "BA Discard X cards: Lock X enemy units.",
            &["A|hand", "B|hand"],
            &["X", "Y", "Z"]
        )
        .actions(),
        [X(1), X(2)]
    );
    let mine = ["Unit|hand", "Wall|hand|type asset", "Hut|hand|type asset"];
    assert_eq!(
        ordered("BA Discard 1 card: Infiltrate a unit from your hand.", &mine, &["Foe"]).choices(),
        ["Hut", "Wall"]
    );
    let mut scene = ordered(
        "BA Discard X cards: Destroy one enemy unit. X = its armor.",
        &["A|hand"],
        &["Soft", "Hard|armor 2"],
    );
    assert_eq!(scene.choices(), ["Soft"]);
    assert_eq!(scene.choose("Soft").resolve().discarded(), ["A", "Order", "Soft"]);
}

#[test]
fn a_command_card_cannot_pay_for_itself() {
    assert!(!battle(&["Order|hand|command BA Discard 1 card: Draw 2 cards."], &["Foe"]).can_play("Order"));
}

#[test]
fn command_lines_work_only_from_the_hand_and_abilities_only_in_play() {
    let scene = battle(
        &[
            "Deployed|command BA: Draw 1 card.",
            "Held|hand|ability BA: Draw 1 card.",
        ],
        &["Foe"],
    );
    assert!(!scene.can_play("Deployed") && !scene.can_play("Held"));
}

#[test]
fn a_failed_test_spends_the_action_without_tactics_and_is_not_a_pass() {
    let mut scene = ordered("BA (6+): Draw 1 card.", &DECK, &["Foe"]);
    assert!(scene.is_battle_action_of(Enemy));
    assert!(scene.pass().is_battle_action_of(Me));
}

#[test]
fn a_target_that_has_gone_is_skipped_and_the_rest_is_done() {
    let theirs = ["Foe", "Flee|hand|command T: Return one of your units to your hand."];
    let mut scene = ordered("BA: Destroy one enemy unit and draw 1 card.", &DECK, &theirs);
    scene.pass().play("Flee").resolve();
    assert_eq!((scene.hand(Enemy), scene.hand(Me)), (vec!["Foe"], vec!["A"]));
}

#[test]
fn an_empty_deck_is_refilled_from_the_discard_pile_and_with_neither_a_roll_is_0() {
    assert_eq!(
        ordered("BA: Draw 3 cards.", &["A|deck", "B|discard"], &["Foe"])
            .resolve()
            .hand(Me),
        ["A", "B"]
    );
    assert_eq!(
        ordered("BA (1+): Destroy one enemy unit.", &[], &["Foe"])
            .resolve()
            .at(Left),
        ["Foe"]
    );
}
