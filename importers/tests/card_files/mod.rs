//! Other programs' card data, and what spreadsheets and archivers do to a file.

mod databases;
mod workbooks;

use crate::{common::*, zipped};
use muster_card_data::Pool;
use muster_importers::{CardSource, File, Mapping};

/// Each card as `name: set number, set number`.
fn places(pool: &Pool) -> Vec<String> {
    let place = |card: &muster_card_data::Card| {
        let labels: Vec<String> = card.printings.iter().map(|printing| printing.label()).collect();
        format!("{}: {}", card.name, labels.join(", "))
    };
    pool.cards().iter().map(place).collect()
}

fn notices(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let source = CardSource::read(&own_game(), true, &[File::new("cards", bytes)], &Mapping::new());
    let of_tables = source.tables.iter().flat_map(|table| table.notices(&source.game));
    source.notices.iter().cloned().chain(of_tables).collect()
}

#[track_caller]
fn assert_refused(bytes: impl Into<Vec<u8>>, line: u64, words: &str) {
    let problems = try_import(&own_game(), &[File::new("cards", bytes)]).unwrap_err();
    assert!(
        problems.len() == 1 && problems[0].line == line && problems[0].message.contains(words),
        "{problems:?}"
    );
}

#[test]
fn a_file_without_cards_is_refused() {
    for text in [
        r#"{"status": 404, "details": "Nothing was found."}"#,
        r#"{"error": {"code": 4}, "data": []}"#,
        "[]",
        "Name,Cost\n",
        "<cockatrice_carddatabase><cards/></cockatrice_carddatabase>",
        "<set name='Fenlands'><cards/></set>",
    ] {
        assert_refused(text, 1, "holds no cards");
    }
}

#[test]
fn what_macos_adds_to_a_zip_is_passed_over_without_a_word() {
    let zip = zipped(&[
        ("Fen/", ""),
        (
            "Fen/set.xml",
            "<set name='Fen'><cards><card name='Mire Stalker'/></cards></set>",
        ),
        ("Fen/.DS_Store", "\0\0\0\u{1}Bud1"),
        ("Fen/._cards.csv", "\0\u{5}\u{16}\u{7}"),
        ("__MACOSX/Fen/._set.xml", "\0\u{5}\u{16}\u{7}"),
    ]);
    assert_eq!(places(&import(&own_game(), zip.clone())), ["Mire Stalker: Fen"]);
    assert_eq!(notices(zip), [""; 0]);
}

#[test]
fn files_titles_and_comments_that_give_no_cards_are_named() {
    let zip = zipped(&[
        ("a.csv", "My cards\n\nName,Cost\n# later\nImp,1"),
        ("read me.txt", "Have fun."),
    ]);
    assert_eq!(
        notices(zip),
        [
            "no cards were taken from read me.txt",
            "a.csv: lines 1 and 4 were taken for titles or comments, and passed over"
        ]
    );
}

#[test]
fn a_mapped_header_is_found_under_a_title() {
    let table = "Meine Karten,Entwurf,2\nKarte,Panzer\nMire Stalker,3";
    let sheet = workbooks::ods(&[
        &["Meine Karten", "Entwurf", "2"],
        &["Karte", "Panzer"],
        &["Mire Stalker", "3"],
    ]);
    let mapping = Mapping::from([("Karte".into(), "name".into()), ("Panzer".into(), "armor".into())]);
    for file in [
        File::new("a", table),
        File::in_folder("all/a.csv", table),
        File::new("a", sheet),
    ] {
        let source = CardSource::read(horus_heresy(), false, &[file], &mapping);
        let (rows, _) = source.tables[0].rows(horus_heresy(), || {});
        let cards = muster_card_data::merge(horus_heresy(), &[], &rows).cards;
        assert_eq!(
            (cards.len(), cards[0].name.as_str(), cards[0].number("armor")),
            (1, "Mire Stalker", Some(3))
        );
    }
}
