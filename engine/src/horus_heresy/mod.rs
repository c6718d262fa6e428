//! The Horus Heresy card game. `docs/rules.md` lists what holds where the rulebook is silent.

pub(crate) mod agents;
pub(crate) mod cards;
pub(crate) mod goldfish;
pub mod log;
mod matchup;
mod odds;
pub(crate) mod rules;
mod script;
pub(crate) mod simulation;
pub mod sitting;

pub use goldfish::{Goldfish, GoldfishSector, GoldfishTurn};
pub use matchup::{IgnoredAbility, Role, SectorBattle, Table, planets, sectors};
pub use odds::{CommandOdds, DeckOdds, TestOdds, odds};
pub use rules::Limits;
pub use simulation::Simulation;

pub(crate) use matchup::{AbilityRef, Matchup, Opponent, Reading};
