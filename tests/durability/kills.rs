//! Tests that kill the real process at many points, and check the data afterwards.

use super::*;
use serde_json::json;
use std::{
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const POINTS: u32 = 16;

fn timed(mut command: Command) -> Duration {
    let started = Instant::now();
    assert!(command.output().unwrap().status.success());
    started.elapsed()
}

/// Says whether it had finished by then.
fn kill_after(mut command: Command, wait: Duration) -> bool {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    thread::sleep(wait);
    child.kill().unwrap();
    child.wait().unwrap().success()
}

/// From early in a run that takes `whole` to a little past its end.
fn points(whole: Duration) -> impl Iterator<Item = (usize, Duration)> {
    (1..=POINTS).map(move |point| (point as usize, whole * point / (POINTS - 2)))
}

#[test]
fn a_killed_import_leaves_all_or_nothing() {
    let home = folder_with_scan_and_deck();
    let mut killed = 0;
    home.import(&recruits(1_500, 20));
    home.write("cards.csv", recruits(1_500, 21));
    let import = || home.command(&["cards", "import", "cards.csv"]);
    for (armor, wait) in points(timed(import())) {
        home.write("cards.csv", recruits(1_500, armor));
        let is_done = kill_after(import(), wait);
        let found = total(&home, &format!("recruit armor={armor}"));
        assert!(found == 1_500 || found == 0 && !is_done, "{found} cards after {wait:?}");
        killed += u32::from(found == 0);
    }
    assert!(killed > 0, "no kill came in time to test anything");
    assert_eq!(
        (total(&home, "name:/^recruit \\d+$/"), home.decks()),
        (1_500, vec!["Mine".to_owned()])
    );
    home.assert_sound();
}

/// The points above may all miss the moment of writing, so this one waits for it.
#[test]
fn an_import_killed_with_half_its_rows_on_the_disk_leaves_nothing() {
    let home = folder_with_scan_and_deck();
    home.write("cards.csv", recruits(12_000, 9));
    let mut import = home
        .command(&["cards", "import", "cards.csv"])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while home.path("data/muster.db-wal").metadata().map_or(0, |log| log.len()) < 500_000 {
        assert!(
            import.try_wait().unwrap().is_none(),
            "the import ended without being seen to write"
        );
        thread::yield_now();
    }
    import.kill().and_then(|()| import.wait()).unwrap();
    assert!([0, 12_000].contains(&total(&home, "name:/^recruit \\d+$/")));
    home.assert_sound();
}

#[test]
fn a_folder_whose_first_use_is_killed_opens() {
    for (_, wait) in points(timed(Home::new().command(&["search", "mob"]))) {
        let home = Home::new();
        kill_after(home.command(&["search", "mob"]), wait);
        assert_eq!(home.found("!\"Hive Mob\""), ["Hive Mob"]);
    }
}

#[test]
fn a_killed_restore_leaves_the_one_state_or_the_other_and_a_killed_backup_the_earlier_file() {
    let home = folder_with_scan_and_deck();
    home.import(&recruits(500, 1));
    let backup = timed(home.command(&["backup", "0.db"]));
    home.import(&recruits(500, 2));
    home.save("Later", "1 Zork");
    home.json(0, &["backup", "1.db"]);
    for (point, wait) in points(timed(home.command(&["restore", "0.db"]))) {
        kill_after(home.command(&["restore", &format!("{}.db", point % 2)]), wait);
        let state = (total(&home, "recruit armor=2"), home.decks().len());
        assert!(state == (0, 1) || state == (500, 2), "{state:?} after {wait:?}");
    }
    for (_, wait) in points(backup) {
        kill_after(home.command(&["backup", "0.db"]), wait);
        let file = rusqlite::Connection::open(home.path("0.db")).unwrap();
        assert_eq!(
            file.query_row("SELECT count(*) FROM cards WHERE id GLOB 'recruit-[0-9]*'", [], |row| {
                row.get(0)
            }),
            Ok(500)
        );
    }
    home.assert_sound();
}

#[test]
fn every_save_that_the_server_acknowledged_survives_its_death() {
    let home = folder_with_scan_and_deck();
    let mut acknowledged = 1;
    for point in 0..POINTS {
        let server = home.serve();
        let stored = call(&server, "GET", "/decks/1", json!(null)).1;
        let mut revision = stored["revision"].as_u64().unwrap();
        assert!(
            (acknowledged..=acknowledged + 1).contains(&revision),
            "{revision} of {acknowledged}"
        );
        assert_eq!(stored["entries"][0]["count"], revision + 2);
        let address = server.announced.clone();
        let (saved, saves) = std::sync::mpsc::channel();
        let saver = thread::spawn(move || {
            let change = |revision| json!({ "revision": revision, "list": format!("{} Zork", revision + 3) });
            while let Ok(answer) = try_call(&address, "PUT", "/api/v1/decks/1", &change(revision)) {
                revision += 1;
                assert_eq!((answer.0, &answer.1["revision"]), (200, &json!(revision)));
                let _ = saved.send(());
            }
            revision
        });
        saves.recv().unwrap();
        thread::sleep(Duration::from_micros(1_700) * point);
        drop(server);
        acknowledged = saver.join().unwrap();
    }
    assert!(
        home.json(0, &["deck", "show", "Mine"])["entries"][0]["count"]
            .as_u64()
            .unwrap()
            >= acknowledged + 2
    );
    home.assert_sound();
}
