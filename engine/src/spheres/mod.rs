//! Calculators for Spheres of Influence: battles, turn order, mobilisation and the winner. The map is not modelled.
//! `docs/spheres.md` has the rulings.

mod battle;
mod dice;
mod table;

pub use battle::{Battle, BattleOdds, Defence, Ground, Stage};
pub use dice::{Play, Side, Trick};
pub use table::{Faction, Seat, Table, TableReport, Verdict};
