//! The Horus Heresy ability language: printed text in, a typed tree out.
//!
//! An ability is understood whole or not at all. `docs/abilities.md` describes the language for players.

mod complete;
mod describe;
mod grammar;
mod reader;
mod token;
mod traits;
pub mod tree;

pub use complete::completions;
pub use reader::{Label, Misread, Place, Reader, Reading};
pub use traits::{Does, Is, TraitReader, Traits, When, is_read_in};

use tree::Ability;

/// The keywords that stand alone in a text box, folded.
pub(crate) fn box_keywords(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    if !lower.contains("unique") && !lower.contains("counter") {
        return Vec::new();
    }
    let mut reader = Reader::default();
    let abilities = reader.read_text(text, Place::Ability, false).abilities;
    let keyword = |ability: &Ability| match ability {
        Ability::Keyword(label) => Some(reader.label(*label).to_string()),
        _ => None,
    };
    abilities.iter().filter_map(keyword).collect()
}
