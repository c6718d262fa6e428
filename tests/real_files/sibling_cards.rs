//! Imports, reads and plays 543 real cards of an older game whose rules are close to Horus Heresy's.

use super::folder;
use crate::{cli::referee::Referee, support::*};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

const ROWS: usize = 543;
const PLANET: &str = "Proving Ground";
/// For each agent, unless `MUSTER_REAL_GAMES` says otherwise.
const USUAL_GAMES: u64 = 200;
const GAMES_A_PAIRING: u64 = 10;

/// A data folder with the cards in it.
pub struct Collection {
    pub home: Home,
    /// Each card's name and side.
    cards: Vec<(String, String)>,
}

impl Collection {
    pub fn new() -> Self {
        let home = Home::new();
        let import = |name| {
            home.json(
                0,
                &["cards", "import", folder("sibling-cards").join(name).to_str().unwrap()],
            )
        };
        let report = import("cards.csv");
        assert_eq!(report["problems"], json!([]));
        assert_eq!(report["rows"], ROWS);
        let mut table = csv::Reader::from_path(folder("sibling-cards").join("cards.csv")).unwrap();
        let rows = table.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
        let cards: Vec<_> = rows.map(|row| (row["name"].clone(), row["side"].clone())).collect();
        assert_eq!(cards.len(), ROWS);
        import("planet.csv");
        Self { home, cards }
    }

    /// Three copies each of twenty cards that may share a deck.
    pub fn random_list(&self, seed: u64) -> String {
        let barred = if seed % 4 < 2 { "traitor" } else { "loyalist" };
        let mut names: Vec<&String> = self
            .cards
            .iter()
            .filter(|(_, side)| side != barred)
            .map(|(name, _)| name)
            .collect();
        names.sort_by_cached_key(|name| BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, name)));
        names[..20].iter().map(|name| format!("3 {name}\n")).collect()
    }

    fn json(&self, command: &[&str]) -> Value {
        self.home.json(0, &[command, &["--planet", PLANET]].concat())
    }
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn every_row_imports_and_nine_cards_in_ten_play_whole() {
    let collection = Collection::new();
    let coverage = collection.home.json(0, &["cards", "coverage"]);
    let unread = strings(&coverage["not_understood"], "name");
    let whole = collection
        .cards
        .iter()
        .filter(|(name, _)| !unread.contains(name))
        .count();
    assert!(whole * 10 >= ROWS * 9, "only {whole} of {ROWS} cards play whole");
}

fn referee_random_decks(agent: &str) {
    let collection = Collection::new();
    let wanted = std::env::var("MUSTER_REAL_GAMES").map_or(USUAL_GAMES, |games| games.parse().unwrap());
    let mut faults = Vec::new();
    let mut played = 0;
    let mut at_a_limit = 0;
    for seed in 0..wanted.div_ceil(GAMES_A_PAIRING) {
        collection.home.write("one.txt", collection.random_list(3 * seed));
        collection.home.write("other.txt", collection.random_list(3 * seed + 1));
        let command = format!(
            "sim one.txt --vs other.txt --agent {agent} --vs-agent {agent} --games {GAMES_A_PAIRING} --seed {seed} \
            --log games.jsonl"
        );
        let result = collection.json(&command.split(' ').collect::<Vec<_>>());
        let referee = Referee::following(&String::from_utf8(collection.home.read("games.jsonl")).unwrap());
        assert_eq!(referee.winners.len() as u64, GAMES_A_PAIRING);
        faults.extend(referee.faults.iter().map(|fault| format!("seed {seed}: {fault}")));
        played += GAMES_A_PAIRING;
        // A report counts how often a limit was reached, which is no less than the number of games that reached one.
        let times: u64 = result["limits_reached"]
            .as_object()
            .unwrap()
            .values()
            .filter_map(Value::as_u64)
            .sum();
        at_a_limit += times.min(GAMES_A_PAIRING);
    }
    println!(
        "{agent}: {played} games, {} faults, at most {at_a_limit} at a limit",
        faults.len()
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(
        at_a_limit * 100 < played,
        "up to {at_a_limit} of {played} games reached a limit"
    );
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn random_play_satisfies_the_referee() {
    referee_random_decks("random");
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn heuristic_play_satisfies_the_referee() {
    referee_random_decks("heuristic");
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn a_deck_runs_the_gauntlet_and_is_given_swaps() {
    let collection = Collection::new();
    collection.home.save("Real", &collection.random_list(1));
    collection.home.json(0, &["cards", "practice", "hide"]);
    assert_eq!(collection.json(&["gauntlet", "Real", "--games", "20"])["games"], 120);

    collection.home.save("Rival", &collection.random_list(2));
    let advice = collection.json(&[
        "suggest",
        "Real",
        "--vs",
        "Rival",
        "--no-samples",
        "--swaps",
        "1",
        "--games",
        "200",
    ]);
    assert!(advice["confirmed"].is_boolean(), "{advice}");
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn a_game_at_the_table_is_played_to_its_end() {
    let collection = Collection::new();
    collection.home.save("Real", &collection.random_list(1));
    collection.home.save("Rival", &collection.random_list(2));
    let server = collection.home.serve();
    let form = json!({
        "decks": ["1", "2"], "opponent": "heuristic", "planet": PLANET, "role": "", "seed": "1",
        "sector": "", "forces": ["", ""], "opponent_starts": false, "games": "",
    });
    let id = page_call(&server, "start-game", json!({ "form": form }))["Ok"].take();
    for turn in 0..2_000 {
        let game = page_call(&server, "tabletop", json!({ "id": id, "open": false }))["Ok"].take();
        assert!(
            !game["notes"].to_string().contains("goes differently"),
            "{}",
            game["notes"]
        );
        let Some(choices) = game["board"]["prompt"]["choices"].as_array() else {
            assert!(game["board"]["stage"].as_str().unwrap().ends_with("Game over"));
            return;
        };
        assert!(choices.iter().all(|choice| choice["label"] != ""), "{choices:?}");
        let step = json!({ "Choose": turn % choices.len() });
        let made = page_call(
            &server,
            "make-move",
            json!({ "id": id, "revision": game["revision"], "step": step }),
        );
        assert_eq!(made, json!({ "Ok": null }));
    }
    panic!("the game did not end");
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn the_random_decks_are_legal() {
    let collection = Collection::new();
    for seed in 0..4 {
        collection.home.write("deck.txt", collection.random_list(seed));
        assert_eq!(
            collection.home.json(0, &["deck", "check", "deck.txt"])["legal"],
            true,
            "seed {seed}"
        );
    }
}
