//! A player's own game: its name, its sections and its rules.

use super::*;
use muster_card_data::Game;

const CARDS: &str = "name,type\nMage,Character - Wizard\nImp,Beast\nMask,Characteristic";

fn manifest(sections: &str, rules: &str) -> Game {
    Game::from_manifest(&format!(
        "id = 'imps'\nname = 'Imps'\nsections = {sections}\nrules = [{rules}]"
    ))
    .unwrap()
}

fn with_cards() -> Player {
    let player = Player::of("imps");
    player.import(CARDS);
    player
}

fn is_legal(player: &Player, key: &DeckKey) -> bool {
    player
        .muster
        .check_deck(&player.muster.open_deck(key).unwrap().deck)
        .unwrap()
        .legal
}

fn import_plugin(player: &Player) -> ImportReport {
    let files = [
        File::in_folder("plugin/sets/carddata.txt", "Name\tSet\tImageFile\nOgre\tA\togre"),
        File::in_folder("plugin/plugininfo.txt", "<deckzone><label>Main</label></deckzone>"),
    ];
    player
        .muster
        .import_cards(&player.game, &files, &ImportOptions::default())
        .unwrap()
}

#[test]
fn a_change_of_rules_that_has_been_changed_again_is_not_undone() {
    for player in [with_cards(), Player::of("imps")] {
        let [forty, fifty] =
            [40, 50].map(|size| manifest("['Deck']", &format!("{{ id = 'size', at_least = {size} }}")));
        let rules = || player.muster.game(&player.game).unwrap().rules;
        player.muster.set_game(forty.clone()).unwrap();
        let earlier = player.latest_change();
        player.muster.set_game(fifty.clone()).unwrap();
        assert!(
            player
                .muster
                .undo(earlier, None)
                .unwrap_err()
                .message
                .starts_with("Imps has changed again since")
        );
        assert!(player.muster.changes(9).unwrap().iter().all(|change| !change.undone));
        player.muster.undo(None, None).unwrap();
        assert_eq!(rules(), forty.rules);
        player.muster.redo(None, None).unwrap();
        assert_eq!(rules(), fifty.rules);
    }
}

#[test]
fn decks_and_rules_follow_a_renamed_section_there_and_back() {
    let player = with_cards();
    let deck = player.save("8 Imp");
    let game = manifest(
        "['Library', 'Throne']",
        "{ id = 'size', section = 'Deck', at_least = 8 }",
    );
    let before = player.muster.game(&player.game).unwrap();
    player
        .muster
        .edit_game(&before, game, &[("Deck".to_owned(), "Library".to_owned())])
        .unwrap();
    let stale = player.muster.edit_game(&before, before.clone(), &[]).unwrap_err();
    assert!(stale.message.contains("changed somewhere else"), "{stale}");
    assert_eq!(player.lines(&deck), ["8 imp @Library"]);
    assert!(is_legal(&player, &deck));

    player.add(&deck, 1, "mage");
    player.muster.undo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["1 mage @Deck", "8 imp @Deck"]);
    player.muster.redo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["1 mage @Library", "8 imp @Library"]);
}

#[test]
fn a_manifest_renames_the_section_that_it_replaces_and_an_undo_spares_lines_that_were_there() {
    let player = with_cards();
    player.muster.set_game(manifest("['Deck', 'Bench']", "")).unwrap();
    let deck = player.save("Bench:\n2 Imp\nSideboard:\n3 Imp");
    player.muster.set_game(manifest("['Deck', 'Sideboard']", "")).unwrap();
    assert_eq!(player.lines(&deck), ["5 imp @Sideboard"]);
    player.muster.undo(None, None).unwrap();
    assert_eq!(player.lines(&deck), ["2 imp @Bench", "3 imp @Sideboard"]);

    let both = [("Bench".to_owned(), "Deck".to_owned())];
    let before = player.muster.game(&player.game).unwrap();
    assert!(
        player
            .muster
            .edit_game(&before, manifest("['Deck', 'Deck']", ""), &both)
            .is_err()
    );
}

#[test]
fn an_import_keeps_the_sections_that_the_player_set_and_tells_of_any_that_it_changes() {
    let player = with_cards();
    player.muster.set_game(manifest("['Library', 'Throne']", "")).unwrap();
    let kept = "the game keeps its deck sections (Library and Throne), though the file has others (Main)";
    assert_eq!(import_plugin(&player).notices, [kept]);
    assert_eq!(
        player.muster.game(&player.game).unwrap().sections,
        ["Library", "Throne"]
    );

    let player = with_cards();
    let deck = player.save("8 Imp");
    assert_eq!(
        import_plugin(&player).notices,
        ["the deck sections change from Deck to Main"]
    );
    assert_eq!(player.lines(&deck), ["8 imp @Main"]);
}

#[test]
fn a_rules_type_matches_whole_words_and_one_that_matches_nothing_is_warned_of() {
    let player = with_cards();
    let game = manifest("['Deck']", "{ id = 'one', type = 'Character', max_copies = 1 }");
    assert_eq!(player.muster.rule_warnings(&game).unwrap(), [""; 0]);
    player.muster.set_game(game).unwrap();
    assert!(!is_legal(&player, &player.save("3 Mage")));
    assert!(is_legal(&player, &player.save("1 Mage\n3 Mask")));

    let mistyped = manifest("['Deck']", "{ id = 'one', except_type = 'Baest', max_copies = 1 }");
    assert_eq!(
        player.muster.rule_warnings(&mistyped).unwrap(),
        ["The rule one names the type \"Baest\", which no card has. Did you mean Beast?"]
    );
}

#[test]
fn a_new_game_has_the_name_that_was_typed_and_an_id_of_its_own() {
    let mut player = Player::new();
    let long = "a ".repeat(60) + "b";
    for name in [
        "Pokémon TCG: Jo's Cube",
        "Pokemon TCG Jos Cube",
        "遊戯王",
        "万智牌",
        "Iron Sky",
        &long,
    ] {
        player.game = player.muster.id_for_new_game(name).unwrap();
        let mut options = ImportOptions::default();
        options.new_game_name = Some(name.to_owned());
        let report = player.import_with(CARDS, &options);
        assert!(report.new_game && report.notices.is_empty(), "{name}: {report:?}");
        assert_eq!(player.muster.game(&player.game).unwrap().name, name);
    }
}
