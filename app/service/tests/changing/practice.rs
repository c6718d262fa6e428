//! A player's card and a practice card of the same name are two cards.

use super::*;
use muster_card_data::{Provenance, packs};
use muster_model::import::ExportOptions;
use muster_service::{CardFormat, DeckFormat};

const MINEFIELD: &str = "name,type,side,armor,die,owned\nMinefield,asset,traitor,2,3,3";

fn bundled(id: &str) -> Card {
    packs::of(&GameId::horus_heresy())
        .unwrap()
        .pool
        .get(&CardId::new(id))
        .unwrap()
        .clone()
}

fn is_iron_line_legal(player: &Player) -> bool {
    player
        .muster
        .check_deck(&player.muster.deck_named("Iron Line", None).unwrap().deck)
        .unwrap()
        .legal
}

#[test]
fn an_imported_card_leaves_the_practice_card_of_its_name_alone() {
    let player = Player::new();
    let report = player.import(MINEFIELD);
    assert_eq!([report.added, report.updated], [1, 0]);
    assert!(report.notices[0].starts_with("kept apart from the practice card of the same name: Minefield."));
    assert_eq!(player.card("minefield"), bundled("minefield"));
    assert_eq!(player.card("minefield-own").text("ability"), None);
    assert!(is_iron_line_legal(&player));
    assert_eq!(player.import(MINEFIELD).unchanged, 1);
    assert!(
        player
            .merge("minefield-own", "minefield")
            .unwrap_err()
            .message
            .contains("is a practice card")
    );
}

#[test]
fn the_name_means_the_players_card_and_every_deck_format_tells_the_two_apart() {
    let player = Player::new();
    player.import(MINEFIELD);
    let key = player.save("3 Minefield\n1 Minefield (practice)");
    assert_eq!(player.lines(&key), ["1 minefield", "3 minefield-own"]);
    let deck = player.muster.open_deck(&key).unwrap().deck;
    assert!(
        player
            .muster
            .export_deck(&deck, DeckFormat::Text)
            .unwrap()
            .contains("\n3 Minefield\n")
    );
    for &format in DeckFormat::ALL {
        let file = player.muster.export_deck(&deck, format).unwrap();
        assert_eq!(
            player.lines(&player.save(&file)),
            ["1 minefield", "3 minefield-own"],
            "{file}"
        );
    }
}

#[test]
fn a_deck_does_not_take_the_practice_card_for_one_that_is_gone() {
    let player = Player::new();
    player.import(MINEFIELD);
    let deck = player.save("3 Minefield");
    player.muster.undo(None, None).unwrap();
    player.add(&deck, 1, "hive-mob");
    assert_eq!(player.lines(&deck), ["1 hive-mob", "3 minefield-own?"]);
    player.muster.redo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["1 hive-mob", "3 minefield-own"]);
}

#[test]
fn a_real_card_does_not_take_the_id_of_a_deleted_practice_card() {
    let player = Player::new();
    player
        .muster
        .delete_card(&player.game, &CardId::new("minefield"))
        .unwrap();
    player.import(MINEFIELD);
    player.muster.revert_card(&player.game, "Minefield").unwrap();
    assert_eq!(player.owned(["minefield", "minefield-own"]), [Some(0), Some(3)]);
}

#[test]
fn both_cards_and_their_counts_come_back_from_every_export() {
    let player = Player::new();
    player.import(MINEFIELD);
    player.import("name,provenance,owned\nMinefield,practice,7");
    assert_eq!(player.owned(["minefield", "minefield-own"]), [Some(7), Some(3)]);
    let mut options = ExportOptions::default();
    options.with_owned = true;
    options.only_mine = true;
    for format in [CardFormat::Csv, CardFormat::Json, CardFormat::Lackey, CardFormat::Octgn] {
        let file = player.muster.export_cards(&player.game, format, options).unwrap();
        assert_eq!(player.import(&file).unchanged, 2, "{format:?}");
        let friend = Player::new();
        friend.import(&file);
        for id in ["minefield", "minefield-own"] {
            assert_eq!(friend.card(id), player.card(id), "{format:?}");
        }
    }
}

fn assert_cards_are_apart(player: &Player, deck: &DeckKey) {
    for id in ["minefield", "supply-dump", "tank-hunters"] {
        assert_eq!(player.card(id), bundled(id));
    }
    assert!(is_iron_line_legal(player));
    assert_eq!(
        player.owned(["minefield-own", "supply-dump-own", "tank-hunters-own"]),
        [Some(3), Some(2), None]
    );
    assert_eq!(
        player.lines(deck),
        [
            "1 colour-party",
            "1 hive-mob",
            "1 supply-dump-own",
            "3 minefield-own",
            "4 alpha-squad"
        ]
    );

    assert!(
        player
            .lines(&DeckKey::Version(1, 1))
            .contains(&"3 minefield-own".to_owned())
    );

    let imported = player.card("minefield-own");
    assert_eq!(
        (imported.text("side"), imported.number("armor")),
        (Some("traitor"), Some(2))
    );
    assert!(
        ["flags", "keywords", "ability", "command"]
            .iter()
            .all(|field| imported.is_unknown(field))
    );
    assert!(imported.value_provenance.is_empty() && imported.printings[0].values.is_empty());

    let entered = player.card("supply-dump-own");
    assert!(entered.is_unknown("side") && entered.is_unknown("ability"));
    assert_eq!(
        Vec::from_iter(entered.printings.iter().map(|printing| printing.label())),
        ["Base"]
    );

    let edited = player.card("hive-mob");
    assert_eq!(
        (edited.provenance, edited.number("armor")),
        (Provenance::Practice, Some(9))
    );
}

#[test]
fn cards_that_format_1_wrote_over_practice_cards_are_parted_from_them() {
    let (player, deck) = player_of_format_1();
    assert_cards_are_apart(&player, &deck);
    assert_eq!(player.import(MINEFIELD).unchanged, 1);
}

#[test]
fn they_are_parted_in_a_restored_backup_too() {
    let player = Player::new();
    let backup = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&backup, database_of_format_1()).unwrap();
    player.muster.restore(backup.path()).unwrap();
    assert_cards_are_apart(&player, &DeckKey::Saved(1));
}

#[test]
fn every_change_of_format_1_can_still_be_undone_and_redone() {
    let (player, _) = player_of_format_1();
    let owned = || player.owned(["minefield-own", "supply-dump-own", "tank-hunters-own", "alpha-squad"]);
    for _ in 1..=5 {
        player.muster.undo(None, None).unwrap();
    }
    assert_eq!(owned(), [None; 4]);
    for _ in 1..=6 {
        player.muster.redo(None, None).unwrap();
    }
    assert_eq!(owned(), [Some(3), Some(2), Some(1), Some(5)]);
    assert_eq!(player.card("tank-hunters"), bundled("tank-hunters"));
}

#[test]
fn a_card_with_a_damaged_record_is_parted_once_that_is_repaired() {
    for harm in [
        "UPDATE cards SET card = '{' WHERE id = 'minefield' AND layer = 'player'",
        "UPDATE changed_cards SET after = '{' WHERE change = 1",
    ] {
        let player = Player::new();
        let backup = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&backup, database_of_format_1()).unwrap();
        rusqlite::Connection::open(&backup)
            .unwrap()
            .execute_batch(harm)
            .unwrap();
        player.muster.restore(backup.path()).unwrap();
        assert_eq!(player.owned(["supply-dump-own"]), [Some(2)]);
        player.muster.repair().unwrap();
        assert_cards_are_apart(&player, &DeckKey::Saved(1));
    }
}
