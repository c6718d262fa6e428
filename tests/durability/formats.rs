//! Tests that a data folder of each storage format opens with nothing lost. The folders are in `tests/formats/`, and
//! are never changed. To make one for a new format, open a copy of the last one, and put in whatever the format adds.
//! `old_games` compares saved games board by board.

use super::*;
use serde_json::json;
use std::{fs, path::Path};

#[test]
fn a_folder_of_every_format_opens_whole_and_serves_as_a_backup() {
    let fresh = Home::new();
    fresh.decks();
    let latest: u32 = fresh
        .database()
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .unwrap();
    for format in 1..=latest {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/formats/{format}/muster.db"));
        let database = fs::read(path).unwrap_or_else(|error| panic!("format {format} has no folder: {error}"));
        let [opened, restored] = [Home::new(), Home::new()];
        opened.write("data/muster.db", &database);
        restored.write("old.db", &database);
        restored.json(0, &["restore", "old.db"]);
        for home in [opened, restored] {
            assert_the_pages_find_everything(&home);
            assert_the_commands_find_everything(&home);
        }
    }
}

fn assert_the_pages_find_everything(home: &Home) {
    let server = home.serve();
    let card = page_call(&server, "card", json!({ "game": "horus-heresy", "id": "varos-guard" }));
    let scan = format!(
        "http://{}/internal/scans/{}",
        server.announced,
        card["Ok"]["card"]["scan"].as_str().unwrap()
    );
    assert_eq!(agent().get(scan).call().unwrap().body_mut().read_to_vec().unwrap(), DOT);

    let game = page_call(&server, "tabletop", json!({ "id": 1, "open": false }))["Ok"].take();
    assert_eq!(
        (&game["title"], &game["revision"]),
        (&json!("Iron Line against Red Tide, seed 7"), &json!(2))
    );
    assert_eq!(game["board"]["step"], 1, "{}", game["notes"]);
    let made = page_call(
        &server,
        "make-move",
        json!({ "id": 1, "revision": 2, "step": { "Choose": 0 } }),
    );
    assert_eq!(made, json!({ "Ok": null }));
    let later = page_call(&server, "tabletop", json!({ "id": 1, "open": false }))["Ok"].take();
    assert!(later["board"]["step"].as_u64() > Some(1), "{}", later["notes"]);
}

fn assert_the_commands_find_everything(home: &Home) {
    assert_eq!(home.found("hive mob"), [""; 0], "the practice cards are hidden");
    home.json(0, &["cards", "practice", "show"]);
    assert_eq!(home.found("armor=8 shelf:top set:a"), ["Vâro’s Guard"]);
    assert_eq!(home.found("owned=3"), ["Hive Mob"]);
    assert_eq!(home.found("!\"Pit Champion\""), [""; 0], "it was deleted");

    assert_eq!(home.decks(), ["Horde", "Mine"]);
    assert_eq!(
        home.run(&["deck", "export", "Mine"]).out,
        "// NAME : Mine\n// NOTE : Hold the line\n3 Vâro’s Guard\n1 Nonesuch\n\nMaybe:\n1 Hive Mob\n"
    );
    assert_eq!(home.json(0, &["deck", "show", "Mine@1"])["entries"][0]["count"], 2);
    assert_eq!(strings(&home.json(0, &["deck", "bin"])["decks"], "name"), ["Binned"]);
    assert_eq!(
        strings(&home.json(1, &["deck", "check", "Horde"])["violations"], "rule"),
        ["max-copies"]
    );

    let result = home.json(0, &["results", "1"]);
    assert_eq!(
        (&result["deck"], &result["opponent"], &result["settings"]["games"]),
        (&json!("Iron Line"), &json!("Red Tide"), &json!(10))
    );
    assert_eq!(
        home.json(0, &["cards", "history"])["changes"].as_array().unwrap().len(),
        6
    );
    home.json(0, &["cards", "undo"]);
    assert_eq!(home.found("armor=7 shelf:top"), ["Vâro’s Guard"]);
}
