//! Tests of many processes that use one data folder at once.

use super::*;
use serde_json::json;
use std::thread;

#[test]
fn commands_and_the_server_write_at_once_and_see_each_others_work() {
    let home = Home::new();
    let server = thread::scope(|scope| {
        for number in 1..=4 {
            let home = &home;
            scope.spawn(move || {
                home.write(&format!("{number}.csv"), format!("name,armor\nZork {number},77"));
                home.json(0, &["cards", "import", &format!("{number}.csv")]);
                home.save(&format!("Command {number}"), &format!("2 Zork {number}"));
                assert!(home.found("zork").contains(&format!("Zork {number}")));
            });
        }
        let server = home.serve();
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    assert_eq!(
                        call(&server, "POST", "/decks", json!({ "name": "Same", "list": "1 Zork 1" })).0,
                        201
                    )
                });
            }
        });
        server
    });
    assert_eq!(call(&server, "GET", "/search?q=armor%3D77", json!(null)).1["total"], 4);
    assert_eq!(
        call(&server, "GET", "/decks", json!(null)).1,
        home.json(0, &["deck", "list"])
    );
    assert_eq!(home.decks().len(), 12);
}

#[test]
fn searching_goes_on_while_a_save_waits_for_another_process() {
    let home = folder_with_scan_and_deck();
    let server = home.serve();
    let other = home.database();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    thread::scope(|scope| {
        let save = scope.spawn(|| call(&server, "POST", "/decks", json!({ "name": "Patient" })).0);
        for _ in 0..20 {
            assert_eq!(call(&server, "GET", "/search?q=zork", json!(null)).1["total"], 1);
        }
        assert!(!save.is_finished());
        other.execute_batch("COMMIT").unwrap();
        assert_eq!(save.join().unwrap(), 201);
    });
}

#[test]
fn saves_that_are_held_up_leave_the_server_threads_to_answer_with() {
    let home = folder_with_scan_and_deck();
    let server = home.serve();
    let other = home.database();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let statuses = thread::scope(|scope| {
        let saves = Vec::from_iter((0..16).map(|_| scope.spawn(|| call(&server, "POST", "/decks", json!({})).0)));
        // One holds the connection, and four may wait for it.
        while saves.iter().filter(|save| save.is_finished()).count() < 11 {
            assert_eq!(get(&server, "/health").0, 200);
        }
        other.execute_batch("COMMIT").unwrap();
        Vec::from_iter(saves.into_iter().map(|save| save.join().unwrap()))
    });
    assert_eq!(
        [201, 503].map(|status| statuses.iter().filter(|&&it| it == status).count()),
        [5, 11]
    );
    assert_eq!(home.decks().len(), 6);
}
