//! Where a card, or one of its values, comes from.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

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
    pub const ALL: [Self; 5] = [Self::Rulebook, Self::Reference, Self::Practice, Self::Imported, Self::Entered];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rulebook => "rulebook",
            Self::Reference => "reference",
            Self::Practice => "practice",
            Self::Imported => "imported",
            Self::Entered => "entered",
        }
    }

    /// One sentence for a player.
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

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Provenance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|kind| text.trim().eq_ignore_ascii_case(kind.as_str())).ok_or_else(|| {
            format!("provenance is \"{text}\", but must be {}", crate::text::listed(&Self::ALL.map(Self::as_str), "or"))
        })
    }
}
