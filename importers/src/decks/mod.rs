//! Deck lists. Reading never drops a card: one that is not known stays in the deck under its name.

mod list;
mod table;

use crate::{File, ReadError};
use muster_card_data::{Deck, DeckEntry, Pool, text::whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeckFormat {
    Text,
    Csv,
}

/// Returns the deck, resolved against `pool`, and anything that the player should know about the file.
pub fn read_deck(pool: &Pool, file: &File) -> Result<(Deck, Vec<String>), ReadError> {
    let decoded = file.decode()?;
    let mut reader = DeckReader {
        pool,
        deck: Deck::new(file.stem(), pool.game().id.clone()),
        notices: decoded.notice.into_iter().collect(),
    };
    match table::find(&decoded.text) {
        Some(grid) => table::read(&mut reader, &grid)?,
        None => list::read(&mut reader, &decoded.text)?,
    }
    pool.resolve(&mut reader.deck);
    Ok((reader.deck, reader.notices))
}

pub fn write_deck(pool: &Pool, deck: &Deck, format: DeckFormat) -> String {
    match format {
        DeckFormat::Text => list::write(pool, deck),
        DeckFormat::Csv => table::write(pool, deck),
    }
}

/// A deck in the making.
struct DeckReader<'a> {
    pool: &'a Pool,
    deck: Deck,
    notices: Vec<String>,
}

impl DeckReader<'_> {
    fn add(&mut self, line: u64, entry: DeckEntry) -> Result<(), ReadError> {
        if entry.card.is_none() && self.pool.named(&entry.name).next().is_none() && entry.count > 0 {
            self.notices.push(format!("line {line}: no card is called \"{}\"", entry.name));
        }
        self.deck.add(entry);
        if self.deck.entries.iter().any(|entry| entry.count > Deck::MAX_COPIES) {
            return Err(ReadError::at(line, format!("a deck holds {} copies of a card at most", Deck::MAX_COPIES)));
        }
        if self.deck.entries.len() > Deck::MAX_ENTRIES {
            return Err(ReadError::at(line, format!("a deck holds {} different cards at most", Deck::MAX_ENTRIES)));
        }
        Ok(())
    }

    /// The game's own spelling of a section's name, if it has that section.
    fn section(&self, name: &str) -> String {
        let game = self.pool.game();
        let name = if name.trim().is_empty() { game.main_section() } else { name.trim() };
        game.sections.iter().find(|known| known.eq_ignore_ascii_case(name)).map_or(name, String::as_str).to_owned()
    }
}

fn copies(line: u64, name: &str, count: &str) -> Result<u32, ReadError> {
    let count = count.trim();
    let number = whole_number(count.trim_matches(['x', 'X', '×', ' '])).and_then(|number| u32::try_from(number).ok());
    number.filter(|&number| number <= Deck::MAX_COPIES).ok_or_else(|| {
        ReadError::at(
            line,
            format!("the count of {name} is \"{count}\", but must be a whole number from 0 to {}", Deck::MAX_COPIES),
        )
    })
}

/// The name to write: the card's present one, or the one given for an unknown card.
fn written_name(pool: &Pool, entry: &DeckEntry) -> String {
    pool.card_of(entry).map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card))
}
