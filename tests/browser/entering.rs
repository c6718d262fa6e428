//! Tests of typing in cards, and of renaming, scanning, merging and deleting them.

use super::page::*;
use crate::support::*;
use serde_json::json;

#[test]
#[ignore = "needs a browser"]
fn a_pile_of_cards_is_typed_in_with_the_keyboard_alone() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/enter");
    page.select("side", "Traitor");
    page.fill(
        "input[name=set]",
        &format!("Mine{TAB}3 Bike Squad 2/2/3/2 f1 d4{ENTER}"),
    );
    page.keys(&format!("2 bik{ENTER}"));
    page.see("#log", "Bike Squad: 3 owned, now 5");

    page.keys("Bike Squat 1/1/1/1 f0 d6");
    page.see("#preview", "close to Bike Squad");
    page.keys(&format!("{TAB}Infantry{TAB}BA: Serenade one enemy unit."));
    page.see("[data-place=ability] mark", "Serenade one enemy unit.");
    page.keys(&format!("{CONTROL}{ENTER}"));
    page.keys("BA: Destroy one enemy unit.");
    page.see("[data-place=ability] .meaning", "destroy");
    page.keys(&format!("{TAB}T: Any blocking unit gets +2"));
    page.see("[data-place=command] .misread", "gets +2");
    page.see("#command-options li:first-child", "T: Any blocking unit gets +2 armor.");
    page.keys(&format!("{RIGHT}{ENTER}"));
    page.see("#log", "Bike Squat: a new card");

    let card = &home.json(0, &["search", "squat"])["cards"][0];
    assert_eq!(
        (
            &card["provenance"],
            &card["owned"],
            &card["fields"]["side"],
            &card["fields"]["set"]
        ),
        (&json!("entered"), &json!(1), &json!("traitor"), &json!("Mine"))
    );
    assert_eq!(
        [&card["fields"]["ability"], &card["fields"]["command"]],
        ["BA: Serenade one enemy unit.", "T: Any blocking unit gets +2 armor."]
    );
    assert_eq!(home.json(0, &["cards", "coverage"])["not_understood"], json!([]));
    assert_eq!(
        home.found("is:incomplete owned>0"),
        ["Bike Squad"],
        "its text was never typed"
    );
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_card_is_renamed_scanned_merged_and_deleted_and_its_deck_follows() {
    let home = Home::new();
    home.import("name,type,armor,owned\nTank,unit,3,1\nTnak,unit,,2");
    home.write("deck.txt", "1 Tank\n2 Tnak");
    home.json(0, &["deck", "save", "deck.txt", "--name", "Mine"]);
    let entries = || home.json(0, &["deck", "show", "Mine"])["entries"].clone();
    let server = home.serve();
    let page = Page::open(&server, "/cards/horus-heresy/tank/edit");
    page.fill("input[name=armor]", &format!("lots{ENTER}"));
    page.see("[role=alert]", "armor is \"lots\"");
    page.fill("input[name=armor]", "5");
    page.fill("input[name=name]", &format!("Great Tank{ENTER}"));
    page.see(".card-name", "Great Tank");
    assert_eq!(strings(&entries(), "name"), ["Great Tank", "Tnak"]);

    page.click("a", "Edit");
    page.fill("input[name=speed]", "2");
    page.upload("input[name=scan]", &home.write("notes.png", "not a picture"));
    page.see("[role=alert]", "must be a whole JPEG");
    page.upload("input[name=scan]", &home.write("dot.gif", DOT));
    page.see("img.scan", "");
    page.click("button", "Save");
    page.see(".card-page img.scan", "");

    page.go("/cards/horus-heresy/tnak/edit");
    page.fill("input[name=into]", &format!("great tank{ENTER}"));
    page.see(".card", "3 OWNED");
    assert_eq!(
        entries(),
        json!([{ "name": "Great Tank", "count": 3, "section": "main", "card": "tank", "known": true }])
    );

    page.click("a", "Edit");
    page.click("button", "Delete");
    page.confirm();
    page.see("#history", "Deleted Great Tank");
    assert_eq!(entries()[0]["known"], false);
    page.click("#history button", "Undo");
    page.confirm();
    page.see("#history", "Undone");
    assert_eq!(
        (&entries()[0]["count"], home.found("armor=5 speed=2 owned=3")),
        (&json!(3), vec!["Great Tank".to_owned()])
    );
    page.assert_quiet_console();
}
