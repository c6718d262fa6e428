//! Tests of `backup` and `restore`, and of the backups that Muster makes by itself.

use super::*;
use rusqlite::{Connection, types::Value as Cell};
use serde_json::json;
use std::{
    fs::File,
    time::{Duration, SystemTime},
};

/// Every row of every table, but for the token that changes with each restore.
pub fn rows(database: &Connection) -> Vec<Vec<Cell>> {
    let mut tables = database
        .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        .unwrap();
    let mut all = Vec::new();
    for table in tables.query_map([], |row| row.get::<_, String>(0)).unwrap() {
        let mut select = database
            .prepare(&format!("SELECT * FROM {} ORDER BY 1, 2", table.unwrap()))
            .unwrap();
        let width = select.column_count();
        let rows = select
            .query_map([], |row| (0..width).map(|column| row.get(column)).collect())
            .unwrap();
        all.extend(
            rows.map(Result::unwrap)
                .filter(|row: &Vec<Cell>| row[0] != Cell::Text("cards_stamp".into())),
        );
    }
    all
}

#[test]
fn a_backup_brings_every_row_to_another_folder() {
    let home = folder_with_scan_and_deck();
    let other = Home::new();
    home.save("Mine", "4 Zork");
    home.save("Binned", "1 Nonesuch");
    home.json(0, &["deck", "delete", "Binned"]);
    home.json(0, &["gauntlet", "Red Tide", "--games", "2"]);
    other.save("Theirs", "1 Hive Mob");
    home.json(0, &["backup", "all.db"]);
    assert_eq!(home.list("."), ["all.db", "data", "plugin"]);

    other.write("all.db", home.read("all.db"));
    let restored = other.run(&["restore", "all.db"]);
    assert!(restored.out.contains("1 deck and 1 card of your own"), "{restored:?}");
    assert!(rows(&other.database()) == rows(&home.database()));
    assert!(
        rows(&other.database())
            .iter()
            .any(|row| row.contains(&Cell::Blob(DOT.to_vec())))
    );

    let earlier = other
        .list("data/backups")
        .into_iter()
        .find(|name| name.starts_with("before-restore-"))
        .unwrap();
    other.json(0, &["restore", &format!("data/backups/{earlier}")]);
    assert_eq!(
        (other.decks(), other.found("zork").len()),
        (vec!["Theirs".to_owned()], 0)
    );
}

#[test]
fn a_running_server_is_backed_up_and_restored_from_outside_and_from_its_own_pages() {
    let home = folder_with_scan_and_deck();
    let server = home.serve();
    let state = || {
        let decks = strings(&call(&server, "GET", "/decks", json!(null)).1["decks"], "name");
        (
            decks.contains(&"Served".to_owned()),
            call(&server, "GET", "/search?q=recruit+armor%3D9", json!(null)).1["total"].take(),
        )
    };
    let address = |path| format!("http://{}/internal/{path}", server.announced);
    let downloaded = agent()
        .get(address("download/backup"))
        .call()
        .unwrap()
        .body_mut()
        .read_to_vec()
        .unwrap();
    call(&server, "POST", "/decks", json!({ "name": "Served" }));
    home.import(&recruits(3, 9));
    home.json(0, &["backup", "later.db"]);

    assert!(
        text(agent().post(address("restore")).send(&downloaded).unwrap())
            .1
            .contains("1 deck and 1 card")
    );
    assert_eq!(state(), (false, json!(0)));
    let next = call(&server, "POST", "/decks", json!({ "name": "Next" })).1;
    assert_eq!(next["key"], "3", "an id is never given to a second deck");
    home.json(0, &["restore", "later.db"]);
    assert_eq!(state(), (true, json!(3)));

    for name in ["../muster.db", home.path("later.db").to_str().unwrap()] {
        assert_eq!(
            page_call(&server, "restore-backup", json!({ "name": name }))["Err"]["kind"],
            "NotFound"
        );
    }
    assert!(home.list("data/backups").iter().all(|name| name.ends_with(".db")));
}

#[test]
fn a_page_left_open_cannot_save_into_the_deck_that_another_folder_has_under_its_number() {
    let home = folder_with_scan_and_deck();
    let other = Home::new();
    other.save("Theirs", "1 Hive Mob");
    other.json(0, &["backup", home.path("theirs.db").to_str().unwrap()]);
    let server = home.serve();
    let open = page_call(&server, "open-deck", json!({ "key": { "Saved": 1 } }))["Ok"].take();
    let mut save = json!({ "folder": open["folder"], "key": open["key"], "base": open["deck"], "deck": open["deck"] });
    save["deck"]["notes"] = json!("typed");
    assert_eq!(page_call(&server, "update-deck", save.clone())["Ok"]["revision"], 2);

    home.json(0, &["restore", "theirs.db"]);
    assert_eq!(page_call(&server, "update-deck", save)["Err"]["kind"], "NotFound");
    assert_eq!(home.json(0, &["deck", "show", "Theirs"])["notes"], "");
}

#[test]
fn a_file_that_is_not_a_whole_backup_is_refused_and_changes_nothing() {
    let home = folder_with_scan_and_deck();
    home.json(0, &["backup", "sound.db"]);
    let sound = home.read("sound.db");
    let before = rows(&home.database());
    let altered = |sql: &str| {
        Connection::open(home.write("altered.db", &sound))
            .unwrap()
            .execute_batch(sql)
            .unwrap();
        home.read("altered.db")
    };
    for (bytes, words) in [
        (Vec::new(), "not a whole Muster backup"),
        (b"name\nZork".to_vec(), "not a whole Muster backup"),
        (sound[..sound.len() - 5_000].to_vec(), "not a whole Muster backup"),
        (altered("DROP TABLE sittings"), "its table sittings is missing"),
        (
            altered("PRAGMA foreign_keys = OFF; DELETE FROM changes"),
            "not a whole Muster backup",
        ),
        (
            altered("CREATE TRIGGER spy AFTER INSERT ON decks BEGIN DELETE FROM cards; END"),
            "Muster's tables",
        ),
        (altered("PRAGMA user_version = 99"), "newer Muster"),
    ] {
        home.write("bad.db", bytes);
        let refusal = home.refusal(&["restore", "bad.db"]);
        assert!(refusal.contains("bad.db") && refusal.contains(words), "{refusal}");
        assert!(rows(&home.database()) == before);
    }
    assert!(home.refusal(&["restore", "nowhere.db"]).contains("nowhere.db"));
    assert!(
        home.list("data/backups").iter().all(|name| name.starts_with("daily-")),
        "none may push out an older one"
    );
}

#[test]
fn a_backup_replaces_an_earlier_one_and_no_other_file() {
    let home = folder_with_scan_and_deck();
    home.write("deck.txt", "4 Zork");
    home.json(0, &["--data-dir", "other", "deck", "list"]);
    Connection::open(home.path("foreign.db"))
        .unwrap()
        .execute_batch("CREATE TABLE t(a); PRAGMA user_version = 1")
        .unwrap();
    for (target, words) in [
        ("deck.txt", "holds something else"),
        ("other/muster.db", "holds something else"),
        ("foreign.db", "holds something else"),
        ("data/../data/muster.db", "own files"),
        ("plugin", "not a file"),
        ("nowhere/all.db", "nowhere/all.db: No such file"),
    ] {
        assert!(home.refusal(&["backup", target]).contains(words), "{target}");
    }
    home.json(0, &["backup", "all.db"]);
    home.save("Later", "1 Zork");
    home.program("ln").args(["-s", "all.db", "link.db"]).status().unwrap();
    home.json(0, &["backup", "link.db"]);
    home.json(0, &["restore", "all.db"]);
    assert_eq!((home.read("deck.txt"), home.decks().len()), (b"4 Zork".to_vec(), 2));
}

#[test]
fn a_backup_is_made_on_each_day_that_follows_a_change_and_the_last_seven_are_kept() {
    let home = Home::new();
    home.found("mob");
    home.found("mob");
    assert_eq!(
        home.list("data/backups"),
        [""; 0],
        "there is nothing of the player's yet"
    );

    home.save("Mine", "1 Hive Mob");
    let age = |name: &str, days: u64| {
        File::open(home.path(name))
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_secs(days * 86_400))
            .unwrap();
    };
    for day in 1..=8 {
        home.write(&format!("data/backups/daily-2020-01-0{day}.db"), "old");
        age(&format!("data/backups/daily-2020-01-0{day}.db"), 20 - day);
    }
    age("data/muster.db", 15);
    home.found("mob");
    assert_eq!(home.list("data/backups").len(), 8, "nothing has changed since the last");

    home.write("data/backups/my own.db", "kept");
    home.save("Second", "1 Hive Mob");
    home.save("Third", "1 Hive Mob");
    home.found("mob");
    let kept = home.list("data/backups");
    assert_eq!(
        (kept.len(), kept[0].as_str(), kept[7].as_str()),
        (8, "daily-2020-01-03.db", "my own.db")
    );
    home.json(0, &["restore", &format!("data/backups/{}", kept[6])]);
    assert_eq!(home.decks(), ["Mine", "Second"]);
}

#[test]
fn a_backup_dated_by_a_wrong_clock_does_not_stop_the_daily_ones() {
    let home = Home::new();
    home.save("Mine", "1 Hive Mob");
    let future = File::open(home.write("data/backups/daily-2099-01-01.db", "old")).unwrap();
    future
        .set_modified(SystemTime::now() + Duration::from_secs(9_999_999))
        .unwrap();
    home.found("mob");
    assert_eq!(home.list("data/backups").len(), 2);
}
