//! Tests of the server's pages and files over HTTP, without a browser.

use crate::support::*;

#[test]
fn pages_are_rendered_on_the_server() {
    let home = Home::new();
    let server = home.serve();
    let pages = [
        ("/?q=type:ship+lance", "<mark>Lance</mark>"),
        ("/?q=lanse&view=table", "href=\"/?q=lance&amp;view=table\""),
        ("/syntax", "does:destroy</code>"),
        ("/cards/iron-sky/nuke-uwc", "Nuke</h1>"),
        ("/decks", "Smoke and Whispers</a>"),
        ("/decks/red-tide", "Cleaver Pack</a>"),
        ("/decks/red-tide/test", "Meridian Deep</option>"),
    ];
    for (path, expected) in pages {
        let (status, page) = get(&server, path);
        assert!(
            status == 200 && page.replace("<!>", "").contains(expected),
            "{path}: {status}"
        );
    }
    assert_eq!(get(&server, "/nowhere").0, 404);
}

#[test]
fn a_running_server_sees_what_a_command_imports_and_shows_it_as_text() {
    let home = Home::new();
    let server = home.serve();
    assert!(get(&server, "/?q=zork").1.contains("0 cards"));
    home.import("name,armor\nZork <script>alert(1)</script>,77");
    let page = get(&server, "/?q=armor%3D77").1;
    assert!(page.contains("Zork &lt;script&gt;") && !page.contains("<script>alert"));
}

#[test]
fn a_deck_is_downloaded_under_its_own_name_and_cards_as_a_plugin() {
    let home = Home::new();
    home.json(0, &["deck", "save", "Red Tide", "--name", "Bikes/Tanks: v2?"]);
    let server = home.serve();
    let download = |path: &str| {
        agent()
            .get(format!("http://{}/internal/download/{path}", server.announced))
            .call()
            .unwrap()
    };
    let deck = download("decks/1/cod");
    assert_eq!(
        deck.headers()["content-disposition"],
        "attachment; filename*=UTF-8''Bikes%2FTanks%3A%20v2%3F.cod"
    );
    assert!(text(deck).1.contains("<deckname>Bikes/Tanks: v2?</deckname>"));

    home.write(
        "game.zip",
        download("cards?game=spheres&format=octgn-game")
            .body_mut()
            .read_to_vec()
            .unwrap(),
    );
    assert_eq!(
        home.json(0, &["cards", "import", "game.zip", "--game", "spheres"])["unchanged"],
        home.json(0, &["search", "/./", "--game", "spheres"])["total"]
    );
    home.write(
        "plugin.zip",
        download("cards?game=iron-sky&format=lackey")
            .body_mut()
            .read_to_vec()
            .unwrap(),
    );
    assert_eq!(
        home.json(0, &["cards", "import", "plugin.zip", "--game", "iron-sky"])["unchanged"],
        home.json(0, &["search", "/./", "--game", "iron-sky"])["total"]
    );
}

#[test]
fn the_bundle_is_compressed_for_those_who_ask_and_may_be_kept() {
    let home = Home::new();
    let server = home.serve();
    let page = get(&server, "/").1;
    let path = page
        .split('"')
        .find(|text| text.starts_with("/assets/") && text.ends_with(".wasm"))
        .unwrap();
    let head = |offer: &str| {
        let answer = agent()
            .head(format!("http://{}{path}", server.announced))
            .header("accept-encoding", offer)
            .call()
            .unwrap();
        let header = |name| {
            answer
                .headers()
                .get(name)
                .map_or("", |value| value.to_str().unwrap())
                .to_owned()
        };
        assert!(header("cache-control").contains("immutable"));
        (
            header("content-encoding"),
            header("content-length").parse::<u32>().unwrap(),
        )
    };
    let [best, gzip, plain] = ["gzip, br", "gzip, br;q=0", "identity"].map(head);
    assert_eq!([&best.0, &gzip.0, &plain.0], ["br", "gzip", ""]);
    assert!(best.1.max(gzip.1) < plain.1 / 2);
}
