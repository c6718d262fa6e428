//! Iron Sky, the board game. `docs/iron-sky.md` lists what holds where the rulebook is silent.
//!
//! The code reads in one direction: `pieces` and `clash` name the parts, `setup` reads the cards, `rules` plays, and
//! `heuristic` chooses actions. `interface` and `studies` connect those to the rest of the engine.

#[cfg(feature = "rules")]
mod clash;
mod faction;
#[cfg(feature = "rules")]
mod heuristic;
#[cfg(feature = "rules")]
mod interface;
#[cfg(feature = "rules")]
pub mod odds;
mod options;
#[cfg(feature = "rules")]
mod pieces;
mod report;
#[cfg(feature = "rules")]
mod rules;
#[cfg(feature = "rules")]
mod setup;
#[cfg(feature = "rules")]
mod studies;
mod words;

#[cfg(feature = "rules")]
pub use clash::{Squares, Tactic};
pub use faction::Faction;
pub use options::{OptionalRule, Options, Preset};
pub use report::{IronSkyReport, Round};
#[cfg(feature = "rules")]
pub(crate) use {interface::IronSky, studies::RoundCounts};

use crate::{Agent, Features, lab::StudyKind};
#[cfg(feature = "rules")]
use {clash::Force, setup::Setup};

pub(crate) const FEATURES: Features = Features {
    studies: &[
        StudyKind::Sim,
        StudyKind::Gauntlet,
        StudyKind::Compare,
        StudyKind::Goldfish,
    ],
    agents: &[Agent::Random, Agent::Heuristic],
    has_map: true,
    has_optional_rules: true,
    calculator: Some("iron-sky"),
    least_playable_deck: 15,
    ..Features::NONE
};
