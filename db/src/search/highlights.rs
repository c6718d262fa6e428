//! Finds the pieces of card text that a query matched, so that a page can highlight them.

use super::{
    fields,
    query::{Query, Term, Test},
    scope::Scope,
};
use muster_card_data::{Value, text::is_unspaced};
use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

/// The fields whose text is shown on a card.
const SHOWN: [&str; 6] = ["name", "text", "ability", "command", "keyword", "keywords"];

pub(super) fn find(scope: &Scope, query: &Query, cards: &[usize]) -> Vec<String> {
    let mut terms = Vec::new();
    let mut marks = BTreeSet::new();
    let mut stems = HashMap::new();
    collect_shown_terms(query, &mut terms);
    for (part, card) in cards.iter().map(|&number| scope.card(number)) {
        for Term { field, test } in &terms {
            let keys = field
                .as_deref()
                .map_or(fields::DEFAULT_FIELDS.to_vec(), |field| vec![field]);
            for value in keys
                .into_iter()
                .flat_map(|key| fields::values(part.pool.game(), &part.segment.headers, card, key))
            {
                let Value::Text(text) = value else { continue };
                marks.extend(
                    matched_ranges(&text, test, &mut stems)
                        .into_iter()
                        .map(|range| text[range].to_owned()),
                );
            }
        }
    }
    marks.into_iter().collect()
}

fn collect_shown_terms<'a>(query: &'a Query, terms: &mut Vec<&'a Term>) {
    match query {
        Query::All(parts) => {
            for part in parts {
                collect_shown_terms(&part.query, terms);
            }
        }
        Query::Any(options) => {
            for option in options {
                collect_shown_terms(option, terms);
            }
        }
        Query::Term(term) if term.field.as_deref().is_none_or(|field| SHOWN.contains(&field)) => terms.push(term),
        Query::Term(_) | Query::Not(_) => {}
    }
}

/// Returns the ranges of `text` that pass `test`, widened to whole words. `stems` caches the stems of words already
/// seen.
fn matched_ranges(text: &str, test: &Test, stems: &mut HashMap<String, Vec<String>>) -> Vec<Range<usize>> {
    let mut stems_of = |word: &str| {
        stems
            .entry(word.to_owned())
            .or_insert_with(|| super::words::stems(word))
            .clone()
    };
    let words = words(text);
    match test {
        Test::Words(phrase) => {
            let phrase = stems_of(phrase);
            let own = words.iter().map(|word| stems_of(&text[word.clone()]).concat());
            let own: Vec<String> = own.collect();
            let starts = own
                .windows(phrase.len().max(1))
                .enumerate()
                .filter(|(_, run)| *run == phrase);
            starts
                .map(|(at, run)| words[at].start..words[at + run.len() - 1].end)
                .collect()
        }
        Test::Pattern(pattern) => {
            let word_around = |at: usize| words.iter().find(|word| word.start < at && at < word.end);
            let found = pattern.find_iter(text).filter(|found| !found.is_empty());
            found
                .map(|found| {
                    word_around(found.start()).map_or(found.start(), |word| word.start)
                        ..word_around(found.end()).map_or(found.end(), |word| word.end)
                })
                .collect()
        }
        _ => Vec::new(),
    }
}

fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, letter) in text.char_indices().filter(|(_, letter)| letter.is_alphanumeric()) {
        match words.last_mut() {
            Some(word) if continues_word(&text[word.start..word.end], &text[word.end..at], letter) => {
                word.end = at + letter.len_utf8()
            }
            _ => words.push(at..at + letter.len_utf8()),
        }
    }
    words
}

/// Whether `letter` belongs to `word`, given what lies between them.
fn continues_word(word: &str, gap: &str, letter: char) -> bool {
    matches!(gap, "" | "'" | "’") && !is_unspaced(letter) && !word.ends_with(is_unspaced)
}
