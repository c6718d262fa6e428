//! What a query that finds nothing may have meant: its words misspelt, cut short or run together.

use super::{
    Cards, Ranked, fields, index,
    matching::Matcher,
    query::{Parsed, Part, Query, Term, Test},
};
use crate::{Catalog, Error};
use muster_card_data::Value;
use std::collections::BTreeMap;

/// Every word in a name or a text, in order.
pub(super) struct Vocabulary(Vec<Word>);

struct Word {
    text: Box<str>,
    /// A bit for each letter in it, to rule most words out cheaply.
    letters: u32,
    /// The cards that have it in their name, and in their text.
    cards: [Box<[u32]>; 2],
}

pub(super) struct Near {
    pub ranked: Ranked,
    pub mended: String,
}

fn letters(word: &str) -> u32 {
    word.chars().fold(0, |bits, letter| bits | 1 << (letter as u32 % 32))
}

fn words(text: &str) -> Vec<String> {
    index::prepared(text)
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

impl Vocabulary {
    pub fn new(catalog: &Catalog) -> Self {
        let mut holders: BTreeMap<String, [Vec<u32>; 2]> = BTreeMap::new();
        for ((pool, card), number) in catalog.cards().zip(0..) {
            for (place, key) in fields::PLAIN.into_iter().enumerate() {
                let texts = fields::values(pool.game(), card, key).into_iter().filter(|it| *it != Value::Unknown);
                for word in texts.flat_map(|text| words(&text.to_string())) {
                    let cards = &mut holders.entry(word).or_default()[place];
                    cards.extend((cards.last() != Some(&number)).then_some(number));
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

    /// Each with how far it is from `typed`: 0 for itself, 1 for a longer word that starts so, then more by the slip.
    fn like(&self, typed: &str) -> Vec<(usize, &Word)> {
        let slips = match typed.chars().count() {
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
            let is_close = word.text.len().abs_diff(typed.len()) <= slips
                && (own ^ word.letters).count_ones() as usize <= 2 * slips;
            is_close.then(|| strsim::osa_distance(typed, &word.text)).filter(|&it| it <= slips).map(|it| it + 1)
        };
        self.0.iter().filter_map(|word| Some((distance(word)?, word))).collect()
    }

    /// `bikesquad` as two words, if it is no word itself.
    fn parted(&self, typed: String) -> Vec<String> {
        let from = |start: &str| self.0.get(self.0.partition_point(|word| *word.text < *start));
        let has = |text: &str| text.len() > 2 && from(text).is_some_and(|word| *word.text == *text);
        let starts_a_word = from(&typed).is_some_and(|word| word.text.starts_with(&typed));
        let halves = typed.char_indices().map(|(at, _)| typed.split_at(at)).find(|(one, other)| has(one) && has(other));
        halves
            .filter(|_| !starts_a_word)
            .map_or_else(|| vec![typed.clone()], |(one, other)| vec![one.into(), other.into()])
    }
}

/// One word of the query, with all that it might be.
struct Doubt<'a> {
    part: usize,
    typed: String,
    /// The cards that have it as it stands.
    exact: Cards,
    like: Vec<(usize, &'a Word)>,
    /// 1 for names alone, 2 for texts too.
    places: usize,
}

impl Doubt<'_> {
    fn holders<'w>(&self, word: &'w Word) -> impl Iterator<Item = usize> + use<'w> {
        word.cards[..self.places].iter().flatten().map(|&card| card as usize)
    }
}

fn plain_words(part: &Part) -> Option<(Option<&str>, &str)> {
    match &part.query {
        Query::Term(Term { field, test: Test::Words(text) }) if field.as_ref().is_none_or(|it| it == "name") => {
            Some((field.as_deref(), text.as_str())).filter(|_| !words(text).is_empty())
        }
        _ => None,
    }
}

pub(super) fn find(matcher: &Matcher, parsed: &Parsed, scope: &Cards) -> Result<Option<Near>, Error> {
    let (mut cards, mut doubts) = (scope.clone(), Vec::new());
    for (number, part) in parsed.parts().iter().enumerate() {
        let Some((field, text)) = plain_words(part) else {
            cards &= matcher.matching(&part.query, None)?;
            continue;
        };
        let vocabulary = matcher.tables.vocabulary(matcher.catalog);
        for typed in words(text).into_iter().flat_map(|typed| vocabulary.parted(typed)) {
            let term = Term { field: field.map(str::to_owned), test: Test::Words(typed.clone()) };
            let (exact, like) = (matcher.matching(&Query::Term(term), None)?, vocabulary.like(&typed));
            let doubt = Doubt { part: number, typed, exact, like, places: if field.is_some() { 1 } else { 2 } };
            let mut possible = doubt.exact.clone();
            doubt.like.iter().for_each(|(_, word)| possible.extend(doubt.holders(word)));
            cards &= possible;
            doubts.push(doubt);
        }
    }
    if doubts.is_empty() || cards.is_clear() {
        return Ok(None);
    }
    Ok(Some(Near { ranked: ranked(matcher, &doubts, &cards), mended: mended(parsed, &doubts, cards) }))
}

/// Words in names count for more than words in texts, and near words for more than far ones.
fn ranked(matcher: &Matcher, doubts: &[Doubt], cards: &Cards) -> Ranked {
    const IN_TEXT: u8 = 5;
    let mut ranked: Ranked = cards.ones().map(|card| ((0, matcher.tables.standing[card]), card)).collect();
    for doubt in doubts {
        let mut distances = vec![IN_TEXT; cards.len()];
        for (distance, word) in &doubt.like {
            word.cards[0]
                .iter()
                .for_each(|&card| distances[card as usize] = distances[card as usize].min(*distance as u8));
        }
        ranked.iter_mut().for_each(|((sum, _), card)| *sum += u32::from(distances[*card]));
    }
    ranked
}

/// Settles each word in turn on the likeliest that leaves some of `cards`.
fn mended(parsed: &Parsed, doubts: &[Doubt], mut cards: Cards) -> String {
    let mut settled = vec![Vec::new(); parsed.parts().len()];
    for doubt in doubts {
        let weighed = doubt.like.iter().filter_map(|&(distance, word)| {
            let in_name = word.cards[0].iter().any(|&card| cards[card as usize]);
            let count = doubt.holders(word).filter(|&card| cards[card]).count();
            (count > 0).then_some(((!in_name, distance, std::cmp::Reverse(count)), word))
        });
        let best = cards.is_disjoint(&doubt.exact).then(|| weighed.min_by_key(|&(weight, _)| weight)).flatten();
        cards &= best.map_or_else(|| doubt.exact.clone(), |(_, word)| doubt.holders(word).collect());
        let word = best.map_or(doubt.typed.as_str(), |(_, word)| &word.text);
        let word = if ["or", "and"].contains(&word) { format!("\"{word}\"") } else { word.to_owned() };
        settled[doubt.part].push(if doubt.places == 1 { format!("name:{word}") } else { word });
    }
    parsed.rewritten(|part| Some(settled[part].join(" ")).filter(|words| !words.is_empty()))
}
