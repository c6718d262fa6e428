//! Tests of the odds calculators' forms.

use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn each_calculator_follows_its_inputs() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/odds/spheres");
    page.fill("input[name=attackers]", "6");
    page.fill("input[name=defenders]", "3");
    page.see("#headline", "92.3%");
    page.see("#report", "By army size");
    page.see(".chart", "Attackers left");
    page.fill("input[name=attackers]", "4");
    page.select("from", "Sea");
    page.see("#headline", "18.1%");
    page.fill("input[name=defenders]", "x");
    page.see("[role=alert]", "\"Defending units\": that is not a number");
    page.click("a", "Spheres table");
    page.see("#headline", "Red");
    page.click("a", "Wargame battle");
    page.see("#headline", "48.5%");
    page.fill("input[name=attacker]", "2 bombers");
    page.fill("input[name=defender]", "1 battleship");
    page.see("#headline", "25.0%");
    page.fill("input[name=attacker]", "2 tanks");
    page.fill("input[name=defender]", "1 infantry, 3 bombers");
    page.see("#report tbody th", "Neither side has land units left");
    page.click("a", "Wargame force");
    page.see("#report", "The best forces");
    page.click("a", "Wargame research");
    page.see("#report tbody tr:last-child", "Nuclear Warheads");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_forces_budget_is_set_in_the_builder() {
    let home = Home::new();
    home.json(0, &["deck", "save", "Armoured Corps", "--name", "Mine"]);
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.fill("input[name=steel]", "15");
    page.see("#violations", "It costs 20 steel, and the budget is 15");
    page.see("#save-state", "Saved");
    page.click("a", "Combat odds");
    page.see("#report", "Fighter");
    home.json(1, &["deck", "check", "Mine"]);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_pasted_force_is_said_to_be_one_and_its_name_is_not_read_as_a_list() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks");
    page.fill("input[name=name]", "Tanks");
    page.click("summary", "Start from a list");
    page.fill("textarea[name=list]", "10 Tank");
    page.click("button", "Create deck");
    page.see("#legality", "10 cards");
    page.see(".notice-bar", "read as a deck for the game wargame");
    page.click("a", "Combat odds");
    page.see_typed("input[name=attacker]", "10 Tank");
    let odds = |attacker| {
        home.json(
            0,
            &["odds", "wargame", "--attacker", attacker, "--defender", "4 infantry"],
        )
    };
    assert_eq!(odds("Tanks"), odds("10 tanks"));
    page.assert_quiet_console();
}
