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
    page.reload();
    page.see("#headline", "18.1%");
    page.fill("input[name=defenders]", "1.5");
    page.see("[role=alert]", "\"Defending units\": that is not a number");
    page.click("a", "Spheres table");
    page.see("#headline", "Red");
    page.click("a", "Wargame battle");
    page.see("#headline", "48.5%");
    page.go("/odds/wargame?set=1&defender.battleship=1");
    page.see("[role=alert]", "Add something under “Attacker”");
    page.click_in_place("[aria-label='One more: Bomber']", "+", 2, 0);
    page.see("#headline", "25.0%");
    assert_eq!(
        page.path(),
        "/odds/wargame?attacker.bomber=2&defender.battleship=1&set=1"
    );
    page.go("/odds/wargame?set=1&attacker.tank=2&defender.infantry=1&defender.bomber=3");
    page.see("#report tbody th", "Neither side has land units left");
    page.click("a", "Draws");
    page.select("deck", "Red Tide");
    page.fill("input[name=q]", "name:\"Cleaver Pack\"");
    page.fill("input[name=by]", "60");
    page.see("#headline", "100");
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
    page.see_typed("input[name='attacker.tank']", "10");
    let odds = |attacker| {
        home.json(
            0,
            &["odds", "wargame", "--attacker", attacker, "--defender", "4 infantry"],
        )
    };
    assert_eq!(odds("Tanks"), odds("10 tanks"));
    page.assert_quiet_console();
}
