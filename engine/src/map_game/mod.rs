//! The table for games that are played on a map, by any number of people and agents.
//!
//! A game implements `MapRules` on top of its `Rules`. A [`MapRecord`] holds a [`MapPlan`] and the moves made, and plays
//! the game again from those whenever it is asked anything.

mod geography;
mod map_file;
mod module;
mod plan;
mod record;
mod replayer;
mod rules;
mod scene;

pub(crate) use geography::{Geography, SpaceId, Ways};
pub(crate) use map_file::{Heading, MapReader, Name, SeaEntry, SpaceEntry};
pub(crate) use module::{MapGame, MapModule, MapPairing};
pub use plan::{GameOption, MapPlan, MapSeat, Offer};
pub use record::{MapRecord, MapView, Onlooker};
pub(crate) use rules::{MapRules, Viewer};
pub use scene::*;
