//! Other games' real card tables and decks, from the folder that `MUSTER_REAL_FILES` names. They are other people's
//! work, and so are not part of this project.

pub mod sibling_cards;

use crate::support::*;
use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

fn folder(name: &str) -> PathBuf {
    let root = std::env::var_os("MUSTER_REAL_FILES").expect("MUSTER_REAL_FILES must name the folder of real files");
    let folder = Path::new(&root).join(name);
    assert!(folder.is_dir(), "there is no folder {}", folder.display());
    folder
}

fn files(folder: &Path, ending: &str) -> Vec<String> {
    let paths = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().path().display().to_string());
    paths.filter(|path| path.ends_with(ending)).collect()
}

/// Imports a folder twice, and returns the number of different names.
fn import(home: &Home, folder: &Path, rows: u64) -> usize {
    let arguments = ["cards", "import", folder.to_str().unwrap(), "--game", "real"];
    let first = home.json(0, &arguments);
    assert_eq!(
        [&first["rows"], &first["added"], &home.json(0, &arguments)["unchanged"]],
        [rows; 3]
    );
    for format in ["csv", "json", "lackey", "octgn"] {
        home.write(
            "export",
            home.run(&["cards", "export", "--game", "real", "--to", format]).out,
        );
        assert_eq!(
            home.json(0, &["cards", "import", "export", "--game", "real"])["unchanged"],
            rows,
            "{format}"
        );
    }
    for (flag, zip) in [("--plugin", "lackey.zip"), ("--octgn-game", "octgn.zip")] {
        home.json(0, &["cards", "export", "--game", "real", flag, zip]);
        let report = home.json(0, &["cards", "import", zip, "--game", "real"]);
        assert_eq!(report["unchanged"], rows, "{flag}");
    }
    home.found("game:real").into_iter().collect::<BTreeSet<_>>().len()
}

/// Copies by section and name. Every entry must be known, or every one unknown.
fn contents(home: &Home, game: &str, deck: &str, known: bool) -> BTreeMap<(String, String), u64> {
    let mut copies = BTreeMap::new();
    for entry in home.json(0, &["deck", "show", deck, "--game", game])["entries"]
        .as_array()
        .unwrap()
    {
        assert_eq!(entry["known"], known, "{deck}: {entry}");
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        *copies
            .entry((text(&entry["section"]), text(&entry["name"])))
            .or_default() += entry["count"].as_u64().unwrap();
    }
    copies
}

/// Checks each deck's sections, and that the first reads back the same from every format once saved.
fn check_decks(home: &Home, game: &str, decks: &[String], count: usize, sections: &[(&str, u64)]) {
    let known = game == "real";
    assert_eq!(decks.len(), count);
    for deck in decks {
        let mut sizes = BTreeMap::new();
        let copies = contents(home, game, deck, known);
        for ((section, _), count) in &copies {
            *sizes.entry(section.as_str()).or_insert(0) += count;
        }
        assert_eq!(sizes, sections.iter().copied().collect(), "{deck}");
    }
    home.json(0, &["deck", "save", &decks[0], "--game", game, "--name", "Saved"]);
    let exact = |deck| {
        home.run(&["deck", "export", deck, "--game", game, "--to", "csv"])
            .out
            .lines()
            .map(str::to_owned)
            .collect::<BTreeSet<_>>()
    };
    for format in ["text", "csv", "json", "dek", "o8d", "cod"] {
        home.write("deck", home.run(&["deck", "export", "Saved", "--to", format]).out);
        assert_eq!(
            contents(home, game, "deck", known),
            contents(home, game, &decks[0], known),
            "{format}"
        );
        assert!(
            !known || exact("deck") == exact("Saved"),
            "{format} keeps the printings"
        );
    }
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn lackey_megaman() {
    let home = Home::new();
    let folder = folder("lackey-megaman");
    assert_eq!(import(&home, &folder, 363), 347);
    assert_eq!(home.found("name=megaman").len(), 5);
    check_decks(
        &home,
        "real",
        &files(&folder, ".dek"),
        6,
        &[("Deck", 59), ("NetNavi", 1)],
    );
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn lackey_harry_potter() {
    let home = Home::new();
    let folder = folder("lackey-harrypotter");
    import(&home, &folder, 640);
    let decks = files(&folder, ".dek");
    check_decks(&home, "real", &decks, 2, &[("Deck", 60), ("Starting", 1)]);
    for deck in decks {
        assert_eq!(
            contents(&home, "real", &deck, true),
            contents(&home, "real", &deck.replace(".dek", ".txt"), true)
        );
    }
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn octgn_stargate() {
    let home = Home::new();
    let folder = folder("octgn-stargate");
    assert_eq!(import(&home, &folder, 824), 764);
    assert!(
        home.found("subtitle:recluse cost=4")
            .contains(&"Adrian Conrad".to_owned())
    );
    check_decks(
        &home,
        "real",
        &files(&folder, ".o8d"),
        12,
        &[("Main", 44), ("Team", 4), ("Mission Pile", 12)],
    );
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn cockatrice_decks_of_unknown_cards() {
    let home = Home::new();
    let folder = folder("cockatrice-mtg");
    check_decks(&home, "horus-heresy", &files(&folder, ".cod"), 2, &[("main", 100)]);
}
