//! Putting a backup in the place of all that a data folder holds.
//!
//! The backup's rows are copied into Muster's own tables in one transaction. So other processes see all of it or none,
//! and nothing else in the file, such as a trigger, comes with them.

use crate::{
    Error, Store,
    cards::{pools, restamp},
    connection::{self, connect},
    folder::{ENDINGS, Folder, Occasion, beside},
    schema,
    store::records,
};
use muster_card_data::Deck;
use rusqlite::{Connection, Transaction, params_from_iter, types::Value};
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

/// A private copy of a backup, checked and brought up to date.
struct Source {
    connection: Connection,
    _file: NamedTempFile,
}

/// Lays the fault on the backup, unless it lies with the data folder.
fn blamed(error: Error) -> Error {
    match error {
        Error::Damaged(cause) => Error::NotABackup(cause),
        Error::Sqlite(cause) => Error::NotABackup(cause.to_string()),
        Error::Record(cause) => Error::NotABackup(format!("a record is damaged: {cause}")),
        other => other,
    }
}

impl Source {
    fn read(folder: &Folder, backup: &Path) -> Result<Self, Error> {
        if connection::keeping(backup).map_err(Error::Folder)?.is_none() {
            return Err(Error::NotABackup("`muster backup` did not write it".to_owned()));
        }
        // Another data folder's database may have its latest changes in the log beside it.
        let file = if beside(backup, "-wal").exists() {
            connection::snapshot(backup, &folder.shelf()?)?
        } else {
            let mut file = NamedTempFile::new_in(folder.shelf()?)?;
            io::copy(&mut File::open(backup)?, &mut file)?;
            file
        };
        let mut connection = connect(file.path())?;
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY")?;
        // Reading a view, or migrating a table that has a trigger, would run the file's own SQL.
        let sql = "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR rootpage = 0)";
        if schema::version(&connection, schema::MIGRATIONS)? == 0 || connection.query_row(sql, [], |row| row.get(0))? {
            return Err(Error::NotABackup("it does not hold Muster's tables".to_owned()));
        }
        connection::check(&connection)?;
        schema::migrate(&mut connection, schema::MIGRATIONS, || Ok(()))?;
        schema::check(&connection, schema::MIGRATIONS)?;
        let transaction = connection.transaction()?;
        pools(&transaction)?;
        records::<Deck>(
            &transaction,
            "SELECT list FROM deck_versions JOIN decks ON deck = id AND deck_versions.revision = decks.revision",
            [],
        )?;
        drop(transaction);
        Ok(Self { connection, _file: file })
    }

    fn replace(&self, transaction: &Transaction) -> Result<(), Error> {
        // SQLite's own record of the highest ids stays, so that an open page never finds another deck under its number.
        let sql = "SELECT json_quote(name) FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
        let tables = records::<String>(transaction, sql, [])?;
        // A table is made after those that it refers to.
        for table in tables.iter().rev() {
            transaction.execute(&format!("DELETE FROM {table}"), [])?;
        }
        for table in &tables {
            let columns =
                records::<String>(transaction, "SELECT json_quote(name) FROM pragma_table_info(?1)", [table])?;
            let mut select = self.connection.prepare(&format!("SELECT {} FROM {table}", columns.join(", ")))?;
            let mut insert = transaction
                .prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns.len()].join(", ")))?;
            let mut rows = select.query([])?;
            while let Some(row) = rows.next()? {
                let values = (0..columns.len()).map(|column| row.get::<_, Value>(column));
                insert.execute(params_from_iter(values.collect::<Result<Vec<_>, _>>()?))?;
            }
        }
        restamp(transaction)
    }
}

impl Store {
    /// Returns the backup that was first made of what the folder held.
    pub fn restore(&self, backup: &Path) -> Result<PathBuf, Error> {
        self.take(&Source::read(&self.folder, backup).map_err(blamed)?)
    }

    fn take(&self, source: &Source) -> Result<PathBuf, Error> {
        let earlier = self.write(|transaction| {
            let earlier = self.folder.back_up(Occasion::Restore)?;
            source.replace(transaction).inspect_err(|_| drop(fs::remove_file(&earlier))).map_err(blamed)?;
            Ok(earlier)
        })?;
        self.folder.rotate(Occasion::Restore);
        Ok(earlier)
    }

    /// As [`Self::restore`], but a database that is missing, damaged or too new to open, is moved aside and replaced.
    /// Returns where what the folder held now is.
    pub fn restore_folder(folder: &Path, backup: &Path) -> Result<PathBuf, Error> {
        let source = Source::read(&Folder(folder.to_owned()), backup).map_err(blamed)?;
        let anew = || Self::open_with(folder, schema::MIGRATIONS);
        match Self::open(folder).and_then(|store| store.take(&source)) {
            Err(Error::Damaged(_) | Error::TooNew { .. }) => {
                let aside = set_aside(&Folder(folder.to_owned()))?;
                anew()?.write(|transaction| source.replace(transaction).map_err(blamed)).map(|()| aside)
            }
            Err(Error::Missing) => set_aside(&Folder(folder.to_owned())).and_then(|_| anew()?.take(&source)),
            restored => restored,
        }
    }
}

fn set_aside(folder: &Folder) -> Result<PathBuf, Error> {
    let alone = folder.lock_file()?;
    if let Err(TryLockError::WouldBlock) = alone.try_lock() {
        return Err(Error::InUse);
    }
    let place = folder.place_for(Occasion::SetAside)?;
    for ending in ENDINGS.into_iter().filter(|ending| beside(&folder.database(), ending).exists()) {
        fs::rename(beside(&folder.database(), ending), beside(&place, ending))?;
    }
    Ok(place)
}
