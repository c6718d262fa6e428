//! A player's work is never lost, and work on one deck reads no other.

mod backups;
mod decks;
mod files;
mod records;

use muster_card_data::{Deck, DeckEntry, GameId};
use muster_model::{decks::DeckKey, import::ImportOptions};
use muster_service::{File, Muster};
use rusqlite::Connection;
use std::{fs, path::PathBuf};

/// A data folder, with room for other files beside it.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open(&self) -> Muster {
        Muster::open(&self.path("data")).unwrap()
    }

    fn database(&self) -> Connection {
        Connection::open(self.path("data/muster.db")).unwrap()
    }

    fn run_sql(&self, sql: &str) {
        self.database().execute_batch(sql).unwrap();
    }

    /// The names of the files in the folder of backups.
    fn shelved(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("data/backups")).unwrap();
        let mut names: Vec<String> = files
            .map(|file| file.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Zeroes eight bytes of the database's file wherever `text` stands. No Muster may have it open.
    fn zero(&self, text: &str) {
        let mut bytes = fs::read(self.path("data/muster.db")).unwrap();
        let places: Vec<usize> = (0..bytes.len())
            .filter(|&at| bytes[at..].starts_with(text.as_bytes()))
            .collect();
        assert!(!places.is_empty(), "{text} is not in the database");
        for at in places {
            bytes[at..at + 8].fill(0);
        }
        fs::write(self.path("data/muster.db"), bytes).unwrap();
    }
}

fn deck(name: &str, lines: &[(u32, &str)]) -> Deck {
    let mut deck = Deck::new(name, GameId::horus_heresy());
    deck.entries = lines
        .iter()
        .map(|&(count, card)| DeckEntry::named(card, count, "main"))
        .collect();
    deck
}

/// Saves a deck of so many Hive Mobs.
fn save(muster: &Muster, name: &str, copies: u32) -> DeckKey {
    muster.save_deck(&deck(name, &[(copies, "Hive Mob")])).unwrap()
}

fn import(muster: &Muster, game: &GameId, table: &str) {
    muster
        .import_cards(game, &[File::new("cards.csv", table)], &ImportOptions::default())
        .unwrap();
}

fn saved_names(muster: &Muster) -> Vec<String> {
    muster
        .decks()
        .unwrap()
        .into_iter()
        .filter(|deck| !deck.sample)
        .map(|deck| deck.name)
        .collect()
}

/// A folder with the decks Mine and Other, and a backup of it in `good.db`. Then Mine is damaged.
fn with_a_damaged_deck() -> Home {
    let home = Home::new();
    let muster = home.open();
    save(&muster, "Mine", 1);
    save(&muster, "Other", 2);
    muster.back_up(&home.path("good.db")).unwrap();
    drop(muster);
    home.zero(r#""name":"Mine""#);
    home
}
