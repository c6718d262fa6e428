//! Every game and card at one moment, and how that is brought up to date.

use crate::{
    DamagedRecord, Error,
    loading::{self, Loaded},
    revisions::Revision,
    search::{GameIndex, Tables},
};
use muster_card_data::{Card, CardId, Game, GameId, Pool};
use rusqlite::Transaction;
use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

/// Each changed card moves the others along. Past this many, it is quicker to load the whole game.
const MAX_CHANGED: u32 = 500;

pub struct Catalog {
    pub(crate) revision: Revision,
    /// In each, the cards are in order of id.
    pools: Vec<Pool>,
    /// One for each pool.
    indexes: Vec<GameIndex>,
    damaged: Vec<DamagedRecord>,
    index_folder: PathBuf,
}

/// All that a catalog holds of one game.
struct Holding {
    pool: Pool,
    index: GameIndex,
    damaged: BTreeSet<CardId>,
}

impl Catalog {
    /// The bundled games first.
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    pub fn pool(&self, game: &GameId) -> Option<&Pool> {
        self.pools.iter().find(|pool| pool.game().id == *game)
    }

    /// The games and cards that are left out because their rows cannot be read.
    pub fn damaged(&self) -> &[DamagedRecord] {
        &self.damaged
    }

    /// Fails if the game, or one of these cards of it, is damaged. To write over it would lose what a repair brings back.
    pub fn check_undamaged<'a>(&self, game: &GameId, cards: impl IntoIterator<Item = &'a CardId>) -> Result<(), Error> {
        let cards = cards.into_iter().map(|card| DamagedRecord::Card(game.clone(), card.clone()));
        let mut records = [DamagedRecord::Game(game.clone())].into_iter().chain(cards);
        match records.find(|record| self.damaged.contains(record)) {
            Some(record) => Err(Error::DamagedRecord(record)),
            None => Ok(()),
        }
    }

    /// One game, or all, with what it takes to search them. That is opened or built by the first search of each.
    pub(crate) fn searchable(&self, game: Option<&GameId>) -> Result<Vec<(&Pool, &Tables)>, Error> {
        let all = self.pools.iter().zip(&self.indexes);
        let chosen = all.filter(|(pool, _)| game.is_none_or(|game| pool.game().id == *game));
        chosen.map(|(pool, index)| Ok((pool, index.tables(pool, &self.index_folder)?))).collect()
    }

    /// A catalog of `only` one game, or of all. What has not changed since `earlier` is taken over from it.
    pub(crate) fn load(
        transaction: &Transaction,
        earlier: Option<Arc<Self>>,
        only: Option<&GameId>,
        index_folder: PathBuf,
    ) -> Result<Self, Error> {
        let revision = Revision::latest(transaction)?;
        let mut kept = match earlier {
            Some(earlier) if earlier.revision.leads_to(&revision, transaction)? => earlier.caught_up(transaction)?,
            // Dropped first, so that two copies of every card are not held at once.
            other => {
                drop(other);
                Vec::new()
            }
        };
        let mut catalog = Self { revision, pools: Vec::new(), indexes: Vec::new(), damaged: Vec::new(), index_folder };
        for (id, game) in loading::games(transaction)? {
            if only.is_some_and(|only| *only != id) {
                continue;
            }
            let Ok(game) = game else {
                catalog.damaged.push(DamagedRecord::Game(id));
                continue;
            };
            let known = kept.iter().position(|holding| holding.pool.game().id == id).map(|at| kept.swap_remove(at));
            let holding = match known.filter(|holding| *holding.pool.game() == game) {
                Some(holding) => holding,
                None => Holding::load(transaction, game)?,
            };
            catalog.pools.push(holding.pool);
            catalog.indexes.push(holding.index);
            catalog.damaged.extend(holding.damaged.into_iter().map(|card| DamagedRecord::Card(id.clone(), card)));
        }
        Ok(catalog)
    }

    /// The games in which few cards have changed, with those changes made. If nobody else holds this catalog, they are
    /// made in place. Otherwise each game that changes is copied first.
    fn caught_up(self: Arc<Self>, transaction: &Transaction) -> Result<Vec<Holding>, Error> {
        let earlier = Arc::try_unwrap(self).unwrap_or_else(|shared| shared.copy());
        let mut holdings = Vec::new();
        for (pool, index) in earlier.pools.into_iter().zip(earlier.indexes) {
            let game = pool.game().id.clone();
            let Some(changed) = earlier.revision.changed_since(transaction, &game, MAX_CHANGED)? else { continue };
            let damaged = earlier.damaged.iter().filter_map(|record| match record {
                DamagedRecord::Card(own, card) if *own == game => Some(card.clone()),
                _ => None,
            });
            let mut holding = Holding { pool, index, damaged: damaged.collect() };
            for id in changed {
                let Loaded { mut cards, damaged } = loading::one_card(transaction, &game, &id)?;
                holding.put(&id, cards.pop());
                holding.damaged.remove(&id);
                holding.damaged.extend(damaged.into_iter().map(|(id, _)| id));
            }
            holdings.push(holding);
        }
        Ok(holdings)
    }

    fn copy(&self) -> Self {
        Self {
            revision: self.revision.clone(),
            pools: self.pools.clone(),
            indexes: self.indexes.clone(),
            damaged: self.damaged.clone(),
            index_folder: self.index_folder.clone(),
        }
    }
}

impl Holding {
    fn load(transaction: &Transaction, game: Game) -> Result<Self, Error> {
        let Loaded { cards, damaged } = loading::all_cards(transaction, &game.id)?;
        let damaged = damaged.into_iter().map(|(id, _)| id).collect();
        Ok(Self { pool: Pool::new(game, cards), index: GameIndex::default(), damaged })
    }

    fn put(&mut self, id: &CardId, card: Option<Card>) {
        match (self.pool.cards().binary_search_by(|card| card.id.cmp(id)), card) {
            (Ok(place), Some(card)) => {
                self.index.update(place, Some(&self.pool.cards()[place]), Some(&card));
                self.pool.replace(place, card);
            }
            (Ok(place), None) => {
                self.index.update(place, Some(&self.pool.cards()[place]), None);
                self.pool.remove(place);
            }
            (Err(place), Some(card)) => {
                self.index.update(place, None, Some(&card));
                self.pool.insert(place, card);
            }
            (Err(_), None) => {}
        }
    }
}
