//! Tests of the lab's studies, their stored results, and runs in shards.

use crate::support::*;
use serde_json::{Value, json};
use std::process::Command;

/// Without what differs from one run to the next.
fn findings(mut result: Value) -> Value {
    result["seconds"] = json!(null);
    result["id"] = json!(null);
    result
}

fn home_with_levies() -> Home {
    let home = Home::new();
    home.import(&levies(3));
    home.pipe(&four_of_each_levy(), &["deck", "save", "-", "--name", "Levies"]);
    home
}

#[test]
fn a_result_is_stored_with_its_version_and_can_be_had_again_after_the_cards_have_changed() {
    let home = home_with_levies();
    let result = home.json(
        0,
        &["gauntlet", "Levies", "--vs", "Levies", "--games", "10", "--seed", "7"],
    );
    assert_eq!(
        (
            &result["games"],
            &result["versions"][0],
            &result["opponents"][0]["opponent"]
        ),
        (&json!(70), &json!("1@1"), &json!("Levies"))
    );
    home.import(&levies(0));
    assert_eq!(home.json(0, &["results", "1"]), result);
    home.write("plan.json", home.run(&["results", "1", "--plan"]).out);
    assert_eq!(findings(home.json(0, &["run", "plan.json"])), findings(result.clone()));

    let csv = home.run(&["results", "1", "--csv"]).out;
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        (rows.len(), &rows[0][..3], &rows[1][9..11]),
        (8, &["Opponent", "Win rate", "Win rate low"][..], &["1@1", "7"][..])
    );
    assert_eq!(
        rows[1][1].parse::<f64>().ok(),
        result["opponents"][0]["win_rate"].as_f64()
    );
    home.json(0, &["results", "1", "--delete"]);
    assert!(home.refusal(&["results", "1"]).contains("no such result"));
}

#[test]
fn versions_are_compared_cards_are_weighed_and_a_suggestion_is_saved() {
    let home = home_with_levies();
    home.import(&format!("{HEADER}\nDud,asset,loyalist,0,,,,1,1,,,"));
    home.pipe(
        &four_of_each_levy().replace("Levy 15", "Dud"),
        &["deck", "save", "-", "--name", "Levies"],
    );
    let against = |arguments: &[&str]| home.json(0, &[arguments, &["--no-samples", "--vs", "Levies@1"]].concat());
    let compared = against(&["compare", "Levies@1", "Levies", "--games", "4000"]);
    assert_eq!(
        [&compared["verdict"], &compared["stopped_early"]],
        [&json!("worse"), &json!(true)]
    );
    assert_eq!(
        against(&["impact", "Levies", "--games", "12"])["cards"]
            .as_array()
            .unwrap()
            .len(),
        15
    );

    let locks: Vec<String> = (1..=14).map(|number| format!("--lock=Levy {number}")).collect();
    let locks: Vec<&str> = locks.iter().map(String::as_str).collect();
    let suggested = against(&[&["suggest", "Levies", "--games", "400", "--save", "Better"], &locks[..]].concat());
    assert_eq!(
        [&suggested["confirmed"], &suggested["swaps"][0]["remove"]],
        [&json!(true), &json!("Dud")]
    );
    assert_eq!(
        home.json(0, &["deck", "diff", "Levies", "Better"])["changes"][0]["name"],
        suggested["swaps"][0]["add"]
    );
    assert!(
        home.refusal(&["suggest", "Levies", "--lock", "Nonesuch"])
            .contains("Nonesuch is locked, but is not in Levies")
    );
}

#[test]
fn merging_gives_the_single_runs_result_and_refuses_gaps_overlaps_and_mismatches() {
    let home = home_with_levies();
    let sim = ["sim", "Levies", "--vs", "Red Tide", "--games", "50"];
    let shard = |name: &str, more: &[&str]| home.write(name, home.run(&[&sim, more].concat()).out);
    for number in ["1", "2", "3"] {
        shard(number, &["--shard", &format!("{number}/3")]);
    }
    assert_eq!(
        findings(home.json(0, &["merge", "3", "1", "2"])),
        findings(home.json(0, &sim))
    );

    shard("reseeded", &["--shard", "3/3", "--seed", "2"]);
    shard("half", &["--shard", "2/2"]);
    let third = std::fs::read_to_string(home.path("3")).unwrap();
    home.write("cut", &third[..third.len() / 2]);
    home.write("edited", third.replace("\"decisions\":", "\"decisions\":1"));
    home.import(&levies(4));
    shard("recarded", &["--shard", "3/3"]);
    let refusals = [
        ("2", "both shard 2/3"),
        ("reseeded", "settings differ"),
        ("half", "numbers of shards differ"),
        ("recarded", "cards"),
        ("cut", "not a whole shard"),
        ("edited", "changed or damaged"),
    ];
    for (third, words) in refusals {
        assert!(home.refusal(&["merge", "1", "2", third]).contains(words), "{third}");
    }
    assert!(home.refusal(&["merge", "2"]).contains("missing: 1/3 and 3/3"));
    assert!(
        home.refusal(&[&sim[..], &["--shard", "0/3"]].concat())
            .contains("from 1 to n")
    );
    assert!(
        home.refusal(&["suggest", "Levies", "--shard", "1/2"])
            .contains("cannot be split")
    );
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_recipe_for_several_hosts_works_on_this_one() {
    let home = home_with_levies();
    let manual = include_str!("../../docs/lab.md");
    let recipe = manual
        .split("```")
        .find(|block| block.starts_with("sh") && block.contains("parallel"))
        .unwrap();
    // To GNU parallel, the host ":" is this one. Only the first line is given the player's cards.
    let local = recipe["sh".len()..]
        .replace("ada,brahe", ":")
        .replace("\"My deck\"", "Levies --data-dir data")
        .replace("1000000", "20");
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_muster"))
        .parent()
        .unwrap()
        .display()
        .to_string();
    let mut shell = Command::new("bash");
    shell
        .args(["-euc", &local])
        .current_dir(home.path(""))
        .env("HOME", home.path(""))
        .env("MUSTER_DATA_DIR", home.path("empty"));
    let output = shell
        .env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(
        findings(serde_json::from_slice(&output.stdout).unwrap()),
        findings(home.json(0, &["gauntlet", "Levies", "--games", "20"]))
    );
}
