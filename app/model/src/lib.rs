//! What the service is asked and what it answers, and the plain functions that arrange those answers for a page.
//! The server and the browser share it.

pub mod backups;
pub mod calculator;
pub mod cards;
pub mod chart;
pub mod collection;
pub mod decks;
pub mod editing;
pub mod entry;
pub mod face;
pub mod grouping;
pub mod history;
pub mod import;
pub mod lab;
pub mod paper;
pub mod play;
pub mod reading;
pub mod rules;
pub mod search;
pub mod sheet;
pub mod table;
pub mod testing;

use muster_card_data::text::capitalized;
use serde::{Deserialize, Serialize};

/// Why something was not done, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    /// Where in a query the fault lies, in characters from 0.
    pub at: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FailureKind {
    BadInput,
    NotFound,
    /// Someone else changed it first.
    Conflict,
    /// The data folder or the server is at fault. Trying again may work.
    Unavailable,
}

impl Failure {
    pub fn new(kind: FailureKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), at: None }
    }

    pub fn bad_input(message: impl ToString) -> Self {
        Self::new(FailureKind::BadInput, message)
    }

    /// The message with a capital and a full stop, to stand alone on a page.
    pub fn sentence(&self) -> String {
        sentence(&self.message)
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Failure {}

pub fn sentence(text: &str) -> String {
    let starts_with_a_file =
        text.split([' ', ':']).next().is_some_and(|word| word.trim_end_matches('.').contains(['.', '/']));
    let start = if starts_with_a_file { text.to_owned() } else { capitalized(text) };
    start + if text.ends_with(['.', '?']) || text.contains('\n') { "" } else { "." }
}
