//! The database of a data folder.

use crate::{
    Catalog, Error,
    connection::{self, connect},
    folder::{Folder, Occasion},
    schema,
};
use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior};
use std::{
    fs::{self, File},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

/// A database up to this size is checked for damage as it is opened; a larger one, before it is first written to.
const QUICK_TO_CHECK: u64 = 16 << 20;
/// A write that has waited this long is held up by more than a queue.
const BRIEF_WAIT: Duration = Duration::from_secs(5);
/// Any more would take the threads that a server needs for reading.
const MAX_HELD_UP: usize = 4;

pub struct Store {
    pub(crate) folder: Folder,
    /// Reads have their own connection, so that they never wait behind a write.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
    held_up: AtomicUsize,
    is_checked: AtomicBool,
    migrations: &'static [&'static str],
    pub(crate) cached: Mutex<Option<Arc<Catalog>>>,
    _in_use: Option<File>,
}

impl Store {
    /// Creates the folder and the database if need be. An older database is backed up and brought up to date. One
    /// that is damaged or newer is refused, and not written to.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Folder(folder.to_owned()).check_database_is_there()?;
        Self::open_with(folder, schema::MIGRATIONS)
    }

    pub(crate) fn open_with(folder: &Path, migrations: &'static [&'static str]) -> Result<Self, Error> {
        fs::create_dir_all(folder)?;
        let folder = Folder(folder.to_owned());
        // Some file systems have no locks.
        let in_use = folder.lock_file().ok().filter(|file| file.lock_shared().is_ok());
        let is_checked = folder.database_size().unwrap_or(0) <= QUICK_TO_CHECK;
        let mut writer = connect(&folder.database())?;
        connection::check_header(&writer, &folder.database())?;
        if is_checked {
            connection::check(&writer)?;
        }
        schema::migrate(&mut writer, migrations, || folder.back_up(Occasion::Upgrade).map(drop))?;
        schema::check(&writer, migrations)?;
        connection::use_write_ahead_log(&writer)?;
        connection::trust(&writer, is_checked)?;
        Ok(Self {
            reader: Mutex::new(connect(&folder.database())?),
            writer: Mutex::new(writer),
            held_up: AtomicUsize::new(0),
            is_checked: is_checked.into(),
            migrations,
            cached: Mutex::new(None),
            _in_use: in_use,
            folder,
        })
    }

    /// Runs `work` on one unchanging view of the database.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Transaction) -> Result<T, Error>) -> Result<T, Error> {
        let result = self.reader.lock().transaction().map_err(Error::from).and_then(|transaction| work(&transaction));
        self.heed(result)
    }

    /// Stops any more writing if `result` tells of damage.
    pub(crate) fn heed<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        if matches!(result, Err(Error::Damaged(_))) {
            self.distrust(&self.writer.lock());
        }
        result
    }

    /// Keeps all that `work` does, or none of it.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Transaction) -> Result<T, Error>) -> Result<T, Error> {
        let mut writer = self.writer().ok_or(Error::Busy)?;
        let result = self.vet(&writer).and_then(|()| {
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // A newer Muster may have upgraded it since it was opened.
            schema::version(&transaction, self.migrations)?;
            let result = work(&transaction)?;
            Ok(transaction.commit().map(|()| result)?)
        });
        if matches!(result, Err(Error::Damaged(_))) {
            self.distrust(&writer);
        }
        result
    }

    fn writer(&self) -> Option<MutexGuard<'_, Connection>> {
        self.writer.try_lock_for(BRIEF_WAIT).or_else(|| {
            let may_wait = self.held_up.fetch_add(1, Relaxed) < MAX_HELD_UP;
            let writer = may_wait.then(|| self.writer.try_lock_for(connection::PATIENCE)).flatten();
            self.held_up.fetch_sub(1, Relaxed);
            writer
        })
    }

    /// Checks the whole database, unless it is known to be sound.
    fn vet(&self, writer: &Connection) -> Result<(), Error> {
        if !self.is_checked.load(Relaxed) {
            // The writer may have a sound copy of a damaged page in its cache.
            connection::check(&connect(&self.folder.database())?)?;
            connection::trust(writer, true)?;
            self.is_checked.store(true, Relaxed);
        }
        Ok(())
    }

    /// Nothing more is written until a check has passed.
    fn distrust(&self, writer: &Connection) {
        self.is_checked.store(false, Relaxed);
        let _ = connection::trust(writer, false);
    }

    pub fn setting(&self, key: &str) -> Result<Option<String>, Error> {
        self.read(|transaction| setting(transaction, key))
    }

    pub fn set(&self, key: &str, value: &str) -> Result<(), Error> {
        self.write(|transaction| set(transaction, key, value))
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

        let [backup] = &store.backups()[..] else { panic!("there is not just one backup") };
        assert!(backup.name.starts_with("before-upgrade-"));
        drop(store);
        assert!(matches!(Store::open(folder.path()), Err(Error::TooNew { .. })));
        Store::restore_folder(folder.path(), &backup.path).unwrap();
        assert_eq!(Store::open(folder.path()).unwrap().setting("mine").unwrap().as_deref(), Some("kept"));
    }
}
