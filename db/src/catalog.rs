//! The catalog: an in-memory copy of every game and card, which is updated by reloading only the cards that changed.

use crate::{
    DamagedRecord, Error,
    loading::{self, Loaded},
    revisions::Revision,
    search::{GameIndex, SearchTables},
};
use muster_card_data::{Card, CardId, Game, GameId, Pool};
use rusqlite::Transaction;
use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

/// Inserting or removing a card shifts all later ones. With more changed cards than this, it is quicker to reload the
/// whole game.
const MAX_CHANGED: u32 = 500;

/// Every game and card as they were at one moment, ready to be searched.
pub struct Catalog {
    pub(crate) revision: Revision,
    /// Each pool's cards are sorted by id.
    pools: Vec<Pool>,
    /// The search index of each pool, in the same order.
    indexes: Vec<GameIndex>,
    damaged: Vec<DamagedRecord>,
    index_folder: PathBuf,
}

/// All that a catalog holds of one game.
struct LoadedGame {
    pool: Pool,
    index: GameIndex,
    damaged: BTreeSet<CardId>,
}

impl Catalog {
    /// Returns each game with its cards, the bundled games first.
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

    /// Fails if the game or one of these cards is damaged, because overwriting it would lose what a repair could
    /// recover.
    pub fn check_undamaged<'a>(&self, game: &GameId, cards: impl IntoIterator<Item = &'a CardId>) -> Result<(), Error> {
        let cards = cards
            .into_iter()
            .map(|card| DamagedRecord::Card(game.clone(), card.clone()));
        let mut records = [DamagedRecord::Game(game.clone())].into_iter().chain(cards);
        match records.find(|record| self.damaged.contains(record)) {
            Some(record) => Err(Error::DamagedRecord(record)),
            None => Ok(()),
        }
    }

    /// Returns one game, or all, each with its search index. An index is loaded or built on first use.
    pub(crate) fn searchable(&self, game: Option<&GameId>) -> Result<Vec<(&Pool, &SearchTables)>, Error> {
        let all = self.pools.iter().zip(&self.indexes);
        let chosen = all.filter(|(pool, _)| game.is_none_or(|game| pool.game().id == *game));
        chosen
            .map(|(pool, index)| Ok((pool, index.tables(pool, &self.index_folder)?)))
            .collect()
    }

    /// Loads the game `only`, or else all games. Whatever has not changed since `earlier` is reused.
    pub(crate) fn load(
        transaction: &Transaction,
        earlier: Option<Arc<Self>>,
        only: Option<&GameId>,
        index_folder: PathBuf,
    ) -> Result<Self, Error> {
        let revision = Revision::latest(transaction)?;
        let mut kept = match earlier {
            Some(earlier) if earlier.revision.leads_to(&revision, transaction)? => {
                earlier.updated_games(transaction)?
            }
            // Dropped first, so that two copies of every card are not held at once.
            other => {
                drop(other);
                Vec::new()
            }
        };
        let mut catalog = Self {
            revision,
            pools: Vec::new(),
            indexes: Vec::new(),
            damaged: Vec::new(),
            index_folder,
        };
        for (id, game) in loading::games(transaction)? {
            if only.is_some_and(|only| *only != id) {
                continue;
            }
            let Ok(game) = game else {
                catalog.damaged.push(DamagedRecord::Game(id));
                continue;
            };
            let known = kept
                .iter()
                .position(|loaded| loaded.pool.game().id == id)
                .map(|at| kept.swap_remove(at));
            let loaded = match known.filter(|loaded| *loaded.pool.game() == game) {
                Some(loaded) => loaded,
                None => LoadedGame::load(transaction, game)?,
            };
            catalog.pools.push(loaded.pool);
            catalog.indexes.push(loaded.index);
            catalog.damaged.extend(
                loaded
                    .damaged
                    .into_iter()
                    .map(|card| DamagedRecord::Card(id.clone(), card)),
            );
        }
        Ok(catalog)
    }

    /// Applies the latest changes to each game that has only a few, and leaves out the other games. The changes are
    /// made in place if this is the only reference to the catalog, and otherwise to a copy.
    fn updated_games(self: Arc<Self>, transaction: &Transaction) -> Result<Vec<LoadedGame>, Error> {
        let earlier = Arc::try_unwrap(self).unwrap_or_else(|shared| shared.copy());
        let mut games = Vec::new();
        for (pool, index) in earlier.pools.into_iter().zip(earlier.indexes) {
            let game = pool.game().id.clone();
            let Some(changed) = earlier.revision.changed_since(transaction, &game, MAX_CHANGED)? else {
                continue;
            };
            let damaged = earlier.damaged.iter().filter_map(|record| match record {
                DamagedRecord::Card(own, card) if *own == game => Some(card.clone()),
                _ => None,
            });
            let mut loaded = LoadedGame {
                pool,
                index,
                damaged: damaged.collect(),
            };
            for id in changed {
                let Loaded { mut cards, damaged } = loading::one_card(transaction, &game, &id)?;
                loaded.put(&id, cards.pop());
                loaded.damaged.remove(&id);
                loaded.damaged.extend(damaged.into_iter().map(|(id, _)| id));
            }
            games.push(loaded);
        }
        Ok(games)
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

impl LoadedGame {
    fn load(transaction: &Transaction, game: Game) -> Result<Self, Error> {
        let Loaded { cards, damaged } = loading::all_cards(transaction, &game.id)?;
        let damaged = damaged.into_iter().map(|(id, _)| id).collect();
        Ok(Self {
            pool: Pool::new(game, cards),
            index: GameIndex::default(),
            damaged,
        })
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
