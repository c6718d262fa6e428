//! The diplomacy wargame: its battles and its research, but not its map. `docs/wargame.md` has the rulings.

mod airstrike;
mod army;
mod battle;
mod chance;
mod odds;
mod research;
mod suggest;
mod unit;

pub use odds::{Battle, BattleOdds, Force, Loss, Theatre, Toll};
pub use research::{Discovery, research};
pub use suggest::{Candidate, Suggestion, suggest};
pub use unit::read_force;
