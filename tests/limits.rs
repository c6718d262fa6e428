//! Tests that input past each limit of `docs/limits.md` is refused with a message that names the limit. The process has
//! caps on its memory and processor time. They are far above what a refusal needs, and stop only a process that expands
//! the input before checking it.

use crate::support::*;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibEncoder};
use serde_json::json;
use std::{
    io::{Read, Write},
    net::TcpStream,
};

const CAPS: &str = "ulimit -d 600000; ulimit -t 30; exec";

#[track_caller]
fn assert_refused(home: &Home, arguments: &[&str], words: &str) {
    let ran = Ran::from(home.command_after(CAPS, arguments).output().unwrap());
    assert!(
        ran.status == 2 && ran.err.contains(words),
        "{words}: {} {:.500}",
        ran.status,
        ran.err
    );
}

fn numbered(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!("<document><table name='A'>{rows}</table></document>");
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", content.as_bytes()),
    ])
}

/// One row, and one shared string.
fn xlsx(text: &str, cells: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>")
    };
    zipped(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        (
            "xl/workbook.xml",
            b"<workbook><sheets><sheet name='A' r:id='a'/></sheets></workbook>",
        ),
        (
            "xl/_rels/workbook.xml.rels",
            relation("worksheet", "worksheets/a.xml").as_bytes(),
        ),
        (
            "xl/sharedStrings.xml",
            format!("<sst><si><t>{text}</t></si></sst>").as_bytes(),
        ),
        (
            "xl/worksheets/a.xml",
            format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>").as_bytes(),
        ),
    ])
}

#[test]
fn what_an_import_passes_over_for_its_size_is_named() {
    let home = Home::new();
    let cell = |text| format!("<table-cell><p>{text}</p></table-cell>");
    let row = |near, far| {
        format!(
            "<table-row>{}<table-cell number-columns-repeated='210'/>{}</table-row>",
            cell(near),
            cell(far)
        )
    };
    home.write("all/gap.ods", ods(&(row("name", "armor") + &row("Zork", "1"))));
    home.write(
        "all/wide.csv",
        format!("name{}\na", numbered(250, |n| format!(",c{n}"))),
    );
    home.write("all/deep.json", format!("{{\"a\":{}", "[".repeat(70)));
    let said = home.run(&["cards", "import", "all"]).err;
    for words in [
        "cells past column 200",
        "wide.csv was passed over: line 1",
        "deep.json was passed over",
    ] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn two_saves_cannot_merge_into_a_deck_that_is_past_a_limit() {
    let home = Home::new();
    let server = home.serve();
    call(&server, "POST", "/decks", json!({}));
    let save = |stem: &str| {
        let entries = Vec::from_iter((0..1_001).map(|n| json!({ "name": format!("{stem} {n}"), "count": 1 })));
        call(&server, "PUT", "/decks/1", json!({ "revision": 1, "entries": entries }))
    };
    assert_eq!(save("Xq").0, 200);
    assert_eq!(save("Zq").1["error"], "a deck holds 2000 different cards at most");
}

#[test]
fn card_files_past_a_limit_are_refused() {
    let home = Home::new();
    let many = 12_000_000;
    let sheet = |rows: u64, columns: u64, text: &str| {
        ods(&format!(
            "<table-row number-rows-repeated='{rows}'><table-cell number-columns-repeated='{columns}'><p>{text}</p></table-cell></table-row>"
        ))
    };
    let bomb = zipped(&[("xl/workbook.xml", &vec![b' '; 257 << 20])]);
    // The same, claiming in its directory to unpack to 1,000 bytes.
    let mut liar = bomb.clone();
    let at = bomb.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    liar[at + 24..at + 28].copy_from_slice(&1_000_u32.to_le_bytes());
    let cases: Vec<(Vec<u8>, &str)> = vec![
        (vec![b'a'; (64 << 20) + 1], "larger than 64 MB"),
        (format!("name\n{}", "a\n".repeat(many)).into(), "more than 200000 rows"),
        (
            format!("name,armor\na{}", ",".repeat(3 * many)).into(),
            "more than 4000000 cells",
        ),
        (
            format!("name{}\n{}", ",".repeat(50_000), "a\n".repeat(50_000)).into(),
            "more than 4000000 cells",
        ),
        (
            format!("name{}\na", numbered(200, |n| format!(",c{n}"))).into(),
            "200 columns at most",
        ),
        (
            format!("name,ability\na,{}", "b".repeat(20_001)).into(),
            "line 2: a: ability is longer than 20000",
        ),
        (
            format!("name,number\n{}", numbered(50_000, |n| format!("a,{n}\n"))).into(),
            "line 2002: a table has 2000 rows of one name",
        ),
        (b"name,owned\na,10000".to_vec(), "from 0 to 9999"),
        (
            format!("{{\"a\":{}", "[".repeat(many)).into(),
            "JSON nests more than 64 deep",
        ),
        (
            format!("[{{\"name\":[{}0]}}]", "0,".repeat(many)).into(),
            "more than 4000000 values",
        ),
        (
            format!("[{}{{}}]", numbered(50_000, |n| format!("{{\"c{n}\":1}},"))).into(),
            "200 columns at most",
        ),
        ("<set>".repeat(1_000_000).into(), "XML nests more than 64 deep"),
        (
            format!("<set>{}</set>", "<a/>".repeat(many)).into(),
            "tags, attributes and lines",
        ),
        (
            format!("<set {}/>", numbered(200_000, |n| format!("a{n}='' "))).into(),
            "200 attributes at most",
        ),
        (
            b"<!DOCTYPE set [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;'>]><set>&b;</set>".to_vec(),
            "DTD",
        ),
        (bomb, "unpacks to more than 256 MB"),
        (liar, "damaged"),
        (sheet(u64::MAX, 1, "name"), "more than 200000 rows"),
        (sheet(100_000, u64::MAX, "a"), "more than 4000000 cells"),
        (
            ods("<table-row number-rows-repeated='9999999999999'><table-cell string-value=' '/></table-row>"),
            "is empty",
        ),
        (
            xlsx(&"a".repeat(1 << 20), &"<c r='ZZ1' t='s'><v>0</v></c>".repeat(100_000)),
            "more than 128 MB of text",
        ),
        (sheet(1, 1, "a<s c='99999999999'/>b"), "more than 128 MB of text"),
        (sheet(100_000, 1, &"a".repeat(10_000)), "more than 128 MB of text"),
    ];
    for (bytes, words) in cases {
        home.write("cards", bytes);
        assert_refused(&home, &["cards", "import", "cards"], words);
    }
    assert_refused(&home, &["cards", "import", "/dev/zero"], "larger than 64 MB");
    assert_eq!(home.json(0, &["cards", "history"])["changes"], json!([]));
}

#[test]
fn decks_past_a_limit_are_refused() {
    let home = Home::new();
    let mut packed = Vec::new();
    ZlibEncoder::new(std::io::repeat(b' ').take(40 << 20), Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    for (text, words) in [
        ("a".repeat(5 << 20), "a deck file is 4 MB at most"),
        (
            "a\n".repeat(2_000_000),
            "line 20001: a deck file has 20000 lines at most",
        ),
        ("a".repeat(1 << 20), "line 1: this line is too long"),
        (
            numbered(2_001, |n| format!("1 Card {n}x\n")),
            "line 2001: a deck holds 2000 different cards",
        ),
        ("10000 Hive Mob".to_owned(), "from 0 to 9999"),
        ("99999999999999999999 Hive Mob".to_owned(), "from 0 to 9999"),
        (
            "9999 Hive Mob\n1 Hive Mob".to_owned(),
            "line 2: a deck holds 9999 copies",
        ),
        (
            format!("{{\"ObjectStates\":{}", "[{\"ContainedObjects\":".repeat(100_000)),
            "JSON nests more than 64 deep",
        ),
        ("<deck>".repeat(100_000), "XML nests more than 64 deep"),
        (
            format!("muster1.{}", BASE64_URL_SAFE_NO_PAD.encode(packed)),
            "unpacks to more than 4 MB",
        ),
    ] {
        home.write("deck", text);
        assert_refused(&home, &["deck", "check", "deck"], words);
    }
}

#[test]
fn queries_and_tests_past_a_limit_are_refused() {
    let home = Home::new();
    for (query, words) in [
        ("a".repeat(1_001), "1000 characters long at most"),
        ("(".repeat(900), "nests 20 deep at most"),
        (format!("a {}b", "-".repeat(900)), "nests 20 deep at most"),
        ("/((a{999}){999}){999}/".to_owned(), "the pattern is too large"),
        ("/a/ ".repeat(21), "20 patterns at most"),
    ] {
        assert_refused(&home, &["search", &query], words);
    }
    home.write("huge", "251 Hive Mob");
    for (arguments, words) in [
        (
            &["goldfish", "Red Tide", "--games", "100000001"][..],
            "from 1 to 100000000",
        ),
        (&["goldfish", "Red Tide", "--threads", "257"], "from 1 to 256"),
        (&["goldfish", "huge"], "250"),
        (
            &["odds", "spheres", "--attackers", "99999", "--defenders", "99999"],
            "500",
        ),
        (
            &["odds", "wargame", "--attacker", "99999 tanks", "--defender", "1 tank"],
            "200",
        ),
    ] {
        assert_refused(&home, arguments, words);
    }
}

#[test]
fn requests_past_a_limit_are_refused_and_the_server_carries_on() {
    let home = Home::new();
    let server = Process::start(
        &mut home.command_after(CAPS, &["serve", "--quiet", "--listen", "127.0.0.1:0"]),
        "http://",
    );
    let raw = |path: &str, headers: &str, body: &[u8]| {
        let mut stream = TcpStream::connect(&server.announced).unwrap();
        let mut answer = vec![0; 2_000];
        let head =
            format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n{headers}\r\n\r\n");
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let length = stream.read(&mut answer).unwrap();
        String::from_utf8_lossy(&answer[..length]).into_owned()
    };
    let claimed = "Content-Length: 9000000000";
    let chunk = [
        format!("{:x}\r\n", (8 << 20) + 1).as_bytes(),
        &vec![b' '; (8 << 20) + 1],
    ]
    .concat();
    for (answer, words) in [
        (raw("/api/v1/check", claimed, b""), "8 MB at most"),
        (raw("/internal/import-cards", claimed, b""), "96 MB at most"),
        (raw("/internal/restore", claimed, b""), "more than 4 GB"),
        (
            raw("/internal/search", "Transfer-Encoding: chunked", &chunk),
            "8 MB at most",
        ),
        (
            raw(
                "/api/v1/check",
                "Content-Length: 100008",
                format!("{{\"deck\":{}", "[".repeat(100_000)).as_bytes(),
            ),
            "recursion limit",
        ),
    ] {
        assert!(answer.contains(words), "{answer}");
    }
    assert_eq!(
        call(&server, "POST", "/check", json!({ "deck": "a".repeat(9 << 20) })).0,
        413
    );

    let test = |games: u64| json!({ "deck": "Iron Line", "vs": "Red Tide", "games": games });
    assert!(
        call(&server, "POST", "/sim", test(1_000_001)).1["error"]
            .as_str()
            .unwrap()
            .contains("1000000 games")
    );
    let (answered, answers) = std::sync::mpsc::channel();
    for _ in 0..5 {
        let address = server.announced.clone();
        let answered = answered.clone();
        std::thread::spawn(move || answered.send(try_call(&address, "POST", "/api/v1/sim", &test(1_000_000)).ok()));
    }
    let (status, refusal) = answers.recv().unwrap().unwrap();
    assert!(
        status == 503 && refusal["error"].as_str().unwrap().contains("4 tests are running"),
        "{refusal}"
    );
    assert_eq!(get(&server, "/health").0, 200);
}
