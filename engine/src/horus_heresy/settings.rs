//! What can be fixed before a game of Horus Heresy: the planet, the roles, or one battle by itself.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// A player's part in the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Role {
    Attacker,
    Defender,
}

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "attacker" => Ok(Self::Attacker),
            "defender" => Ok(Self::Defender),
            _ => Err("the role is attacker or defender".to_owned()),
        }
    }
}

impl Role {
    /// The word that `--role` takes for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attacker => "attacker",
            Self::Defender => "defender",
        }
    }
}

/// What is fixed beforehand. Whatever is `None` the players choose by the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Table {
    pub planet: Option<String>,
    /// The role of the deck under test.
    pub role: Option<Role>,
}

/// One battle, set up by hand. In each pair the side under test comes first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SectorBattle<D> {
    /// Its name.
    pub sector: String,
    /// The cards that start at the sector.
    pub forces: [D; 2],
    /// For command hands and rolls. They may be empty.
    pub decks: [D; 2],
    pub opponent_starts: bool,
}

impl<D> SectorBattle<D> {
    pub fn new(sector: String, forces: [D; 2], decks: [D; 2]) -> Self {
        Self {
            sector,
            forces,
            decks,
            opponent_starts: false,
        }
    }
}
