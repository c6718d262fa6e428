//! Does a batch's slow work in the background. All that is left to do is in the database, so it survives a restart.

use super::{
    PhotoReader,
    adding::{put, with_one_more},
    batch::{ENOUGH_EXAMPLES, Record, Status, StoredCard, current},
    locked,
    reading::cards_in,
    scanner_failure,
};
use crate::{database_failure, pool_of};
use muster_card_data::{CardId, GameId, Pool};
use muster_model::Failure;
use muster_scanner::{CardPicture, Error, Model, Photograph, Reading, Scanned};
use std::{collections::BTreeMap, sync::Arc};

/// So many cards after the one on show are kept up to date with what has been taught.
const CARDS_AHEAD: usize = 2;

pub(super) enum State {
    Working,
    Failed(String),
}

enum Task {
    Teach(StoredCard),
    ReadAgain(StoredCard),
    ReadPhotograph(u32),
}

/// A game's cards with those that have been accepted in its batch, so that a second copy of one is recognised.
struct Cards {
    pool: Pool,
    accepted: BTreeMap<CardId, Reading>,
}

impl PhotoReader {
    pub(super) fn start_work(self: &Arc<Self>, game: &GameId) {
        let mut workers = locked(&self.workers);
        if !matches!(workers.insert(game.clone(), State::Working), Some(State::Working)) {
            let reader = self.clone();
            let game = game.clone();
            std::thread::spawn(move || {
                let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| reader.work(&game)));
                let failure = outcome.map_or(Some("a picture could not be read".to_owned()), |done| {
                    done.err().map(|own| own.message)
                });
                let mut workers = locked(&reader.workers);
                match failure {
                    Some(message) => workers.insert(game, State::Failed(message)),
                    None => workers.remove(&game),
                };
            });
        }
    }

    /// Returns whether work is going on. A failure is told once, and the next call tries again.
    pub(super) fn resume_work(self: &Arc<Self>, game: &GameId) -> Result<bool, String> {
        let mut workers = locked(&self.workers);
        match workers.get(game) {
            Some(State::Working) => return Ok(true),
            Some(State::Failed(message)) => {
                let message = message.clone();
                workers.remove(game);
                return Err(message);
            }
            None => drop(workers),
        }
        let has_work = self.next_task(game).map_err(|failure| failure.message)?.is_some();
        if has_work {
            self.start_work(game);
        }
        Ok(has_work)
    }

    /// What the player is waiting for comes first.
    fn next_task(&self, game: &GameId) -> Result<Option<Task>, Failure> {
        let cards = self.cards(game)?;
        let revision = self.revision(game)?;
        if let Some(card) = cards.iter().find(|card| card.record.is_to_be_taught) {
            return Ok(Some(Task::Teach(card.clone())));
        }
        let on_show = current(&cards, revision).map(|card| card.id);
        let next = cards
            .iter()
            .filter(|card| card.record.status == Status::ToReview)
            .take(1 + CARDS_AHEAD);
        if let Some(card) = next
            .filter(|card| Some(card.id) != on_show)
            .find(|card| card.record.read_at != Some(revision))
        {
            return Ok(Some(Task::ReadAgain(card.clone())));
        }
        let photographs = self.store.batch_photographs(game).map_err(database_failure)?;
        Ok(photographs
            .iter()
            .find(|own| !own.is_read)
            .map(|own| Task::ReadPhotograph(own.id)))
    }

    fn work(&self, game: &GameId) -> Result<(), Failure> {
        let model = self.load_model()?;
        while let Some(task) = self.next_task(game)? {
            let cards = self.cards_so_far(game)?;
            match task {
                Task::Teach(card) => {
                    let picture = self.with_scanner(&model, &cards.pool, |scanner| {
                        self.card_picture(card.id).map(|own| scanner.line_up(own))
                    })??;
                    self.teach(&model, &cards.pool, &picture, card.record.reading.values.clone())?;
                    self.replace(
                        game,
                        &card,
                        &Record {
                            is_to_be_taught: false,
                            ..card.record.clone()
                        },
                        None,
                    )?;
                }
                Task::ReadAgain(card) => self.read_again(&model, &cards, &card)?,
                Task::ReadPhotograph(id) => self.read_photograph(&model, &cards, id)?,
            }
        }
        Ok(())
    }

    fn card_picture(&self, id: u32) -> Result<CardPicture, Failure> {
        CardPicture::decode(&self.picture(id)?).map_err(scanner_failure)
    }

    fn cards_so_far(&self, game: &GameId) -> Result<Cards, Failure> {
        let mut cards = Cards {
            pool: pool_of(&*self.store.catalog().map_err(database_failure)?, game)?.clone(),
            accepted: BTreeMap::new(),
        };
        for StoredCard { record, .. } in self
            .cards(game)?
            .into_iter()
            .filter(|card| card.record.status == Status::Accepted)
        {
            let card = with_one_more(&cards.pool, None, &record.reading)?;
            if cards.pool.get(&card.id).is_none() {
                cards.accepted.insert(card.id.clone(), record.reading);
            }
            put(&mut cards.pool, card);
        }
        Ok(cards)
    }

    /// Stores a card's new record, unless the player has changed the card or come to it meanwhile.
    fn replace(&self, game: &GameId, old: &StoredCard, new: &Record, picture: Option<&[u8]>) -> Result<(), Failure> {
        let _reviewing = locked(&self.reviewing);
        let cards = self.cards(game)?;
        let is_unchanged = cards.iter().any(|card| card.id == old.id && card.record == old.record);
        if is_unchanged && current(&cards, self.revision(game)?).is_none_or(|card| card.id != old.id) {
            self.store
                .update_batch_card(old.id, new, picture)
                .map_err(database_failure)?;
        }
        Ok(())
    }

    fn record_of(
        &self,
        cards: &Cards,
        known: Option<CardId>,
        reading: Reading,
        revision: u32,
    ) -> Result<Record, Failure> {
        let kind = reading.values.get("type").map_or("", String::as_str);
        let layouts = self.layouts(&cards.pool.game().id)?;
        let is_well_read = layouts
            .iter()
            .any(|own| own.layout.kind == kind && own.layout.example_count >= ENOUGH_EXAMPLES);
        let (status, reading) = match known {
            Some(id) if let Some(accepted) = cards.accepted.get(&id) => (Status::Accepted, accepted.clone()),
            Some(id) => (Status::Known(id), reading),
            None => (Status::ToReview, reading),
        };
        Ok(Record {
            status,
            reading,
            read_at: Some(revision),
            is_well_read,
            ..Record::default()
        })
    }

    fn read_again(&self, model: &Model, cards: &Cards, card: &StoredCard) -> Result<(), Failure> {
        let game = &cards.pool.game().id;
        let picture = self.card_picture(card.id)?;
        let revision = self.revision(game)?;
        let scanned = self
            .with_scanner(model, &cards.pool, |scanner| scanner.read(scanner.line_up(picture)))?
            .map_err(scanner_failure)?;
        let picture = scanned.as_ref().map(|own| own.picture.to_jpeg());
        let (known, reading) = scanned.map(|own| (own.known, own.reading)).unwrap_or_default();
        let is_new = card.record.is_new;
        let known = if is_new { None } else { known };
        let record = Record {
            is_new,
            ..self.record_of(cards, known, reading, revision)?
        };
        self.replace(game, card, &record, picture.as_deref())
    }

    fn read_photograph(&self, model: &Model, cards: &Cards, id: u32) -> Result<(), Failure> {
        let Some(bytes) = self.store.photograph_to_read(id).map_err(database_failure)? else {
            return Ok(());
        };
        let revision = self.revision(&cards.pool.game().id)?;
        let mut records = Vec::new();
        let problem = match self.with_scanner(model, &cards.pool, |scanner| {
            cards_in(scanner, &Photograph::decode(&bytes)?)
        })? {
            Err(error @ Error::Model(_)) => return Err(scanner_failure(error)),
            Err(error) => Some(error.to_string()),
            Ok(found) => {
                for Scanned {
                    picture,
                    known,
                    reading,
                } in found
                {
                    records.push((self.record_of(cards, known, reading, revision)?, picture.to_jpeg()));
                }
                None
            }
        };
        self.store
            .note_photograph_read(id, &records, problem.as_deref())
            .map_err(database_failure)
    }
}
