//! Where a card, or one of its values, comes from.

use crate::text::listed;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The source of a card or of a value. [`Self::explanation`] says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Provenance {
    Rulebook,
    Reference,
    Practice,
    Imported,
    Entered,
}

impl Provenance {
    pub const ALL: [Self; 5] = [
        Self::Rulebook,
        Self::Reference,
        Self::Practice,
        Self::Imported,
        Self::Entered,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rulebook => "rulebook",
            Self::Reference => "reference",
            Self::Practice => "practice",
            Self::Imported => "imported",
            Self::Entered => "entered",
        }
    }

    pub(crate) fn from_word(word: &str) -> Result<Self, UnknownProvenance> {
        let found = Self::ALL
            .into_iter()
            .find(|kind| word.trim().eq_ignore_ascii_case(kind.as_str()));
        found.ok_or_else(|| UnknownProvenance(word.to_owned()))
    }

    /// Explains the provenance to a player.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Rulebook => "Only what the rulebook states. Everything else about it is unknown.",
            Self::Reference => "Taken from a public source other than the rulebook.",
            Self::Practice => "Invented for Muster. This is not a published card.",
            Self::Imported => "Imported from a player's file.",
            Self::Entered => "Typed in by a player.",
        }
    }

    pub fn is_players_own(self) -> bool {
        matches!(self, Self::Imported | Self::Entered)
    }
}

/// A word that names no [`Provenance`].
#[derive(Debug, thiserror::Error)]
#[error("provenance is \"{}\", but must be {}", .0, listed(&Provenance::ALL.map(Provenance::as_str), "or"))]
pub(crate) struct UnknownProvenance(String);

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Provenance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_word(text).map_err(|error| error.to_string())
    }
}
