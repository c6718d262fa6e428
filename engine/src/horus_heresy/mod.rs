//! The Horus Heresy card game. `docs/rules.md` lists what holds where the rulebook is silent.
//!
//! The code reads in one direction: `cards` numbers the pieces, `script` and `matchup` prepare two decks, `rules` plays
//! them, and `agents` chooses actions. `interface`, `studies` and `table` connect those to the rest of the engine.

#[cfg(feature = "rules")]
mod agents;
#[cfg(feature = "rules")]
mod cards;
#[cfg(feature = "rules")]
mod interface;
#[cfg(feature = "rules")]
mod matchup;
#[cfg(feature = "rules")]
mod odds;
mod reports;
#[cfg(feature = "rules")]
mod rules;
#[cfg(feature = "rules")]
mod script;
mod settings;
#[cfg(feature = "rules")]
mod studies;
#[cfg(feature = "rules")]
mod table;

pub use crate::compat::horus_heresy::*;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use agents::fitting;
pub use reports::*;
pub use settings::{Role, SectorBattle, Table};
#[cfg(feature = "rules")]
pub(crate) use {interface::HorusHeresy, matchup::Matchup, rules::destroys, studies::GoldfishCounts};
#[cfg(feature = "rules")]
pub use {
    matchup::{planets, sectors},
    odds::odds,
};

use crate::{Agent, Features, lab::StudyKind};

pub(crate) const FEATURES: Features = Features {
    studies: &[
        StudyKind::Sim,
        StudyKind::Gauntlet,
        StudyKind::Compare,
        StudyKind::Impact,
        StudyKind::Suggest,
        StudyKind::Matrix,
        StudyKind::Goldfish,
        StudyKind::Battle,
        StudyKind::Explain,
        StudyKind::Build,
        StudyKind::BuildField,
    ],
    agents: &[
        Agent::Heuristic,
        Agent::Random,
        Agent::SEARCH,
        Agent::RandomDeployment,
        Agent::RandomCommands,
    ],
    has_table: true,
    has_planets_and_roles: true,
    has_dummy: true,
    least_playable_deck: 30,
    ..Features::NONE
};
