//! Finds the enum variant that a word on a card or on the command line names.

use enumset::{EnumSet, EnumSetType};

/// The variant whose word is `text`, whatever its case, spaces and hyphens.
pub fn named<T: EnumSetType + Into<&'static str>>(text: &str) -> Option<T> {
    let wanted = letters(text);
    EnumSet::<T>::all()
        .iter()
        .find(|&variant| letters(variant.into()) == wanted)
}

fn letters(text: &str) -> String {
    text.chars()
        .filter(|letter| letter.is_alphanumeric())
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}
