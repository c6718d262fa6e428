//! Verifies a backup by restoring it into an empty database. This is done when a backup is made, and again before it is
//! restored.
//!
//! Only rows are copied, into Muster's own tables. Nothing else in the file, such as a trigger, comes with them.

use crate::{
    DamagedRecord, Error,
    connection::{self, connect},
    damage::{self, RowAddress},
    schema,
};
use rusqlite::{Connection, Transaction, params_from_iter};
use std::path::Path;
use tempfile::NamedTempFile;

/// A backup's rows, in a database that Muster has just made.
pub(crate) struct VerifiedBackup {
    connection: Connection,
    _file: NamedTempFile,
    /// The records that cannot be read, by their rows in the backup. They are restored as they are.
    pub damaged: Vec<RowAddress>,
    pub first_damaged: Option<DamagedRecord>,
}

impl VerifiedBackup {
    /// `copy` must be a file that nothing else uses: if it is of an older format, it is brought up to date.
    pub fn new(copy: &NamedTempFile) -> Result<Self, Error> {
        Self::restore(copy.path()).map_err(attribute_to_backup)
    }

    fn restore(path: &Path) -> Result<Self, Error> {
        let backup = open_backup(path)?;
        let file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        let mut connection = connect_temporary(file.path())?;
        schema::migrate(&mut connection, schema::MIGRATIONS, || Ok(()))?;
        let transaction = connection.transaction()?;
        copy_rows(&backup, &transaction)?;
        transaction.commit()?;
        let damaged = damage::find_all(&backup)?;
        let first_damaged = match damaged.first() {
            Some(place) => place.damaged_record(&backup)?,
            None => None,
        };
        Ok(Self {
            connection,
            _file: file,
            damaged,
            first_damaged,
        })
    }

    /// Replaces all rows in the transaction's database with those of the backup.
    pub fn copy_to(&self, transaction: &Transaction) -> Result<(), Error> {
        copy_rows(&self.connection, transaction)
    }
}

/// Reports a database error as a fault of the backup. Other errors, such as a full disk, are unchanged.
pub(crate) fn attribute_to_backup(error: Error) -> Error {
    match error {
        Error::Damaged(cause) => Error::NotABackup(cause),
        Error::Sqlite(cause) => Error::NotABackup(cause.to_string()),
        other => other,
    }
}

/// Opens a temporary file for this connection alone, with no protection against a crash.
fn connect_temporary(path: &Path) -> Result<Connection, Error> {
    let connection = connect(path)?;
    connection
        .execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
    Ok(connection)
}

fn open_backup(path: &Path) -> Result<Connection, Error> {
    let mut backup = connect_temporary(path)?;
    // Reading a view, or migrating a table that has a trigger, would run the file's own SQL.
    let sql = "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR rootpage = 0)";
    if schema::version(&backup, schema::MIGRATIONS)? == 0 || backup.query_row(sql, [], |row| row.get(0))? {
        return Err(Error::NotABackup("it does not hold Muster's tables".to_owned()));
    }
    connection::check_integrity(&backup)?;
    schema::migrate(&mut backup, schema::MIGRATIONS, || Ok(()))?;
    schema::check(&backup, schema::MIGRATIONS)?;
    Ok(backup)
}

fn copy_rows(source: &Connection, target: &Transaction) -> Result<(), Error> {
    // SQLite's own record of the highest ids stays, so that an open page never finds another deck under its number.
    let tables = names(
        target,
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        [],
    )?;
    // A table is made after those that it refers to.
    for table in tables.iter().rev() {
        target.execute(&format!("DELETE FROM {table}"), [])?;
    }
    for table in &tables {
        let columns = names(target, "SELECT name FROM pragma_table_info(?1)", [table])?;
        let mut select = source.prepare(&format!("SELECT {} FROM {table}", columns.join(", ")))?;
        let mut insert = target.prepare(&format!(
            "INSERT INTO {table} VALUES ({})",
            vec!["?"; columns.len()].join(", ")
        ))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            // A `ValueRef`, unlike a `Value`, can hold text that is not UTF-8.
            let values = (0..columns.len()).map(|column| row.get_ref(column));
            insert.execute(params_from_iter(values.collect::<Result<Vec<_>, _>>()?))?;
        }
    }
    Ok(())
}

fn names(connection: &Connection, sql: &str, parameters: impl rusqlite::Params) -> rusqlite::Result<Vec<String>> {
    connection
        .prepare(sql)?
        .query_map(parameters, |row| row.get(0))?
        .collect()
}
