//! The forms for typing a card in and for editing one, and the answers to them.

use crate::cards::Explained;
use muster_card_data::{Card, Cells, PrintingId};
use serde::{Deserialize, Serialize};

/// The quick entry form. In each pair, the ability comes first and the command line second.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QuickEntry {
    pub side: String,
    pub kind: String,
    pub set: String,
    pub planet: String,
    pub line: String,
    pub keywords: String,
    pub texts: [String; 2],
    pub rewordings: [String; 2],
}

/// What entering the form does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entered {
    /// The card as it would then be.
    pub card: Card,
    pub summary: String,
    /// Warnings about names that are very like a new card's, and about values that would be overwritten.
    pub warnings: Vec<String>,
    /// Lines for the known cards whose names start like this one.
    pub completions: Vec<String>,
    /// The id of the change, for undoing it. It is `None` until the card is saved.
    pub change: Option<u32>,
}

/// Help with a text box as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assistance {
    pub explained: Explained,
    /// Ways to complete the text. Each is the whole new text, and not only the ending.
    pub completions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardEdit {
    /// The card as the form found it. If it has changed since, the edit is refused.
    pub before: Card,
    pub name: String,
    pub values: Cells,
    /// A printing with no id is new.
    pub printings: Vec<(Option<PrintingId>, Cells)>,
}
