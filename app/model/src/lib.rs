//! The requests and answers of Muster's service, and the plain functions that arrange an answer for a page.
//!
//! The server and the browser share this crate, so it knows neither the database nor Leptos. A program that calls
//! `muster_service` builds its requests from these types, and reads its answers and its [`Failure`]s with them.
//!
//! ```
//! use muster_model::{decks::DeckKey, lab::LabForm};
//!
//! let form = LabForm { kind: "goldfish".to_owned(), games: "2,000".to_owned(), ..LabForm::default() };
//! let request = form.request(DeckKey::Saved(1))?;
//! assert_eq!(request.settings.games, 2_000);
//! # Ok::<(), muster_model::Failure>(())
//! ```

pub mod advice;
pub mod backups;
pub mod calculator;
pub mod cards;
pub mod chart;
pub mod collection;
mod compat;
pub mod decks;
pub mod editing;
pub mod entry;
pub mod face;
pub mod field;
pub mod grouping;
pub mod history;
pub mod import;
pub mod lab;
pub mod play;
pub mod printouts;
pub mod reading;
pub mod rules;
pub mod search;
pub mod settings;
pub mod sheet;
pub mod table;
pub mod testing;

pub use compat::paper;

use muster_card_data::text::capitalized;
use serde::{Deserialize, Serialize};

/// Why something was not done, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    /// The position of the error in a query, counted in characters from 0.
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
        Self {
            kind,
            message: message.to_string(),
            at: None,
        }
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
    let starts_with_a_file = text
        .split([' ', ':'])
        .next()
        .is_some_and(|word| word.trim_end_matches('.').contains(['.', '/']));
    let start = if starts_with_a_file {
        text.to_owned()
    } else {
        capitalized(text)
    };
    start
        + if text.ends_with(['.', '?']) || text.contains('\n') {
            ""
        } else {
            "."
        }
}
