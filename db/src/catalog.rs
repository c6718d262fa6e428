//! Every game and card at one moment.

use crate::{Error, search::TextIndex};
use muster_card_data::{Card, GameId, Pool};
use std::{path::PathBuf, sync::OnceLock};

pub struct Catalog {
    pools: Vec<Pool>,
    pub(crate) stamp: String,
    index_folder: PathBuf,
    index: OnceLock<TextIndex>,
}

impl Catalog {
    pub(crate) fn new(pools: Vec<Pool>, stamp: String, index_folder: PathBuf) -> Self {
        Self { pools, stamp, index_folder, index: OnceLock::new() }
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

    /// Opened, or built, by the first search.
    pub(crate) fn index(&self) -> Result<&TextIndex, Error> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let index = TextIndex::open(self, &self.index_folder)?;
        Ok(self.index.get_or_init(|| index))
    }
}
