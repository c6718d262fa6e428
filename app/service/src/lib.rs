//! One function for each thing that a user does. The command line, the JSON API and the pages all call these.
//!
//! A program opens a data folder as a [`Muster`], and calls its methods with the types of `muster_model`. This is the only
//! crate in which the engine, the importers and the database meet. Items that are hidden from these pages are internal to
//! Muster.
//!
//! ```
//! use muster_card_data::GameId;
//! use muster_service::{File, Muster};
//!
//! let folder = tempfile::tempdir()?;
//! let muster = Muster::open(folder.path())?;
//! let list = File::new("mine.txt", b"4 Survey Drones".to_vec());
//! let (deck, _notices) = muster.read_deck(&GameId::horus_heresy(), &list)?;
//! assert_eq!(deck.size(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod backups;
mod calculators;
mod cards;
#[doc(hidden)]
pub mod collection;
mod damage;
mod decks;
mod editing;
mod export;
mod field;
mod games;
mod history;
#[doc(hidden)]
pub mod home;
mod horus_heresy;
mod import;
mod jobs;
mod logs;
#[doc(hidden)]
pub mod maps;
#[doc(hidden)]
pub mod matches;
mod merging;
mod ownership;
#[doc(hidden)]
pub mod photographs;
mod playing;
mod presenting;
mod reopening;
mod results;
mod saving;
mod search;
mod shards;
mod sharing;
mod syntax;
#[doc(hidden)]
pub mod tables;
mod testing;
mod undoing;

pub use calculators::Calculation;
#[doc(hidden)]
pub use calculators::{DrawQuestion, controls};
pub use logs::{Retold, retell};
pub use muster_importers::{CardFiles, CardFormat, DeckFormat, File, Playable, Program};
pub use presenting::present;
pub use results::{as_csv, as_json};
pub use shards::merge;
pub use testing::{Entrant, Test};

use muster_card_data::{Card, CardId, Conventions, GameId, Pool, packs, text::listed};
use muster_db::{Catalog, Store};
use muster_model::{Failure, FailureKind};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub struct Muster {
    folder: PathBuf,
    store: Arc<Store>,
    jobs: jobs::Jobs,
    photo_reader: Arc<photographs::PhotoReader>,
    reopened: reopening::RecentGames,
    import_progress: import::ImportProgress,
}

impl Muster {
    /// Opens a data folder, creating it and filling it with the bundled games if need be.
    pub fn open(folder: &Path) -> Result<Self, Failure> {
        let store = Store::open(folder).and_then(|store| install_bundled(&store).map(|()| store));
        let unusable = |error| {
            Failure::new(
                FailureKind::Unavailable,
                format!("cannot use the data folder {}: {error}", folder.display()),
            )
        };
        let store = Arc::new(store.map_err(unusable)?);
        Ok(Self {
            folder: folder.to_owned(),
            photo_reader: photographs::PhotoReader::new(store.clone(), folder.to_owned()),
            store,
            jobs: Default::default(),
            reopened: Default::default(),
            import_progress: Default::default(),
        })
    }

    fn catalog(&self) -> Result<Arc<Catalog>, Failure> {
        self.store.catalog().map_err(database_failure)
    }

    /// Returns an id that is unique to this data folder. The call also shows that the database can be read.
    pub fn folder_id(&self) -> Result<String, Failure> {
        Ok(self
            .store
            .setting("folder_id")
            .map_err(database_failure)?
            .unwrap_or_default())
    }
}

fn install_bundled(store: &Store) -> Result<(), muster_db::Error> {
    store.install_bundled(&Vec::from_iter(packs::all().iter().map(|pack| &pack.pool)))?;
    store.refold_deck_names()?;
    for pack in packs::all() {
        if Conventions::of(&pack.pool.game().id).keeps_practice_cards_apart {
            store.part_from_practice_cards(&pack.pool)?;
        }
    }
    Ok(())
}

fn database_failure(error: muster_db::Error) -> Failure {
    let kind = match error {
        muster_db::Error::Query(ref fault) => {
            let mut failure = Failure::bad_input(&error);
            failure.at = Some(fault.at);
            return failure;
        }
        muster_db::Error::NameTaken(_)
        | muster_db::Error::Sort(_)
        | muster_db::Error::NotABackup(_)
        | muster_db::Error::Occupied(_)
        | muster_db::Error::DamagedBackup(_)
        | muster_db::Error::TooNew { .. } => FailureKind::BadInput,
        muster_db::Error::ChangedSince(_)
        | muster_db::Error::Irreversible { .. }
        | muster_db::Error::SittingMovedOn => FailureKind::Conflict,
        muster_db::Error::NoSuchDeck
        | muster_db::Error::NoSuchResult
        | muster_db::Error::NoSuchSitting
        | muster_db::Error::NothingToRedo
        | muster_db::Error::NothingToUndo => FailureKind::NotFound,
        _ => FailureKind::Unavailable,
    };
    Failure::new(kind, error)
}

/// A refusal of the engine's, with its faults on one line.
fn refusal_to_play(refusal: muster_engine::Unplayable) -> Failure {
    Failure::bad_input(refusal.faults().join("; "))
}

fn pool_of<'a>(catalog: &'a Catalog, game: &GameId) -> Result<&'a Pool, Failure> {
    catalog.check_undamaged(game, []).map_err(database_failure)?;
    catalog.pool(game).ok_or_else(|| {
        let known: Vec<&str> = catalog.pools().iter().map(|pool| pool.game().id.as_str()).collect();
        Failure::new(
            FailureKind::NotFound,
            format!("there is no game \"{game}\"; the games are {}", listed(&known, "and")),
        )
    })
}

fn card_in<'a>(pool: &'a Pool, id: &CardId) -> Result<&'a Card, Failure> {
    pool.get(id).ok_or_else(|| {
        Failure::new(
            FailureKind::NotFound,
            format!("{} has no card \"{id}\"", pool.game().name),
        )
    })
}

/// Whether a game is the player's own, not one that comes with Muster.
fn is_custom_game(game: &GameId) -> bool {
    packs::of(game).is_none()
}

/// Whether a card is just as it came with Muster, apart from the number of copies owned.
fn is_as_bundled(card: &Card) -> bool {
    packs::of(&card.game).and_then(|pack| pack.pool.get(&card.id)) == Some(&without_owned_copies(card))
}

/// The card with no copies owned.
fn without_owned_copies(card: &Card) -> Card {
    let mut card = card.clone();
    for printing in &mut card.printings {
        printing.owned = 0;
    }
    card
}
