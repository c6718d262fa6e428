//! Tests of the `search` command.

use crate::support::*;
use serde_json::json;

#[test]
fn search_covers_all_bundled_games_unless_one_is_named() {
    let home = Home::new();
    let all = home.json(0, &["search", "provenance:rulebook", "--limit", "2"]);
    assert_eq!(
        (&all["total"], all["cards"].as_array().unwrap().len()),
        (&json!(9 + 48 + 20 + 27), 2)
    );
    assert_eq!(
        home.json(
            0,
            &["search", "provenance:rulebook", "--game", "iron-sky", "--limit", "0"]
        )["total"],
        10 + 16 + 16 + 6
    );
    assert!(
        home.refusal(&["search", "x", "--game", "chess"])
            .contains("horus-heresy, iron-sky, spheres and wargame")
    );
}

#[test]
fn near_names_are_suggested_and_never_counted() {
    let answer = Home::new().json(0, &["search", "palisade riflemn"]);
    assert_eq!(
        (&answer["total"], &answer["cards"], &answer["suggestions"][0]),
        (&json!(0), &json!([]), &json!("Palisade Riflemen"))
    );
}

#[test]
fn a_bad_query_is_refused_with_its_place() {
    assert!(
        Home::new()
            .refusal(&["search", "tank armr>3"])
            .contains("at character 6 of the query: there is no field \"armr\". Did you mean armor?")
    );
}

#[test]
fn one_switch_hides_the_practice_cards_but_leaves_decks_alone() {
    let home = Home::new();
    home.json(0, &["cards", "practice", "hide"]);
    assert!(home.found("provenance:practice").is_empty());
    home.json(0, &["deck", "check", "Iron Line"]);
    home.json(0, &["cards", "practice", "show"]);
    assert!(home.found("provenance:practice").len() >= 120);
}

#[test]
fn a_missing_or_damaged_index_is_rebuilt() {
    let home = Home::new();
    let expected = home.found("counterattack");
    for folder in std::fs::read_dir(home.path("data/index")).unwrap() {
        for file in std::fs::read_dir(folder.unwrap().path()).unwrap() {
            std::fs::write(file.unwrap().path(), "junk").unwrap();
        }
    }
    assert_eq!(home.found("counterattack"), expected);
    std::fs::remove_dir_all(home.path("data/index")).unwrap();
    assert!(home.found("counterattack") == expected && !expected.is_empty());
}
