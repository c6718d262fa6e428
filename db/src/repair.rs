//! Repairs damaged records. Each is replaced by its last readable copy in the database, or removed if there is none.

use crate::{
    DamagedRecord, DeckId, Error, Store,
    cards::{BUNDLED_FINGERPRINT, finish_revision},
    damage::{self, RowAddress, Table, parse, text},
    decks::{add_version, remove_deck},
    folder::BackupReason,
};
use muster_card_data::{Card, Deck, Game};
use rusqlite::{Transaction, params};
use serde::de::DeserializeOwned;
use std::path::PathBuf;

/// What [`Store::repair`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repaired {
    /// The backup that was made first, with the damaged records in it.
    pub earlier: PathBuf,
    pub put_back: Vec<DamagedRecord>,
    pub removed: Vec<DamagedRecord>,
}

enum Outcome {
    PutBack,
    Removed,
}

impl Store {
    /// Makes a backup and repairs every damaged record. Returns `None` if there is none. A bundled card or game comes
    /// back at the next [`Self::install_bundled`].
    pub fn repair(&self) -> Result<Option<Repaired>, Error> {
        let repaired = self.write(|transaction| {
            let places = damage::find_all(transaction)?;
            if places.is_empty() {
                return Ok(None);
            }
            let earlier = self.back_up_for(BackupReason::Repair)?;
            let mut repaired = Repaired {
                earlier,
                put_back: Vec::new(),
                removed: Vec::new(),
            };
            for place in places {
                // A row may have gone with one that was removed before it.
                let Some(record) = place.damaged_record(transaction)? else {
                    continue;
                };
                match repair(transaction, place)? {
                    Outcome::PutBack => repaired.put_back.push(record),
                    Outcome::Removed => repaired.removed.push(record),
                }
            }
            finish_revision(transaction)?;
            Ok(Some(repaired))
        })?;
        self.folder.rotate(BackupReason::Repair);
        Ok(repaired)
    }
}

fn repair(transaction: &Transaction, place: RowAddress) -> Result<Outcome, Error> {
    match place.table {
        Table::Games | Table::Cards if column::<String>(transaction, place, "layer")? == "bundled" => {
            transaction.execute("DELETE FROM settings WHERE key = ?1", [BUNDLED_FINGERPRINT])?;
            remove(transaction, place)?;
            Ok(Outcome::PutBack)
        }
        Table::Games => repair_game(transaction, place),
        Table::Cards => repair_card(transaction, place),
        Table::DeckVersions => repair_deck_version(transaction, place),
        Table::Changes => remove_change(transaction, place.rowid),
        Table::ChangedCards => remove_change(transaction, column(transaction, place, "change")?),
        Table::Results | Table::SavedGames => remove(transaction, place),
    }
}

fn repair_game(transaction: &Transaction, place: RowAddress) -> Result<Outcome, Error> {
    let sql = "SELECT game_after AS copy FROM changes JOIN games ON games.id = game
        WHERE games.rowid = ?1 AND NOT undone ORDER BY changes.id DESC";
    let Some(game) = first_readable::<Game>(transaction, sql, place.rowid)? else {
        return remove(transaction, place);
    };
    let sql = "UPDATE games SET manifest = ?2 WHERE rowid = ?1";
    transaction.execute(sql, params![place.rowid, serde_json::to_string(&game)?])?;
    Ok(Outcome::PutBack)
}

fn repair_card(transaction: &Transaction, place: RowAddress) -> Result<Outcome, Error> {
    let sql = "SELECT after AS copy FROM cards
        JOIN changes ON changes.game = cards.game
        JOIN changed_cards ON change = changes.id AND changed_cards.card = cards.id
        WHERE cards.rowid = ?1 AND (NOT undone OR EXISTS (
            SELECT 1 FROM restated_cards AS restated JOIN changes AS later ON later.id = restated.change
            WHERE earlier = changes.id AND restated.card = cards.id AND NOT later.undone))
        ORDER BY changes.id DESC";
    let Some(mut card) = first_readable::<Card>(transaction, sql, place.rowid)? else {
        return remove(transaction, place);
    };
    // The counts are in a table of their own.
    for printing in &mut card.printings {
        printing.owned = 0;
    }
    let sql = "UPDATE cards SET card = ?2 WHERE rowid = ?1";
    transaction.execute(sql, params![place.rowid, serde_json::to_string(&card)?])?;
    Ok(Outcome::PutBack)
}

fn repair_deck_version(transaction: &Transaction, place: RowAddress) -> Result<Outcome, Error> {
    let id: DeckId = column(transaction, place, "deck")?;
    let revision: u32 = column(transaction, place, "revision")?;
    let sql = "SELECT revision, name FROM decks WHERE id = ?1";
    let (latest, name): (u32, _) = transaction.query_row(sql, [id], |row| Ok((row.get(0)?, text(row, "name")?)))?;
    remove(transaction, place)?;
    if revision != latest {
        return Ok(Outcome::Removed);
    }
    let sql = "SELECT list AS copy FROM deck_versions WHERE deck = ?1 ORDER BY revision DESC";
    let Some(mut deck) = first_readable::<Deck>(transaction, sql, id.into())? else {
        remove_deck(transaction, id)?;
        return Ok(Outcome::Removed);
    };
    // Another deck may have taken an earlier name.
    deck.name = name;
    add_version(transaction, id, latest + 1, &deck)?;
    Ok(Outcome::PutBack)
}

/// Removes a change from the history. The cards stay as they are, and the change can no longer be undone.
fn remove_change(transaction: &Transaction, id: i64) -> Result<Outcome, Error> {
    for table in ["changed_cards", "renamed_sections", "decks_before"] {
        transaction.execute(&format!("DELETE FROM {table} WHERE change = ?1"), [id])?;
    }
    transaction.execute("DELETE FROM restated_cards WHERE ?1 IN (change, earlier)", [id])?;
    remove(
        transaction,
        RowAddress {
            table: Table::Changes,
            rowid: id,
        },
    )
}

fn remove(transaction: &Transaction, place: RowAddress) -> Result<Outcome, Error> {
    transaction.execute(
        &format!("DELETE FROM {} WHERE rowid = ?1", place.table.name()),
        [place.rowid],
    )?;
    Ok(Outcome::Removed)
}

fn column<T: rusqlite::types::FromSql>(transaction: &Transaction, place: RowAddress, name: &str) -> Result<T, Error> {
    let sql = format!("SELECT {name} FROM {} WHERE rowid = ?1", place.table.name());
    Ok(transaction.query_row(&sql, [place.rowid], |row| row.get(0))?)
}

/// Runs a query, and returns the first value in its column `copy` that parses.
fn first_readable<T: DeserializeOwned>(transaction: &Transaction, sql: &str, key: i64) -> Result<Option<T>, Error> {
    let mut statement = transaction.prepare(sql)?;
    let mut copies = statement.query_map([key], |row| Ok(parse(row, "copy")))?;
    Ok(copies.find_map(Result::transpose).transpose()?)
}
