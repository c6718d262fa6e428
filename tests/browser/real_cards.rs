//! Whole games with real cards, against the computer.

use super::{page::*, playing::*};
use crate::{real_files::sibling_cards::Collection, support::*};

/// The page, the board and each row of cards on it must show all that they hold.
const NOTHING_SCROLLS: &str = "[...document.querySelectorAll('html, .play-area, .army > .tokens')]
    .every(it => it.scrollHeight <= it.clientHeight + 2 && it.scrollWidth <= it.clientWidth + 2)";

#[test]
#[ignore = "needs a browser and MUSTER_REAL_FILES"]
fn a_whole_game_with_an_unread_ability_is_played_on_a_laptop_and_on_a_phone() {
    let collection = Collection::new();
    let with_unread_text = "4 Chem Waste\n4 Power Station\n4 Westle Black Blood\n";
    collection
        .home
        .save("Real", &(collection.random_list(1) + with_unread_text));
    collection.home.save("Rival", &collection.random_list(2));
    let server: Process = collection.home.serve();
    let page = Page::blank(&server);
    for (width, height) in [(1366, 660), (390, 740)] {
        page.go("/play?deck=1");
        page.resize(width, height);
        page.select("their-deck", "Rival");
        page.select("planet", "Proving Ground");
        page.fill("input[name=seed]", &format!("5{ENTER}"));
        skip_the_enemys_actions(&page);
        let mut is_done_by_hand = false;
        while page.texts("#outcome").is_empty() {
            page.see_without_scrolling(".prompt > .row");
            if width > 1000 {
                page.holds(NOTHING_SCROLLS);
            }
            let choices = page.texts("#choices").concat();
            if choices.contains("The game goes on") {
                moving(&page, || page.click(".side-panel button", "Roll"));
                page.click("select[name=card] option:nth-child(2)", "");
                moving(&page, || page.click(".side-panel button", "Discard pile"));
                moving(&page, || page.click("#choices button", "Done"));
                is_done_by_hand = true;
            } else if choices.contains(" by hand") && !is_done_by_hand {
                moving(&page, || page.click("#choices button", " by hand"));
            } else {
                play_one(&page);
            }
        }
        page.click("button", "Log");
        page.see(".side-panel #log", "");
        assert!(page.texts("#log .by-hand").len() >= 2);
    }
    page.assert_quiet_console();
}
