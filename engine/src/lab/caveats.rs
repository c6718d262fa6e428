//! What the games of a study could not do in full.

use muster_card_data::ability::Place;
use serde::{Deserialize, Serialize};

/// What the games could not do in full.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Caveats {
    pub limits_reached: Limits,
    pub ignored_abilities: Vec<IgnoredAbility>,
    /// The types of card whose practice values were played with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub practice_data: Vec<String>,
}

/// How often play was cut short because it could have gone on for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Limits {
    /// Games drawn after turn 12.
    pub turns: u64,
    /// Battles ended after 200 battle actions.
    pub battle_actions: u64,
    /// Tactics steps ended after 50 tactics.
    pub tactics: u64,
    /// Chances to react or modify that were passed over in too long a chain.
    pub responses: u64,
    /// Bonuses and other lasting effects left out because too many others were in force.
    pub bonuses: u64,
}

/// Text that the simulator played without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct IgnoredAbility {
    pub name: String,
    pub field: Place,
    pub text: String,
    pub message: String,
}
