//! Tests of having a deck built, choosing the field, and following the findings of a result.

use super::page::*;
use crate::support::*;
use serde_json::json;

#[test]
#[ignore = "needs a browser"]
fn a_deck_is_filled_in_through_a_reload_and_a_long_build_shows_a_first_deck_and_is_cancelled() {
    let home = Home::new();
    home.save("Mine", "4 Hive Mob");
    let server = home.serve();
    let page = Page::open(&server, "/decks");
    page.click("a", "Build me a deck");
    page.click("label", "copies that I own");
    page.click("button", "Build");
    page.see("[role=alert]", "60 cards short");
    page.click("label", "copies that I own");
    page.double_click("button", "Build");
    page.see("#so-far .offer", "Wins");
    page.click("button", "Cancel");
    page.see("[role=alert]", "cancelled");

    page.go("/decks/1");
    page.click("a", "Fill the rest");
    page.select("games", "Quick");
    page.click("button", "Build");
    page.see("#so-far", "Hive Mob");
    page.reload();
    page.see("#report", "Decks built around Mine");
    page.double_click("button", "Fill my deck with these");
    page.see(".offer", "Your deck is changed");
    assert_eq!(home.json(0, &["deck", "check", "Mine"])["size"], 60);
    page.reload();
    page.click("button", "Undo");
    page.holds("![...document.querySelectorAll('.offer .verdict')].some(it => !it.hidden)");
    assert_eq!(home.json(1, &["deck", "check", "Mine"])["size"], 4);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn the_field_is_chosen_on_its_page_and_the_builder_plays_it() {
    let home = Home::new();
    home.json(0, &["deck", "save", "Red Tide", "--name", "Ada"]);
    let server = home.serve();
    let page = Page::open(&server, "/field");
    page.click("label", "Ada");
    page.fill("input[aria-label='Weight of Ada']", "often");
    page.click("button", "Save the field");
    page.see("[role=alert]", "Ada has the weight \"often\"");
    page.fill("input[aria-label='Weight of Ada']", "3");
    page.reload();
    page.click("button", "Save the field");
    page.see("[role=status]", "Your own field of 7 decks");
    assert_eq!(
        home.json(0, &["field", "show"])["decks"][6],
        json!({ "name": "Ada", "weight": 3 })
    );

    page.go("/decks/iron-line");
    let expected = home.json(0, &["gauntlet", "Iron Line", "--games", "342"])["win_rate"]
        .as_f64()
        .unwrap();
    page.see("#estimate", &format!("{:.1}% against your field", 100.0 * expected));
    page.click("a", "Test this deck");
    page.click(".tabs button", "Gauntlet");
    page.see(".ticks", "Ada (weight 3)");
    page.fill("input[name=games]", "9");
    page.click("button:enabled", "Run");
    page.see("#report", "weighted field");

    page.go("/field");
    page.fill("input[name=count]", "2");
    page.select("games", "Quick");
    page.click("#build button", "Build");
    page.double_click("button", "make them my field");
    page.see("[role=status]", "Your own field of 2 decks");
    assert_eq!(home.decks().len(), 3);
    page.click("button", "Use the sample decks");
    page.see("[role=status]", "The sample decks are in use");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_result_says_why_the_deck_loses_and_its_swap_is_made_and_undone() {
    let home = Home::new();
    home.import(&format!("{}Dud,unit,loyalist,0,3,2,2,3,4,,,", levies(3)));
    home.save("Mine", "20 Dud\n20 Levy 1\n20 Levy 2");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1/test");
    page.select("opponent", "Rising Mob");
    page.fill("input[name=games]", "300");
    page.click("button:enabled", "Run");
    page.see("#why", "It is short of flags.");
    page.click("#why button", "Make this swap");
    page.see("#why", "Your deck is changed");
    let list = |name| home.json(0, &["deck", "show", name])["entries"].take();
    assert_ne!(list("Mine"), list("Mine@1"));

    page.go("/results/1");
    page.click("#why button", "Undo");
    page.holds("![...document.querySelectorAll('#why .verdict')].some(it => !it.hidden)");
    assert_eq!(list("Mine"), list("Mine@1"));
    assert_eq!(home.json(0, &["results"])["results"].as_array().unwrap().len(), 1);
    page.click("#why button", "Watch a game that shows it");
    page.see("main", "Take over as");
    page.back();
    page.click("#why a", "Find such cards");
    page.holds("location.search.startsWith('?q=')");
    page.assert_quiet_console();
}
