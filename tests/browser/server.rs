//! Tests of backups, signing in and the content security policy, in a browser.

use super::page::*;
use crate::support::*;
use serde_json::json;
use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    thread,
};

#[test]
#[ignore = "needs a browser"]
fn a_backup_is_downloaded_restored_and_the_restore_taken_back() {
    let home = Home::new();
    home.save("First", "1 Hive Mob");
    let server = home.serve();
    let page = Page::open(&server, "/import");
    page.click("main a", "Backups");
    page.click("a", "Download a backup");
    let backup = page.downloaded(".db");
    home.save("Second", "1 Hive Mob");

    let restore = |file| {
        page.upload("input[name=backup]", file);
        page.click("button", "Restore this file");
        page.confirm();
    };
    let notes = home.write("notes.db", "notes");
    restore(&notes);
    page.see("[role=alert]", "not a whole Muster backup");
    restore(&backup);
    page.see("[role=status]", "Restored, with 1 deck");
    assert_eq!(home.decks(), ["First"]);

    page.see(".log li:first-child", "before-restore-");
    page.click(".log li:first-child button", "Restore");
    assert!(page.confirm().contains("Restore before-restore-"));
    page.see("[role=status]", "Restored, with 2 decks");
    page.assert_quiet_console();
}

#[test]
#[ignore = "needs a browser"]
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

    page.delete_cookies();
    page.fill(".deck-name", &format!("Renamed{TAB}"));
    page.see("[role=alert]", "signed out");
    page.visit("/decks/1");
    page.fill("input[name=password]", &format!("correct horse{ENTER}"));
    page.see("body.live", "");
    assert!((0..200).any(|_| home.decks() == ["Renamed"]));
    page.assert_quiet_but_for_the_network();
}

#[test]
#[ignore = "needs a browser"]
fn markup_that_reached_a_page_would_not_run_and_another_site_can_neither_read_nor_write() {
    let home = Home::new();
    let server = home.serve();
    let page = Page::open(&server, "/");
    let injected = "return new Promise(done => {
        document.addEventListener('securitypolicyviolation', event => done(event.violatedDirective));
        window.ran = () => done('it ran');
        document.body.insertAdjacentHTML('beforeend', '<img src=/assets/icon.svg onload=ran()>');
    })";
    assert_eq!(page.script(injected, &[]), "script-src-attr");

    let reach = "return (async site => {
        await fetch(site + '/internal/create-deck', { method: 'POST', mode: 'no-cors', body: JSON.stringify(arguments[1]) }).catch(() => {});
        const read = await fetch(site + '/api/v1/decks').then(answer => answer.ok, () => false);
        const shown = await new Promise(done => Object.assign(new Image(), { onload: () => done(true), onerror: () => done(false), src: site + '/assets/icon.svg' }));
        return [read, shown];
    })(arguments[0])";
    let deck = json!({ "deck": { "name": "Planted", "game": "horus-heresy", "entries": [] } });
    let reach = || page.script(reach, &[json!(format!("http://{}", server.announced)), deck.clone()]);
    assert_eq!(
        (reach(), home.decks().len()),
        (json!([true, true]), 1),
        "its own site is the control"
    );
    page.leave_for(&serve_an_empty_site());
    assert_eq!((reach(), home.decks().len()), (json!([false, false]), 1));
}

/// Returns the address of a site that has no policy of its own to hold its scripts back.
fn serve_an_empty_site() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let answer = |mut stream: TcpStream| {
        BufReader::new(&stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .for_each(drop);
        drop(stream.write_all(b"HTTP/1.0 200 OK\r\ncontent-type: text/html\r\n\r\n<title>Elsewhere</title>"));
    };
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            thread::spawn(move || answer(stream));
        }
    });
    address
}

#[test]
#[ignore = "needs a browser"]
fn a_damaged_deck_is_named_on_any_page_and_repaired_from_backups() {
    let home = Home::new();
    home.save("Mine", "1 Hive Mob");
    home.save("Mine", "2 Hive Mob");
    home.database()
        .execute_batch("UPDATE deck_versions SET list = '{' WHERE revision = 2")
        .unwrap();
    let server = home.serve();
    let page = Page::open(&server, "/decks");
    page.see(".notice-bar", "The deck \"Mine\" is damaged");
    page.click(".notice-bar a", "Backups");
    page.click("button", "Repair damaged records");
    page.see(".notice-bar", "Put back the last readable version of the deck \"Mine\"");
    page.holds("!document.querySelector('.notice-bar').innerText.includes('is damaged')");
    assert_eq!(home.json(0, &["deck", "show", "Mine"])["entries"][0]["count"], 1);
    page.assert_quiet_console();
}
