//! Tests of cards that have a die roll or X in place of a number.

use crate::support::*;
use serde_json::json;

const TABLE: &str = "\
name,type,firepower,assault,speed,armor
Mob,unit,1,D6,2,2
Big Mob,unit,x,1d6 + 1,2,2
Small Mob,unit,1,d6-1,2,2
Guard,unit,1,1,2,2";

fn imported() -> Home {
    let home = Home::new();
    home.import(TABLE);
    home
}

#[test]
fn it_is_a_string_in_json_and_a_number_stays_a_number() {
    let fields = &imported().json(0, &["search", "name=\"Big Mob\""])["cards"][0]["fields"];
    assert_eq!(
        [&fields["firepower"], &fields["assault"], &fields["speed"]],
        [&json!("X"), &json!("d6+1"), &json!(2)]
    );
}

#[test]
fn only_the_four_stats_may_vary() {
    let home = Home::new();
    home.write("cards.csv", "name,flags,die\nMob,X,d6");
    let problems = strings(&home.json(2, &["cards", "import", "cards.csv"])["problems"], "message");
    assert!(
        problems[0].contains("flags is \"X\", but must be a whole number (or"),
        "{problems:?}"
    );
    assert!(problems[1].contains("die is \"d6\""), "{problems:?}");
}

#[test]
fn a_search_tells_one_roll_from_another_and_from_a_number() {
    let home = imported();
    let cases: [(&str, &[&str]); 8] = [
        ("assault:d6", &["Big Mob", "Mob", "Small Mob"]),
        ("assault=d6", &["Mob"]),
        ("assault:d6+1", &["Big Mob"]),
        ("assault=d6-1", &["Small Mob"]),
        ("assault:1", &["Guard"]),
        ("assault>=0", &["Guard"]),
        ("-assault>=0", &["Big Mob", "Mob", "Small Mob"]),
        ("firepower:x", &["Big Mob"]),
    ];
    for (query, names) in cases {
        let mut found = home.found(&format!("provenance:imported {query}"));
        found.sort();
        assert_eq!(found, names, "{query}");
    }
    let sorted = home.json(0, &["search", "provenance:imported", "--sort", "assault"]);
    assert_eq!(strings(&sorted["cards"], "name")[..2], ["Guard", "Mob"]);
}

#[test]
fn every_export_brings_it_back() {
    let home = imported();
    for format in ["csv", "json", "lackey", "octgn"] {
        let other = Home::new();
        other.import(&home.run(&["cards", "export", "--mine", "--to", format]).out);
        assert_eq!(other.found("assault=d6+1 firepower=X"), ["Big Mob"], "{format}");
        assert_eq!(other.import(TABLE)["unchanged"], 4, "{format}");
    }
}

#[test]
fn an_older_manifest_left_in_the_data_folder_does_not_forbid_it() {
    let home = Home::new();
    home.json(0, &["deck", "list"]);
    let copy = "INSERT INTO games SELECT id, 'player', replace(manifest, ',\"variable\":true', '') FROM games
        WHERE manifest LIKE '%\"variable\":true%'";
    assert_eq!(home.database().execute(copy, []), Ok(1));
    assert_eq!(home.import(TABLE)["added"], 4);
}
