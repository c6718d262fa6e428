//! The unstemmed words in the names and texts of one segment's cards, from which misspelt queries are corrected.

use super::{
    fields::{self, Headers},
    words::normalized,
};
use muster_card_data::{Card, Game, Value};
use std::collections::BTreeMap;

/// The words, in alphabetical order.
pub(super) struct Vocabulary(Vec<Word>);

pub(super) struct Word {
    pub text: Box<str>,
    /// A bit for each letter in it, to rule most words out cheaply.
    letters: u32,
    /// The cards that have it in their name, and in their text.
    pub cards: [Box<[u32]>; 2],
}

fn letters(word: &str) -> u32 {
    word.chars().fold(0, |bits, letter| bits | 1 << (letter as u32 % 32))
}

pub(super) fn words(text: &str) -> Vec<String> {
    normalized(text)
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

impl Vocabulary {
    pub fn new<'a>(game: &Game, headers: &Headers, cards: impl Iterator<Item = Option<&'a Card>>) -> Self {
        let mut holders: BTreeMap<String, [Vec<u32>; 2]> = BTreeMap::new();
        for (card, number) in cards.zip(0..) {
            let Some(card) = card else { continue };
            for (place, key) in fields::DEFAULT_FIELDS.into_iter().enumerate() {
                let texts = fields::values(game, headers, card, key)
                    .into_iter()
                    .filter(|value| *value != Value::Unknown);
                for word in texts.flat_map(|text| words(&text.to_string())) {
                    let cards = &mut holders.entry(word).or_default()[place];
                    if cards.last() != Some(&number) {
                        cards.push(number);
                    }
                }
            }
        }
        let word = |(text, cards): (String, [Vec<u32>; 2])| Word {
            letters: letters(&text),
            text: text.into(),
            cards: cards.map(Vec::into_boxed_slice),
        };
        Self(holders.into_iter().map(word).collect())
    }

    /// Finds the words that resemble `typed`, each with a distance: 0 for the same word, 1 for a longer word that
    /// starts with it, and otherwise 1 more than the edit distance.
    pub fn similar(&self, typed: &str) -> Vec<(usize, &Word)> {
        let max_edits = match typed.chars().count() {
            _ if typed.bytes().all(|byte| byte.is_ascii_digit()) => 0,
            0..=2 => 0,
            3..=6 => 1,
            _ => 2,
        };
        let own = letters(typed);
        let distance = |word: &Word| {
            if own & !word.letters == 0 && word.text.starts_with(typed) {
                return Some(usize::from(word.text.len() > typed.len()));
            }
            let is_close = word.text.len().abs_diff(typed.len()) <= max_edits
                && (own ^ word.letters).count_ones() as usize <= 2 * max_edits;
            if !is_close {
                return None;
            }
            let edits = strsim::osa_distance(typed, &word.text);
            if edits <= max_edits { Some(edits + 1) } else { None }
        };
        self.0.iter().filter_map(|word| Some((distance(word)?, word))).collect()
    }

    /// Returns the words that begin with `start`, in alphabetical order.
    pub fn starting_with(&self, start: &str) -> &[Word] {
        let from = &self.0[self.0.partition_point(|word| *word.text < *start)..];
        &from[..from.partition_point(|word| word.text.starts_with(start))]
    }
}
