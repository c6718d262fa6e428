//! The tables, as a list of migrations. A released migration is never edited: add another, and a data folder of
//! the new format under `tests/formats/`.

use crate::Error;
use rusqlite::{Connection, TransactionBehavior, types::Value};

/// A database at version `n` has had the first `n` of these.
pub(crate) const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/1-cards-and-decks.sql"),
    concat!(
        include_str!("../migrations/2-card-revisions.sql"),
        include_str!("../migrations/2-changes.sql"),
        include_str!("../migrations/2-decks.sql"),
    ),
    include_str!("../migrations/3-photographs.sql"),
];

/// Returns how many migrations the database has had, which is 0 for an empty one.
pub(crate) fn version(connection: &Connection, migrations: &[&str]) -> Result<usize, Error> {
    let sql = "SELECT user_version, EXISTS (SELECT 1 FROM sqlite_schema) FROM pragma_user_version";
    let latest = migrations.len() as u32;
    match connection.query_row(sql, [], |row| <(i32, bool)>::try_from(row))? {
        (..0, _) | (0, true) | (1.., false) => Err(Error::Damaged("it does not hold Muster's tables".to_owned())),
        (found, _) if found as u32 > latest => Err(Error::TooNew {
            found: found as u32,
            latest,
        }),
        (found, _) => Ok(found as usize),
    }
}

/// Checks that an up-to-date database has every table and column that it should.
pub(crate) fn check(connection: &Connection, migrations: &[&str]) -> Result<(), Error> {
    let model = Connection::open_in_memory()?;
    model.execute_batch(&migrations.join(";\n"))?;
    let mut tables = model.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")?;
    for table in tables.query_map([], |row| row.get::<_, String>(0))? {
        let table = table?;
        let sql = "SELECT json_group_array(name) FROM pragma_table_info(?1)";
        let columns = |database: &Connection| database.query_row(sql, [&table], |row| row.get::<_, Value>(0));
        if columns(connection)? != columns(&model)? {
            return Err(Error::Damaged(format!("its table {table} is missing or altered")));
        }
    }
    Ok(())
}

/// Applies the pending migrations. Unless the database is empty, `back_up` is called first, under the write lock.
pub(crate) fn migrate(
    connection: &mut Connection,
    migrations: &[&str],
    back_up: impl FnOnce() -> Result<(), Error>,
) -> Result<(), Error> {
    if version(connection, migrations)? == migrations.len() {
        return Ok(());
    }
    // The version is read again under the write lock, because another process may be migrating too.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = version(&transaction, migrations)?;
    if (1..migrations.len()).contains(&found) {
        back_up()?;
    }
    for migration in &migrations[found..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEPS: [&str; 2] = [
        "CREATE TABLE t(a); INSERT INTO t VALUES (7)",
        "ALTER TABLE t ADD b DEFAULT 8",
    ];

    fn apply(connection: &mut Connection, migrations: &[&str]) -> Result<(), Error> {
        migrate(connection, migrations, || Ok(()))
    }

    #[test]
    fn only_the_pending_migrations_run_and_a_newer_database_is_refused() {
        let mut connection = Connection::open_in_memory().unwrap();
        apply(&mut connection, &STEPS[..1]).unwrap();
        apply(&mut connection, &STEPS).unwrap();
        assert_eq!(
            connection.query_row("SELECT a + b FROM t", [], |row| row.get(0)),
            Ok(15)
        );
        assert!(matches!(
            apply(&mut connection, &STEPS[..1]),
            Err(Error::TooNew { found: 2, latest: 1 })
        ));
    }

    #[test]
    fn a_failed_migration_changes_nothing() {
        let mut connection = Connection::open_in_memory().unwrap();
        assert!(apply(&mut connection, &[STEPS[0], "NONSENSE"]).is_err());
        assert_eq!(version(&connection, &STEPS).unwrap(), 0);
    }

    #[test]
    fn nothing_is_migrated_without_its_backup() {
        let mut connection = Connection::open_in_memory().unwrap();
        apply(&mut connection, &STEPS[..1]).unwrap();
        assert!(matches!(
            migrate(&mut connection, &STEPS, || Err(Error::Full)),
            Err(Error::Full)
        ));
        assert_eq!(version(&connection, &STEPS).unwrap(), 1);
    }
}
