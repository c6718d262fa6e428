//! The tables, as a list of migrations. A released migration is never edited: add another.

use crate::Error;
use rusqlite::{Connection, TransactionBehavior};

/// A database at version `n` has had the first `n` of these.
const MIGRATIONS: &[&str] = &[include_str!("../migrations/1-cards-and-decks.sql")];

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

pub(crate) fn migrate(connection: &mut Connection) -> Result<(), Error> {
    apply(connection, MIGRATIONS)
}

fn apply(connection: &mut Connection, migrations: &[&str]) -> Result<(), Error> {
    let latest = migrations.len() as u32;
    if version(connection)? == latest {
        return Ok(());
    }
    // The version is read again under the write lock, because another process may be migrating too.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = version(&transaction)?;
    let pending = migrations.get(found as usize..).ok_or(Error::TooNew { found, latest })?;
    for migration in pending {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", latest)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEPS: [&str; 2] = ["CREATE TABLE t(a); INSERT INTO t VALUES (7)", "ALTER TABLE t ADD b DEFAULT 8"];

    #[test]
    fn only_the_pending_migrations_run_and_a_newer_database_is_refused() {
        let mut connection = Connection::open_in_memory().unwrap();
        apply(&mut connection, &STEPS[..1]).unwrap();
        apply(&mut connection, &STEPS).unwrap();
        assert_eq!(connection.query_row("SELECT a + b FROM t", [], |row| row.get(0)), Ok(15));
        assert!(matches!(apply(&mut connection, &STEPS[..1]), Err(Error::TooNew { found: 2, latest: 1 })));
    }

    #[test]
    fn a_failed_migration_changes_nothing() {
        let mut connection = Connection::open_in_memory().unwrap();
        assert!(apply(&mut connection, &[STEPS[0], "NONSENSE"]).is_err());
        assert_eq!(version(&connection), Ok(0));
        assert!(connection.prepare("SELECT * FROM t").is_err());
    }
}
