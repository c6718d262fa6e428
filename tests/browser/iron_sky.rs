//! Tests of Iron Sky's odds page and simulations.

use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn the_odds_page_follows_its_form_and_advises_on_a_deck() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks/long-march");
    page.see("#estimate", "on practice data");
    page.click("a", "Combat odds");
    page.see("#report", "Change of Strategy for attack");
    page.go("/odds/iron-sky");
    page.select("attack", "Red");
    page.select("defence", "Green");
    page.fill("input[name=attackers]", "3");
    page.fill("input[name=defenders]", "1");
    page.click("label", "Elite Operation");
    page.holds("location.search.includes('elite=yes')");
    let flags = "odds iron-sky --attackers 3 --defenders 1 --attack red --defence green --elite";
    let chance = home.json(0, &Vec::from_iter(flags.split(' ')))["attacker_wins"]
        .as_f64()
        .unwrap();
    page.see("[aria-busy=false] #headline", &format!("{:.1}%", 100.0 * chance));
    page.go("/cards/iron-sky/uwc-cautious-6-uwc");
    let squares = page.script(
        "return [...document.querySelectorAll('.squares span')].map(it => it.title).join()",
        &[],
    );
    assert_eq!(squares, "Repel,Hit,Empty,Repel,Repel,Double hit");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_deck_is_tested_with_optional_rules_and_a_game_is_replayed_on_the_map() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks/standing-army/test");
    page.select("opponent", "Night Raiders");
    page.select("players", "4");
    page.click("button", "Rookie");
    page.click("label", "Black ops");
    page.fill("input[name=games]", "40");
    page.click("button", "Run");
    page.see("#report", "4 players with black-ops");
    page.see(".chart", "Points by round");
    let flags = [
        "--games",
        "40",
        "--players",
        "4",
        "--preset",
        "rookie",
        "--with",
        "black-ops",
    ];
    let same = home.json(
        0,
        &[&["sim", "Standing Army", "--vs", "Night Raiders"], &flags[..]].concat(),
    );
    page.see(
        "#headline",
        &format!("{:.1}%", 100.0 * same["win_rate"].as_f64().unwrap()),
    );
    page.click("button", "First loss from there");
    page.see(".map", "Orbit 1");
    page.fill("input[name=at]", "\u{e010}");
    page.see("#outcome", "The Reich wins.");
    page.back();
    for (kind, shown) in [
        ("Gauntlet", "By opponent"),
        ("Compare", "Each version"),
        ("Goldfish", "against Nobody"),
    ] {
        page.click(".tabs button", kind);
        page.click("button:enabled", "Run");
        page.see("#report", shown);
        page.see("#report", "rests on practice data");
    }
    page.assert_quiet_console();
}
