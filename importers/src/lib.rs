//! Bytes to cards and decks, and back. A format is told by its content, never by its file name.

mod cards;
mod decks;
mod delimited;
mod file;

pub use cards::{CardFormat, CardTable, write_cards};
pub use decks::{DeckFormat, read_deck, write_deck};
pub use file::{File, ReadError};
