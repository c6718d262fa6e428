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
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// To a file that is there. Until [`trust`] is called, closing the connection writes nothing to it.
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
    connection.busy_timeout(PATIENCE)?;
    trust(&connection, false)?;
    // Without `fullfsync`, macOS lets the drive hold a write back. Other systems ignore it.
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF")?;
    Ok(connection)
}

/// Says whether the write-ahead log may be folded into the file when the connection closes.
pub(crate) fn trust(connection: &Connection, is_sound: bool) -> Result<(), Error> {
    Ok(connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_sound).map(drop)?)
}

/// SQLite does not wait out a busy database for this one statement.
pub(crate) fn use_write_ahead_log(connection: &Connection) -> Result<(), Error> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            other => return Ok(other?),
        }
    }
}

/// How a SQLite file is kept, by its header.
#[derive(PartialEq)]
pub(crate) enum Keeping {
    /// In one file, as a backup is.
    Whole,
    /// With a write-ahead log, as a data folder's database is.
    Logged,
}

/// `None` for any other file. Reading a file drops the locks that this process has on it.
pub(crate) fn keeping(path: &Path) -> io::Result<Option<Keeping>> {
    let mut header = Vec::new();
    File::open(path)?.take(19).read_to_end(&mut header)?;
    Ok(match header.strip_prefix(b"SQLite format 3\0") {
        Some([_, _, 1]) => Some(Keeping::Whole),
        Some([_, _, 2]) => Some(Keeping::Logged),
        _ => None,
    })
}

/// SQLite takes a database with one kind of damage to its header for a read-only one.
pub(crate) fn check_header(connection: &Connection, path: &Path) -> Result<(), Error> {
    connection.query_row("PRAGMA schema_version", [], |_| Ok(()))?;
    if connection.is_readonly(MAIN_DB)? && keeping(path)?.is_none() {
        return Err(Error::Damaged("its header is not SQLite's".to_owned()));
    }
    Ok(())
}

/// Reads every page.
pub(crate) fn check(connection: &Connection) -> Result<(), Error> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::Damaged(verdict.lines().last().unwrap_or_default().to_owned())) }
}

/// One moment of a database, as a single file in `folder`. Writers carry on meanwhile.
pub(crate) fn snapshot(source: &Connection, folder: &Path) -> Result<NamedTempFile, Error> {
    let draft = NamedTempFile::new_in(folder)?;
    let mut copy = connect(draft.path())?;
    // In this mode the copy needs no other file beside it, even while it is marked as having a write-ahead log.
    copy.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF")?;
    trust(&copy, true)?;
    if Backup::new(source, &mut copy)?.step(-1)? != StepResult::Done {
        return Err(Error::Busy);
    }
    copy.pragma_update(None, "journal_mode", "DELETE")?;
    copy.close().map_err(|(_, error)| error)?;
    Ok(draft)
}

/// Moves a [`snapshot`] to `target`, which is in the same folder, and waits until it is on the disk.
pub(crate) fn keep(draft: NamedTempFile, target: &Path) -> Result<(), Error> {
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
        assert_eq!(connection.pragma_query_value(None, "fullfsync", |row| row.get(0)), Ok(true));
    }
}
