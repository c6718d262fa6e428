//! The query language, over a handful of cards whose answers can be worked out by eye.

use muster_card_data::{Card, GameId, Pool, Row, merge, packs};
use muster_db::{Catalog, Error, QueryError, Request, Results, Store};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use std::sync::{Arc, LazyLock};

const TABLE: &str = "\
name|type|armor|keywords|ability|command|number|Shelf Mark
Vâro|unit|3|Infantry|Unique. Counterattack.|T: Any unit gets +1 armour.|12|top
Captain’s Guard|unit|10|Heavy Infantry|BA (3+): Destroy any counterattack unit.||2.5|
Anti-Tank Riﬂes|unit||Infantry||BA: Draw 2 cards.||
Tank|asset|0||BA: Frobnicate.||7b|
Drawing Room|asset|2|?|?||10b|
Guard Tank of the Tank Guard|ship||||E: Your tanks gain 1 flag.||";

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let header = TABLE.lines().next().unwrap();
    let rows: Vec<Row> = TABLE
        .lines()
        .skip(1)
        .map(|line| Row::read(game, 1, header.split('|').zip(line.split('|'))).unwrap())
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    store
        .install_bundled(&[&Pool::new(game.clone(), merge(game, &[], &rows).cards)])
        .unwrap();
    let catalog = store.catalog().unwrap();
    catalog.search(&Request::default()).unwrap();
    catalog
});

fn search(query: &str, adjust: impl FnOnce(&mut Request<'static>)) -> Result<Results<'static>, Error> {
    let mut request = Request::default();
    request.limit = 99;
    adjust(&mut request);
    let mut request: Request = request;
    request.query = query;
    CATALOG.search(&request)
}

fn initials(cards: &[&Card]) -> String {
    cards.iter().map(|card| &card.name[..1]).collect()
}

/// The first letters of the names found, in order.
fn ranked(query: &str) -> Result<String, QueryError> {
    match search(query, |_| {}) {
        Err(Error::Query(error)) => Err(error),
        other => Ok(initials(&other.unwrap().cards)),
    }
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
        ("+", "CV"),
        ("!tank or !\"drawing room\"", "DT"),
        ("tank NOT guard", "AT"),
        ("armor=>3", "CV"),
        ("armor:>3", "C"),
        ("armor:2-3", "DV"),
        ("armor:3..10", "CV"),
        ("number<2.6", "C"),
        ("number:2", ""),
        ("timing:t", "V"),
        ("timing:\"battle action\"", "AC"),
        ("command_timing:ba", "A"),
        ("does:destroys", "C"),
        ("does:armour or does:draw", "AV"),
        ("test<=3", "C"),
        ("test<3", ""),
        ("is:unique", "V"),
        ("is:unplayable", "GT"),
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
        ("armor>big", 6, "compares numbers"),
        ("t:unit", 0, "Did you mean type?"),
        ("does:dance", 5, "does is destroy, damage"),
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

#[test]
fn cards_sort_by_any_field_with_the_unknown_last_and_come_in_pages() {
    let sorted = |sort, offset| {
        initials(
            &search("", |request| {
                request.sort = sort;
                request.offset = offset;
            })
            .unwrap()
            .cards,
        )
    };
    assert_eq!(
        [sorted("armor", 0), sorted("-armor", 0), sorted("-name", 4)],
        ["TDVCAG", "CVDTAG", "CA"]
    );
    let page = search("", |request| {
        request.sort = "armor";
        request.offset = 1;
        request.limit = 2;
    });
    assert_eq!(initials(&page.unwrap().cards), "DV");
    assert_eq!(sorted("number", 0), "CTDVAG");
    assert!(matches!(
        search("", |request| request.sort = "size"),
        Err(Error::Sort(_))
    ));
}

#[test]
fn a_slip_finds_nothing_but_is_mended() {
    let cases = [
        ("gaurd", "guard", "CG"),
        ("gaurd tnak", "guard tank", "G"),
        ("gua type:unit", "guard type:unit", "C"),
        ("drawingroom", "drawing room", "D"),
        ("name:dra", "name:drawing", "D"),
        ("\"room drawing\"", "room drawing", "D"),
    ];
    for (query, mended, near) in cases {
        let results = search(query, |_| {}).unwrap();
        assert_eq!(
            (
                results.total,
                results.mended.as_deref(),
                initials(&results.near).as_str()
            ),
            (0, Some(mended), near)
        );
    }
    assert_eq!(search("zebra", |_| {}).unwrap().mended, None);
}

#[test]
fn matched_words_phrases_and_patterns_are_marked_as_they_are_printed() {
    let marks = |query| search(query, |request| request.marks = true).unwrap().marks;
    assert_eq!(marks("tank -room"), ["Tank", "tanks"]);
    assert_eq!(marks("captains or \"draws 2 card\""), ["Captain’s", "Draw 2 cards"]);
    assert_eq!(marks("/ts \\+1/ type:unit"), ["gets +1"]);
}

static FACETS: LazyLock<[String; 4]> = LazyLock::new(|| ["type", "keyword", "timing", "armor"].map(str::to_owned));

#[test]
fn a_facet_counts_without_its_own_choice_and_writes_the_query() {
    let types = |query| {
        let facet = search(query, |request| request.facets = &*FACETS)
            .unwrap()
            .facets
            .remove(0);
        facet
            .values
            .into_iter()
            .map(|value| format!("{} {} → {}", value.count, value.value, value.query))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        types("varo or room"),
        [
            "1 asset → (varo or room) type=asset",
            "1 unit → (varo or room) type=unit"
        ]
    );
    assert_eq!(
        types("type:unit armor>0"),
        ["1 asset → (type=asset or type=unit) armor>0", "2 unit → armor>0"]
    );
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
    fn choosing_a_facets_first_value_finds_as_many_cards_as_it_counted(query in query()) {
        for facet in search(&query, |request| request.facets = &*FACETS).unwrap().facets {
            if facet.values.iter().any(|value| value.chosen) {
continue;
}
for value in &facet.values {
                prop_assert_eq!(found(&value.query).len(), value.count, "{}", value.query);
            }
        }
    }

    #[test]
    fn any_text_is_answered_or_refused_at_a_real_place(text in "([-()\"/:<>=!?é“ ]|or|and|armor|name|3){0,12}") {
        if let Err(error) = ranked(&text) {
            prop_assert!(error.at <= text.chars().count());
        }
    }
}
