//! Tests of the odds for Spheres of Influence and the wargame.

use crate::support::*;
use serde_json::{Value, json};

fn near(found: &Value, keys: [&str; 3], known: [f64; 3]) {
    assert!(
        keys.iter()
            .zip(known)
            .all(|(key, known)| (found[key].as_f64().unwrap() - known).abs() < 5e-10),
        "{found}"
    );
}

#[test]
fn spheres_and_the_wargame_give_their_known_results_under_the_fixed_keys() {
    let home = Home::new();
    let spheres = home.json(
        0,
        &[
            "odds",
            "spheres",
            "--attackers",
            "3",
            "--defenders",
            "3",
            "--from",
            "sea",
            "--to",
            "sea",
        ],
    );
    near(
        &spheres,
        ["conquer", "hold", "empty"],
        [0.483831620, 0.483831620, 0.032336760],
    );
    home.write("mine.txt", "3 Infantry\n2 Tanks");
    for attacker in ["3 infantry, 2 tanks", "mine.txt"] {
        let wargame = home.json(
            0,
            &[
                "odds",
                "wargame",
                "--attacker",
                attacker,
                "--defender",
                "4 infantry, 2 artillery",
            ],
        );
        near(
            &wargame,
            ["attacker", "defender", "both_destroyed"],
            [0.484954860, 0.479565353, 0.035479786],
        );
    }
    for (words, message) in [
        (
            &["spheres", "--attackers", "1", "--defenders", "1"][..],
            "as one stays behind",
        ),
        (
            &["spheres", "--attackers", "4", "--defenders", "1", "--cards", "sniper"],
            "\"sniper\" must be attacker or defender",
        ),
        (
            &["spheres-table", "--factions", "Red: 3 gold"],
            "Red: \"3 gold\" must be",
        ),
        (
            &["wargame", "--attacker", "2 tnaks", "--defender", "Armoured Corps"],
            "the attacker: no unit or technology is called \"tnaks\"",
        ),
        (
            &["spheres-table", "--factions", "Red: 3 oil 2 spheres"],
            "with commas between",
        ),
        (
            &["wargame-research", "--income", "1", "--have", "Ballistic Missile"],
            "is not a technology",
        ),
        (
            &[
                "wargame-force",
                "--population",
                "0",
                "--steel",
                "0",
                "--against",
                "1 tank",
            ],
            "buys no unit",
        ),
    ] {
        let refusal = home.refusal(&[&["odds"], words].concat());
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_force_is_checked_against_a_given_budget_and_an_edited_chart_is_used() {
    let home = Home::new();
    let broken = home.json(1, &["deck", "check", "Armoured Corps", "--given", "18 pop, steel=20"]);
    assert_eq!(strings(&broken["violations"], "rule"), ["population"]);
    assert!(
        home.refusal(&["deck", "check", "Oil Power", "--given", "3 steel"])
            .contains("must be a number and oil fields or round")
    );
    let units =
        || home.json(0, &["odds", "spheres-table", "--factions", "Red: 5 production"])["factions"][0]["units"].clone();
    assert_eq!(units(), json!(2));
    home.write("chart.csv", "name,steps\nProduction Chart,\"1, 2, 5, 9\"");
    home.json(0, &["cards", "import", "chart.csv", "--game", "spheres"]);
    assert_eq!(units(), json!(3));
}
