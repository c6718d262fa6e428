//! What a query that finds nothing may have meant: its words misspelt, cut short or run together.

use super::{
    Cards, order,
    query::{Parsed, Part, Query, Term, Test},
    scope::Scope,
    vocabulary::{Word, words},
};
use crate::Error;
use std::collections::BTreeMap;

const NEAR_CARDS: usize = 12;

pub(super) struct Near {
    /// The nearest first.
    pub cards: Vec<usize>,
    pub mended: String,
}

/// A word that is like one of the query's.
struct Like<'a> {
    text: &'a str,
    distance: usize,
    /// The cards that have it in their name, and in their text.
    cards: [Vec<usize>; 2],
}

/// In order.
fn like<'a>(scope: &Scope<'a>, typed: &str) -> Vec<Like<'a>> {
    let mut found = BTreeMap::new();
    for part in &scope.parts {
        for (distance, word) in part.segment.vocabulary(part.pool).like(typed) {
            let text = &*word.text;
            let like = found.entry(text).or_insert_with(|| Like { text, distance, cards: Default::default() });
            for (all, own) in like.cards.iter_mut().zip(&word.cards) {
                all.extend(part.numbered(own));
            }
        }
    }
    found.into_values().collect()
}

/// Whether a live card has a word that starts so, or with `is_whole` just that word.
fn is_in_use(scope: &Scope, start: &str, is_whole: bool) -> bool {
    scope.parts.iter().any(|part| {
        let is_live =
            |word: &Word| word.cards.iter().flat_map(|cards| part.numbered(cards)).any(|card| scope.live[card]);
        let words = part.segment.vocabulary(part.pool).starting_with(start);
        words.iter().take_while(|word| !is_whole || *word.text == *start).any(is_live)
    })
}

/// `bikesquad` as two words, if it is no word itself.
fn parted(scope: &Scope, typed: String) -> Vec<String> {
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

/// One word of the query, with all that it might be.
struct Doubt<'a> {
    part: usize,
    typed: String,
    /// The cards that have it as it stands.
    exact: Cards,
    like: Vec<Like<'a>>,
    /// Whether the query looks for it in names alone, and not in texts too.
    is_for_names: bool,
}

impl Doubt<'_> {
    fn holders<'w>(&self, word: &'w Like) -> impl Iterator<Item = usize> + use<'w> {
        let field_count = if self.is_for_names { 1 } else { 2 };
        word.cards[..field_count].iter().flatten().copied()
    }
}

fn plain_words(part: &Part) -> Option<(Option<&str>, &str)> {
    match &part.query {
        Query::Term(Term { field, test: Test::Words(text) }) if field.as_ref().is_none_or(|field| field == "name") => {
            if words(text).is_empty() {
                None
            } else {
                Some((field.as_deref(), text.as_str()))
            }
        }
        _ => None,
    }
}

pub(super) fn find(scope: &Scope, parsed: &Parsed, allowed: &Cards) -> Result<Option<Near>, Error> {
    let mut cards = allowed.clone();
    let mut doubts = Vec::new();
    for (number, part) in parsed.parts().iter().enumerate() {
        let Some((field, text)) = plain_words(part) else {
            cards &= scope.matching(&part.query, None)?;
            continue;
        };
        for typed in words(text).into_iter().flat_map(|typed| parted(scope, typed)) {
            let term = Term { field: field.map(str::to_owned), test: Test::Words(typed.clone()) };
            let exact = scope.matching(&Query::Term(term), None)?;
            let like = like(scope, &typed);
            let doubt = Doubt { part: number, typed, exact, like, is_for_names: field.is_some() };
            let mut possible = doubt.exact.clone();
            for word in &doubt.like {
                possible.extend(doubt.holders(word));
            }
            cards &= possible;
            doubts.push(doubt);
        }
    }
    if doubts.is_empty() || cards.is_clear() {
        return Ok(None);
    }
    Ok(Some(Near { cards: nearest(scope, &doubts, &cards), mended: mended(parsed, &doubts, cards) }))
}

/// Words in names count for more than words in texts, and near words for more than far ones.
fn nearest(scope: &Scope, doubts: &[Doubt], cards: &Cards) -> Vec<usize> {
    const IN_TEXT: u8 = 5;
    let mut sums = vec![0; cards.len()];
    for doubt in doubts {
        let mut distances = vec![IN_TEXT; cards.len()];
        for word in &doubt.like {
            for &card in &word.cards[0] {
                distances[card] = distances[card].min(word.distance as u8);
            }
        }
        for card in cards.ones() {
            sums[card] += u32::from(distances[card]);
        }
    }
    order::by_weight(scope, cards, 0..NEAR_CARDS, |card| sums[card])
}

/// Settles each word in turn on the likeliest that leaves some of `cards`.
fn mended(parsed: &Parsed, doubts: &[Doubt], mut cards: Cards) -> String {
    let mut settled = vec![Vec::new(); parsed.parts().len()];
    for doubt in doubts {
        let weighed = doubt.like.iter().filter_map(|word| {
            let in_name = word.cards[0].iter().any(|&card| cards[card]);
            let count = doubt.holders(word).filter(|&card| cards[card]).count();
            (count > 0).then_some(((!in_name, word.distance, std::cmp::Reverse(count)), word))
        });
        let best = if cards.is_disjoint(&doubt.exact) { weighed.min_by_key(|&(weight, _)| weight) } else { None };
        cards &= best.map_or_else(|| doubt.exact.clone(), |(_, word)| doubt.holders(word).collect());
        let word = best.map_or(doubt.typed.as_str(), |(_, word)| word.text);
        let word = if ["or", "and"].contains(&word) { format!("\"{word}\"") } else { word.to_owned() };
        settled[doubt.part].push(if doubt.is_for_names { format!("name:{word}") } else { word });
    }
    parsed.rewritten(|part| Some(settled[part].join(" ")).filter(|words| !words.is_empty()))
}
