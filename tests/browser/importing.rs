use super::page::*;
use crate::support::*;

#[test]
#[ignore = "needs Chromium"]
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
        [home.found("provenance:imported armor=3"), home.found("provenance:imported armor=5")],
        [["Tank"], ["Wall"]]
    );

    page.see("#history", "pasted rows");
    page.click("#history button", "Undo");
    page.see("#history", "Undone");
    assert_eq!(home.found("provenance:imported"), ["Tank"]);
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs Chromium"]
fn a_new_game_is_imported_given_rules_and_built_with() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.select("game", "A new game…");
    page.fill("input[name=new-game]", "Imps");
    page.upload(
        "input[name=file]",
        &home.write("imps.csv", "Name,Type,Cost,Owned\nLittle Imp,Beast,2,1\nKing,Leader,5,1"),
    );
    page.click("button", "Import 2 rows");
    page.click("a", "Set its deck rules");
    page.fill("input[name=sections]", "Deck, Throne");
    page.click("button", "Add a rule");
    page.fill("input[name=value]", "1");
    page.fill("input[name=section]", &format!("Throne{ENTER}"));

    page.click("summary", "Start from a list");
    page.select("game", "Imps");
    page.fill("textarea[name=list]", "3 Imp Little");
    page.click("button", "Create deck");
    page.click("button", "Use Little Imp");
    page.see("#collection", "2 missing");
    page.see("#violations", "The section Throne has 0 cards");
    page.select("section", "Throne");
    page.fill(".picker input", &format!("cost>4{ENTER}"));
    page.see("#legality .good", "Legal");
    page.assert_quiet_console();
}
