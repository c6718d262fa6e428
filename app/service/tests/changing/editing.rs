//! Merging among namesakes, the limit on counts, and rewordings of text that changes.

use super::*;
use muster_card_data::OwnedCounts;

#[test]
fn a_merge_into_a_shared_name_asks_which_card_is_meant() {
    let player = Player::of("imps");
    player.import("name,cost,set,number,owned\nImp,1,Base,1,1\nImp,5,Promo,9,2\nImpp,5,Promo,9,4");
    let typo = CardId::new("impp");
    let refusal = player.muster.merge_card(&player.game, &typo, "Imp").unwrap_err();
    assert_eq!(
        refusal.message,
        "\"Imp\" could be Imp (Base 1): cost 1 or Imp (Promo 9): cost 5. Say which is meant"
    );

    let choices = player.muster.merge_choices(&player.game, &typo, "imp").unwrap();
    player.merge("impp", choices[1].0.as_str()).unwrap();
    assert_eq!(player.owned(["imp", "imp-promo-9"]), [Some(1), Some(6)]);
}

#[test]
fn a_count_past_the_limit_is_refused_however_it_comes_about() {
    let player = Player::new();
    let too_many = "Tank: this makes 12000 owned copies of one printing, and the limit is 9999";
    let report = player.import("name,owned\nTank,6000\nTank,6000");
    assert_eq!(
        (report.saved, report.problems[0].line, &*report.problems[0].message),
        (false, 3, too_many)
    );

    player.import("name,owned\nTank,6000\nTnak,6000");
    let mut adding = ImportOptions::default();
    adding.merge.owned = OwnedCounts::Add;
    assert_eq!(
        player.import_with("name,owned\nTank,6000", &adding).problems[0].message,
        too_many
    );
    assert_eq!(player.merge("tnak", "tank").unwrap_err().message, too_many);
    assert_eq!(player.owned(["tank", "tnak"]), [Some(6000), Some(6000)]);
    assert!(player.import_with("name,owned\nTank,3999", &adding).saved);
}

const REWORDED: &str = "name,ability,ability_plays_as,command,command_plays_as\n\
                        Ogre,Hits harder when angry.,+1 firepower.,Think.,BA: Draw 1 card.";

#[test]
fn an_edit_of_the_printed_text_drops_its_rewording() {
    let player = Player::new();
    player.import(REWORDED);
    player.edit(
        "ogre",
        &[("ability", "+3 armor."), ("ability_plays_as", "+1 firepower.")],
    );
    let ogre = player.card("ogre");
    assert_eq!(
        [ogre.text("ability_plays_as"), ogre.text("command_plays_as")],
        [None, Some("BA: Draw 1 card.")]
    );
    let description = &player.muster.changes(1).unwrap()[0].description;
    assert_eq!(description, "Edited Ogre, and dropped the rewording of its ability");
}

#[test]
fn an_import_that_changes_the_printed_text_drops_its_rewording_unless_it_gives_another() {
    let player = Player::new();
    player.import(REWORDED);
    let report = player.import("name,ability,command,command_plays_as\nOgre,+3 armor.,Think hard.,BA: Draw 2 cards.");
    assert_eq!(
        report.notices,
        ["the printed text changes, so its rewording is dropped: Ogre"]
    );
    let ogre = player.card("ogre");
    assert_eq!(
        [ogre.text("ability_plays_as"), ogre.text("command_plays_as")],
        [None, Some("BA: Draw 2 cards.")]
    );
}

#[test]
fn an_imports_messages_name_no_flag_or_command() {
    let player = Player::new();
    let strange = player.import("name,mana,colour\nImp,1,red");
    assert!(strange.is_doubtful_game && strange.notices.last().unwrap().ends_with("choose their game"));

    let backup = [File::new("backup.db", database_of_format_1())];
    let refused = player
        .muster
        .import_cards(&player.game, &backup, &ImportOptions::default())
        .unwrap();
    assert!(refused.is_backup && !strange.is_backup);
    assert!(
        refused.problems[0]
            .message
            .ends_with("A backup is restored, not imported")
    );
}
