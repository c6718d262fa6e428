//! Tests that other sites and visitors without the password are refused, and that hostile text stays plain text.

use crate::support::*;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;
use ureq::http::{Request, Response};

const PASSWORD: &str = "correct horse";

fn send(server: &Process, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Response<ureq::Body> {
    let request = Request::builder()
        .method(method)
        .uri(format!("http://{}{path}", server.announced));
    let request = headers
        .iter()
        .fold(request, |request, (name, value)| request.header(*name, *value));
    if method == "GET" {
        agent().run(request.body(()).unwrap())
    } else {
        agent().run(request.body(body).unwrap())
    }
    .unwrap()
}

fn sign_in(server: &Process, path: &str, password: &str) -> Response<ureq::Body> {
    let form = [("content-type", "application/x-www-form-urlencoded")];
    send(
        server,
        "POST",
        path,
        &form,
        &format!("password={}", password.replace(' ', "+")),
    )
}

fn guarded(home: &Home) -> Process {
    assert_eq!(home.pipe(&format!("{PASSWORD}\n"), &["password"]).status, 0);
    Process::start(
        &mut home.command(&["serve", "--quiet", "--require-password", "--listen", "127.0.0.1:0"]),
        "http://",
    )
}

#[test]
fn another_site_can_link_to_a_page_and_do_nothing_else() {
    let home = Home::new();
    let server = home.serve();
    let own = format!("http://{}", server.announced);
    let json = ("content-type", "application/json");
    let link = [("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "document")];
    type Headers<'a> = &'a [(&'a str, &'a str)];
    let cases: [(&str, &str, Headers, u16); 11] = [
        (
            "POST",
            "/api/v1/decks",
            &[json, ("origin", &own), ("sec-fetch-site", "same-origin")],
            201,
        ),
        (
            "POST",
            "/api/v1/decks",
            &[json, ("origin", "http://example.invalid")],
            403,
        ),
        ("POST", "/api/v1/decks", &[json, ("origin", "null")], 403),
        ("POST", "/api/v1/decks", &[json, ("origin", "http://127.0.0.1:1")], 403),
        ("POST", "/internal/restore", &link, 403),
        ("OPTIONS", "/api/v1/decks", &[("origin", "http://example.invalid")], 403),
        ("GET", "/api/v1/decks", &[("host", "example.invalid")], 403),
        (
            "GET",
            "/decks",
            &[("sec-fetch-site", "same-site"), ("sec-fetch-dest", "iframe")],
            403,
        ),
        ("GET", "/internal/download/backup", &link, 403),
        ("GET", "/internal/delete-deck", &[], 405),
        ("GET", "/open", &link, 200),
    ];
    for (method, path, headers, status) in cases {
        let answer = send(&server, method, path, headers, "{}");
        assert_eq!(answer.status(), status, "{method} {path} {headers:?}");
        assert!(!answer.headers().contains_key("access-control-allow-origin"));
    }
    assert_eq!(home.decks(), ["New deck"]);
}

#[test]
fn a_page_runs_only_the_scripts_that_carry_its_own_nonce_and_other_answers_run_none() {
    let home = Home::new();
    let server = home.serve();
    let policy = |answer: &Response<_>| answer.headers()["content-security-policy"].to_str().unwrap().to_owned();
    let nonces = ["/", "/", "/nowhere"].map(|path| {
        let answer = send(&server, "GET", path, &[], "");
        let policy = policy(&answer);
        let page = text(answer).1;
        let nonce = policy
            .split("'nonce-")
            .nth(1)
            .unwrap()
            .split('\'')
            .next()
            .unwrap()
            .to_owned();
        assert!(
            policy.starts_with("default-src 'none'; script-src 'self' 'nonce-")
                && policy.contains("frame-ancestors 'none'")
        );
        assert!(
            page.split("<script")
                .skip(1)
                .all(|script| script.split('>').next().unwrap().contains(&nonce))
        );
        nonce
    });
    assert_ne!(nonces[0], nonces[1]);
    for path in [
        "/api/v1/games",
        "/assets/icon.svg",
        "/internal/download/decks/red-tide/dek",
    ] {
        assert!(policy(&send(&server, "GET", path, &[], "")).contains("script-src 'none'"));
    }
}

#[test]
fn another_address_needs_a_password_which_is_kept_only_as_a_hash() {
    let home = Home::new();
    assert!(
        home.refusal(&["serve", "--listen", "0.0.0.0:0"])
            .contains("Run `muster password`")
    );
    assert!(home.pipe("short\n", &["password"]).err.contains("8 to 200 characters"));
    let hashes = [(); 2].map(|()| {
        home.pipe(PASSWORD, &["password"]);
        String::from_utf8(home.read("data/password")).unwrap()
    });
    assert!(hashes[0].starts_with("$argon2id$") && hashes[0] != hashes[1] && !hashes[0].contains("horse"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            home.path("data/password").metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    let server = home.serve_at("0.0.0.0:0");
    assert!(server.announced.starts_with("127.0.0.1:"));
    assert_eq!(get(&server, "/api/v1/decks").0, 401);
    assert_eq!(
        get(&home.serve(), "/api/v1/decks").0,
        200,
        "this computer's own address needs none"
    );

    home.write("data/password", "damaged");
    assert!(
        home.refusal(&["serve", "--listen", "0.0.0.0:0"])
            .contains("set it again")
    );
}

#[test]
fn nothing_is_shown_or_changed_without_a_session() {
    let home = Home::new();
    home.save("Secret plan", "1 Hive Mob");
    let server = guarded(&home);
    let welcome = sign_in(&server, "//example.invalid/x?y=1", PASSWORD);
    assert_eq!(
        (welcome.status().as_u16(), &welcome.headers()["location"]),
        (303, &"/example.invalid/x?y=1".parse().unwrap())
    );
    let (cookie, terms) = welcome.headers()["set-cookie"]
        .to_str()
        .unwrap()
        .split_once(';')
        .unwrap();
    assert!(terms.contains("HttpOnly") && terms.contains("SameSite=Lax"));

    let forged = format!("{}x", &cookie[..cookie.len() - 2]);
    for (method, path) in [
        ("GET", "/decks"),
        ("GET", "/api/v1/decks"),
        ("POST", "/internal/decks"),
        ("GET", "/internal/download/decks/1/text"),
    ] {
        let answer = |cookie| {
            text(send(
                &server,
                method,
                path,
                &[("cookie", cookie), ("content-type", "application/json")],
                "{}",
            ))
        };
        let [member, stranger, forger] = [cookie, "a=b", &forged].map(answer);
        assert!(member.0 == 200 && member.1.contains("Secret plan"), "{path}");
        assert!(
            [stranger, forger]
                .iter()
                .all(|(status, body)| *status == 401 && !body.contains("Secret")),
            "{path}"
        );
    }
    for (method, path) in [
        ("GET", "/internal/download/backup"),
        ("POST", "/internal/restore"),
        ("DELETE", "/api/v1/decks/1"),
        ("GET", "/assets/../decks"),
    ] {
        assert_eq!(send(&server, method, path, &[], "").status(), 401, "{path}");
    }
    assert_eq!(
        send(
            &server,
            "DELETE",
            "/api/v1/decks/1",
            &[("cookie", cookie), ("origin", "http://example.invalid")],
            ""
        )
        .status(),
        403
    );
    assert_eq!((get(&server, "/health").0, home.decks().len()), (200, 1));
}

#[test]
fn guessing_stops_after_five_attempts_even_if_they_come_at_once() {
    let home = Home::new();
    let server = guarded(&home);
    let mut statuses = std::thread::scope(|scope| {
        [(); 8]
            .map(|()| scope.spawn(|| sign_in(&server, "/", "a wrong guess").status().as_u16()))
            .map(|thread| thread.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [401, 401, 401, 401, 401, 429, 429, 429]);
    let right = sign_in(&server, "/", PASSWORD);
    assert!(
        right.status() == 429
            && right.headers().contains_key("retry-after")
            && !right.headers().contains_key("set-cookie")
    );
}

#[test]
fn a_players_text_stays_text_in_pages_headers_sql_exports_and_the_terminal() {
    const NAME: &str = "=1+1</title></script></textarea><b x=\"'); DROP TABLE decks;--/../";
    const ESCAPE: &str = "\u{1b}[2J";
    let home = Home::new();
    home.write(
        "cards.json",
        json!([{ "name": NAME, "armor": 77, "ability": NAME, "set": NAME }]).to_string(),
    );
    home.json(0, &["cards", "import", "cards.json"]);
    let server = home.serve();
    let entries = json!([{ "name": NAME, "count": 1, "tags": [NAME] }, { "name": "Imp\n9 Smuggled", "count": 1, "section": NAME }]);
    let deck = json!({ "name": format!("{NAME}\r\nSet-Cookie: a=b"), "notes": format!("{NAME}{ESCAPE}\r9 Smuggled"), "tags": [NAME], "entries": entries });
    assert_eq!(call(&server, "POST", "/decks", deck).0, 201);

    let card = format!(
        "/cards/horus-heresy/{}",
        call(&server, "GET", "/search?q=armor%3D77", json!(null)).1["cards"][0]["id"]
            .as_str()
            .unwrap()
    );
    let edit = format!("{card}/edit");
    let asked = "/?q=%3C/title%3E%3Cb+x%3D";
    for path in [
        "/?q=armor%3D77",
        asked,
        &card,
        &edit,
        "/decks",
        "/decks/1",
        "/decks/1/history",
        "/decks/1/proxies",
        "/decks/1/pull",
        "/decks/1/test",
        "/play",
    ] {
        let (status, page) = get(&server, path);
        assert!(
            status == 200 && !page.contains("<b x="),
            "{path}: {}",
            page.split("<b x=").next().unwrap().rsplit('\n').next().unwrap()
        );
    }
    let download = send(&server, "GET", "/internal/download/decks/1/csv", &[], "");
    let name = download.headers()["content-disposition"]
        .to_str()
        .unwrap()
        .split("''")
        .nth(1)
        .unwrap();
    assert!(
        name.chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "%.".contains(letter)),
        "{name}"
    );
    assert!(!download.headers().contains_key("set-cookie"));
    for export in [text(download).1, home.run(&["cards", "export", "--mine"]).out] {
        assert!(
            export.matches("'=1+1").count() > 1 && export.matches("'=1+1").count() == export.matches("=1+1").count()
        );
    }
    for format in ["text", "csv", "json", "dek", "o8d", "cod"] {
        let list = get(&server, &format!("/internal/download/decks/1/{format}")).1;
        // An OCTGN file leaves out a section that the game does not have.
        let size = if format == "o8d" { 1 } else { 2 };
        assert_eq!(
            call(&server, "POST", "/check", json!({ "deck": { "list": list } })).1["size"],
            size,
            "{format}: {list}"
        );
    }
    home.write("cards.json", json!([{ "name": "Imp", "set": ESCAPE }]).to_string());
    assert!(
        home.refusal(&["cards", "import", "cards.json"])
            .contains("Imp: set holds a control character")
    );
    let shown = home.refusal(&["deck", "show", ESCAPE]);
    assert!(shown.contains("[2J") && !shown.contains('\u{1b}'));
}

#[test]
fn an_upload_is_judged_by_its_content_and_its_name_goes_nowhere() {
    let home = Home::new();
    let server = home.serve();
    let scan = |bytes: &[u8]| {
        let upload =
            json!({ "name": "../../escaped.gif", "base64": BASE64_STANDARD.encode(bytes), "in_folder": false });
        page_call(
            &server,
            "set-scan",
            json!({ "game": "horus-heresy", "id": "hive-mob", "upload": upload }),
        )
    };
    let vast = [&DOT[..6], &[0xff; 4], &DOT[10..]].concat();
    for (bytes, words) in [
        (&b"<svg onload='alert(1)'/>"[..], "JPEG, PNG, GIF or WebP"),
        (b"\xff\xd8\xff<script>", "JPEG, PNG, GIF or WebP"),
        (&vast, "65535 by 65535"),
        (&[DOT, &vec![0; 10 << 20]].concat(), "10 MB at most"),
    ] {
        assert!(
            scan(bytes)["Err"]["message"].as_str().unwrap().contains(words),
            "{words}"
        );
    }
    let served = send(
        &server,
        "GET",
        &format!("/internal/scans/{}", scan(DOT)["Ok"].as_str().unwrap()),
        &[],
        "",
    );
    assert_eq!(
        [
            &served.headers()["content-type"],
            &served.headers()["x-content-type-options"]
        ],
        ["image/gif", "nosniff"]
    );

    home.write(
        "plugin.zip",
        zipped(&[("../escaped.csv", b"name\nZork"), ("/escaped.gif", DOT)]),
    );
    assert_eq!(home.json(0, &["cards", "import", "plugin.zip"])["added"], 1);
    assert!(
        walkdir::WalkDir::new(home.path(""))
            .into_iter()
            .flatten()
            .all(|entry| !entry.path().to_str().unwrap().contains("escaped"))
    );
    assert!(!home.path("../escaped.csv").exists() && !home.path("../escaped.gif").exists());
}
