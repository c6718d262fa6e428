//! The plain English in which an ability is read back.

use muster_card_data::{
    ability::Place,
    language::{Reader, tree::*},
};
use std::collections::HashMap;

fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[test]
fn the_listed_texts_read_back_as_listed() {
    let lines: Vec<&str> = lines(include_str!("data/read_back.txt")).collect();
    let mut faults = Vec::new();
    for pair in lines.chunks(2) {
        let mut reader = Reader::default();
        let reading = reader.read_text(pair[0], Place::Ability, false);
        let told: Vec<String> = reading
            .abilities
            .iter()
            .map(|ability| reader.describe(ability))
            .collect();
        if told.join(" ") != pair[1].trim() {
            faults.push(format!(
                "{}\n  expected {}\n  but read {told:?}",
                pair[0],
                pair[1].trim()
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn abilities_that_differ_never_read_alike() {
    let mut reader = Reader::default();
    let mut seen: HashMap<String, (&str, Ability)> = HashMap::new();
    let mut faults = Vec::new();
    for text in lines(include_str!("data/understood.txt")).flat_map(|line| line.split(" == ")) {
        for ability in reader.read_text(text, Place::Ability, false).abilities {
            let (first_text, first) = seen.entry(reader.describe(&ability)).or_insert((text, ability.clone()));
            if *first != ability {
                faults.push(format!("{first_text}\n{text}\n"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_otherwise_shows_which_if_it_belongs_to() {
    let draw = |count| vec![Effect::Draw(Who::You, Amount::fixed(count))];
    let inner = |otherwise| Effect::If {
        condition: Condition::Acting(Who::You),
        then: draw(1),
        otherwise,
    };
    let outer = |inner, otherwise| Effect::If {
        condition: Condition::Attacker(Who::You),
        then: vec![inner],
        otherwise,
    };
    let told = |effect| Reader::default().describe_effects(&[effect]);
    assert_eq!(
        told(outer(inner(draw(2)), vec![])),
        "if you are the attacker, (if it is your battle action, draw 1 card; otherwise, draw 2 cards)"
    );
    assert_eq!(
        told(outer(inner(vec![]), draw(2))),
        "if you are the attacker, (if it is your battle action, draw 1 card); otherwise, draw 2 cards"
    );
}

#[test]
fn grants_and_rules_are_phrases_for_the_log() {
    let reader = Reader::default();
    assert_eq!(
        reader.describe_grant(&Grant::bonus(Stat::Firepower, Amount::fixed(2))),
        "+2 firepower"
    );
    assert_eq!(
        reader.describe_grant(&Grant::Forbid(Ban::Shoot | Ban::Block)),
        "a ban on shooting or blocking"
    );
    let tactics = Activity::Play {
        kinds: AbilityKind::Tactic.into(),
        from: None,
    };
    assert_eq!(
        reader.describe_rule(&Rule {
            player: None,
            demand: Demand::Forbid(tactics)
        }),
        "no player can play tactics"
    );
}
