//! The ability tree and reader of release 1, kept for programs that were written against them.
//!
//! There is one parser, in [`crate::language`]. This module converts what it reads, and reports as not understood
//! whatever the tree of release 1 cannot express.

#![allow(deprecated)]

mod convert;
mod describe;
mod reader;
#[deprecated(note = "cannot express every ability that Muster plays")]
pub mod tree;

pub use reader::{Label, Reader, Reading};

use crate::language;
use describe::Describer;

/// These methods serve to open the games that release 1 saved.
#[doc(hidden)]
impl language::Reader {
    /// Whether the tree of release 1 can express `ability`, which must have come from this reader.
    pub fn fits_first_tree(&self, ability: &language::tree::Ability) -> bool {
        convert::ability(self.labels(), ability).is_some()
    }

    /// The read-back that release 1 gave, if its tree can express `ability`.
    pub fn first_description(&self, ability: &language::tree::Ability) -> Option<String> {
        let ability = convert::ability(self.labels(), ability)?;
        Some(Describer { labels: self.labels() }.ability(&ability))
    }

    /// What followed "gets" in the log of release 1, if its tree can express `grant`.
    pub fn first_grant_description(&self, grant: &language::tree::Grant) -> Option<String> {
        let grant = convert::grant_without_ability(self.labels(), grant)?;
        Some(Describer { labels: self.labels() }.grant(&grant))
    }
}
