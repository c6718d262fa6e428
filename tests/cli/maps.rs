//! The commands `match`, `map` and `table`.

use crate::support::*;
use serde_json::json;

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[test]
fn a_match_plays_any_game_that_has_rules_and_its_log_is_replayed() {
    let home = Home::new();
    for (game, seats) in [
        ("horus-heresy", "random,heuristic"),
        ("iron-sky", "random,heuristic"),
        ("spheres", "random,heuristic,random"),
        ("wargame", "random,heuristic,random,random,random,random"),
    ] {
        let command = format!("match --game {game} --seats {seats} --games 6 --seed 4");
        let result = home.json(0, &words(&format!("{command} --log games.jsonl --threads 1")));
        assert_eq!(home.json(0, &words(&command)), result);
        assert_eq!(strings(&result["seats"], "agent").join(","), seats);
        let wins: Vec<u64> = result["seats"]
            .as_array()
            .unwrap()
            .iter()
            .map(|seat| seat["wins"].as_u64().unwrap())
            .collect();
        assert_eq!(wins.iter().sum::<u64>() + result["draws"].as_u64().unwrap(), 6);
        assert!(
            wins[1] >= 5 && result["seats"][1]["win_rate"] == wins[1] as f64 / 6.0,
            "{result}"
        );
        let games = home.json(0, &["replay", "games.jsonl"])["games"].take();
        let endings: Vec<String> = games
            .as_array()
            .unwrap()
            .iter()
            .map(|game| strings(&game["lines"], "text").pop().unwrap())
            .collect();
        assert!(
            endings.len() == 6
                && endings
                    .iter()
                    .all(|line| line.ends_with(" wins.") && !line.starts_with("A player")),
            "{endings:?}"
        );
    }
}

#[test]
fn a_match_that_cannot_be_played_is_refused_with_the_cause() {
    let home = Home::new();
    home.write("imps.csv", "Name,Cost\nImp,1");
    home.json(0, &words("cards import imps.csv --game imps"));
    for (flags, cause) in [
        ("--seats random", "has 2 seats"),
        ("--seats random,random --with initiative", "no optional rules"),
        ("--seats random,random --game imps", "no rules for"),
        ("--seats random,random,random --game iron-sky", "2, 4 or 6 seats"),
        (
            "--seats random,random --game iron-sky --without luck",
            "no option \"luck\"",
        ),
        ("--seats random,search --game spheres", "random and heuristic"),
        ("--seats random,random --game wargame --games 0", "from 1 to"),
    ] {
        let refusal = home.refusal(&words(&format!("match {flags}")));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_corrected_map_is_used_for_new_games_and_is_in_a_backup_but_a_faulty_one_changes_nothing() {
    let home = Home::new();
    let export = || home.run(&words("map export --game spheres")).out;
    let bundled = export();
    home.json(0, &words("table open --game spheres --seats person,random"));
    let corrected = bundled.replace("\"Iberia\"", "\"España\"");
    let as_windows_saves_it: Vec<u8> = format!("\u{feff}{}", corrected.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    home.write("map.toml", as_windows_saves_it);
    home.json(0, &words("map import map.toml --game spheres"));
    home.write("bad.toml", bundled.replacen("\"Iberia\"", "\"Spain\"", 1));
    let line = 1 + bundled
        .lines()
        .position(|line| line.starts_with("\"Gibraltar Strait"))
        .unwrap();
    let refusal = home.refusal(&words("map import bad.toml --game spheres"));
    assert!(
        refusal.contains("bad.toml") && refusal.contains(&format!("line {line}: there is no space called \"Iberia\"")),
        "{refusal}"
    );
    assert!(
        home.refusal(&words("map import map.toml --game wargame"))
            .contains("line ")
    );
    assert!(home.refusal(&words("map export")).contains("not played on a map"));

    let has_spain = |command| {
        strings(&home.json(0, &words(command))["view"]["map"]["spaces"], "name").contains(&"España".to_owned())
    };
    assert!(has_spain("table open --game spheres --seats person,random"));
    assert!(!has_spain("table show 1"));
    home.json(0, &words("backup all.db"));
    home.json(0, &words("map reset --game spheres"));
    assert_eq!(export(), bundled);
    home.json(0, &words("restore all.db"));
    assert!(export().contains("España"));
}

#[test]
fn iron_skys_map_is_its_territory_cards() {
    let home = Home::new();
    let bundled = home.run(&words("map export --game iron-sky")).out;
    assert_eq!(bundled.lines().count(), 1 + 21);
    for (wrong, fault) in [
        (
            bundled.replacen("\"2, 3\"", "\"2, 9\"", 1),
            "line 15: Northwest Forests: routes is \"2, 9\"",
        ),
        (
            "name,type,faction,continent,position\nLapland,territory,both,Europe,3".to_owned(),
            "Lapland: fill in its value",
        ),
    ] {
        home.write("bad.csv", wrong);
        let refusal = home.refusal(&words("map import bad.csv --game iron-sky"));
        assert!(refusal.contains(fault), "{refusal}");
    }
    assert_eq!(home.run(&words("map export --game iron-sky")).out, bundled);
    home.write(
        "map.csv",
        "name,type,faction,continent,position,value,sector,flag,routes\nLapland,territory,both,Europe,3,2,2,yes,1",
    );
    home.json(0, &words("map import map.csv --game iron-sky"));
    let table = home.json(
        0,
        &words("table open --game iron-sky --seats person,random,random,random,random,random"),
    );
    let names = strings(&table["view"]["map"]["spaces"], "name");
    assert!(names.contains(&"Lapland".to_owned()) && !names.contains(&"Northern Fjords".to_owned()));
}

#[test]
fn a_game_master_enters_orders_dice_and_corrections_and_undoes_them() {
    let home = Home::new();
    home.json(
        0,
        &words("table open --game wargame --seats person,person --with typed-dice"),
    );
    let send = |text: &str, command: &str| {
        let ran = home.pipe(text, &words(command));
        ran.out + &ran.err
    };
    assert!(send("Develop.", "table orders 1 - --team Nowhere").contains("the teams are Ardany and Brevia"));
    assert!(
        send(
            "Add 1 tank of Brevia to Wheatmoor. Set Ardany's HEAT to 0.",
            "table correct 1 -"
        )
        .contains("By hand: Add 1 tank")
    );
    assert!(send("End turn.", "table orders 1 - --team brevia").contains("Brevia ends its turn"));
    assert!(send("End turn.", "table orders 1 -").contains("What does Ardany do in Wheatmoor"));
    home.json(0, &words("table choose 1 1"));
    assert_eq!(
        home.json(0, &words("table choose 1 1"))["view"]["notes"],
        json!(["Roll 1 die at 6+."])
    );
    send("1", "table orders 1 -");
    assert!(send("4", "table orders 1 -").contains("Brevia takes control of Wheatmoor"));
    assert_eq!(
        home.json(0, &words("table undo 1"))["view"]["notes"],
        json!(["Roll 1 die at 4+."])
    );
}
