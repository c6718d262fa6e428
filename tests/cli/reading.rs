//! Tests of the commands that show how card text is read, and that reword it.

use crate::support::*;
use serde_json::{Value, json};

const CARDS: &str = "\
name,owned,ability,command
Bard,1,BA: Sing a song.,T: Sing a song.
Sniper,3,BA: Destroy one enemy unit gladly.,T: Any unit gets +1 armor.
Hunter,2,BA: Destroy one enemy wombat unit.,";

fn imported() -> Home {
    let home = Home::new();
    home.import(CARDS);
    home
}

fn texts(home: &Home, name: &str) -> Value {
    home.json(0, &["cards", "read", name])["cards"][0]["texts"].take()
}

#[test]
fn coverage_has_most_copies_first_with_rewordings_and_remarks() {
    let home = imported();
    let coverage = home.json(0, &["cards", "coverage"]);
    assert_eq!(strings(&coverage["not_understood"], "name"), ["Sniper", "Bard", "Bard"]);
    let sniper = &coverage["not_understood"][0];
    assert_eq!(sniper["copies"], 3);
    assert_eq!(sniper["rewordings"][0]["text"], "BA: Destroy one enemy unit.");
    assert!(
        sniper["rewordings"][0]["read_back"]
            .as_str()
            .unwrap()
            .contains("destroy"),
        "{sniper}"
    );
    let remarks = coverage["remarks"].as_array().unwrap();
    assert!(
        remarks
            .iter()
            .any(|remark| remark["name"] == "Hunter" && remark["kind"] == "unknown-keyword"),
        "{remarks:?}"
    );

    home.save("Band", "4 Bard\n1 Sniper\n2 Hive Mob");
    let of_deck = home.json(0, &["cards", "coverage", "--deck", "Band"]);
    assert_eq!(
        [&of_deck["cards"], &of_deck["understood"], &of_deck["remarks"]],
        [&json!(3), &json!(1), &json!([])]
    );
    assert_eq!(strings(&of_deck["not_understood"], "name"), ["Bard", "Bard", "Sniper"]);
}

#[test]
fn a_rewording_is_accepted_by_its_number_and_can_be_undone() {
    let home = imported();
    assert!(
        home.run(&["cards", "coverage"])
            .out
            .contains("1. BA: Destroy one enemy unit.\n")
    );
    assert!(
        home.refusal(&["cards", "reword", "Sniper", "--accept", "9"])
            .contains("no rewording 9")
    );
    home.json(0, &["cards", "reword", "Sniper", "--accept", "1"]);
    let ability = &texts(&home, "Sniper")[0];
    assert_eq!(ability["printed"], "BA: Destroy one enemy unit gladly.");
    assert_eq!(ability["plays_as"], "BA: Destroy one enemy unit.");
    assert_eq!(ability["not_understood"], json!([]));

    home.json(0, &["cards", "undo"]);
    assert_eq!(texts(&home, "Sniper")[0]["plays_as"], Value::Null);
}

#[test]
fn a_players_own_words_must_be_understood_and_can_be_cleared() {
    let home = imported();
    assert!(
        home.refusal(&["cards", "reword", "Bard", "--as", "T: Draw 1 card."])
            .contains("--field")
    );
    assert!(
        home.refusal(&["cards", "reword", "Bard", "--field", "command", "--as", "T: Hum."])
            .contains("not understood")
    );
    assert!(
        home.refusal(&["cards", "reword", "Snipper", "--clear"])
            .contains("Did you mean Sniper")
    );
    home.json(
        0,
        &[
            "cards",
            "reword",
            "Bard",
            "--field",
            "command",
            "--as",
            "T: Draw 1 card.",
        ],
    );
    assert_eq!(texts(&home, "Bard")[1]["abilities"][0]["text"], "T: Draw 1 card.");
    home.json(0, &["cards", "reword", "Bard", "--clear"]);
    assert_eq!(texts(&home, "Bard")[1]["abilities"], json!([]));
}

#[test]
fn every_card_is_read_back_beside_its_text() {
    let home = imported();
    let all = home.json(0, &["cards", "read"]);
    assert_eq!(
        json!(all["cards"].as_array().unwrap().len()),
        home.json(0, &["cards", "coverage"])["cards"]
    );
    let ability = &all["cards"][0]["texts"][1]["abilities"][0];
    assert_eq!(ability["text"], "T: Any unit gets +1 armor.");
    let read_back = ability["read_back"].as_str().unwrap();
    assert!(read_back.contains("+1 armor") && home.run(&["cards", "read", "Sniper"]).out.contains(read_back));
}

#[test]
fn a_simulation_warns_of_unknown_keywords_and_counts_those_past_the_first_few() {
    let home = Home::new();
    home.import(&levies(3).replace("Infantry,,", "Infantry,BA: Destroy one enemy wombat unit.,"));
    home.save("Levies", &four_of_each_levy());
    let ran = home.run(&["sim", "Levies", "--vs", "Levies", "--games", "2"]);
    assert_eq!(ran.status, 0, "{ran:?}");
    assert_eq!(
        ran.err.lines().filter(|line| line.contains("wombat")).count(),
        3,
        "{}",
        ran.err
    );
    assert!(ran.err.contains("12 more remarks"), "{}", ran.err);
}
