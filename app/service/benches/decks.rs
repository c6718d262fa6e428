//! Times work on one deck among few decks and among many, and measures the answers. Every deck holds the same cards.
//! `docs/benchmarks.md` has the results.

use muster_card_data::{Deck, DeckEntry};
use muster_model::{Failure, decks::DeckKey};
use muster_service::Muster;
use serde::Serialize;
use std::{error::Error, time::Instant};

/// Prints the median time of `work`, and the size of its answer as JSON.
fn measure<T: Serialize>(
    what: &str,
    decks: usize,
    runs: usize,
    mut work: impl FnMut() -> Result<T, Failure>,
) -> Result<(), Box<dyn Error>> {
    let mut times = Vec::new();
    let mut bytes = 0;
    for _ in 0..runs {
        let started = Instant::now();
        bytes = serde_json::to_vec(&work()?)?.len();
        times.push(started.elapsed());
    }
    times.sort();
    println!(
        "{what:36}{decks:>6}{:>10.2}{bytes:>10}",
        times[runs / 2].as_secs_f64() * 1e3
    );
    Ok(())
}

fn among(decks: usize) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let muster = Muster::open(folder.path())?;
    let mut sample = muster.deck_named("Red Tide", None)?.deck;
    for number in 1..=decks {
        sample.name = format!("Deck {number}");
        muster.create_deck(&sample)?;
    }
    let key = DeckKey::Saved(1);
    let mut base = muster.deck_for_editing(&key)?.deck;
    measure("save in the builder", decks, 201, || {
        let mut edited = base.clone();
        edited.entries[0].count = edited.entries[0].count % 4 + 1;
        let saved = muster.save_edits(&key, &base, &edited)?;
        base = edited;
        Ok(saved)
    })?;
    measure("open in the builder", decks, 201, || muster.deck_for_editing(&key))?;
    measure("shortfalls", decks, 5, || muster.shortfalls(&base))?;
    measure("list", decks, 5, || muster.decks())?;

    let mut unknown = Deck::new("Unknown", base.game.clone());
    unknown.entries = (0..2_000)
        .map(|number| DeckEntry::named(format!("Stranger {number}"), 1, "main"))
        .collect();
    muster.create_deck(&unknown)?;
    measure("list, with 2,000 unknown names", decks, 5, || muster.decks())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:36}{:>6}{:>10}{:>10}", "work", "decks", "ms", "bytes");
    among(50)?;
    among(5_000)
}
