//! Every game and card at one moment.

use crate::{Error, search::Tables};
use muster_card_data::{Card, GameId, Pool};
use parking_lot::Mutex;
use std::{path::PathBuf, sync::OnceLock};

pub struct Catalog {
    pools: Vec<Pool>,
    pub(crate) stamp: String,
    index_folder: PathBuf,
    tables: OnceLock<Tables>,
    /// Held while the tables are made, so that they are made once.
    making: Mutex<()>,
}

impl Catalog {
    pub(crate) fn new(pools: Vec<Pool>, stamp: String, index_folder: PathBuf) -> Self {
        Self { pools, stamp, index_folder, tables: OnceLock::new(), making: Mutex::new(()) }
    }

    /// The bundled games first.
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    pub fn pool(&self, game: &GameId) -> Option<&Pool> {
        self.pools.iter().find(|pool| pool.game().id == *game)
    }

    /// Every card, in the order by which the index numbers them.
    pub(crate) fn cards(&self) -> impl Iterator<Item = (&Pool, &Card)> {
        self.pools.iter().flat_map(|pool| pool.cards().iter().map(move |card| (pool, card)))
    }

    /// The card of this number, with its game's pool.
    pub(crate) fn card(&self, mut number: usize) -> Option<(&Pool, &Card)> {
        for pool in &self.pools {
            match pool.cards().get(number) {
                Some(card) => return Some((pool, card)),
                None => number -= pool.cards().len(),
            }
        }
        None
    }

    /// Opened, or built, by the first search.
    pub(crate) fn tables(&self) -> Result<&Tables, Error> {
        let _making = self.making.lock();
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let tables = Tables::open(self, &self.index_folder)?;
        Ok(self.tables.get_or_init(|| tables))
    }
}
