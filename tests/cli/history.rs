//! Tests of deck versions, the bin and deck codes.

use crate::support::*;
use serde_json::json;

fn save(home: &Home, list: &str) {
    assert_eq!(home.pipe(list, &["deck", "save", "-", "--name", "Mine"]).status, 0);
}

#[test]
fn any_version_can_be_compared_and_restored_and_the_bin_keeps_them_all() {
    let home = Home::new();
    save(&home, "4 Hive Mob\n2 Minefield");
    save(&home, "1 Hive Mob\n2 Minefield\n3 Colour Party");
    let diff = home.json(0, &["deck", "diff", "Mine@1", "Mine"]);
    assert_eq!(
        (strings(&diff["changes"], "text"), &diff["shared"]),
        (vec!["+3 Colour Party".to_owned(), "−3 Hive Mob".to_owned()], &json!(3))
    );

    home.json(0, &["deck", "restore", "mine@1"]);
    home.json(0, &["deck", "delete", "Mine"]);
    save(&home, "1 Minefield");
    assert_eq!(strings(&home.json(0, &["deck", "bin"])["decks"], "name"), ["Mine"]);
    assert_eq!(home.json(0, &["deck", "restore", "Mine"])["name"], "Mine 2");
    let summaries = [
        "changed the name",
        "+3 Hive Mob, −3 Colour Party",
        "+3 Colour Party, −3 Hive Mob",
        "created with 6 cards",
    ];
    assert_eq!(
        strings(&home.json(0, &["deck", "history", "Mine 2"])["versions"], "summary"),
        summaries
    );
    assert!(home.refusal(&["deck", "show", "Mine@9"]).contains("no version 9"));
}

#[test]
fn a_code_brings_its_cards_to_a_friend_and_changes_none_of_the_friends_values() {
    let home = Home::new();
    let friend = Home::new();
    home.import("name,armor,speed,owned\nTank,3,1,4\nWall,5,0,4\nSecret,1,1,1");
    friend.import("name,armor\nTank,9");
    save(&home, "2 Tank\n1 Wall\n4 Hive Mob\nMaybe:\n1 Nonesuch");
    let code = home.run(&["deck", "code", "Mine"]).out;

    let opened = friend.json(0, &["deck", "open", code.trim()]);
    assert_eq!(
        [&opened["added"], &opened["updated"]],
        [&json!(["Wall"]), &json!(["Tank"])]
    );
    assert_eq!(
        friend.json(0, &["deck", "show", "Mine"]),
        home.json(0, &["deck", "show", "Mine"])
    );
    assert_eq!(
        friend.found("provenance:imported owned=0 (armor=9 speed=1 or armor=5)"),
        ["Tank", "Wall"]
    );
    assert!(friend.found("name=secret").is_empty());
    assert!(friend.refusal(&["deck", "open", &code[..40]]).contains("cut short"));
}

#[test]
fn a_code_brings_a_players_own_game_with_it() {
    let home = Home::new();
    let friend = Home::new();
    home.write("imps.csv", "Name,Cost,Set\nImp,1,Old\nImp,2,New\nOgre,5,New");
    home.json(0, &["cards", "import", "imps.csv", "--game", "imps"]);
    let code = home.pipe("3 Imp (New)", &["deck", "code", "-", "--game", "imps"]).out;
    assert_eq!(friend.pipe(&code, &["deck", "open", "-"]).status, 0);
    assert_eq!(friend.json(0, &["deck", "check", "standard input"])["size"], 3);
    assert_eq!(friend.found("game:imps cost>=2"), ["Imp"]);
}
