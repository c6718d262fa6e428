//! Text that is not understood, and where reading stops.

use crate::{assert_none, lines, read, reader};
use muster_card_data::ability::Place;

#[test]
fn text_that_is_not_understood_is_reported_with_the_place_and_the_reason() {
    let mut faults = Vec::new();
    for line in lines(include_str!("../data/refused.txt")) {
        let (text, expected) = line.split_once(" => ").unwrap();
        let (rest, reason) = expected.split_once(" |").unwrap();
        let reading = read(text);
        let is_as_listed = reading.misread.first().is_some_and(|misread| {
            misread.text == text && &text[misread.at..] == rest && misread.message.contains(reason.trim())
        });
        if !is_as_listed || !reading.abilities.is_empty() {
            faults.push(format!("{text}  {:?}", reading.misread));
        }
    }
    assert_none(&faults);
}

#[test]
fn words_that_contradict_each_other_are_refused() {
    for text in [
        "BA: Infiltrate one enemy unit from your hand.",
        "BA: Lock one of your units that your enemy controls.",
        "E: Gain 1 flag if you have an enemy ship.",
    ] {
        assert_eq!(read(text).abilities, [], "{text}");
    }
}

#[test]
fn a_misread_sentence_takes_its_whole_ability_and_no_other() {
    let reading = read("Counterattack. BA: Draw 2 cards. Then dance. T: Any unit gets +1 armor.");
    assert_eq!(
        reading.abilities,
        read("Counterattack. T: Any unit gets +1 armor.").abilities
    );
    assert_eq!(reading.misread.len(), 1);
    assert_eq!(reading.misread[0].text, "BA: Draw 2 cards. Then dance.");
}

#[test]
fn what_cannot_be_played_from_its_place_is_refused() {
    let is_refused = |place, on_sector, text| reader().read_text(text, place, on_sector).misread.len() == 1;
    assert!(is_refused(Place::Command, false, "A: Draw 2 cards."));
    assert!(is_refused(Place::Command, false, "+1 armor vs. infantry units."));
    assert!(is_refused(Place::Command, false, "T: This unit gets +1 armor."));
    assert!(is_refused(Place::Ability, true, "BA Lock this card: Draw 1 card."));
    assert!(!is_refused(Place::Command, false, "BA: Infiltrate this unit."));
}

#[test]
fn text_that_nests_without_end_is_given_up_on() {
    let conditions = format!("BA: {}draw 1 card.", "if you have a ship, ".repeat(90));
    let descriptions = format!(
        "BA: Destroy one unit {}.",
        "with armor less than the number of units ".repeat(45)
    );
    for text in [conditions, descriptions] {
        assert!(read(&text).misread[0].message.contains("too intricate"), "{text}");
    }
}

#[test]
fn text_that_is_long_but_flat_is_read() {
    assert_eq!(
        read(&format!("BA: {}draw 1 card.", "draw 1 card and ".repeat(120))).misread,
        []
    );
}
