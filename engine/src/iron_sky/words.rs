//! Reads the words that stand for a variant on a card or in a flag.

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
