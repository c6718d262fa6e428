//! Describes the backups of a data folder, and the outcome of restoring one.

use serde::{Deserialize, Serialize};

/// The backups that Muster made automatically, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Backups {
    pub folder: String,
    /// Each one's name, and its size in words.
    pub files: Vec<(String, String)>,
}

/// What the data folder holds after a restore.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Restored {
    /// A phrase that counts the player's decks and cards.
    pub summary: String,
    /// The file that has what the folder held before. Empty if it held no database and no log.
    pub earlier: String,
    /// Sentences for the player: where the earlier data is, and which records of the backup are damaged.
    #[serde(default)]
    pub notes: Vec<String>,
}
