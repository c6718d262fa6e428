//! Tests of owned counts, sharing cards with a friend, and undoing.

use crate::support::*;
use serde_json::json;

#[test]
fn owned_counts_are_by_printing_and_any_printing_serves_a_deck() {
    let home = Home::new();
    home.import("name,set,qty\nBikes,A,0\nBikes,B,2\nTank,A,1\nTank,A,2\nWall,A,");
    assert_eq!(
        (home.found("owned>0"), home.found("owned=3")),
        (vec!["Bikes".to_owned(), "Tank".to_owned()], vec!["Tank".to_owned()])
    );

    home.write("other.txt", "2 Tank");
    home.json(0, &["deck", "save", "other.txt", "--name", "Other"]);
    home.write("deck.txt", "2 Bikes (A)\n4 Tank\n1 Wall");
    // Of four tanks, three are owned, and two of those are in the other deck.
    let cards = json!([
        { "name": "Tank", "needed": 4, "owned": 3, "missing": 1, "tied_up": 2, "decks": ["Other"] },
        { "name": "Wall", "needed": 1, "owned": 0, "missing": 1, "tied_up": 0, "decks": [] },
    ]);
    assert_eq!(
        home.json(0, &["deck", "missing", "deck.txt"]),
        json!({ "missing": 2, "tied_up": 2, "cards": cards })
    );
    assert_eq!(
        home.json(0, &["deck", "missing", "Other"])["cards"],
        json!([]),
        "a deck does not tie up its own cards"
    );
}

#[test]
fn every_export_serves_a_friend_and_changes_nothing_at_home() {
    let home = Home::new();
    home.import("name,type,armor,ability,owned,Box\nVâro,unit,3,\"+2 firepower vs. infantry units\nCounterattack\",4,top\nBike Squad,unit,,?,1,");
    let mine = |home: &Home| home.json(0, &["search", "varo or name=\"bike squad\""])["cards"].clone();
    for format in ["csv", "json", "lackey", "octgn"] {
        let exported = home.run(&["cards", "export", "--to", format, "--owned"]).out;
        let again = home.import(&exported);
        assert_eq!(
            (&again["unchanged"], &again["change"]),
            (&again["rows"], &json!(null)),
            "{format}"
        );

        let friend = Home::new();
        friend.import(&exported);
        assert_eq!(mine(&friend), mine(&home), "{format}");

        let stranger = Home::new();
        assert_eq!(
            stranger.import(&home.run(&["cards", "export", "--to", format, "--mine"]).out)["rows"],
            2
        );
        assert!(
            stranger.found("owned>0").is_empty() && stranger.found("varo") == ["Vâro"],
            "{format}"
        );
    }
}

#[test]
fn a_friends_file_shows_its_conflicts_and_can_leave_mine_alone() {
    let home = Home::new();
    home.import("name,armor,speed,owned\nTank,3,,2");
    home.write("friend.csv", "name,armor,speed,owned\nTank,4,1,9");
    let conflicts = &home.json(0, &["cards", "import", "friend.csv", "--dry-run"])["conflicts"];
    assert_eq!(
        [
            strings(conflicts, "field"),
            strings(conflicts, "mine"),
            strings(conflicts, "theirs")
        ],
        [["armor", "owned"], ["3", "2"], ["4", "9"]]
    );
    assert_eq!(home.found("armor=3 speed:? owned=2"), ["Tank"]);

    home.json(0, &["cards", "import", "friend.csv", "--keep-mine"]);
    assert_eq!(home.found("armor=3 speed=1 owned=2"), ["Tank"]);
    home.json(0, &["cards", "import", "friend.csv", "--owned", "add"]);
    assert_eq!(home.found("armor=4 speed=1 owned=11"), ["Tank"]);
}

#[test]
fn an_import_is_undone_and_a_bundled_card_reverted() {
    let home = Home::new();
    let everything = || home.run(&["cards", "export", "--owned"]).out;
    let bundled = everything();
    home.import("name,armor,owned\nBike Squad,9,2\nNew,1,1");
    assert_eq!(home.json(0, &["cards", "undo"])["restored"], 2);
    assert_eq!(everything(), bundled);
    assert!(home.refusal(&["cards", "undo"]).contains("no such change"));

    home.import("name,armor,owned\nBike Squad,9,2");
    home.json(0, &["cards", "revert", "bike squad"]);
    assert_eq!(home.found("provenance:rulebook armor=2 owned=2"), ["Bike Squad"]);
}

#[test]
fn a_column_can_be_mapped_by_hand() {
    let home = Home::new();
    home.write("odd.csv", "Thing,Tough\nWall,4");
    home.json(
        0,
        &[
            "cards",
            "import",
            "odd.csv",
            "--map",
            "Thing=name",
            "--map",
            "tough=armor",
        ],
    );
    assert_eq!(home.found("provenance:imported armor=4"), ["Wall"]);
}

#[test]
fn an_undo_can_be_tried_first_and_taken_back() {
    let home = Home::new();
    home.import("name,armor,owned\nTank,3,2");
    let tried = home.json(0, &["cards", "undo", "--dry-run"]);
    assert_eq!(
        tried["lines"],
        json!(["1 card will go: Tank.", "2 owned copies will go."])
    );
    assert_eq!(home.found("owned=2"), ["Tank"]);

    home.json(0, &["cards", "undo"]);
    assert!(home.found("owned=2").is_empty());
    assert!(home.run(&["cards", "history"]).out.contains("muster cards redo"));
    home.json(0, &["cards", "redo"]);
    assert_eq!(home.found("owned=2"), ["Tank"]);
    assert!(home.refusal(&["cards", "redo"]).contains("no such change to redo"));
}
