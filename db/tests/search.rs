//! The query language, over a handful of cards whose answers can be worked out by eye.

use muster_card_data::{GameId, Pool, Row, merge, packs};
use muster_db::{Catalog, QueryError, Store};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use std::sync::{Arc, LazyLock};

const TABLE: &str = "\
name|type|armor|keywords|ability|command|number|Shelf Mark
Vâro|unit|3|Infantry|Unique. Counterattack.|T: Any unit gets +1 armour.|12|top
Captain’s Guard|unit|10|Heavy Infantry|BA: Destroy any counterattack unit.||2|
Anti-Tank Riﬂes|unit||Infantry||BA: Draw 2 cards.||
Tank|asset|0||||7b|
Drawing Room|asset|2|?|?|||
Guard Tank of the Tank Guard|ship||||E: Your tanks gain 1 flag.||";

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let header = TABLE.lines().next().unwrap();
    let rows: Vec<Row> =
        TABLE.lines().skip(1).map(|line| Row::read(game, 1, header.split('|').zip(line.split('|'))).unwrap()).collect();
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    store.install_bundled(&[&Pool::new(game.clone(), merge(game, &[], &rows).cards)]).unwrap();
    let catalog = store.catalog().unwrap();
    catalog.search("tank", None).unwrap().unwrap();
    catalog
});

/// The first letters of the names found, in order.
fn ranked(query: &str) -> Result<String, QueryError> {
    Ok(CATALOG.search(query, None).unwrap()?.iter().map(|card| &card.name[..1]).collect())
}

fn found(query: &str) -> String {
    let mut initials: Vec<char> = ranked(query).unwrap().chars().collect();
    initials.sort_unstable();
    initials.into_iter().collect()
}

#[test]
fn each_form_of_query_finds_its_cards() {
    let cases = [
        ("", "ACDGTV"),
        ("VARO", "V"),
        ("captain's", "C"),
        ("rifles", "A"),
        ("draws", "AD"),
        ("armor", "V"),
        ("guard tank", "G"),
        ("guard and tank", "G"),
        ("\"tank guard\"", "G"),
        ("\"cards draw\"", ""),
        ("anti-tank", "A"),
        ("varo OR room", "DV"),
        ("guard tank or varo", "GV"),
        ("guard (tank or captain)", "CG"),
        ("tank -guard", "AT"),
        ("-text:zzzz", "ACDGTV"),
        ("-(tank or guard)", "DV"),
        ("text:tank", "G"),
        ("name:draw", "D"),
        ("name=tank", "T"),
        ("type:asset", "DT"),
        ("type!=asset", "ACGV"),
        ("keyword:counterattack", "V"),
        ("keyword:unique", "V"),
        ("keyword:infantry", "ACV"),
        ("armor:3", "V"),
        ("armor>2", "CV"),
        ("armour <= 2", "DT"),
        ("armor=0", "T"),
        ("armor!=3", "CDT"),
        ("armor:?", "A"),
        ("number>=3", "V"),
        ("shelf_mark:top", "V"),
        ("/^tank$/", "T"),
        ("command:/draw \\d CARDS\\.$/", "A"),
        ("+", "V"),
    ];
    for (query, expected) in cases {
        assert_eq!(found(query), expected, "{query}");
    }
}

#[test]
fn the_exact_name_comes_first_and_names_come_before_text() {
    assert!(ranked("tank").unwrap().starts_with('T'));
    assert_eq!(ranked("draw").unwrap(), "DA");
}

#[test]
fn a_fault_is_placed_and_named() {
    let cases = [
        ("tank colour:red", 5, "no field \"colour\""),
        ("armor>big", 6, "whole numbers"),
        ("type:", 5, "needs a value"),
        ("é (tank", 2, "never closed"),
        ("tank)", 4, "closes no"),
        ("\"tank", 0, "never closed"),
        ("tank or", 7, "missing"),
        ("/(/", 0, "not valid"),
    ];
    for (query, at, words) in cases {
        let error = ranked(query).unwrap_err();
        assert!(error.at == at && error.message.contains(words), "{query}: {error:?}");
    }
    assert!(ranked(&"(".repeat(500)).unwrap_err().message.contains("nests"));
}

fn query() -> impl Strategy<Value = String> {
    let terms = &[
        "tank",
        "\"any unit\"",
        "armor>2",
        "armor!=3",
        "type:unit",
        "keyword:infantry",
        "text:draw",
        "/^c/",
        "ability:?",
    ][..];
    select(terms).prop_map(str::to_owned).prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), inner, select(&["({a} {b})", "({a} or {b})", "-{a}"][..]))
            .prop_map(|(a, b, form)| form.replace("{a}", &a).replace("{b}", &b))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_query_and_its_negation_split_the_cards_in_two(query in query()) {
        let mut both: Vec<char> = (found(&query) + &found(&format!("-{query}"))).chars().collect();
        both.sort_unstable();
        prop_assert_eq!(both.into_iter().collect::<String>(), "ACDGTV");
    }

    #[test]
    fn any_text_is_answered_or_refused_at_a_real_place(text in "([-()\"/:<>=!?é“ ]|or|and|armor|name|3){0,12}") {
        if let Err(error) = ranked(&text) {
            prop_assert!(error.at <= text.chars().count());
        }
    }
}
