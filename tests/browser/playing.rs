//! Tests of playing a game, and of stepping through a simulated one.

use super::page::*;
use crate::support::*;
use fantoccini::key::Key;

pub fn step(page: &Page) -> String {
    page.see(".tabletop", "");
    page.script("return document.querySelector('.tabletop').dataset.step", &[])
        .as_str()
        .unwrap()
        .to_owned()
}

/// Does something, and waits for the game to stand at another step.
#[track_caller]
pub fn moving(page: &Page, act: impl FnOnce()) {
    let before = step(page);
    act();
    page.see(
        &format!("[aria-busy=false] > .tabletop:not([data-step='{before}'])"),
        "",
    );
}

/// Stops the enemy's actions from being shown one by one.
pub fn skip_the_enemys_actions(page: &Page) {
    page.click("button", "Settings");
    page.select("pace", "Only in the log");
    page.see("[aria-busy=false] option[value=skip][selected]", "");
    page.click(".side-panel button", "Close");
    page.holds("!document.querySelector('.side-panel')");
}

/// Takes the first choice, opening a card's choices if need be.
pub fn play_one(page: &Page) {
    moving(page, || {
        let first = "#choices :is(.choices:not(.fixed), .choices:empty + .fixed) li:first-child button";
        if page.see(first, "").contains('…') {
            page.click(first, "…");
            page.see("#choices button", "Another card");
        }
        match page.see(first, "") {
            label if label.contains("Withdraw") => page.keys("p"),
            _ => page.click(first, ""),
        }
    });
}

fn table(page: &Page) -> Vec<String> {
    page.texts(".play-area, #question, #choices, #log")
}

fn start(page: &Page, opponent: &str) {
    page.select("opponent", opponent);
    page.select("role", "Defender");
    page.fill("input[name=seed]", "7");
    page.click("button", "Start a game");
    if opponent.starts_with("Computer") {
        skip_the_enemys_actions(page);
    }
}

/// High Anchor against Smoke and Whispers.
pub fn start_seed_1(page: &Page) {
    page.go("/play");
    page.fill("input[name=seed]", &format!("1{ENTER}"));
    page.see("#choices button", "Attack");
    skip_the_enemys_actions(page);
}

#[test]
#[ignore = "needs a browser"]
fn a_whole_game_is_played_to_its_end_with_a_hint_an_undo_and_a_reload_in_mid_battle() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play?deck=red-tide");
    start(&page, "Computer: heuristic");
    moving(&page, || page.click("#choices button", "Cinderfall"));
    for sector in ["Slag Causeway", "Regent's Spire"] {
        moving(&page, || page.click(".usable .ground", sector));
    }
    page.see("#question", "Deploy a card");
    assert_eq!(
        [".near .token.usable", ".far .token.back", ".far .token:not(.back)"].map(|css| page.texts(css).len()),
        [6, 6, 0]
    );
    page.click(".near .token.usable", "");
    moving(&page, || page.click(".usable .ground", "Slag Causeway"));
    page.see(".front .token[data-stance='face down']", "");

    while page.texts("#question") != ["Your battle action."] {
        play_one(&page);
    }
    let before = table(&page);
    page.keys("h");
    page.see("[aria-busy=false] #choices .pointed", "");
    page.see("#reasons", "chance to win");
    moving(&page, || page.click("#choices .pointed", ""));
    let after = table(&page);
    page.go(&page.path());
    assert!(before != after && table(&page) == after);
    moving(&page, || page.keys("u"));
    assert_eq!(table(&page), before);

    while page.texts("#outcome").is_empty() {
        play_one(&page);
    }
    let outcome = page.see("#outcome", " wins.");
    page.click("a", "New game");
    page.see("#games", &format!("seed 7. {outcome}"));
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn two_people_see_only_their_own_cards_and_a_stale_tab_makes_no_move() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play?deck=red-tide");
    start(&page, "A friend at this screen");
    page.see("#curtain", "Pass the screen to Red Tide");
    page.click("button", "Show my cards");
    let stale = Page::open(&server, &page.path());
    stale.click("button", "Show my cards");
    play_one(&page);
    play_one(&page);
    page.see("#curtain", "Pass the screen to Smoke and Whispers");
    assert!(page.texts(".token, #log").is_empty());
    page.keys(&Key::Enter.to_string());
    page.see(".near h2", "Smoke and Whispers");

    stale.click("#choices button", "Meridian Deep");
    stale.see("[role=alert]", "The game has moved on");
    stale.see(".tabletop[data-step='2']", "");

    play_one(&page);
    stale.click("button", "Show my cards");
    stale.see(".tabletop[data-step='3']", "");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_simulated_loss_is_stepped_through_both_ways_and_taken_over() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks/red-tide/test");
    page.fill("input[name=games]", "20");
    page.click("button", "Run");
    page.click("#replays button", "First loss");
    page.see("#step", "0 of ");
    moving(&page, || page.click("button[aria-label='Next turn']", ""));
    page.see("#stage", "Turn 1 · Deployment");
    moving(&page, || page.keys("."));
    page.see("#stage", "Turn 1 · Battle at");
    // Hands are drawn after any choices of the set-up step.
    for _ in (0..4).take_while(|_| page.texts("[data-pile=Hand]").is_empty()) {
        moving(&page, || page.keys(&Key::Right.to_string()));
    }
    assert!(page.texts(".token.back").is_empty() && page.texts("[data-pile=Hand]").len() == 2);
    let battle = table(&page);
    moving(&page, || page.keys(&Key::Right.to_string()));
    assert_ne!(table(&page), battle);
    moving(&page, || page.click("button[aria-label='Step back']", ""));
    assert_eq!(table(&page), battle);
    let at = step(&page);

    page.select("at", "High Anchor wins.");
    page.see("#outcome", "High Anchor wins.");
    page.go(&format!("/play/1/replay?step={at}"));
    assert_eq!(table(&page), battle);
    page.click("button", "Red Tide");
    page.see("#title", &format!("taken over at step {at}"));
    skip_the_enemys_actions(&page);
    page.see(".far .token.back", "");
    play_one(&page);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_sector_battle_is_set_up_simulated_and_played_out() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play/battle");
    page.click("button", "Simulate");
    page.see("[role=alert]", "Your force has no cards");
    for _ in 0..2 {
        page.click(".chip", "Civic Archive");
    }
    page.fill("textarea[name=force-1]", "Smoke Pots");
    for deck in ["deck-0", "deck-1"] {
        page.select(deck, "None");
    }
    // Two assets with 2 flags each meet a requirement of 4, and nobody can attack.
    page.select("sector", "Glass Shallows (needs 4)");
    page.fill("input[name=games]", "100");
    page.click("button", "Simulate");
    page.see("#headline", "100.0%");
    page.see("#report tbody tr", "Civic Archive");
    page.click("button", "Play it out");
    page.see("#outcome", "Your force wins.");
    // The form is kept for another try.
    page.click("a", "New game");
    page.click("a", "Set up one battle");
    page.click("button", "Simulate");
    page.see("#report tbody tr", "Civic Archive");

    page.fill("textarea[name=force-1]", "2 Smoke Pots");
    page.see("#outdated", "out of date");
    page.go("/results/1");
    page.see("#report h2", "2 Civic Archive against 1 Smoke Pots");
    page.click("#set-up a", "Open this set-up");
    page.see_typed("textarea[name=force-1]", "1 Smoke Pots");
    page.see_typed("select[name=sector]", "Glass Shallows");
    page.see_typed("select[name=deck-0]", "");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_phone_shows_a_battle_as_it_begins_and_the_odds_while_their_form_is_filled_in() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play?deck=red-tide");
    start(&page, "Computer: heuristic");
    page.resize(390, 500);
    while page.texts(".front.battle").is_empty() {
        play_one(&page);
    }
    page.see_without_scrolling(".front.battle");

    page.go("/odds");
    page.see_without_scrolling(".answer");
    assert!(page.see(".answer", "%").contains(&page.see("#headline", "%")));
}

#[test]
#[ignore = "needs a browser"]
fn a_game_that_a_corrected_rule_changes_says_why_and_is_played_on() {
    let home = crate::durability::folder_of_release_1();
    let server = home.serve();
    let page = Page::open(&server, "/play/15");
    page.see(".notice", "goes differently after step");
    page.click("button", "Log");
    page.see("#log .new", " wins.");
    skip_the_enemys_actions(&page);
    play_one(&page);
    page.click("button", "Notes");
    page.see(".side-panel", "as it was first played");
    page.click("button", "Log");
    page.see(".side-panel #log", "");
    assert!(!page.texts("#log").concat().contains(" wins."));
    page.assert_quiet_console();
    page.go("/play");
    page.see("main", "Game 15 as it was first played");
}
