//! The listed wordings, and the examples in the manual.

use crate::{assert_none, lines, read, reader};
use muster_card_data::{
    ability::Place,
    language::{Reader, tree::Ability},
};

/// What a line's wordings all mean, or how one of them falls short.
fn meaning_of(reader: &mut Reader, line: &str, may_have_remarks: bool) -> Result<Vec<Ability>, String> {
    let mut first = None;
    for text in line.split(" == ") {
        let reading = reader.read_text(text, Place::Ability, false);
        if let Some(misread) = reading.misread.first() {
            return Err(format!("{text}  {}", misread.message));
        }
        if !may_have_remarks && !reading.remarks.is_empty() {
            return Err(format!("{text}  {}", reading.remarks[0].message));
        }
        if *first.get_or_insert_with(|| reading.abilities.clone()) != reading.abilities {
            return Err(format!("{text}  differs from the first wording"));
        }
    }
    Ok(first.unwrap())
}

#[test]
fn the_rulebooks_wordings_are_understood_and_their_variants_mean_the_same() {
    let lines = lines(include_str!("../data/understood.txt"));
    let faults: Vec<String> = lines
        .filter_map(|line| meaning_of(&mut Reader::default(), line, true).err())
        .collect();
    assert_none(&faults);
}

#[test]
fn further_wordings_mean_the_same_as_their_variants_and_differ_from_the_rest() {
    let mut reader = reader();
    let mut earlier: Vec<(&str, Vec<Ability>)> = Vec::new();
    let mut faults = Vec::new();
    for line in lines(include_str!("../data/understood-more.txt")) {
        match meaning_of(&mut reader, line, false) {
            Ok(meaning) => {
                if let Some((twin, _)) = earlier.iter().find(|(_, other)| *other == meaning) {
                    faults.push(format!("{line}  means the same as  {twin}"));
                }
                earlier.push((line, meaning));
            }
            Err(fault) => faults.push(fault),
        }
    }
    assert_none(&faults);
}

#[test]
fn the_manuals_examples_are_read_as_their_section_says() {
    let mut faults = Vec::new();
    let mut examples = 0;
    for section in include_str!("../../../docs/abilities.md").split("\n## ") {
        let heading = section.lines().next().unwrap();
        for text in section
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|code| code.ends_with(['.', '"']))
        {
            examples += 1;
            let reading = read(text);
            let is_as_said = match heading {
                "What it cannot say" => reading.abilities.is_empty(),
                "Remarks" => reading.misread.is_empty() && !reading.remarks.is_empty(),
                _ => reading.misread.is_empty() && reading.remarks.is_empty(),
            };
            if !is_as_said {
                faults.push(format!("{text}  {:?} {:?}", reading.misread, reading.remarks));
            }
        }
    }
    assert_none(&faults);
    assert!(examples > 80, "only {examples} examples were found");
}

#[test]
fn several_abilities_on_a_card_stay_apart() {
    let count = |text| read(text).abilities.len();
    assert_eq!(
        count("Unique. +1 armor vs. vehicles. BA: Draw 1 card. T: Any unit gets +1 armor. Draw 1 card."),
        4
    );
    assert_eq!(count("BA: Draw 1 card. This unit cannot be blocked."), 2);
    assert_eq!(count("T: Any unit gets +1 armor.\nYour units get +1 speed."), 2);
    assert_eq!(count("T: Any unit gets\n+1 armor."), 1, "a wrapped line");
}

#[test]
fn each_ability_knows_where_it_stands_in_the_text() {
    let text = "Unique.\nBA: Dance.\nBA: Destory one ship. Draw 1 card.\n+1 armour vs. walkers";
    let stretches: Vec<&str> = read(text).spans.into_iter().map(|span| &text[span]).collect();
    assert_eq!(
        stretches,
        ["Unique.", "BA: Destory one ship. Draw 1 card.", "+1 armour vs. walkers"]
    );
}
