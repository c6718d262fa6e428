//! Iron Sky, the board game. `docs/iron-sky.md` lists what holds where the rulebook is silent.

mod agents;
mod clash;
pub mod odds;
mod options;
mod pieces;
mod rules;
mod setup;

pub use clash::{Squares, Tactic};
pub use options::{OptionalRule, Options, Preset};
pub use pieces::Faction;

pub(crate) use agents::{Played, play};
use clash::Force;
pub(crate) use setup::Setup;
