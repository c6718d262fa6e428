//! The same routes, for the games that are played on a map.

use super::{look, open, send};
use crate::support::*;
use serde_json::{Value, json};

fn seats(players: &[&str]) -> Value {
    players.iter().map(|player| json!({ "player": player })).collect()
}

fn log_of(seat: &Value) -> String {
    strings(&seat["view"]["log"], "text").join("\n")
}

#[test]
fn a_program_plays_each_game_to_the_end_and_a_stale_move_changes_nothing() {
    let home = Home::new();
    let server = home.serve();
    let with_decks =
        json!([{ "deck": "Long March", "player": "heuristic" }, { "deck": "Standing Army", "player": "person" }]);
    for (game, seats) in [
        ("iron-sky", with_decks),
        ("spheres", seats(&["random", "person", "heuristic", "random", "random"])),
        ("wargame", seats(&["heuristic", "person", "random"])),
    ] {
        let token = open(&server, json!({ "game": game, "seed": 987_654_321, "seats": seats })).remove(0);
        let moves = format!("/seats/{token}/moves");
        let mut seat = look(&server, &token);
        let mut made = Value::Null;
        while seat["over"] == false {
            assert_eq!(seat["view"]["sheets"].as_array().unwrap().len(), 1);
            // The last choice passes, where that is allowed.
            made = json!({ "step": seat["step"], "choice": seat["choices"].as_array().unwrap().last().unwrap()["id"] });
            seat = call(&server, "POST", &moves, made.clone()).1;
            assert!(!seat.to_string().contains("987654321"));
        }
        assert_eq!(call(&server, "POST", &moves, made).0, 409);
        assert_eq!(look(&server, &token), seat);
        let heuristic = if game == "spheres" { 2 } else { 0 };
        assert_eq!(
            (&seat["winners"], &seat["choices"]),
            (&json!([heuristic]), &json!([])),
            "{game}"
        );
    }
}

#[test]
fn a_table_with_the_wrong_seats_decks_or_options_is_refused_with_the_cause() {
    let home = Home::new();
    let server = home.serve();
    let deck = |name| json!({ "deck": name, "player": "person" });
    for (request, cause) in [
        (
            json!({ "game": "iron-sky", "seats": seats(&["person"; 3]) }),
            "2, 4 or 6 seats",
        ),
        (
            json!({ "game": "spheres", "seats": seats(&["person"; 9]) }),
            "7 or 8 seats",
        ),
        (json!({ "game": "wargame", "seats": [] }), "5 or 6 seats"),
        (
            json!({ "game": "spheres", "seats": seats(&["person", "search"]) }),
            "random and heuristic",
        ),
        (
            json!({ "game": "spheres", "seats": [deck("Oil Power"), deck("Oil Power")] }),
            "without decks",
        ),
        (
            json!({ "game": "iron-sky", "seats": [deck("Long March"), deck("Iron Line")] }),
            "not a deck for Iron Sky",
        ),
        (
            json!({ "game": "iron-sky", "seats": [deck("Long March"), deck("Night Raiders")] }),
            "too many decks of the Reich",
        ),
        (
            json!({ "game": "wargame", "seats": seats(&["person"; 2]), "options": ["dice"] }),
            "its options are typed-dice",
        ),
        (
            json!({ "seats": [deck("Iron Line"), deck("Iron Line")], "options": [] }),
            "not played on a map",
        ),
    ] {
        let (status, answer) = call(&server, "POST", "/tables", request);
        assert!(
            status == 400 && answer["error"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
}

#[test]
fn a_start_location_stays_secret_and_an_undo_needs_every_other_person() {
    let home = Home::new();
    let server = home.serve();
    let request = json!({ "game": "spheres", "seed": 3, "seats": seats(&["person"; 3]) });
    let [tokens, twin] = [0, 1].map(|_| open(&server, request.clone()));
    assert_eq!(send(&server, &tokens[1], "choice", json!(0)).0, 400);
    send(&server, &tokens[0], "choice", json!(0));
    send(&server, &twin[0], "choice", json!(1));
    assert_eq!(look(&server, &tokens[1]), look(&server, &twin[1]));
    assert_ne!(look(&server, &tokens[0]), look(&server, &twin[0]));

    send(&server, &tokens[0], "undo", json!("ask"));
    for _ in 0..2 {
        assert_eq!(send(&server, &tokens[1], "undo", json!("allow")).1["undo_asked_by"], 0);
    }
    assert_eq!(send(&server, &tokens[0], "undo", json!("allow")).0, 409);
    send(&server, &tokens[2], "undo", json!("allow"));
    assert_eq!(look(&server, &tokens[0])["choices"].as_array().unwrap().len(), 2);
}

#[test]
fn teams_write_orders_at_the_same_time_and_only_the_game_master_corrects() {
    let home = Home::new();
    let server = home.serve();
    let tokens = open(&server, json!({ "game": "wargame", "seats": seats(&["person"; 3]) }));
    let before = look(&server, &tokens[1]);
    let (status, refusal) = send(
        &server,
        &tokens[1],
        "orders",
        json!("Develop.\n9 tanks in Brevik move to Barley Vale."),
    );
    assert!(
        status == 400 && refusal["error"].as_str().unwrap().contains("Line 2"),
        "{refusal}"
    );
    assert_eq!(look(&server, &tokens[1]), before);
    let orders = "Give 1 oil to Corland. Research Sonar. 1 infantry in Barley Vale moves to North Neck.";
    assert_eq!(send(&server, &tokens[1], "orders", json!(orders)).0, 200);
    let [first, _, third] = [0, 1, 2].map(|seat| log_of(&look(&server, &tokens[seat])));
    assert!(first.contains("Brevia takes control of North Neck") && !first.contains("gives 1 oil"));
    assert!(third.contains("Brevia gives 1 oil to Corland") && !third.contains("Sonar"));

    // A team's page can neither correct the game nor act for another team, nor read that one's sheet.
    let step = look(&server, &tokens[1])["step"].to_string();
    let page = |query: &str, action: &str| {
        let request = json!({ "path": format!("/seat/{}", tokens[1]), "query": query, "action": action });
        page_call(&server, "seat-page", request).to_string()
    };
    assert!(page("", &format!("form=Correct&step={step}&text=Set+Brevia+oil+to+99")).contains("only a game master"));
    page("", &format!("form=Write&team=0&step={step}&text=End+turn"));
    assert_eq!(look(&server, &tokens[0])["view"]["waiting_for"], json!([0, 2]));
    assert!(page("sheet=0", "").contains("no such page") && !page("sheet=all", "").contains("Control Ardan"));
    assert!(!page("", "team=0&all=1&panel=sheet").contains("Control Ardan"));
}

#[test]
fn a_game_that_todays_rules_would_play_differently_is_kept_and_goes_on_from_before_that() {
    let home = Home::new();
    let server = home.serve();
    let token = open(
        &server,
        json!({ "game": "wargame", "seats": seats(&["person", "random"]) }),
    )
    .remove(0);
    for orders in ["Research Sonar.", "Develop."] {
        send(&server, &token, "orders", json!(orders));
    }
    let as_if_by_other_rules =
        "UPDATE sittings SET sitting = replace(sitting, 'gains 1 Victory Point', 'gains 2 Victory Points')";
    home.database().execute(as_if_by_other_rules, []).unwrap();
    let log = log_of(&look(&server, &token));
    assert!(log.contains("researches Sonar") && !log.contains("gains"));
    assert!(home.run(&["table", "show", "1"]).out.contains("a rule has changed"));
    assert_eq!(send(&server, &token, "orders", json!("Develop.")).0, 200);
    assert!(home.run(&["table", "show", "2"]).out.contains("gains 2 Victory Points"));
}
