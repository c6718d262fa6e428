//! Deck lists in every format, and as people type them.

#[path = "../common/mod.rs"]
mod common;
mod grammar;
mod octgn;
mod sites;

use common::*;
use muster_card_data::{Deck, DeckEntry, Pool};
use muster_importers::{DeckCode, DeckFormat, File, ReadError, read_deck, write_deck};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use std::sync::LazyLock;

static POOL: LazyLock<Pool> = LazyLock::new(|| {
    let names = "Captain's Guard|A|1\nVâro|A|2\nAnti-Tank Squad|A|3\n7th Company|A|4\nTank Siege|A|5\nBike Squad|A|6\nBike Squad|B|9\n\
                 Varo, the \"Bold\"|A|7\nSword & Bolter|A|8\n4 Privateers|A|10\nUnits|A|11\nStrike x2|A|12\nWall (Ruined)|A|13";
    import(horus_heresy(), format!("name|set|number\n{names}"))
});

static NAMESAKES: LazyLock<Pool> = LazyLock::new(|| {
    import(
        &own_game(),
        "Name,Set,Number,Cost\nHero,A,1,1\nHero,A,2,2\nHero,B,1,2\nHero,,,3\nHero,,,4\nFoe,A,3,1",
    )
});

fn try_read(pool: &Pool, text: &str) -> Result<Deck, ReadError> {
    read_deck(pool, &File::new("folder/list.txt", text)).map(|(deck, _)| deck)
}

/// `3 Name; 1 ?Unknown @Section`.
fn read(text: &str) -> String {
    let entry = |entry: &DeckEntry| {
        let name = POOL
            .card_of(entry)
            .map_or_else(|| format!("?{}", entry.name), |card| card.name.clone());
        let printing = entry.printing.as_ref().map(|id| format!(" #{id}")).unwrap_or_default();
        format!("{} {name}{printing} @{}", entry.count, entry.section).replace(" @main", "")
    };
    try_read(&POOL, text)
        .unwrap()
        .entries
        .iter()
        .map(entry)
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn typed_lines_mean_what_their_writers_meant() {
    let cases = [
        ("3 Captain’s Guard", "3 Captain's Guard"),
        ("1 Varo", "1 Vâro"),
        ("Anti-Tank Squad x2", "2 Anti-Tank Squad"),
        ("7th Company\n2 7th Company", "3 7th Company"),
        ("4 Privateers\n2 4 Privateers", "3 4 Privateers"),
        ("Strike x2\nStrike x2 x3", "4 Strike x2"),
        ("1 Siege Tank", "1 ?Siege Tank"),
        ("3 Bike Squad\n2 bike squad", "5 Bike Squad"),
        (
            "4x Vâro\n4 x Vâro\n4× Vâro\n4×Vâro\nx4 Vâro\nVâro ×4\n4\tVâro\n4.0 Vâro",
            "32 Vâro",
        ),
        (
            "- 2 Vâro\n• Vâro\n* Vâro  # the best\n// 9 Vâro\n# 9 Vâro\n0 Tank Siege",
            "4 Vâro",
        ),
        (
            "Units (34)\n2 Vâro\nAssets:\n== Ships ==\n\n1 Tank Siege\n60 cards\nTotal: 60",
            "2 Vâro; 1 Tank Siege",
        ),
        ("Units", "1 Units"),
        (
            "Deck:\n1 Vâro\nSideboard\nMainboard\n1 Vâro\nMain Deck (1)\n1 Vâro\nMaybe:\nMain\n1 Vâro",
            "4 Vâro",
        ),
        (
            "Vâro (3)\nTank Siege [2]\nBike Squad (4 copies)",
            "3 Vâro; 2 Tank Siege; 4 Bike Squad",
        ),
        ("Land Speeder (2)\n3 Vâro", "2 ?Land Speeder; 3 Vâro"),
        (
            "Heroes (3)\n\n3 Vâro\nTroops (20)\n1 Tank Siege",
            "3 Vâro; 1 Tank Siege",
        ),
        (
            "1. Vâro\n2. 3 Tank Siege\n3) Bike Squad x2",
            "1 Vâro; 3 Tank Siege; 2 Bike Squad",
        ),
        (
            "4. Vâro\n2 - Tank Siege\nBike Squad 3",
            "4 Vâro; 2 Tank Siege; 3 Bike Squad",
        ),
        ("\"Varo, the \"\"Bold\"\"\",2", "2 Varo, the \"Bold\""),
        ("Name,Owned,In deck\nVâro,9,2", "2 Vâro"),
        ("2 Wall (Ruined)\n1 Wall (Ruined) [A]", "3 Wall (Ruined)"),
        (
            "3 Bike Squad (A) 6\n2 Bike Squad (B) 9\n1 [B] Bike Squad",
            "3 Bike Squad; 3 Bike Squad #2",
        ),
        ("2 Nobody (XYZ) 12\n1 Nobody (promo)", "2 ?Nobody; 1 ?Nobody (promo)"),
        (
            "1 Vâro\nSB: 2 Vâro\n1 Tank Siege\nSideboard\n1 Tank Siege",
            "1 Vâro; 2 Vâro @Sideboard; 1 Tank Siege; 1 Tank Siege @Sideboard",
        ),
        ("2\tVâro\nStarting:\n1\tTank Siege", "2 Vâro; 1 Tank Siege @Starting"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn each_programs_format_is_told_by_its_content() {
    let cases = [
        "name,count\nVâro,2\nNobody,1\nTotal,3",
        "My deck\nQuantity;Name\n2;Vâro\n1;Nobody",
        r#"{"cards": {"Vâro": 2, "Nobody": 1}}"#,
        r#"[{"name": "Vâro", "qty": 2}, "Nobody"]"#,
        r#"{"ObjectStates": [{"Name": "Bag", "ContainedObjects": [{"Name": "DeckCustom", "ContainedObjects": [
            {"Name": "Card", "Nickname": "Vâro"}, {"Name": "Card", "Nickname": "Vâro"}]}, {"Name": "Die_6", "Nickname": "Die"},
            {"Name": "cardcustom", "Nickname": "Nobody"}]}]}"#,
        "<deck><superzone name='Main'><card><name id='x'>Vâro</name><set>A</set></card><card><name>Vâro</name></card><card><name>Nobody</name></card></superzone></deck>",
        "<Deck><Cards Quantity='2' Name='Vâro'/><Cards Quantity='1' Name='Nobody'/></Deck>",
        "\u{feff}<?xml version='1.0'?><deck game='g'><section name='Main'><card qty='2' id='1'>Vâro </card><card qty='1' id='2'>Nobody</card></section></deck>",
        "<cockatrice_deck><zone name='main'><card number='1' name='Vâro'/><card number='1' name='Nobody'/><card number='1' name='Vâro'/></zone></cockatrice_deck>",
        "// Deck file for Magic Workstation\n// NAME : Raid\n    2 [A] Vâro\n    1 [] Nobody",
    ];
    for text in cases {
        assert_eq!(read(text), "2 Vâro; 1 ?Nobody", "{text}");
    }
    assert_eq!(
        [cases[0], cases[9]].map(|text| try_read(&POOL, text).unwrap().name),
        ["list", "Raid"]
    );
    assert_eq!(read("name,count\n\"Varo, the \"\"Bold\"\"\",2"), "2 Varo, the \"Bold\"");
}

#[test]
fn tokens_and_sideboards_are_kept_but_do_not_count() {
    let zones = ["main", "side", "tokens"]
        .map(|zone| format!("<zone name='{zone}'><card number='2' name='Vâro'/></zone>"))
        .concat();
    let deck = try_read(&POOL, &format!("<cockatrice_deck>{zones}</cockatrice_deck>")).unwrap();
    assert_eq!((deck.size(), deck.entries.len()), (2, 3));
}

#[test]
fn an_unknown_card_is_given_its_line_and_a_suggestion() {
    let (_, notices) = read_deck(&POOL, &File::new("list", "1 Vâro\n\n1 Siege Tank")).unwrap();
    assert_eq!(
        notices,
        ["line 3: no card is called \"Siege Tank\". Did you mean Tank Siege?"]
    );
}

#[test]
fn a_bad_count_or_header_is_refused_with_its_line() {
    for text in [
        "1 Vâro\n-1 Vâro",
        "\n2.5 Vâro",
        "1 Vâro\n99999999999999999999 Vâro",
        "9999 Vâro\n1 Vâro",
        "\n9999 Vâro\n1 Vâro (A) 2",
        "count,name\nmany,Vâro",
        "My deck\ncount,section\n1,main",
        "<cockatrice_deck><zone>\n<card name='Vâro'/></zone></cockatrice_deck>",
    ] {
        assert_eq!(try_read(&POOL, text).unwrap_err().line, Some(2), "{text}");
    }
    assert!(
        try_read(&POOL, "{\"name\": \"Not a deck\"}")
            .unwrap_err()
            .message
            .contains("no list of cards")
    );
}

/// Known cards in any printing, and unknown ones with awkward names, in any section.
fn deck(pool: &'static Pool) -> impl Strategy<Value = Deck> {
    let printings: Vec<_> = pool
        .cards()
        .iter()
        .flat_map(|card| card.printings.iter().map(move |printing| (card, printing)))
        .collect();
    let known = select(printings).prop_map(|(card, printing)| {
        let mut entry = DeckEntry::of(card, 0, "");
        entry.printing = Some(printing.id.clone());
        entry
    });
    let awkward = "(cards|x2|\\(SET\\) 4|\\[A\\]|#|//|SB:|=1|'\\+|Total|é|Zed|12|[-,;:\"<&|]| Zed){1,4}";
    let entry = prop_oneof![known, awkward.prop_map(|name| DeckEntry::named(name.trim(), 0, ""))];
    let section = select(vec![
        pool.game().main_section(),
        "Sideboard",
        "Mission Pile",
        "Assets",
        "A & <B>",
        "SB",
    ]);
    (
        prop::collection::vec((entry, 1..6_u32, section), 0..8),
        "[A-Z][a-z/:?&]{0,8}",
        "([a-z<&]{1,5}(\n[a-z]{1,5})?)?",
    )
        .prop_map(|(entries, name, notes)| {
            let mut deck = Deck::new(name, pool.game().id.clone());
            deck.notes = notes;
            for (mut entry, count, section) in entries {
                entry.count = count;
                entry.section = section.to_owned();
                deck.entries.push(entry);
            }
            pool.resolve(&mut deck);
            deck
        })
}

/// Each entry's card or unknown name, printing, section and count, in a fixed order.
fn contents(deck: &Deck) -> Vec<String> {
    let line = |entry: &DeckEntry| {
        format!(
            "{:?} {:?} {} {}",
            entry.card.clone().ok_or(&entry.name),
            entry.printing,
            entry.section,
            entry.count
        )
    };
    let mut lines: Vec<String> = deck.entries.iter().map(line).collect();
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_written_reads_back_the_same(deck in prop_oneof![deck(&POOL), deck(&NAMESAKES)]) {
        let pool: &Pool = if deck.game == POOL.game().id { &POOL } else { &NAMESAKES };
        for &format in DeckFormat::ALL {
            let written = write_deck(pool, &deck, format);
            let back = try_read(pool, &written).unwrap();
            let mut kept = deck.clone();
            if format == DeckFormat::Octgn {
                kept.entries.retain(|entry| entry.section == pool.game().main_section());
            }
            prop_assert_eq!(contents(&back), contents(&kept), "{}", written);
            if matches!(format, DeckFormat::Text | DeckFormat::Json | DeckFormat::Cockatrice) {
                prop_assert_eq!((&back.name, &back.notes), (&deck.name, &deck.notes));
            }
        }
    }

    #[test]
    fn the_order_in_which_cards_were_added_changes_no_file(deck in deck(&POOL)) {
        let mut reversed = deck.clone();
        reversed.entries.reverse();
        for &format in DeckFormat::ALL {
            prop_assert_eq!(write_deck(&POOL, &reversed, format), write_deck(&POOL, &deck, format));
        }
    }

    #[test]
    fn a_code_holds_the_whole_deck_and_one_cut_short_is_refused(mut deck in deck(&POOL), lost in 1..30_usize) {
        deck.tags = Deck::tags_in("league, fast");
        deck.entries.iter_mut().for_each(|entry| entry.tags = Deck::tags_in("anti-tank, flags"));
        let code = DeckCode::write(&POOL, &deck, &[]);
        let back = try_read(&POOL, &format!("http://127.0.0.1:4030/open#{}\n{}\n", &code[..20], &code[20..])).unwrap();
        prop_assert_eq!((contents(&back), &back.name, &back.notes, &back.tags), (contents(&deck), &deck.name, &deck.notes, &deck.tags));
        prop_assert!(back.entries.iter().all(|entry| entry.tags == ["anti-tank", "flags"]));
        prop_assert!(try_read(&POOL, &code[..code.len() - lost]).unwrap_err().message.contains("cut short"));
    }

    #[test]
    fn any_file_is_read_or_refused_at_a_real_line(text in "(name|count|<deck>|</deck>|\\{|\\[|\\]|[\",;\t\n:é3x() ]|SB:|//|Vâro){0,30}") {
        if let Err(error) = try_read(&POOL, &text) {
            prop_assert!(error.line.is_some_and(|line| line <= 1 + text.matches('\n').count() as u64), "{error}");
        }
    }
}
