//! The tree and reader of release 1, as a program written against them sees them.

#![allow(deprecated)]

use muster_card_data::{
    ability::{Label, Place, Reader, Reading, tree::*},
    language,
};

fn read(text: &str) -> Reading {
    Reader::default().read_text(text, Place::Ability, false)
}

fn timed(text: &str) -> Timed {
    match read(text).abilities.as_slice() {
        [Ability::Timed(timed)] => timed.clone(),
        other => panic!("{text}: {other:?}"),
    }
}

/// Whether the present reader understands the text, and the first tree still cannot express it.
fn is_beyond_the_first_tree(text: &str) -> bool {
    let mut reader = language::Reader::default();
    let reading = reader.read_text(text, Place::Ability, false);
    assert_eq!(reading.misread, [], "{text}");
    let face = read(text);
    let fits = reading.abilities.iter().all(|ability| reader.fits_first_tree(ability));
    assert_eq!(fits, face.misread.is_empty(), "{text}");
    !fits && face.abilities.is_empty() && face.misread[0].text == text
}

#[test]
fn costs_keep_their_printed_order() {
    let ability = timed("BA Lock 2 of your charging units, (3+): Destroy up to three enemy units.");
    let units = |owner, qualities| Filter {
        zone: Zone::Play,
        owner: Some(owner),
        kinds: Kind::Unit.into(),
        qualities,
    };
    let chosen = |count, up_to, filter| {
        Target::Chosen(Choice {
            count: Amount::fixed(count),
            up_to,
            chooser: Who::You,
            filter,
        })
    };
    let charging = units(Who::You, vec![Quality::Position(Position::Charging)]);
    assert_eq!(
        ability.costs,
        [
            Cost::Pay(Effect::Change(chosen(2, false, charging), Change::Lock)),
            Cost::Test(Amount::fixed(3))
        ]
    );
    assert_eq!(
        ability.effects,
        [Effect::Change(
            chosen(3, true, units(Who::Enemy, vec![])),
            Change::Destroy
        )]
    );
}

#[test]
fn that_is_the_card_last_named() {
    let ability = timed("BA: Choose an enemy unit. Lock it.");
    assert_eq!(
        ability.effects[1],
        Effect::Change(Target::Known(Referent::That), Change::Lock)
    );
}

#[test]
fn a_reaction_says_which_of_its_cards_is_that() {
    let trigger = |text| match timed(text).timing {
        Timing::Reaction { trigger, .. } => (trigger.deeds, trigger.that_is_doer),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        trigger("R: After an enemy unit shoots one of your units, lock that enemy unit."),
        (Deed::Shoot.into(), true)
    );
    assert_eq!(
        trigger("R: When one of your units shoots an enemy unit, lock that enemy unit."),
        (Deed::Shoot.into(), false)
    );
}

#[test]
fn a_card_that_that_would_not_have_meant_is_not_understood() {
    assert!(is_beyond_the_first_tree(
        "R: When an enemy unit shoots, lock one of your units and destroy that enemy unit."
    ));
    assert!(is_beyond_the_first_tree(
        "BA: Your enemy discards 1 card at random. If it is an asset, draw 2 cards."
    ));
    assert!(!is_beyond_the_first_tree(
        "R Lock one of your units: When an enemy unit shoots, destroy that enemy unit."
    ));
}

#[test]
fn a_new_effect_is_not_understood_and_takes_no_other_ability_with_it() {
    assert!(is_beyond_the_first_tree(
        "BA: Move one of your units to another sector."
    ));
    let reading = read("Unique. BA: Move one of your units to another sector. T: Any unit gets +1 armor.");
    assert_eq!(reading.abilities, read("Unique. T: Any unit gets +1 armor.").abilities);
    assert_eq!(reading.misread.len(), 1);
}

#[test]
fn labels_are_found_by_their_numbers() {
    let mut reader = Reader::default();
    let reading = reader.read_text("Your units gain the Vehicle keyword.", Place::Ability, false);
    let [Ability::Static(Static { grants, .. })] = reading.abilities.as_slice() else {
        panic!("{reading:?}")
    };
    let [Grant::Gain(keyword)] = grants.as_slice() else {
        panic!("{grants:?}")
    };
    assert_eq!(reader.labels()[keyword.index()], Label::Keyword("vehicle".to_owned()));
}

#[test]
fn descriptions_keep_their_first_wording() {
    let text = "T Lock this unit: Any blocking unit gets +2 armor vs. vehicle units.";
    let expected = "As a tactic: give 1 unit (blocking) of your choice +2 armor against units (Vehicle) \
        for this battle action. First you must lock this card.";
    let mut face = Reader::default();
    let reading = face.read_text(text, Place::Ability, false);
    assert_eq!(face.describe(&reading.abilities[0]), expected);

    let mut reader = language::Reader::default();
    let reading = reader.read_text(text, Place::Ability, false);
    assert_eq!(
        reader.first_description(&reading.abilities[0]).as_deref(),
        Some(expected)
    );
    let grant = language::tree::Grant::Lose(language::tree::LabelId::COUNTERATTACK);
    assert_eq!(
        reader.first_grant_description(&grant).as_deref(),
        Some("the loss of the keyword Counterattack")
    );
    assert_eq!(
        reader.first_grant_description(&language::tree::Grant::LoseAbilities),
        None
    );
}
