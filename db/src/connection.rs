//! Opening a SQLite file, checking it, and copying it.

use crate::Error;
use rusqlite::{
    Connection, ErrorCode, MAIN_DB, OpenFlags,
    backup::{Backup, StepResult},
    config::DbConfig,
};
use std::{
    fs::File,
    io::{self, Read},
    path::{self, Path},
    time::{Duration, Instant},
};
use tempfile::NamedTempFile;

/// How long to wait for another process's write.
pub(crate) const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

/// Opens an existing file. Closing the connection writes nothing to it, unless [`set_checkpoint_on_close`] has allowed
/// that.
pub(crate) fn connect(path: &Path) -> Result<Connection, Error> {
    connect_with(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)
}

/// As [`connect`], but makes the file if need be.
pub(crate) fn connect_or_create(path: &Path) -> Result<Connection, Error> {
    connect_with(path, OpenFlags::default())
}

fn connect_with(path: &Path, flags: OpenFlags) -> Result<Connection, Error> {
    // SQLite would take a relative path that starts with `file:` for a URI.
    let connection = Connection::open_with_flags(path::absolute(path)?, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    set_checkpoint_on_close(&connection, false)?;
    // Without `fullfsync`, macOS lets the drive hold a write back. Other systems ignore it.
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF")?;
    Ok(connection)
}

/// Sets whether closing the connection copies the write-ahead log into the database's file.
pub(crate) fn set_checkpoint_on_close(connection: &Connection, is_allowed: bool) -> Result<(), Error> {
    Ok(connection
        .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_allowed)
        .map(drop)?)
}

/// Turns the write-ahead log on. It retries, because SQLite ignores the busy timeout for this statement.
pub(crate) fn use_write_ahead_log(connection: &Connection) -> Result<(), Error> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < BUSY_TIMEOUT =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            other => return Ok(other?),
        }
    }
}

/// The journal mode that a SQLite file's header declares.
#[derive(PartialEq)]
pub(crate) enum JournalMode {
    /// The file is complete by itself, as a backup is.
    Rollback,
    /// The file has a write-ahead log beside it, as a data folder's database does.
    WriteAhead,
}

/// Reads a file's header, and returns `None` if it is not SQLite's. Beware that closing the file releases any locks
/// that this process has on it.
pub(crate) fn journal_mode(path: &Path) -> io::Result<Option<JournalMode>> {
    let mut header = Vec::new();
    File::open(path)?.take(19).read_to_end(&mut header)?;
    Ok(match header.strip_prefix(b"SQLite format 3\0") {
        Some([_, _, 1]) => Some(JournalMode::Rollback),
        Some([_, _, 2]) => Some(JournalMode::WriteAhead),
        _ => None,
    })
}

/// Detects a kind of damage to the header that SQLite would report only as a read-only database.
pub(crate) fn check_header(connection: &Connection, path: &Path) -> Result<(), Error> {
    connection.query_row("PRAGMA schema_version", [], |_| Ok(()))?;
    if connection.is_readonly(MAIN_DB)? && journal_mode(path)?.is_none() {
        return Err(Error::Damaged("its header is not SQLite's".to_owned()));
    }
    Ok(())
}

/// Runs SQLite's integrity check, which reads every page.
pub(crate) fn check_integrity(connection: &Connection) -> Result<(), Error> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" {
        Ok(())
    } else {
        Err(Error::Damaged(verdict.lines().last().unwrap_or_default().to_owned()))
    }
}

/// Copies the database to a temporary file in `folder`, without blocking writers.
pub(crate) fn snapshot(source: &Connection, folder: &Path) -> Result<NamedTempFile, Error> {
    let draft = NamedTempFile::new_in(folder)?;
    let mut copy = connect(draft.path())?;
    // In this mode the copy needs no other file beside it, even while it is marked as having a write-ahead log.
    copy.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF")?;
    set_checkpoint_on_close(&copy, true)?;
    if Backup::new(source, &mut copy)?.step(-1)? != StepResult::Done {
        return Err(Error::Busy);
    }
    copy.pragma_update(None, "journal_mode", "DELETE")?;
    copy.close().map_err(|(_, error)| error)?;
    Ok(draft)
}

/// Moves a [`snapshot`] to `target`, which is in the same folder, and waits until it is on the disk.
pub(crate) fn persist_snapshot(draft: NamedTempFile, target: &Path) -> Result<(), Error> {
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    if let Some(folder) = target.parent() {
        // Not every platform can flush a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_connection_asks_the_drive_itself_to_finish_each_write() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let connection = super::connect(file.path()).unwrap();
        assert_eq!(
            connection.pragma_query_value(None, "fullfsync", |row| row.get(0)),
            Ok(true)
        );
    }
}
