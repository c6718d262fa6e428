//! Tests that a player's work survives crashes, damage, restores and upgrades.

mod backups;
mod damage;
mod formats;
mod kills;
mod old_files;
mod old_games;
mod sharing;

use crate::support::*;
use std::{io::Read, path::Path};

/// A file from one of the archives that release 1 left in `tests/formats/release-1/`.
fn from_release_1(archive: &str, name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../tests/formats/release-1")
        .join(archive);
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut bytes = Vec::new();
    archive.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

/// The data folder with release 1's saved games and results.
pub fn folder_of_release_1() -> Home {
    let home = Home::new();
    home.write("data/muster.db", from_release_1("games.zip", "muster.db"));
    home
}

/// A table of so many cards, `Recruit 1` and on, all with this armor.
fn recruits(count: usize, armor: usize) -> String {
    let rows = (1..=count).map(|number| format!("Recruit {number},unit,{armor},T: Any unit gets +1 armor.\n"));
    format!("name,type,armor,command\n{}", rows.collect::<String>())
}

#[track_caller]
fn total(home: &Home, query: &str) -> u64 {
    home.json(0, &["search", "--limit", "1", query])["total"]
        .as_u64()
        .unwrap()
}

/// A folder with a card that has a scan, and a deck called Mine.
fn folder_with_scan_and_deck() -> Home {
    let home = Home::new();
    home.write(
        "plugin/sets/carddata.txt",
        "Name\tSet\tImageFile\tArmor\nZork\tA\tzork\t77\n",
    );
    home.write("plugin/sets/setimages/A/zork.gif", DOT);
    home.json(0, &["cards", "import", "plugin"]);
    home.save("Mine", "3 Zork");
    home
}
