//! Checks the grammar of a deck list's lines. It uses only a few cards, with awkward names, so that each input is
//! cheap.

use muster_card_data::{CardId, Deck, Game, GameId, Pool, PrintingId, merge, text::fold};
use muster_importers::{CardSource, DeckFormat, File, Mapping, read_deck, write_deck};
use std::{collections::BTreeMap, sync::LazyLock};

/// With this comment at the top, any text is read as a plain list and never as another format.
const TOP: &[u8] = b"// NAME : Any\n";
const CARDS: &str =
    "Name,Set,Number\nImp,FEN,12\nImp,ASH,4\nDusk // Dawn,FEN,9\n4 Oars,FEN,1\nJab x2,FEN,2\nGate (2),FEN,3";

static POOL: LazyLock<Pool> = LazyLock::new(|| {
    let mut game = Game::new(GameId::new("fen")).expect("the id is good");
    game.sections.push("Sideboard".to_owned());
    let source = CardSource::read(&game, true, &[File::new("cards", CARDS)], &Mapping::new());
    let (rows, _) = source.tables[0].rows(&source.game, || {});
    let cards = merge(&source.game, &[], &rows).cards;
    Pool::new(source.game, cards)
});

/// Lines that are read are written so that they read back as the same cards, printings, counts and sections.
pub fn deck_line(bytes: &[u8]) -> bool {
    let Ok((deck, _)) = read_deck(&POOL, &File::new("list", [TOP, bytes].concat())) else {
        return false;
    };
    let written = write_deck(&POOL, &deck, DeckFormat::Text);
    let (back, _) =
        read_deck(&POOL, &File::new("list", &*written)).unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!(copies(&back), copies(&deck), "{written}");
    true
}

/// What must be the same about a line of a deck after it has been written and read again.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct LineKey {
    name: String,
    card: Option<CardId>,
    printing: Option<PrintingId>,
    section: String,
}

fn copies(deck: &Deck) -> BTreeMap<LineKey, u32> {
    let mut copies = BTreeMap::new();
    for entry in &deck.entries {
        let line = LineKey {
            name: fold(&entry.name),
            card: entry.card.clone(),
            printing: entry.printing.clone(),
            section: entry.section.clone(),
        };
        *copies.entry(line).or_default() += entry.count;
    }
    copies
}
