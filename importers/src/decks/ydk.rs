//! Reads Yu-Gi-Oh's `.ydk` deck files, which have a line with the card's passcode for each copy.

use super::{DeckReader, FileEntry, headings::named_section};
use crate::ReadError;
use muster_card_data::{Card, Pool, text::field_key};
use std::collections::HashMap;

/// The columns in which a card table may give the passcode, the surest first.
const COLUMNS: [&str; 6] = ["passcode", "password", "id", "card_id", "code", "number"];

pub(super) fn is_ydk(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let is_part = |line: &str| line.starts_with(['#', '!']) || line.bytes().all(|byte| byte.is_ascii_digit());
    lines.clone().all(is_part) && lines.any(|line| line.eq_ignore_ascii_case("#main"))
}

pub(super) fn read(reader: &mut DeckReader, text: &str) -> Result<(), ReadError> {
    let pool = reader.pool;
    let cards = by_passcode(pool);
    let mut section = String::new();
    for (text, line) in text.lines().map(str::trim).zip(1..) {
        if let Some(words) = text.strip_prefix(['#', '!']) {
            section = named_section(pool.game(), words).unwrap_or(section);
        } else if !text.is_empty() {
            let card = text.parse().ok().and_then(|passcode| cards.get(&passcode));
            let name = card.map_or_else(|| text.to_owned(), |(_, card)| pool.unambiguous_name(card));
            reader.add(FileEntry {
                line,
                count: "1",
                name: &name,
                section: &section,
                ..FileEntry::default()
            })?;
        }
    }
    Ok(())
}

/// Each card comes with the place in [`COLUMNS`] of the column that gave it.
fn by_passcode(pool: &Pool) -> HashMap<u64, (usize, &Card)> {
    let mut cards = HashMap::new();
    for card in pool.cards() {
        for (header, value) in card
            .values
            .iter()
            .chain(card.printings.iter().flat_map(|printing| &printing.values))
        {
            let key = field_key(header);
            if let Some(rank) = COLUMNS.iter().position(|column| *column == key)
                && let Ok(passcode) = value.to_string().parse()
                && cards.get(&passcode).is_none_or(|&(best, _)| rank < best)
            {
                cards.insert(passcode, (rank, card));
            }
        }
    }
    cards
}
