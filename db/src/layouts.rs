//! Stores the examples that a player has taught, and the layouts that are learnt from them, as JSON of the caller's own
//! types. A record that cannot be read is left out, since it can be taught again.

use crate::{Error, Store};
use muster_card_data::GameId;
use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};

#[doc(hidden)]
impl Store {
    /// Replaces any example of the same name, and keeps only the latest `most` of its kind.
    pub fn add_example(
        &self,
        game: &GameId,
        [kind, name]: [&str; 2],
        record: &impl Serialize,
        picture: &[u8],
        most: u32,
    ) -> Result<(), Error> {
        self.write(|transaction| {
            let sql =
                "INSERT OR REPLACE INTO taught_cards (game, kind, name, record, picture) VALUES (?1, ?2, ?3, ?4, ?5)";
            transaction.execute(
                sql,
                params![game.as_str(), kind, name, serde_json::to_string(record)?, picture],
            )?;
            let sql = "DELETE FROM taught_cards WHERE id IN
                (SELECT id FROM taught_cards WHERE game = ?1 AND kind = ?2 ORDER BY id DESC LIMIT -1 OFFSET ?3)";
            Ok(transaction.execute(sql, params![game.as_str(), kind, most]).map(drop)?)
        })
    }

    /// Each with its picture, the latest last.
    pub fn examples<T: DeserializeOwned>(&self, game: &GameId, kind: &str) -> Result<Vec<(T, Vec<u8>)>, Error> {
        self.read(|transaction| {
            let mut statement = transaction
                .prepare("SELECT record, picture FROM taught_cards WHERE game = ?1 AND kind = ?2 ORDER BY id")?;
            let rows = statement.query_map([game.as_str(), kind], |row| {
                Ok(serde_json::from_slice(row.get_ref(0)?.as_bytes()?)
                    .ok()
                    .zip(Some(row.get(1)?)))
            })?;
            Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
        })
    }

    pub fn layouts<T: DeserializeOwned>(&self, game: &GameId) -> Result<Vec<T>, Error> {
        self.read(|transaction| {
            let mut statement =
                transaction.prepare_cached("SELECT record FROM layouts WHERE game = ?1 ORDER BY kind")?;
            let rows = statement.query_map([game.as_str()], |row| {
                Ok(serde_json::from_slice(row.get_ref(0)?.as_bytes()?).ok())
            })?;
            Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
        })
    }

    pub fn put_layout(&self, game: &GameId, kind: &str, record: &impl Serialize) -> Result<(), Error> {
        let sql = "INSERT OR REPLACE INTO layouts VALUES (?1, ?2, ?3)";
        self.write(|transaction| {
            Ok(transaction
                .execute(sql, params![game.as_str(), kind, serde_json::to_string(record)?])
                .map(drop)?)
        })
    }

    /// Removes a layout with its examples.
    pub fn forget_layout(&self, game: &GameId, kind: &str) -> Result<(), Error> {
        self.write(|transaction| {
            for table in ["layouts", "taught_cards"] {
                transaction.execute(
                    &format!("DELETE FROM {table} WHERE game = ?1 AND kind = ?2"),
                    [game.as_str(), kind],
                )?;
            }
            Ok(())
        })
    }
}
