//! Playing games: rules, agents and statistics. It knows no files, no database and no card by name.

pub mod horus_heresy;
mod run;
mod statistics;

pub use run::{Progress, RunError, Runner, Shard};
pub use statistics::{Mean, Share};
