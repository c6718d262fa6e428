//! Tests of rewording card text that the simulator does not understand.

use super::page::*;
use crate::support::*;

const CARDS: &str = "\
name,owned,ability
Archer,4,BA: Destroy one enemy unit gladly.
Bowman,3,BA: Destroy one enemy unit gladly.
Cantor,2,BA: Sing a song.
Hunter,1,BA: Destroy one enemy wombat unit.";

fn unread(home: &Home) -> Vec<String> {
    strings(&home.json(0, &["cards", "coverage"])["not_understood"], "name")
}

#[test]
#[ignore = "needs a browser"]
fn imported_text_is_mended_one_card_after_another() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.upload("input[name=file]", &home.write("cards.csv", CARDS));
    page.see("#readings mark", "Sing a song.");
    page.see("#readings .remark", "wombat");
    page.click("button", "Import 4 rows");
    page.click("a", "Reword the unread text");

    page.see("#open-card h2", "Archer");
    page.double_click("#open-card .rewordings button", "Use this");
    page.see("#open-card h2", "Bowman");
    assert_eq!(
        unread(&home),
        ["Bowman", "Cantor"],
        "the second click took nothing for Bowman"
    );

    page.click("#open-card a", "Skip");
    page.see("#open-card h2", "Cantor");
    page.go(&page.path());
    page.see("#open-card h2", "Cantor");
    page.fill("textarea[name=ability_plays_as]", "BA: Draw 2 cards.");
    page.see("#open-card form .meaning", "2 cards");
    page.keys(ENTER);
    page.see("#open-card h2", "Bowman");
    assert_eq!(unread(&home), ["Bowman"]);

    page.script("history.back()", &[]);
    page.see("#open-card", "Reworded: BA: Draw 2 cards.");
    page.click("#reworded button", "Undo");
    page.confirm();
    page.see("#open-card mark", "Sing a song.");
    page.click("a", "Read with a remark");
    page.see("#open-card .remark", "wombat");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn the_builder_leads_to_its_decks_text_and_a_lost_server_is_reported() {
    let home = Home::new();
    home.import(CARDS);
    home.save("Mine", "1 Archer\n2 Bowman");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.click("#unread a", "Reword it");
    page.see("#open-card", "1 of 2 · 2 in the deck");
    drop(server);
    page.click("#open-card button", "Use this");
    page.see("[role=alert]", "not answering");
    page.see("#open-card h2", "Bowman");
    page.assert_quiet_but_for_the_network();
}

#[test]
#[ignore = "needs a browser"]
fn a_rewording_is_taken_on_a_cards_page_and_in_its_editor() {
    let home = Home::new();
    home.import(CARDS);
    let server = home.serve();
    let page = Page::open(&server, "/cards/horus-heresy/archer");
    page.click(".rewordings button", "Use this");
    page.see("#reworded", "Reworded Archer");
    page.see("main", "Reworded: BA: Destroy one enemy unit.");
    page.see(".card", "gladly");

    page.go("/cards/horus-heresy/bowman/edit");
    page.click(".rewordings button", "Use this");
    page.click("button", "Save");
    page.see(".card-page", "Reworded: BA: Destroy one enemy unit.");
    assert_eq!(unread(&home), ["Cantor"]);
    page.assert_quiet_console();
}
