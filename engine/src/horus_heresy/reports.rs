//! The results that only Horus Heresy has: a goldfish, and a deck's exact odds.

use crate::{
    Mean, Share,
    lab::{IgnoredAbility, Limits},
};
use muster_card_data::ability::Place;
use serde::{Deserialize, Serialize};

/// How fast a deck wins when nothing fights back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Goldfish {
    pub games: u64,
    /// The share of games won by the end of each turn.
    pub won_by_turn: Vec<f64>,
    pub turns: Vec<GoldfishTurn>,
    pub sectors: Vec<GoldfishSector>,
    pub limits_reached: Limits,
    pub ignored_abilities: Vec<IgnoredAbility>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct GoldfishTurn {
    pub turn: u8,
    /// The games that lasted into this turn. `flags` and `firepower` are means over these, after deployment.
    pub games: u64,
    pub won: Share,
    pub flags: Option<Mean>,
    pub firepower: Option<Mean>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct GoldfishSector {
    pub planet: String,
    pub name: String,
    pub requirement: u8,
    /// The games played on its planet.
    pub games: u64,
    /// The share of those in which the deck had met the requirement by each turn.
    pub met_by_turn: Vec<Share>,
}

/// A list is empty if it needs a value that is `unknown`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct DeckOdds {
    /// The cards with each die number, from 1 to 6.
    pub dice: Vec<u32>,
    /// The chance of rolling at least 1, at least 2 and so on.
    pub roll_at_least: Vec<f64>,
    pub tests: Vec<TestOdds>,
    /// The chance that a turn's nine cards have at least 1 printed flag, at least 2 and so on.
    pub flags_at_least: Vec<f64>,
    pub commands: Vec<CommandOdds>,
    /// What to fill in.
    pub unknown: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct TestOdds {
    pub name: String,
    pub field: Place,
    pub needs: i32,
    /// With the card that sets the test out of the deck.
    pub chance: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct CommandOdds {
    /// `ba`, `t`, `r`, `m` or `e`; or `?` for command lines that are unknown or not understood.
    pub timing: String,
    pub cards: u32,
    /// The chance of at least one in a command hand.
    pub in_hand: f64,
}
