//! The data folder and its one database connection.

use crate::{Catalog, schema};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, TransactionBehavior};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// How long to wait for another process's write.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    Folder(#[from] std::io::Error),
    #[error("the database failed: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("the database holds a damaged record: {0}")]
    Record(#[from] serde_json::Error),
    #[error("the search index failed: {0}")]
    Index(#[from] tantivy::TantivyError),
    #[error(
        "it was written by a newer Muster (format {found}; this one reads up to {latest}). Upgrade Muster to open it"
    )]
    TooNew { found: u32, latest: u32 },
    #[error("{0}")]
    Query(#[from] crate::QueryError),
    #[error("cannot sort: {0}")]
    Sort(String),
    #[error("there is already a deck called \"{0}\"")]
    NameTaken(String),
    #[error("there is no such change to undo")]
    NothingToUndo,
    #[error("{0} has changed again since. Undo the later change first")]
    ChangedSince(String),
    #[error("there is no such deck; it may be in the bin")]
    NoSuchDeck,
    #[error("there is no such result")]
    NoSuchResult,
    #[error("there is no such game")]
    NoSuchSitting,
    #[error("the game has moved on in another tab")]
    SittingMovedOn,
}

pub struct Store {
    pub(crate) folder: PathBuf,
    connection: Mutex<Connection>,
    pub(crate) cached: Mutex<Option<Arc<Catalog>>>,
}

/// Whatever a panicking thread was doing under these locks, its transaction was rolled back.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// Creates the folder and the database if need be, and brings an older database up to date.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder)?;
        let mut connection = Connection::open(folder.join("muster.db"))?;
        connection.busy_timeout(PATIENCE)?;
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        schema::migrate(&mut connection)?;
        use_write_ahead_log(&connection)?;
        Ok(Self { folder: folder.to_owned(), connection: Mutex::new(connection), cached: Mutex::new(None) })
    }

    /// Runs `work` on one unchanging view of the database.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Transaction) -> Result<T, Error>) -> Result<T, Error> {
        work(&lock(&self.connection).transaction()?)
    }

    /// Keeps all that `work` does, or none of it.
    pub(crate) fn write<T, E: From<Error>>(&self, work: impl FnOnce(&Transaction) -> Result<T, E>) -> Result<T, E> {
        let mut connection = lock(&self.connection);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Error::from)?;
        let result = work(&transaction)?;
        transaction.commit().map_err(Error::from)?;
        Ok(result)
    }

    pub fn setting(&self, key: &str) -> Result<Option<String>, Error> {
        self.read(|transaction| setting(transaction, key))
    }

    pub fn set(&self, key: &str, value: &str) -> Result<(), Error> {
        self.write(|transaction| set(transaction, key, value))
    }
}

/// SQLite does not wait out a busy database for this one statement.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            other => return other,
        }
    }
}

pub(crate) fn setting(transaction: &Transaction, key: &str) -> Result<Option<String>, Error> {
    Ok(transaction.query_row("SELECT value FROM settings WHERE key = ?1", [key], |row| row.get(0)).optional()?)
}

pub(crate) fn set(transaction: &Transaction, key: &str, value: &str) -> Result<(), Error> {
    transaction.execute("INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [key, value])?;
    Ok(())
}

/// Parses the JSON in the first column of each row.
pub(crate) fn records<T: serde::de::DeserializeOwned>(
    transaction: &Transaction,
    sql: &str,
    parameters: impl rusqlite::Params,
) -> Result<Vec<T>, Error> {
    let mut statement = transaction.prepare_cached(sql)?;
    let rows = statement.query_map(parameters, |row| row.get::<_, String>(0))?;
    rows.map(|json| Ok(serde_json::from_str(&json?)?)).collect()
}
