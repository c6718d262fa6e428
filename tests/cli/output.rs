//! Tests of `--output`, and of reading files that Windows PowerShell made from redirected output.

use crate::support::*;

#[test]
fn the_file_holds_what_would_have_been_printed() {
    let home = Home::new();
    home.import("name,armor\nVâro,3");
    home.json(0, &["gauntlet", "Red Tide", "--games", "2"]);
    for arguments in [
        &["cards", "export", "--mine"][..],
        &["deck", "export", "Red Tide", "--to", "o8d"],
        &["game", "show"],
        &["results", "1", "--csv"],
        &["sim", "Red Tide", "--vs", "Iron Line", "--plan"],
        &["search", "varo", "--json"],
    ] {
        let written = home.run(&[arguments, &["--output", "out"]].concat());
        assert!(written.status == 0 && written.out.is_empty(), "{written:?}");
        let printed = home.run(arguments).out;
        assert!(
            !printed.is_empty() && home.read("out") == printed.as_bytes(),
            "{arguments:?}"
        );
    }
}

#[test]
fn a_refusal_leaves_the_file_alone_and_the_file_may_be_the_input() {
    let home = Home::new();
    home.write("deck.txt", "Hive Mob x2");
    home.refusal(&["deck", "export", "Nonesuch", "--output", "deck.txt"]);
    assert_eq!(
        home.run(&["deck", "export", "deck.txt", "--output", "deck.txt"]).status,
        0
    );
    assert!(home.read("deck.txt").ends_with(b"2 Hive Mob\n"));
    assert!(
        home.refusal(&["game", "show", "--output", "data/muster.db"])
            .contains("looks like a database")
    );
    assert!(
        home.refusal(&["game", "show", "--output", "no/such.toml"])
            .contains("folder does not exist")
    );
}

#[test]
fn a_plan_and_a_shard_in_utf_16_are_read() {
    let home = Home::new();
    let redirect = |arguments: &[&str], name: &str| {
        let text = format!("\u{feff}{}", home.run(arguments).out.replace('\n', "\r\n"));
        home.write(name, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    };
    redirect(
        &["sim", "Red Tide", "--vs", "Iron Line", "--games", "4", "--plan"],
        "plan.json",
    );
    redirect(&["run", "plan.json", "--shard", "1/1"], "shard.json");
    assert_eq!(home.json(0, &["merge", "shard.json"])["games"], 4);
}
