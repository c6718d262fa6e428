//! The deck checker, against the construction rules as the rulebooks give them.

use muster_card_data::{Deck, DeckEntry, GameId, Legality, check, packs};

fn checked(game: &str, start: &[DeckEntry], lines: &[(u32, &str)]) -> Legality {
    let pool = &packs::of(&GameId::new(game)).unwrap().pool;
    let mut deck = Deck::new("Test", GameId::new(game));
    deck.entries.extend_from_slice(start);
    deck.entries
        .extend(lines.iter().map(|&(count, name)| DeckEntry::named(name, count, "main")));
    pool.resolve(&mut deck);
    check(pool, &deck)
}

/// A legal loyalist deck of 60, with `lines` added.
fn iron_line_with(lines: &[(u32, &str)]) -> Legality {
    let decks = &packs::of(&GameId::horus_heresy()).unwrap().decks;
    checked(
        "horus-heresy",
        &decks.iter().find(|deck| deck.name == "Iron Line").unwrap().entries,
        lines,
    )
}

fn faults(legality: &Legality) -> Vec<(&str, Vec<&str>)> {
    legality
        .violations
        .iter()
        .map(|violation| {
            (
                violation.rule.as_str(),
                violation.cards.iter().map(String::as_str).collect(),
            )
        })
        .collect()
}

#[test]
fn sixty_cards_are_a_minimum_not_a_size() {
    assert!(iron_line_with(&[]).legal);
    let larger = iron_line_with(&[(4, "Planetary Militia")]);
    assert_eq!((larger.legal, larger.size), (true, 64));
    let short = checked("horus-heresy", &[], &[(4, "Planetary Militia")]);
    assert_eq!(faults(&short), [("min-size", vec![])]);
    assert!(short.violations[0].message.contains("Add 56 more"));
}

#[test]
fn copies_add_up_over_lines_and_spellings() {
    let legality = iron_line_with(&[(3, "Planetary Militia"), (2, "planetary  MILITIA")]);
    assert_eq!(faults(&legality), [("max-copies", vec!["Planetary Militia"])]);
    assert!(legality.violations[0].message.contains("Remove 1"));
    let aliases = iron_line_with(&[(3, "Tactical Squad"), (2, "Space Marine Tactical Squad")]);
    assert_eq!(faults(&aliases)[0], ("max-copies", vec!["Space Marine Tactical Squad"]));
}

#[test]
fn unique_does_not_limit_deck_building() {
    assert!(iron_line_with(&[(4, "Captain Tamsin Vey")]).legal);
}

#[test]
fn every_violation_is_reported_at_once_with_its_cards() {
    let lines = [
        (5, "Palisade Riflemen"),
        (1, "Hive Mob"),
        (1, "Slag Causeway"),
        (1, "Riflemen Palisade"),
        (1, "Bike Squad"),
    ];
    let legality = checked("horus-heresy", &[], &lines);
    assert_eq!(
        faults(&legality),
        [
            ("min-size", vec![]),
            ("max-copies", vec!["Palisade Riflemen"]),
            ("alignment", vec!["Hive Mob"]),
            ("sector-in-deck", vec!["Slag Causeway"]),
            ("unknown-card", vec!["Riflemen Palisade"]),
            ("incomplete-card", vec!["Bike Squad"]),
        ]
    );
    assert!(
        legality.violations[4]
            .message
            .contains("Did you mean Palisade Riflemen?")
    );
    assert!(legality.violations[5].message.contains("its side"));
}

#[test]
fn an_even_split_of_sides_names_both() {
    let legality = checked(
        "horus-heresy",
        &[],
        &[(2, "Palisade Riflemen"), (2, "Hive Mob"), (4, "Supply Dump")],
    );
    assert_eq!(
        faults(&legality)[1],
        ("alignment", vec!["Hive Mob", "Palisade Riflemen"])
    );
}

/// The rules that a Reich deck of Infantry Commands and nine Combat cards breaks, with `lines` added.
fn broken_by_infantry_with(lines: &[(u32, &str)]) -> Vec<String> {
    let combat: Vec<String> = (1..=9).map(|number| format!("Reich Balanced {number}")).collect();
    let start = combat
        .iter()
        .map(|name| (1, name.as_str()))
        .chain([(7, "Infantry Levy"), (7, "Infantry March")]);
    let legality = checked("iron-sky", &[], &start.chain(lines.iter().copied()).collect::<Vec<_>>());
    legality
        .violations
        .into_iter()
        .map(|violation| violation.rule)
        .collect()
}

#[test]
fn an_iron_sky_deck_has_fifteen_commands_of_one_commander_and_ten_different_combat_cards() {
    let command = (1, "Infantry Drop");
    let combat = (1, "Reich Cautious 1");
    assert_eq!(broken_by_infantry_with(&[command, combat]), [""; 0]);
    assert_eq!(broken_by_infantry_with(&[]), ["command-count", "combat-count"]);
    assert_eq!(broken_by_infantry_with(&[(1, "Artillery Drop"), combat]), ["commander"]);
    assert_eq!(
        broken_by_infantry_with(&[command, (1, "Reich Balanced 1")]),
        ["combat-copies"]
    );
    assert_eq!(broken_by_infantry_with(&[command, (1, "UWC Balanced 1")]), ["faction"]);
}

#[test]
fn an_iron_sky_deck_has_none_or_two_special_commands_and_one_secret_operation_at_most() {
    let with = |lines: &[(u32, &str)]| {
        broken_by_infantry_with(&[&[(1, "Infantry Drop"), (1, "Reich Cautious 1")], lines].concat())
    };
    assert_eq!(
        with(&[(1, "Fortifications"), (1, "Cadre"), (1, "Dominion")]),
        [""; 0],
        "the Reich's Fortifications is meant"
    );
    assert_eq!(with(&[(1, "Nuke")]), ["faction", "special-command-count"]);
    assert_eq!(with(&[(2, "Cadre")]), ["special-command-copies"]);
    assert_eq!(
        with(&[(1, "Dominion"), (1, "Mastery of Space")]),
        ["secret-operation-count"]
    );
    assert_eq!(with(&[(1, "Great Plains")]), ["board-in-deck"]);
}

/// The rules that a list breaks, given some terms.
fn broken(game: GameId, terms: &[(&str, u32)], lines: &[(u32, &str, &str)]) -> Vec<String> {
    let pool = &packs::of(&game).unwrap().pool;
    let mut deck = Deck::new("Test", game);
    deck.entries.extend(
        lines
            .iter()
            .map(|&(count, name, section)| DeckEntry::named(name, count, section)),
    );
    for &(name, number) in terms {
        deck.set_term(name, Some(number));
    }
    pool.resolve(&mut deck);
    check(pool, &deck)
        .violations
        .into_iter()
        .map(|violation| violation.rule)
        .collect()
}

#[test]
fn a_share_of_the_turn_deck_is_two_base_cards_and_one_for_each_oil_field_up_to_seven() {
    let names: Vec<String> = (1..=7).map(|number| format!("Bonus Turn +{number}")).collect();
    let share = |base, bonus, terms: &[(&str, u32)]| {
        let lines = names
            .iter()
            .take(bonus)
            .map(|name| (1, name.as_str(), "main"))
            .chain([(base, "Base Turn", "main"), (1, "Tokyo", "Held")]);
        broken(GameId::spheres(), terms, &lines.collect::<Vec<_>>())
    };
    for (bonus, terms) in [
        (2, &[("oil fields", 2)][..]),
        (7, &[("oil fields", 9)]),
        (0, &[("oil fields", 1), ("round", 1)]),
        (4, &[]),
    ] {
        assert_eq!(share(2, bonus, terms), [""; 0]);
    }
    assert_eq!(share(3, 1, &[("oil fields", 2)]), ["base-turns", "bonus-turns"]);
    assert_eq!(share(2, 1, &[("oil fields", 1), ("round", 1)]), ["first-round"]);
}

#[test]
fn a_force_keeps_to_its_budget_its_technologies_and_its_ships() {
    let force = |terms: &[(&str, u32)], lines: &[(u32, &str)]| {
        broken(
            GameId::wargame(),
            terms,
            &lines
                .iter()
                .map(|&(count, name)| (count, name, "main"))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(
        force(&[("population", 8), ("steel", 4)], &[(3, "Infantry"), (2, "Tanks")]),
        [""; 0]
    );
    assert_eq!(
        force(&[("population", 7), ("steel", 3)], &[(3, "Infantry"), (2, "Tanks")]),
        ["population", "steel"]
    );
    assert_eq!(force(&[("steel", 3)], &[(1, "Carrier")]), ["steel"]);
    assert_eq!(
        force(&[("steel", 2)], &[(1, "Carrier"), (1, "Escort Carriers")]),
        [""; 0]
    );
    assert_eq!(
        force(&[("uranium", 15)], &[(1, "Nuclear Warhead"), (1, "Nuclear Warheads")]),
        ["uranium", "technology"]
    );
    let carrier = |missiles| {
        force(
            &[],
            &[
                (1, "Carrier"),
                (4, "Fighter"),
                (missiles, "Cruise Missile"),
                (1, "Cruise Missiles"),
            ],
        )
    };
    assert_eq!([4, 5].map(carrier), [vec![], vec!["capacity"]]);
    assert_eq!(
        [6, 7].map(|tanks| force(&[], &[(1, "Transport"), (tanks, "Tank")])),
        [vec![], vec!["capacity"]]
    );
    assert_eq!(
        broken(
            GameId::wargame(),
            &[],
            &[(1, "Destroyer", "main"), (9, "Tank", "Ashore")]
        ),
        [""; 0]
    );
}
