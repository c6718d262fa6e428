//! Checks each of Muster's parsers on arbitrary bytes. Every function here runs one parser, and panics if the parser
//! does, or if its answer breaks a rule that must hold for all input.

mod deck_line;
mod maps;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibEncoder};
use muster_card_data::{
    Deck, DeckEntry, Game, GameId, Pool, QuickLine,
    ability::{Place, completions},
    check,
    language::{Reader, rewordings},
    merge, packs,
};
use muster_db::{Catalog, Error, Request, Store};
use muster_importers::*;
use std::{
    io::{Cursor, Read, Write},
    sync::{Arc, LazyLock},
};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// Runs one parser's checks, and returns whether the input was accepted.
pub type Parser = fn(&[u8]) -> bool;

/// Every parser, with the name of its folder under `cases/`.
pub const PARSERS: [(&str, Parser); 12] = [
    ("ability", ability),
    ("code", code),
    ("deck", deck),
    ("deck-line", deck_line::deck_line),
    ("entry", entry),
    ("manifest", manifest),
    ("map", maps::map),
    ("ods", ods),
    ("orders", maps::orders),
    ("query", query),
    ("table", table),
    ("xlsx", xlsx),
];

fn horus_heresy() -> &'static Pool {
    &packs::of(&GameId::horus_heresy()).expect("it is bundled").pool
}

fn ability(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut reader = Reader::default();
    completions(&text, [], 5);
    let places = [(Place::Ability, false), (Place::Command, false), (Place::Ability, true)];
    let is_understood = places.map(|(place, on_sector)| {
        let reading = reader.read_text(&text, place, on_sector);
        assert!(
            reading
                .abilities
                .iter()
                .all(|ability| !reader.describe(ability).is_empty())
        );
        assert!(
            reading
                .misread
                .iter()
                .all(|misread| misread.text.is_char_boundary(misread.at))
        );
        for ability in &reading.abilities {
            assert_eq!(
                reader.fits_first_tree(ability),
                reader.first_description(ability).is_some()
            );
        }
        if let (Some(misread), Place::Command) = (reading.misread.first(), place) {
            rewordings(&reader, misread, place, on_sector, [&*text], 1);
        }
        reading.misread.is_empty()
    });
    is_understood.contains(&true)
}

fn entry(bytes: &[u8]) -> bool {
    QuickLine::parse(&String::from_utf8_lossy(bytes))
        .inspect(|line| assert!(!line.name.is_empty()))
        .is_ok()
}

/// A deck that is read can be checked, and is the same size in every format that keeps its sections.
fn deck(bytes: &[u8]) -> bool {
    let pool = horus_heresy();
    let deck = match read_deck(pool, &File::new("deck", bytes)) {
        Ok((deck, _)) => deck,
        Err(error) => {
            assert_within(bytes, error.line.unwrap_or(1));
            return false;
        }
    };
    assert_eq!(check(pool, &deck).size, deck.size());
    // Some formats have a line for each copy, and a deck file has a limit on its lines.
    if deck.entries.iter().any(|entry| entry.count >= 100) {
        return true;
    }
    for &format in DeckFormat::ALL {
        let written = write_deck(pool, &deck, format);
        let (back, _) =
            read_deck(pool, &File::new("deck", &*written)).unwrap_or_else(|error| panic!("{error}\n{written}"));
        let is_kept = |entry: &&DeckEntry| format != DeckFormat::Octgn || pool.game().sections.contains(&entry.section);
        let kept: u32 = deck.entries.iter().filter(is_kept).map(|entry| entry.count).sum();
        assert_eq!(
            back.entries.iter().map(|entry| entry.count).sum::<u32>(),
            kept,
            "{written}"
        );
    }
    true
}

/// A deck code is compressed, so the bytes are tried both as a code and as the contents of one.
fn code(bytes: &[u8]) -> bool {
    deck(&[b"muster1.", bytes].concat());
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::none())
        .read_to_end(&mut packed)
        .expect("it is in memory");
    let text = format!("muster1.{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    let Ok(code) = DeckCode::read(&text).expect("it starts as a code") else {
        return false;
    };
    code.cards().inspect(|cards| _ = table(&cards.bytes));
    deck(text.as_bytes())
}

fn assert_within(bytes: &[u8], line: u64) {
    let lines = 1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64;
    assert!(line <= lines || bytes.starts_with(b"PK"), "line {line} of {lines}");
}

/// Imports the bytes into Horus Heresy and into a new game. Any cards that are accepted can be exported in every
/// format.
fn table(bytes: &[u8]) -> bool {
    let own = Game::new(GameId::new("own")).expect("the id is good");
    let is_taken = [horus_heresy().game(), &own].map(|game| {
        let Some(pool) = import(game, bytes) else { return false };
        for format in [CardFormat::Csv, CardFormat::Json, CardFormat::Lackey, CardFormat::Octgn] {
            import(
                pool.game(),
                write_cards(pool.game(), pool.cards(), format, true).as_bytes(),
            );
        }
        true
    });
    is_taken.contains(&true)
}

fn import(game: &Game, bytes: &[u8]) -> Option<Pool> {
    let source = CardSource::read(game, game.namesakes, &[File::new("cards", bytes)], &Mapping::new());
    for line in source.unreadable.iter().filter_map(|(_, error)| error.line) {
        assert_within(bytes, line);
    }
    let table = source.tables.first()?;
    table.notices(&source.game);
    let (rows, problems) = table.rows(&source.game, || {});
    let merged = merge(&source.game, &[], &rows);
    for problem in problems.iter().chain(&merged.problems) {
        assert_within(bytes, problem.line);
    }
    Some(Pool::new(source.game, merged.cards)).filter(|pool| !pool.cards().is_empty())
}

fn workbook(parts: &[(&str, &[u8])]) -> bool {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(*name, stored)
            .and_then(|()| Ok(zip.write_all(bytes)?))
            .expect("it is in memory");
    }
    import(horus_heresy().game(), zip.finish().expect("it is in memory").get_ref()).is_some()
}

fn ods(content: &[u8]) -> bool {
    workbook(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", content),
    ])
}

fn xlsx(sheet: &[u8]) -> bool {
    workbook(&[
        ("_rels/.rels", br#"<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#),
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="A" r:id="r"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", br#"<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.xml"/></Relationships>"#),
        ("xl/sharedStrings.xml", b"<sst><si><t>name</t></si><si><t>Tank</t></si></sst>"),
        ("xl/styles.xml", br#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#),
        ("xl/worksheets/sheet1.xml", sheet),
    ])
}

/// A manifest that is accepted is written back as itself, and any deck can be checked against it.
fn manifest(bytes: &[u8]) -> bool {
    let Ok(game) = Game::from_manifest(&String::from_utf8_lossy(bytes)).and_then(Game::checked) else {
        return false;
    };
    assert_eq!(Game::from_manifest(&game.manifest()).as_ref(), Ok(&game));
    let pool = Pool::new(
        game.clone(),
        horus_heresy().cards().iter().step_by(20).cloned().collect(),
    );
    let mut deck = Deck::new("Any", game.id.clone());
    deck.entries.extend(
        pool.cards()
            .iter()
            .map(|card| DeckEntry::of(card, Deck::MAX_COPIES, game.main_section())),
    );
    assert_eq!(check(&pool, &deck).size, deck.size());
    true
}

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let open = || {
        let folder = tempfile::tempdir()?;
        let store = Store::open(folder.path())?;
        store.install_bundled(&[horus_heresy()])?;
        store
            .catalog()
            .and_then(|catalog| catalog.fields(None).map(drop).map(|()| catalog.clone()))
    };
    open().expect("a temporary folder can be written")
});

/// A query is refused at a place within it, or else it and its negation split the cards in two.
fn query(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let facets = ["type".to_owned(), "armor".to_owned()];
    let total = |text: &str| {
        let mut request = Request::default();
        request.query = text;
        request.limit = 3;
        request.facets = &facets;
        request.marks = true;
        match CATALOG.search(&request) {
            Ok(results) => Some(results.total),
            Err(Error::Query(error)) if error.at <= text.chars().count() => None,
            Err(error) => panic!("{error}"),
        }
    };
    let Some(found) = total(&text) else { return false };
    if let Some(others) = total(&format!("-({text})")) {
        assert_eq!(found + others, horus_heresy().cards().len());
    }
    true
}
