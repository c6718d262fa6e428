//! A segment is the search index of some of one game's cards.
//!
//! Its cards are numbered in order of id, and keep their numbers. When a card changes, it is marked as deleted: its
//! words and values stay in the segment, and searches skip them.

use super::{
    column::Column,
    fields::{self, Headers},
    index::TextIndex,
    vocabulary::Vocabulary,
};
use crate::Error;
use muster_card_data::{
    Card, Pool,
    ability::{self, TraitReader, Traits},
    language::Reader,
    text::fold,
};
use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

/// The place of a card that is marked as deleted.
const DELETED: u32 = u32::MAX;

/// The parts in a `OnceLock` are made when they are first needed. A clone shares those that are made by then.
#[derive(Clone)]
pub(super) struct Segment {
    pub index: TextIndex,
    /// Where each card is in the pool.
    places: Vec<u32>,
    /// The numbers of the cards that are marked as deleted, in ascending order.
    deleted: Vec<u32>,
    pub headers: Headers,
    /// Each card's rank in the order of names.
    pub alphabetical: Vec<u32>,
    /// Each card's rank when sorted by [`tie_break`], and then by name.
    pub tie_break: Vec<u32>,
    /// For each of [`fields::DEFAULT_FIELDS`], the words on all the cards that are not marked as deleted.
    pub word_counts: [u64; 2],
    columns: BTreeMap<String, OnceLock<Arc<Column>>>,
    traits: OnceLock<Arc<ReadTraits>>,
    vocabulary: OnceLock<Arc<Vocabulary>>,
}

/// What each card's abilities do. That depends on the keywords of all the game's cards, so the reader that knew them is
/// kept too.
struct ReadTraits {
    reader: Reader,
    of_cards: Vec<Traits>,
}

/// Among cards that match equally well, the player's own come first and incomplete ones last.
pub(super) fn tie_break(card: &Card) -> (bool, bool) {
    (!card.provenance.is_players_own(), card.is_incomplete())
}

impl Segment {
    /// Indexes the cards at `places` in the pool, which must be in ascending order.
    pub fn build(pool: &Pool, places: impl Iterator<Item = usize>) -> Result<Self, Error> {
        let places: Vec<usize> = places.collect();
        let cards: Vec<&Card> = places.iter().map(|&place| &pool.cards()[place]).collect();
        let index = TextIndex::build(pool.game(), &cards)?;
        Ok(Self::from_index(
            index,
            pool,
            &Vec::from_iter(places.into_iter().map(Some)),
        ))
    }

    /// Makes a segment from an existing word index. `places` says where each of its cards is in the pool, or has `None`
    /// for a card that has changed or gone.
    pub fn from_index(index: TextIndex, pool: &Pool, places: &[Option<usize>]) -> Self {
        let cards = || places.iter().map(|place| place.map(|place| &pool.cards()[place]));
        let headers = Headers::of(cards().flatten());
        let mut keys = fields::declared(pool.game());
        keys.extend(headers.keys().map(str::to_owned));
        let alphabetical = ranks(cards().map(|card| card.map(|card| fold(&card.name))));
        let numbers = (0..).zip(places);
        let live = numbers.clone().filter(|(_, place)| place.is_some());
        Self {
            places: places
                .iter()
                .map(|place| place.map_or(DELETED, |place| place as u32))
                .collect(),
            deleted: numbers
                .filter(|(_, place)| place.is_none())
                .map(|(number, _)| number)
                .collect(),
            headers,
            tie_break: ranks(cards().map(|card| card.map(tie_break)).zip(&alphabetical)),
            alphabetical,
            word_counts: [0, 1].map(|field| live.clone().map(|(number, _)| index.word_count(field, number)).sum()),
            index,
            columns: keys.into_iter().map(|key| (key, OnceLock::new())).collect(),
            traits: OnceLock::new(),
            vocabulary: OnceLock::new(),
        }
    }

    /// Counts the cards, including those that are marked as deleted.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn live_count(&self) -> usize {
        self.places.len() - self.deleted.len()
    }

    pub fn deleted(&self) -> &[u32] {
        &self.deleted
    }

    /// Where a card is in the pool, unless it is marked as deleted.
    pub fn place(&self, number: usize) -> Option<usize> {
        let place = self.places[number];
        if place == DELETED { None } else { Some(place as usize) }
    }

    pub fn live_places(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter_map(|number| self.place(number))
    }

    /// Yields each card in turn, or `None` for one that is marked as deleted.
    pub fn cards<'a>(&self, pool: &'a Pool) -> impl Iterator<Item = Option<&'a Card>> {
        (0..self.len()).map(|number| self.place(number).map(|place| &pool.cards()[place]))
    }

    /// Returns a field's column, which is built on first use. Returns `None` if none of these cards can have the field.
    pub fn column(&self, pool: &Pool, key: &str) -> Option<&Column> {
        Some(self.columns.get(key)?.get_or_init(|| {
            let is_trait = fields::TRAITS.contains(&key) && ability::is_read_in(pool.game());
            let traits = if is_trait { self.traits(pool) } else { &[] };
            Arc::new(Column::new(self.cards(pool).enumerate().map(|(number, card)| {
                let Some(card) = card else { return Vec::new() };
                let mut values = fields::values(pool.game(), &self.headers, card, key);
                if is_trait {
                    values.extend(fields::trait_values(&traits[number], key));
                }
                values
            })))
        }))
    }

    fn traits(&self, pool: &Pool) -> &[Traits] {
        &self.traits.get_or_init(|| self.read_traits(pool)).of_cards
    }

    fn read_traits(&self, pool: &Pool) -> Arc<ReadTraits> {
        let mut reader = TraitReader::new(pool);
        let of_cards = self
            .cards(pool)
            .map(|card| card.map(|card| reader.read(card)).unwrap_or_default());
        Arc::new(ReadTraits {
            of_cards: of_cards.collect(),
            reader: Reader::new(pool),
        })
    }

    pub fn vocabulary(&self, pool: &Pool) -> &Vocabulary {
        self.vocabulary
            .get_or_init(|| Arc::new(Vocabulary::new(pool.game(), &self.headers, self.cards(pool))))
    }

    /// Marks `card`, which is at `place` in the pool, as deleted if this segment holds it.
    pub fn mark_deleted(&mut self, place: usize, card: &Card) {
        let Some(number) = self.places.iter().position(|&own| own as usize == place) else {
            return;
        };
        self.places[number] = DELETED;
        let number = number as u32;
        self.deleted
            .insert(self.deleted.partition_point(|&other| other < number), number);
        self.headers.remove(card);
        for (field, count) in self.word_counts.iter_mut().enumerate() {
            *count -= self.index.word_count(field, number);
        }
    }

    /// Records that the pool's cards from `start` on have moved by `step`.
    pub fn move_places(&mut self, start: usize, step: i32) {
        for place in self
            .places
            .iter_mut()
            .filter(|place| (start as u32..DELETED).contains(place))
        {
            *place = place.wrapping_add_signed(step);
        }
    }

    pub fn forget_owned(&mut self) {
        self.forget_column(fields::OWNED);
    }

    pub fn has_traits(&self) -> bool {
        self.traits.get().is_some()
    }

    /// Reads the cards' abilities again if the game's keywords have changed. `reader` has the current keywords.
    pub fn refresh_traits(&mut self, pool: &Pool, reader: &Reader) {
        let Some(old) = self.traits.get().filter(|old| old.reader != *reader) else {
            return;
        };
        let new = self.read_traits(pool);
        let mut live = (0..self.len()).filter(|&number| self.place(number).is_some());
        if live.any(|number| old.of_cards[number] != new.of_cards[number]) {
            for key in fields::TRAITS {
                self.forget_column(key);
            }
        }
        self.traits = OnceLock::from(new);
    }

    fn forget_column(&mut self, key: &str) {
        if let Some(column) = self.columns.get_mut(key) {
            column.take();
        }
    }
}

/// Where each key would stand if they were sorted.
fn ranks(keys: impl Iterator<Item = impl Ord>) -> Vec<u32> {
    let mut order: Vec<_> = keys.zip(0_usize..).collect();
    order.sort_unstable();
    let mut ranks = vec![0; order.len()];
    for ((_, card), rank) in order.into_iter().zip(0..) {
        ranks[card] = rank;
    }
    ranks
}
