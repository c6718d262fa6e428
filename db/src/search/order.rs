//! Sorts the matches. Each segment picks its first cards by precomputed ranks, and only those few are compared by their
//! values.

use super::{
    Cards,
    scope::{Part, Scope},
    segment::tie_break,
};
use muster_card_data::text::fold;
use std::{
    cmp::{Ordering, Reverse},
    ops::Range,
};

#[derive(PartialEq, PartialOrd)]
enum Directed<T> {
    Ascending(T),
    Descending(Reverse<T>),
}

fn directed<T>(value: T, is_descending: bool) -> Directed<T> {
    if is_descending {
        Directed::Descending(Reverse(value))
    } else {
        Directed::Ascending(value)
    }
}

/// A card without a rank stays last.
fn directed_rank(rank: u32, is_descending: bool) -> u32 {
    if is_descending && rank < u32::MAX {
        u32::MAX - 1 - rank
    } else {
        rank
    }
}

/// Sorts by ascending `weight`. Ties are broken by [`tie_break`], then by game, and then by name.
pub(super) fn by_weight(scope: &Scope, cards: &Cards, page: Range<usize>, weight: impl Fn(usize) -> u32) -> Vec<usize> {
    let ranks = |at: usize, number: usize| {
        let part = &scope.parts[at];
        (weight(part.start + number), part.segment.tie_break[number])
    };
    merged(scope, cards, page, ranks, |part, number| {
        let card = part.card(number);
        (
            weight(part.start + number),
            tie_break(card),
            part.game,
            fold(&card.name),
            &card.id,
        )
    })
}

pub(super) fn by_name(scope: &Scope, cards: &Cards, page: Range<usize>, is_descending: bool) -> Vec<usize> {
    let ranks = |at: usize, number: usize| {
        (
            directed_rank(scope.parts[at].segment.alphabetical[number], is_descending),
            0,
        )
    };
    merged(scope, cards, page, ranks, |part, number| {
        let card = part.card(number);
        directed((fold(&card.name), part.game, &card.id), is_descending)
    })
}

/// Sorts by each card's least value in a field, and then by name. Cards with no known value come last.
pub(super) fn by_field(scope: &Scope, cards: &Cards, page: Range<usize>, key: &str, is_descending: bool) -> Vec<usize> {
    let of_parts: Vec<Option<&[u32]>> = scope.parts.iter().map(|part| Some(part.column(key)?.ranks())).collect();
    let ranks = |at: usize, number: usize| {
        let rank = of_parts[at].map_or(u32::MAX, |ranks| ranks[number]);
        (
            directed_rank(rank, is_descending),
            scope.parts[at].segment.alphabetical[number],
        )
    };
    merged(scope, cards, page, ranks, |part, number| {
        let card = part.card(number);
        let least = part.column(key).and_then(|column| column.least(number));
        (
            least.is_none(),
            directed(least, is_descending),
            fold(&card.name),
            part.game,
            &card.id,
        )
    })
}

/// Returns one page of the sorted cards. `ranks` orders cards cheaply within a segment, given the segment's index.
/// `values` orders them across segments, and must agree with `ranks`. Both take a card's number in its segment.
fn merged<'a, V: PartialOrd>(
    scope: &Scope<'a>,
    cards: &Cards,
    page: Range<usize>,
    ranks: impl Fn(usize, usize) -> (u32, u32),
    values: impl Fn(&Part<'a>, usize) -> V,
) -> Vec<usize> {
    let mut remaining = cards.ones().peekable();
    let mut firsts = Vec::new();
    for (at, part) in scope.parts.iter().enumerate() {
        let mut ranked = Vec::new();
        while let Some(card) = remaining.next_if(|card| *card < part.start + part.segment.len()) {
            ranked.push((ranks(at, card - part.start), card));
        }
        if page.end < ranked.len() {
            ranked.select_nth_unstable(page.end);
            ranked.truncate(page.end);
        }
        ranked.sort_unstable();
        firsts.extend(
            ranked
                .into_iter()
                .map(|(_, card)| (values(part, card - part.start), card)),
        );
    }
    firsts.sort_by(|(one, _), (other, _)| one.partial_cmp(other).unwrap_or(Ordering::Equal));
    firsts
        .into_iter()
        .take(page.end)
        .skip(page.start)
        .map(|(_, card)| card)
        .collect()
}
