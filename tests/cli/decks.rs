//! Tests of listing, checking, saving and exporting decks.

use crate::support::*;
use serde_json::json;

#[test]
fn the_sample_decks_are_listed_and_legal() {
    let home = Home::new();
    let decks = &home.json(0, &["deck", "list", "--game", "horus-heresy"])["decks"];
    assert_eq!(strings(decks, "game"), ["horus-heresy"; 6]);
    assert_eq!(
        strings(&home.json(0, &["deck", "list"])["decks"], "game").len(),
        6 + 6 + 1 + 2
    );
    for (name, deck) in strings(decks, "name").iter().zip(decks.as_array().unwrap()) {
        assert_eq!(deck["sample"], true);
        assert_eq!(
            home.json(0, &["deck", "check", name]),
            json!({ "legal": true, "size": 60, "violations": [] })
        );
    }
}

#[test]
fn an_illegal_deck_exits_with_1_and_names_every_rule() {
    let ran = Home::new().pipe(
        "5 Hive Mob\n1 Colour Party\nSlag Causeway\n2 Nonesuch\nBike Squad",
        &["deck", "check", "-", "--json"],
    );
    let verdict: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &verdict["size"]), (1, &json!(10)));
    assert_eq!(
        strings(&verdict["violations"], "rule"),
        [
            "min-size",
            "max-copies",
            "alignment",
            "sector-in-deck",
            "unknown-card",
            "incomplete-card"
        ]
    );
    assert!(ran.err.contains("line 4: no card is called \"Nonesuch\""));
}

#[test]
fn an_unfinished_deck_is_saved_and_its_unknown_card_resolves_once_imported() {
    let home = Home::new();
    home.write("list.txt", "2 Hive Mob\n3 vâro");
    home.json(0, &["deck", "save", "list.txt", "--name", "Bikes/Tanks: v2?"]);
    let entries = || home.json(0, &["deck", "show", "bikes/tanks: V2?"])["entries"].clone();
    assert_eq!(
        entries()[1],
        json!({ "name": "vâro", "count": 3, "section": "main", "known": false })
    );
    home.import("name\nVaro");
    assert_eq!(
        entries()[1],
        json!({ "name": "Varo", "count": 3, "section": "main", "card": "varo", "known": true })
    );
    assert_eq!(home.json(0, &["deck", "list"])["decks"][0]["name"], "Bikes/Tanks: v2?");
}

#[test]
fn saving_under_a_known_name_makes_a_new_version_but_never_replaces_a_sample() {
    let home = Home::new();
    for sample in ["Iron Line", "Red Tide"] {
        home.json(0, &["deck", "save", sample, "--name", "Mine"]);
    }
    assert_eq!(
        home.json(0, &["deck", "show", "Mine"])["entries"],
        home.json(0, &["deck", "show", "Red Tide"])["entries"]
    );
    assert!(
        home.refusal(&["deck", "save", "Mine", "--name", "iron line"])
            .contains("sample deck")
    );
}

#[test]
fn a_deck_that_does_not_exist_is_refused_with_a_suggestion() {
    assert!(
        Home::new()
            .refusal(&["deck", "check", "Iron Lime"])
            .contains("Did you mean Iron Line?")
    );
}

#[test]
fn what_a_deck_file_loses_on_the_way_in_or_out_is_told() {
    let list = "AUTHOR:Ann\nDeck:\n4 Hive Mob\nMaybe:\n1 Hive Mob";
    let ran = Home::new().pipe(list, &["deck", "export", "-", "--to", "o8d"]);
    assert!(
        ran.out.contains("<section name=\"main\"") && !ran.out.contains("Maybe"),
        "{}",
        ran.out
    );
    assert!(ran.err.contains("line 1: \"AUTHOR:Ann\" was not used"), "{}", ran.err);
    assert!(
        ran.err.contains("the section Maybe (1 card) is left out"),
        "{}",
        ran.err
    );
}
