//! The result of a simulation or a goldfish of Iron Sky.

use super::Faction;
use crate::{Mean, Record, lab::Caveats};
use serde::{Deserialize, Serialize};

/// Many games of one pairing. In each pair, the side of the deck under test comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Invasion))]
#[non_exhaustive]
pub struct IronSkyReport {
    #[serde(flatten)]
    pub overall: Record,
    pub faction: Faction,
    /// Victory Points at the end.
    pub points: [Mean; 2],
    pub rounds: Vec<Round>,
    /// The share of games won by the end of each round.
    pub won_by_turn: Vec<f64>,
    /// Choices among two or more actions, by all players.
    pub decisions: u64,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Round {
    /// The games that lasted into it.
    pub games: u64,
    /// What would be scored if they ended after it.
    pub points: [Mean; 2],
}
