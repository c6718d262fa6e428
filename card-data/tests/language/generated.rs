//! Texts put together at random.

use crate::read;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn words(options: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    select(options)
}

fn target() -> impl Strategy<Value = String> {
    let quantifier = words(&["any", "one", "2", "all", "up to three", "X", "any number of"]);
    let owner = words(&["", "enemy", "friendly"]);
    let state = words(&[
        "",
        "ready",
        "charging",
        "locked",
        "blocking",
        "attacking",
        "non-flag",
        "other",
    ]);
    let keyword = words(&[
        "",
        "infantry",
        "counterattack",
        "non-vehicle",
        "Sky Knight",
        "traitor",
        "infantry or vehicle",
    ]);
    let noun = words(&["unit", "units", "asset", "ships", "card", "units or assets"]);
    let stat = words(&[
        "",
        "with armor 3 or less",
        "with 2 or more flags",
        "with speed less than 4",
    ]);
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
