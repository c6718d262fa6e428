//! Saves the word index of each game's oldest segment to disk, so that a new process need not build it again.
//!
//! A game's files have fixed names and are overwritten, so nothing else in the folder is touched. A checksum shows when
//! they are damaged or half written, so no process waits for another.

use super::{fields::fingerprint, index::TextIndex, segment::Segment};
use crate::Error;
use muster_card_data::{Game, Pool, text::slug};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, HashMap},
    ffi::OsString,
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    io,
    path::{Path, PathBuf},
};

/// Raise this when the same cards would be indexed differently. That includes a change to the ability language that
/// finds other keywords in a text box.
const LAYOUT: u32 = 6;
const CONTENTS: &str = "contents.json";
const CHECKSUM: &str = "checksum";

#[derive(Hash, Serialize, Deserialize)]
struct Contents {
    /// A hash of [`LAYOUT`] and the game's manifest.
    #[serde(rename = "recipe")]
    settings_hash: u64,
    /// The fingerprint of each card in turn.
    cards: Vec<u64>,
    /// The index's files, under the names that tantivy gave them.
    files: Vec<PathBuf>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn settings_hash(game: &Game) -> serde_json::Result<u64> {
    Ok(hash((LAYOUT, serde_json::to_string(game)?)))
}

fn folder_of(game: &Game, index_folder: &Path) -> PathBuf {
    index_folder.join(format!("muster-{}", slug(game.id.as_str())))
}

/// tantivy names a segment's files at random, and tells them apart by their extensions.
fn fixed_name(file: &Path) -> PathBuf {
    let stem = if file.ends_with("meta.json") { "meta" } else { "words" };
    Path::new(stem).with_extension(file.extension().unwrap_or_default())
}

/// The saved segment, with the cards that have changed since marked as deleted. Its files are read whole rather than
/// mapped, so that nothing done to them later can harm a running server.
pub(super) fn load(pool: &Pool, index_folder: &Path) -> Option<Segment> {
    let folder = folder_of(pool.game(), index_folder);
    let contents: Contents = serde_json::from_slice(&fs::read(folder.join(CONTENTS)).ok()?).ok()?;
    if contents.settings_hash != settings_hash(pool.game()).ok()? {
        return None;
    }
    let read = |name: &PathBuf| Some((name.clone(), fs::read(folder.join(fixed_name(name))).ok()?));
    let files: BTreeMap<PathBuf, Vec<u8>> = contents.files.iter().map(read).collect::<Option<_>>()?;
    // tantivy's own checksums leave out the files that describe the rest.
    if fs::read_to_string(folder.join(CHECKSUM)).ok()? != hash((&contents, &files)).to_string() {
        return None;
    }
    let index = TextIndex::from_files(files).ok()?;
    let mut places: HashMap<u64, usize> = pool.cards().iter().map(fingerprint).zip(0..).collect();
    let places: Vec<Option<usize>> = contents.cards.iter().map(|card| places.remove(card)).collect();
    Some(Segment::from_index(index, pool, &places))
}

/// `segment` must hold the whole pool, with nothing marked as deleted.
pub(super) fn save(segment: &Segment, pool: &Pool, index_folder: &Path) -> Result<(), Error> {
    let files = segment.index.files()?;
    let contents = Contents {
        settings_hash: settings_hash(pool.game())?,
        cards: pool.cards().iter().map(fingerprint).collect(),
        files: files.keys().cloned().collect(),
    };
    let folder = folder_of(pool.game(), index_folder);
    fs::create_dir_all(&folder)?;
    for (name, bytes) in &files {
        fs::write(folder.join(fixed_name(name)), bytes)?;
    }
    fs::write(folder.join(CONTENTS), serde_json::to_vec(&contents)?)?;
    fs::write(folder.join(CHECKSUM), hash((&contents, &files)).to_string())?;

    for entry in fs::read_dir(index_folder)?.flatten() {
        if is_index_of_format_1(&entry.path()).unwrap_or(false) {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

/// Recognises an index folder of release 1 by its checksum, which proves that Muster wrote every file in it.
fn is_index_of_format_1(folder: &Path) -> io::Result<bool> {
    if !folder
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"4-"))
    {
        return Ok(false);
    }
    let checksum = fs::read_to_string(folder.join(CHECKSUM))?;
    let mut files = BTreeMap::<OsString, Vec<u8>>::new();
    for entry in fs::read_dir(folder)?
        .flatten()
        .filter(|entry| entry.file_name() != CHECKSUM)
    {
        files.insert(entry.file_name(), fs::read(entry.path())?);
    }
    Ok(checksum == hash(&files).to_string())
}
