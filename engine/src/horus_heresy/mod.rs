//! The Horus Heresy card game. `docs/rules.md` lists what holds where the rulebook is silent.

mod agents;
mod cards;
mod goldfish;
mod lab;
pub mod log;
mod matchup;
mod odds;
mod rules;
mod script;
mod simulation;
pub mod sitting;

pub use agents::Agent;
pub use goldfish::{Goldfish, GoldfishSector, GoldfishTurn};
pub use lab::{
    BattleOdds, CardImpact, Caveats, Comparison, Counts, Experiment, Findings, Gauntlet, Impact, Matrix, Pairing, Plan,
    Settings, Sought, Standing, Study, Suggestion, Survival, Swap, Swapping, Verdict,
};
pub use matchup::{IgnoredAbility, Role, SectorBattle, Table, Unplayable, planets, sectors};
pub use odds::{CommandOdds, DeckOdds, TestOdds, odds};
pub use rules::Limits;
pub use simulation::{Record, Simulation};

use matchup::{Matchup, Opponent};
