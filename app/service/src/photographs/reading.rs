//! Sets up a scanner for a game, and reads photographs with it.

use super::{PhotoReader, adding::Addition, in_file, locked, teaching::StoredLayout};
use crate::{File, Muster, database_failure, pool_of};
use muster_card_data::{
    Card, GameId, Pool, ScanId,
    ability::{self, Place},
    language::Reader,
};
use muster_model::Failure;
use muster_scanner::{Error, Grammar, Layout, Model, Photograph, Reading, Scanned, Scanner, Thumbnail};
use rayon::prelude::*;
use std::{collections::BTreeSet, sync::Arc};

#[derive(Clone, Debug)]
pub struct ScannedCard {
    pub file: String,
    pub is_known: bool,
    /// Whether its photograph was sent before, so that it is not counted.
    pub is_repeated: bool,
    /// For a known card, these are the values that Muster has.
    pub reading: Reading,
}

#[derive(Clone, Debug, Default)]
pub struct ScanReport {
    pub cards: Vec<ScannedCard>,
    /// The change that added them.
    pub change: Option<u32>,
    pub has_layout: bool,
    /// A line for each picture among several that has no card.
    pub problems: Vec<String>,
}

fn is_understood(key: &str, text: &str) -> bool {
    let place = Place::BOTH.into_iter().find(|place| place.field() == key);
    place.is_none_or(|place| Reader::default().read_text(text, place, false).misread.is_empty())
}

/// The cards of a photograph, in reading order. There is at least one.
pub(super) fn cards_in(scanner: &Scanner, photograph: &Photograph) -> Result<Vec<Scanned>, Error> {
    let cards = scanner
        .find(photograph)
        .into_iter()
        .filter_map(|found| scanner.scan(photograph, found).transpose());
    Some(cards.collect::<Result<Vec<_>, _>>()?)
        .filter(|cards| !cards.is_empty())
        .ok_or(Error::NoCard)
}

impl PhotoReader {
    pub(super) fn with_scanner<T>(
        &self,
        model: &Model,
        pool: &Pool,
        work: impl FnOnce(&Scanner) -> T,
    ) -> Result<T, Failure> {
        let layouts: Vec<Layout> = self
            .layouts(&pool.game().id)?
            .into_iter()
            .map(|stored| stored.layout)
            .collect();
        let thumbnails = self.thumbnails_of(pool)?;
        let pictures = thumbnails
            .iter()
            .map(|(card, thumbnail)| (*card, &**thumbnail))
            .collect();
        let grammar = ability::is_read_in(pool.game()).then_some(&is_understood as Grammar);
        Ok(work(&Scanner::new(model, pool, &layouts, pictures, grammar)))
    }

    pub(super) fn layouts(&self, game: &GameId) -> Result<Vec<StoredLayout>, Failure> {
        self.store.layouts(game).map_err(database_failure)
    }

    fn thumbnails_of<'p>(&self, pool: &'p Pool) -> Result<Vec<(&'p Card, Arc<Thumbnail>)>, Failure> {
        let mut known = locked(&self.thumbnails);
        let scans = pool.cards().iter().filter_map(|card| card.scan.as_ref());
        let new: Vec<&ScanId> = scans.filter(|scan| !known.contains_key(scan)).collect();
        let make = |scan: &ScanId| {
            let picture = self.store.scan(scan).map_err(database_failure)?;
            Ok((
                scan.clone(),
                picture.and_then(|bytes| Thumbnail::of_scan(&bytes).ok()).map(Arc::new),
            ))
        };
        known.extend(new.into_par_iter().map(make).collect::<Result<Vec<_>, Failure>>()?);
        Ok(pool
            .cards()
            .iter()
            .filter_map(|card| Some((card, known.get(card.scan.as_ref()?)?.clone()?)))
            .collect())
    }
}

impl Muster {
    /// Reads photographs, and unless it is a dry run adds their cards as one change, with no review. A doubtful value
    /// is stored as unknown. `open` gives each file by its number, and may be called twice for it.
    pub fn scan_photographs(
        &self,
        game: &GameId,
        count: usize,
        open: impl Fn(usize) -> Result<File, Failure>,
        is_dry_run: bool,
        on_read: impl Fn(),
    ) -> Result<ScanReport, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        for file in (0..count).map(&open) {
            let file = file?;
            Photograph::check(&file.bytes).map_err(in_file(&file.name))?;
        }
        let reader = &self.photo_reader;
        let mut report = ScanReport {
            has_layout: !reader.layouts(game)?.is_empty(),
            ..ScanReport::default()
        };
        let mut additions = Vec::new();
        let mut hashes = BTreeSet::new();
        reader.with_scanner(&reader.load_model()?, pool, |scanner| {
            for file in (0..count).map(&open) {
                let file = file?;
                let hash = ScanId::of(&file.bytes).to_string();
                let is_repeated =
                    self.store.has_photograph(game, &hash).map_err(database_failure)? || !hashes.insert(hash.clone());
                let cards = Photograph::decode(&file.bytes).and_then(|photograph| cards_in(scanner, &photograph));
                if matches!(cards, Err(Error::NoCard)) && count > 1 {
                    report.problems.push(in_file(&file.name)(Error::NoCard).message);
                    hashes.remove(&hash);
                    on_read();
                    continue;
                }
                for Scanned {
                    picture,
                    known,
                    reading,
                } in cards.map_err(in_file(&file.name))?
                {
                    let card = known.as_ref().and_then(|id| pool.get(id));
                    let shown = card.map_or_else(
                        || reading.clone(),
                        |card| Reading {
                            values: super::teaching::values_of(pool, card),
                            unsure: BTreeSet::new(),
                        },
                    );
                    report.cards.push(ScannedCard {
                        file: file.name.clone(),
                        is_known: card.is_some(),
                        is_repeated,
                        reading: shown,
                    });
                    if !is_repeated && !is_dry_run {
                        additions.push(Addition {
                            known,
                            reading,
                            picture: picture.to_jpeg(),
                        });
                    }
                }
                on_read();
            }
            Ok::<_, Failure>(())
        })??;
        report.change = self.add_cards(game, additions, hashes.into_iter().collect())?;
        Ok(report)
    }
}
