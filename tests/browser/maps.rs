//! Tests of the games that are played on a map.

use super::{page::*, playing::*};
use crate::support::*;

const MAP: &str = "document.querySelector('[data-map]')";
const PICTURE_WIDTH: &str = "document.querySelector('[data-map] svg').getBoundingClientRect().width";

fn number(page: &Page, expression: &str) -> f64 {
    page.script(&format!("return {expression}"), &[]).as_f64().unwrap()
}

/// Taps the middle of a space, after bringing it into view. In Firefox, WebDriver's click on an element fails for these.
fn tap(page: &Page, css: &str) {
    page.see(&format!("[aria-busy=false] {css}"), "");
    page.script(
        &format!("document.querySelector(`{css}`).scrollIntoView({{ block: 'center', inline: 'center' }})"),
        &[],
    );
    page.click_in_place(css, "", 1, 0);
}

/// Passes wherever that is allowed, and otherwise takes the first choice. Returns the last line of the game.
fn play_to_the_end(page: &Page) -> String {
    let next = "const first = css => document.querySelector(`#choices ${css}`);
        (first('.fixed [data-do]') ?? first('[data-do]') ?? first('[data-look]'))?.click()";
    loop {
        page.see("[aria-busy=false] :is(#question, #outcome)", "");
        if let [outcome] = &page.texts("#outcome")[..] {
            return outcome.clone();
        }
        page.script(next, &[]);
    }
}

#[test]
#[ignore = "needs a browser"]
fn iron_sky_is_played_with_ones_own_deck_and_shows_the_odds_before_an_attack() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks/long-march");
    page.resize(1366, 660);
    page.click("a[href*='/play/map']", "Play");
    page.select("seats", "4");
    page.see("select[name='player.3']", "");
    page.fill("input[name=seed]", "5");
    page.double_click("button", "Start a game");
    page.see("#holdings", "You command the Reich");
    page.holds("location.pathname === '/play/1' && document.documentElement.scrollHeight <= innerHeight");
    page.click("#choices button", "Infantry Drop");
    page.see("#chosen", "");
    tap(&page, ".space.usable.open");
    page.see("#space", "Orbit");
    tap(&page, ".space.usable:not(.open)");
    page.see("#choices [data-do]", "Win ");
    moving(&page, || page.click("#choices [data-do]", "Win "));
    page.see(".prompt", "The defender has laid a");
    page.reload();
    moving(&page, || page.click("button", "Undo"));
    assert!(play_to_the_end(&page).ends_with(" wins."));
    page.click("a", "Replay");
    page.click("button", "Round ⇥");
    page.see("#stage", "Round 2");
    page.click("button", "Play from here");
    page.see("#title", "taken over");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn spheres_is_played_on_a_phone_whose_map_pans_and_zooms() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play");
    page.resize(390, 740);
    page.click("a", "Set up a game on a map");
    page.click("a", "Spheres of Influence");
    page.see("h1", "Spheres of Influence");
    page.fill("input[name=seed]", &format!("2{ENTER}"));
    moving(&page, || page.click("#choices button", "Start in"));
    page.see("#question", "Red takes an action");

    let width = number(&page, PICTURE_WIDTH);
    page.click("button[data-zoom=in]", "");
    page.holds(&format!("{PICTURE_WIDTH} > 1.3 * {width}"));
    let zoomed = number(&page, PICTURE_WIDTH);
    page.script(&format!("{MAP}.scrollTo(300, 300)"), &[]);
    page.drag("[data-map]", ".parties li");
    page.holds(&format!(
        "{MAP}.scrollLeft > 350 && {MAP}.scrollTop > 400 && !document.querySelector('#space')"
    ));
    tap(&page, ".space.usable");
    page.see("#space", "Red has 3 units");
    tap(&page, ".space.usable");
    moving(&page, || page.double_click("#choices [data-do]", "2 units"));
    assert_eq!(number(&page, PICTURE_WIDTH), zoomed);
    page.click("button[data-zoom=fit]", "");
    page.holds(&format!(
        "{PICTURE_WIDTH} <= {MAP}.clientWidth && document.documentElement.scrollWidth <= innerWidth"
    ));
    assert!(play_to_the_end(&page).ends_with(" wins."));
    page.click("button", "Standings");
    page.see(".standings", "White");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn the_companion_keeps_the_chart_as_territories_are_tapped() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play/map?game=spheres&seats=5");
    page.resize(1366, 660);
    page.click("button", "Keep the chart for 5 players");
    for capital in ["Abuja", "New Delhi", "Tokyo", "London", "Berlin"] {
        moving(&page, || page.click("#choices button", capital));
    }
    for territory in ["Guinea Coast", "Congo"] {
        tap(&page, &format!("[data-space='{territory}']"));
        moving(&page, || {
            page.click("#choices button", &format!("Red takes {territory}"))
        });
    }
    page.see(".parties li", "1 sphere, 1 capital");
    for _ in 0..=10 {
        moving(&page, || page.click("#choices .fixed button", ""));
    }
    page.see(".prompt", "2. Red places 4 units.");
    assert_eq!(play_to_the_end(&page), "Red wins.");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_game_master_runs_the_wargame_with_a_team_on_a_link_and_through_a_restart() {
    let home = Home::new();
    let server = home.serve();
    let master = Page::open(&server, "/play/map?game=wargame");
    master.resize(1366, 660);
    master.select("player.1", "A team");
    master.click("button", "Start a game");
    master.see(".seat-link", "Brevia");
    let link = master.texts(".seat-link code").remove(1);
    master.click(".side-panel button", "Close");
    let team = Page::open(&server, &link[link.find("/seat/").unwrap()..]);
    team.resize(390, 740);
    let written = "2 infantry in Brevik move to Corvale.";
    team.fill("#orders textarea", written);
    team.reload();
    team.see_typed("#orders textarea", written);

    let march = "1 infantry in Wheatmoor moves to North Neck.";
    master.fill("#orders textarea", march);
    master.see(".unsent", "first carry out or delete");
    master.click("#teams button", "Brevia");
    master.see_typed("#orders textarea", "");
    master.click("#teams button", "Ardany");
    master.see_typed("#orders textarea", march);
    moving(&team, || master.double_click("#orders button", "Carry out"));
    master.see_typed("#orders textarea", "");
    team.click("#orders button", "Carry out");
    team.see("[role=alert]", "Brevik does not border Corvale");
    team.see_typed("#orders textarea", written);

    let address = server.announced.clone();
    drop(server);
    team.see("[role=alert]", "");
    let _server = home.serve_at(&address);
    master.click("button", "Correct");
    master.fill("#corrections textarea", "Set Brevia's steel to 40.");
    master.click("#corrections button", "Correct");
    team.see("#holdings", "40 steel");
    team.see_typed("#orders textarea", written);
    team.click("button", "Sheet");
    team.click("a", "Print this sheet");
    assert_eq!(
        team.see(".state-sheets", "Control Brevik")
            .matches("Victory Points\n")
            .count(),
        1
    );
    team.back();
    team.see("#question", "Brevia's orders");

    master.click(".side-panel button", "Close");
    master.see_typed("#orders textarea", "");
    let outcome = play_to_the_end(&master);
    team.see("#outcome", &outcome);
    master.assert_quiet_but_for_the_network();
    team.assert_quiet_but_for_the_network();
}

#[test]
#[ignore = "needs a browser"]
fn a_map_is_downloaded_corrected_and_imported_and_a_faulty_one_is_refused() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/play/map?game=wargame");
    page.click("a", "Download the map");
    let bundled = std::fs::read_to_string(page.downloaded(".toml")).unwrap();
    page.upload(
        "input[name=map]",
        &home.write("bad.toml", bundled.replace("turns = 8", "turns = 0")),
    );
    page.see("[role=alert]", "line 7: a game has from 1 to 50 turns");
    page.upload(
        "input[name=map]",
        &home.write("mine.toml", bundled.replace("Ardany", "Ruritania")),
    );
    page.see(".map-seats", "Ruritania");
    page.click("button", "Go back to Muster's map");
    page.see(".map-seats", "Ardany");
    page.assert_quiet_console();
}
