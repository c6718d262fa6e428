//! Adds the cards that were found in photographs to a game.

use crate::{Muster, card_in, merging::merge_row};
use muster_card_data::{Card, CardId, Game, GameId, Pool, Printing, Row, ScanId, text::counted};
use muster_db::Edit;
use muster_model::Failure;
use muster_scanner::{NAME, Reading};
use std::collections::BTreeSet;

/// The column in which a card that was not reviewed keeps its doubtful readings.
const DOUBTS: &str = "to check";

/// One copy of a card.
pub(super) struct Addition {
    pub known: Option<CardId>,
    pub reading: Reading,
    pub picture: Vec<u8>,
}

/// A row for one owned copy. Each doubtful value is left unknown, and what was read for it goes into a note.
pub(super) fn row_of(game: &Game, reading: &Reading) -> Result<Row, Failure> {
    let is_doubtful = |key: &str| key != NAME && reading.unsure.contains(key);
    let cells = reading
        .values
        .iter()
        .map(|(key, value)| (key.as_str(), if is_doubtful(key) { "?" } else { value }));
    let is_kept =
        |(key, value): &(&str, &str)| *value != "?" || game.field(key).is_some_and(|field| !field.per_printing);
    let doubtful = reading
        .values
        .iter()
        .filter(|(key, value)| reading.unsure.contains(*key) && *value != "?");
    let doubts = doubtful
        .map(|(key, value)| format!("{key} was read as “{value}”"))
        .collect::<Vec<_>>()
        .join("; ");
    let own = [("owned", "1"), ("provenance", "entered"), (DOUBTS, doubts.as_str())];
    Row::read(game, 1, cells.filter(is_kept).chain(own)).map_err(|faults| Failure::bad_input(faults.join("\n")))
}

/// The card as it is with one more copy.
pub(super) fn with_one_more(pool: &Pool, known: Option<&CardId>, reading: &Reading) -> Result<Card, Failure> {
    if let Some(id) = known {
        let mut card = card_in(pool, id)?.clone();
        if let Some(printing) = card.printings.iter_mut().rev().max_by_key(|printing| printing.owned) {
            printing.owned = (printing.owned + 1).min(Printing::MAX_OWNED);
        }
        return Ok(card);
    }
    let name = reading.values.get(NAME).map_or("", String::as_str);
    let mut merged = merge_row(pool, name, row_of(pool.game(), reading)?);
    let problem = merged.problems.pop().map(|problem| problem.message);
    merged
        .cards
        .pop()
        .ok_or_else(|| Failure::bad_input(problem.unwrap_or_else(|| format!("{name} could not be added"))))
}

pub(super) fn put(pool: &mut Pool, card: Card) {
    match pool.cards().binary_search_by(|other| other.id.cmp(&card.id)) {
        Ok(place) => pool.replace(place, card),
        Err(place) => pool.insert(place, card),
    }
}

impl Muster {
    /// Adds the copies as one change, and returns its number. `hashes` are those of their photographs.
    pub(super) fn add_cards(
        &self,
        game: &GameId,
        additions: Vec<Addition>,
        hashes: Vec<String>,
    ) -> Result<Option<u32>, Failure> {
        if additions.is_empty() {
            return Ok(None);
        }
        let description = format!("Added {} from photographs", counted(additions.len() as u64, "card"));
        let (change, ()) = self.edit(game, |pool| {
            let mut pool = pool.clone();
            let mut edit = Edit::new(description, pool.game(), Vec::new());
            let mut changed = BTreeSet::new();
            for Addition {
                known,
                mut reading,
                picture,
            } in additions
            {
                let scan = ScanId::of(&picture);
                let name = reading.values.entry(NAME.to_owned()).or_default();
                if matches!(name.as_str(), "" | "?") {
                    *name = format!("Unread card {:.6}", scan.as_str());
                }
                let mut card = with_one_more(&pool, known.as_ref(), &reading)?;
                if card.scan.is_none() && !card.is_practice() {
                    card.scan = Some(scan.clone());
                    edit.scans.push((scan, picture));
                }
                changed.insert(card.id.clone());
                put(&mut pool, card);
            }
            edit.cards = changed.iter().filter_map(|id| pool.get(id).cloned()).collect();
            edit.photographs = hashes;
            Ok((edit, ()))
        })?;
        Ok(change)
    }
}
