//! The diplomacy wargame: the whole game, and calculators for its battles and its research. `docs/wargame.md` has the
//! rulings.
//!
//! The game reads in one direction: `catalogue` reads the cards, `scenario` the map, and `reading` the written orders.
//! `rules` plays, `heuristic` chooses actions, and `showing` lays a game out. The other modules are the calculators.

mod airstrike;
mod army;
mod battle;
mod catalogue;
mod chance;
mod forces;
mod heuristic;
mod interface;
mod odds;
mod orders;
mod reading;
mod research;
mod resources;
mod rules;
mod scenario;
mod showing;
mod suggest;
mod tally;
mod unit;

pub use forces::{Force, Theatre};
pub use odds::{Battle, BattleOdds, Loss, Toll};
pub use research::{Discovery, research};
pub use suggest::{Candidate, Suggestion, suggest};
pub use unit::read_force;

pub(crate) use interface::Wargame;
