//! Tests of running, cancelling and storing the lab's studies.

use super::page::*;
use crate::support::*;

fn run(page: &Page, kind: &str, games: &str) {
    page.click(".tabs button", kind);
    page.fill("input[name=games]", games);
    page.click("button:enabled", "Run");
}

#[test]
#[ignore = "needs a browser"]
fn pages_answer_during_a_long_test_which_can_be_cancelled_and_goldfishing_draws_charts() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks/rising-mob/test");
    run(&page, "Gauntlet", "1000000");
    page.see(".hint", "played");
    let other = Page::open(&server, "/decks/iron-line");
    other.see("#estimate", "against the sample decks");
    page.click("button", "Cancel");
    page.see("[role=alert]", "cancelled");

    run(&page, "Goldfish", "50");
    page.see(".chart", "Games won by turn");
    page.see(".heat", "Slag Causeway");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn each_study_runs_and_is_stored_and_a_suggestion_is_taken() {
    let home = Home::new();
    home.import(&format!("{}Dud,asset,loyalist,0,,,,1,1,,,", levies(3)));
    for list in ["60 Levy 1", "40 Levy 1\n20 Dud"] {
        home.pipe(list, &["deck", "save", "-", "--name", "Mine"]);
    }
    let server = home.serve();
    let page = Page::open(&server, "/decks/1/test");
    run(&page, "Compare", "2000");
    page.see("#interval", "Mine is worse");
    page.see("select[name=baseline]", "Version 1: created with 60 cards");
    run(&page, "Matrix", "4");
    page.see("#report h2", "7 decks against each other");
    run(&page, "Card impact", "120");
    page.see("#report tbody tr:last-child", "Dud");
    run(&page, "Gauntlet", "10");
    page.see("#report", "By opponent");
    let shown = page.see("#headline", "%");
    assert_eq!(
        shown,
        format!(
            "{:.1}%",
            100.0
                * home.json(0, &["gauntlet", "Mine", "--games", "10"])["win_rate"]
                    .as_f64()
                    .unwrap()
        )
    );

    run(&page, "Suggest", "300");
    page.see("#report tbody th", "Dud");
    page.click("#results a", "compared with Mine@1");
    page.see("#report", "Version 2, heuristic against heuristic, seed 1");
    assert!(
        get(&server, "/internal/download/results/1/csv")
            .1
            .contains("Difference low")
    );
    page.click("#results a", "Swaps for Mine");
    page.click("button", "Save as a new deck");
    page.see("#legality", "60 cards");
    page.back();
    page.click("button", "Make these swaps in the deck");
    page.see("#legality", "60 cards");
    let entries = |name| home.json(0, &["deck", "show", name])["entries"].take();
    assert!(entries("Mine@3") == entries("Mine 2") && entries("Mine@3") != entries("Mine@2"));
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn the_builders_win_rate_follows_an_edit() {
    let home = Home::new();
    home.json(0, &["deck", "save", "Red Tide", "--name", "Mine"]);
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    let rate = || {
        format!(
            "{:.1}%",
            100.0
                * home.json(0, &["gauntlet", "Mine", "--games", "400"])["win_rate"]
                    .as_f64()
                    .unwrap()
        )
    };
    let before = page.see("#estimate strong", &rate());
    page.fill("textarea[name=quick]", &format!("20 Survey Cutter{ENTER}"));
    page.see("#legality", "80 cards");
    page.see("#save-state", "Saved");
    assert_ne!(page.see("#estimate strong", &rate()), before);
    page.assert_quiet_console();
}
