//! The grammar of a deck list's lines, against a few cards with awkward names, so that each input is cheap.

use muster_card_data::{Deck, Game, GameId, Pool, merge, text::fold};
use muster_importers::{CardSource, DeckFormat, File, Mapping, read_deck, write_deck};
use std::{collections::BTreeMap, sync::LazyLock};

/// A comment of ours at the top makes any text a list.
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
    let Ok((deck, _)) = read_deck(&POOL, &File::new("list", [TOP, bytes].concat())) else { return false };
    let written = write_deck(&POOL, &deck, DeckFormat::Text);
    let (back, _) =
        read_deck(&POOL, &File::new("list", &*written)).unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!(copies(&back), copies(&deck), "{written}");
    true
}

fn copies(deck: &Deck) -> BTreeMap<String, u32> {
    let mut copies = BTreeMap::new();
    for entry in &deck.entries {
        let line = format!("{} {:?} {:?} in {}", fold(&entry.name), entry.card, entry.printing, entry.section);
        *copies.entry(line).or_default() += entry.count;
    }
    copies
}
