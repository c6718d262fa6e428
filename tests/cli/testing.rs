//! Tests of the `sim` and `goldfish` commands.

use crate::support::*;
use serde_json::{Value, json};

fn sim(home: &Home, deck: &str, more: &[&str]) -> Value {
    let mut result = home.json(
        0,
        &[&["sim", deck, "--vs", "Red Tide", "--games", "100"], more].concat(),
    );
    assert!(result["seconds"].take().as_f64().unwrap() > 0.0);
    result
}

#[test]
fn sim_reports_a_record_that_adds_up_and_depends_only_on_the_seed() {
    let home = Home::new();
    let result = sim(
        &home,
        "Iron Line",
        &["--seed", "18446744073709551615", "--threads", "1"],
    );
    assert_eq!(
        result,
        sim(
            &home,
            "Iron Line",
            &["--seed", "18446744073709551615", "--threads", "3"]
        )
    );
    assert_ne!(
        result["decisions"],
        sim(&home, "Iron Line", &["--seed", "2"])["decisions"]
    );

    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!(
        number(&result["wins"]) + number(&result["losses"]) + number(&result["draws"]),
        100.0
    );
    assert_eq!(number(&result["win_rate"]), number(&result["wins"]) / 100.0);
    assert_eq!(
        number(&result["as_attacker"]["wins"]) + number(&result["as_defender"]["wins"]),
        number(&result["wins"])
    );
    assert!(
        number(&result["ci95"][0]) < number(&result["win_rate"])
            && number(&result["win_rate"]) < number(&result["ci95"][1])
    );
    assert_eq!(result["ignored_abilities"], json!([]));
}

#[test]
fn an_imported_card_plays_at_once_and_by_its_numbers() {
    let home = Home::new();
    home.write("levies.txt", four_of_each_levy());
    let win_rate_with = |strength| {
        home.import(&levies(strength));
        sim(&home, "levies.txt", &[])["win_rate"].as_f64().unwrap()
    };
    assert!(win_rate_with(0) < 0.2 && win_rate_with(20) > 0.8);
}

#[test]
fn an_illegal_deck_is_played_with_a_warning_and_text_not_understood_is_listed() {
    let home = Home::new();
    home.import(&format!("{HEADER}\nOdd,unit,loyalist,1,1,1,1,1,1,,BA: Sing.,"));
    let ran = home.pipe("20 Odd", &["sim", "-", "--vs", "Red Tide", "--games", "5", "--json"]);
    assert!(
        ran.status == 0 && ran.err.contains("warning") && ran.err.contains("Odd has 20 copies"),
        "{ran:?}"
    );
    assert_eq!(
        strings(
            &serde_json::from_str::<Value>(&ran.out).unwrap()["ignored_abilities"],
            "text"
        ),
        ["BA: Sing."]
    );
}

#[test]
fn what_cannot_be_played_is_refused_with_what_to_mend() {
    let home = Home::new();
    home.write("vague.txt", "30 Bike Squad\n30 Nonesuch");
    let message = home.refusal(&["goldfish", "vague.txt"]);
    assert!(
        message.contains("Bike Squad: fill in its flags, firepower, assault and die")
            && message.contains("Nonesuch: unknown card")
    );
    assert!(
        home.refusal(&["goldfish", "Iron Line", "--planet", "Prospero"])
            .contains("Cinderfall or Meridian Deep")
    );
    assert!(
        home.refusal(&["goldfish", "Iron Line", "--games", "0"])
            .contains("number of games")
    );
    assert!(
        home.refusal(&["sim", "Iron Line", "--vs", "Red Tide", "--agent", "clever"])
            .contains("random, heuristic and search")
    );
}

#[test]
fn goldfish_plays_on_an_imported_planet_against_nobody_or_a_dummy() {
    let home = Home::new();
    home.import(&levies(3));
    home.import("name,type,planet,requirement\nA,sector,Mine,1\nB,sector,Mine,1\nC,sector,Mine,1");
    home.write("levies.txt", four_of_each_levy());
    let arguments = [
        "goldfish",
        "levies.txt",
        "--games",
        "20",
        "--planet",
        "mine",
        "--role",
        "defender",
    ];
    let alone = home.json(0, &arguments);
    // Nobody chooses no battle, so there is one a turn, and every sector has a flag from the first wave.
    assert_eq!(
        (&alone["games"], &alone["won_by_turn"]),
        (&json!(20), &json!([0.0, 1.0, 1.0, 1.0]))
    );
    assert_eq!(
        (
            &alone["turns"][0]["flags"]["mean"],
            &alone["turns"][0]["firepower"]["mean"]
        ),
        (&json!(9.0), &json!(27.0))
    );
    assert_eq!(strings(&alone["sectors"], "name"), ["A", "B", "C"]);
    assert_eq!(
        home.json(0, &[&arguments[..], &["--against", "dummy"]].concat())["opponent"],
        "Dummy with Iron Line"
    );
}
