//! Tests of the import page, and of downloading an exported game.

use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs a browser"]
fn a_preview_shows_the_mapping_conflicts_and_refusals_before_anything_changes() {
    let home = Home::new();
    home.import("name,armor\nTank,3");
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.fill("textarea[name=paste]", "Card Name;Tough\nTank;4\nWall;5\nHut;thin");
    page.see("#report", "not used in play: Tough");
    page.select("column Tough", "Armor");
    page.see("#report table", "armor is \"thin\"");
    page.see("#report table", "Conflicts with your own values");
    page.see("#report button:disabled", "Import 2 rows");
    assert_eq!(home.found("provenance:imported"), ["Tank"]);

    page.click("label", "Leave out the refused rows");
    page.see("#report button:enabled", "Import 2 rows");
    page.click("label", "Keep my values");
    page.see("#report .figures-row", "unchanged\n1");
    page.click("#report button:enabled", "Import 2 rows");
    page.see("h2", "Imported");
    assert_eq!(
        [
            home.found("provenance:imported armor=3"),
            home.found("provenance:imported armor=5")
        ],
        [["Tank"], ["Wall"]]
    );

    page.see("#history", "pasted rows");
    page.click("#history button", "Undo");
    assert!(page.confirm().contains("Wall"), "it says what will go");
    page.see("#history", "Undone");
    assert_eq!(home.found("provenance:imported"), ["Tank"]);
    page.click("#history button", "Redo");
    page.see("#report h2", "Imported");
    assert_eq!(home.found("provenance:imported"), ["Tank", "Wall"]);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_new_game_is_imported_given_rules_and_built_with() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.select("game", "A new game…");
    page.fill("input[name=new-game]", "Imps: Jo's Cube");
    page.upload(
        "input[name=file]",
        &home.write(
            "imps.csv",
            "Name,Type,Cost,Owned\nLittle Imp,Beast,2,1\nKing,Leader,5,1",
        ),
    );
    page.click("button", "Import 2 rows");
    page.click("a", "Set its deck rules");
    page.fill("input[name=sections]", "Deck, Throne");
    page.click("button", "Add a rule");
    page.fill("input[name=value]", "1");
    page.fill("input[name=section]", &format!("Throne{ENTER}"));

    page.click("summary", "Start from a list");
    page.select("game", "Imps: Jo's Cube");
    page.fill("textarea[name=list]", "3 Imp Little");
    page.click("button", "Create deck");
    page.click("button", "Use Little Imp");
    page.see("#collection", "2 missing");
    page.see("#violations", "The section Throne has 0 cards");
    page.select("section", "Throne");
    page.fill(".picker input", &format!("cost>4{ENTER}"));
    page.see("#legality .good", "Legal");
    page.see("#save-state", "Saved");

    page.click("nav a", "Import");
    page.click("main a", "Imps: Jo's Cube");
    page.fill("input[name=sections]", "Library, Seat");
    page.see("#consequences", "Cards and rules in Deck move to Library");
    page.click("button", "Save");
    page.click(".deck-tile a", "Pasted list");
    page.see("#legality .good", "Legal");
    assert_eq!(
        strings(&home.json(0, &["deck", "show", "Pasted list"])["entries"], "section"),
        ["Library", "Seat"]
    );
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_merge_asks_which_of_two_namesakes_is_meant() {
    let home = Home::new();
    home.write(
        "imps.csv",
        "Name,Cost,Set,Number,Owned\nImp,1,Base,1,1\nImp,5,Promo,9,2\nImpp,5,Promo,9,4",
    );
    home.json(0, &["cards", "import", "imps.csv", "--game", "imps"]);
    let server = home.serve();
    let page = Page::open(&server, "/cards/imps/impp/edit");
    page.fill("input[name=into]", &format!("Imp{ENTER}"));
    page.click("#namesakes button", "Promo");
    page.see("#printings", "6 owned");
    assert_eq!(home.found("game:imps cost=1 owned=1"), ["Imp"]);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
fn a_game_for_octgn_is_downloaded_with_the_bundled_cards() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.select("format", "OCTGN game");
    page.see("main", "unpack this zip into OCTGN");
    page.click("button", "Download");
    let archive = zip::ZipArchive::new(std::fs::File::open(page.downloaded(".zip")).unwrap()).unwrap();
    assert!(archive.len() > 100, "there is a face for each practice card");
}
