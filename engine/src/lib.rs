//! Plays games: their rules, the computer players, and the statistics of many games.
//!
//! It reads no files, opens no database and knows no card by name. A program starts from [`lab`], which runs studies of
//! decks, or from [`table`], which plays one game a decision at a time. [`spheres`], [`wargame`] and
//! [`iron_sky::odds`] work out the exact odds of battles. Items that are hidden from these pages are internal to Muster.
//!
//! The default feature, `rules`, holds all of the rules and agents. Without it, the crate has only the types of
//! requests and results, which is all that the browser needs.
//!
//! ```
//! use muster_card_data::{GameId, packs};
//! use muster_engine::lab::{Experiment, Findings, Plan, Settings, Study};
//! use muster_engine::{Progress, Runner};
//!
//! let pack = packs::of(&GameId::horus_heresy()).ok_or("the game is bundled")?;
//! let study = Study::Sim { deck: pack.decks[0].clone(), opponent: pack.decks[1].clone() };
//! let games = 20;
//! let seed = 1;
//! let experiment = Experiment::new(Plan::new(&pack.pool, study, Settings::new(games, seed)))?;
//!
//! let progress = Progress::default();
//! let Findings::Simulation(result) = experiment.run(&Runner::new(None, &progress)?)? else { unreachable!() };
//! assert_eq!(result.overall.wins + result.overall.losses + result.overall.draws, games);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod compat;
mod features;
pub mod horus_heresy;
pub mod iron_sky;
pub mod lab;
mod line;
pub mod log;
#[cfg(feature = "rules")]
#[doc(hidden)]
pub mod map_game;
#[cfg(feature = "rules")]
#[doc(hidden)]
pub mod matches;
#[cfg(feature = "rules")]
mod module;
#[cfg(feature = "rules")]
#[doc(hidden)]
pub mod playtest;
mod registry;
#[cfg(feature = "rules")]
mod rules;
#[cfg(feature = "rules")]
mod run;
#[cfg(feature = "rules")]
pub mod spheres;
mod statistics;
pub mod table;
#[cfg(feature = "rules")]
mod tally;
#[cfg(test)]
mod tests;
#[cfg(feature = "rules")]
mod unplayable;
#[cfg(feature = "rules")]
pub mod wargame;

pub use agent::Agent;
pub use features::Features;
pub use line::{Level, Line};
#[cfg(feature = "rules")]
pub use run::{Progress, RunError, Runner, Shard};
pub use statistics::{Mean, Record, Share};
#[cfg(feature = "rules")]
pub use unplayable::Unplayable;
