//! Tests that a failed save is shown and blocks nothing else, and that pages catch up when the server is back.

use super::page::*;
use crate::support::*;

fn lines(home: &Home, name: &str) -> Vec<String> {
    let deck = home.json(0, &["deck", "show", name]);
    let line = |entry: &serde_json::Value| format!("{} {}", entry["count"], entry["name"].as_str().unwrap());
    let mut lines: Vec<String> = deck["entries"].as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

#[test]
#[ignore = "needs a browser"]
fn only_what_clashes_gives_way_to_the_saved_version() {
    let home = Home::new();
    home.save("Mine", "2 Hive Mob");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.click(".tabs button", "Cards");
    home.save("Mine", "4 Hive Mob");
    page.click(".deck [aria-label='Add Hive Mob']", "+");
    page.see("[role=alert]", "changed somewhere else too, in Hive Mob");
    page.fill("textarea[name=quick]", &format!("3 Tank Hunters{ENTER}"));
    page.see("#legality", "6 cards");
    page.click(".tabs button", "Notes");
    page.fill("textarea[name=notes]", "Hold the ridge");

    page.click("nav a", "Decks");
    page.see("[role=alert]", "Some edits to Mine are not saved");
    page.click(".notice-bar a", "Open the deck");
    page.see("[role=alert]", "changed somewhere else too");
    page.reload();
    page.click(".tabs button", "Cards");
    page.see(".lines a", "Tank Hunters");

    page.click("button", "Take the saved version");
    page.see("#legality", "7 cards");
    page.see("#save-state", "Saved");
    assert_eq!(lines(&home, "Mine"), ["3 Tank Hunters", "4 Hive Mob"]);
    assert_eq!(home.json(0, &["deck", "show", "Mine"])["notes"], "Hold the ridge");
    page.click("button", "Undo");
    page.see("#legality", "6 cards");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_name_that_is_taken_is_refused_in_view_and_the_cards_are_saved() {
    let home = Home::new();
    home.json(0, &["deck", "save", "Iron Line", "--name", "Mine"]);
    home.save("Raiders", "1 Hive Mob");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.resize(1280, 600);
    page.fill(".deck-name", "Raiders");
    page.click(".deck [aria-label='Add Sandbag Redoubt']", "+");
    page.see("[role=alert]", "still called Mine");
    page.see_without_scrolling("[role=alert]");
    page.see("#save-state", "Saved");
    page.see_typed(".deck-name", "Mine");
    page.click("nav a", "Decks");
    page.see(".deck-tile", "61 cards");
    assert_eq!(home.decks(), ["Mine", "Raiders"]);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn pages_catch_up_by_themselves_when_the_server_is_back() {
    let home = Home::new();
    home.json(0, &["deck", "save", "Iron Line", "--name", "Mine"]);
    let server = home.serve();
    let address = server.announced.clone();
    let page = Page::open(&server, "/decks/1");
    drop(server);
    page.click(".deck [aria-label='Add Colour Party']", "+");
    page.fill(".picker input[name=q]", "minefield");
    page.see(".picker [role=alert]", "not answering");
    page.see("#estimate", "No win rate");
    let server = home.serve_at(&address);
    page.see(".card-rows a", "Minefield");
    page.see("#estimate", "against the sample decks");

    drop(server);
    page.click("nav a", "Decks");
    page.see("main [role=alert]", "not answering");
    let _server = home.serve_at(&address);
    page.see(".deck-tile", "61 cards");
    page.see("button", "Create deck");
    assert!(page.texts("[role=alert]").is_empty());
    page.assert_quiet_but_for_the_network();
}
