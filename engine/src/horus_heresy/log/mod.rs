//! A game as a list of all that happened in it. `docs/log.md` describes it for other programs.

mod entry;
mod narrator;
mod secrets;

pub use entry::*;
pub use narrator::Narrator;
pub(super) use secrets::Secrets;
