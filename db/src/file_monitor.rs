//! Detects when the database's files are deleted, replaced or damaged while a store has them open.
//!
//! SQLite goes on writing to a deleted file, and does not notice damage in pages that a write does not touch. So each
//! write looks at the files' metadata, and checks the whole database if something else has changed it.

use crate::{
    Error,
    connection::{self, connect},
    folder::{DATABASE, Folder, with_suffix},
    schema,
};
use parking_lot::Mutex;
use rusqlite::{Connection, Transaction};
use std::{
    fs::{self, Metadata},
    time::SystemTime,
};

/// A commit that leaves this many pages in the log copies them to the database's file. It is SQLite's default.
const CHECKPOINT_PAGES: i64 = 1_000;

/// What the file system says of a file.
#[derive(Clone, Copy, PartialEq)]
struct FileStatus {
    identity: (u64, u64),
    bytes: u64,
    modified: Option<SystemTime>,
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}

#[derive(Clone, Copy)]
struct Files {
    database: Option<FileStatus>,
    log: Option<FileStatus>,
    log_index: Option<FileStatus>,
}

impl Files {
    /// No file is opened, because closing one would drop the locks that SQLite has on it.
    fn of(folder: &Folder) -> Self {
        let seen = |ending| {
            let file = fs::metadata(with_suffix(&folder.database(), ending)).ok()?;
            Some(FileStatus {
                identity: identity(&file),
                bytes: file.len(),
                modified: file.modified().ok(),
            })
        };
        Self {
            database: seen(""),
            log: seen("-wal"),
            log_index: seen("-shm"),
        }
    }

    /// Fails unless these are the same files as `before`, and the database is no shorter. Muster never shortens it.
    fn check_same_as(&self, before: &Self) -> Result<(), Error> {
        let pairs = [
            ("", self.database, before.database),
            ("-wal", self.log, before.log),
            ("-shm", self.log_index, before.log_index),
        ];
        for (ending, now, before) in pairs {
            if now.map(|file| file.identity) != before.map(|file| file.identity) {
                return Err(Error::Replaced(format!("{DATABASE}{ending}")));
            }
        }
        if length(self.database) < length(before.database) {
            return Err(Error::Replaced(DATABASE.to_owned()));
        }
        Ok(())
    }
}

fn length(file: Option<FileStatus>) -> u64 {
    file.map_or(0, |file| file.bytes)
}

struct State {
    files: Files,
    /// Whether the database has passed a check, and only this store has written to its file since.
    is_sound: bool,
    outside_changes: u64,
}

pub(crate) struct FileMonitor {
    folder: Folder,
    migrations: &'static [&'static str],
    state: Mutex<State>,
}

impl FileMonitor {
    /// The database must be open, with its log.
    pub fn start(folder: Folder, migrations: &'static [&'static str], is_sound: bool) -> Self {
        let state = State {
            files: Files::of(&folder),
            is_sound,
            outside_changes: 0,
        };
        Self {
            folder,
            migrations,
            state: Mutex::new(state),
        }
    }

    /// Whether a new connection would open the same files.
    pub fn are_files_in_place(&self) -> bool {
        self.refresh(&mut self.state.lock()).is_ok()
    }

    /// Fails if the next start would not open the database that is open now.
    pub fn check(&self) -> Result<(), Error> {
        self.check_integrity_once(&mut self.state.lock())
    }

    /// Commits a transaction of `writer`, and succeeds only if the next start will find what was committed.
    pub fn commit(&self, transaction: Transaction, writer: &Connection) -> Result<(), Error> {
        let mut state = self.state.lock();
        self.check_integrity_once(&mut state)?;
        transaction.commit()?;
        let pages: i64 = writer.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get("log"))?;
        if pages >= CHECKPOINT_PAGES {
            // The database's file has changed, but by this commit.
            let now = Files::of(&self.folder);
            now.check_same_as(&state.files)?;
            state.files = now;
        }
        self.check_integrity_once(&mut state)
    }

    /// Requires an integrity check before anything more is written.
    pub fn require_integrity_check(&self) {
        self.state.lock().is_sound = false;
    }

    /// Returns whether it is safe to copy the write-ahead log into the database's file. Doing so also rescues the
    /// contents of a log that has been deleted.
    pub fn may_checkpoint(&self) -> bool {
        let mut state = self.state.lock();
        let is_unchanged = Files::of(&self.folder).database == state.files.database;
        state.is_sound && (is_unchanged || self.check_integrity_once(&mut state).is_ok())
    }

    /// How often another process has been seen to change the database's file.
    pub fn outside_changes(&self) -> u64 {
        let mut state = self.state.lock();
        // Files that are out of place are not the ones that this store reads.
        let _ = self.refresh(&mut state);
        state.outside_changes
    }

    fn refresh(&self, state: &mut State) -> Result<(), Error> {
        let now = Files::of(&self.folder);
        now.check_same_as(&state.files)?;
        if now.database != state.files.database || length(now.log) < length(state.files.log) {
            state.is_sound = false;
            state.outside_changes += 1;
        }
        state.files = now;
        Ok(())
    }

    /// Checks that the files are in place. Also checks the whole database, unless it has passed a check since it was
    /// last changed from outside.
    fn check_integrity_once(&self, state: &mut State) -> Result<(), Error> {
        self.refresh(state)?;
        if !state.is_sound {
            // A connection that is already open may have a sound copy of a damaged page in its cache.
            let fresh = connect(&self.folder.database())?;
            connection::check_header(&fresh, &self.folder.database())?;
            connection::check_integrity(&fresh)?;
            schema::version(&fresh, self.migrations)?;
            schema::check(&fresh, self.migrations)?;
            state.is_sound = true;
        }
        Ok(())
    }
}
