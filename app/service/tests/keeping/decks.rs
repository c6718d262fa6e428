//! Saving one deck, and finding those that hold a card.

use super::*;
use muster_card_data::CardId;
use muster_model::{FailureKind, collection::Shortfall};

#[test]
fn work_on_one_deck_reads_no_other() {
    let home = Home::new();
    let muster = home.open();
    let key = muster.save_deck(&deck("Mine", &[(1, "Pit Champion")])).unwrap();
    save(&muster, "Other", 1);
    // Reading this deck would make it known as damaged.
    home.run_sql("UPDATE deck_versions SET list = '{' WHERE deck = 2");

    let base = muster
        .deck_for_editing(&muster.find_deck("Mine", None).unwrap().key)
        .unwrap()
        .deck;
    let saved = muster
        .save_edits(&key, &base, &deck("Mine", &[(2, "Pit Champion")]))
        .unwrap();
    assert_eq!(saved.revision, 2);
    muster.create_deck(&base).unwrap();
    muster.shortfalls(&base).unwrap();
    muster.card(&base.game, &CardId::new("pit-champion")).unwrap();
    assert_eq!(muster.damage_met().unwrap(), [""; 0]);

    assert_eq!(muster.open_deck(&key).unwrap().elsewhere.len(), 1);
    assert_eq!(muster.damage_met().unwrap().len(), 1);
}

#[test]
fn a_name_that_cannot_be_used_does_not_stop_the_rest_of_a_save() {
    let home = Home::new();
    let muster = home.open();
    let key = save(&muster, "Mine", 1);
    save(&muster, "Other", 1);
    let long = "x".repeat(121);
    let names = [
        ("other", "already a deck"),
        ("Red Tide", "a sample"),
        (" ", "needs a name"),
        (&long, "at most"),
    ];
    for (copies, (name, words)) in (2..).zip(names) {
        let base = muster.deck_for_editing(&key).unwrap().deck;
        let edited = deck(name, &[(copies, "Hive Mob")]);
        assert_eq!(
            muster.update_deck(&key, &base, &edited).unwrap_err().kind,
            FailureKind::BadInput
        );

        let saved = muster.save_edits(&key, &base, &edited).unwrap().deck;
        assert_eq!((saved.name.as_str(), saved.size()), ("Mine", copies));
        assert!(muster.name_fault(&key, name).unwrap().unwrap().contains(words));
    }
    for name in ["MINE", "Free"] {
        assert_eq!(muster.name_fault(&key, name).unwrap(), None);
        let base = muster.deck_for_editing(&key).unwrap().deck;
        assert_eq!(
            muster.save_edits(&key, &base, &deck(name, &[])).unwrap().deck.name,
            name
        );
    }
}

#[test]
fn a_shortfall_names_a_few_decks_and_counts_the_rest() {
    let home = Home::new();
    let muster = home.open();
    import(&muster, &GameId::horus_heresy(), "name,owned\nZork,2");
    for name in ["A", "B", "C", "D", "E", "F", "G", "H"] {
        muster.save_deck(&deck(name, &[(1, "Zork")])).unwrap();
    }
    let own = muster.deck_named("A", None).unwrap().deck;
    let sent = serde_json::to_string(&muster.shortfalls(&own).unwrap()).unwrap();
    let received: Vec<Shortfall> = serde_json::from_str(&sent).unwrap();
    assert_eq!(received[0].summary(), "1 tied up in B, C, D, E, F and 2 more");
    assert_eq!(muster.shortfalls_in_full(&own).unwrap()[0].decks.len(), 7);
}

#[test]
fn a_cards_holders_follow_each_save_and_include_decks_that_only_name_it() {
    let home = Home::new();
    let muster = home.open();
    let game = GameId::horus_heresy();
    muster.save_deck(&deck("Before the card", &[(1, "Zork")])).unwrap();
    import(&muster, &game, "name,armor\nZork,2");
    for name in ["Binned", "Emptied", "Plain", "With a lost id"] {
        muster.save_deck(&deck(name, &[(2, "Zork")])).unwrap();
    }
    muster
        .delete_deck(&muster.find_deck("Binned", None).unwrap().key)
        .unwrap();
    save(&muster, "Emptied", 1);
    home.run_sql(
        "UPDATE deck_versions SET list = replace(list, 'zork', 'lost') WHERE deck = 5;
        UPDATE deck_cards SET card = 'lost' WHERE deck = 5",
    );
    let holders = muster.card(&game, &CardId::new("zork")).unwrap().decks;
    let holders = Vec::from_iter(holders.iter().map(|deck| (deck.name.as_str(), deck.copies)));
    assert_eq!(holders, [("Before the card", 1), ("Plain", 2), ("With a lost id", 2)]);
}

#[test]
fn the_list_agrees_with_the_checker_about_decks_with_unknown_names() {
    let home = Home::new();
    let muster = home.open();
    for (section, is_legal) in [("main", false), (Deck::MAYBE, true)] {
        let mut deck = muster.deck_named("Red Tide", None).unwrap().deck;
        deck.name = "Mine".to_owned();
        deck.add(DeckEntry::named("Nonesuch", 1, section));
        muster.save_deck(&deck).unwrap();
        let checked = muster.check_deck(&deck).unwrap();
        let listed = muster.decks().unwrap().remove(0);
        assert_eq!(
            (listed.legal, checked.legal, listed.size),
            (is_legal, is_legal, checked.size)
        );
    }
}

#[test]
fn a_deck_that_release_1_filed_without_its_voicing_marks_is_found() {
    let home = Home::new();
    save(&home.open(), "ガラス", 1);
    home.run_sql("UPDATE decks SET name_key = 'カラス'");
    let muster = home.open();
    save(&muster, "カラス", 2);
    assert_eq!(
        ["ガラス", "カラス"].map(|name| muster.deck_named(name, None).unwrap().deck.size()),
        [1, 2]
    );
}
