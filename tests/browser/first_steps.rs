//! Tests of the first page, the guided battle and the manual.

use super::{page::*, playing::moving};
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn a_newcomer_is_guided_through_a_battle_on_a_phone_and_finds_it_again() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/");
    page.resize(390, 740);
    page.see("main", "Muster is a deckbuilder");
    page.double_click("button", "Start the battle");
    page.click("#guide .term", "flags");
    page.see("[role=tooltip]", "To take a sector");
    let mut actions_shown = 0;
    while page.texts("#guide h2") != ["Your first sector"] {
        let before = page.texts(".prompt");
        page.see_without_scrolling(".prompt .row");
        if page.texts("#happening").is_empty() {
            page.click("#choices .pointed", "");
        } else {
            // The first is left to go by at its own pace.
            if actions_shown > 0 {
                page.keys("s");
            }
            actions_shown += 1;
        }
        wait_for(|| (page.texts(".prompt") != before).then_some(())).unwrap();
    }
    assert!(actions_shown > 3);
    page.see(".taken", "Taken by Recruits");
    moving(&page, || page.click("button", "Play this game on"));
    page.go("/");
    assert_eq!(page.texts("#recent li").len(), 1);
    page.see("#recent", "Your first battle");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn the_first_page_leads_to_the_search_and_the_manual_and_back() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/");
    page.fill("input[name=q]", &format!("pit champion{ENTER}"));
    page.see("body.live .card-name", "Pit Champion");
    page.click("a.brand", "");
    page.click("main a", "The manual");
    page.click(".chapters a", "Playing at the table");
    page.click("article a", "rulings");
    page.see("article h1", "rulings");
    page.back();
    page.see("article h1", "Playing at the table");
    page.click(".chapters a", "A guide");
    page.holds("document.querySelector('article img')?.naturalWidth > 0");
    page.assert_quiet_console();
}
