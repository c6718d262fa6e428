//! Tests that the logs, plans, shards and results that release 1 wrote can still be used.

use super::*;
use serde_json::{Value, json};

const GAMES: [&str; 2] = ["horus-heresy", "iron-sky"];

fn with_files_of(game: &str) -> Home {
    let home = Home::new();
    for name in ["log.jsonl", "plan.json", "shard-1.json", "shard-2.json"] {
        home.write(name, from_release_1("files.zip", &format!("{game}/{name}")));
    }
    home
}

fn printed_then(game: &str, name: &str) -> Value {
    serde_json::from_slice(&from_release_1("files.zip", &format!("{game}/{name}"))).unwrap()
}

fn record(result: &Value) -> [&Value; 5] {
    ["games", "wins", "losses", "draws", "decisions"].map(|key| &result[key])
}

#[test]
fn a_log_is_told_as_it_was() {
    for game in GAMES {
        assert_eq!(
            with_files_of(game).json(0, &["replay", "log.jsonl"]),
            printed_then(game, "log-told.json")
        );
    }
}

fn warns_of_its_age(warnings: &Value) -> bool {
    warnings.to_string().contains("an earlier version of Muster")
}

#[test]
fn shards_merge_into_the_result_that_they_had() {
    for game in GAMES {
        let merged = with_files_of(game).json(0, &["merge", "shard-1.json", "shard-2.json"]);
        assert_eq!(record(&merged), record(&printed_then(game, "merged.json")), "{game}");
        assert_eq!(warns_of_its_age(&merged["warnings"]), game == "horus-heresy");
    }
}

#[test]
fn a_plan_whose_rules_have_changed_runs_with_a_warning_and_its_shards_stay_apart() {
    let home = with_files_of("horus-heresy");
    let result = home.json(0, &["run", "plan.json"]);
    assert_eq!(result["games"], 40);
    assert!(warns_of_its_age(&result["warnings"]), "{result}");
    home.write("new.json", home.run(&["run", "plan.json", "--shard", "2/2"]).out);
    assert!(
        home.refusal(&["merge", "shard-1.json", "new.json"])
            .contains("versions of Muster differ")
    );
}

#[test]
fn a_plan_whose_rules_are_the_same_gives_the_same_games() {
    let home = with_files_of("iron-sky");
    home.write("new.json", home.run(&["run", "plan.json", "--shard", "2/2"]).out);
    let merged = home.json(0, &["merge", "shard-1.json", "new.json"]);
    assert_eq!(record(&merged), record(&printed_then("iron-sky", "merged.json")));
    assert_eq!(merged["warnings"], json!([]));
}

#[test]
fn a_plan_from_a_later_version_is_refused() {
    let home = Home::new();
    let mut plan = printed_then("horus-heresy", "plan.json");
    plan["plan"]["engine"] = u32::MAX.into();
    home.write("plan.json", plan.to_string());
    assert!(home.refusal(&["run", "plan.json"]).contains("a later version"));
}

#[test]
fn a_game_of_a_stored_result_can_be_watched() {
    let home = folder_of_release_1();
    let server = home.serve();
    let watch = |result: u32| {
        page_call(
            &server,
            "start-replay",
            json!({ "result": result, "pairing": 0, "sought": { "Game": 3 } }),
        )
    };
    let game = page_call(&server, "tabletop", json!({ "id": watch(2)["Ok"], "open": true }))["Ok"].take();
    assert!(
        game["board"]["stage"].as_str().unwrap().ends_with("Game over"),
        "{}",
        game["notes"]
    );
    assert!(warns_of_its_age(&game["notes"]));
    let on_map = home.json(0, &["table", "show", &watch(3)["Ok"].to_string()]);
    assert!(on_map["over"] == true && on_map["view"]["log"].as_array().unwrap().len() > 100);
}
