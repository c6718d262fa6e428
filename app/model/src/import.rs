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
    /// The player's own choice of field for a column header. An empty field leaves the column out.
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
    /// The id of the change, for undoing it. It is `None` if nothing changed.
    pub change: Option<u32>,
    /// Whether the import creates its game.
    pub new_game: bool,
    pub columns: Vec<Column>,
    /// The first rows that add or change something.
    pub preview: Vec<RowOutcome>,
    pub notices: Vec<String>,
    /// How much of the new and changed cards' text is understood. It is `None` in a game that has no simulator.
    pub coverage: Option<Coverage>,
    /// How the simulator reads the first of those cards. Any with unread text or a remark come first.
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
    /// The field that the column fills, or nothing if the column is left out.
    pub field: String,
    pub example: String,
}

/// Describes a changed value, such as `armor: 2 → 3`.
pub fn difference(Difference { field, from, to, .. }: &Difference) -> String {
    format!("{field}: {} → {}", shown(from), shown(to))
}

/// Returns one side of a difference for display, with a word in place of an empty or unknown value.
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
    /// The description of the change that would be undone.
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

/// Lists names as `a, b and c`. Of a long list it gives the first few, and counts the rest.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const MAX_NAMES: usize = 8;
    if names.len() <= MAX_NAMES + 1 {
        return listed(names, "and");
    }
    let shown: Vec<&str> = names[..MAX_NAMES].iter().map(AsRef::as_ref).collect();
    format!("{} and {} more", shown.join(", "), names.len() - MAX_NAMES)
}
