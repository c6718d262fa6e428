//! Large exports: they are written bit by bit, and can be imported again.

use muster_card_data::{Card, CardId, Game, GameId, Row, Value, merge, packs};
use muster_importers::{CardSource, Mapping};
use muster_service::{CardFiles, CardFormat, File};
use std::io::{self, Cursor, Read, Write};

fn game() -> &'static Game {
    packs::of(&GameId::horus_heresy()).unwrap().pool.game()
}

fn cards(count: usize) -> Vec<Card> {
    let model = merge(game(), &[], &[Row::read(game(), 1, [("name", "Levy")]).unwrap()])
        .cards
        .remove(0);
    let numbered = |number| {
        let mut card = model.clone();
        card.id = CardId::new(format!("levy-{number}"));
        card.name = format!("Levy {number}");
        card
    };
    (0..count).map(numbered).collect()
}

/// How many rows one import finds in the file, or why it refuses it.
fn rows_in(bytes: Vec<u8>) -> Result<usize, String> {
    let source = CardSource::read(game(), false, &[File::new("export", bytes)], &Mapping::default());
    match source.unreadable.first() {
        Some((_, error)) => Err(error.to_string()),
        None => Ok(source.tables[0].row_count()),
    }
}

/// Keeps each write apart.
struct Writes(Vec<Vec<u8>>);

impl Write for Writes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_table_is_written_in_pieces_that_join_up() {
    let cards = cards(1_600);
    for format in [CardFormat::Csv, CardFormat::Json, CardFormat::Lackey, CardFormat::Octgn] {
        let mut writes = Writes(Vec::new());
        CardFiles::new(game(), &cards, format, true)
            .write_whole(&mut writes)
            .unwrap();
        let whole = writes.0.concat();
        assert!(writes.0.iter().all(|piece| piece.len() < whole.len() / 2), "{format:?}");
        assert_eq!(rows_in(whole), Ok(1_600), "{format:?}");
        assert_eq!(
            rows_in(CardFiles::new(game(), [], format, true).text().into()),
            Ok(0),
            "{format:?}"
        );
    }
}

#[test]
fn cards_that_are_too_many_for_one_import_come_in_parts_that_are_not() {
    // With 200 columns, these rows and a header are just over 4,000,000 cells.
    let mut cards = cards(20_000);
    let extra = (0..200 - 2 - game().fields.len()).map(|column| (format!("extra{column}"), Value::Number(1)));
    cards[0].printings[0].values.extend(extra);

    let files = CardFiles::new(game(), &cards, CardFormat::Csv, false);
    let mut zip = Cursor::new(Vec::new());
    files.write_zip(&mut zip).unwrap();
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    let rows = (0..zip.len()).map(|part| {
        let mut bytes = Vec::new();
        zip.by_index(part).unwrap().read_to_end(&mut bytes).unwrap();
        rows_in(bytes)
    });
    assert_eq!(Vec::from_iter(rows), [Ok(19_999), Ok(1)]);
}
