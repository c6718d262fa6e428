//! Importing and exporting card tables, and undoing changes.

use crate::cards::Coverage;
use muster_card_data::{Difference, GameId, MergeOptions, RowOutcome, text::listed};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ImportOptions {
    pub dry_run: bool,
    /// Take the good rows even if others are bad.
    pub skip_bad: bool,
    pub merge: MergeOptions,
    /// The field that a header means, where the player knows better. An empty field leaves the column out.
    pub mapping: BTreeMap<String, String>,
    /// What to call the game, if the import creates it.
    #[serde(default)]
    pub new_game_name: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ImportReport {
    pub rows: u32,
    pub added: u32,
    pub updated: u32,
    pub unchanged: u32,
    pub problems: Vec<ImportProblem>,
    /// Where a row differs from a value that the player gave.
    pub conflicts: Vec<Conflict>,
    /// Whether the changes were made.
    pub saved: bool,
    /// What to undo, if anything changed.
    pub change: Option<u32>,
    /// Whether the import creates its game.
    pub new_game: bool,
    pub columns: Vec<Column>,
    /// The first rows that add or change something.
    pub preview: Vec<RowOutcome>,
    pub notices: Vec<String>,
    /// Of the cards that are new or changed. `None` in a game that has no simulator.
    pub coverage: Option<Coverage>,
    /// How the simulator takes the first of those cards. Any with unread text or a remark come first.
    #[serde(default)]
    pub readings: Vec<crate::reading::CardReading>,
    /// Whether a file was refused because it is a backup, which is restored and not imported.
    #[serde(default)]
    pub is_backup: bool,
    /// Whether the rows do not look like this game's cards. A notice says so too.
    #[serde(default)]
    pub is_doubtful_game: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportProblem {
    pub file: String,
    pub line: u64,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conflict {
    pub file: String,
    pub line: u64,
    pub name: String,
    pub field: String,
    pub mine: String,
    pub theirs: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub header: String,
    /// Empty if the column is left out.
    pub field: String,
    pub example: String,
}

/// `armor: 2 → 3`.
pub fn difference(Difference { field, from, to, .. }: &Difference) -> String {
    format!("{field}: {} → {}", shown(from), shown(to))
}

/// A value as a difference gives it, in words where it is none or unknown.
pub fn shown(value: &str) -> &str {
    match value {
        "" => "none",
        "?" => "unknown",
        known => known,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportOptions {
    pub with_owned: bool,
    /// Leave out the bundled cards that the player has not changed.
    pub only_mine: bool,
}

/// An import or an edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub id: u32,
    pub game: GameId,
    pub description: String,
    pub made_at: String,
    pub undone: bool,
}

/// What undoing a change would do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Consequences {
    /// Of the change.
    pub description: String,
    /// Sentences that say what will go or come back.
    pub lines: Vec<String>,
    /// Whether a card, an owned copy or a game will go.
    pub loses_something: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undone {
    pub description: String,
    pub restored: u32,
    /// The cards that stay as they are, because another import lists them too.
    pub kept: Vec<String>,
}

impl Undone {
    pub fn summary(&self) -> String {
        if self.kept.is_empty() {
            return format!("Undone: {}.", self.description);
        }
        format!(
            "Undone: {}. Kept, because another import lists the same: {}.",
            self.description,
            some_of(&self.kept)
        )
    }
}

/// `a, b and c`, or the first few of a long list and the number of the rest.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    if names.len() <= SHOWN + 1 {
        return listed(names, "and");
    }
    let shown: Vec<&str> = names[..SHOWN].iter().map(AsRef::as_ref).collect();
    format!("{} and {} more", shown.join(", "), names.len() - SHOWN)
}
