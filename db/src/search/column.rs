//! An index of one field in one segment: each distinct value, in order, with the cards that have it.

use muster_card_data::{
    Value,
    text::{fold, natural_order, whole_number},
};
use std::{cmp::Ordering, collections::HashMap, ops::Bound, sync::OnceLock};

pub(super) struct Column {
    entries: Vec<Entry>,
    card_count: usize,
    ranking: OnceLock<Ranking>,
}

pub(super) struct Entry {
    pub value: Value,
    pub cards: Box<[u32]>,
}

/// What values are compared by: numbers by size, then text without its case, then the unknown.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(super) enum Key {
    Number(f64),
    /// Text, after the number that it starts with, so that `9T` comes before `10T`.
    Text(u64, String),
    Unknown,
}

pub(super) fn number(text: &str) -> Option<f64> {
    if let Some(whole) = whole_number(text) {
        return Some(whole as f64);
    }
    let is_decimal = text.bytes().all(|byte| b"0123456789.+-".contains(&byte));
    if !is_decimal {
        return None;
    }
    text.parse::<f64>().ok().filter(|number| number.is_finite())
}

impl Key {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(*number as f64),
            Value::Text(text) => Self::of_text(text),
            Value::Unknown => Self::Unknown,
        }
    }

    pub fn of_text(text: &str) -> Self {
        let lead = || {
            text[..text.bytes().take_while(u8::is_ascii_digit).count()]
                .parse()
                .unwrap_or(u64::MAX)
        };
        number(text).map_or_else(|| Self::Text(lead(), fold(text)), Self::Number)
    }
}

impl Column {
    /// Builds the column from the values of each card in turn.
    pub fn new(values: impl Iterator<Item = Vec<Value>>) -> Self {
        let mut cards = HashMap::<Value, Vec<u32>>::new();
        let mut card_count = 0;
        for (own, card) in values.zip(0..) {
            for value in own {
                let holders = cards.entry(value).or_default();
                if holders.last() != Some(&card) {
                    holders.push(card);
                }
            }
            card_count += 1;
        }
        let mut keyed: Vec<(Key, Entry)> = cards
            .into_iter()
            .map(|(value, cards)| {
                (
                    Key::of(&value),
                    Entry {
                        value,
                        cards: cards.into(),
                    },
                )
            })
            .collect();
        keyed.sort_unstable_by(|(one, _), (other, _)| one.partial_cmp(other).unwrap_or(Ordering::Equal));
        let mut entries: Vec<Entry> = keyed.into_iter().map(|(_, entry)| entry).collect();
        entries.shrink_to_fit();
        Self {
            entries,
            card_count,
            ranking: OnceLock::new(),
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn between(&self, low: Bound<&Key>, high: Bound<&Key>) -> &[Entry] {
        let count = |below: &dyn Fn(&Key) -> bool| self.entries.partition_point(|entry| below(&Key::of(&entry.value)));
        let start = match low {
            Bound::Included(low) => count(&|key| key < low),
            Bound::Excluded(low) => count(&|key| key <= low),
            Bound::Unbounded => 0,
        };
        let end = match high {
            Bound::Included(high) => count(&|key| key <= high),
            Bound::Excluded(high) => count(&|key| key < high),
            Bound::Unbounded => count(&|key| matches!(key, Key::Number(_))),
        };
        &self.entries[start..end.max(start)]
    }

    pub fn equal_to(&self, key: &Key) -> &[Entry] {
        self.between(Bound::Included(key), Bound::Included(key))
    }

    pub fn text_where(&self, passes: impl Fn(&str) -> bool) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| match &entry.value {
            Value::Text(text) => passes(text),
            Value::Number(number) => passes(&number.to_string()),
            Value::Unknown => false,
        })
    }

    /// For each card, the place of its least value among the known ones in sorted order, or `u32::MAX` if it has none.
    pub fn ranks(&self) -> &[u32] {
        &self.ranking().ranks
    }

    /// A card's least known value.
    pub fn least(&self, card: usize) -> Option<SortKey> {
        let Ranking { ranks, entries } = self.ranking();
        SortKey::of(&self.entries[*entries.get(ranks[card] as usize)?].value)
    }

    fn ranking(&self) -> &Ranking {
        self.ranking.get_or_init(|| {
            let known = self
                .entries
                .iter()
                .enumerate()
                .filter_map(|(at, entry)| Some((SortKey::of(&entry.value)?, at)));
            let mut known: Vec<(SortKey, usize)> = known.collect();
            known.sort_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
            let mut ranking = Ranking {
                ranks: vec![u32::MAX; self.card_count],
                entries: Vec::new(),
            };
            for (alike, rank) in known.chunk_by(|one, other| one.0 == other.0).zip(0..) {
                ranking.entries.push(alike[0].1);
                for &card in alike.iter().flat_map(|(_, at)| &self.entries[*at].cards) {
                    ranking.ranks[card as usize] = ranking.ranks[card as usize].min(rank);
                }
            }
            ranking
        })
    }
}

struct Ranking {
    ranks: Vec<u32>,
    /// For each rank, the place of an entry that has it.
    entries: Vec<usize>,
}

/// What cards are sorted by: the number that a value is or starts with, and then its text. So 9b lies between 9 and 10.
#[derive(PartialEq, PartialOrd)]
pub(super) struct SortKey(f64, String);

impl SortKey {
    fn of(value: &Value) -> Option<Self> {
        match Key::of(value) {
            Key::Number(number) => Some(Self(number, String::new())),
            Key::Text(u64::MAX, text) => Some(Self(f64::INFINITY, natural_order(&text))),
            Key::Text(lead, text) => Some(Self(lead as f64, natural_order(&text))),
            Key::Unknown => None,
        }
    }
}
