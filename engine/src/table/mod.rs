//! One game at a table, played a decision at a time by any mix of people and agents.
//!
//! A [`GameRecord`] holds the plan and the choices made, and plays the game again from those whenever it is asked
//! anything. So an undo, a replay and taking a game over are all the same thing: a shorter list of choices.

#[cfg(feature = "rules")]
mod abilities;
#[cfg(feature = "rules")]
mod agreement;
mod board;
#[cfg(feature = "rules")]
mod position;
#[cfg(feature = "rules")]
mod record;
#[cfg(feature = "rules")]
mod reopening;
#[cfg(feature = "rules")]
mod replayer;
#[cfg(feature = "rules")]
mod seat_view;
#[cfg(feature = "rules")]
mod step;

pub use board::*;
#[cfg(feature = "rules")]
pub(crate) use position::{Position, TableRules, Viewpoint, start_position};
#[cfg(feature = "rules")]
pub use {
    record::{GameRecord, TableError},
    reopening::{Divergence, Reopened},
    seat_view::{Hint, PastAction, SeatView, Sight},
    step::EditError,
};
