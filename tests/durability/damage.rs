//! Tests with a full disk, a read-only folder, damaged files, and files from a newer version.

use super::*;
use serde_json::json;
use std::{
    fs,
    io::{Seek, SeekFrom, Write},
};

#[track_caller]
fn assert_whole(home: &Home) {
    home.assert_sound();
    assert_eq!(
        (home.found("armor=77"), home.decks()),
        (vec!["Zork".to_owned()], vec!["Mine".to_owned()])
    );
    assert_eq!(total(home, "name:/^recruit \\d+$/"), 0);
}

#[test]
#[cfg(unix)]
fn a_write_that_finds_no_room_says_so_and_harms_nothing() {
    let home = folder_with_scan_and_deck();
    home.write("cards.csv", recruits(3_000, 1));
    home.json(0, &["backup", "kept.db"]);
    let kept = home.read("kept.db");
    // In blocks of 512 bytes, for each file.
    for (blocks, arguments) in [
        (0, &["deck", "save", "Red Tide", "--name", "Other"][..]),
        (100, &["cards", "import", "cards.csv"]),
        (1_500, &["cards", "import", "cards.csv"]),
        (100, &["backup", "kept.db"]),
        (100, &["restore", "kept.db"]),
    ] {
        let ran = Ran::from(
            home.command_after(&format!("ulimit -f {blocks}; exec"), arguments)
                .output()
                .unwrap(),
        );
        assert!(
            ran.status == 2 && ran.err.contains("the disk is full"),
            "{arguments:?}: {ran:?}"
        );
        assert_whole(&home);
    }
    assert!(home.read("kept.db") == kept);
    assert!(
        [".", "data/backups"]
            .iter()
            .flat_map(|folder| home.list(folder))
            .all(|name| !name.starts_with(".tmp"))
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs unshare, to mount a small disk of its own"]
fn a_server_whose_disk_fills_refuses_saves_and_takes_them_again_once_there_is_room() {
    let home = Home::new();
    let prelude = "mkdir data; exec unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=8m small data && exec \"$@\"' sh";
    let server = Process::start(
        &mut home.command_after(prelude, &["serve", "--quiet", "--listen", "127.0.0.1:0"]),
        "http://",
    );
    let filler = format!("/proc/{}/root{}", server.child.id(), home.path("data/filler").display());
    let save = |name: &str| {
        call(
            &server,
            "POST",
            "/decks",
            json!({ "name": name, "notes": "x".repeat(19_000) }),
        )
    };
    assert_eq!(save("Before").0, 201);

    assert_eq!(
        fs::write(&filler, vec![0; 9 << 20]).unwrap_err().kind(),
        std::io::ErrorKind::StorageFull
    );
    let (status, refusal) = save("During");
    assert!(
        status == 503 && refusal["error"].as_str().unwrap().contains("the disk is full"),
        "{refusal}"
    );
    assert_eq!(
        call(&server, "GET", "/search?q=!%22Hive+Mob%22", json!(null)).1["total"],
        1
    );

    fs::remove_file(filler).unwrap();
    assert_eq!(save("After").0, 201);
    assert_eq!(
        strings(&call(&server, "GET", "/decks", json!(null)).1["decks"], "name")[..2],
        ["After", "Before"]
    );
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_is_explained() {
    let home = folder_with_scan_and_deck();
    let before = home.read("data/muster.db");
    let chmod = |mode| home.program("chmod").args(["-R", mode, "data"]).status();
    chmod("a-w").unwrap();
    // Permissions do not bind root until it gives that power up.
    let prelude = if is_root() {
        "exec setpriv --bounding-set=-dac_override"
    } else {
        "exec"
    };
    for arguments in [
        &["deck", "save", "Red Tide", "--name", "Other"][..],
        &["--data-dir", "data/new", "deck", "list"],
    ] {
        let ran = Ran::from(home.command_after(prelude, arguments).output().unwrap());
        assert!(
            ran.status == 2 && ran.err.contains("read-only") && ran.err.contains("data"),
            "{ran:?}"
        );
    }
    chmod("u+w").unwrap();
    assert!(home.read("data/muster.db") == before);
    assert_whole(&home);
}

#[test]
fn an_index_that_is_missing_or_damaged_is_rebuilt_even_under_a_running_server() {
    let home = folder_with_scan_and_deck();
    let server = home.serve();
    let files = || {
        walkdir::WalkDir::new(home.path("data/index"))
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file())
    };
    let harms: [fn(Vec<u8>) -> Vec<u8>; 3] = [
        |_| Vec::new(),
        |bytes| bytes.iter().map(|byte| byte ^ 0x55).collect(),
        |bytes| bytes[..bytes.len() / 2].to_vec(),
    ];
    for harm in harms {
        assert_eq!(call(&server, "GET", "/search?q=zork", json!(null)).1["total"], 1);
        assert!(files().count() > 3);
        for file in files() {
            fs::write(file.path(), harm(fs::read(file.path()).unwrap())).unwrap();
        }
        assert_eq!(home.found("zork"), ["Zork"]);
    }
    let meta = files()
        .find(|file| file.file_name() == "meta.json")
        .unwrap()
        .into_path();
    let sound = fs::read_to_string(&meta).unwrap();
    fs::write(&meta, sound.replace("\"name\": \"name\"", "\"name\": \"nbme\"")).unwrap();
    assert_eq!(home.found("zork"), ["Zork"]);
    assert!(fs::read_to_string(&meta).unwrap().contains("\"name\": \"name\""));

    fs::remove_dir_all(home.path("data/index")).unwrap();
    home.write("data/index", "not even a folder");
    assert_eq!(
        (home.found("zork"), home.read("data/index")),
        (vec!["Zork".to_owned()], b"not even a folder".to_vec())
    );
}

#[test]
fn a_damaged_database_is_reported_left_untouched_and_set_aside_by_a_restore() {
    let home = folder_with_scan_and_deck();
    home.json(0, &["backup", "kept.db"]);
    let sound = home.read("data/muster.db");
    let scribbled = |from: usize| [&sound[..from], &[0xab; 8_192], &sound[from + 8_192..]].concat();
    let one_byte = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    // The unused part of a page may hold an earlier copy of the text.
    let mut renamed_column = sound.clone();
    for at in (0..sound.len()).filter(|&at| sound[at..].starts_with(b"list     TEXT")) {
        renamed_column[at] = b'm';
    }
    for damaged in [
        scribbled(0),
        scribbled(40_960),
        // The header's two format numbers, and the name of a column.
        one_byte(18, 9),
        one_byte(47, 9),
        renamed_column,
        sound[..sound.len() / 2].to_vec(),
        b"text".to_vec(),
        Vec::new(),
    ] {
        home.write("data/muster.db", &damaged);
        for arguments in [
            &["search", "zork"][..],
            &["deck", "save", "Red Tide", "--name", "Other"],
            &["backup", "kept.db"],
            &["serve"],
        ] {
            let refusal = home.refusal(arguments);
            assert!(
                refusal.contains("muster.db is damaged") && refusal.contains("muster restore"),
                "{refusal}"
            );
        }
        assert!(home.read("data/muster.db") == damaged);

        let aside = home.json(0, &["restore", "kept.db"])["earlier"].take();
        assert!(home.read(aside.as_str().unwrap()) == damaged);
        assert_whole(&home);
    }
}

#[test]
fn a_database_from_a_newer_muster_or_another_program_is_refused_untouched() {
    for (version, words) in [(99, "newer Muster (format 99"), (0, "does not hold Muster's tables")] {
        let home = folder_with_scan_and_deck();
        home.database().pragma_update(None, "user_version", version).unwrap();
        let before = home.read("data/muster.db");
        assert!(home.refusal(&["deck", "list"]).contains(words));
        assert!(home.read("data/muster.db") == before);
    }
}

#[test]
fn a_database_that_has_gone_is_not_replaced_by_an_empty_one() {
    let home = folder_with_scan_and_deck();
    home.json(0, &["backup", "kept.db"]);
    fs::remove_file(home.path("data/muster.db")).unwrap();
    home.write("data/muster.db-wal", "the latest changes");
    assert!(home.refusal(&["deck", "list"]).contains("muster.db is missing"));

    home.json(0, &["restore", "kept.db"]);
    assert_whole(&home);
    let log = home
        .list("data/backups")
        .into_iter()
        .find(|name| name.starts_with("set-aside-"))
        .unwrap();
    assert_eq!(home.read(&format!("data/backups/{log}")), b"the latest changes");
}

#[test]
fn a_server_writes_no_more_once_a_backup_has_found_damage_or_a_newer_muster_has_been() {
    let refusal = |server: &Process| call(server, "POST", "/decks", json!({})).1["error"].to_string();
    let home = folder_with_scan_and_deck();
    let sql = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'results'";
    let at: u32 = home.database().query_row(sql, [], |row| row.get(0)).unwrap();
    let server = home.serve();
    let mut file = fs::File::options()
        .write(true)
        .open(home.path("data/muster.db"))
        .unwrap();
    file.seek(SeekFrom::Start(at.into()))
        .and_then(|_| file.write_all(&[0xab; 100]))
        .unwrap();
    assert!(get(&server, "/internal/download/backup").1.contains("is damaged"));
    assert!(refusal(&server).contains("is damaged"));

    let home = folder_with_scan_and_deck();
    let server = home.serve();
    home.database().pragma_update(None, "user_version", 99).unwrap();
    assert!(refusal(&server).contains("newer Muster"));
}

#[test]
#[cfg(unix)]
fn a_server_whose_database_is_deleted_refuses_saves_and_still_gives_a_whole_backup() {
    let home = folder_with_scan_and_deck();
    let server = home.serve();
    assert_eq!(call(&server, "POST", "/decks", json!({ "name": "Served" })).0, 201);
    fs::remove_file(home.path("data/muster.db")).unwrap();
    assert_eq!(call(&server, "POST", "/decks", json!({ "name": "Refused" })).0, 503);
    assert_eq!(get(&server, "/health").0, 503);

    let address = format!("http://{}/internal/download/backup", server.announced);
    home.write(
        "saved.db",
        agent().get(address).call().unwrap().body_mut().read_to_vec().unwrap(),
    );
    drop(server);
    let restored = home.run(&["restore", "saved.db"]);
    assert!(restored.out.contains("Its log is now in"), "{restored:?}");
    assert_eq!(home.decks(), ["Mine", "Served"]);
}

#[test]
fn a_damaged_deck_or_card_is_named_stops_no_command_and_is_repaired() {
    let home = folder_with_scan_and_deck();
    home.save("Spare", "1 Hive Mob");
    home.save("Mine", "4 Zork");
    home.json(0, &["backup", "good.db"]);
    let sql = "UPDATE deck_versions SET list = '{' WHERE deck = 2 OR revision = 2;
        UPDATE cards SET card = '{' WHERE id = 'zork'";
    home.database().execute_batch(sql).unwrap();

    let listed = home.run(&["deck", "list"]);
    assert!(
        listed.status == 0 && listed.err.contains("The deck \"Mine\" is damaged"),
        "{listed:?}"
    );
    home.json(0, &["sim", "Red Tide", "--vs", "Iron Line", "--games", "2"]);
    home.json(0, &["deck", "delete", "Spare"]);
    assert!(home.refusal(&["backup", "good.db"]).contains("never replaces another"));
    home.json(0, &["backup", "damaged.db"]);
    assert!(home.run(&["restore", "damaged.db"]).out.contains("The card \"zork\""));

    let server = home.serve();
    assert!(get(&server, "/health").1.contains("some records are damaged"));
    home.json(0, &["repair"]);
    assert!(get(&server, "/health").1.contains("\"ok\""));
    assert_whole(&home);
}

#[test]
#[cfg(unix)]
fn a_read_only_database_is_named_and_takes_saves_once_it_is_writable() {
    let home = folder_with_scan_and_deck();
    let chmod = |mode| home.program("chmod").args([mode, "data/muster.db"]).status().unwrap();
    let prelude = if is_root() {
        "exec setpriv --bounding-set=-dac_override"
    } else {
        "exec"
    };
    let save = || {
        Ran::from(
            home.command_after(prelude, &["deck", "save", "Red Tide", "--name", "Other"])
                .output()
                .unwrap(),
        )
    };
    chmod("a-w");
    let refused = save();
    assert!(
        refused.status == 2 && refused.err.contains("muster.db in the data folder is read-only"),
        "{refused:?}"
    );
    chmod("u+w");
    let saved = save();
    assert!(saved.status == 0, "{saved:?}");
}

#[test]
fn no_command_writes_its_output_over_the_database() {
    let home = folder_with_scan_and_deck();
    for command in [
        &["sim", "Red Tide", "--vs", "Red Tide", "--log"][..],
        &["cards", "export", "--plugin"],
    ] {
        assert!(
            home.refusal(&[command, &["data/muster.db"]].concat())
                .contains("looks like a database")
        );
    }
    assert_whole(&home);
}
