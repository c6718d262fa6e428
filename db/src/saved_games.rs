//! Stores the games that are played at the table, as JSON of the caller's own type.

use crate::{Error, Listed, Store, damage::Table};
use rusqlite::{OptionalExtension, params};
use serde::{Serialize, de::DeserializeOwned};

impl Store {
    /// Stores a game as revision 1, and returns its id. If an identical game is stored already, returns that one's id.
    pub fn add_saved_game(&self, summary: &str, game: &impl Serialize) -> Result<u32, Error> {
        let json = serde_json::to_string(game)?;
        self.write(|transaction| {
            let id = |sql| transaction.query_row(sql, params![summary, json], |row| row.get(0));
            match id("SELECT id FROM sittings WHERE summary = ?1 AND sitting = ?2").optional()? {
                Some(same) => Ok(same),
                None => Ok(id(
                    "INSERT INTO sittings (summary, sitting) VALUES (?1, ?2) RETURNING id",
                )?),
            }
        })
    }

    /// Returns a game's revision and the game.
    pub fn saved_game<T: DeserializeOwned>(&self, id: u32) -> Result<(u32, T), Error> {
        self.read(|transaction| {
            let mut statement =
                transaction.prepare_cached("SELECT id, revision, sitting FROM sittings WHERE id = ?1")?;
            let mut rows = statement.query([id])?;
            let row = rows.next()?.ok_or(Error::NoSuchSitting)?;
            Ok((
                row.get("revision")?,
                self.parsed(transaction, Table::SavedGames, row, "sitting")?,
            ))
        })
    }

    /// Returns a game's revision without reading the game.
    pub fn saved_game_revision(&self, id: u32) -> Result<u32, Error> {
        self.read(|transaction| {
            let mut statement = transaction.prepare_cached("SELECT revision FROM sittings WHERE id = ?1")?;
            statement
                .query_row([id], |row| row.get(0))
                .optional()?
                .ok_or(Error::NoSuchSitting)
        })
    }

    /// Stores the next revision of a game. Fails if `revision` is no longer its latest.
    pub fn update_saved_game(&self, id: u32, revision: u32, summary: &str, game: &impl Serialize) -> Result<(), Error> {
        let json = serde_json::to_string(game)?;
        let sql = "UPDATE sittings SET revision = revision + 1, saved_at = unixepoch(), summary = ?3, sitting = ?4
            WHERE id = ?1 AND revision = ?2";
        self.write(
            |transaction| match transaction.execute(sql, params![id, revision, summary, json])? {
                0 => Err(Error::SittingMovedOn),
                _ => Ok(()),
            },
        )
    }

    /// Lists the saved games, the most recently played first.
    pub fn saved_games(&self, limit: u32) -> Result<Vec<Listed>, Error> {
        self.read(|transaction| {
            let mut statement = transaction.prepare_cached(
                "SELECT id, strftime('%Y-%m-%d %H:%M', saved_at, 'unixepoch', 'localtime'), summary FROM sittings
                ORDER BY saved_at DESC, id DESC LIMIT ?1",
            )?;
            Ok(statement
                .query_map([limit], Listed::from_row)?
                .collect::<Result<_, _>>()?)
        })
    }

    pub fn delete_saved_game(&self, id: u32) -> Result<(), Error> {
        self.write(
            |transaction| match transaction.execute("DELETE FROM sittings WHERE id = ?1", [id])? {
                0 => Err(Error::NoSuchSitting),
                _ => Ok(()),
            },
        )
    }
}
