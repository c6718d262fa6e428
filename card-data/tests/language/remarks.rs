//! The remarks that a player gets on typos, on second readings, and on keywords that no card has.

use crate::{read, reader};
use muster_card_data::{ability::Place, language::RemarkKind};

fn kinds(text: &str) -> Vec<RemarkKind> {
    read(text).remarks.iter().map(|remark| remark.kind).collect()
}

#[test]
fn a_slip_is_read_through_and_its_correction_shown() {
    let slips = [
        (
            "BA: Destory one enemy ship.",
            "BA: Destroy one enemy ship.",
            "\"Destory\" as \"destroy\"",
        ),
        (
            "BA: Lock one enemy infantery unit.",
            "BA: Lock one enemy infantry unit.",
            "\"infantery\" as \"infantry\"",
        ),
        (
            "T: Any unit gets +1 firepwoer.",
            "T: Any unit gets +1 firepower.",
            "\"firepwoer\" as \"firepower\"",
        ),
        (
            "BA: Rally two or your ships.",
            "BA: Rally two of your ships.",
            "\"or\" as \"of\"",
        ),
        (
            "BA: Return a ship to it's owner's hand.",
            "BA: Return a ship to its owner's hand.",
            "\"it's\" as \"its\"",
        ),
        (
            "BA: Infiltrate a ship your hand.",
            "BA: Infiltrate a ship from your hand.",
            "\"from\" before \"your\"",
        ),
        ("BA (3+) Gain 1 flag.", "BA (3+): Gain 1 flag.", "a colon after \")\""),
        (
            "BA Lock your ships. Gain 1 flag.",
            "BA Lock your ships: Gain 1 flag.",
            "full stop after \"ships\"",
        ),
    ];
    for (typed, meant, correction) in slips {
        let reading = read(typed);
        assert_eq!(reading.abilities, read(meant).abilities, "{typed}");
        assert_eq!(kinds(typed), [RemarkKind::Correction], "{typed}");
        assert!(reading.remarks[0].message.contains(correction), "{:?}", reading.remarks);
    }
}

#[test]
fn a_slip_with_two_corrections_that_both_parse_is_refused() {
    let cards = [vec![
        ("name", "Mason"),
        ("type", "unit"),
        ("keywords", "Walker, Waller"),
    ]];
    let mut reader = muster_card_data::language::Reader::new(&crate::pool(&cards));
    assert_eq!(
        reader
            .read_text("BA: Lock one enemy waler.", Place::Ability, false)
            .abilities,
        []
    );
    assert_eq!(read("BA: Lock one enemy waler.").abilities.len(), 1);
}

#[test]
fn two_slips_in_an_ability_are_read_through_but_not_three() {
    assert_eq!(
        kinds("BA: Destory one enemy ship and darw 1 card."),
        [RemarkKind::Correction; 2]
    );
    assert_eq!(read("BA: Destory one enemy ship and darw 1 crad.").abilities, []);
}

#[test]
fn a_remark_belongs_to_its_own_ability() {
    let reading = read("Unique.\nBA: Dance.\nBA: Destory one ship.");
    assert_eq!(
        reading.remarks.iter().map(|remark| remark.ability).collect::<Vec<_>>(),
        [1]
    );
}

#[test]
fn a_second_reading_is_pointed_out() {
    for text in [
        "BA: Draw 1 card and lock one enemy unit if you have a ship.",
        "BA Destroy one of your units: Deal damage to one enemy unit equal to its armor.",
        "BA: Your enemy discards half of their hand.",
        "BA: Look at your enemy's hand. Discard 1 ship.",
        "BA: Draw 1 card. Your walkers get +1 armor.",
    ] {
        assert_eq!(kinds(text), [RemarkKind::OtherReading], "{text}");
    }
}

#[test]
fn a_keyword_that_no_card_has_is_pointed_out() {
    for (text, keyword) in [
        ("BA: Destroy one enemy zeppelin unit.", "zeppelin"),
        ("T: Any unit gains the Zeppelin keyword.", "zeppelin"),
        ("+1 armor while at a swamp sector.", "swamp"),
    ] {
        assert_eq!(kinds(text), [RemarkKind::UnknownKeyword], "{text}");
        assert_eq!(read(text).unheard_keywords, [keyword], "{text}");
    }
}

#[test]
fn a_keyword_is_read_back_as_the_cards_print_it() {
    let mut reader = reader();
    let reading = reader.read_text("Sky Wolves units get +1 armor.", Place::Ability, false);
    assert_eq!(
        reader.describe(&reading.abilities[0]),
        "Always: each sky wolves unit gets +1 armor."
    );
}
