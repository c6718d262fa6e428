//! The Horus Heresy card game. `docs/rules.md` lists what holds where the rulebook is silent.

mod agents;
mod cards;
mod goldfish;
mod matchup;
mod odds;
mod rules;
mod script;
mod simulation;

pub use agents::Agent;
pub use goldfish::{Goldfish, GoldfishSector, GoldfishTurn, goldfish};
pub use matchup::{IgnoredAbility, Matchup, Opponent, Role, Table, Unplayable, planets};
pub use odds::{CommandOdds, DeckOdds, TestOdds, odds};
pub use rules::Limits;
pub use simulation::{Record, Simulation, simulate};
