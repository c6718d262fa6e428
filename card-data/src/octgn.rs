//! The details of a game imported from OCTGN that are needed to export its sets to OCTGN again.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The card properties and set ids that OCTGN knows a game by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OctgnGame {
    /// The properties that its cards may have, as OCTGN spells them.
    pub properties: Vec<String>,
    /// Whether those are from its definition. If not, they are the ones that its sets have used.
    pub has_definition: bool,
    /// The id of each set, by its name.
    pub sets: BTreeMap<String, String>,
}

impl OctgnGame {
    /// The key of the printing's value that keeps a card's rich text, size and other faces, as XML.
    pub const MARKUP: &str = "octgn_markup";

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
