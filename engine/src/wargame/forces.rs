//! Where a battle is fought, and what each side brings to it.

use muster_card_data::{CardId, Deck};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theatre {
    Land,
    Sea,
    Airstrike,
}

impl FromStr for Theatre {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "land" => Ok(Self::Land),
            "sea" => Ok(Self::Sea),
            "airstrike" | "air" => Ok(Self::Airstrike),
            _ => Err("a battle is land, sea or airstrike".to_owned()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Force {
    /// Its units and technologies, resolved against the pool.
    pub deck: Deck,
    /// The units to lose first, in order. The rest follow in the usual order.
    pub losses: Vec<CardId>,
    /// It retreats after a round that leaves it so many fighting units, or fewer.
    pub retreat_at: u32,
    /// Its units that can choose fire at aircraft while there are any.
    pub aims_at_aircraft: bool,
}

impl From<Deck> for Force {
    fn from(deck: Deck) -> Self {
        Self {
            deck,
            losses: Vec::new(),
            retreat_at: 0,
            aims_at_aircraft: false,
        }
    }
}
