//! Files and decks named on the command line.

use super::{Context, tell};
use anyhow::{Context as _, Result};
use muster_card_data::Deck;
use muster_service::File;
use std::{
    fs,
    io::{self, Read},
    path::Path,
};

/// Reads a file, or standard input for `-`, but never much more than the importers would take.
pub fn file(path: &Path) -> Result<File> {
    let (name, source): (String, io::Result<Box<dyn Read>>) = match path.to_str() {
        Some("-") => ("standard input".to_owned(), Ok(Box::new(io::stdin()))),
        _ => (path.display().to_string(), fs::File::open(path).map(|file| Box::new(file) as _)),
    };
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(File::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    Ok(File::new(name, bytes))
}

pub fn deck(context: &Context, argument: &str) -> Result<Deck> {
    let path = Path::new(argument);
    if argument != "-" && (!path.exists() || path.is_dir()) {
        return Ok(context.muster.deck_named(argument, context.game.as_ref())?.deck);
    }
    let (deck, notices) = context.muster.read_deck(&context.game(), &file(path)?)?;
    notices.iter().for_each(|notice| tell("note", notice));
    Ok(deck)
}
