//! The routes of tables and seats, as a program or a friend's browser uses them.

mod on_maps;

use crate::support::*;
use serde_json::{Value, json};

fn open(server: &Process, request: Value) -> Vec<String> {
    let (status, table) = call(server, "POST", "/tables", request);
    assert_eq!(status, 200, "{table}");
    let tokens = table["seats"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|seat| seat["token"].as_str());
    tokens.map(str::to_owned).collect()
}

fn between_people(seed: u64, decks: [&str; 2]) -> Value {
    json!({ "game": "horus-heresy", "seed": seed, "seats": decks.map(|deck| json!({ "deck": deck, "player": "person" })) })
}

fn look(server: &Process, token: &str) -> Value {
    call(server, "GET", &format!("/seats/{token}"), json!(null)).1
}

/// Sends a move for the present step.
fn send(server: &Process, token: &str, key: &str, value: Value) -> (u16, Value) {
    let step = look(server, token)["step"].take();
    call(
        server,
        "POST",
        &format!("/seats/{token}/moves"),
        json!({ "step": step, key: value }),
    )
}

/// Takes the first choice of whichever seat is to move, and returns that seat.
fn play_one(server: &Process, tokens: &[String]) -> usize {
    let seat = tokens
        .iter()
        .position(|token| look(server, token)["choices"] != json!([]))
        .unwrap();
    assert_eq!(send(server, &tokens[seat], "choice", json!(0)).0, 200);
    seat
}

#[test]
fn a_program_plays_the_computer_to_the_end_and_a_stale_move_changes_nothing() {
    let home = Home::new();
    let server = home.serve();
    let seats = json!([{ "deck": "Red Tide", "player": "heuristic" }, { "deck": "Iron Line", "player": "person" }]);
    let [token] = &open(
        &server,
        json!({ "game": "horus-heresy", "seed": 987_654_321, "seats": seats }),
    )[..] else {
        panic!()
    };
    let moves = format!("/seats/{token}/moves");
    let mut seat = look(&server, token);
    while seat["over"] == false {
        let made = json!({ "step": seat["step"], "choice": seat["choices"][0]["id"] });
        seat = call(&server, "POST", &moves, made.clone()).1;
        assert_eq!(call(&server, "POST", &moves, made).0, 409);
        assert_eq!(look(&server, token), seat);
        assert!(!seat.to_string().contains("987654321"));
    }
    let last = seat["view"]["log"].as_array().unwrap().last().unwrap()["text"]
        .as_str()
        .unwrap();
    assert_eq!(
        seat["winners"],
        json!([usize::from(last.starts_with("Iron Line"))]),
        "{last}"
    );
    assert_eq!(seat["choices"], json!([]));
}

#[test]
fn a_seat_cannot_tell_two_games_apart_that_differ_only_in_what_is_hidden() {
    let home = Home::new();
    let server = home.serve();
    let tables = [0, 1].map(|_| open(&server, between_people(5, ["Red Tide", "Iron Line"])));
    // Both games are played to the second seat's first deployment, and there it sends a different card.
    while !tables
        .iter()
        .all(|tokens| look(&server, &tokens[1])["view"]["question"] == "Deploy a card to a sector.")
    {
        tables.iter().for_each(|tokens| _ = play_one(&server, tokens));
    }
    let last_card = look(&server, &tables[1][1])["choices"].as_array().unwrap().len() - 3;
    send(&server, &tables[0][1], "choice", json!(0));
    send(&server, &tables[1][1], "choice", json!(last_card));
    let seen_by = |seat: usize| tables.each_ref().map(|tokens| look(&server, &tokens[seat]));
    assert_eq!(seen_by(0)[0], seen_by(0)[1]);
    assert_ne!(seen_by(1)[0], seen_by(1)[1]);
    let page = |tokens: &Vec<String>| {
        page_call(&server, "seat-page", json!({ "path": format!("/seat/{}", tokens[0]) }))["Ok"]["html"].take()
    };
    assert!(page(&tables[0]).is_string() && page(&tables[0]) == page(&tables[1]));

    assert_eq!(send(&server, &tables[0][1], "choice", json!(0)).0, 400);
    assert!(get(&server, "/play/1/replay").1.contains("once the game is over"));
    assert!(page_call(&server, "tabletop", json!({ "id": 1, "open": true }))["Err"].is_object());
}

#[test]
fn an_undo_needs_the_other_players_consent() {
    let home = Home::new();
    let server = home.serve();
    let tokens = open(&server, between_people(1, ["Red Tide", "Iron Line"]));
    let views = || Vec::from_iter(tokens.iter().map(|token| look(&server, token)["view"].take()));
    let before = views();
    let seat = play_one(&server, &tokens);
    let [asker, other] = [&tokens[seat], &tokens[1 - seat]];
    let after = views();
    assert_eq!(send(&server, other, "undo", json!("allow")).0, 409);
    assert_eq!(send(&server, asker, "undo", json!("ask")).1["undo_asked_by"], seat);
    assert_eq!(send(&server, asker, "undo", json!("allow")).0, 409);
    assert_eq!(
        send(&server, other, "undo", json!("refuse")).1["undo_asked_by"],
        json!(null)
    );
    assert_eq!(views(), after);
    send(&server, asker, "undo", json!("ask"));
    send(&server, other, "undo", json!("allow"));
    assert_eq!(views(), before);
}

#[test]
fn a_friend_brings_a_deck_with_its_cards_and_the_host_keeps_none_of_them() {
    let friend = Home::new();
    friend.import(&levies(2));
    friend.save("Levies", &four_of_each_levy());
    let code = friend.run(&["deck", "code", "Levies"]).out;
    let home = Home::new();
    let server = home.serve();
    let tokens = open(
        &server,
        json!({ "seats": [{ "deck": "Red Tide", "player": "person" }, { "player": "person" }] }),
    );
    assert_eq!(send(&server, &tokens[1], "deck", json!("nonsense")).0, 400);
    assert_eq!(send(&server, &tokens[0], "deck", json!(code)).0, 400);
    let (_, seat) = send(&server, &tokens[1], "deck", json!(code));
    assert_eq!(seat["view"]["sides"][1]["name"], "Levies", "{seat}");
    (0..8).for_each(|_| _ = play_one(&server, &tokens));
    assert!(look(&server, &tokens[1])["view"]["cards"].to_string().contains("Levy"));
    assert!(home.found("provenance:imported").is_empty() && home.decks().is_empty());
}

#[test]
fn a_token_opens_its_seat_without_the_password_and_nothing_else() {
    let home = Home::new();
    home.save("Secret plan", "1 Hive Mob");
    let tokens = open(&home.serve(), between_people(1, ["Red Tide", "Iron Line"]));
    let token = &tokens[1];
    home.pipe("correct horse", &["password"]);
    let log = std::fs::File::create(home.path("log")).unwrap();
    let mut server = Process::start(
        home.command(&["serve", "--require-password", "--listen", "127.0.0.1:0"])
            .stderr(log),
        "http://",
    );
    let (status, page) = get(&server, &format!("/seat/{token}"));
    assert!(status == 200 && page.contains("Iron Line") && !page.contains(&tokens[0]));
    assert_eq!(look(&server, token)["seat"], 1);

    let forged = format!("1-{}", "A".repeat(24));
    assert_eq!(call(&server, "GET", &format!("/seats/{forged}"), json!(null)).0, 404);
    assert!(get(&server, &format!("/seat/{forged}")).1.contains("opens no seat"));
    for path in [
        "/".to_owned(),
        "/play/1".to_owned(),
        format!("/decks?token={token}"),
        format!("/seat/{token}/../../decks"),
    ] {
        assert_eq!(get(&server, &path).0, 401, "{path}");
    }
    assert_eq!(
        call(&server, "POST", "/tables", between_people(1, ["Red Tide"; 2])).0,
        401
    );
    for path in ["/", "/play/1", "/collection", "x/seat/../play/1", "//seat"] {
        assert!(
            page_call(&server, "seat-page", json!({ "path": path }))["Err"].is_object(),
            "{path}"
        );
    }
    let withdrawal =
        json!({ "path": format!("/seat/{token}"), "action": "form=WithdrawLink&seat=0&panel=links&all=1" });
    let answer = page_call(&server, "seat-page", withdrawal)["Ok"].take();
    assert!(answer["refusal"].is_object() && !answer.to_string().contains(&tokens[0]));
    assert_eq!(look(&server, &tokens[0])["seat"], 0);
    server.child.kill().unwrap();
    let log = String::from_utf8(home.read("log")).unwrap();
    assert!(log.contains("/seat/TOKEN") && !log.contains(&token[2..]), "{log}");
}

#[test]
fn an_imported_game_gets_a_playtest_table_and_the_odds_of_a_draw() {
    let home = Home::new();
    home.write("imps.csv", "Name,Cost\nImp,1\nOgre,5");
    home.json(0, &["cards", "import", "imps.csv", "--game", "imps"]);
    home.pipe(
        "3 Imp\n7 Ogre",
        &["deck", "save", "-", "--name", "Horde", "--game", "imps"],
    );
    let odds = home.json(
        0,
        &[
            "odds",
            "draw",
            "Horde",
            "cost<3",
            "--at-least",
            "2",
            "--by",
            "4",
            "--game",
            "imps",
        ],
    );
    // Of the 210 hands of four, 3 × 21 have two Imps and 7 have all three.
    assert!((odds["probability"].as_f64().unwrap() - 70.0 / 210.0).abs() < 1e-12);
    assert!(
        home.refusal(&["odds", "draw", "Horde", "imp", "--by", "11", "--game", "imps"])
            .contains("from 1 to the pile's 10")
    );

    let server = home.serve();
    let table = |player| json!({ "game": "imps", "seats": [{ "deck": "Horde", "player": player }] });
    assert_eq!(call(&server, "POST", "/tables", table("random")).0, 400);
    let token = &open(&server, table("person"))[0];
    send(&server, token, "choice", json!(0));
    let (_, seat) = send(
        &server,
        token,
        "playtest",
        json!({ "do": "draw", "pile": 0, "count": 2 }),
    );
    let sizes: Vec<_> = seat["view"]["seats"][0]["areas"]
        .as_array()
        .unwrap()
        .iter()
        .map(|area| area["size"].clone())
        .collect();
    assert_eq!(sizes, [7, 3, 0, 0, 0, 0]);
}
