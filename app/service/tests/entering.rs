//! Quick entry and editing, in the cases that the browser tests leave out.

use muster_card_data::{Card, CardId, GameId, Provenance, ability::Place};
use muster_model::{FailureKind, entry::*, import::ImportOptions};
use muster_service::{File, Muster};

fn open() -> (tempfile::TempDir, Muster) {
    let folder = tempfile::tempdir().unwrap();
    let muster = Muster::open(folder.path()).unwrap();
    (folder, muster)
}

fn typed(kind: &str, set: &str, line: &str) -> QuickEntry {
    let mut entry = QuickEntry::default();
    [entry.side, entry.kind, entry.set, entry.line] = ["loyalist", kind, set, line].map(str::to_owned);
    entry
}

fn rename(before: &Card, name: &str) -> CardEdit {
    let printings = before
        .printings
        .iter()
        .map(|printing| (Some(printing.id.clone()), Vec::new()))
        .collect();
    CardEdit {
        before: before.clone(),
        name: name.to_owned(),
        values: Vec::new(),
        printings,
    }
}

#[test]
fn a_repeat_adds_to_its_sets_printing_and_changes_no_value() {
    let (_folder, muster) = open();
    muster
        .enter(&typed("unit", "One", "2 Night Raiders 1/2/3/4 f1 d5"))
        .unwrap();
    muster.enter(&typed("ship", "One", "nig")).unwrap();
    let card = muster.enter(&typed("ship", "Two", "4 night raiders")).unwrap().card;
    assert_eq!((card.kind(), card.number("armor")), (Some("unit"), Some(4)));
    assert_eq!(
        card.printings
            .iter()
            .map(|printing| (printing.text("set"), printing.owned))
            .collect::<Vec<_>>(),
        [(Some("One"), 3), (Some("Two"), 4)]
    );
}

#[test]
fn a_name_is_completed_only_when_one_real_card_fits() {
    let (_folder, muster) = open();
    let name = |line| {
        muster
            .preview_entry(&typed("unit", "", line))
            .map(|entered| entered.card.name)
            .map_err(|failure| failure.message)
    };
    assert_eq!(name("ultra").unwrap(), "Ultramarine Dreadnought");
    assert_eq!(name("\"Ultra\"").unwrap(), "Ultra");
    assert_eq!(name("Ultra 1/1/1/1").unwrap(), "Ultra");
    assert_eq!(
        name("Palis").unwrap(),
        "Palis",
        "a practice card is not in anyone's shoebox"
    );
    assert!(name("abb").unwrap_err().contains("Abbaddon or Abbaddon and Bodyguard"));
}

#[test]
fn a_line_that_overwrites_a_value_or_does_not_fit_the_type_says_so() {
    let (_folder, muster) = open();
    assert_eq!(
        muster
            .preview_entry(&typed("unit", "", "Bike Squad 1/1/3/9"))
            .unwrap()
            .warnings,
        ["This changes armor: 2 → 9."]
    );
    assert!(
        muster
            .enter(&typed("ship", "", "Barge 1/1/1/1"))
            .unwrap_err()
            .message
            .contains("has no")
    );
}

#[test]
fn a_reading_is_given_in_plain_words() {
    let (_folder, muster) = open();
    let cases = [
        (
            "BA Lock 2 of your charging units, (3+): Destroy up to three enemy units.",
            "As your battle action. Cost: lock 2 of your charging units, then pass a test by rolling 3 or more. \
             Effect: destroy up to 3 enemy units of your choice.",
        ),
        (
            "+2 firepower vs. infantry units",
            "Always: this card gets +2 firepower against infantry units.",
        ),
        (
            "R: Play after an enemy unit charges. Lock that unit.",
            "As a reaction, when an enemy unit charges: lock the unit that charged.",
        ),
        (
            "M: Subtract 1 from your enemy's roll.",
            "As a modifier, after a roll by your enemy: subtract 1 from that roll.",
        ),
    ];
    for (text, meaning) in cases {
        assert_eq!(
            muster.assist(text, Place::Ability, false).unwrap().explained.meanings,
            [meaning]
        );
    }
}

#[test]
fn an_edit_of_a_bundled_card_is_credited_to_the_player_and_a_stale_one_is_refused() {
    let (_folder, muster) = open();
    let bikes = || {
        muster
            .card(&GameId::horus_heresy(), &CardId::new("bike-squad"))
            .unwrap()
    };
    let mut edit = rename(&bikes().card, "Bike Squad");
    edit.values = vec![("firepower".to_owned(), "2".to_owned())];
    muster.edit_card(&edit).unwrap();
    let card = bikes().card;
    assert_eq!(
        [card.provenance_of("firepower"), card.provenance_of("armor")],
        [Provenance::Entered, Provenance::Rulebook]
    );
    assert!(bikes().revertible);
    assert_eq!(muster.edit_card(&edit).unwrap_err().kind, FailureKind::Conflict);
    assert!(
        muster
            .edit_card(&rename(&card, "attack bikes"))
            .unwrap_err()
            .message
            .contains("merge them")
    );
}

#[test]
fn importing_a_file_again_finds_a_card_that_has_been_renamed() {
    let (_folder, muster) = open();
    let game = GameId::horus_heresy();
    let import = |table: &str| {
        muster
            .import_cards(&game, &[File::new("cards", table)], &ImportOptions::default())
            .unwrap()
    };
    import("name,armor\nTnak,3");
    muster
        .edit_card(&rename(&muster.card(&game, &CardId::new("tnak")).unwrap().card, "Tank"))
        .unwrap();
    assert_eq!(import("name,armor\nTnak,3").unchanged, 1);
    assert_eq!(import("name,armor\nTnak,9").added, 0);
    let tank = muster.card(&game, &CardId::new("tnak")).unwrap().card;
    assert_eq!((tank.name.as_str(), tank.number("armor")), ("Tank", Some(9)));
}

#[test]
fn a_known_card_keeps_its_side_and_type_whatever_the_form_is_left_on() {
    let (_folder, muster) = open();
    muster.enter(&typed("unit", "", "Night Raiders 1/2/3/4")).unwrap();
    let mut entry = typed("ship", "", "0 Night Raiders d5");
    entry.side = "traitor".to_owned();
    let card = muster.enter(&entry).unwrap().card;
    assert_eq!(
        (card.kind(), card.text("side"), card.number("die")),
        (Some("unit"), Some("loyalist"), Some(5))
    );
}

#[test]
fn a_line_says_what_it_fills_in_and_doubts_rules_text_among_the_keywords() {
    let (_folder, muster) = open();
    let mut entry = typed("unit", "", "Bike Squad ?/?/3/2 d4");
    assert_eq!(
        muster.preview_entry(&entry).unwrap().summary,
        "Bike Squad: 0 owned, now 1. Filled in: die 4, side loyalist."
    );
    for (keywords, doubted) in [("T: Any unit gets +1 armor.", true), ("Infantry, Bike", false)] {
        entry.keywords = keywords.to_owned();
        let warnings = muster.preview_entry(&entry).unwrap().warnings;
        assert_eq!(warnings.iter().any(|it| it.contains("read like rules text")), doubted);
    }
}

#[test]
fn a_line_with_a_practice_cards_name_makes_a_card_of_the_players_own() {
    for line in ["2 Minefield a2 f0 d3", "2 Minefield"] {
        let (_folder, muster) = open();
        let practice = || {
            muster
                .card(&GameId::horus_heresy(), &CardId::new("minefield"))
                .unwrap()
                .card
        };
        let before = practice();
        let mut entry = typed("asset", "", line);
        entry.side = "traitor".to_owned();
        let warnings = muster.preview_entry(&entry).unwrap().warnings;
        assert_eq!(
            warnings,
            ["This is your own card. It is kept apart from the practice card Minefield."]
        );

        let own = muster.enter(&entry).unwrap().card;
        assert_eq!(
            (own.provenance, own.text("side"), own.owned()),
            (Provenance::Entered, Some("traitor"), 2)
        );
        assert!(own.is_unknown("ability") && own.id != before.id);
        let again = muster.enter(&typed("unit", "", "1 minefield")).unwrap().card;
        assert_eq!((&again.id, again.owned()), (&own.id, 3));
        assert_eq!(practice(), before);
    }
}

#[test]
fn a_new_card_takes_no_id_that_another_has_or_had() {
    let (_folder, muster) = open();
    let game = GameId::horus_heresy();
    let enter = |name: &str| {
        muster
            .enter(&typed("unit", "", &format!("{name} 1/1/1/1")))
            .unwrap()
            .card
            .id
    };
    let merged = enter("Night Raiders");
    muster.merge_card(&game, &merged, "Bike Squad").unwrap();
    muster.delete_card(&game, &CardId::new("minefield")).unwrap();
    let ids = ["Night-Raiders", "Night Raiders!", "Minefield"].map(enter);
    assert_eq!(
        ids,
        ["night-raiders-2", "night-raiders-3", "minefield-own"].map(CardId::new)
    );
}

#[test]
fn help_with_a_text_follows_the_cards_that_come_and_go() {
    let (_folder, muster) = open();
    let text = "BA: Destroy any enemy Grox.";
    let help = || {
        muster
            .assist("BA: Destroy any enemy Gr", Place::Ability, false)
            .unwrap()
            .completions
    };
    let is_understood = || {
        muster
            .assist(text, Place::Ability, false)
            .unwrap()
            .explained
            .misread
            .is_empty()
    };
    assert!(help().is_empty() && !is_understood());

    let mut entry = typed("unit", "", "Herder 1/1/1/1");
    entry.keywords = "Grox".to_owned();
    entry.texts[0] = text.to_owned();
    let card = muster.enter(&entry).unwrap().card;
    assert!(help() == [text] && is_understood());
    muster.delete_card(&card.game, &card.id).unwrap();
    assert!(help().is_empty() && !is_understood());
}
