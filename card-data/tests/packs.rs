//! The bundled games hold what the docs say they hold.

use muster_card_data::{
    Card, GameId, Provenance,
    ability::Place,
    check,
    language::{Reader, tree::*},
    packs::{self, Pack},
};
use std::collections::{BTreeMap, BTreeSet};

fn horus_heresy() -> &'static Pack {
    packs::of(&GameId::horus_heresy()).unwrap()
}

fn practice() -> impl Iterator<Item = &'static Card> {
    horus_heresy()
        .pool
        .cards()
        .iter()
        .filter(|card| card.provenance == Provenance::Practice)
}

fn tally<'a>(values: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, usize> {
    values.fold(BTreeMap::new(), |mut counts, value| {
        *counts.entry(value).or_default() += 1;
        counts
    })
}

#[test]
fn every_bundled_ability_is_understood() {
    let pool = &horus_heresy().pool;
    let mut reader = Reader::new(pool);
    let mut faults = Vec::new();
    for card in pool.cards() {
        for place in Place::BOTH {
            let reading = reader.read(card, place);
            faults.extend(
                reading
                    .misread
                    .iter()
                    .map(|misread| format!("{}: {}", misread.text, misread.message)),
            );
            faults.extend(
                reading
                    .unheard_keywords
                    .iter()
                    .map(|keyword| format!("{}: no card is {keyword}", card.name)),
            );
            assert_eq!(
                place.text_of(card).is_some(),
                reading.abilities.len() + reading.misread.len() > 0
            );
        }
    }
    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn the_practice_set_has_every_side_type_and_timing() {
    let playable: Vec<&Card> = practice().filter(|card| card.kind() != Some("sector")).collect();
    assert!(playable.len() >= 120, "{} cards", playable.len());
    let combinations: BTreeSet<_> = playable.iter().map(|card| (card.text("side"), card.kind())).collect();
    assert_eq!(combinations.len(), 3 * 3);

    let mut reader = Reader::new(&horus_heresy().pool);
    let abilities = playable
        .iter()
        .flat_map(|card| Place::BOTH.map(|place| reader.read(card, place).abilities))
        .flatten();
    let timings = abilities.filter_map(|ability| match ability {
        Ability::Timed(timed) => Some(std::mem::discriminant(&timed.timing)),
        _ => None,
    });
    assert_eq!(
        timings.collect::<std::collections::HashSet<_>>().len(),
        7,
        "six timings, and set-up"
    );
}

#[test]
fn no_practice_card_has_an_unknown_value() {
    for card in practice() {
        assert!(card.values.keys().all(|field| !card.is_unknown(field)), "{}", card.name);
    }
}

#[test]
fn stronger_units_have_lower_die_numbers() {
    let strength = |card: &Card| {
        // A d6 counts as 3.
        let stat = |field| card.number(field).unwrap_or(3);
        2 * stat("flags") + stat("firepower") + stat("assault") + stat("armor")
    };
    let mean_at = |die| {
        let units = practice().filter(|card| card.kind() == Some("unit") && card.number("die") == Some(die));
        let strengths: Vec<i64> = units.map(strength).collect();
        strengths.iter().sum::<i64>() as f64 / strengths.len() as f64
    };
    let means = [1, 2, 3, 4, 5, 6].map(mean_at);
    assert!(means.is_sorted_by(|low, high| low > high), "{means:?}");
}

#[test]
fn there_are_two_planets_of_three_sectors() {
    let planets = tally(practice().filter_map(|card| card.text("planet")));
    assert_eq!(planets.into_values().collect::<Vec<_>>(), [3, 3]);
}

#[test]
fn there_are_three_legal_sample_decks_a_side() {
    let Pack { pool, decks, .. } = horus_heresy();
    let sides = decks.iter().map(|deck| {
        assert_eq!(check(pool, deck).violations, [], "{}", deck.name);
        deck.entries
            .iter()
            .filter_map(|entry| pool.card_of(entry)?.text("side"))
            .find(|side| *side != "unaligned")
            .unwrap()
    });
    assert_eq!(tally(sides), BTreeMap::from([("loyalist", 3), ("traitor", 3)]));
}

#[test]
fn rulebook_cards_have_only_the_values_that_the_rulebook_gives() {
    let pool = &horus_heresy().pool;
    let numbers = |name: &str| {
        let card = pool.named(name).next().unwrap();
        assert_eq!(card.provenance, Provenance::Rulebook);
        assert!(
            ["side", "die", "keywords", "command"]
                .iter()
                .all(|field| card.is_unknown(field))
        );
        ["flags", "firepower", "assault", "speed", "armor"].map(|field| card.number(field))
    };
    assert_eq!(numbers("Tactical Squad"), [None, Some(3), None, Some(2), Some(3)]);
    assert_eq!(numbers("Bike Squad"), [None, None, None, Some(3), Some(2)]);
    assert_eq!(numbers("Ultramarine Dreadnought"), [None, None, None, None, Some(3)]);
    assert_eq!(numbers("Abbaddon"), [None; 5]);
}

#[test]
fn iron_sky_has_what_its_box_holds_and_marks_what_the_rulebook_does_not_give() {
    let Pack { pool, decks, .. } = packs::of(&GameId::iron_sky()).unwrap();
    let of = |provenance| pool.cards().iter().filter(move |card| card.provenance == provenance);
    let printed = [
        ("command", 10),
        ("commander", 6),
        ("secret operation", 16),
        ("special command", 16),
    ];
    assert_eq!(tally(of(Provenance::Rulebook).filter_map(Card::kind)), printed.into());
    for card in of(Provenance::Rulebook).filter(|card| card.number("cost").is_some_and(|cost| cost > 0)) {
        assert_eq!(card.provenance_of("cost"), Provenance::Practice, "{}", card.name);
    }
    let copies = of(Provenance::Practice)
        .flat_map(|card| (0..card.number("in_deck").unwrap_or(0)).filter_map(|_| card.text("commander")));
    assert_eq!(Vec::from_iter(tally(copies).into_values()), [15; 6]);
    let each = |kind, field| {
        tally(
            of(Provenance::Practice)
                .filter(|card| card.kind() == Some(kind))
                .filter_map(|card| card.text(field)),
        )
    };
    assert_eq!(each("combat", "faction"), [("Reich", 48), ("UWC", 48)].into());
    assert_eq!(
        each("territory", "continent"),
        [("America", 7), ("Asia", 7), ("Europe", 7)].into()
    );
    assert!(decks.len() == 6 && decks.iter().all(|deck| check(pool, deck).legal));
    assert_eq!(pool.named("Fortifications").count(), 2, "one for each faction");
    assert_eq!(pool.named("Fortifications (Reich)").count(), 1);
}

#[test]
fn spheres_and_the_wargame_have_what_their_rulebooks_list_and_leave_the_rest_unknown() {
    let [spheres, wargame] = [GameId::spheres(), GameId::wargame()].map(|game| packs::of(&game).unwrap());
    let kinds = |pack: &'static Pack| tally(pack.pool.cards().iter().filter_map(Card::kind));
    assert_eq!(
        kinds(spheres),
        [
            ("base turn", 1),
            ("bonus turn", 7),
            ("chart", 1),
            ("special", 13),
            ("start location", 18)
        ]
        .into()
    );
    assert_eq!(
        kinds(wargame),
        [("air unit", 5), ("land unit", 5), ("sea unit", 5), ("technology", 12)].into()
    );
    assert!(
        spheres
            .pool
            .named("Infrastructure")
            .all(|card| card.is_unknown("effect"))
    );
    assert!(
        [spheres, wargame]
            .iter()
            .all(|pack| pack.decks.iter().all(|deck| check(&pack.pool, deck).legal))
    );
}
