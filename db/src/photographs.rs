//! Stores each game's open batch of photographs and the cards found in them, as JSON of the caller's own type.

use crate::{Error, Store, changes::ChangeId};
use muster_card_data::GameId;
use rusqlite::{OptionalExtension, Transaction, params};
use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Debug)]
pub struct BatchPhotograph {
    pub id: u32,
    pub name: String,
    pub hash: String,
    pub is_read: bool,
    pub problem: Option<String>,
}

#[derive(Clone, Debug)]
pub struct BatchCard<T> {
    pub id: u32,
    pub photograph: u32,
    pub record: T,
}

fn is_known(transaction: &Transaction, game: &GameId, hash: &str) -> Result<bool, Error> {
    let sql = "SELECT 1 FROM photographs LEFT JOIN changes ON changes.id = change
        WHERE photographs.game = ?1 AND hash = ?2 AND problem IS NULL AND undone IS NOT 1";
    Ok(transaction.prepare(sql)?.exists([game.as_str(), hash])?)
}

/// Notes that a change has added the cards of these photographs, and takes those out of the open batch. Each is given
/// by its hash.
pub(crate) fn record_as_added(
    transaction: &Transaction,
    game: &GameId,
    change: ChangeId,
    hashes: &[String],
) -> Result<(), Error> {
    for hash in hashes {
        remove(transaction, "game = ?1 AND hash = ?2", [game.as_str(), hash])?;
        let sql = "INSERT INTO photographs (game, hash, name, change) VALUES (?1, ?2, '', ?3)";
        transaction.execute(sql, params![game.as_str(), hash, change])?;
    }
    Ok(())
}

/// Removes some photographs of an open batch, with their cards.
fn remove(transaction: &Transaction, wanted: &str, parameters: impl rusqlite::Params + Copy) -> Result<(), Error> {
    let photographs = format!("FROM photographs WHERE change IS NULL AND {wanted}");
    transaction.execute(
        &format!("DELETE FROM photographed_cards WHERE photograph IN (SELECT id {photographs})"),
        parameters,
    )?;
    transaction.execute(&format!("DELETE {photographs}"), parameters)?;
    Ok(())
}

#[doc(hidden)]
impl Store {
    /// Whether a photograph is in the open batch, or was added by a change that still stands.
    pub fn has_photograph(&self, game: &GameId, hash: &str) -> Result<bool, Error> {
        self.read(|transaction| is_known(transaction, game, hash))
    }

    /// Returns false, and stores nothing, if [`Self::has_photograph`].
    pub fn add_photograph(&self, game: &GameId, hash: &str, name: &str, picture: &[u8]) -> Result<bool, Error> {
        self.write(|transaction| {
            let sql = "INSERT INTO photographs (game, hash, name, picture) VALUES (?1, ?2, ?3, ?4)";
            Ok(!is_known(transaction, game, hash)?
                && transaction.execute(sql, params![game.as_str(), hash, name, picture])? == 1)
        })
    }

    pub fn batch_photographs(&self, game: &GameId) -> Result<Vec<BatchPhotograph>, Error> {
        self.read(|transaction| {
            let sql = "SELECT id, name, picture IS NULL, problem, hash FROM photographs WHERE game = ?1 AND change IS NULL ORDER BY id";
            let mut statement = transaction.prepare_cached(sql)?;
            let rows = statement.query_map([game.as_str()], |row| {
                Ok(BatchPhotograph { id: row.get(0)?, name: row.get(1)?, is_read: row.get(2)?, problem: row.get(3)?, hash: row.get(4)? })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    /// It is `None` once the photograph has been read.
    pub fn photograph_to_read(&self, id: u32) -> Result<Option<Vec<u8>>, Error> {
        let sql = "SELECT picture FROM photographs WHERE id = ?1 AND picture IS NOT NULL";
        self.read(|transaction| Ok(transaction.query_row(sql, [id], |row| row.get(0)).optional()?))
    }

    /// Stores the cards that were found in a photograph, or why none was. It does nothing if that was done before.
    pub fn note_photograph_read(
        &self,
        id: u32,
        cards: &[(impl Serialize, Vec<u8>)],
        problem: Option<&str>,
    ) -> Result<(), Error> {
        self.write(|transaction| {
            let sql = "UPDATE photographs SET picture = NULL, problem = ?2 WHERE id = ?1 AND picture IS NOT NULL";
            if transaction.execute(sql, params![id, problem])? == 1 {
                for (record, picture) in cards {
                    let sql = "INSERT INTO photographed_cards (photograph, record, picture) VALUES (?1, ?2, ?3)";
                    transaction.execute(sql, params![id, serde_json::to_string(record)?, picture])?;
                }
            }
            Ok(())
        })
    }

    /// A record that cannot be read is given as the default one, since its picture can be read again.
    pub fn batch_cards<T: DeserializeOwned + Default>(&self, game: &GameId) -> Result<Vec<BatchCard<T>>, Error> {
        self.read(|transaction| {
            let mut statement = transaction.prepare_cached(
                "SELECT card.id, photograph, record FROM photographed_cards AS card
                JOIN photographs ON photographs.id = photograph WHERE game = ?1 ORDER BY card.id",
            )?;
            let rows = statement.query_map([game.as_str()], |row| {
                let record = serde_json::from_slice(row.get_ref(2)?.as_bytes()?).unwrap_or_default();
                Ok(BatchCard {
                    id: row.get(0)?,
                    photograph: row.get(1)?,
                    record,
                })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    pub fn batch_card_picture(&self, id: u32) -> Result<Option<Vec<u8>>, Error> {
        let sql = "SELECT picture FROM photographed_cards WHERE id = ?1";
        self.read(|transaction| Ok(transaction.query_row(sql, [id], |row| row.get(0)).optional()?))
    }

    /// With no `picture`, the card keeps the one that it has.
    pub fn update_batch_card(&self, id: u32, record: &impl Serialize, picture: Option<&[u8]>) -> Result<(), Error> {
        let sql = "UPDATE photographed_cards SET record = ?2, picture = coalesce(?3, picture) WHERE id = ?1";
        self.write(|transaction| {
            Ok(transaction
                .execute(sql, params![id, serde_json::to_string(record)?, picture])
                .map(drop)?)
        })
    }

    pub fn remove_batch_card(&self, id: u32) -> Result<(), Error> {
        self.write(|transaction| {
            Ok(transaction
                .execute("DELETE FROM photographed_cards WHERE id = ?1", [id])
                .map(drop)?)
        })
    }

    pub fn discard_batch(&self, game: &GameId) -> Result<(), Error> {
        self.write(|transaction| remove(transaction, "game = ?1", [game.as_str()]))
    }

    /// Removes the photographs of the open batch that have been read and have no card in it.
    pub fn drop_empty_photographs(&self, game: &GameId) -> Result<(), Error> {
        let wanted = "game = ?1 AND picture IS NULL AND id NOT IN (SELECT photograph FROM photographed_cards)";
        self.write(|transaction| remove(transaction, wanted, [game.as_str()]))
    }
}
