//! Games and cards: the bundled layer, and the player's over it.

use crate::{
    Catalog, Error, Store,
    store::{records, set, setting},
};
use muster_card_data::{Card, CardId, Game, GameId, Pool, ScanId};
use rusqlite::{OptionalExtension, Transaction, params};
use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

/// A random token that changes with any card or game, in any process.
const STAMP: &str = "cards_stamp";
pub(crate) const BUNDLED: &str = "bundled_fingerprint";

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
            let mut insert = transaction.prepare("INSERT INTO cards VALUES (?1, ?2, 'bundled', ?3)")?;
            for pool in pools {
                let game = pool.game().id.as_str();
                transaction.execute(
                    "INSERT INTO games VALUES (?1, 'bundled', ?2)",
                    [game, &serde_json::to_string(pool.game())?],
                )?;
                for card in pool.cards() {
                    insert.execute([game, card.id.as_str(), &serde_json::to_string(card)?])?;
                }
            }
            set(transaction, BUNDLED, &fingerprint)?;
            restamp(transaction)
        })
    }

    /// Every game and card as they now stand.
    pub fn catalog(&self) -> Result<Arc<Catalog>, Error> {
        self.read(|transaction| self.catalog_in(transaction))
    }

    pub fn scan(&self, id: &ScanId) -> Result<Option<Vec<u8>>, Error> {
        self.read(|transaction| {
            Ok(transaction
                .query_row("SELECT picture FROM scans WHERE id = ?1", [id.as_str()], |row| row.get(0))
                .optional()?)
        })
    }

    pub(crate) fn catalog_in(&self, transaction: &Transaction) -> Result<Arc<Catalog>, Error> {
        let stamp = setting(transaction, STAMP)?.unwrap_or_default();
        let mut cached = self.cached.lock();
        if let Some(catalog) = cached.as_ref().filter(|catalog| catalog.stamp == stamp) {
            return Ok(catalog.clone());
        }
        // Freed first, so that two copies of every card are not held at once.
        *cached = None;
        let catalog = Catalog::new(pools(transaction)?, stamp, self.folder.index());
        Ok(cached.insert(Arc::new(catalog)).clone())
    }
}

pub(crate) fn pools(transaction: &Transaction) -> Result<Vec<Pool>, Error> {
    // A player cannot change a bundled game's manifest, so a copy of one in their layer is only an older release's.
    let sql = "SELECT manifest FROM games AS own
        WHERE layer = (SELECT min(layer) FROM games WHERE id = own.id) ORDER BY layer, id";
    let games: Vec<Game> = records(transaction, sql, [])?;
    games.into_iter().map(|game| Ok(Pool::new(game.clone(), cards_of(transaction, &game.id)?))).collect()
}

fn cards_of(transaction: &Transaction, game: &GameId) -> Result<Vec<Card>, Error> {
    // With max(), SQLite takes the other columns from that row, and 'player' sorts after 'bundled'.
    let sql = "SELECT card FROM (SELECT id, card, max(layer) FROM cards WHERE game = ?1 GROUP BY id) WHERE card IS NOT NULL ORDER BY id";
    let mut cards: Vec<Card> = records(transaction, sql, [game.as_str()])?;
    cards.shrink_to_fit();
    let mut statement = transaction.prepare_cached("SELECT card, printing, copies FROM owned WHERE game = ?1")?;
    let counts = statement.query_map([game.as_str()], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)))?;
    let counts: HashMap<(String, String), u32> = counts.collect::<Result<_, _>>()?;
    for card in cards.iter_mut().filter(|_| !counts.is_empty()) {
        for printing in &mut card.printings {
            printing.owned = counts.get(&(card.id.to_string(), printing.id.to_string())).copied().unwrap_or(0);
        }
    }
    Ok(cards)
}

/// Makes `card` what the player sees under `id`: with `None`, nothing. The player's layer holds it only where it
/// differs from the bundled one.
pub(crate) fn put_card(
    transaction: &Transaction,
    game: &GameId,
    id: &CardId,
    card: Option<&Card>,
) -> Result<(), Error> {
    let (game, id) = (game.as_str(), id.as_str());
    transaction.prepare_cached("DELETE FROM owned WHERE game = ?1 AND card = ?2")?.execute([game, id])?;
    let mut card = card.cloned();
    for printing in card.iter_mut().flat_map(|card| &mut card.printings).filter(|printing| printing.owned > 0) {
        let copies = std::mem::take(&mut printing.owned);
        transaction.prepare_cached("INSERT INTO owned VALUES (?1, ?2, ?3, ?4)")?.execute(params![
            game,
            id,
            printing.id.as_str(),
            copies
        ])?;
    }
    let json = card.as_ref().map(serde_json::to_string).transpose()?;
    let mut bundled =
        transaction.prepare_cached("SELECT card FROM cards WHERE game = ?1 AND id = ?2 AND layer = 'bundled'")?;
    if bundled.query_row([game, id], |row| row.get::<_, String>(0)).optional()? == json {
        transaction
            .prepare_cached("DELETE FROM cards WHERE game = ?1 AND id = ?2 AND layer = 'player'")?
            .execute([game, id])?;
    } else {
        transaction
            .prepare_cached("INSERT OR REPLACE INTO cards VALUES (?1, ?2, 'player', ?3)")?
            .execute(params![game, id, json])?;
    }
    Ok(())
}

pub(crate) fn put_game(transaction: &Transaction, game: &Game) -> Result<(), Error> {
    transaction.execute(
        "INSERT OR REPLACE INTO games VALUES (?1, 'player', ?2)",
        [game.id.as_str(), &serde_json::to_string(game)?],
    )?;
    Ok(())
}

pub(crate) fn restamp(transaction: &Transaction) -> Result<(), Error> {
    transaction.execute("INSERT OR REPLACE INTO settings VALUES (?1, lower(hex(randomblob(8))))", [STAMP])?;
    Ok(())
}
