//! Opens a data folder's database, and runs the transactions through which every other module reads and writes it.

use crate::{
    Catalog, Error,
    connection::{self, connect},
    damage::KnownDamage,
    file_monitor::FileMonitor,
    folder::{DATABASE, Folder, FolderLock},
    schema,
};
use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, MAIN_DB, OptionalExtension, Transaction, TransactionBehavior};
use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

/// A database up to this size is checked for damage as it is opened; a larger one, before it is first written to.
const MAX_BYTES_CHECKED_ON_OPEN: u64 = 16 << 20;
/// A write that has waited this long is blocked by something slow, and not just queued behind other writes.
const BRIEF_WAIT: Duration = Duration::from_secs(5);
/// How many writes may wait longer than [`BRIEF_WAIT`]. More would tie up the threads that a server needs for reading.
const MAX_BLOCKED_WRITERS: usize = 4;

/// An open data folder. Threads may share one store, and several processes may open the same folder.
pub struct Store {
    pub(crate) folder: Folder,
    /// Reads have their own connection, so that they never wait behind a write.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
    blocked_writers: AtomicUsize,
    pub(crate) monitor: FileMonitor,
    pub(crate) known_damage: KnownDamage,
    migrations: &'static [&'static str],
    pub(crate) cached: Mutex<Option<Arc<Catalog>>>,
    _folder_lock: FolderLock,
}

impl Drop for Store {
    fn drop(&mut self) {
        // If this fails, the log stays beside the database, and nothing is lost.
        let _ = connection::set_checkpoint_on_close(self.writer.get_mut(), self.monitor.may_checkpoint());
    }
}

impl Store {
    /// Creates the folder and the database if need be. An older database is backed up and brought up to date. One
    /// that is damaged or newer is refused, and not written to.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Folder(folder.to_owned()).check_database_is_there()?;
        Self::open_with(folder, schema::MIGRATIONS)
    }

    pub(crate) fn open_with(folder: &Path, migrations: &'static [&'static str]) -> Result<Self, Error> {
        let folder = Folder(folder.to_owned());
        Self::open_in(folder.clone(), migrations).map_err(|error| match (error, folder.read_only_file()) {
            (Error::ReadOnly, Some(name)) => Error::ReadOnlyFile(name),
            (other, _) => other,
        })
    }

    fn open_in(folder: Folder, migrations: &'static [&'static str]) -> Result<Self, Error> {
        let folder_lock = folder.create_and_lock()?;
        folder.repair_log_permissions();
        let is_checked = folder.database_size().unwrap_or(0) <= MAX_BYTES_CHECKED_ON_OPEN;
        let mut writer = connection::connect_or_create(&folder.database())?;
        connection::check_header(&writer, &folder.database())?;
        if is_checked {
            connection::check_integrity(&writer)?;
        }
        schema::migrate(&mut writer, migrations, || folder.back_up_before_upgrade())?;
        schema::check(&writer, migrations)?;
        connection::use_write_ahead_log(&writer)?;
        let reader = connect(&folder.database())?;
        // A connection opens the log at its first read, and both must have the one that is watched.
        schema::version(&reader, migrations)?;
        schema::version(&writer, migrations)?;
        Ok(Self {
            reader: Mutex::new(reader),
            writer: Mutex::new(writer),
            blocked_writers: AtomicUsize::new(0),
            monitor: FileMonitor::start(folder.clone(), migrations, is_checked),
            known_damage: KnownDamage::default(),
            migrations,
            cached: Mutex::new(None),
            _folder_lock: folder_lock,
            folder,
        })
    }

    /// Fails if the next start would not open this database: if it has been damaged, deleted or replaced. It reads
    /// the whole database only if that has not been checked since its file was last changed from outside.
    pub fn check(&self) -> Result<(), Error> {
        self.monitor.check()
    }

    /// Runs `work` on one unchanging view of the database.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Transaction) -> Result<T, Error>) -> Result<T, Error> {
        let result = self
            .reader
            .lock()
            .transaction()
            .map_err(Error::from)
            .and_then(|transaction| work(&transaction));
        self.stop_writes_if_damaged(result)
    }

    /// Runs long `work` on a connection of its own, so that other reads need not wait. If the database's files are
    /// no longer in place, only the open connection still has them, and it is used instead.
    pub(crate) fn read_on_own_connection<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let result = if self.monitor.are_files_in_place() {
            connect(&self.folder.database()).and_then(|connection| work(&connection))
        } else {
            work(&self.reader.lock())
        };
        self.stop_writes_if_damaged(result)
    }

    /// Passes `result` on. If it reports damage, nothing more is written until an integrity check has passed.
    pub(crate) fn stop_writes_if_damaged<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        if matches!(result, Err(Error::Damaged(_))) {
            self.monitor.require_integrity_check();
        }
        result
    }

    /// Runs `work` in a write transaction. It succeeds only if the changes are in the files that Muster will open next
    /// time.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Transaction) -> Result<T, Error>) -> Result<T, Error> {
        let writer = self.writer().ok_or(Error::Busy)?;
        match self.write_with(&writer, work) {
            Err(Error::ReadOnly) => Err(match self.folder.read_only_file() {
                Some(name) => Error::ReadOnlyFile(name),
                None if writer.is_readonly(MAIN_DB)? => Error::ReadOnlyFile(DATABASE.to_owned()),
                None => Error::ReadOnly,
            }),
            result => self.stop_writes_if_damaged(result),
        }
    }

    fn write_with<T>(
        &self,
        writer: &Connection,
        work: impl FnOnce(&Transaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.monitor.check()?;
        // With the cache empty, the write builds on the pages as they are on the disk.
        writer.release_memory()?;
        let transaction = Transaction::new_unchecked(writer, TransactionBehavior::Immediate)?;
        // A newer Muster may have upgraded it since it was opened.
        schema::version(&transaction, self.migrations)?;
        let result = work(&transaction)?;
        self.monitor.commit(transaction, writer)?;
        Ok(result)
    }

    fn writer(&self) -> Option<MutexGuard<'_, Connection>> {
        self.writer.try_lock_for(BRIEF_WAIT).or_else(|| {
            let may_wait = self.blocked_writers.fetch_add(1, Relaxed) < MAX_BLOCKED_WRITERS;
            let writer = if may_wait {
                self.writer.try_lock_for(connection::BUSY_TIMEOUT)
            } else {
                None
            };
            self.blocked_writers.fetch_sub(1, Relaxed);
            writer
        })
    }

    pub fn setting(&self, key: &str) -> Result<Option<String>, Error> {
        self.read(|transaction| setting(transaction, key))
    }

    pub fn set(&self, key: &str, value: &str) -> Result<(), Error> {
        self.write(|transaction| set(transaction, key, value))
    }
}

pub(crate) fn setting(transaction: &Transaction, key: &str) -> Result<Option<String>, Error> {
    Ok(transaction
        .query_row("SELECT value FROM settings WHERE key = ?1", [key], |row| row.get(0))
        .optional()?)
}

pub(crate) fn set(transaction: &Transaction, key: &str, value: &str) -> Result<(), Error> {
    transaction.execute("INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [key, value])?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_is_backed_up_as_it_was_before_it_is_upgraded() {
        let folder = tempfile::tempdir().unwrap();
        Store::open(folder.path()).unwrap().set("mine", "kept").unwrap();
        let later = [schema::MIGRATIONS, &["UPDATE settings SET value = 'upgraded'"]].concat();
        let store = Store::open_with(folder.path(), later.leak()).unwrap();
        assert_eq!(store.setting("mine").unwrap().as_deref(), Some("upgraded"));

        let [backup] = &store.backups()[..] else {
            panic!("there is not just one backup")
        };
        assert!(backup.name.starts_with("before-upgrade-"));
        drop(store);
        assert!(matches!(Store::open(folder.path()), Err(Error::TooNew { .. })));
        Store::restore_folder(folder.path(), &backup.path).unwrap();
        assert_eq!(
            Store::open(folder.path()).unwrap().setting("mine").unwrap().as_deref(),
            Some("kept")
        );
    }
}
