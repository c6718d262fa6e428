//! Tests of the JSON API, and that it agrees with the command line.

use crate::support::*;
use serde_json::{Value, json};

#[test]
fn searching_checking_and_playing_give_what_the_command_line_gives() {
    let home = Home::new();
    let server = home.serve();
    home.write("list.txt", "5 Hive Mob\n1 Nonesuch");
    let cases: [(&str, Value, i32, &[&str]); 5] = [
        (
            "/search?q=does:destroy&sort=-die&limit=3&offset=2",
            json!(null),
            0,
            &[
                "search",
                "does:destroy",
                "--sort",
                "-die",
                "--limit",
                "3",
                "--offset",
                "2",
            ],
        ),
        (
            "/check",
            json!({ "deck": { "list": "5 Hive Mob\n1 Nonesuch" } }),
            1,
            &["deck", "check", "list.txt"],
        ),
        (
            "/odds",
            json!({ "deck": "iron-line" }),
            0,
            &["deck", "odds", "Iron Line"],
        ),
        (
            "/sim",
            json!({ "deck": "Iron Line", "vs": "red-tide", "games": 20, "seed": 7 }),
            0,
            &["sim", "Iron Line", "--vs", "Red Tide", "--games", "20", "--seed", "7"],
        ),
        (
            "/goldfish",
            json!({ "deck": "Iron Line", "games": 20 }),
            0,
            &["goldfish", "Iron Line", "--games", "20"],
        ),
    ];
    for (path, body, status, arguments) in cases {
        let mut answer = call(&server, if body.is_null() { "GET" } else { "POST" }, path, body);
        let mut printed = home.json(status, arguments);
        answer.1["seconds"] = json!(0);
        printed["seconds"] = json!(0);
        assert_eq!(answer, (200, printed), "{path}");
    }
    assert_eq!(
        call(&server, "GET", "/cards/horus-heresy/bike-squad", json!(null)).1["fields"]["speed"],
        3
    );
}

#[test]
fn two_writers_changes_to_a_deck_are_merged_unless_they_clash() {
    let home = Home::new();
    let server = home.serve();
    let (status, deck) = call(
        &server,
        "POST",
        "/decks",
        json!({ "name": "Mine", "tags": ["league"], "entries": [{ "name": "hive mob", "count": 2 }] }),
    );
    assert_eq!(
        (status, &deck["key"], &deck["entries"][0]["card"]),
        (201, &json!("1"), &json!("hive-mob"))
    );
    assert_eq!(
        call(&server, "PUT", "/decks/1", deck.clone()),
        (200, deck),
        "what is read can be sent back"
    );

    let put = |list| call(&server, "PUT", "/decks/1", json!({ "revision": 1, "list": list }));
    put("3 Hive Mob");
    let merged = put("2 Hive Mob\n1 Minefield").1;
    assert_eq!(
        [
            &merged["revision"],
            &merged["entries"][0]["count"],
            &merged["entries"][1]["name"],
            &merged["tags"][0]
        ],
        [&json!(3), &json!(3), &json!("Minefield"), &json!("league")]
    );
    assert_eq!(put("4 Hive Mob").0, 409);
    assert_eq!(
        call(&server, "GET", "/decks/1@1", json!(null)).1["entries"][0]["count"],
        2
    );
    let renamed = json!({ "revision": 3, "entries": [{ "name": "Supply Dump", "card": "hive-mob", "count": 1 }] });
    assert_eq!(
        call(&server, "PUT", "/decks/1", renamed).1["entries"][0]["card"],
        "supply-dump"
    );
    assert_eq!(
        ["DELETE", "GET"].map(|method| call(&server, method, "/decks/1", json!(null)).0),
        [204, 404]
    );
}

#[test]
fn every_refusal_is_json_that_names_its_cause() {
    let home = Home::new();
    let server = home.serve();
    let cases = [
        ("GET", "/search?q=tank+armr:3", json!(null), 400, "Did you mean armor?"),
        ("GET", "/search?limit=many", json!(null), 400, "limit"),
        ("GET", "/nothing", json!(null), 404, "openapi.json"),
        ("POST", "/check", json!({ "deck": 3 }), 422, "a deck's key or name"),
        (
            "POST",
            "/check",
            json!({ "deck": { "entries": [{ "name": "A", "count": 4_000_000_000_u32 }] } }),
            400,
            "copies",
        ),
        ("POST", "/sim", json!({ "deck": "Iron Line" }), 400, "opposing deck"),
        ("DELETE", "/decks/iron-line", json!(null), 400, "sample deck"),
    ];
    for (method, path, body, status, words) in cases {
        let answer = call(&server, method, path, body);
        assert!(
            answer.0 == status && answer.1["error"].as_str().unwrap().contains(words),
            "{path}: {answer:?}"
        );
    }
}
