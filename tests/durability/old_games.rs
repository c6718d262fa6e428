//! The games that release 1 saved show the boards that it showed, and can be played on.
//! `tests/formats/release-1/README.md` says what each game holds.

use super::*;
use serde_json::{Map, Value, json};
use std::ops::RangeInclusive;

/// The positions, cards, numbers and choices of a board, by name. Its wording is left out.
type Outline = Map<String, Value>;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn tokens(list: &Value) -> Value {
    let outline = |token: &Value| {
        json!([
            token["seen"][0],
            token["face_down"],
            token["stance"],
            token["part"],
            token["changed"]
        ])
    };
    items(list).iter().map(outline).collect()
}

fn outline(board: &Value) -> Outline {
    let mut parts = Outline::new();
    let mut add = |name: &str, part: Value| parts.insert(name.to_owned(), part);
    add("stage", board["stage"].clone());
    add("lines", items(&board["log"]).len().into());
    add("chosen", board["chosen"].clone());
    add("table", tokens(&board["table"]));
    for (seat, side) in items(&board["sides"]).iter().enumerate() {
        let per_mille = |chance: &Value| (chance.as_f64().unwrap() * 1000.0 + 1e-6).round() as u64;
        let dice: Option<Vec<u64>> = side["dice"].as_array().map(|dice| dice.iter().map(per_mille).collect());
        add(&format!("side {seat} dice"), json!(dice));
        for key in ["role", "deck"] {
            add(&format!("side {seat} {key}"), side[key].clone());
        }
        for pile in ["hand", "fleet", "discard"] {
            add(&format!("side {seat} {pile}"), tokens(&side[pile]));
        }
    }
    for (place, front) in items(&board["fronts"]).iter().enumerate() {
        let name = &board["cards"][front["card"].as_u64().unwrap() as usize]["name"];
        let standing = json!([
            name,
            front["requirement"],
            front["taken_by"],
            front["is_battle"],
            front["flags"]
        ]);
        add(&format!("front {place}"), standing);
        for seat in 0..2 {
            add(&format!("front {place} army {seat}"), tokens(&front["armies"][seat]));
        }
    }
    let choice = |choice: &Value| {
        json!([
            choice["card"],
            choice["front"],
            choice["is_pass"],
            choice["is_grave"],
            choice["test"][0]
        ])
    };
    let choices: Option<Vec<Value>> = board["prompt"]["choices"]
        .as_array()
        .map(|all| all.iter().map(choice).collect());
    add("to choose", board["prompt"]["player"].clone());
    add("choices", json!(choices));
    parts
}

/// What release 1 showed at each step. A line of the file holds only the parts that changed.
fn recorded(id: u32) -> Vec<Outline> {
    let file = String::from_utf8(from_release_1("games.zip", &format!("boards/{id}.jsonl"))).unwrap();
    let mut board = Outline::new();
    let mut boards = Vec::new();
    for line in file.lines() {
        board.extend(serde_json::from_str::<Outline>(line).unwrap());
        boards.push(board.clone());
    }
    boards
}

/// Release 1 discarded each event as it resolved. The rulebook discards them together, so today they wait on the table.
fn with_table_and_discards_together(mut board: Outline) -> Outline {
    let piles = ["table", "side 0 discard", "side 1 discard"].map(|pile| board.remove(pile).unwrap());
    let mut cards: Vec<Value> = piles.iter().flat_map(items).cloned().collect();
    cards.sort_by_key(Value::to_string);
    board.insert("table and discards".to_owned(), cards.into());
    board
}

/// Whether `shown` has the choices of `recorded` in their order, with any others between them.
fn has_choices(shown: &Value, recorded: &Value) -> bool {
    let (Some(shown), Some(recorded)) = (shown.as_array(), recorded.as_array()) else {
        return shown == recorded;
    };
    let mut shown = shown.iter();
    recorded.iter().all(|choice| shown.any(|other| other == choice))
}

/// The games with text that is newly understood. What never made a difference to their logs may now be offered.
const WITH_UNREAD_TEXT: RangeInclusive<u32> = 10..=14;

/// Release 1's data folder, being served.
struct Table {
    server: Process,
    home: Home,
}

impl Table {
    fn new() -> Self {
        let home = folder_of_release_1();
        Self {
            server: home.serve(),
            home,
        }
    }

    #[track_caller]
    fn call(&self, name: &str, body: Value) -> Value {
        let mut answer = page_call(&self.server, name, body);
        assert!(answer.get("Ok").is_some(), "{answer}");
        answer["Ok"].take()
    }

    fn game(&self, id: u32) -> Value {
        self.call("tabletop", json!({ "id": id, "open": true }))
    }

    fn make_move(&self, id: u32, step: Value) {
        self.call(
            "make-move",
            json!({ "id": id, "revision": self.game(id)["revision"], "step": step }),
        );
    }

    /// Its revision and its text.
    fn row(&self, id: u32) -> (u32, String) {
        let query = "SELECT revision, sitting FROM sittings WHERE id = ?1";
        self.home
            .database()
            .query_row(query, [id], |row| Ok((row.get(0)?, row.get(1)?)))
            .unwrap()
    }

    fn stored(&self, id: u32) -> Value {
        serde_json::from_str(&self.row(id).1).unwrap()
    }

    fn assert_boards(&self, id: u32, boards: &[Outline]) {
        for (step, expected) in boards.iter().enumerate() {
            let game = self.call("tabletop", json!({ "id": id, "step": step, "open": true }));
            let [mut shown, expected] =
                [outline(&game["board"]), expected.clone()].map(with_table_and_discards_together);
            if WITH_UNREAD_TEXT.contains(&id) && has_choices(&shown["choices"], &expected["choices"]) {
                shown["choices"] = expected["choices"].clone();
            }
            for (part, expected) in &expected {
                assert_eq!(
                    shown.get(part),
                    Some(expected),
                    "game {id}, step {step}, {part}; {}",
                    game["notes"]
                );
            }
            assert_eq!(shown.len(), expected.len(), "game {id}, step {step}");
        }
    }

    /// Every board is as it was, looking changes nothing, and the game goes on from where it stopped.
    fn assert_whole(&self, id: u32) {
        let row = self.row(id);
        let log = self.stored(id)["log"].take();
        let boards = recorded(id);
        let game = self.game(id);
        assert_eq!(game["board"]["steps"], boards.len() - 1, "game {id}: {}", game["notes"]);
        assert_eq!(game["board"]["log"], log, "game {id}");
        self.assert_boards(id, &boards);
        assert_eq!(self.row(id), row, "game {id}");

        if !game["board"]["prompt"].is_null() {
            self.make_move(id, json!({ "Choose": 0 }));
            let later = self.game(id)["board"].take();
            assert!(later["step"].as_u64() > game["board"]["step"].as_u64(), "game {id}");
            assert!(items(&later["log"]).starts_with(items(&log)), "game {id}");
            self.make_move(id, json!("Undo"));
            assert_eq!(self.game(id)["board"], game["board"], "game {id}");
        }
    }
}

#[test]
fn games_between_sample_decks_open_whole() {
    let table = Table::new();
    for id in 1..=9 {
        table.assert_whole(id);
    }
}

#[test]
fn games_with_text_that_release_1_could_not_read_open_whole() {
    let table = Table::new();
    for id in WITH_UNREAD_TEXT {
        table.assert_whole(id);
    }
}

#[test]
fn a_finished_game_can_be_taken_over() {
    let table = Table::new();
    let id = table
        .call("take-over", json!({ "id": 10, "step": 120, "people": [true, true] }))
        .as_u64()
        .unwrap() as u32;
    let mut expected = recorded(10).swap_remove(120);
    expected["chosen"] = Value::Null;
    assert_eq!(outline(&table.game(id)["board"]), expected);
    table.make_move(id, json!({ "Choose": 1 }));
    assert_eq!(table.game(id)["board"]["step"], 121);
}

#[test]
fn a_game_that_a_corrected_rule_changes_keeps_its_log_and_its_boards_up_to_there() {
    let table = Table::new();
    for id in [15, 16] {
        let row = table.row(id);
        let stored = table.stored(id);
        let game = table.game(id);
        assert!(
            game["notes"].to_string().contains("goes differently after step"),
            "game {id}: {}",
            game["notes"]
        );
        assert_eq!(game["board"]["log"], stored["log"], "game {id}");

        // The first battle begins after 20 steps or so, and neither rule matters before it.
        let step = game["board"]["step"].as_u64().unwrap() as usize;
        let boards = recorded(id);
        assert!((20..boards.len() - 1).contains(&step), "game {id} stops at step {step}");
        table.assert_boards(id, &boards[..step]);
        assert_eq!(outline(&game["board"])["choices"], boards[step]["choices"], "game {id}");
        assert_eq!(table.row(id), row, "game {id}");

        table.make_move(id, json!({ "Choose": 0 }));
        assert!(
            table.game(id)["board"]["step"].as_u64().unwrap() as usize > step,
            "game {id}"
        );
        let last = table
            .home
            .database()
            .query_row("SELECT max(id) FROM sittings", [], |row| row.get(0))
            .unwrap();
        assert_eq!(table.stored(last), stored, "game {id} is kept as it was");
    }
}
