//! Games and cards: the bundled layer, and the player's over it.

use crate::{
    Catalog, Error, Store,
    store::{lock, records, set, setting},
};
use muster_card_data::{Card, Game, Pool};
use rusqlite::Transaction;
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

/// A random token that changes with any card or game, in any process.
const STAMP: &str = "cards_stamp";
const BUNDLED: &str = "bundled_fingerprint";

impl Store {
    /// Makes `pools` the bundled layer, unless they are already.
    pub fn install_bundled(&self, pools: &[&Pool]) -> Result<(), Error> {
        let mut hasher = DefaultHasher::new();
        for pool in pools {
            serde_json::to_string(&(pool.game(), pool.cards()))?.hash(&mut hasher);
        }
        let fingerprint = hasher.finish().to_string();
        if self.setting(BUNDLED)?.as_ref() == Some(&fingerprint) {
            return Ok(());
        }
        self.write(|transaction| {
            transaction.execute_batch(
                "DELETE FROM games WHERE layer = 'bundled'; DELETE FROM cards WHERE layer = 'bundled'",
            )?;
            for pool in pools {
                let game = pool.game();
                transaction.execute(
                    "INSERT INTO games VALUES (?1, 'bundled', ?2)",
                    [game.id.as_str(), &serde_json::to_string(game)?],
                )?;
                put_cards(transaction, "bundled", pool.cards())?;
            }
            set(transaction, BUNDLED, &fingerprint)?;
            restamp(transaction)
        })
    }

    /// Every game and card as they now stand.
    pub fn catalog(&self) -> Result<Arc<Catalog>, Error> {
        self.read(|transaction| self.catalog_in(transaction))
    }

    /// Saves the cards that `decide` returns as the player's. No other writer comes between its look and the save.
    pub fn change_cards<T, E: From<Error>>(
        &self,
        decide: impl FnOnce(&Catalog) -> Result<(Vec<Card>, T), E>,
    ) -> Result<T, E> {
        self.write(|transaction| {
            let (cards, result) = decide(&*self.catalog_in(transaction)?)?;
            if !cards.is_empty() {
                put_cards(transaction, "player", &cards)?;
                restamp(transaction)?;
            }
            Ok(result)
        })
    }

    fn catalog_in(&self, transaction: &Transaction) -> Result<Arc<Catalog>, Error> {
        let stamp = setting(transaction, STAMP)?.unwrap_or_default();
        let mut cached = lock(&self.cached);
        if let Some(catalog) = cached.as_ref().filter(|catalog| catalog.stamp == stamp) {
            return Ok(catalog.clone());
        }
        // With max(), SQLite takes the other columns from that row, and 'player' sorts after 'bundled'.
        let games: Vec<Game> =
            records(transaction, "SELECT manifest, max(layer) FROM games GROUP BY id ORDER BY min(layer), id", [])?;
        let pool = |game: Game| {
            let cards = records(
                transaction,
                "SELECT card, max(layer) FROM cards WHERE game = ?1 GROUP BY id ORDER BY id",
                [game.id.as_str()],
            )?;
            Ok(Pool::new(game, cards))
        };
        let pools = games.into_iter().map(pool).collect::<Result<_, Error>>()?;
        Ok(cached.insert(Arc::new(Catalog::new(pools, stamp, self.folder.join("index")))).clone())
    }
}

fn put_cards(transaction: &Transaction, layer: &str, cards: &[Card]) -> Result<(), Error> {
    let mut insert = transaction.prepare_cached("INSERT OR REPLACE INTO cards VALUES (?1, ?2, ?3, ?4)")?;
    for card in cards {
        insert.execute([card.game.as_str(), card.id.as_str(), layer, &serde_json::to_string(card)?])?;
    }
    Ok(())
}

fn restamp(transaction: &Transaction) -> Result<(), Error> {
    transaction.execute("INSERT OR REPLACE INTO settings VALUES (?1, lower(hex(randomblob(8))))", [STAMP])?;
    Ok(())
}
