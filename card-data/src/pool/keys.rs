//! An index of a pool's cards: a sorted list of keys, built when it is first needed and then kept up to date.

use crate::Card;
use compact_str::CompactString;
use std::sync::OnceLock;

/// A key, and the place in the pool of a card that has it.
type Entry = (CompactString, usize);

#[derive(Clone, Debug)]
pub(super) struct Keys {
    of_card: fn(&Card) -> Vec<String>,
    entries: OnceLock<Vec<Entry>>,
}

impl Keys {
    pub fn new(of_card: fn(&Card) -> Vec<String>) -> Self {
        Self {
            of_card,
            entries: OnceLock::new(),
        }
    }

    fn entries(&self, cards: &[Card]) -> &[Entry] {
        self.entries.get_or_init(|| {
            let mut entries = Vec::new();
            for (place, card) in cards.iter().enumerate() {
                entries.extend((self.of_card)(card).into_iter().map(|key| (key.as_str().into(), place)));
            }
            entries.sort_unstable();
            entries
        })
    }

    /// The places of the cards that have `key`, in order.
    pub fn equal_to<'a>(&'a self, cards: &[Card], key: &str) -> Places<'a> {
        self.matching_range(cards, key, |own| own == key)
    }

    /// Returns the places of the cards that have a key beginning with `start`, in the order of the keys.
    pub fn starting_with<'a>(&'a self, cards: &[Card], start: &str) -> Places<'a> {
        self.matching_range(cards, start, |own| own.starts_with(start))
    }

    fn matching_range<'a>(&'a self, cards: &[Card], first: &str, belongs: impl Fn(&str) -> bool) -> Places<'a> {
        let entries = self.entries(cards);
        let entries = &entries[entries.partition_point(|(key, _)| key.as_str() < first)..];
        Places(&entries[..entries.partition_point(|(key, _)| belongs(key))])
    }

    /// For each key, the place of the first card that has it.
    pub fn first_place_of_each_key(&self, cards: &[Card]) -> Vec<usize> {
        let mut places = Vec::new();
        let mut rest = self.entries(cards);
        while let Some((key, place)) = rest.first() {
            places.push(*place);
            rest = &rest[rest.partition_point(|(other, _)| other == key)..];
        }
        places
    }

    /// The places of the cards that share a key with another.
    pub fn places_with_shared_key(&self, cards: &[Card]) -> Vec<usize> {
        let groups = self.entries(cards).chunk_by(|one, other| one.0 == other.0);
        groups
            .filter(|group| group.len() > 1)
            .flatten()
            .map(|(_, place)| *place)
            .collect()
    }

    /// The card at `place` was `old` and is now `new`. Without `old` the later cards move up, and without `new` down.
    pub fn update(&mut self, place: usize, old: Option<&Card>, new: Option<&Card>) {
        let Some(entries) = self.entries.get_mut() else { return };
        let old_keys = old.map(self.of_card);
        let new_keys = new.map(self.of_card);
        if old_keys == new_keys {
            return;
        }
        if old.is_some() {
            entries.retain(|(_, own)| *own != place);
        }
        if old.is_none() || new.is_none() {
            for (_, own) in entries.iter_mut().filter(|(_, own)| *own >= place) {
                *own = if old.is_none() { *own + 1 } else { *own - 1 };
            }
        }
        for key in new_keys.into_iter().flatten() {
            let entry = (key.as_str().into(), place);
            entries.insert(entries.partition_point(|other| *other < entry), entry);
        }
    }
}

/// The cards that a look-up found.
#[derive(Clone, Copy)]
pub(super) struct Places<'a>(&'a [Entry]);

impl<'a> Places<'a> {
    pub fn iter(self) -> impl Iterator<Item = usize> + 'a {
        self.0.iter().map(|(_, place)| *place)
    }

    pub fn first(self) -> Option<usize> {
        self.0.first().map(|(_, place)| *place)
    }

    pub fn last(self) -> Option<usize> {
        self.0.last().map(|(_, place)| *place)
    }
}
