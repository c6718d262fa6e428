//! Outside a game's own files and the lists of games, no code names a game.

use std::{fs, path::Path};
use walkdir::WalkDir;

const SOURCES: [&str; 10] = [
    "card-data/src",
    "engine/src",
    "importers/src",
    "faces/src",
    "db/src",
    "app/model/src",
    "app/service/src",
    "app/ui/src",
    "app/views/src",
    "app/src",
];

const GAMES: [&str; 4] = ["horus_heresy", "iron_sky", "spheres", "wargame"];

/// The lists of games, the declaration of their ids, and what is kept for programs written against release 1.
const LISTS: [&str; 9] = [
    "card-data/src/conventions.rs",
    "card-data/src/packs.rs",
    "card-data/src/game.rs",
    "engine/src/registry.rs",
    "engine/src/compat.rs",
    "app/service/src/calculators/mod.rs",
    "app/service/src/calculators/form.rs",
    "app/service/src/calculators/controls.rs",
    "app/views/src/manual.rs",
];

fn names_a_game(line: &str) -> bool {
    GAMES.iter().any(|game| {
        let id = game.replace('_', "-");
        line.contains(&format!("GameId::{game}")) || line.contains(&format!("\"{id}\""))
    })
}

#[test]
fn shared_code_never_asks_which_game_it_has() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut found = Vec::new();
    let mut found_in_lists = 0;
    for file in SOURCES
        .iter()
        .flat_map(|folder| WalkDir::new(root.join(folder)))
        .map(Result::unwrap)
    {
        let path = file
            .path()
            .strip_prefix(&root)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        if !path.ends_with(".rs") || path.contains("/tests") || GAMES.iter().any(|game| path.contains(game)) {
            continue;
        }
        let source = fs::read_to_string(file.path()).unwrap();
        let without_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for line in without_tests
            .lines()
            .filter(|line| !line.trim().starts_with("//") && names_a_game(line))
        {
            if LISTS.contains(&path.as_str()) {
                found_in_lists += 1;
            } else {
                found.push(format!("{path}: {}", line.trim()));
            }
        }
    }
    assert!(found_in_lists >= GAMES.len(), "the lists of games were not found");
    assert!(
        found.is_empty(),
        "ask `Features` or `Conventions` instead:\n{}",
        found.join("\n")
    );
}
