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
    /// The groups of inputs, each with its heading.
    pub groups: Vec<(String, Vec<Input>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub key: String,
    pub label: String,
    pub value: String,
    /// The `(value, label)` pairs of a drop-down list. If there are none, the input is a text box.
    pub options: Vec<(String, String)>,
    pub is_tick: bool,
    pub is_long: bool,
}
