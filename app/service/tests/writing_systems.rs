//! Search in texts as other programs and languages write them.

use muster_card_data::GameId;
use muster_model::{import::ImportOptions, search::Search};
use muster_service::{File, Muster};

/// Imports a table, and checks the names that each query finds, in order of `sort`.
#[track_caller]
fn assert_finds(table: &str, sort: &str, cases: &[(&str, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    let muster = Muster::open(folder.path()).unwrap();
    let game = GameId::new("fen");
    muster
        .import_cards(&game, &[File::new("cards.csv", table)], &ImportOptions::default())
        .unwrap();
    for (query, expected) in cases {
        let mut search = Search::new(*query, Some(game.clone()), 20);
        search.sort = sort.to_owned();
        let found = muster
            .search(&search)
            .map(|found| Vec::from_iter(found.cards.into_iter().map(|card| card.name)));
        assert_eq!(
            found.map_or("refused".to_owned(), |names| names.join("|")),
            *expected,
            "{query}"
        );
    }
}

#[test]
fn tags_and_entities_are_not_words_but_symbols_and_comparisons_are() {
    let table = "Name,Text
        Newt,<b>Lurk.</b><br/>Gain a <font color='red'>c</font>oin &amp; rest.&nbsp;Caf&eacute;
        Toad,If power <b and cost >2 then <Tap> it.";
    let cases = [
        ("br or font or red or amp or nbsp", ""),
        ("\"lurk gain a coin rest cafe\"", "Newt"),
        ("b", "Toad"),
        ("cost tap", "Toad"),
    ];
    assert_finds(table, "name", &cases);
}

#[test]
fn a_mark_that_makes_another_letter_is_no_accent() {
    let table = "Name\nハスの池\nバスの池\nパスの池\nМой\nМои\nकल\nकाल";
    let names = ["ハスの池", "バスの池", "パスの池", "Мой", "Мои", "कल", "काल"];
    assert_finds(table, "name", &names.map(|name| (name, name)));
    assert_finds(table, "name", &[("ﾊﾞｽ", "バスの池"), ("ハ\u{309a}ス", "パスの池")]);
}

#[test]
fn any_part_of_a_text_without_spaces_is_found() {
    let table = "Name,Text\n霧の大魔術師,カードを2枚引く。\n術の書,抽一张牌\n안개마법사,";
    let cases = [
        ("魔術", "霧の大魔術師"),
        ("術魔", ""),
        ("2枚", "霧の大魔術師"),
        ("name:術", "術の書|霧の大魔術師"),
        ("一张", "術の書"),
        ("마법", "안개마법사"),
    ];
    assert_finds(table, "name", &cases);
}

#[test]
fn a_colon_after_a_word_that_is_no_field_is_punctuation() {
    let table = "Name,Text\nSquad: Nine,Lurk.\nToad,BA: Gain a coin.";
    let cases = [
        ("Squad: Nine", "Squad: Nine"),
        ("BA:", "Toad"),
        ("(BA:) coin", "Toad"),
        ("name: toad", "Toad"),
        ("squad:nine", "refused"),
    ];
    assert_finds(table, "name", &cases);
}

#[test]
fn a_sign_in_a_query_must_be_on_the_card() {
    let table = "Name,Text\nDown,It gets −2 speed.\nPlain,Roll 1-2 speed dice.\nUp,It gets +2 speed and +X/-1.";
    let cases = [
        ("\"-2 speed\"", "Down"),
        ("\"gets +2 speed\"", "Up"),
        ("+2", "Up"),
        ("\"2 speed\"", "Down|Plain|Up"),
        ("\"+x/-1\"", "Up"),
        ("\"-x\"", ""),
    ];
    assert_finds(table, "name", &cases);
}

#[test]
fn numbers_with_letters_sort_among_the_plain_ones() {
    let table = "Name,Number\nA,S10\nB,21\nC,20c\nD,3\nE,20\nF,S9\nG,8a";
    assert_finds(table, "number", &[("", "D|G|E|C|B|F|A"), ("number>=20", "E|B")]);
    assert_finds(table, "-number", &[("", "A|F|B|C|E|G|D")]);
}
