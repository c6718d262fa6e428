//! Stores the results of simulations, each with the plan that produced it. Both are JSON of the caller's own types.

use crate::{
    Error, Store,
    damage::{Table, text},
};
use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};

/// A stored result or saved game, as it appears in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed {
    pub id: u32,
    /// When it was saved, in local time, to the minute.
    pub made_at: String,
    pub summary: String,
}

impl Listed {
    pub(crate) fn from_row(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get(0)?,
            made_at: row.get(1)?,
            summary: text(row, "summary")?,
        })
    }
}

/// The key to store a result under, in place of a deck's, if it only adds to the result `id`. It is then left out of the
/// list of all results, and is deleted together with that one.
pub fn key_of_attachments(id: u32) -> String {
    format!("result:{id}")
}

impl Store {
    pub fn add_result(
        &self,
        deck: Option<&str>,
        summary: &str,
        plan: &impl Serialize,
        report: &impl Serialize,
    ) -> Result<u32, Error> {
        let plan = serde_json::to_string(plan)?;
        let report = serde_json::to_string(report)?;
        let sql = "INSERT INTO results (deck, summary, plan, report) VALUES (?1, ?2, ?3, ?4) RETURNING id";
        self.write(
            |transaction| Ok(transaction.query_row(sql, params![deck, summary, plan, report], |row| row.get(0))?),
        )
    }

    /// Lists the results of one deck, or of all, the latest first.
    pub fn results(&self, deck: Option<&str>, limit: u32) -> Result<Vec<Listed>, Error> {
        self.read(|transaction| {
            let mut statement = transaction.prepare_cached(
                "SELECT id, strftime('%Y-%m-%d %H:%M', made_at, 'unixepoch', 'localtime'), summary FROM results
                WHERE deck = ?1 OR ?1 IS NULL AND coalesce(deck, '') NOT GLOB 'result:*' ORDER BY id DESC LIMIT ?2",
            )?;
            Ok(statement
                .query_map(params![deck, limit], Listed::from_row)?
                .collect::<Result<_, _>>()?)
        })
    }

    pub fn result_plan<T: DeserializeOwned>(&self, id: u32) -> Result<T, Error> {
        self.result_part(id, "plan")
    }

    pub fn result_report<T: DeserializeOwned>(&self, id: u32) -> Result<T, Error> {
        self.result_part(id, "report")
    }

    fn result_part<T: DeserializeOwned>(&self, id: u32, column: &str) -> Result<T, Error> {
        self.read(|transaction| {
            let mut statement =
                transaction.prepare_cached(&format!("SELECT id, {column} FROM results WHERE id = ?1"))?;
            let mut rows = statement.query([id])?;
            self.parsed(
                transaction,
                Table::Results,
                rows.next()?.ok_or(Error::NoSuchResult)?,
                column,
            )
        })
    }

    pub fn delete_result(&self, id: u32) -> Result<(), Error> {
        self.write(|transaction| {
            match transaction.execute(
                "DELETE FROM results WHERE id = ?1 OR deck = ?2",
                params![id, key_of_attachments(id)],
            )? {
                0 => Err(Error::NoSuchResult),
                _ => Ok(()),
            }
        })
    }
}
