//! A save is acknowledged only if it is in the files that the next start will open.

#![cfg(unix)]

use super::*;
use std::{
    io,
    os::unix::fs::{FileExt, PermissionsExt},
};

/// A running Muster that has Mine in its database's file, and Later in the log.
fn running() -> (Home, Muster) {
    let home = Home::new();
    save(&home.open(), "Mine", 1);
    let muster = home.open();
    save(&muster, "Later", 1);
    muster.check_database().unwrap();
    (home, muster)
}

fn database_file(home: &Home) -> fs::File {
    fs::File::options()
        .write(true)
        .open(home.path("data/muster.db"))
        .unwrap()
}

#[track_caller]
fn assert_refuses(muster: &Muster, words: &str) {
    let refusal = muster.save_deck(&deck("Refused", &[])).unwrap_err().message;
    assert!(refusal.contains(words), "{refusal}");
    assert!(muster.check_database().is_err());
    assert!(muster.damage().unwrap()[0].contains(words));
}

#[test]
fn a_database_that_is_deleted_replaced_or_cut_short_takes_no_save() {
    let harms: [fn(&Home) -> io::Result<()>; 4] = [
        |home| fs::remove_file(home.path("data/muster.db")),
        |home| {
            fs::copy(home.path("data/muster.db"), home.path("copy.db"))?;
            fs::rename(home.path("copy.db"), home.path("data/muster.db"))
        },
        |home| database_file(home).set_len(home.path("data/muster.db").metadata()?.len() / 2),
        |home| database_file(home).set_len(0),
    ];
    for harm in harms {
        let (home, muster) = running();
        harm(&home).unwrap();
        assert_refuses(&muster, "muster restore FILE");
        let _ = muster.passing_backup();
        drop(muster);
        assert!(
            home.path("data/muster.db-wal").metadata().unwrap().len() > 0,
            "the latest saves are kept"
        );
    }
}

#[test]
fn a_database_with_a_page_overwritten_takes_no_save_even_if_the_save_needs_no_such_page() {
    let (home, muster) = running();
    let sql = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'results'";
    let at: u32 = home.database().query_row(sql, [], |row| row.get(0)).unwrap();
    database_file(&home).write_all_at(&[0xab; 4_096], at.into()).unwrap();
    assert_refuses(&muster, "muster.db is damaged");
}

#[test]
fn a_deleted_database_is_backed_up_whole_from_the_open_connection() {
    let (home, muster) = running();
    fs::remove_file(home.path("data/muster.db")).unwrap();
    io::copy(
        &mut muster.passing_backup().unwrap(),
        &mut fs::File::create(home.path("saved.db")).unwrap(),
    )
    .unwrap();
    assert!(!home.path("data/muster.db").exists() && home.path("data/muster.db-wal").exists());

    drop(muster);
    Muster::restore_folder(&home.path("data"), &home.path("saved.db")).unwrap();
    assert_eq!(saved_names(&home.open()), ["Later", "Mine"]);
}

#[test]
fn a_deleted_log_takes_no_save_and_what_it_held_is_kept_when_muster_stops() {
    let (home, muster) = running();
    fs::remove_file(home.path("data/muster.db-wal")).unwrap();
    assert_refuses(&muster, "muster.db-wal in the data folder has been deleted");
    drop(muster);
    assert_eq!(saved_names(&home.open()), ["Later", "Mine"]);
}

#[test]
fn saving_goes_on_after_another_process_has_folded_the_log_in() {
    let (home, muster) = running();
    home.run_sql("PRAGMA wal_checkpoint(TRUNCATE)");
    save(&muster, "Last", 1);
    drop(muster);
    assert_eq!(saved_names(&home.open()), ["Last", "Later", "Mine"]);
}

#[test]
fn a_log_that_was_made_for_a_read_only_database_becomes_writable_with_it() {
    let (home, running) = running();
    let parts = ["data/muster.db-wal", "data/muster.db-shm"].map(|name| home.path(name));
    for part in &parts {
        fs::set_permissions(part, fs::Permissions::from_mode(0o444)).unwrap();
    }
    save(&home.open(), "Last", 1);
    assert!(
        parts
            .iter()
            .all(|part| !part.metadata().unwrap().permissions().readonly())
    );
    drop(running);
}
