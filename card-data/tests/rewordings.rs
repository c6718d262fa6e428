//! What is offered in place of text that is not understood.

use muster_card_data::{
    ability::Place,
    language::{Reader, rewordings},
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn offers(text: &str, place: Place, known: &[&str]) -> Vec<String> {
    let mut reader = Reader::default();
    let reading = reader.read_text(text, place, false);
    let offered = |misread| rewordings(&reader, misread, place, false, known.iter().copied(), 3);
    reading.misread.first().map(offered).unwrap_or_default()
}

fn nearest(text: &str) -> String {
    offers(text, Place::Ability, &[]).into_iter().next().unwrap_or_default()
}

#[test]
fn a_word_from_another_game_is_swapped_for_the_languages_own() {
    assert_eq!(nearest("BA: Slay one enemy unit."), "BA: Destroy one enemy unit.");
    assert_eq!(nearest("T: Any unit gets +2 toughness."), "T: Any unit gets +2 armor.");
    assert_eq!(
        nearest("R: When an enemy unit dies, draw 1 card."),
        "R: When an enemy unit is destroyed, draw 1 card."
    );
}

#[test]
fn several_words_are_mended_in_turn() {
    assert_eq!(
        nearest("BA: Exhaust one enemy unit and untap one of your units."),
        "BA: Lock one enemy unit and rally one of your units."
    );
}

#[test]
fn the_players_capitals_and_spelling_stay() {
    assert_eq!(
        nearest("ba: SLAY one Enemy unit with armour 2 or less"),
        "ba: DESTROY one Enemy unit with armour 2 or less"
    );
}

#[test]
fn a_missing_noun_is_added() {
    assert_eq!(
        nearest("BA Discard a with armor 3: Gain 1 flag."),
        "BA Discard a card with armor 3: Gain 1 flag."
    );
}

#[test]
fn a_choice_that_leads_to_nothing_is_not_offered() {
    let offered = offers("BA: Choose two enemy units. They sing a round.", Place::Ability, &[]);
    assert!(
        !offered.contains(&"BA: Choose two enemy units.".to_owned()),
        "{offered:?}"
    );
}

#[test]
fn a_missing_timing_is_added() {
    assert_eq!(nearest("Lock one enemy unit."), "BA: Lock one enemy unit.");
    assert_eq!(
        nearest("Lock this unit: Draw 2 cards."),
        "BA Lock this unit: Draw 2 cards."
    );
}

#[test]
fn the_fewest_words_or_one_sentence_are_dropped() {
    assert_eq!(
        nearest("BA (3+): Swiftly lock one enemy unit."),
        "BA (3+): Lock one enemy unit."
    );
    assert_eq!(
        nearest("BA: Lock one enemy unit on Tuesdays."),
        "BA: Lock one enemy unit."
    );
    assert_eq!(
        nearest("BA: Draw 2 cards. Then dance a merry jig."),
        "BA: Draw 2 cards."
    );
}

#[test]
fn a_known_sentence_is_offered_with_these_numbers() {
    let known = [
        "T: Any unit gets +1 speed.",
        "BA (4+): Your enemy discards 1 card at random.",
    ];
    let offered = offers("E: Your enemy fumbles 3 card at random.", Place::Command, &known);
    assert_eq!(
        offered.first().map(String::as_str),
        Some("E: Your enemy discards 3 card at random.")
    );
}

#[test]
fn an_aside_in_brackets_is_dropped_whole() {
    assert_eq!(
        nearest("BA (3+): Lock one enemy unit (even on a Tuesday)."),
        "BA (3+): Lock one enemy unit."
    );
}

#[test]
fn no_offer_is_in_broken_english_or_a_mere_scrap() {
    let offered = |text| offers(text, Place::Ability, &[]).join("\n");
    assert!(!offered("BA: Draw an armful of cards.").contains("an cards"));
    assert_eq!(offered("Our gunners sometimes admire ready assets."), "");
}

#[test]
fn nonsense_gets_no_offer() {
    assert_eq!(nearest("BA: Sing a song."), "");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_offer_is_understood_without_a_remark_and_means_something_new(
        text in select(&["BA Lock this unit: Destroy one enemy unit.", "T: Any unit gets +1 armor vs. vehicles. Draw 1 card."][..]),
        stray in "\\PC{1,5}",
        at in any::<prop::sample::Index>(),
    ) {
        let mut text = text.to_owned();
        text.insert_str(at.index(text.len()), &stray);
        let mut reader = Reader::default();
        let mut meanings = Vec::new();
        for offer in offers(&text, Place::Ability, &["BA: Lock one enemy unit."]) {
            let reading = reader.read_text(&offer, Place::Ability, false);
            prop_assert!(reading.misread.is_empty() && reading.remarks.is_empty(), "{offer}");
            prop_assert!(!meanings.contains(&reading.abilities), "{offer}");
            meanings.push(reading.abilities);
        }
    }
}
