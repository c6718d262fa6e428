//! Tests that the important parts of the play page are in view, and that nothing covers them.

use super::{page::*, playing::*};
use crate::support::*;

/// Whether a press anywhere along the middle of the hinted choice would reach it.
const HINT_IS_IN_REACH: &str = "(button => {
    const { x, y, width, height } = button?.getBoundingClientRect() ?? {};
    return button && [0.15, 0.5, 0.85].every(share => button.contains(document.elementFromPoint(x + width / 2, y + height * share)));
})(document.querySelector('[aria-busy=false] .tabletop #choices .pointed'))";

#[test]
#[ignore = "needs a browser"]
fn on_a_phone_the_hinted_choice_is_brought_into_view_and_pass_covers_none() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::blank(&server);
    page.resize(390, 520);
    start_seed_1(&page);
    let mut scrolled = 0;
    // The first battle actions offer more choices than there is room for.
    for _ in 0..24 {
        page.keys("h");
        page.holds(HINT_IS_IN_REACH);
        let overlap = "const [list, pass] = [...document.querySelectorAll('.choices')];
            return [list.scrollHeight > list.clientHeight, list.getBoundingClientRect().bottom > pass.getBoundingClientRect().top + 1]";
        let found = page.script(overlap, &[]);
        assert_eq!(found[1], false);
        scrolled += usize::from(found[0] == true);
        moving(&page, || page.click("#choices .pointed", ""));
    }
    assert!(scrolled > 0, "no list was long enough to try this");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn unread_text_takes_one_button_at_the_table() {
    let home = Home::new();
    home.import(&levies(2).replace(",,T: Any unit gets +1 armor.", ",BA: Sing a song.,T: Dance a jig."));
    home.save("Mine", &four_of_each_levy());
    let server = home.serve();
    let page = Page::open(&server, "/play?deck=1");
    page.resize(390, 844);
    page.click("button", "Start a game");
    page.see_without_scrolling("#question");
    page.click("button", "Notes (30)");
    page.see("#unplayed", "Levy 15: T: Dance a jig.");
    page.assert_quiet_console();
}
