//! Tests that what a page shows follows its inputs and the data, and that an out-of-date answer is marked as such.

use super::page::*;
use crate::support::*;

#[test]
#[cfg(unix)]
#[ignore = "needs a browser"]
fn old_odds_are_marked_until_the_new_ones_come() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/odds/spheres");
    page.fill("input[name=defenders]", "3");
    page.see("[aria-busy=false] #headline", "%");
    server.signal("STOP");
    page.fill("input[name=attackers]", "6");
    page.holds("getComputedStyle(document.querySelector('.answered')).opacity < 1");
    server.signal("CONT");
    page.see("[aria-busy=false] #headline", "92.3%");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn an_order_that_the_chosen_game_lacks_gives_way_to_the_best_match() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/?game=horus-heresy&sort=-firepower");
    page.select("game", "Spheres of Influence");
    page.see(".total", &format!("{} cards", home.found("game:spheres").len()));
    assert_eq!(page.path(), "/?game=spheres");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn each_panel_follows_an_import_and_its_undoing() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.fill("textarea[name=paste]", "name,mana,colour\nImp,1,red");
    assert!(
        !page.see("#report .notice", "Horus Heresy").contains("--"),
        "a page names no flag"
    );
    page.select("game", "A new game…");
    page.fill("input[name=new-game]", "遊戯王");
    page.click("#report button", "Import 1 row");
    page.see("#report h2", "Imported");
    let mentions = |count: usize| {
        let css = "select[name=game] option, main a.button";
        page.holds(&format!(
            "[...document.querySelectorAll('{css}')].filter(it => it.textContent == '遊戯王').length == {count}"
        ));
    };
    mentions(3);
    page.click("#history button", "Undo");
    page.confirm();
    page.see("#report h2", "has been undone");
    mentions(0);

    home.json(0, &["backup", "mine.db"]);
    page.upload("input[name=file]", &home.path("mine.db"));
    page.click("#report a", "Restore it on the Backups page");
    page.see("h1", "Backups");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn the_pull_list_and_the_proxies_count_the_sideboard() {
    let home = Home::new();
    home.import("name,owned\nZed,4");
    home.save("Mine", "4 Zed\n\nSideboard:\n3 Zed");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1/pull");
    assert!(page.see("tbody tr", "3 short").contains("Sideboard"));
    page.go("/decks/1/proxies");
    page.see(".total", "7 cards");
    page.click("label", "With the sideboard");
    page.see(".total", "4 cards");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_result_is_marked_once_a_card_or_the_opposing_deck_has_changed() {
    let home = Home::new();
    home.import(&levies(2));
    home.save("Mine", &four_of_each_levy());
    home.save("Theirs", "60 Hive Mob");
    let server = home.serve();
    let page = Page::open(&server, "/decks/1/test");
    page.select("opponent", "Theirs");
    let changes: [&dyn Fn(); 2] = [&|| _ = home.import("name,armor\nLevy 1,9"), &|| {
        home.save("Theirs", "61 Hive Mob")
    }];
    for change in changes {
        page.fill("input[name=games]", &format!("4{ENTER}"));
        page.holds("document.querySelector('#outdated')?.hidden");
        change();
        page.reload();
        page.see("#outdated", "out of date");
    }
    page.assert_quiet_console();
}
