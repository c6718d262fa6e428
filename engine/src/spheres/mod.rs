//! Spheres of Influence: the whole game, and calculators for its battles, turn order, mobilisation and winner.
//! `docs/spheres.md` has the rulings.
//!
//! The code reads in one direction: `dice` and `chart` hold the arithmetic, `world` reads the map, `rules` plays, and
//! `heuristic` chooses actions. `companion` keeps track of a game on a real board. `showing` lays both out.

mod battle;
mod chart;
mod companion;
mod conquest;
mod dice;
mod heuristic;
mod interface;
mod rounds;
mod rules;
mod setup;
mod showing;
mod table;
mod world;

pub use battle::{Battle, BattleOdds, Defence, Ground, Stage};
pub use chart::Verdict;
pub use dice::{Play, Side, Trick};
pub use table::{Faction, Seat, Table, TableReport};
pub(crate) use {companion::Companion, interface::Spheres};
