//! The Horus Heresy ability language: a card's text boxes, what they do, and what in them is not understood.
//!
//! An ability is understood whole or not at all. `docs/abilities.md` describes the language for players.

mod complete;
mod does;
mod text_box;
mod traits;

#[allow(deprecated)]
pub use crate::compat::{Label, Reader, Reading, tree};
pub(crate) use complete::KnownTexts;
pub use complete::{completions, completions_in};
pub use does::Does;
pub use text_box::{Misread, Place};
pub use traits::{Is, TraitReader, Traits, When, is_read_in};

use crate::language::{self, tree::Ability};

/// The keywords that stand alone in a text box, folded.
pub(crate) fn box_keywords(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    if !lower.contains("unique") && !lower.contains("counter") {
        return Vec::new();
    }
    let mut reader = language::Reader::default();
    let abilities = reader.read_text(text, Place::Ability, false).abilities;
    let keyword = |ability: &Ability| match ability {
        Ability::Keyword(label) => Some(reader.label(*label).to_string()),
        _ => None,
    };
    abilities.iter().filter_map(keyword).collect()
}
