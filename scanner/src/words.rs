//! Compares texts, and knows the words of a game's cards.

use crate::lines::Letter;
use muster_card_data::text::{capitalized, fold};
use std::collections::{BTreeSet, HashSet};

/// Only a text's letters and digits, in lower case and without accents.
pub(crate) fn bare(text: &str) -> String {
    fold(text)
        .chars()
        .filter(|character| character.is_alphanumeric())
        .collect()
}

/// From 0 to 1, whatever the case, spacing and punctuation.
pub(crate) fn similarity(one: &str, other: &str) -> f32 {
    strsim::normalized_levenshtein(&bare(one), &bare(other)) as f32
}

/// The share of the runs of four characters in `part` that are in `whole` too. It is 1 for an empty part.
pub(crate) fn share_within(part: &str, whole: &str) -> f32 {
    const RUN: usize = 4;
    let [part, whole] = [part, whole].map(bare);
    let characters: Vec<char> = part.chars().collect();
    if characters.len() < RUN {
        return f32::from(whole.contains(&part));
    }
    let found = characters
        .windows(RUN)
        .filter(|run| whole.contains(&String::from_iter(*run)))
        .count();
    found as f32 / (characters.len() + 1 - RUN) as f32
}

pub(crate) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// Words in lower case.
#[derive(Clone, Default)]
pub(crate) struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(texts.into_iter().flat_map(words_of).map(str::to_lowercase).collect())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(&word.to_lowercase())
    }

    /// The text of some letters. An unknown word becomes the one known word that differs from it in the fewest letters,
    /// if those are at most a quarter of it and the reader had some doubt of each.
    pub fn mend(&self, letters: &[Letter]) -> String {
        const CERTAIN: f32 = 0.9;
        let mend_word = |word: &[Letter]| -> Option<String> {
            let slips = |known: &&String| {
                let differing = word
                    .iter()
                    .zip(known.chars())
                    .filter(|(read, own)| !read.character.to_lowercase().eq([*own]));
                let slips: Vec<&Letter> = differing.map(|(read, _)| read).collect();
                let is_near = known.chars().count() == word.len() && 4 * slips.len() <= word.len();
                (is_near && slips.iter().all(|letter| letter.chance < CERTAIN)).then_some(slips.len())
            };
            let mut near: Vec<(usize, &String)> = self
                .0
                .iter()
                .filter_map(|known| Some((slips(&known)?, known)))
                .collect();
            near.sort();
            let (least, known) = *near.first()?;
            let is_clear = least > 0 && near.get(1).is_none_or(|(next, _)| *next > least);
            is_clear.then(|| {
                if word[0].character.is_uppercase() {
                    capitalized(known)
                } else {
                    known.clone()
                }
            })
        };
        let parts = letters.chunk_by(|one, other| one.character.is_alphabetic() == other.character.is_alphabetic());
        parts
            .map(|part| mend_word(part).unwrap_or_else(|| part.iter().map(|letter| letter.character).collect()))
            .collect()
    }

    /// The share of a text's letters that are in known words.
    pub fn share_known(&self, text: &str) -> f32 {
        let letters = |is_counted: &dyn Fn(&str) -> bool| {
            words_of(text)
                .filter(|word| is_counted(word))
                .map(str::len)
                .sum::<usize>() as f32
        };
        letters(&|word| self.has(word)) / letters(&|_| true).max(1.0)
    }
}

/// The one of `known` that `text` is, or is a slight misreading of.
pub(crate) fn nearest<'k>(text: &str, known: &'k BTreeSet<String>) -> Option<&'k String> {
    const LEAST_SIMILARITY: f32 = 0.78;
    let scored = known
        .iter()
        .map(|own| (own, similarity(text, own)))
        .filter(|(_, score)| *score >= LEAST_SIMILARITY);
    scored
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(own, _)| own)
}
