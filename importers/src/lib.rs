//! Reads cards and decks from the files of spreadsheets, deck sites and other programs, and writes them back.
//!
//! A format is recognised by its content, never by its file name. The crate works on bytes in memory, and opens no
//! files itself.
//!
//! The items on this page are for callers, and every module is private. Input comes as a [`File`].
//!
//! | To | Use |
//! |---|---|
//! | Import cards | [`CardSource::read`], then [`CardTable::rows`] for each table |
//! | Export cards | [`write_cards`], or [`CardFiles`] for more cards than one import takes |
//! | Export a game for LackeyCCG or OCTGN | [`Playable`] |
//! | Import or export a deck | [`read_deck`] and [`write_deck`] |
//! | Share a deck as one word | [`DeckCode`] |
//! | Check a picture of a card | [`check_scan`] and [`picture_type`] |
//!
//! # Example
//!
//! This imports two cards into a new game, reads a deck of them, and writes the deck as CSV.
//!
//! ```
//! use muster_card_data::{Game, GameId, Pool, merge};
//! use muster_importers::{CardSource, DeckFormat, File, Mapping, read_deck, write_deck};
//!
//! let game = Game::new(GameId::new("harbour"))?;
//! let table = File::new("cards.csv", "Name,Cost\nFerry,2\nLighthouse,5\n");
//! let may_add_fields = true;
//! let source = CardSource::read(&game, may_add_fields, &[table], &Mapping::new());
//! let (rows, problems) = source.tables[0].rows(&source.game, || {});
//! assert!(problems.is_empty());
//! let cards = merge(&source.game, &[], &rows).cards;
//! let pool = Pool::new(source.game, cards);
//!
//! let (deck, notices) = read_deck(&pool, &File::new("deck.txt", "3x ferry\n1 Lighthouse\n"))?;
//! assert!(notices.is_empty());
//! assert!(write_deck(&pool, &deck, DeckFormat::Csv).contains("3,Ferry"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Declares a regular expression that is compiled on first use.
macro_rules! pattern {
    ($name:ident = $pattern:literal) => {
        static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
    };
}

mod archive;
mod cards;
mod decks;
mod delimited;
mod file;
mod json;
mod limits;
mod picture;
mod xml;

pub use cards::{CardFiles, CardFormat, CardSource, CardTable, Mapping, Playable, Program, lackey_plugin, write_cards};
pub use decks::{DeckCode, DeckFormat, deck_export_notices, read_deck, write_deck};
pub use delimited::write as write_csv;
pub use file::{File, ReadError};
pub use picture::{check_scan, picture_type};
