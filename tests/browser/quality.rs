//! Checks every page, in the light theme on a desktop and the dark theme on a phone. Nothing may overflow sideways or
//! be squeezed, and axe-core must find no serious fault of accessibility.

use super::page::*;
use crate::support::*;

/// Each page, and the buttons to press on it.
const PAGES: [(&str, &[&str]); 49] = [
    ("/backups", &["Restore this file", "Restore this file"]),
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
    ("/build", &[]),
    ("/field", &[]),
    ("/decks/1/fill", &[]),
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
    ("/decks/3", &[]),
    ("/decks/long-march/test", &["Run", "That game"]),
    ("/odds/iron-sky?deck=long-march", &[]),
    ("/", &["Start the battle", "Settings"]),
    ("/collection", &[]),
    ("/photograph", &[]),
    ("/manual", &[]),
    ("/manual/play", &[]),
    ("/odds/draw", &[]),
    ("/play/map?game=wargame", &["Start a game", "Correct", "Sheet"]),
    ("/play/map?game=spheres", &["Start a game", "Start in", "Standings"]),
    ("/play/map?game=spheres", &["Keep the chart"]),
    ("/playtest", &["Open the table", "Draw 7", "More", "Links"]),
];

const AUDIT: &str = "return (async () => {
    const isWorking = () => document.querySelector('[aria-busy=true], progress:not([hidden] *, .idle, .served *)');
    do await new Promise(wake => setTimeout(wake, 150)); while (isWorking());
    const serious = (await axe.run({ resultTypes: ['violations'] })).violations.filter(it => ['serious', 'critical'].includes(it.impact));
    const spills = document.documentElement.scrollWidth > document.documentElement.clientWidth;
    const squeezed = [...document.querySelectorAll('.grow')].filter(it => it.offsetWidth < 120 && it.offsetHeight > 50);
    return serious.map(it => `${it.id}: ${it.nodes[0].html}`)
        .concat(spills ? ['it spills sideways'] : [], squeezed.map(it => `${it.innerText} is squeezed`));
})()";

#[test]
#[ignore = "needs a browser, and MUSTER_AXE naming axe.min.js"]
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
    home.pipe(
        "2 Hive Mob\n2 Minefield\n1 Nonesuch",
        &["deck", "save", "-", "--name", "Short"],
    );
    home.json(0, &["deck", "save", "Long March", "--name", "Sky"]);
    home.pipe("20 Imp", &["deck", "save", "-", "--game", "imps", "--name", "Imps"]);
    home.json(0, &["matrix", "--games", "5"]);
    let code = home.run(&["deck", "code", "Mine"]).out;
    let server = home.serve();
    let page = Page::blank(&server);
    let mut faults = Vec::new();
    for (path, buttons) in PAGES {
        page.leave_for("about:blank");
        page.go(&path.replace("CODE", code.trim()));
        page.script(&axe, &[]);
        for button in std::iter::once(None).chain(buttons.iter().map(Some)) {
            if let Some(button) = button {
                page.click("main button, dialog button", button);
            }
            for (width, is_dark) in [(375, true), (1360, false)] {
                page.resize(width, 900);
                page.session.set_dark(is_dark);
                let found = page.script(AUDIT, &[]);
                faults.extend(
                    found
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
