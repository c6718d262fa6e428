//! A game as a list of all that happened in it. `docs/log.md` describes the format for other programs.
//!
//! Every game writes [`Entry::Run`], [`Entry::Game`] and [`Entry::End`]. Between them, a card game writes an event for
//! each thing that happens, and any other game writes plain sentences as [`Entry::Line`].

mod edit;
mod entry;
#[cfg(feature = "rules")]
mod event_log;
#[cfg(feature = "rules")]
mod narrator;
#[cfg(feature = "rules")]
mod secrets;

pub use edit::Edit;
pub use entry::*;
#[cfg(feature = "rules")]
pub(crate) use event_log::{EventLog, owner_of};
#[cfg(feature = "rules")]
pub use narrator::Narrator;
#[cfg(feature = "rules")]
pub(crate) use secrets::Secrets;
