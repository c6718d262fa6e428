//! A game's search index: a few segments, which between them hold each of its cards once.
//!
//! A changed card is marked as deleted in its segment, and the next search indexes it in a new one. The new segment
//! absorbs the latest segments too, unless they are much larger. So there are few segments, and a large one is seldom
//! rebuilt.

use super::{fields, saved, segment::Segment};
use crate::Error;
use fixedbitset::FixedBitSet;
use muster_card_data::{Card, Pool, language::Reader};
use parking_lot::Mutex;
use std::{collections::BTreeSet, path::Path, sync::OnceLock};

/// A segment is left alone if it has more than this many times the cards of the new one.
const GROWTH: usize = 4;
/// Every process indexes the cards that the saved segment lacks. If it lacks one in this many, it is made again.
const MAX_UNSAVED_SHARE: usize = 16;

#[derive(Default)]
pub(crate) struct GameIndex {
    tables: OnceLock<SearchTables>,
    /// The segments from before the latest changes. Held while the tables are made, so that they are made once.
    earlier: Mutex<Vec<Segment>>,
}

#[derive(Clone)]
pub(crate) struct SearchTables {
    /// The segments, the oldest first.
    pub(super) segments: Vec<Segment>,
    /// What the game can be searched by.
    pub(super) fields: BTreeSet<String>,
}

impl Clone for GameIndex {
    /// It does not wait for tables that are being made. The clone then starts from the saved segment.
    fn clone(&self) -> Self {
        let earlier = self
            .earlier
            .try_lock()
            .map(|segments| segments.clone())
            .unwrap_or_default();
        Self {
            tables: self.tables.clone(),
            earlier: Mutex::new(earlier),
        }
    }
}

impl GameIndex {
    pub fn tables(&self, pool: &Pool, folder: &Path) -> Result<&SearchTables, Error> {
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let mut earlier = self.earlier.lock();
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let tables = SearchTables::new(pool, std::mem::take(&mut earlier), folder)?;
        Ok(self.tables.get_or_init(|| tables))
    }

    /// Records that the card at `place` in the pool changed from `old` to `new`. With no `old` it was inserted, and
    /// with no `new` it was removed.
    pub fn update(&mut self, place: usize, old: Option<&Card>, new: Option<&Card>) {
        let segments = self.earlier.get_mut();
        if let Some(tables) = self.tables.take() {
            *segments = tables.segments;
        }
        for segment in segments {
            match (old, new) {
                (Some(old), Some(new)) if fields::fingerprint(old) == fields::fingerprint(new) => {
                    segment.forget_owned()
                }
                (Some(old), Some(_)) => segment.mark_deleted(place, old),
                (Some(old), None) => {
                    segment.mark_deleted(place, old);
                    segment.move_places(place, -1);
                }
                (None, _) => segment.move_places(place, 1),
            }
        }
    }
}

impl SearchTables {
    fn new(pool: &Pool, mut segments: Vec<Segment>, folder: &Path) -> Result<Self, Error> {
        let count = pool.cards().len();
        if segments.is_empty() {
            let is_recent = |saved: &Segment| count - saved.live_count() <= count / MAX_UNSAVED_SHARE;
            segments.extend(saved::load(pool, folder).filter(is_recent));
        }
        segments.truncate(reusable_segment_count(&segments, count));
        if segments.iter().any(Segment::has_traits) {
            let reader = Reader::new(pool);
            for segment in &mut segments {
                segment.refresh_traits(pool, &reader);
            }
        }

        let mut held = FixedBitSet::with_capacity(count);
        for segment in &segments {
            held.extend(segment.live_places());
        }
        if !held.is_full() {
            let segment = Segment::build(pool, held.zeroes())?;
            if segments.is_empty() {
                // If the folder cannot be written, the index lives in memory alone.
                let _ = saved::save(&segment, pool, folder);
            }
            segments.push(segment);
        }

        let mut fields = fields::declared(pool.game());
        fields.extend(
            segments
                .iter()
                .flat_map(|segment| segment.headers.keys())
                .map(str::to_owned),
        );
        Ok(Self { segments, fields })
    }
}

/// Returns how many of the oldest segments need no rebuilding. A segment whose cards are mostly deleted is rebuilt.
fn reusable_segment_count(segments: &[Segment], card_count: usize) -> usize {
    let mut kept = segments
        .iter()
        .take_while(|segment| 2 * segment.live_count() > segment.len())
        .count();
    let mut waiting = card_count - segments[..kept].iter().map(Segment::live_count).sum::<usize>();
    while kept > 0 && segments[kept - 1].live_count() <= GROWTH * waiting {
        kept -= 1;
        waiting += segments[kept].live_count();
    }
    kept
}
