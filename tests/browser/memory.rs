//! Tests that reloading and going back keep a form's contents, the place in a list, and a running simulation.

use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn what_was_typed_is_there_after_back_and_after_a_reload() {
    let home = Home::new();
    home.import("name,type,armor,ability\nTank,unit,3,BA: Sing a song.");
    home.write("imps.csv", "Name,Cost\nImp,1");
    home.json(0, &["cards", "import", "imps.csv", "--game", "imps"]);
    let server = home.serve();
    let page = Page::blank(&server);
    let boxes = [
        ("/cards/horus-heresy/tank/edit", "input[name=armor]", "5"),
        ("/cards/horus-heresy/tank/edit", "input[name=owned]", "2"),
        ("/decks", "input[name=name]", "Raiders"),
        ("/enter", "textarea[name=line]", "3 Gamma"),
        ("/card-text", "textarea[name=ability_plays_as]", "BA: Draw"),
        ("/games/imps", "input[name=sections]", "Deck, Throne"),
        ("/play/battle", "textarea[name=force-0]", "2 Hive Mob"),
        ("/odds/wargame", "input[name='attacker.tank']", "7"),
        ("/import", "textarea[name=paste]", "name\nWall"),
    ];
    for (path, css, text) in boxes {
        page.go(path);
        page.fill(css, text);
        page.holds("!document.querySelector('.served[aria-busy=true]')");
        page.click("nav a", "Cards");
        page.see("main .card", "");
        page.back();
        page.see_typed(css, text);
        page.reload();
        page.see_typed(css, text);
    }
    page.see("#report button", "Import 1 row");

    page.go("/cards/horus-heresy/tank/edit");
    page.see("[role=status]", "not saved yet");
    page.click("a", "Cancel");
    page.see("#printings", "0 owned");
    page.back();
    page.see_typed("input[name=armor]", "3");
    page.fill("input[name=armor]", &format!("04{ENTER}"));
    page.see("#printings", "0 owned");
    page.back();
    page.see_typed("input[name=armor]", "4");
    page.forward();
    page.see("h1", "Tank");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_test_is_found_again_while_it_runs_and_after_it_has_ended() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks/red-tide/test");
    page.fill("input[name=games]", "1000000");
    page.click("button", "Run");
    page.holds("/[1-9][0-9]* played/.test(document.querySelector('main').innerText)");
    page.reload();
    page.click("main button", "Cancel");
    page.see("[role=alert]", "cancelled");

    page.fill("input[name=games]", "50");
    page.fill("input[name=seed]", &format!("7{ENTER}"));
    let headline = page.see("#headline", "%");
    page.click("button", "That game");
    page.see("#step", "0 of");
    page.back();
    page.see("#headline", &headline);
    page.see_typed("input[name=seed]", "7");
    page.holds("document.querySelector('#outdated').hidden");
    page.fill("input[name=seed]", "8");
    page.see("#outdated", "out of date");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn back_returns_to_the_same_place_in_a_long_list() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/?q=");
    page.click("button", "Show more");
    page.click(".card-grid > li:nth-child(101) a", "");
    page.see("#printings", "owned");
    page.back();
    page.see_without_scrolling(".card-grid > li:nth-child(101) .card-name");
    assert_eq!(page.texts(".card-grid > li").len(), 144);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_link_that_names_a_deck_wins_over_what_was_chosen_before() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play?deck=red-tide");
    page.select("deck", "Iron Line");
    page.go("/decks/red-tide");
    page.click("main a.button", "Play");
    page.see("button", "Start a game");
    page.see_typed("select[name=deck]", "red-tide");
    page.assert_quiet_console();
}
