//! The diplomacy wargame: its battles and its research, but not its map. `docs/wargame.md` has the rulings.

mod airstrike;
mod army;
mod battle;
mod chance;
mod forces;
mod odds;
mod research;
mod suggest;
mod tally;
mod unit;

pub use forces::{Force, Theatre};
pub use odds::{Battle, BattleOdds, Loss, Toll};
pub use research::{Discovery, research};
pub use suggest::{Candidate, Suggestion, suggest};
pub use unit::read_force;
