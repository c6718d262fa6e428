//! Suggests cards and a corrected query when a search finds nothing, in case words were misspelt, cut short or run
//! together.

use super::{
    Cards, order,
    query::{Parsed, Part, Query, Term, Test},
    scope::Scope,
    vocabulary::{Word, words},
};
use crate::Error;
use std::collections::BTreeMap;

const MAX_SUGGESTED: usize = 12;

pub(super) struct Suggestions {
    /// The suggested cards, the closest first.
    pub cards: Vec<usize>,
    pub mended: String,
}

/// A word that is like one of the query's.
struct SimilarWord<'a> {
    text: &'a str,
    distance: usize,
    /// The cards that have it in their name, and in their text.
    cards: [Vec<usize>; 2],
}

/// Finds the words on cards that resemble `typed`, in alphabetical order.
fn similar<'a>(scope: &Scope<'a>, typed: &str) -> Vec<SimilarWord<'a>> {
    let mut found = BTreeMap::new();
    for part in &scope.parts {
        for (distance, word) in part.segment.vocabulary(part.pool).similar(typed) {
            let text = &*word.text;
            let similar = found.entry(text).or_insert_with(|| SimilarWord {
                text,
                distance,
                cards: Default::default(),
            });
            for (all, own) in similar.cards.iter_mut().zip(&word.cards) {
                all.extend(part.numbered(own));
            }
        }
    }
    found.into_values().collect()
}

/// Returns whether a live card has a word that begins with `start`, or that equals it if `is_whole` is set.
fn is_in_use(scope: &Scope, start: &str, is_whole: bool) -> bool {
    scope.parts.iter().any(|part| {
        let is_live = |word: &Word| {
            word.cards
                .iter()
                .flat_map(|cards| part.numbered(cards))
                .any(|card| scope.live[card])
        };
        let words = part.segment.vocabulary(part.pool).starting_with(start);
        words
            .iter()
            .take_while(|word| !is_whole || *word.text == *start)
            .any(is_live)
    })
}

/// Splits a word such as `bikesquad` in two, unless it is the start of a known word.
fn split_joined_words(scope: &Scope, typed: String) -> Vec<String> {
    if is_in_use(scope, &typed, false) {
        return vec![typed];
    }
    let is_word = |text: &str| text.len() > 2 && is_in_use(scope, text, true);
    let mut halves = typed.char_indices().map(|(at, _)| typed.split_at(at));
    match halves.find(|(one, other)| is_word(one) && is_word(other)) {
        Some((one, other)) => vec![one.to_owned(), other.to_owned()],
        None => vec![typed],
    }
}

/// One word of the query, with the words that it might have been meant as.
struct QueryWord<'a> {
    part: usize,
    typed: String,
    /// The cards that have it as it stands.
    exact: Cards,
    similar: Vec<SimilarWord<'a>>,
    /// Whether the query looks for it in names alone, and not in texts too.
    is_for_names: bool,
}

impl QueryWord<'_> {
    fn holders<'w>(&self, word: &'w SimilarWord) -> impl Iterator<Item = usize> + use<'w> {
        let field_count = if self.is_for_names { 1 } else { 2 };
        word.cards[..field_count].iter().flatten().copied()
    }
}

fn plain_words(part: &Part) -> Option<(Option<&str>, &str)> {
    match &part.query {
        Query::Term(Term {
            field,
            test: Test::Words(text),
        }) if field.as_ref().is_none_or(|field| field == "name") => {
            if words(text).is_empty() {
                None
            } else {
                Some((field.as_deref(), text.as_str()))
            }
        }
        _ => None,
    }
}

pub(super) fn find(scope: &Scope, parsed: &Parsed, allowed: &Cards) -> Result<Option<Suggestions>, Error> {
    let mut cards = allowed.clone();
    let mut query_words = Vec::new();
    for (number, part) in parsed.parts().iter().enumerate() {
        let Some((field, text)) = plain_words(part) else {
            cards &= scope.matching(&part.query, None)?;
            continue;
        };
        for typed in words(text)
            .into_iter()
            .flat_map(|typed| split_joined_words(scope, typed))
        {
            let term = Term {
                field: field.map(str::to_owned),
                test: Test::Words(typed.clone()),
            };
            let exact = scope.matching(&Query::Term(term), None)?;
            let similar = similar(scope, &typed);
            let query_word = QueryWord {
                part: number,
                typed,
                exact,
                similar,
                is_for_names: field.is_some(),
            };
            let mut possible = query_word.exact.clone();
            for word in &query_word.similar {
                possible.extend(query_word.holders(word));
            }
            cards &= possible;
            query_words.push(query_word);
        }
    }
    if query_words.is_empty() || cards.is_clear() {
        return Ok(None);
    }
    Ok(Some(Suggestions {
        cards: nearest(scope, &query_words, &cards),
        mended: mended(parsed, &query_words, cards),
    }))
}

/// Words in names count for more than words in texts, and near words for more than far ones.
fn nearest(scope: &Scope, query_words: &[QueryWord], cards: &Cards) -> Vec<usize> {
    const IN_TEXT: u8 = 5;
    let mut sums = vec![0; cards.len()];
    for query_word in query_words {
        let mut distances = vec![IN_TEXT; cards.len()];
        for word in &query_word.similar {
            for &card in &word.cards[0] {
                distances[card] = distances[card].min(word.distance as u8);
            }
        }
        for card in cards.ones() {
            sums[card] += u32::from(distances[card]);
        }
    }
    order::by_weight(scope, cards, 0..MAX_SUGGESTED, |card| sums[card])
}

/// Writes the corrected query. Each word in turn is replaced by the likeliest one that still matches some of `cards`.
fn mended(parsed: &Parsed, query_words: &[QueryWord], mut cards: Cards) -> String {
    let mut settled = vec![Vec::new(); parsed.parts().len()];
    for query_word in query_words {
        let weighed = query_word.similar.iter().filter_map(|word| {
            let in_name = word.cards[0].iter().any(|&card| cards[card]);
            let count = query_word.holders(word).filter(|&card| cards[card]).count();
            (count > 0).then_some(((!in_name, word.distance, std::cmp::Reverse(count)), word))
        });
        let best = if cards.is_disjoint(&query_word.exact) {
            weighed.min_by_key(|&(weight, _)| weight)
        } else {
            None
        };
        cards &= best.map_or_else(
            || query_word.exact.clone(),
            |(_, word)| query_word.holders(word).collect(),
        );
        let word = best.map_or(query_word.typed.as_str(), |(_, word)| word.text);
        let word = if ["or", "and"].contains(&word) {
            format!("\"{word}\"")
        } else {
            word.to_owned()
        };
        settled[query_word.part].push(if query_word.is_for_names {
            format!("name:{word}")
        } else {
            word
        });
    }
    parsed.rewritten(|part| Some(settled[part].join(" ")).filter(|words| !words.is_empty()))
}
