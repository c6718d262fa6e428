//! A game's open batch: the photographs that were sent from a page, and the review of their cards.

use super::{
    PhotoReader,
    adding::{Addition, row_of},
    in_file, locked, scanner_failure,
};
use crate::{File, Muster, database_failure, pool_of};
use muster_card_data::{CardId, Game, GameId, ScanId};
use muster_model::{Failure, FailureKind};
use muster_scanner::{Area, CardPicture, Layout, NAME, Photograph, Reading, Values};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A layout is still being learnt until it has so many examples. Till then each card waits for all before it.
pub(super) const ENOUGH_EXAMPLES: usize = 5;
const MAX_PHOTOGRAPHS: usize = 500;
const MAX_NAME: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    ToReview,
    Known(CardId),
    Accepted,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    pub status: Status,
    pub reading: Reading,
    /// The sum of the layouts' revisions when it was read. It is `None` if the card must be read again.
    pub read_at: Option<u32>,
    /// Whether it was read by a layout with enough examples.
    pub is_well_read: bool,
    pub is_to_be_taught: bool,
    /// The player has said that it is not the card that it was taken for.
    pub is_new: bool,
}

pub(super) type StoredCard = muster_db::BatchCard<Record>;

#[derive(Clone, Debug)]
pub struct BatchCard {
    pub id: u32,
    pub status: Status,
    /// A known card has only its name here.
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub photographs: usize,
    pub photographs_read: usize,
    pub is_working: bool,
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub game: Game,
    pub cards: Vec<BatchCard>,
    /// The card to review now. There is none while the next is being read again.
    pub current: Option<BatchCard>,
    pub layouts: Vec<Layout>,
    pub progress: Progress,
    pub problems: Vec<String>,
}

/// The first card to review, unless it must wait for what the cards before it have to teach.
pub(super) fn current(cards: &[StoredCard], revision: u32) -> Option<&StoredCard> {
    let first = cards.iter().find(|card| card.record.status == Status::ToReview)?;
    let is_up_to_date = first.record.read_at == Some(revision) && !cards.iter().any(|card| card.record.is_to_be_taught);
    (is_up_to_date || (first.record.is_well_read && first.record.read_at.is_some())).then_some(first)
}

impl PhotoReader {
    pub(super) fn cards(&self, game: &GameId) -> Result<Vec<StoredCard>, Failure> {
        self.store.batch_cards(game).map_err(database_failure)
    }

    pub(super) fn revision(&self, game: &GameId) -> Result<u32, Failure> {
        Ok(self.layouts(game)?.iter().map(|stored| stored.revision).sum())
    }

    pub(super) fn picture(&self, id: u32) -> Result<Vec<u8>, Failure> {
        self.store
            .batch_card_picture(id)
            .map_err(database_failure)?
            .ok_or_else(no_such_card)
    }

    fn change_card(&self, game: &GameId, id: u32, change: impl FnOnce(&mut Record)) -> Result<(), Failure> {
        let _reviewing = locked(&self.reviewing);
        let mut record = self
            .cards(game)?
            .into_iter()
            .find(|card| card.id == id)
            .ok_or_else(no_such_card)?
            .record;
        change(&mut record);
        self.store
            .update_batch_card(id, &record, None)
            .map_err(database_failure)
    }
}

fn no_such_card() -> Failure {
    Failure::new(FailureKind::NotFound, "that card is no longer in the batch")
}

impl Muster {
    /// Puts a photograph into the batch, to be read in the background.
    pub fn send_photograph(&self, game: &GameId, file: &File) -> Result<(), Failure> {
        self.game(game)?;
        let name: String = file.name.chars().take(MAX_NAME).collect();
        if self.store.batch_photographs(game).map_err(database_failure)?.len() >= MAX_PHOTOGRAPHS {
            return Err(Failure::bad_input(format!(
                "a batch has {MAX_PHOTOGRAPHS} photographs at most. Add these cards first"
            )));
        }
        let picture = Photograph::decode(&file.bytes).map_err(in_file(&name))?.to_jpeg();
        if !self
            .store
            .add_photograph(game, ScanId::of(&file.bytes).as_str(), &name, &picture)
            .map_err(database_failure)?
        {
            return Err(Failure::bad_input(format!(
                "{name} was sent before, so its cards are not counted again"
            )));
        }
        self.photo_reader.start_work(game);
        Ok(())
    }

    /// It also sets going any work that is left, as after a restart.
    pub fn batch(&self, game: &GameId) -> Result<Batch, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        let reader = &self.photo_reader;
        // This is asked first, so that the page is never told that the work is over and shown its state from before.
        let outcome = reader.resume_work(game);
        let photographs = self.store.batch_photographs(game).map_err(database_failure)?;
        let cards = reader.cards(game)?;
        let shown = |card: &StoredCard| {
            let mut reading = card.record.reading.clone();
            if let Status::Known(id) = &card.record.status {
                reading.values = Values::from([(
                    NAME.to_owned(),
                    pool.get(id).map_or(id.to_string(), |card| card.name.clone()),
                )]);
            }
            BatchCard {
                id: card.id,
                status: card.record.status.clone(),
                reading,
            }
        };
        let problems = photographs
            .iter()
            .filter_map(|own| Some(format!("{}: {}", own.name, own.problem.as_ref()?)));
        Ok(Batch {
            game: pool.game().clone(),
            current: current(&cards, reader.revision(game)?).map(shown),
            cards: cards.iter().map(shown).collect(),
            layouts: reader.layouts(game)?.into_iter().map(|stored| stored.layout).collect(),
            progress: Progress {
                photographs: photographs.len(),
                photographs_read: photographs.iter().filter(|own| own.is_read).count(),
                is_working: outcome == Ok(true),
            },
            problems: outcome.err().into_iter().chain(problems).collect(),
        })
    }

    /// A JPEG.
    pub fn batch_picture(&self, id: u32) -> Result<Vec<u8>, Failure> {
        self.photo_reader.picture(id)
    }

    /// Takes a card's values as the player has checked them. If they corrected any, the card is taught.
    pub fn accept_card(&self, game: &GameId, id: u32, values: Values) -> Result<(), Failure> {
        let checked = Reading {
            values,
            unsure: BTreeSet::new(),
        };
        row_of(&self.game(game)?, &checked)?;
        self.photo_reader.change_card(game, id, |record| {
            let is_changed = |(key, value): (&String, &String)| {
                record.reading.values.get(key).map_or("", String::as_str) != value && value != "?"
            };
            record.is_to_be_taught |= !record.is_well_read || checked.values.iter().any(is_changed);
            (record.status, record.reading) = (Status::Accepted, checked);
        })
    }

    /// Puts a card back for review. One that was taken for a known card is read as a new one.
    pub fn review_again(&self, game: &GameId, id: u32) -> Result<(), Failure> {
        self.photo_reader
            .change_card(game, id, |record| match std::mem::take(&mut record.status) {
                Status::Known(_) => (record.is_new, record.read_at) = (true, None),
                _ => (record.is_well_read, record.is_to_be_taught) = (true, false),
            })
    }

    pub fn remove_from_batch(&self, id: u32) -> Result<(), Failure> {
        self.store.remove_batch_card(id).map_err(database_failure)
    }

    pub fn discard_batch(&self, game: &GameId) -> Result<(), Failure> {
        self.store.discard_batch(game).map_err(database_failure)
    }

    /// Moves one field's box, and reads the card `id` again with it.
    pub fn set_box(&self, game: &GameId, kind: &str, key: &str, area: Area, id: u32) -> Result<(), Failure> {
        const LEAST_SIDE: f32 = 0.01;
        let is_on_card = [area.left, area.top, area.right, area.bottom]
            .iter()
            .all(|edge| (-0.1..=1.1).contains(edge));
        if !is_on_card || area.width().min(area.height()) < LEAST_SIDE {
            return Err(Failure::bad_input(
                "a box must lie on the card, with its round handle above and left of its square one",
            ));
        }
        let catalog = self.catalog()?;
        let reader = &self.photo_reader;
        let pool = pool_of(&catalog, game)?;
        let model = reader.load_model()?;
        reader.learn(&model, pool, kind, |boxes| _ = boxes.insert(key.to_owned(), area))?;
        let picture = CardPicture::decode(&reader.picture(id)?).map_err(scanner_failure)?;
        let scanned = reader
            .with_scanner(&model, pool, |scanner| scanner.read(picture))?
            .map_err(scanner_failure)?;
        let revision = reader.revision(game)?;
        // What the other cards show may have been read from the box's old place.
        for card in reader
            .cards(game)?
            .iter()
            .filter(|card| card.id != id && card.record.status == Status::ToReview)
        {
            reader.change_card(game, card.id, |record| record.read_at = None)?;
        }
        reader.change_card(game, id, |record| {
            record.reading = scanned.map(|own| own.reading).unwrap_or_default();
            record.read_at = Some(revision);
        })
    }

    /// Adds the known and the accepted cards as one change, and returns its number.
    pub fn add_batch(&self, game: &GameId) -> Result<Option<u32>, Failure> {
        let reader = &self.photo_reader;
        let _reviewing = locked(&reader.reviewing);
        let cards = reader.cards(game)?;
        if cards
            .iter()
            .any(|card| card.record.status == Status::ToReview || card.record.is_to_be_taught)
        {
            return Err(Failure::new(
                FailureKind::Conflict,
                "some cards have yet to be checked, or learnt from",
            ));
        }
        let mut photographs = self.store.batch_photographs(game).map_err(database_failure)?;
        photographs.retain(|own| cards.iter().any(|card| card.photograph == own.id));
        let hashes = photographs.into_iter().map(|own| own.hash).collect();
        let addition = |StoredCard { id, record, .. }| {
            let known = if let Status::Known(card) = record.status {
                Some(card)
            } else {
                None
            };
            Ok(Addition {
                known,
                reading: record.reading,
                picture: reader.picture(id)?,
            })
        };
        let change = self.add_cards(
            game,
            cards.into_iter().map(addition).collect::<Result<_, Failure>>()?,
            hashes,
        )?;
        self.store.drop_empty_photographs(game).map_err(database_failure)?;
        Ok(change)
    }
}
