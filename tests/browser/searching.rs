//! Tests of the search page: typing, suggestions, filters and sorting.

use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn search_follows_typing_agrees_with_the_command_line_and_opens_a_card() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/?q=");
    page.fill("input[name=q]", "tank colour>2 armor");
    assert_eq!(page.see("[role=alert] mark", "colour>2"), "colour>2");
    let query = "keyword:counterattack side:traitor";
    let expected = home.found(query);
    page.fill("input[name=q]", query);
    page.see(".total", &format!("{} cards", expected.len()));
    assert_eq!(page.texts(".card-name"), expected);

    page.go(&page.path());
    page.click(".card-grid a", "Pit Champion");
    page.see("h1", "Pit Champion");
    page.see("main", "This is not a published card");
    page.see("#rules", "strikes back");
    page.see("#decks", "sample deck");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_slip_is_mended_and_filters_and_sorting_write_the_address() {
    let home = Home::new();
    home.import("name,type,armor\nZebra Scouts,unit,1\nZebra Tank,unit,5\nZebra Wall,asset,3");
    let server = home.serve();
    let page = Page::open(&server, "/?q=");
    page.fill("input[name=q]", "zerba");
    page.click("#did-you-mean a", "zebra");
    page.see(".card-name mark", "Zebra");
    page.click(".filters a", "Unit\n2");
    page.see(".total", "2 cards");
    page.click("a", "Table");
    page.click("th a", "Armor");
    page.see("tbody tr:first-child", "Zebra Tank");
    assert_eq!(page.path(), "/?q=zebra%20type%3Dunit&sort=-armor&view=table");

    page.script("history.go(-3)", &[]);
    page.see(".total", "3 cards");
    assert_eq!(
        page.script("return document.querySelector('input[name=q]').value", &[]),
        "zebra"
    );
    page.click("a", "How to search");
    page.click(".examples a", "does:destroy");
    page.see(".total", &format!("{} cards", home.found("does:destroy").len()));
    page.assert_quiet_console();
}
