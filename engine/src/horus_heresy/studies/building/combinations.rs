//! Finds sets of cards that may be good only together, so that a search can try each set whole.

use super::choices::{Choices, Selection};
use crate::horus_heresy::studies::swaps::printed;
use muster_card_data::{
    Card, Pool,
    ability::{Place, TraitReader},
    language::{Label, Reader},
};
use std::collections::BTreeMap;

/// The places of some offers.
pub type Combination = Vec<usize>;

/// How much of a deck is given to the cards that a text refers to. Each size is tried.
const SUPPORT_SIZES: [u32; 2] = [12, 32];
/// The most cards with a text that refers to the same thing that are tried together.
const MAX_LEADERS: usize = 4;
const MAX_PAIRS: usize = 24;
/// A test that needs this much or more is worth building a deck's dice for.
const HARD_TEST: i32 = 4;
const HIGH_DIE: f64 = 5.0;

/// Cards whose text refers to a keyword or a name, and the cards that have it.
pub struct Theme {
    pub label: Label,
    pub leaders: Vec<usize>,
    pub supporters: Vec<usize>,
}

/// The themes among `cards`, the narrowest first.
pub fn themes(pool: &Pool, cards: &[&Card]) -> Vec<Theme> {
    let unused_reader = Reader::new(pool);
    let printed_labels: Vec<Vec<Label>> = cards.iter().map(|card| Label::all_on(card)).collect();
    let mut themes: Vec<Theme> = Vec::new();
    for (place, card) in cards.iter().enumerate() {
        let mut reader = unused_reader.clone();
        for text_box in Place::BOTH {
            reader.read(card, text_box);
        }
        let mentioned = &reader.labels()[unused_reader.labels().len()..];
        for label in mentioned.iter().filter(|label| !matches!(label, Label::Side(_))) {
            match themes.iter_mut().find(|theme| theme.label == *label) {
                Some(theme) => theme.leaders.push(place),
                None => themes.push(Theme {
                    label: label.clone(),
                    leaders: vec![place],
                    supporters: (0..cards.len())
                        .filter(|&other| label.is_among(&printed_labels[other]))
                        .collect(),
                }),
            }
        }
    }
    themes.retain(|theme| !theme.supporters.is_empty() && theme.supporters != theme.leaders);
    themes.sort_by_key(|theme| theme.supporters.len());
    themes
}

/// What the cards' text suggests: each theme, and hard tests together with high dice. The likeliest come first.
pub fn from_text(pool: &Pool, choices: &Choices, values: &[f64]) -> Vec<Combination> {
    let cards: Vec<&Card> = choices.offers.iter().map(|offer| offer.card).collect();
    let mut reader = TraitReader::new(pool);
    let has_hard_test = |&place: &usize| {
        reader
            .read(cards[place])
            .tests
            .iter()
            .any(|(_, needs)| *needs >= HARD_TEST)
    };
    let with_hard_tests = (0..cards.len()).filter(has_hard_test).collect();
    let with_high_dice = (0..cards.len())
        .filter(|&place| printed(cards[place], "die") >= HIGH_DIE)
        .collect();
    let mut groups: Vec<(Vec<usize>, Vec<usize>)> = vec![(with_hard_tests, with_high_dice)];
    groups.extend(
        themes(pool, &cards)
            .into_iter()
            .map(|theme| (theme.leaders, theme.supporters)),
    );

    let mut with_all_leaders = Vec::new();
    let mut with_one_leader = Vec::new();
    for (mut leaders, mut supporters) in groups {
        leaders.sort_by(|&one, &other| values[other].total_cmp(&values[one]));
        supporters.sort_by(|&one, &other| values[other].total_cmp(&values[one]));
        let supported = |leaders: &[usize], size| [leaders, up_to_copies(choices, &supporters, size)].concat();
        if !leaders.is_empty() {
            let best_leaders = &leaders[..leaders.len().min(MAX_LEADERS)];
            with_all_leaders.extend(SUPPORT_SIZES.map(|size| supported(best_leaders, size)));
        }
        with_one_leader.extend(leaders.iter().map(|&leader| supported(&[leader], SUPPORT_SIZES[1])));
    }
    [with_all_leaders, with_one_leader].concat()
}

/// The shortest start of `offers` that has `copies` copies, or else all of them.
fn up_to_copies<'o>(choices: &Choices, offers: &'o [usize], copies: u32) -> &'o [usize] {
    let mut total = 0;
    let last = offers.iter().position(|&place| {
        total += choices.offers[place].copies;
        total >= copies
    });
    last.map_or(offers, |last| &offers[..=last])
}

/// The pairs of cards whose decks most clearly scored above what the cards' separate values explain.
pub fn from_games(selections: &[Selection], residuals: &[f64]) -> Vec<Combination> {
    // For each pair, the sum of its decks' residuals and the number of those decks.
    let mut pairs: BTreeMap<[usize; 2], (f64, f64)> = BTreeMap::new();
    for (selection, residual) in selections.iter().zip(residuals) {
        let cards: Vec<usize> = (0..selection.len()).filter(|&place| selection[place] > 0).collect();
        for (place, &first) in cards.iter().enumerate() {
            for &second in &cards[place + 1..] {
                let (sum, decks) = pairs.entry([first, second]).or_default();
                *sum += residual;
                *decks += 1.0;
            }
        }
    }
    let clearness = |(pair, (sum, decks)): ([usize; 2], (f64, f64))| (pair, sum / decks.sqrt());
    let mut pairs: Vec<([usize; 2], f64)> = pairs.into_iter().map(clearness).collect();
    pairs.sort_by(|one, other| other.1.total_cmp(&one.1));
    pairs
        .into_iter()
        .take(MAX_PAIRS)
        .map(|(pair, _)| pair.to_vec())
        .collect()
}
