//! Backups, signing in, and the content security policy, as a browser meets them.

use super::page::*;
use crate::support::*;
use serde_json::json;

#[test]
#[ignore = "needs Chromium"]
fn a_backup_is_downloaded_restored_and_the_restore_taken_back() {
    let home = Home::new();
    home.save("First", "1 Hive Mob");
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.devtools(
        "Browser.setDownloadBehavior",
        json!({ "behavior": "allow", "downloadPath": home.path("downloads") }),
    );
    page.click("main a", "Backups");
    page.click("a", "Download a backup");
    let downloaded = (0..1_000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        home.list("downloads").into_iter().find(|name| name.starts_with("muster-") && name.ends_with(".db"))
    });
    home.save("Second", "1 Hive Mob");

    let restore = |file| {
        page.upload("input[name=backup]", file);
        page.click("button", "Restore this file");
        page.click("button", "Really restore this file?");
    };
    let (notes, backup) = (home.write("notes.db", "notes"), home.path(&format!("downloads/{}", downloaded.unwrap())));
    restore(&notes);
    page.see("[role=alert]", "not a whole Muster backup");
    restore(&backup);
    page.see("[role=status]", "Restored, with 1 deck");
    assert_eq!(home.decks(), ["First"]);

    page.see(".log li:first-child", "before-restore-");
    page.click(".log li:first-child button", "Restore");
    page.click(".log li:first-child button", "Really restore?");
    page.see("[role=status]", "Restored, with 2 decks");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_survives_signing_in_and_edits_survive_being_signed_out() {
    let home = Home::new();
    home.pipe("correct horse", &["password"]);
    let code = home.run(&["deck", "code", "Red Tide"]).out;
    let server = Process::start(
        &mut home.command(&["serve", "--quiet", "--require-password", "--listen", "127.0.0.1:0"]),
        "http://",
    );
    let page = Page::blank(&server);
    page.visit(&format!("/open#{}", code.trim()));
    page.fill("input[name=password]", &format!("wrong horse{ENTER}"));
    page.see("[role=alert]", "not the password");
    page.fill("input[name=password]", &format!("correct horse{ENTER}"));
    page.click("body.live main button", "Save");
    page.see("[role=status]", "Saved");

    page.devtools("Network.clearBrowserCookies", json!({}));
    page.fill(".deck-name", &format!("Renamed{TAB}"));
    page.see("[role=alert]", "signed out");
    page.visit("/decks/1");
    page.fill("input[name=password]", &format!("correct horse{ENTER}"));
    page.see("body.live", "");
    assert!((0..200).any(|_| home.decks() == ["Renamed"]));
    page.assert_quiet_but_for_the_network();
}

#[test]
#[ignore = "needs Chromium"]
fn markup_that_reached_a_page_would_not_run_and_another_site_can_neither_read_nor_write() {
    let (home, elsewhere) = (Home::new(), Home::new());
    let (server, other) = (home.serve(), elsewhere.serve());
    let page = Page::open(&server, "/");
    let injected = "return new Promise(done => {
        document.addEventListener('securitypolicyviolation', event => done(event.violatedDirective));
        window.ran = () => done('it ran');
        document.body.insertAdjacentHTML('beforeend', '<img src=/assets/icon.svg onload=ran()>');
    })";
    assert_eq!(page.script(injected, &[]), "script-src-attr");

    // The first server's page now plays the other site, free of its own policy.
    page.devtools("Page.setBypassCSP", json!({ "enabled": true }));
    page.go("/");
    let reach = "return (async site => {
        await fetch(site + '/internal/create-deck', { method: 'POST', mode: 'no-cors', body: JSON.stringify(arguments[1]) }).catch(() => {});
        const read = await fetch(site + '/api/v1/decks').then(answer => answer.ok, () => false);
        const shown = await new Promise(done => Object.assign(new Image(), { onload: () => done(true), onerror: () => done(false), src: site + '/assets/icon.svg' }));
        return [read, shown];
    })(arguments[0])";
    let deck = json!({ "deck": { "name": "Planted", "game": "horus-heresy", "entries": [] } });
    let from_here = |site: &Process| page.script(reach, &[json!(format!("http://{}", site.announced)), deck.clone()]);
    assert_eq!((from_here(&server), home.decks().len()), (json!([true, true]), 1), "its own site is the control");
    assert_eq!((from_here(&other), elsewhere.decks().len()), (json!([false, false]), 0));
}
