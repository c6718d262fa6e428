//! Tests of `sim --log` and `replay`.

use super::referee::Referee;
use crate::support::*;
use serde_json::Value;

fn logged(home: &Home, [deck, opponent]: [&str; 2], more: &[&str]) -> (Value, String) {
    let result = home.json(
        0,
        &[&["sim", deck, "--vs", opponent, "--log", "games.jsonl"], more].concat(),
    );
    (result, std::fs::read_to_string(home.path("games.jsonl")).unwrap())
}

#[test]
fn an_outside_referee_finds_every_logged_game_in_order_and_the_same_winners() {
    let home = Home::new();
    let mut rules = std::collections::BTreeSet::new();
    for decks in [
        ["Iron Line", "Red Tide"],
        ["High Anchor", "Smoke and Whispers"],
        ["Rising Mob", "Oathsworn Few"],
    ] {
        for agent in ["heuristic", "random"] {
            let (result, log) = logged(&home, decks, &["--games", "12", "--agent", agent, "--vs-agent", agent]);
            let referee = Referee::of(&log);
            let won = |seat: u8| referee.winners.iter().filter(|winner| **winner == seat).count();
            assert_eq!(
                (12, &result["wins"], &result["losses"]),
                (referee.winners.len(), &won(0).into(), &won(1).into())
            );
            rules.extend(referee.checked.into_keys());
        }
    }
    assert_eq!(rules.len(), 20, "some rule never came up: {rules:#?}");
}

#[test]
fn the_referee_is_not_fooled_by_a_doctored_log() {
    let (_, log) = logged(&Home::new(), ["Iron Line", "Red Tide"], &["--games", "3"]);
    for (from, to) in [
        (r#""from":"hand""#, r#""from":"fleet""#),
        (r#""flags":["#, r#""flags":[1"#),
        (r#""event":"destroy""#, r#""event":"x""#),
    ] {
        assert!(
            std::panic::catch_unwind(|| Referee::of(&log.replacen(from, to, 1))).is_err(),
            "{from}"
        );
    }
}

#[test]
fn a_log_changes_no_result_and_is_the_same_on_any_number_of_threads() {
    let home = Home::new();
    let decks = ["Iron Line", "Iron Line"];
    let [(mut result, one), (_, three)] =
        ["1", "3"].map(|threads| logged(&home, decks, &["--games", "70", "--threads", threads]));
    let plain = home.json(0, &["sim", decks[0], "--vs", decks[1], "--games", "70"]);
    result["seconds"] = plain["seconds"].clone();
    assert!(one == three && result == plain);
    assert!(
        home.refusal(&["sim", decks[0], "--vs", decks[1], "--log", "no/such"])
            .contains("cannot write no/such")
    );
}

#[test]
fn replay_prints_a_log_in_words_and_names_the_line_of_a_fault() {
    let home = Home::new();
    let (_, log) = logged(&home, ["Iron Line", "Red Tide"], &["--games", "2"]);
    let all = home.run(&["replay", "games.jsonl"]).out;
    let second = home.pipe(&log, &["replay", "-", "--number", "2"]).out;
    assert!(
        second.starts_with("\nGame 2: Iron Line against Red Tide\n")
            && all.ends_with(&second)
            && all.ends_with(" wins.\n")
    );
    for (event, words) in [
        ("destroy", " is destroyed.\n"),
        ("block", " blocks "),
        ("count", "    Flags: "),
    ] {
        let told = all.split_inclusive('\n').filter(|line| {
            line.contains(words)
                && ![" uses ", " plays ", " resolves "]
                    .iter()
                    .any(|verb| line.contains(verb))
        });
        assert_eq!(
            told.count(),
            log.matches(&format!(r#""event":"{event}""#)).count(),
            "{event}"
        );
    }

    assert_eq!(all.matches(" has taken ").count(), 4);
    assert!(
        home.refusal(&["sim", "Iron Line", "--vs", "Red Tide", "--log", "-"])
            .contains("name a file")
    );

    let lines: Vec<&str> = log.lines().collect();
    home.write(
        "later.jsonl",
        format!("\u{feff}{}\r\n\r\n{{\"event\":\"new\"}}\r\n", lines.join("\r\n")),
    );
    assert_eq!(home.run(&["replay", "later.jsonl"]).out, all);
    home.write("cut.jsonl", lines[..40].join("\n"));
    assert_eq!(home.json(0, &["replay", "cut.jsonl"])["games"][0]["complete"], false);
    let faults = [
        (
            log.replacen(r#""version":1"#, r#""version":2"#, 1),
            "line 1: the log is of version 2",
        ),
        (
            format!("{}\n{{\"event\":\"turn\"}}", lines[0]),
            "line 2: it is not a line of a log from `muster sim --log`: missing field `turn`",
        ),
        (lines[1..].join("\n"), "line 1: a log begins with"),
        (String::new(), "there is no game in it"),
    ];
    for (contents, message) in faults {
        home.write("bad.jsonl", contents);
        assert!(
            home.refusal(&["replay", "bad.jsonl"])
                .contains(&format!("bad.jsonl: {message}")),
            "{message}"
        );
    }
    assert!(
        home.refusal(&["replay", "games.jsonl", "--number", "3"])
            .contains("there is no game 3; the last is 2")
    );
}
