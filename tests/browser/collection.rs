//! Tests of the collection page, and of what the builder says about owned cards.

use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn counts_change_in_place_and_the_sets_and_the_builder_follow() {
    let home = Home::new();
    home.import("name,type,armor,ability,set,owned\nAxe,unit,1,,Core,1\nBow,unit,2,BA: Sing a song.,Core,0\nCart,unit,?,,Core,0\nDrum,unit,3,,Extra,0");
    home.save("Mine", "2 Axe\n3 Bow");
    let server = home.serve();
    let page = Page::open(&server, "/collection");
    page.see("#lacking", "3 Bow");
    page.click("#sets a", "Core");
    page.see("h2", "3 cards");
    page.see("#sets li", "1 of 3, 33%");
    page.click_in_place("[aria-label^='One more: Bow']", "+", 2, 0);
    page.see("#lacking", "1 Bow");
    page.see("#sets li", "2 of 3, 66%");
    page.fill("input[aria-label^=Axe]", &format!("12{TAB}"));
    page.see("#copies", "14 cards");
    page.fill("input[aria-label^=Axe]", &format!("-1{TAB}"));
    page.see("[role=alert]", "“-1” is not a number that can be used here");
    page.click("#attention a", "with unread text");
    page.see("h2", "1 card");
    page.reload();
    page.see_typed(".holdings input", "2");

    page.click("#lacking a", "Mine");
    page.see(".line-facts", "AR 2");
    page.see(".line-facts em", "1 missing");
    page.see(".line-facts strong", "unread text");
    page.assert_quiet_console();
}
