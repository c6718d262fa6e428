//! Tests of games that a player imports.

use crate::support::*;
use serde_json::json;

const CARDS: &str = "Name\tSet\tImageFile\tType\tMana Cost\tText\nImp\tA\timp\tBeast\t2\tDraws blood.\nLand\tA\tland\tPlace\t*\t\nKing\tA\tking\tLeader\t5\t";

fn with_plugin() -> Home {
    let home = Home::new();
    home.write("plugin/sets/carddata.txt", CARDS);
    home.write(
        "plugin/plugininfo.txt",
        "<plugin><deckzone><label>Library</label></deckzone> & <deckzone><label>Throne</label></deckzone>",
    );
    home.write("plugin/decks/old.csv", "count,name\n3,Not a card table");
    let report = home.json(0, &["cards", "import", "plugin", "--game", "imps"]);
    assert_eq!((&report["added"], &report["new_game"]), (&json!(3), &json!(true)));
    home
}

#[test]
fn a_new_id_makes_a_game_with_searchable_columns_and_its_zones() {
    let home = with_plugin();
    assert_eq!(
        (home.found("mana_cost<3"), home.found("game:imps draw")),
        (vec!["Imp".to_owned()], vec!["Imp".to_owned()])
    );
    home.write("deck.txt", "2\tImp\nThrone:\n1\tKing");
    assert_eq!(
        strings(
            &home.json(0, &["deck", "show", "deck.txt", "--game", "imps"])["entries"],
            "section"
        ),
        ["Library", "Throne"]
    );
    assert!(
        home.refusal(&["goldfish", "deck.txt", "--game", "imps"])
            .contains("no simulator")
    );

    home.json(0, &["cards", "undo"]);
    assert_eq!(
        strings(&home.json(0, &["game", "list"])["games"], "id"),
        ["horus-heresy", "iron-sky", "spheres", "wargame"]
    );
}

#[test]
fn a_dry_run_or_a_refused_import_makes_no_game() {
    let home = Home::new();
    home.write("good.csv", "name\nImp");
    home.write("bad.csv", "name,owned\nImp,many");
    home.json(0, &["cards", "import", "good.csv", "--game", "imps", "--dry-run"]);
    home.json(2, &["cards", "import", "good.csv", "bad.csv", "--game", "imps"]);
    assert!(home.refusal(&["search", "imp", "--game", "imps"]).contains("no game"));
    assert!(
        home.refusal(&["cards", "import", "good.csv", "--game", "My Imps"])
            .contains("such as my-imps")
    );
}

#[test]
fn a_manifest_sets_the_deck_rules_and_travels_in_a_json_export() {
    let home = with_plugin();
    let manifest = r#"
        id = "imps"
        name = "Imps"
        sections = ["Library", "Throne"]
        rules = [
          { id = "size", section = "Library", exactly = [10] },
          { id = "leader", section = "Throne", at_most = 1 },
          { id = "copies", max_copies = 2, except_type = "place" },
        ]"#;
    home.write("imps.toml", manifest);
    home.json(0, &["game", "set", "imps.toml"]);
    let friend = Home::new();
    friend.write(
        "cards.json",
        home.run(&["cards", "export", "--game", "imps", "--to", "json"]).out,
    );
    friend.json(0, &["cards", "import", "cards.json", "--game", "imps"]);
    for player in [&home, &friend] {
        player.write("good.txt", "2 Imp\n8 Land\nThrone:\n1 King");
        player.write("bad.txt", "3 Imp\nThrone:\n2 King");
        player.json(0, &["deck", "check", "good.txt", "--game", "imps"]);
        assert_eq!(
            strings(
                &player.json(1, &["deck", "check", "bad.txt", "--game", "imps"])["violations"],
                "rule"
            ),
            ["size", "leader", "copies"]
        );
    }

    home.write("shown.toml", home.run(&["game", "show", "--game", "imps"]).out);
    let before = home.json(0, &["game", "show", "--game", "imps"]);
    home.json(0, &["game", "set", "shown.toml"]);
    assert_eq!(home.json(0, &["game", "show", "--game", "imps"]), before);

    home.write(
        "wrong.toml",
        manifest.replace("section = \"Throne\"", "section = \"Crown\""),
    );
    assert!(home.refusal(&["game", "set", "wrong.toml"]).contains("Crown"));
}

#[test]
fn a_list_of_another_games_cards_is_read_as_that_games_unless_one_is_named() {
    let home = Home::new();
    home.write("list.txt", home.run(&["deck", "export", "Long March"]).out);
    assert_eq!(home.json(0, &["deck", "check", "list.txt"])["legal"], true);
    assert_eq!(
        home.json(1, &["deck", "check", "list.txt", "--game", "horus-heresy"])["legal"],
        false
    );
    home.write("mixed.txt", "1 Hive Mob\n1 Mobilization\n1 Recruit");
    assert!(
        home.run(&["deck", "check", "mixed.txt"])
            .out
            .contains("needs at least 60")
    );
}

#[test]
fn a_table_that_does_not_look_like_the_games_says_which_game_took_it() {
    let home = Home::new();
    let said = |table: &str| home.pipe(table, &["cards", "import", "-", "--dry-run"]).err;
    assert!(said("name,steel\nTank,5").contains("read as Horus Heresy cards"));
    assert!(said("name,steel\nTank,5").contains("--game ID"));
    assert!(!said("name,armor,Box\nTank,5,top").contains("read as"));
}

#[test]
fn a_rule_about_a_type_that_no_card_has_is_warned_of() {
    let home = with_plugin();
    let rules = "rules = [{ id = 'one', type = 'Dragon', max_copies = 1 }]";
    home.write(
        "imps.toml",
        format!("id = 'imps'\nname = 'Imps'\nsections = ['Library']\n{rules}"),
    );
    assert!(
        home.run(&["game", "set", "imps.toml"])
            .err
            .contains("\"Dragon\", which no card has")
    );
}
