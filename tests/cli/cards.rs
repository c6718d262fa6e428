//! Tests of importing card tables.

use crate::support::*;
use serde_json::json;

#[test]
fn an_import_is_counted_and_can_be_repeated() {
    let home = Home::new();
    let counts =
        |report: serde_json::Value| ["rows", "added", "updated", "unchanged"].map(|key| report[key].as_u64().unwrap());
    assert_eq!(counts(home.import(&levies(3))), [15, 15, 0, 0]);
    assert_eq!(counts(home.import(&levies(3))), [15, 0, 0, 15]);
    assert_eq!(
        counts(home.import("name,armor\nLevy 1,5\nLevy 2,3\nNew,1")),
        [3, 1, 1, 1]
    );
    assert_eq!(home.found("levy armor=5 firepower=3"), ["Levy 1"]);
}

#[test]
fn the_example_table_imports_and_is_understood() {
    let report = Home::new().import(include_str!("../../docs/example-cards.csv"));
    assert_eq!(
        (&report["added"], &report["coverage"]["understood"]),
        (&json!(3), &json!(3))
    );
}

#[test]
fn a_bad_row_changes_nothing_and_every_problem_is_listed() {
    let home = Home::new();
    home.write(
        "cards.csv",
        "name,type,armor,die\nGood,unit,1,1\n\nBad,tank,2d6,1\n,unit,1,1\nWorse,unit,1,9",
    );
    let report = home.json(2, &["cards", "import", "cards.csv"]);
    let lines: Vec<_> = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| problem["line"].as_u64().unwrap())
        .collect();
    assert_eq!(lines, [4, 4, 5, 6]);
    assert!(
        strings(&report["problems"], "message")[1].contains("armor is \"2d6\", but must be a whole number, a roll")
    );
    assert!(
        home.refusal(&["cards", "import", "cards.csv"])
            .contains("cards.csv, line 6: Worse: die is 9")
    );
    assert!(home.found("provenance:imported").is_empty());

    home.json(0, &["cards", "import", "cards.csv", "--skip-bad", "--dry-run"]);
    assert!(home.found("provenance:imported").is_empty());
    home.json(0, &["cards", "import", "cards.csv", "--skip-bad"]);
    assert_eq!(home.found("provenance:imported"), ["Good"]);
}

#[test]
fn files_that_are_not_card_tables_are_refused() {
    let home = Home::new();
    home.write("picture.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    home.write("notes.csv", "just,some\nwords,here");
    assert!(
        home.refusal(&["cards", "import", "picture.csv"])
            .contains("not a text file")
    );
    assert!(
        home.refusal(&["cards", "import", "notes.csv"])
            .contains("no column is called \"name\"")
    );
    assert!(
        home.refusal(&["cards", "import", "missing.csv"])
            .contains("cannot read missing.csv")
    );
}

#[test]
fn unknown_values_and_unknown_columns_are_kept() {
    let home = Home::new();
    home.import("name,type,armor,ability,Shelf Mark\nWall,asset,,?,B 12");
    let card = &home.json(0, &["search", "shelf_mark:12"])["cards"][0];
    assert_eq!(
        (&card["type"], &card["provenance"], &card["game"]),
        (&json!("asset"), &json!("imported"), &json!("horus-heresy"))
    );
    assert_eq!(
        card["fields"],
        json!({ "type": "asset", "side": null, "flags": null, "armor": null, "die": null, "ability": null, "shelf_mark": "B 12" })
    );
}

#[test]
fn coverage_names_the_text_and_a_rewording_mends_it() {
    let home = Home::new();
    let bundled = home.json(0, &["cards", "coverage"]);
    assert_eq!(
        (&bundled["understood"], &bundled["not_understood"]),
        (&bundled["cards"], &json!([]))
    );

    home.import("name,ability\nOdd,BA: Serenade one enemy unit.");
    let fault = &home.json(0, &["cards", "coverage"])["not_understood"][0];
    assert_eq!(
        (&fault["name"], &fault["text"]),
        (&json!("Odd"), &json!("BA: Serenade one enemy unit."))
    );
    assert!(
        fault["message"]
            .as_str()
            .unwrap()
            .contains("\"Serenade one enemy unit.\" (character 5)")
    );

    home.import("name,ability_plays_as\nOdd,BA: Destroy one enemy unit.");
    assert_eq!(home.json(0, &["cards", "coverage"])["not_understood"], json!([]));
    assert_eq!(home.found("serenade"), ["Odd"], "the printed text is left alone");
}

#[test]
fn several_commands_can_create_one_data_folder_at_once() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for number in 0..4 {
            let home = &home;
            scope.spawn(move || {
                let ran = home.pipe(&format!("name\nCard {number}"), &["cards", "import", "-"]);
                assert_eq!(
                    (ran.status, home.found(&format!("name=\"Card {number}\"")).len()),
                    (0, 1),
                    "{ran:?}"
                );
            });
        }
    });
    assert_eq!(home.found("provenance:imported").len(), 4);
}

#[test]
fn a_backup_is_refused_with_the_command_that_takes_it() {
    let home = Home::new();
    home.json(0, &["backup", "mine.db"]);
    let ran = home.run(&["cards", "import", "mine.db"]);
    assert!(ran.status == 2 && ran.out.contains("muster restore"), "{ran:?}");
}
