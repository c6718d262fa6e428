//! Cards from photographs: getting the reading model, teaching layouts, and reading, reviewing and adding a batch.

mod adding;
mod batch;
mod model;
mod reading;
mod teaching;
mod worker;

pub use batch::{Batch, BatchCard, Progress, Status};
pub use model::ModelState;
pub use muster_scanner::{Area, Layout, NAME, Photograph, Reading, Values};
pub use reading::{ScanReport, ScannedCard};
pub use teaching::Taught;

use muster_card_data::{GameId, ScanId};
use muster_db::Store;
use muster_model::{Failure, FailureKind};
use muster_scanner::Thumbnail;
use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// What the work on photographs needs. It is shared with the threads that do that work in the background.
pub(crate) struct PhotoReader {
    store: Arc<Store>,
    data_folder: PathBuf,
    download: Mutex<model::Download>,
    /// Those of the cards' scans. A scan that is no readable picture has `None`.
    thumbnails: Mutex<HashMap<ScanId, Option<Arc<Thumbnail>>>>,
    workers: Mutex<BTreeMap<GameId, worker::State>>,
    /// It is held while a layout is learnt and stored.
    learning: Mutex<()>,
    /// It is held while a card of a batch is looked up and changed.
    reviewing: Mutex<()>,
}

impl PhotoReader {
    pub fn new(store: Arc<Store>, data_folder: PathBuf) -> Arc<Self> {
        Arc::new(Self {
            store,
            data_folder,
            download: Mutex::default(),
            thumbnails: Mutex::default(),
            workers: Mutex::default(),
            learning: Mutex::default(),
            reviewing: Mutex::default(),
        })
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn scanner_failure(error: muster_scanner::Error) -> Failure {
    let is_models = matches!(error, muster_scanner::Error::Model(_));
    Failure::new(
        if is_models {
            FailureKind::Unavailable
        } else {
            FailureKind::BadInput
        },
        error,
    )
}

/// Says which file a failure is about.
fn in_file(name: &str) -> impl Fn(muster_scanner::Error) -> Failure {
    move |error| {
        let mut failure = scanner_failure(error);
        failure.message = format!("{name}: {}", failure.message);
        failure
    }
}
