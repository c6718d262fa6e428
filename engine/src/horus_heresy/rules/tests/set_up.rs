//! The set-up step, ships, uniqueness, withdrawing and the victory step.

use super::scene::*;

const SEVEN: [&str; 7] = ["1|deck", "2|deck", "3|deck", "4|deck", "5|deck", "6|deck", "7|deck"];

fn with_deck<'a>(cards: &[&'a str]) -> Vec<&'a str> {
    [cards, &SEVEN].concat()
}

#[test]
fn both_players_draw_six_and_ships_join_the_fleet() {
    let mut scene = battle_phase(&with_deck(&["Unit", "Cruiser|type ship"]), &with_deck(&["Foe"]));
    scene.act(Fight(Left));
    assert_eq!((scene.hand(Me).len(), scene.hand(Enemy).len()), (6, 6));
    assert_eq!(
        (scene.names(scene.game.fleet), scene.at(Left)),
        (vec!["Cruiser"], vec!["Foe", "Unit"])
    );
    assert!(scene.is_battle_action_of(Me));
}

#[test]
fn a_ship_alone_can_start_a_battle_which_is_then_skipped() {
    let mut scene = battle_phase(
        &with_deck(&["Cruiser|type ship", "Far|middle"]),
        &["Foe|flags 2", "Theirs|right"],
    );
    assert_eq!(scene.actions(), [Fight(Left), Fight(Middle)]);
    scene.act(Fight(Left));
    assert_eq!(
        (scene.game.taken_by[Left], scene.game.decks[Me].len()),
        (Some(Enemy), 7),
        "no hand was drawn"
    );
}

#[test]
fn events_in_play_resolve_in_a_skipped_battle() {
    let mut scene = battle_phase(&["Unit|flags 1|ability E: Gain 1 flag."], &["Far|middle"]);
    assert_eq!(scene.act(Fight(Left)).end_battle().game.taken_by[Left], Some(Me));
}

#[test]
fn set_up_abilities_resolve_before_the_check_for_an_empty_sector() {
    let mine = [
        "Unit|ability When you set up your army, destroy one enemy unit.",
        "Card|deck",
    ];
    let mut scene = battle_phase(&mine, &["Foe", "Far|middle"]);
    scene.act(Fight(Left)).play("Unit");
    assert_eq!((scene.discarded(), scene.actions()), (vec!["Foe"], vec![Fight(Middle)]));
}

#[test]
fn spare_copies_of_a_unique_card_come_on_top_of_the_command_hand() {
    let hero = "Hero|ability Unique.";
    let mut scene = battle_phase(&with_deck(&[hero, hero, hero, "Plain", "Plain"]), &["Foe"]);
    scene.act(Fight(Left));
    assert_eq!(
        (scene.at(Left), scene.hand(Me).len()),
        (vec!["Foe", "Hero", "Plain", "Plain"], 8)
    );
}

#[test]
fn a_unique_card_that_both_players_have_goes_back_to_both_hands() {
    let mut scene = battle_phase(
        &["Hero|keywords Unique", "Unit"],
        &["Alias|keywords Unique|unique_name Hero", "Foe"],
    );
    scene.act(Fight(Left));
    assert_eq!((scene.hand(Me), scene.hand(Enemy)), (vec!["Hero"], vec!["Alias"]));
}

#[test]
fn an_infiltrated_unique_card_destroys_the_old_copy() {
    let mine = ["Hero and Friends|hand|ability Unique|command BA: Infiltrate this card."];
    let mut scene = battle(&mine, &["Hero|ability Unique"]);
    assert_eq!(scene.play("Hero and Friends").resolve().at(Left), ["Hero and Friends"]);
}

#[test]
fn a_unique_ship_replaces_only_its_owners_copy() {
    let flagship = "Flagship|type ship|ability Unique|fleet";
    let mut scene = battle_phase(
        &[flagship, "Flagship and Escort|type ship|ability Unique", "Unit"],
        &[flagship, "Far|middle"],
    );
    scene.act(Fight(Left));
    assert_eq!(
        (scene.names(scene.game.fleet), scene.discarded()),
        (vec!["Flagship", "Flagship and Escort"], vec!["Flagship"])
    );
}

#[test]
fn an_infiltrated_ship_goes_straight_to_the_fleet() {
    let mut scene = battle(
        &["Cruiser|type ship|hand|ability BA: Draw 1 card.|command BA: Infiltrate this card."],
        &["Foe"],
    );
    scene.play("Cruiser").resolve().pass();
    assert!(scene.names(scene.game.fleet) == ["Cruiser"] && scene.can_play("Cruiser"));
}

#[test]
fn ships_rally_at_the_end_of_the_turn_and_other_cards_after_each_battle() {
    let mine = [
        "Cruiser|type ship|fleet|ability BA Lock this ship: Gain 1 flag.",
        "Tired|locked",
        "Far|middle",
    ];
    let mut scene = battle(&mine, &["Foe|charging", "Theirs|middle"]);
    scene.play("Cruiser").resolve().end_battle();
    assert_eq!(
        ["Cruiser", "Tired", "Foe"].map(|name| scene.position(name)),
        [Locked, Ready, Ready]
    );
    assert_eq!(scene.act(Fight(Middle)).end_battle().position("Cruiser"), Ready);
}

#[test]
fn withdrawing_needs_no_unlocked_units_and_costs_everything_at_the_sector() {
    assert!(!battle(&["Unit|charging"], &["Foe"]).actions().contains(&Withdraw));
    let mine = [
        "Tired|locked|flags 9",
        "Wall|type asset",
        "Cruiser|type ship|fleet",
        "Parting|hand|command E: Your enemy loses 1 flag.",
    ];
    let mut scene = battle(&mine, &["Foe|flags 2", "Far|middle"]);
    scene.act(Withdraw).end_battle();
    assert_eq!(
        (scene.discarded(), scene.names(scene.game.fleet)),
        (vec!["Parting", "Tired", "Wall"], vec!["Cruiser"])
    );
    assert_eq!(scene.game.taken_by[Left], None, "the event in hand still resolved");
}

#[test]
fn a_sector_takes_more_flags_than_the_enemy_and_at_least_its_requirement() {
    let taken = |mine: &str, theirs: &str| {
        battle(&[mine, "Wall|type asset|flags 1"], &[theirs])
            .end_battle()
            .game
            .taken_by[Left]
    };
    assert_eq!(taken("Unit|flags 1|locked", "Foe|flags 1"), Some(Me));
    assert_eq!(taken("Unit|flags 1", "Foe|flags 2"), None);
    assert_eq!(taken("Unit", "Foe"), None);
    assert_eq!(taken("Unit|flags 1", "Foe|flags 3"), Some(Enemy));
}

#[test]
fn a_taken_sector_is_cleared_and_hands_are_discarded() {
    let mut scene = battle(&["Unit|flags 2", "Held|hand"], &["Foe", "Far|middle"]);
    assert_eq!(scene.end_battle().discarded(), ["Foe", "Held", "Unit"]);
}

#[test]
fn a_battle_ends_on_two_passes_in_a_row_or_after_200_actions() {
    let mut scene = battle(&["Unit|ability BA: Lock all assets."], &["Foe", "Far|middle"]);
    for _ in 0..100 {
        scene.play("Unit").resolve().pass();
    }
    assert_eq!(
        (scene.actions(), scene.game.limits.battle_actions),
        (vec![Fight(Middle)], 1)
    );
}
