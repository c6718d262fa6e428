//! Going through the text that is not understood, and rewording it.

use muster_card_data::{CardId, Deck, DeckEntry, GameId, ability::Place};
use muster_model::{FailureKind, import::ImportOptions, reading::*};
use muster_service::{File, Muster};

const SONG: &str = "BA: Sing a song.";
const DRAW: &str = "BA: Draw 1 card.";

fn with_cards(rows: &str) -> (tempfile::TempDir, Muster) {
    let folder = tempfile::tempdir().unwrap();
    let muster = Muster::open(folder.path()).unwrap();
    let table = File::new("cards.csv", format!("name,owned,ability\n{rows}"));
    assert!(
        muster
            .import_cards(&GameId::horus_heresy(), &[table], &ImportOptions::default())
            .unwrap()
            .saved
    );
    (folder, muster)
}

fn choir() -> (tempfile::TempDir, Muster) {
    with_cards(&format!(
        "Alto,1,{SONG}\nBass,4,{SONG}\nTenor,2,{SONG}\nScribe,9,{DRAW}"
    ))
}

fn request(card: &str, before: &str, plays_as: &str) -> Reword {
    Reword::new(CardId::new(card), Place::Ability, before, plays_as)
}

fn lines(list: &Worklist) -> Vec<(&str, u32)> {
    list.cards
        .iter()
        .map(|card| (card.name.as_str(), card.copies))
        .collect()
}

#[test]
fn the_list_goes_by_owned_copies_or_by_those_in_the_deck() {
    let (_folder, muster) = choir();
    assert_eq!(
        lines(&muster.worklist(&Bookmark::default()).unwrap()),
        [("Bass", 4), ("Tenor", 2), ("Alto", 1)]
    );

    let mut deck = Deck::new("Duet", GameId::horus_heresy());
    let entries = [
        ("Bass", 1, "main"),
        ("Alto", 3, "main"),
        ("Scribe", 4, "main"),
        ("Tenor", 4, "Sideboard"),
    ];
    deck.entries
        .extend(entries.map(|(name, count, section)| DeckEntry::named(name, count, section)));
    let key = muster.create_deck(&deck).unwrap();
    let list = muster
        .worklist(&Bookmark::start(Some(key.clone()), Concern::Unread))
        .unwrap();
    assert_eq!(lines(&list), [("Alto", 3), ("Bass", 1)]);
    assert_eq!(list.decks, [(key, "Duet (2 to reword)".to_owned())]);
}

#[test]
fn a_mended_card_keeps_its_place_and_the_first_card_follows_the_last() {
    let (_folder, muster) = choir();
    let at = |card| {
        muster
            .worklist(&Bookmark::default().at(Some(CardId::new(card))))
            .unwrap()
    };
    muster.reword(&request("tenor", SONG, DRAW)).unwrap();
    assert_eq!(at("tenor").progress(), None);
    assert_eq!(at("tenor").next, Some(CardId::new("alto")));
    assert_eq!(at("alto").progress().as_deref(), Some("2 of 2"));
    assert_eq!(at("alto").next, Some(CardId::new("bass")));
}

#[test]
fn a_long_list_shows_the_cards_around_the_open_one() {
    let (_folder, muster) = with_cards(&String::from_iter(
        (100..400).map(|number| format!("C{number},1,{SONG}\n")),
    ));
    let list = muster
        .worklist(&Bookmark::default().at(Some(CardId::new("c250"))))
        .unwrap();
    assert_eq!(list.progress().as_deref(), Some("151 of 300"));
    assert_eq!([list.earlier, list.cards.len(), list.later], [100, 100, 100]);
}

#[test]
fn a_repeated_rewording_is_one_change_and_a_stale_one_is_refused() {
    let (_folder, muster) = choir();
    let change = muster.reword(&request("bass", SONG, DRAW)).unwrap().change;
    assert!(change.is_some());
    assert_eq!(muster.reword(&request("bass", SONG, DRAW)).unwrap().change, None);
    assert_eq!(
        muster
            .reword(&request("bass", SONG, "BA: Draw 2 cards."))
            .unwrap_err()
            .kind,
        FailureKind::Conflict
    );

    muster.undo(change, None).unwrap();
    let bass = muster.reading(&GameId::horus_heresy(), "Bass").unwrap();
    assert_eq!(bass.boxes[0].text(), SONG);
    assert_eq!(bass.copies, 4);
}

#[test]
fn words_that_are_no_better_are_refused() {
    let (_folder, muster) = choir();
    for words in ["BA: Hum a tune.", SONG] {
        assert_eq!(
            muster.reword(&request("bass", SONG, words)).unwrap_err().kind,
            FailureKind::BadInput,
            "{words}"
        );
    }
}

#[test]
fn a_rewording_replaces_only_the_sentence_that_was_not_understood() {
    let (_folder, muster) = with_cards("Odd,1,Counterattack. BA: Destroy one enemy unit gladly. T: Sing a song.");
    let odd = muster.reading(&GameId::horus_heresy(), "Odd").unwrap();
    let offered = &odd.boxes[0].explained.rewordings[0];
    assert_eq!(
        offered.plays_as,
        "Counterattack. BA: Destroy one enemy unit. T: Sing a song."
    );
    assert_eq!(
        offered.meanings,
        muster
            .explain_text(&offered.text, Place::Ability, false)
            .unwrap()
            .meanings
    );

    let after = muster
        .reword(&request("odd", odd.boxes[0].text(), &offered.plays_as))
        .unwrap()
        .card;
    assert_eq!(after.boxes[0].printed, odd.boxes[0].printed);
    assert_eq!(
        Vec::from_iter(after.boxes[0].explained.misread.iter().map(|it| &it.text)),
        ["T: Sing a song."]
    );
}
