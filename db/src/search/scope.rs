//! The cards that one search covers. They are numbered consecutively across all segments of the games that are
//! searched.

use super::{
    Cards,
    column::{Column, Entry, Key},
    fields,
    index::Statistics,
    segment::Segment,
};
use crate::{Catalog, Error};
use muster_card_data::{Card, GameId, Pool};
use std::collections::BTreeSet;

/// The weight of a match in each of [`fields::DEFAULT_FIELDS`]. Matches in other fields do not affect the order.
const BOOSTS: [f32; 2] = [4.0, 1.0];

/// What each hit on a word adds to a card's score.
pub(super) type Scores = Vec<(u32, f32)>;

pub(super) struct Scope<'a> {
    pub parts: Vec<Part<'a>>,
    pub fields: BTreeSet<&'a str>,
    /// The cards that are not marked as deleted. Any other set of cards may hold some that are.
    pub live: Cards,
}

/// One of the segments that a search covers.
pub(super) struct Part<'a> {
    pub pool: &'a Pool,
    pub segment: &'a Segment,
    /// Its game's place among those searched.
    pub game: usize,
    /// The number of its first card.
    pub start: usize,
}

impl<'a> Part<'a> {
    pub fn column(&self, key: &str) -> Option<&'a Column> {
        self.segment.column(self.pool, key)
    }

    /// Returns a card by its number in the segment. The card must not be marked as deleted.
    pub fn card(&self, number: usize) -> &'a Card {
        &self.pool.cards()[self.segment.place(number).expect("only live cards are found")]
    }

    /// Turns numbers in the segment into numbers in the search.
    pub fn numbered<'c>(&self, cards: &'c [u32]) -> impl Iterator<Item = usize> + use<'c> {
        let start = self.start;
        cards.iter().map(move |&card| start + card as usize)
    }
}

impl<'a> Scope<'a> {
    pub fn new(catalog: &'a Catalog, game: Option<&GameId>) -> Result<Self, Error> {
        let mut parts = Vec::new();
        let mut fields = BTreeSet::new();
        let mut start = 0;
        for (game, (pool, tables)) in catalog.searchable(game)?.into_iter().enumerate() {
            fields.extend(tables.fields.iter().map(String::as_str));
            for segment in &tables.segments {
                parts.push(Part {
                    pool,
                    segment,
                    game,
                    start,
                });
                start += segment.len();
            }
        }
        let mut live = Cards::with_capacity(start);
        live.insert_range(..);
        for part in &parts {
            for card in part.numbered(part.segment.deleted()) {
                live.remove(card);
            }
        }
        Ok(Self { parts, fields, live })
    }

    pub fn empty_set(&self) -> Cards {
        Cards::with_capacity(self.live.len())
    }

    /// A live card, with the segment that holds it.
    pub fn card(&self, number: usize) -> (&Part<'a>, &'a Card) {
        let part = &self.parts[self.parts.partition_point(|part| part.start <= number) - 1];
        (part, part.card(number - part.start))
    }

    /// The cards that have any of the values that `choose` takes from a field's column.
    pub fn cards_with_values<I>(&self, field: &str, choose: impl Fn(&'a Column) -> I) -> Cards
    where
        I: IntoIterator<Item = &'a Entry>,
    {
        let mut cards = self.empty_set();
        for part in &self.parts {
            for entry in part.column(field).into_iter().flat_map(&choose) {
                cards.extend(part.numbered(&entry.cards));
            }
        }
        cards
    }

    pub fn equal(&self, field: &str, key: &Key) -> Cards {
        self.cards_with_values(field, |column| column.equal_to(key))
    }

    pub fn text_where(&self, field: &str, passes: impl Fn(&str) -> bool) -> Cards {
        self.cards_with_values(field, |column| column.text_where(&passes))
    }

    /// The cards in which `words` stand in that order in a field.
    pub fn with_words(&self, field: &str, words: &[String], scores: Option<&mut Scores>) -> Result<Cards, Error> {
        let mut cards = self.empty_set();
        let mut scoring = match (
            scores,
            fields::DEFAULT_FIELDS
                .iter()
                .position(|field_index| *field_index == field),
        ) {
            (Some(scores), Some(field_index)) => {
                Some((scores, BOOSTS[field_index], self.statistics(field_index, words)?))
            }
            _ => None,
        };
        for part in &self.parts {
            let index = &part.segment.index;
            let start = part.start as u32;
            match &mut scoring {
                Some((scores, boost, statistics)) => {
                    index.find(field, words, Some(statistics), &mut |card, score| {
                        cards.insert((start + card) as usize);
                        scores.push((start + card, *boost * score));
                    })?
                }
                None => index.find(field, words, None, &mut |card, _| cards.insert((start + card) as usize))?,
            }
        }
        Ok(cards)
    }

    /// Gathers the statistics for scoring. They leave out deleted cards, so a score does not depend on how the cards
    /// are divided into segments.
    fn statistics<'w>(&self, field_index: usize, words: &'w [String]) -> Result<Statistics<'w>, Error> {
        let mut statistics = Statistics {
            words,
            holders: vec![0; words.len()],
            card_count: 0,
            word_count: 0,
        };
        for Part { segment, .. } in &self.parts {
            statistics.card_count += segment.live_count() as u64;
            statistics.word_count += segment.word_counts[field_index];
            for (holders, word) in statistics.holders.iter_mut().zip(words) {
                *holders += segment
                    .index
                    .holders(fields::DEFAULT_FIELDS[field_index], word, segment.deleted())?;
            }
        }
        Ok(statistics)
    }
}
