//! Finds the sentences on a player's other cards that are most like one that was not understood.

use super::{
    Edit,
    words::{sentences, words},
};
use std::{
    collections::{BTreeSet, HashSet},
    ops::Range,
};

/// No more than this many distinct sentences are compared, from no more than this many texts.
const MAX_SENTENCES: usize = 4_000;
const MAX_TEXTS: usize = 20_000;
const MAX_OFFERED: usize = 20;

pub(super) struct KnownSentences<'a> {
    sentences: Vec<Sentence<'a>>,
    vocabulary: BTreeSet<String>,
}

struct Sentence<'a> {
    text: &'a str,
    /// Its folded words, with `#` in place of each number.
    shape: Vec<String>,
}

impl<'a> KnownSentences<'a> {
    pub fn new(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let bodies = texts
            .into_iter()
            .take(MAX_TEXTS)
            .flat_map(|text| bodies(text).into_iter().map(move |span| &text[span]));
        let mut seen = HashSet::new();
        let distinct = bodies.filter(|text| seen.insert(*text)).take(MAX_SENTENCES);
        let sentences: Vec<Sentence> = distinct
            .map(|text| Sentence {
                text,
                shape: shape(text),
            })
            .collect();
        let all_words: HashSet<&String> = sentences.iter().flat_map(|sentence| &sentence.shape).collect();
        let vocabulary = all_words.into_iter().cloned().collect();
        Self { sentences, vocabulary }
    }

    pub fn vocabulary(&self) -> impl Iterator<Item = &str> {
        self.vocabulary.iter().map(String::as_str)
    }

    /// `text` with the sentence in which reading stopped replaced by each of those most like it.
    pub fn nearest(&self, text: &str, stop: usize) -> Vec<Edit> {
        let Some(span) = bodies(text).into_iter().rfind(|span| span.start <= stop) else {
            return Vec::new();
        };
        let own = &text[span.clone()];
        let own_shape = shape(own);
        let most_changes = own_shape.len() / 2;
        let mut alike: Vec<(usize, &str)> = Vec::new();
        for sentence in &self.sentences {
            if sentence.shape.len().abs_diff(own_shape.len()) > most_changes {
                continue;
            }
            let changes = strsim::generic_levenshtein(&own_shape, &sentence.shape);
            if (1..=most_changes).contains(&changes) && is_same_kind(&own_shape, &sentence.shape) {
                alike.push((changes, sentence.text));
            }
        }
        alike.sort_unstable();
        let edit = |(changes, other): (usize, &str)| Edit {
            cost: 3 + 3 * changes as u32,
            text: format!(
                "{}{}{}",
                &text[..span.start],
                in_style_of(own, other),
                &text[span.end..]
            ),
        };
        alike.into_iter().take(MAX_OFFERED).map(edit).collect()
    }
}

/// The sentences, each without any timing and costs before it.
fn bodies(text: &str) -> Vec<Range<usize>> {
    let body = |span: Range<usize>| match text[span.clone()].split_once(':') {
        Some((_, effects)) => span.end - effects.trim_start().len()..span.end,
        None => span,
    };
    sentences(text).into_iter().map(body).collect()
}

/// A restriction is never offered in place of an effect, nor the other way round.
fn is_same_kind(one: &[String], other: &[String]) -> bool {
    let is_restriction = |shape: &[String]| shape.first().is_some_and(|word| word == "only" || word == "once");
    is_restriction(one) == is_restriction(other)
}

fn is_number(word: &str) -> bool {
    word.parse::<i32>().is_ok()
}

fn shape(text: &str) -> Vec<String> {
    words(text)
        .into_iter()
        .map(|word| {
            if is_number(&word.folded) {
                "#".to_owned()
            } else {
                word.folded
            }
        })
        .collect()
}

/// `other` with the numbers of `own` in order, and with the words that they share spelled as `own` has them.
fn in_style_of(own: &str, other: &str) -> String {
    let own_words = words(own);
    let mut numbers = own_words.iter().filter(|word| is_number(&word.folded));
    let mut styled = String::new();
    let mut copied = 0;
    for (index, word) in words(other).into_iter().enumerate() {
        let model = if is_number(&word.folded) {
            numbers.next()
        } else if index == 0 {
            own_words.first().filter(|first| first.folded == word.folded)
        } else {
            own_words.iter().skip(1).find(|same| same.folded == word.folded)
        };
        if let Some(model) = model {
            styled += &other[copied..word.span.start];
            styled += &own[model.span.clone()];
            copied = word.span.end;
        }
    }
    styled + &other[copied..]
}
