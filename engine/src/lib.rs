//! Playing games: rules, agents and statistics. It knows no files, no database and no card by name.

mod agent;
pub mod horus_heresy;
pub mod iron_sky;
pub mod lab;
mod line;
mod run;
pub mod spheres;
mod statistics;
mod unplayable;
pub mod wargame;

pub use agent::Agent;
pub use line::{Level, Line};
pub use run::{Progress, RunError, Runner, Shard};
pub use statistics::{Mean, Record, Share};
pub use unplayable::Unplayable;
