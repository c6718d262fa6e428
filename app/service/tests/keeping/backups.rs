//! A backup is proved before it replaces another, and a restore says what it did.

use super::*;
use std::time::{Duration, SystemTime};

fn write_aged(home: &Home, name: &str, days: u64) {
    let file = fs::File::create(home.path(&format!("data/backups/{name}"))).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400))
        .unwrap();
}

#[test]
fn a_backup_with_damage_replaces_no_other_but_can_be_made_and_restored() {
    let home = with_a_damaged_deck();
    let muster = home.open();
    let good = fs::read(home.path("good.db")).unwrap();
    let refusal = muster.back_up(&home.path("good.db")).unwrap_err().message;
    assert!(
        refusal.contains("the deck \"Mine\" is damaged") && refusal.contains("another name"),
        "{refusal}"
    );
    assert!(fs::read(home.path("good.db")).unwrap() == good);

    muster.back_up(&home.path("later.db")).unwrap();
    let other = Home::new();
    let restored = Muster::restore_folder(&other.path("data"), &home.path("later.db")).unwrap();
    assert!(
        restored.notes[1].starts_with("The deck \"Mine\" is damaged"),
        "{restored:?}"
    );
    assert_eq!(saved_names(&other.open()), ["Other"]);

    muster.restore(&home.path("good.db")).unwrap();
    assert_eq!(saved_names(&muster), ["Mine", "Other"]);
    assert_eq!(muster.damage().unwrap(), [""; 0]);
}

#[test]
fn a_backup_that_would_not_restore_is_not_made() {
    let home = Home::new();
    let muster = home.open();
    save(&muster, "Mine", 1);
    muster.back_up(&home.path("good.db")).unwrap();
    let good = fs::read(home.path("good.db")).unwrap();
    home.run_sql("PRAGMA foreign_keys = OFF; UPDATE deck_versions SET deck = 77");

    assert!(
        muster
            .back_up(&home.path("good.db"))
            .unwrap_err()
            .message
            .contains("is damaged")
    );
    assert!(muster.back_up_daily().is_err() && muster.passing_backup().is_err());
    assert!(fs::read(home.path("good.db")).unwrap() == good);
    assert_eq!(home.shelved(), [""; 0]);
}

#[test]
fn daily_backups_with_damage_push_out_only_each_other() {
    let home = with_a_damaged_deck();
    fs::create_dir_all(home.path("data/backups")).unwrap();
    for day in 1..=7 {
        write_aged(&home, &format!("daily-2020-01-0{day}.db"), 40 - day);
        write_aged(&home, &format!("daily-2020-02-0{day}-damaged.db"), 20 - day);
    }
    write_aged(&home, "daily-of-my-own.db", 50);
    let before = home.shelved();
    home.open().back_up_daily().unwrap();

    let after = home.shelved();
    let gone: Vec<_> = before.iter().filter(|name| !after.contains(name)).collect();
    assert_eq!(gone, ["daily-2020-02-01-damaged.db"]);
    let made = after.iter().find(|name| !before.contains(name)).unwrap();
    assert!(made.ends_with("-damaged.db"), "{made}");
    home.open()
        .restore(&home.path(&format!("data/backups/{made}")))
        .unwrap();
}

#[test]
fn a_restore_over_a_missing_database_says_where_its_log_went() {
    let home = with_a_damaged_deck();
    fs::remove_file(home.path("data/muster.db")).unwrap();
    fs::write(home.path("data/muster.db-wal"), "the latest changes").unwrap();
    let restored = Muster::restore_folder(&home.path("data"), &home.path("good.db")).unwrap();
    assert_eq!(fs::read(&restored.earlier).unwrap(), b"the latest changes");
    assert_eq!(
        restored.notes,
        [format!(
            "The database was missing. Its log is now in {}",
            restored.earlier
        )]
    );
    assert_eq!(home.shelved().len(), 1, "nothing was there to back up");

    let restored = Muster::restore_folder(&home.path("new"), &home.path("good.db")).unwrap();
    assert_eq!(restored.notes, ["There was no database before."]);
}

#[test]
fn the_next_start_removes_the_drafts_of_a_killed_process_and_no_others() {
    let home = Home::new();
    let running = home.open();
    let in_use = running.scratch_file().unwrap();
    fs::write(home.path("data/backups/.tmp of my own"), "kept").unwrap();
    drop(home.open());
    assert!(in_use.path().exists());

    in_use.keep().unwrap();
    drop(running);
    drop(home.open());
    assert_eq!(home.shelved(), [".tmp of my own"]);
}
