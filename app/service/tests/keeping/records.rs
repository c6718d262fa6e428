//! One damaged record stops nothing else, is named, and can be repaired.

use super::*;
use muster_card_data::CardId;

fn damaged(muster: &Muster) -> Vec<String> {
    let name = |sentence: String| sentence.split_once(" is damaged").unwrap().0.to_owned();
    muster.damage().unwrap().into_iter().map(name).collect()
}

/// Without the last sentence, which names the backup.
fn repair(muster: &Muster) -> Vec<String> {
    let mut done = muster.repair().unwrap();
    assert!(done.pop().unwrap().contains("before-repair-"));
    assert_eq!(damaged(muster), [""; 0]);
    done
}

#[test]
fn a_damaged_deck_is_named_and_stops_nothing_else() {
    let home = with_a_damaged_deck();
    let muster = home.open();
    assert_eq!(saved_names(&muster), ["Other"]);
    assert_eq!(muster.damage_met().unwrap().len(), 1);
    assert_eq!(damaged(&muster), ["The deck \"Mine\""]);
    let refusal = muster.deck_named("mine", None).unwrap_err().message;
    assert!(
        refusal.contains("the deck \"Mine\" is damaged") && refusal.contains("muster repair"),
        "{refusal}"
    );

    let other = muster.deck_named("Other", None).unwrap().deck;
    muster.deck_named("Red Tide", None).unwrap();
    muster.shortfalls(&other).unwrap();
    muster.card(&other.game, &CardId::new("hive-mob")).unwrap();
    muster.create_deck(&deck("Mine", &[])).unwrap();
    assert_eq!(saved_names(&muster), ["Mine 2", "Other"]);

    let key = muster.find_deck("Mine", None).unwrap().key;
    muster.delete_deck(&key).unwrap();
    assert!(muster.bin().unwrap().is_empty());
    muster.purge_deck(&key).unwrap();
    assert_eq!(damaged(&muster), [""; 0]);
}

#[test]
fn a_damaged_deck_can_be_put_back_from_any_earlier_version() {
    let home = Home::new();
    let muster = home.open();
    let keys = [1, 2, 3].map(|copies| save(&muster, "Mine", copies));
    home.run_sql("UPDATE deck_versions SET list = CAST(x'7bff' AS TEXT) WHERE revision = 3");
    let revisions = Vec::from_iter(muster.versions(&keys[0], 2).unwrap().into_iter().map(|it| it.revision));
    assert_eq!(revisions, [2, 1]);

    muster
        .restore_version(&muster.find_deck("Mine@1", None).unwrap().key)
        .unwrap();
    assert_eq!(muster.deck_for_editing(&keys[0]).unwrap().deck.size(), 1);
    assert_eq!(damaged(&muster), ["Version 3 of the deck \"Mine\""]);
    assert_eq!(repair(&muster), ["Removed version 3 of the deck \"Mine\"."]);
}

#[test]
fn a_repair_puts_back_the_last_readable_version_of_a_deck_or_else_removes_it() {
    let home = Home::new();
    let muster = home.open();
    let keys = [1, 2, 3, 4].map(|copies| save(&muster, "Mine", copies));
    save(&muster, "Lost", 1);
    home.run_sql("UPDATE deck_versions SET list = '{' WHERE revision > 2 OR deck = 2");
    assert_eq!(
        repair(&muster),
        [
            "Put back the last readable version of the deck \"Mine\".",
            "Removed version 3 of the deck \"Mine\".",
            "Removed the deck \"Lost\"."
        ]
    );
    assert_eq!(saved_names(&muster), ["Mine"]);
    assert_eq!(muster.deck_for_editing(&keys[0]).unwrap().deck.size(), 2);
    assert_eq!(muster.repair().unwrap(), ["No record is damaged."]);
}

#[test]
fn a_repair_puts_back_cards_and_games_as_they_were() {
    let home = Home::new();
    let muster = home.open();
    let own = GameId::new("own");
    import(&muster, &own, "name,power,owned\nZork,1,1");
    import(&muster, &own, "name,power,owned\nZork,2,3");
    let cards = || {
        let bundled = muster.card(&GameId::horus_heresy(), &CardId::new("hive-mob")).unwrap();
        [muster.card(&own, &CardId::new("zork")).unwrap(), bundled]
    };
    let before = cards();
    home.run_sql(
        "UPDATE cards SET card = '{' WHERE id IN ('zork', 'hive-mob'); UPDATE games SET manifest = '' WHERE id = 'own'",
    );
    let mut names = damaged(&muster);
    names.sort();
    assert_eq!(
        names,
        [
            "The card \"hive-mob\" of the game horus-heresy",
            "The card \"zork\" of the game own",
            "The game \"own\""
        ]
    );
    assert!(repair(&muster).iter().all(|sentence| sentence.starts_with("Put back")));
    assert_eq!(cards(), before);
}

#[test]
fn a_damaged_change_result_or_saved_game_is_named_and_can_be_removed() {
    let home = Home::new();
    let muster = home.open();
    import(&muster, &GameId::horus_heresy(), "name,armor\nZork,1\nYork,2");
    home.run_sql(
        "UPDATE changed_cards SET after = '[';
        INSERT INTO results (summary, plan, report) VALUES (CAST(x'ff' AS TEXT), '{}', '{');
        INSERT INTO sittings (summary, sitting) VALUES ('One', '{'), ('Two', '{')",
    );
    assert_eq!(
        damaged(&muster),
        ["The record of change 1", "Result 1", "Saved game 1", "Saved game 2"]
    );
    assert_eq!(muster.results(None, 9).unwrap().len(), 1);
    assert!(muster.result(1).unwrap_err().message.starts_with("result 1 is damaged"));
    assert!(
        muster
            .tabletop(2, false)
            .unwrap_err()
            .message
            .starts_with("saved game 2 is damaged")
    );

    muster.delete_game(1).unwrap();
    assert_eq!(
        repair(&muster),
        [
            "Removed the record of change 1.",
            "Removed result 1.",
            "Removed saved game 2."
        ]
    );
    muster.card(&GameId::horus_heresy(), &CardId::new("zork")).unwrap();
}

#[test]
fn a_folder_of_the_first_format_opens_with_a_damaged_deck_in_it() {
    let home = Home::new();
    fs::create_dir(home.path("data")).unwrap();
    let first = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/1/muster.db");
    fs::write(home.path("data/muster.db"), fs::read(first).unwrap()).unwrap();
    home.zero(r#""name":"Horde","game""#);

    let muster = home.open();
    assert_eq!(saved_names(&muster), ["Mine"]);
    assert_eq!(muster.find_deck("mine", None).unwrap().name, "Mine");
    assert!(damaged(&muster).contains(&"The deck \"horde\"".to_owned()));
    let holders = muster
        .card(&GameId::horus_heresy(), &CardId::new("varos-guard"))
        .unwrap()
        .decks;
    assert_eq!((holders[0].name.as_str(), holders[0].copies), ("Mine", 3));
}

const SQUADS: &str = "name,armor,owned\nAlpha,1,3\nBeta,1,2";

fn owned_alphas(muster: &Muster, game: &GameId) -> u32 {
    muster.card(game, &CardId::new("alpha")).unwrap().card.owned()
}

#[test]
fn no_import_or_undo_writes_over_a_damaged_card_or_game() {
    let own = GameId::new("own");
    for (harm, named) in [
        ("UPDATE cards SET card = '{' WHERE id = 'alpha'", "the card \"alpha\""),
        (
            "UPDATE cards SET card = json_set(card, '$.id', 'alfa') WHERE id = 'alpha'",
            "the card \"alpha\"",
        ),
        ("UPDATE games SET manifest = '{' WHERE id = 'own'", "the game \"own\""),
    ] {
        let home = Home::new();
        import(&home.open(), &own, SQUADS);
        home.run_sql(harm);
        let muster = home.open();
        let table = [File::new("more.csv", "name,armor\nAlpha,5")];
        let imported = muster.import_cards(&own, &table, &ImportOptions::default());
        for refusal in [
            imported.unwrap_err(),
            muster.preview_undo(1).unwrap_err(),
            muster.undo(None, None).unwrap_err(),
        ] {
            assert!(refusal.message.starts_with(named), "{refusal}");
        }
        assert_eq!(muster.damage_met().unwrap().len(), 1);
        repair(&muster);
        assert_eq!(owned_alphas(&muster, &own), 3);
    }
}

#[test]
fn a_card_that_only_a_later_import_keeps_is_repaired_too() {
    let home = Home::new();
    let muster = home.open();
    let game = GameId::horus_heresy();
    import(&muster, &game, SQUADS);
    import(&muster, &game, &SQUADS.replace("Beta", "Gamma"));
    muster.undo(Some(1), None).unwrap();
    home.run_sql("UPDATE cards SET card = '{' WHERE id = 'alpha'");
    repair(&muster);
    assert_eq!(owned_alphas(&muster, &game), 3);
}

#[test]
fn a_damaged_change_is_named_by_its_undo_and_stops_no_import() {
    let home = Home::new();
    let muster = home.open();
    let game = GameId::horus_heresy();
    import(&muster, &game, SQUADS);
    import(&muster, &game, "name,armor\nAlpha,5");
    home.run_sql("UPDATE changed_cards SET after = '{' WHERE change = 2");
    assert!(
        muster
            .undo(None, None)
            .unwrap_err()
            .message
            .starts_with("the record of change 2 is damaged")
    );
    import(&muster, &game, "name,armor\nAlpha,5\nGamma,1");
}
