//! Bytes to cards and decks, and back. A format is told by its content, never by its file name.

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
