//! Every page, light on a desktop and dark on a phone: nothing spills sideways, and axe-core finds nothing serious.

use super::page::*;
use crate::support::*;
use serde_json::json;

/// Each page, and the buttons to press on it.
const PAGES: [(&str, &[&str]); 36] = [
    ("/backups", &["Restore this file"]),
    ("/?q=lance+or+draw", &[]),
    ("/?q=type%3Dship+lock&view=table", &[]),
    ("/?q=armr:3", &[]),
    ("/syntax", &[]),
    ("/cards/horus-heresy/pit-champion", &[]),
    ("/cards/horus-heresy/pit-champion/edit", &[]),
    ("/cards/horus-heresy/archer", &[]),
    ("/card-text", &["Use this"]),
    ("/card-text?show=remarks", &[]),
    ("/enter", &[]),
    ("/import", &[]),
    ("/games/imps", &[]),
    ("/decks", &[]),
    ("/decks/1", &["Filters", "⋯", "Odds", "Sample turn", "Notes"]),
    ("/decks/iron-line", &[]),
    ("/decks/1/test", &["Run", "Suggest"]),
    ("/results/1", &["That game", "Turn ⇥", "Battle »"]),
    ("/play/1/replay?step=40", &["Both", "Show my cards"]),
    ("/play/1", &[]),
    ("/play", &[]),
    ("/play/battle", &[]),
    ("/decks/1/history", &[]),
    ("/decks/1/compare", &[]),
    ("/decks/2/proxies", &[]),
    ("/decks/1/pull", &[]),
    ("/open#CODE", &[]),
    ("/open", &[]),
    ("/odds/spheres", &[]),
    ("/odds/spheres-table", &[]),
    ("/odds/wargame", &[]),
    ("/decks/invasion-fleet", &[]),
    ("/?game=iron-sky&q=type%3Acombat+attack%3AD", &[]),
    ("/decks/long-march", &[]),
    ("/decks/long-march/test", &["Run", "That game"]),
    ("/odds/iron-sky?deck=long-march", &[]),
];

const AUDIT: &str = "return (async () => {
    while (document.querySelector('progress')?.checkVisibility()) await new Promise(wake => setTimeout(wake, 100));
    await new Promise(wake => setTimeout(wake, 300));
    const serious = (await axe.run({ resultTypes: ['violations'] })).violations.filter(it => ['serious', 'critical'].includes(it.impact));
    const spills = document.documentElement.scrollWidth > document.documentElement.clientWidth;
    return serious.map(it => `${it.id}: ${it.nodes[0].html}`).concat(spills ? ['it spills sideways'] : []);
})()";

#[test]
#[ignore = "needs Chromium, and MUSTER_AXE naming axe.min.js"]
fn every_page_fits_and_has_no_serious_accessibility_fault() {
    let axe = std::fs::read_to_string(std::env::var_os("MUSTER_AXE").expect("MUSTER_AXE names axe-core's axe.min.js"))
        .unwrap();
    let home = Home::new();
    home.write("imps.csv", "Name,Cost\nImp,1");
    home.json(0, &["cards", "import", "imps.csv", "--game", "imps"]);
    home.import(
        "name,ability,command\nArcher,BA: Destroy one enemy unit gladly.,T: Sing a song.\n\
         Hunter,BA: Destroy one enemy wombat unit.,",
    );
    for sample in ["Red Tide", "Iron Line"] {
        home.json(0, &["deck", "save", sample, "--name", "Mine"]);
    }
    home.pipe("2 Hive Mob\n2 Minefield\n1 Nonesuch", &["deck", "save", "-", "--name", "Short"]);
    home.json(0, &["matrix", "--games", "5"]);
    let code = home.run(&["deck", "code", "Mine"]).out;
    let server = home.serve();
    let (page, mut faults) = (Page::open(&server, "/"), Vec::new());
    page.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": axe }));
    for (path, buttons) in PAGES {
        page.devtools("Page.navigate", json!({ "url": "about:blank" }));
        page.go(&path.replace("CODE", code.trim()));
        for button in std::iter::once(None).chain(buttons.iter().map(Some)) {
            button.into_iter().for_each(|button| page.click("main button", button));
            for (width, scheme) in [(375, "dark"), (1360, "light")] {
                page.resize(width, 900);
                page.devtools(
                    "Emulation.setEmulatedMedia",
                    json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] }),
                );
                faults.extend(
                    page.script(AUDIT, &[])
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|fault| format!("{path} {button:?} {width}: {fault}")),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    page.assert_quiet_console();
}
