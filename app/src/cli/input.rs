//! Opens the files and finds the decks that are named on the command line.

use super::{Context, tell};
use anyhow::{Context as _, Result, ensure};
use muster_card_data::{Deck, GameId};
use muster_model::decks::OpenDeck;
use muster_service::{Entrant, File, Muster};
use std::{
    fs,
    io::{self, Read},
    path::Path,
};
use walkdir::WalkDir;

/// Opens a file, or standard input for `-`. It also returns the name to use in messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == "-" {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = fs::File::open(path).with_context(|| format!("cannot read {name}"))?;
    Ok((name, Box::new(file)))
}

/// Creates or replaces a file, unless it looks like a database or a backup.
pub fn create(path: &Path) -> Result<fs::File> {
    check_writable(path)?;
    fs::File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if [`create`] would be sure to fail, without touching the file.
pub fn check_writable(path: &Path) -> Result<()> {
    let name = path
        .canonicalize()
        .ok()
        .and_then(|found| Some(found.file_name()?.to_string_lossy().into_owned()));
    let is_database = name.is_some_and(|name| name.ends_with(".db") || name.starts_with("muster.db"));
    ensure!(
        !is_database,
        "{} looks like a database, and would be destroyed. Choose another name",
        path.display()
    );
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    let has_folder = std::path::absolute(path)?.parent().is_some_and(Path::is_dir);
    ensure!(has_folder, "cannot write {}: its folder does not exist", path.display());
    Ok(())
}

/// Reads what [`open()`] opens, but never much more than the importers would take.
pub fn file(path: &Path) -> Result<File> {
    let (name, source) = open(path)?;
    let mut bytes = Vec::new();
    source
        .take(File::MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    Ok(File::new(name, bytes))
}

/// Reads a file, or every file under a folder.
pub fn files(path: &Path) -> Result<Vec<File>> {
    const MAX_FOLDER_BYTES: usize = 1 << 30;
    if !path.is_dir() {
        return Ok(vec![file(path)?]);
    }
    let mut files = Vec::new();
    let mut size = 0;
    for entry in WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".git")
    {
        let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
        if entry.file_type().is_file() {
            let File { name, bytes, .. } = file(entry.path())?;
            size += bytes.len();
            ensure!(
                size <= MAX_FOLDER_BYTES,
                "{} holds more than 1 GB; name the card tables in it instead",
                path.display()
            );
            files.push(File::in_folder(name, bytes));
        }
    }
    ensure!(!files.is_empty(), "{} is empty", path.display());
    Ok(files)
}

pub fn deck(context: &Context, argument: &str) -> Result<Deck> {
    Ok(find(context, context.game.as_ref(), argument)?.into_deck())
}

/// Like [`deck`], but for `game`, whatever `--game` says.
pub fn deck_of(context: &Context, game: &GameId, argument: &str) -> Result<Deck> {
    Ok(find(context, Some(game), argument)?.into_deck())
}

pub fn entrant(context: &Context, argument: &str) -> Result<Entrant> {
    Ok(match find(context, context.game.as_ref(), argument)? {
        FoundDeck::Stored(open) => Entrant::from(*open),
        FoundDeck::Read(deck) => Entrant::from(*deck),
    })
}

enum FoundDeck {
    /// A saved or sample deck.
    Stored(Box<OpenDeck>),
    /// A deck that was read from a file or a deck code.
    Read(Box<Deck>),
}

impl FoundDeck {
    fn into_deck(self) -> Deck {
        match self {
            Self::Stored(open) => open.deck,
            Self::Read(deck) => *deck,
        }
    }
}

fn find(context: &Context, game: Option<&GameId>, argument: &str) -> Result<FoundDeck> {
    let path = Path::new(argument);
    let is_code = !path.exists() && Muster::is_deck_code(argument);
    if argument != "-" && !is_code && (!path.exists() || path.is_dir()) {
        let key = context.muster.find_deck(argument, game)?.key;
        return Ok(FoundDeck::Stored(Box::new(context.muster.deck_for_editing(&key)?)));
    }
    let file = if is_code {
        File::new("the code", argument)
    } else {
        file(path)?
    };
    let (deck, notices) = match game {
        Some(game) => context.muster.read_deck(game, &file)?,
        None => context.muster.read_any_deck(&context.game(), &file)?,
    };
    for notice in notices {
        tell("note", notice);
    }
    Ok(FoundDeck::Read(Box::new(deck)))
}
