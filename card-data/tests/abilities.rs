//! The ability language: what is read, what is refused, and where reading stops.

use muster_card_data::{
    Card, GameId, Row,
    ability::{Place, Reader, Reading, tree::*},
    merge, packs,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn card(kind: &str, place: Place, text: &str) -> Card {
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let row = Row::read(game, 1, [("name", "Test"), ("type", kind), (place.field(), text)]).unwrap();
    merge(game, &[], &[row]).cards.remove(0)
}

fn read_with(reader: &mut Reader, text: &str) -> Reading {
    reader.read(&card("unit", Place::Ability, text), Place::Ability)
}

fn read(text: &str) -> Reading {
    read_with(&mut Reader::default(), text)
}

fn timed(text: &str) -> Timed {
    match read(text).abilities.as_slice() {
        [Ability::Timed(timed)] => timed.clone(),
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn the_listed_wordings_are_understood_and_their_variants_mean_the_same() {
    let mut faults = Vec::new();
    for line in include_str!("data/understood.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut reader = Reader::default();
        let mut first = None;
        for text in line.split(" == ") {
            let reading = read_with(&mut reader, text);
            if let Some(misread) = reading.misread.first() {
                faults.push(format!("{text}  {}", misread.message));
            } else if *first.get_or_insert_with(|| reading.abilities.clone()) != reading.abilities {
                faults.push(format!("{text}  differs from the first wording"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn costs_keep_their_printed_order() {
    let ability = timed("BA Lock 2 of your charging units, (3+): Destroy up to three enemy units.");
    let units = |owner, qualities| Filter { zone: Zone::Play, owner: Some(owner), kinds: Kind::Unit.into(), qualities };
    let chosen =
        |count, up_to, filter| Target::Chosen(Choice { count: Amount::fixed(count), up_to, chooser: Who::You, filter });
    let charging = units(Who::You, vec![Quality::Position(Position::Charging)]);
    assert_eq!(
        ability.costs,
        [Cost::Pay(Effect::Change(chosen(2, false, charging), Change::Lock)), Cost::Test(Amount::fixed(3))]
    );
    assert_eq!(ability.effects, [Effect::Change(chosen(3, true, units(Who::Enemy, vec![])), Change::Destroy)]);
}

#[test]
fn several_abilities_on_a_card_stay_apart() {
    let count = |text| read(text).abilities.len();
    assert_eq!(count("Unique. +1 armor vs. vehicles. BA: Draw 1 card. T: Any unit gets +1 armor. Draw 1 card."), 4);
    assert_eq!(count("BA: Draw 1 card. This unit cannot be blocked."), 2);
    assert_eq!(count("T: Any unit gets +1 armor.\nYour units get +1 speed."), 2);
    assert_eq!(count("T: Any unit gets\n+1 armor."), 1, "a wrapped line");
}

#[test]
fn text_that_is_not_understood_is_reported_with_the_place() {
    let cases = [
        ("BA: Destroy one enemy unit on Tuesdays.", "Tuesdays.", ""),
        ("BA: Sing a song.", "Sing a song.", "expected an effect"),
        ("BA: Destroy one enemy unit and eat a sandwich.", "eat a sandwich.", ""),
        ("BA: Destroy one damaged enemy unit.", "damaged enemy unit.", "expected unit"),
        ("BA: Destroy the weakest enemy unit.", "weakest enemy unit.", ""),
        ("BA: Destroy one enemy infantry quickly.", "quickly.", ""),
        ("BA: Destroy all hope.", "hope.", ""),
        ("T: Any unit gets +1 courage.", "courage.", "firepower, assault, speed, armor or flags"),
        ("T: Any unit gets +1", "", "the end"),
        ("BA Pray: Draw 1 card.", "Pray: Draw 1 card.", "a cost"),
        ("BA: Lock it.", "it.", "no card has been mentioned"),
        ("R: Draw 1 card.", "R: Draw 1 card.", "must say when"),
        ("T: Add 1 to your roll.", "Add 1 to your roll.", "only a modifier"),
        ("BA: Infiltrate a unit.", "a unit.", "where the card comes from"),
        ("BA: Draw 9000 cards.", "9000 cards.", "up to 250"),
        ("Destroy one enemy unit.", "Destroy one enemy unit.", "BA, T, R, M, A or E"),
        ("T: Any unit has 0 firepower.", "has 0 firepower.", "cannot be set"),
        ("BA: Lock one ship and one unit. Destroy them.", "them.", "each of the cards"),
        ("BA: Your enemy discards 1 card or loses 1 flag.", "or loses 1 flag.", "only the player"),
        ("BA: Return one enemy unit to your hand.", "one enemy unit to your hand.", "owner's hand"),
        ("M: Add 1 to your roll or subtract 1 from your enemy's roll.", ".", "one modifier"),
        ("E: Destroy the attacking unit.", "the attacking unit.", "no attack"),
        ("+1 armor. Only playable while you have a ship.", "+1 armor. Only playable while you have a ship.", "timing"),
        ("+d6 armor.", "d6 armor.", "cannot roll"),
    ];
    let mut faults = Vec::new();
    for (text, rest, reason) in cases {
        let reading = read(text);
        assert_eq!(reading.abilities, [], "{text}");
        let misread = &reading.misread[0];
        if misread.text != text || &text[misread.at..] != rest || !misread.message.contains(reason) {
            faults.push(format!("{misread:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_misread_sentence_takes_its_whole_ability_and_no_other() {
    let reading = read("Counterattack. BA: Draw 2 cards. Then dance. T: Any unit gets +1 armor.");
    assert_eq!(reading.abilities, read("Counterattack. T: Any unit gets +1 armor.").abilities);
    assert_eq!(reading.misread.len(), 1);
    assert_eq!(reading.misread[0].text, "BA: Draw 2 cards. Then dance.");
}

#[test]
fn a_keyword_that_no_card_has_is_read_and_pointed_out() {
    let reading = read("BA: Destroy one enemy infantery unit.");
    assert_eq!((reading.abilities.len(), reading.unheard_keywords), (1, vec!["infantery".to_owned()]));
}

#[test]
fn what_cannot_be_played_from_its_place_is_refused() {
    let refused = |kind, place, text| Reader::default().read(&card(kind, place, text), place).misread.len() == 1;
    assert!(refused("unit", Place::Command, "A: Draw 2 cards."));
    assert!(refused("unit", Place::Command, "+1 armor vs. infantry units."));
    assert!(refused("unit", Place::Command, "T: This unit gets +1 armor."));
    assert!(refused("sector", Place::Ability, "BA Lock this card: Draw 1 card."));
    assert!(!refused("unit", Place::Command, "BA: Infiltrate this unit."));
}

fn words(options: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    select(options)
}

fn target() -> impl Strategy<Value = String> {
    let quantifier = words(&["any", "one", "2", "all", "up to three", "X", "any number of"]);
    let owner = words(&["", "enemy", "friendly"]);
    let state = words(&["", "ready", "charging", "locked", "blocking", "attacking", "non-flag", "other"]);
    let keyword =
        words(&["", "infantry", "counterattack", "non-vehicle", "Sky Knight", "traitor", "infantry or vehicle"]);
    let noun = words(&["unit", "units", "asset", "ships", "card", "units or assets"]);
    let stat = words(&["", "with armor 3 or less", "with 2 or more flags", "with speed less than 4"]);
    (quantifier, owner, state, keyword, noun, stat).prop_map(|(a, b, c, d, e, f)| [a, b, c, d, e, f].join(" "))
}

fn effect() -> impl Strategy<Value = String> {
    let on_cards = words(&[
        "destroy {}",
        "lock {}",
        "rally {}",
        "charge {}",
        "{} gets +2 armor",
        "{} get -d6 firepower",
        "{} gains counterattack",
        "{} gets +1 speed vs. infantry units",
        "deal 2 damage to {}",
        "return {} to its owner's hand",
    ]);
    let plain = words(&[
        "draw 2 cards",
        "your enemy discards d6 cards",
        "gain 1 flag",
        "your enemy loses X flags",
        "infiltrate up to 2 infantry units from your discard pile",
        "discard the top card of your deck",
    ]);
    prop_oneof![
        (on_cards, target()).prop_map(|(form, target)| form.replace("{}", &target)),
        plain.prop_map(str::to_owned)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_forms_combine_freely(
        head in words(&["BA", "T", "A", "E", "M"]),
        costs in words(&["", "(4+)", "Lock this unit", "Discard 1 card, (X+)", "Lock 2 of your ready units, discard 2 cards"]),
        effects in prop::collection::vec(effect(), 1..3),
        joint in words(&[" and ", ", then ", ". ", " or "]),
        condition in words(&["", " if you have a ready unit", " unless this unit is locked", " if your enemy has 3 or more cards in hand"]),
        rider in words(&["", " Unlimited.", " Only playable while you have a ship.", " Not playable while this unit has armor 4 or more."]),
    ) {
        let text = format!("{head} {costs}: {}{condition}.{rider}", effects.join(joint));
        let reading = read(&text);
        prop_assert!(reading.misread.is_empty(), "{text}\n{:?}", reading.misread);
        prop_assert_eq!(read(&text.to_uppercase().replace("ARMOR", "ARMOUR")).abilities, reading.abilities);
    }

    #[test]
    fn a_stray_word_is_never_swallowed(effect in effect(), at in any::<prop::sample::Index>()) {
        let mut words: Vec<&str> = effect.split_whitespace().collect();
        words.insert(at.index(words.len() + 1), "zebra");
        let reading = read(&format!("BA: {}.", words.join(" ")));
        prop_assert!(reading.abilities.is_empty() || reading.unheard_keywords.iter().any(|keyword| keyword.contains("zebra")), "{words:?}");
    }

    #[test]
    fn any_text_is_read_or_reported_at_a_real_place(
        pieces in prop::collection::vec(prop_oneof![effect(), "\\PC{0,6}", words(&["BA:", "R:", "M (", ".", "\n", "if", "it", "X =", "'s"]).prop_map(str::to_owned)], 0..8),
    ) {
        for misread in read(&pieces.join(" ")).misread {
            prop_assert!(misread.text.is_char_boundary(misread.at));
        }
    }
}
