//! Tests that a click or double click acts once, and on the element that was under the pointer.

use super::{page::*, playing::*};
use crate::support::*;
use serde_json::json;

#[test]
#[ignore = "needs a browser"]
fn a_double_click_confirms_nothing_and_makes_one_of_what_it_makes() {
    let home = Home::new();
    home.import("name,owned\nAlpha Squad,3");
    home.save("Binned", "1 Hive Mob");
    home.json(0, &["deck", "delete", "Binned"]);
    let server = home.serve();
    let page = Page::blank(&server);
    let buttons = [
        ("/decks", "Delete for good"),
        ("/cards/horus-heresy/alpha-squad/edit", "Delete"),
        ("/import", "Undo"),
    ];
    for (path, label) in buttons {
        page.go(path);
        page.double_click("main button", label);
        page.see("dialog[open] :focus", "Cancel");
        page.keys(ENTER);
        page.holds("!document.querySelector('dialog').open");
    }
    assert_eq!(strings(&home.json(0, &["deck", "bin"])["decks"], "name"), ["Binned"]);
    assert_eq!(home.found("owned=3"), ["Alpha Squad"]);

    page.go("/decks");
    page.click_in_place("button", "Create deck", 2, 0);
    page.see("#legality", "0 cards");
    page.go("/decks/iron-line");
    // These are two presses of a key, which are not a double click.
    page.script("const it = [...document.querySelectorAll('button')].find(it => it.innerText == 'Copy to edit'); it.click(); it.click()", &[]);
    page.see("#save-state", "Saved");
    assert_eq!(home.decks(), ["Iron Line 2", "New deck"]);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn the_builders_lists_hold_still_under_the_pointer_and_leave_typing_and_dragging_alone() {
    let home = Home::new();
    home.save("Mine", "");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.click_in_place(".picker [aria-label='Add Ashwing Raiders']", "+", 4, 700);
    page.see(".groups h2", "(4)");
    assert_eq!(page.texts(".lines a"), ["Ashwing Raiders"]);

    page.fill("textarea[name=quick]", &format!("3 Hive Mob{ENTER}"));
    page.see("#legality", "7 cards");
    page.fill(".picker input[name=q]", "tank");
    page.keys(&format!("{CONTROL}z"));
    page.holds("document.querySelector('.picker input[name=q]').value != 'tank'");
    let drag = "const link = document.querySelector('.lines a'), data = new DataTransfer();
        for (const type of ['text/uri-list', 'text/plain']) data.setData(type, link.href);
        return document.querySelector('.deck').dispatchEvent(new DragEvent('drop', { dataTransfer: data, bubbles: true, cancelable: true }))";
    assert_eq!(page.script(drag, &[]), true, "the page does not take a link");
    page.see("#legality", "7 cards");
    page.see("#save-state", "Saved");

    let address = server.announced.clone();
    drop(server);
    page.click_in_place(".deck [aria-label='Add Hive Mob']", "+", 3, 700);
    page.see("[role=alert]", "Not saved");
    let _server = home.serve_at(&address);
    page.see("#save-state", "Saved");
    let entries = home.json(0, &["deck", "show", "Mine"])["entries"].take();
    assert_eq!(strings(&entries, "name"), ["Ashwing Raiders", "Hive Mob"]);
    assert_eq!([&entries[0]["count"], &entries[1]["count"]], [4, 6]);
    page.assert_quiet_but_for_the_network();
}

#[test]
#[ignore = "needs a browser"]
fn a_double_click_or_a_held_key_makes_one_move() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::blank(&server);
    start_seed_1(&page);
    moving(&page, || page.click("#choices button", "Attack"));
    let after_one_move = step(&page);

    moving(&page, || page.keys("u"));
    moving(&page, || page.double_click("#choices button", "Attack"));
    assert_eq!(step(&page), after_one_move);

    moving(&page, || page.keys("u"));
    moving(&page, || page.keys("1"));
    let hold = "return (async () => {
        for (let repeat = 0; repeat < arguments[0]; repeat++) {
            document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: '1', repeat: true, bubbles: true }));
            await new Promise(wake => setTimeout(wake, 50));
        }
    })()";
    page.script(hold, &[json!(20)]);
    page.see("[aria-busy=false] .tabletop", "");
    assert_eq!(step(&page), after_one_move);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_refused_line_waits_to_be_put_back_and_never_joins_the_next() {
    let home = Home::new();
    home.import("name\nAlpha Squad\nAlpha Bikes");
    let server = home.serve();
    let page = Page::open(&server, "/enter");
    page.fill("textarea[name=line]", &format!("2 alp{ENTER}"));
    page.see("#log", "Not entered: 2 alp");
    page.keys(&format!("3 Gamma Squad 2/2/3/2 f1 d4{ENTER}"));
    page.see("#log", "a new card");
    assert_eq!(home.found("provenance:entered owned=3"), ["Gamma Squad"]);

    page.reload();
    page.click("#log button", "Put back");
    page.see_typed("textarea[name=line]", "2 alp");
    page.assert_quiet_console();
}
