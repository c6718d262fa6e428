//! Tests of the table with no rules.

use super::{page::*, playing::moving};
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn an_imported_deck_is_drawn_dragged_turned_and_searched_with_a_friend_watching() {
    let home = Home::new();
    let picture = include_bytes!("../../docs/pictures/odds.png");
    let table = b"Name\tSet\tImageFile\tCost\nImp\tCore\timp\t1\nOgre\tCore\togre\t5\n";
    home.write(
        "imps.zip",
        zipped(&[
            ("imps/sets/carddata.txt", table),
            ("imps/sets/setimages/Core/ogre.png", picture),
        ]),
    );
    home.json(0, &["cards", "import", "imps.zip", "--game", "imps"]);
    home.pipe(
        "19 Imp\n1 Ogre",
        &["deck", "save", "-", "--name", "Horde", "--game", "imps"],
    );
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.resize(1366, 660);
    page.click("a", "Playtest");
    page.holds("document.querySelector('select[name=friend]')");
    page.click("select[name=friend] option[value='1']", "");
    page.click("button", "Open the table");
    let link = page.see(".seat-link code", "/seat/");
    let friend = Page::open(&server, &link[link.find("/seat/").unwrap()..]);
    friend.resize(390, 740);

    page.click("button", "More");
    page.click("button", "Search");
    page.click("#searched li:last-child .token", "");
    moving(&page, || page.click(".places button", "Back row"));
    moving(&page, || page.click("button", "Shuffle it and stop"));
    friend.holds("document.querySelector(\"[data-place='0.back'] img[alt=Ogre]\")?.naturalWidth > 0");
    page.click_in_place(".near [data-place='0.0']", "", 3, 0);
    friend.see(".far [data-place='0.hand']", "3");
    page.see("[aria-busy=false] .near [data-place='0.0']", "16");
    assert!(!friend.texts("main").concat().contains("Imp\n"));

    moving(&page, || {
        page.drag("[data-place='0.hand'] .token", "[data-place='0.front']")
    });
    page.click("[data-place='0.front'] .token", "Imp");
    page.see("#selected", "Imp");
    page.click_in_place("button", "Add a counter", 2, 0);
    page.see("[aria-busy=false] .counters", "2");
    moving(&page, || page.keys("t"));
    friend.see(".turned .counters", "2");
    moving(&friend, || friend.click("button", "Roll a d6"));
    page.see("#last-line", "on a d6");
    page.assert_quiet_console();
    friend.assert_quiet_console();
}
