//! Tests of the deck builder, from importing cards to printing and sharing a deck.

use super::page::*;
use crate::support::*;
use serde_json::json;

#[test]
#[ignore = "needs a browser"]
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
    page.see("#violations", "Add 60 more");
    page.fill(".picker input[name=q]", "provenance:imported");
    page.see(".picker .total", "15 cards");
    for number in 1..=15 {
        for _ in 0..4 {
            page.click(&format!(".picker [aria-label='Add Levy {number}']"), "+");
        }
    }
    page.see("#legality", "60 cards");
    page.see("#legality .good", "Legal");
    page.see("#save-state", "Saved");

    page.click("a", "Test this deck");
    page.select("opponent", "Red Tide");
    page.fill("input[name=games]", "200");
    page.click("button", "Run");
    let shown = page.see("#headline", "%");
    page.see("#interval", "95% interval");

    let same_games = home.json(0, &["sim", "First Levy", "--vs", "Red Tide", "--games", "200"]);
    assert_eq!(shown, format!("{:.1}%", same_games["wins"].as_f64().unwrap() / 2.0));
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn legality_is_live_and_an_illegal_deck_is_saved_with_its_unknown_card() {
    let home = Home::new();
    home.write("list.txt", "4 Colour Party\n1 Nonesuch");
    home.json(0, &["deck", "save", "list.txt", "--name", "Draft"]);
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.click(".deck [aria-label='Add Colour Party']", "+");
    page.see("[data-rule=max-copies]", "Colour Party has 5 copies");
    page.click("label", "Only what fits a loyalist deck");
    page.fill(".picker input[name=q]", &format!("hive mob{ENTER}"));
    page.see("[data-rule=alignment]", "remove Hive Mob");
    page.see("#save-state", "Saved");

    page.go("/decks/1");
    page.see("#legality", "7 cards");
    page.see("[data-rule=unknown-card]", "Nonesuch");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_deck_is_built_by_keyboard_and_its_pool_and_odds_follow() {
    let home = Home::new();
    home.import(&format!("{HEADER}\nZed Alpha,unit,loyalist,1,1,1,1,1,6,,,T: Draw 1 card.\nZed Beta,unit,loyalist,0,1,1,1,1,2,,,BA (5+): Draw 1 card.\nZed Gamma,unit,traitor,0,1,1,1,1,1,,,"));
    home.pipe("", &["deck", "save", "-", "--name", "Keys"]);
    let server = home.serve();
    let page = Page::open(&server, "/decks/1");
    page.keys("/");
    page.keys("zed");
    page.see(".picker .total", "3 cards");
    page.keys(&format!("{DOWN}{ENTER}{ENTER}{ENTER}{SHIFT}{ENTER}"));
    page.see(".picker .total", "2 cards");
    page.keys(&format!("{ALT}{ENTER}"));
    page.see(".groups", "MAYBE (1)");
    page.fill("textarea[name=quick]", &format!("3 zed al{ENTER}"));
    page.see("#said", "Added 3 Zed Alpha");
    page.see("#legality", "5 cards");
    page.keys(&format!("{CONTROL}z"));
    page.see("#legality", "2 cards");
    page.keys(&format!("{CONTROL}y"));
    page.see("#legality", "5 cards");

    page.click("[aria-label='Tag or move Zed Alpha']", "⋯");
    page.fill(".line-options input", &format!("flags{ENTER}"));
    page.select("grouping", "Tag");
    page.see(".groups h2", "FLAGS (3)");
    page.click(".tabs button", "Notes");
    page.fill("textarea[name=notes]", "Hold the ridge");
    page.fill("input[name=tags]", "league, fast");
    page.click(".tabs button", "Odds");
    // Three of the other four cards have a 6, and then three of five.
    page.see("#tests", "75%");
    page.click(".picker [aria-label='Add Zed Beta']", "+");
    page.see("#tests", "60%");
    page.click(".tabs button", "Sample turn");
    page.click("button", "Deal again");
    assert_eq!(page.texts("#sample .card-name").len(), 6);

    page.see("#save-state", "Saved");
    let saved = home.json(0, &["deck", "show", "Keys"]);
    assert_eq!(strings(&saved["entries"], "section"), ["main", "Maybe", "main"]);
    assert_eq!(
        [&saved["notes"], &saved["entries"][2]["tags"][0]],
        ["Hold the ridge", "flags"]
    );
    assert_eq!(saved["tags"], json!(["league", "fast"]));
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_list_is_pasted_or_dropped_and_the_deck_is_printed_and_shared() {
    let home = Home::new();
    let friend = Home::new();
    home.import(&levies(2));
    let server = home.serve();
    let page = Page::open(&server, "/decks");
    let drop = "const data = new DataTransfer(); data.items.add(new File([arguments[0]], 'Levies.txt'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer: data, bubbles: true }))";
    let paste = "const data = new DataTransfer(); data.setData('text/plain', arguments[0]);
        const event = new ClipboardEvent('paste', { bubbles: true });
        document.body.dispatchEvent(Object.defineProperty(event, 'clipboardData', { value: data }))";
    page.script(drop, &[json!("4 Levy 1")]);
    page.see("#legality", "4 cards");
    page.script(paste, &[json!("4 Levy 2\n4 Levy 3")]);
    page.see("#said", "Added 8 cards");
    page.script(drop, &[json!("4 Levy 4\n3 Levy 5")]);
    page.see("#legality", "19 cards");
    page.click("summary", "Share");
    page.click("button", "Link and code");
    page.see("label", "This link holds the whole deck");
    let link = page.script("return document.querySelector('input[name=link]').value", &[]);

    page.see("#save-state", "Saved");
    page.go("/decks/1/proxies");
    page.see(".total", "19 cards on 3 pages");
    page.see(".proxy .strip", "4\nT: Any unit gets +1 armor.");
    let size = "const box = document.querySelector('.proxy').getBoundingClientRect(); return [box.width, box.height].map(px => Math.round(px / 96 * 25.4))";
    assert_eq!(page.script(size, &[]), json!([63, 88]));
    page.go("/decks/1/pull");
    page.click("tbody tr:first-child label", "Levy 1");
    page.see("tbody tr", "3 short");
    page.reload();
    page.see("tbody tr:first-child input:checked", "");
    page.assert_quiet_console();

    let theirs = friend.serve();
    let page = Page::open(
        &theirs,
        link.as_str()
            .unwrap()
            .strip_prefix(&format!("http://{}", server.announced))
            .unwrap(),
    );
    page.see("main", "This adds Levy 1, Levy 2");
    page.click("button", "Save to my decks");
    page.see("#legality", "19 cards");
    assert_eq!(
        friend.json(0, &["deck", "show", "Levies"]),
        home.json(0, &["deck", "show", "Levies"])
    );
    page.assert_quiet_console();
}
