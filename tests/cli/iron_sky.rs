//! Tests of Iron Sky's odds, deck rules and simulations.

use crate::support::*;
use serde_json::{Value, json};

const PAIR: [&str; 4] = ["sim", "Long March", "--vs", "Standing Army"];

fn sim(home: &Home, more: &[&str]) -> Value {
    let mut result = home.json(0, &[&PAIR[..], more].concat());
    result["seconds"].take();
    result
}

#[test]
fn odds_give_the_known_outcomes_and_advise_on_a_deck() {
    let home = Home::new();
    let odds = |words: &str| {
        home.json(
            0,
            &["odds", "iron-sky"]
                .into_iter()
                .chain(words.split(' '))
                .collect::<Vec<_>>(),
        )
    };
    for (words, attackers, defenders) in [
        ("--attackers 3 --defenders 3 --attack HH. --defence .RR", 3, 2),
        ("--attackers 1 --defenders 1 --attack H.. --defence H..", 0, 0),
        ("--attackers 2 --defenders 3 --attack HD. --defence .RH --elite", 2, 0),
    ] {
        let only = json!([{ "attackers": attackers, "defenders": defenders, "black_ops": false, "probability": 1.0 }]);
        assert_eq!(
            (&odds(words)["outcomes"], &odds(words)["practice_data"]),
            (&only, &json!(false))
        );
    }
    home.write("mine.txt", home.run(&["deck", "export", "Quiet Service"]).out);
    let whole =
        odds("--attackers 3 --defenders 2 --attack-deck mine.txt --defence green --fortifications --initiative");
    let total: f64 = whole["outcomes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|outcome| outcome["probability"].as_f64().unwrap())
        .sum();
    assert!(
        (total - 1.0).abs() < 1e-9 && whole["attacker"] == "uwc" && whole["practice_data"] == true,
        "{whole}"
    );
    assert!((1..=5).contains(&whole["advice"][1]["swaps"].as_array().unwrap().len()));
    assert!(
        home.refusal(&[
            "odds",
            "iron-sky",
            "--attackers",
            "1",
            "--defenders",
            "1",
            "--attack",
            "HH"
        ])
        .contains("\"HH\" is not three")
    );
}

#[test]
fn world_police_is_legal_only_with_more_than_two_players_and_finnish_names_are_found() {
    let home = Home::new();
    home.write(
        "police.txt",
        home.run(&["deck", "export", "Grand Coalition"])
            .out
            .replace("Border Guard", "World Police"),
    );
    let check = ["deck", "check", "police.txt", "--game", "iron-sky"];
    assert_eq!(strings(&home.json(1, &check)["violations"], "rule"), ["world-police"]);
    home.json(0, &[&check[..], &["--given", "4 players"]].concat());
    assert_eq!(home.found("ydinase"), ["Nuke"]);
}

#[test]
fn the_heuristic_wins_most_games_against_random_play_from_either_side() {
    let home = Home::new();
    for deck in ["Long March", "Standing Army"] {
        let result = home.json(0, &["gauntlet", deck, "--games", "60", "--vs-agent", "random"]);
        assert!(
            result["games"] == 180 && result["win_rate"].as_f64().unwrap() >= 0.85,
            "{result}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads_in_shards_and_in_a_log() {
    let home = Home::new();
    let flags = [
        "--games",
        "12",
        "--players",
        "6",
        "--preset",
        "veteran",
        "--without",
        "random-length",
    ];
    let whole = sim(&home, &[&flags[..], &["--threads", "1"]].concat());
    assert_eq!(
        whole,
        sim(
            &home,
            &[&flags[..], &["--threads", "3", "--log", "games.jsonl"]].concat()
        )
    );
    for shard in ["1/2", "2/2"] {
        home.write(
            &shard[..1],
            home.run(&[&PAIR[..], &flags, &["--shard", shard]].concat()).out,
        );
    }
    assert_eq!(home.json(0, &["merge", "1", "2"])["rounds"], whole["rounds"]);
    assert_eq!(
        (whole["rounds"].as_array().unwrap().len(), &whole["won_by_turn"][7]),
        (8, &whole["win_rate"])
    );
    let told = home.run(&["replay", "games.jsonl"]).out;
    assert_eq!(
        [
            told.matches("\nLong March wins.").count(),
            told.matches(" commands for the ").count()
        ],
        [whole["wins"].as_u64().unwrap() as usize, 72]
    );
}

#[test]
fn a_real_value_replaces_a_practice_one_and_is_played_with() {
    let home = Home::new();
    let goldfish = || home.json(0, &["goldfish", "Standing Army", "--games", "20", "--preset", "rookie"]);
    let before = goldfish();
    let rests_on = |result: &Value, kind: &str| result["practice_data"].as_array().unwrap().contains(&json!(kind));
    assert!(rests_on(&before, "blitz step") && before["won_by_turn"][7] == 1.0);
    let steps = (0..8).map(|step| format!("My Step {step},blitz step,both,all,{step},3,1,5,25,0\n"));
    home.write(
        "meter.csv",
        "name,type,faction,continent,step,money,political,command_points,uwc_points,reich_points\n".to_owned()
            + &steps.collect::<String>(),
    );
    home.json(0, &["cards", "import", "meter.csv", "--game", "iron-sky"]);
    let after = goldfish();
    // The practice meter's first step is the same but for its 5 points.
    let points = |result: &Value| result["points"][0]["mean"].as_f64().unwrap();
    assert!(
        !rests_on(&after, "blitz step")
            && rests_on(&after, "territory")
            && (points(&after) - points(&before) - 20.0).abs() < 1e-9
    );
    assert!(
        home.run(&[&PAIR[..], &["--games", "2"]].concat())
            .out
            .contains("This rests on practice data")
    );
}

#[test]
fn values_are_checked_on_the_way_in_and_one_that_matches_the_practice_value_becomes_the_players() {
    let home = Home::new();
    let import = ["cards", "import", "mine.csv", "--game", "iron-sky"];
    home.write(
        "mine.csv",
        "name,type,attack,routes,amount\nA,combat,HHHH,,\nB,territory,,\"5, 9\",\nC,command,,,x",
    );
    let problems = strings(&home.json(2, &import)["problems"], "message");
    for (problem, words) in problems
        .iter()
        .zip(["must be three of H", "must be a list of positions", "a whole number"])
    {
        assert!(problems.len() == 3 && problem.contains(words), "{problems:?}");
    }
    home.write(
        "mine.csv",
        "name,faction,cost,attack,action\nNuke,UWC,5,,nuke\nA,UWC,,h - d,Värväys",
    );
    assert_eq!(
        [&home.json(0, &import)["updated"], &home.json(0, &import)["unchanged"]],
        [1, 2]
    );
    let table = home.run(&["cards", "export", "--game", "iron-sky", "--mine"]).out;
    assert!(
        ["cost=imported; paid_in=practice", "H.D", "recruit"]
            .iter()
            .all(|text| table.contains(text)),
        "{table}"
    );
}

#[test]
fn compare_finds_a_deck_that_cannot_recruit_worse_and_what_makes_no_sense_is_refused() {
    let home = Home::new();
    home.write("idle.txt", "15 Infantry March");
    assert_eq!(
        home.json(
            0,
            &[
                "compare",
                "Long March",
                "idle.txt",
                "--game",
                "iron-sky",
                "--games",
                "300"
            ]
        )["verdict"],
        "worse"
    );
    home.write("bare.txt", "15 Raid\n1 Cadre");
    for (words, message) in [
        (&["sim", "Long March", "--vs", "Night Raiders"][..], "both of the Reich"),
        (
            &["sim", "Long March", "--vs", "Iron Line"],
            "Iron Line is a deck for Horus Heresy",
        ),
        (
            &["goldfish", "Iron Line", "--players", "4"],
            "Horus Heresy has no number of players",
        ),
        (&["goldfish", "Long March", "--players", "3"], "2, 4 or 6 players"),
        (&["goldfish", "Long March", "--role", "attacker"], "no planets or roles"),
        (&["goldfish", "Long March", "--agent", "search"], "random and heuristic"),
        (
            &["goldfish", "bare.txt", "--game", "iron-sky"],
            "Raid: fill in its cost",
        ),
        (&["impact", "Long March"], "the tests for Iron Sky are"),
    ] {
        let refusal = home.refusal(words);
        assert!(refusal.contains(message), "{refusal}");
    }
}
