//! A change is undone whole or refused, and can be redone.

use super::*;
use muster_model::FailureKind;

const SQUADS: &str = "name,owned\nAlpha,3\nAlfa,2";

#[test]
fn an_undo_says_what_will_go_and_spares_what_a_later_import_lists() {
    let player = Player::new();
    let first = player.import("name,armor,owned\nAlpha,1,3\nBeta,2,4").change;
    let deck = player.save("1 Alpha\n2 Beta");
    let second = player.import("name,armor,owned\nAlpha,1,3\nGamma,3,5").change;

    let preview = player.muster.preview_undo(first.unwrap()).unwrap();
    let lines = [
        "1 card will go: Beta.",
        "4 owned copies will go.",
        "Another import lists the same, so this will stay: Alpha.",
        "In the deck Mine, 2 Beta will become unknown.",
    ];
    assert_eq!(preview.lines, lines);
    assert!(preview.loses_something);
    let owned = || player.owned(["alpha", "beta", "gamma"]);
    assert_eq!(owned(), [Some(3), Some(4), Some(5)]);

    assert_eq!(player.muster.undo(first, None).unwrap().kept, ["Alpha"]);
    assert_eq!(owned(), [Some(3), None, Some(5)]);
    assert_eq!(player.lines(&deck), ["1 alpha", "2 beta?"]);
    player.muster.undo(second, None).unwrap();
    assert_eq!(owned(), [None, None, None]);

    player.muster.redo(None, None).unwrap();
    assert_eq!(
        owned(),
        [Some(3), None, Some(5)],
        "the change that was undone last comes back first"
    );
    player.muster.redo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["1 alpha", "2 beta"]);
    assert_eq!(player.muster.redo(None, None).unwrap_err().kind, FailureKind::NotFound);
}

#[test]
fn a_later_import_keeps_only_the_values_that_it_gives() {
    let player = Player::new();
    let armor = player.import("name,armor\nBike Squad,7").change;
    let speed = player.import("name,speed\nAttack Bikes,8").change;
    player.import("name,armor\nBike Squad,7\nAttack Bikes,\nNew,1");
    player.muster.undo(armor, None).unwrap();
    player.muster.undo(speed, None).unwrap();
    assert_eq!(player.card("bike-squad").number("armor"), Some(7));
    assert_ne!(player.card("attack-bikes").number("speed"), Some(8));
}

#[test]
fn undoing_a_merge_parts_the_lines_of_a_deck_that_was_saved_since() {
    let player = Player::new();
    player.import(SQUADS);
    let deck = player.save("2 Alpha\n2 Alfa\nSideboard:\n1 Alfa");
    player.merge("alfa", "alpha").unwrap();
    player.add(&deck, 1, "alpha");
    assert_eq!(player.lines(&deck), ["1 alpha @Sideboard", "5 alpha"]);

    let preview = player.muster.preview_undo(player.latest_change().unwrap()).unwrap();
    assert!(!preview.loses_something, "{preview:?}");
    assert_eq!(
        preview.lines.last().unwrap(),
        "The separate lines will come back in 1 deck: Mine."
    );
    player.muster.undo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["1 alfa @Sideboard", "2 alfa", "3 alpha"]);
    assert_eq!(player.owned(["alpha", "alfa"]), [Some(3), Some(2)]);
}

#[test]
fn a_line_that_was_taken_out_before_or_after_a_merge_does_not_come_back() {
    let player = Player::new();
    player.import(SQUADS);
    let deck = player.save("2 Alpha\n2 Alfa");
    player.merge("alfa", "alpha").unwrap();
    player.save("2 Alpha");
    player.muster.undo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["2 alpha"]);

    player.save("4 Alpha");
    player.muster.redo(None, None).unwrap();
    player.muster.undo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["4 alpha"]);
}

#[test]
fn a_merge_whose_card_has_changed_since_is_refused_and_the_later_change_named() {
    let player = Player::new();
    player.import(SQUADS);
    player.merge("alfa", "alpha").unwrap();
    player.edit("alpha", &[("armor", "4")]);
    let refusal = player.muster.undo(Some(2), None).unwrap_err();
    assert_eq!(
        refusal.message,
        "Alpha has changed again since. First undo change 3, \"Edited Alpha\""
    );
    assert_eq!(player.muster.preview_undo(2).unwrap_err().message, refusal.message);
    assert_eq!(player.owned(["alpha", "alfa"]), [Some(5), None]);
}

#[test]
fn reverting_keeps_what_was_merged_in() {
    let player = Player::new();
    player.import("name,firepower,owned\nBike Sqd,9,2");
    let deck = player.save("3 Bike Sqd");
    player.merge("bike-sqd", "bike-squad").unwrap();
    player.muster.revert_card(&player.game, "bike-squad").unwrap();
    assert_eq!(player.lines(&deck), ["3 bike-squad"]);
    let details = player.muster.card(&player.game, &CardId::new("bike-squad")).unwrap();
    assert!(details.card.is_unknown("firepower") && !details.revertible);
    assert_eq!(details.card.owned(), 2);
}

#[test]
fn a_name_that_another_card_has_taken_does_not_come_back() {
    let player = Player::new();
    player.import(SQUADS);
    player.edit("alpha", &[("name", "Omega")]);
    player.edit("alfa", &[("name", "Alpha")]);
    assert!(
        player
            .muster
            .undo(Some(2), None)
            .unwrap_err()
            .message
            .starts_with("Alpha is now the name of another")
    );
}

#[test]
fn a_game_goes_with_its_last_change_and_comes_back_with_its_fields() {
    let player = Player::of("imps");
    let first = player.import("name,cost\nImp,1").change;
    player.import("name,cost\nOgre,5");
    let game = player.muster.game(&player.game).unwrap();
    player.muster.undo(first, None).unwrap();
    assert_eq!(player.muster.game(&player.game).unwrap(), game);
    player.muster.undo(None, None).unwrap();
    assert!(player.muster.game(&player.game).is_err());
    player.muster.redo(None, None).unwrap();
    assert_eq!(player.muster.game(&player.game).unwrap(), game);
    assert_eq!(player.owned(["imp", "ogre"]), [None, Some(0)]);
}

#[test]
fn a_merge_that_format_1_recorded_is_undone_with_its_deck() {
    let (player, deck) = player_of_format_1();
    player.muster.undo(None, None).unwrap();
    assert_eq!(player.owned(["alpha-squad", "alfa-squad"]), [Some(3), Some(2)]);
    let squads: Vec<String> = player
        .lines(&deck)
        .into_iter()
        .filter(|line| line.ends_with("squad"))
        .collect();
    assert_eq!(squads, ["2 alfa-squad", "2 alpha-squad"]);
}
