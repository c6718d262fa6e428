//! The form of an odds page. The service describes it, so one page serves every calculator.

use serde::{Deserialize, Serialize};

/// Each input's key, with what is typed or chosen there. A ticked box has `yes`.
pub type Entries = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calculator {
    pub id: String,
    pub purpose: String,
    /// The id and title of every calculator.
    pub all: Vec<(String, String)>,
    /// Each with its heading.
    pub groups: Vec<(String, Vec<Input>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub key: String,
    pub label: String,
    pub value: String,
    /// `(value, label)` for a list to choose from. With none, it is typed.
    pub options: Vec<(String, String)>,
    pub is_tick: bool,
    pub is_long: bool,
}
