use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs Chromium"]
fn a_newcomer_imports_cards_builds_a_deck_and_reads_its_win_rate() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/");
    page.click("a", "Import cards");
    page.upload("input[name=file]", &home.write("shoebox.csv", levies(3)));
    page.click("button", "Import 15 rows");
    page.see("h2", "Imported");

    page.click("nav a", "Decks");
    page.fill("input[name=name]", "First Levy");
    page.click("button", "Create deck");
    page.see("#legality", "Add 60 more");
    page.fill(".picker input", "provenance:imported");
    page.see(".picker .total", "15 cards");
    for number in 1..=15 {
        (0..4).for_each(|_| page.click(&format!(".picker [aria-label='Add Levy {number}']"), "+"));
    }
    page.see("#legality", "60 cards");
    page.see("#legality .good", "Legal");
    page.see("#save-state", "Saved");

    page.click("a", "Test this deck");
    page.select("opponent", "Red Tide");
    page.fill("input[name=games]", "200");
    page.click("button", "Run");
    let shown = page.see("#win-rate", "%");
    page.see("#interval", "95% interval");

    let same_games = home.json(0, &["sim", "First Levy", "--vs", "Red Tide", "--games", "200"]);
    assert_eq!(shown, format!("{:.1}%", same_games["wins"].as_f64().unwrap() / 2.0));
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs Chromium"]
fn search_follows_typing_agrees_with_the_command_line_and_opens_a_card() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/");
    page.fill("input[name=q]", "colour>2");
    page.see("[role=alert]", "there is no field");
    let query = "keyword:counterattack side:traitor";
    let expected = home.found(query);
    page.fill("input[name=q]", query);
    page.see(".total", &format!("{} cards", expected.len()));
    assert_eq!(page.texts(".card-name"), expected);

    page.go(&page.path());
    page.click(".card-grid a", "Pit Champion");
    page.see("h1", "Pit Champion");
    page.see("main", "This is not a published card");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs Chromium"]
fn legality_is_live_and_an_illegal_deck_is_saved_with_its_unknown_card() {
    let home = Home::new();
    home.write("list.txt", "4 Colour Party\n1 Nonesuch");
    home.json(0, &["deck", "save", "list.txt", "--name", "Draft"]);
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.click(".deck [aria-label='Add Colour Party']", "+");
    page.see("[data-rule=max-copies]", "Colour Party has 5 copies");
    page.fill(".picker input", &format!("hive mob{ENTER}"));
    page.see("[data-rule=alignment]", "remove Hive Mob");
    page.see("#save-state", "Saved");

    page.go("/decks/1");
    page.see("#legality", "7 cards");
    page.see("[data-rule=unknown-card]", "Nonesuch");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs Chromium"]
fn an_edit_is_neither_lost_while_the_server_is_away_nor_written_over_another() {
    let home = Home::new();
    home.json(0, &["deck", "save", "Iron Line", "--name", "Mine"]);
    let server = home.serve();
    let (page, address) = (Page::open(&server, "/decks/1"), server.announced.clone());
    drop(server);
    page.click(".deck [aria-label='Add Minefield']", "+");
    page.see("[role=alert]", "Not saved");
    let _server = home.serve_at(&address);
    page.see("#save-state", "Saved");
    assert_eq!(home.json(0, &["deck", "check", "Mine"])["size"], 61);

    home.json(0, &["deck", "save", "Red Tide", "--name", "Mine"]);
    page.click(".deck [aria-label='Add Minefield']", "+");
    page.click("button", "Keep my version as a copy");
    page.see("#save-state", "Saved");
    assert_eq!(["Mine", "Mine 2"].map(|name| home.json(0, &["deck", "check", name])["size"].clone()), [60, 62]);
}

#[test]
#[ignore = "needs Chromium"]
fn goldfishing_draws_charts_and_a_long_test_can_be_cancelled() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/decks/rising-mob/test");
    page.fill("input[name=games]", "90000000");
    page.click("button", "Run");
    page.see(".hint", "played");
    page.click("button", "Cancel");
    page.see("[role=alert]", "cancelled");

    page.select("mode", "Goldfish against Nobody");
    page.fill("input[name=games]", "50");
    page.click("button", "Run");
    page.see(".chart", "Games won by turn");
    assert_eq!(page.texts(".heat tbody tr").len(), 6);
    page.assert_quiet_console();
}
