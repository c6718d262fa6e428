//! The Horus Heresy ability language: printed text in, a typed tree out.
//!
//! An ability is understood whole or not at all. `docs/abilities.md` describes the language for players.
//!
//! This module is internal: it is public only for Muster's own crates, and any release may change it. Its types are
//! exhaustive so that the compiler points to every place that a new effect must reach.

mod describe;
mod grammar;
mod reader;
mod rewording;
mod token;
pub mod tree;

pub use reader::{Label, Reader, Reading, Remark, RemarkKind};
pub use rewording::rewordings;
