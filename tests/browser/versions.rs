//! Tests that no edit to a deck is lost when the server is down, another tab edits it, or the player makes a mistake.

use super::page::*;
use crate::support::*;

fn home_with(list: &str) -> Home {
    let home = Home::new();
    save(&home, list);
    home
}

fn save(home: &Home, list: &str) {
    assert_eq!(home.pipe(list, &["deck", "save", "-", "--name", "Mine"]).status, 0);
}

fn list(home: &Home, name: &str) -> String {
    home.run(&["deck", "export", name])
        .out
        .lines()
        .skip(1)
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
#[ignore = "needs a browser"]
fn an_edit_made_while_the_server_is_away_is_saved_later_even_if_the_page_was_left() {
    let home = home_with("1 Minefield");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    let address = server.announced.clone();
    let add_while_away = |server: Process| {
        drop(server);
        page.click(".deck [aria-label='Add Minefield']", "+");
        page.see("[role=alert]", "Not saved");
    };
    add_while_away(server);
    let server = home.serve_at(&address);
    page.see("#save-state", "Saved");
    assert_eq!(list(&home, "Mine"), "2 Minefield");

    add_while_away(server);
    page.leave_for("about:blank");
    let _server = home.serve_at(&address);
    assert_eq!(list(&home, "Mine"), "2 Minefield");
    page.go("/decks/1");
    page.see("#legality", "3 cards");
    page.see("#save-state", "Saved");
    assert_eq!(list(&home, "Mine"), "3 Minefield");
    page.assert_quiet_but_for_the_network();
}

#[test]
#[ignore = "needs a browser"]
fn two_tabs_edits_are_merged_and_a_clash_keeps_both() {
    let home = home_with("1 Minefield\n2 Colour Party");
    let server = home.serve();
    let [one, other] = [(); 2].map(|()| Page::open(&server, "/decks/1"));
    let press = |page: &Page, label: &str, size: &str| {
        page.click(&format!(".deck [aria-label='{label}']"), "");
        page.see("#legality", size);
    };
    press(&one, "Add Minefield", "4 cards");
    one.see("#save-state", "Saved");
    press(&other, "Add Colour Party", "5 cards");
    assert_eq!(list(&home, "Mine"), "3 Colour Party; 2 Minefield");

    press(&one, "Remove Colour Party", "3 cards");
    one.see("[role=alert]", "changed somewhere else too, in Colour Party");
    one.click("button", "Keep my version as a copy");
    one.see("#save-state", "Saved");
    assert_eq!(
        [list(&home, "Mine"), list(&home, "Mine 2")],
        ["3 Colour Party; 2 Minefield", "1 Colour Party; 2 Minefield"]
    );
    one.assert_quiet_console();
    other.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_version_is_compared_and_restored_and_a_deck_comes_back_from_the_bin() {
    let home = home_with("4 Minefield");
    save(&home, "1 Minefield\n2 Colour Party");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    let from_menu = |css, action| {
        page.click("summary", "Deck");
        page.click(css, action);
    };
    from_menu("a", "History");
    page.see(".version", "+2 Colour Party, −3 Minefield");
    page.click(".version a", "Compare");
    page.see("#diff", "4 → 1");
    page.select("from", "Iron Line");
    page.see("#diff", "Palisade Riflemen");

    page.go("/decks/1/history");
    page.click("[aria-label='Restore version 1']", "Restore");
    page.see("#legality", "4 cards");
    from_menu("button", "Move to the bin");
    page.click("#bin button", "Restore");
    page.see(".deck-tile", "Mine");
    assert_eq!(
        [list(&home, "Mine"), list(&home, "Mine@2")],
        ["4 Minefield", "2 Colour Party; 1 Minefield"]
    );
    page.assert_quiet_console();
}
