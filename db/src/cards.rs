//! Stores games and cards in two layers: those bundled with Muster, and the player's own, which take precedence.

pub(crate) use crate::revisions::finish_revision;

use crate::{
    Catalog, Error, Store,
    revisions::{self, Revision},
    store::set,
};
use muster_card_data::{Card, CardId, Game, GameId, Pool, ScanId};
use rusqlite::{OptionalExtension, Transaction, params};
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

pub(crate) const BUNDLED_FINGERPRINT: &str = "bundled_fingerprint";

impl Store {
    /// Replaces the bundled games and cards with `pools`. Writes nothing if they are unchanged.
    pub fn install_bundled(&self, pools: &[&Pool]) -> Result<(), Error> {
        let mut hasher = DefaultHasher::new();
        for pool in pools {
            serde_json::to_string(&(pool.game(), pool.cards()))?.hash(&mut hasher);
        }
        let fingerprint = hasher.finish().to_string();
        if self.setting(BUNDLED_FINGERPRINT)?.as_ref() == Some(&fingerprint) {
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
            set(transaction, BUNDLED_FINGERPRINT, &fingerprint)?;
            finish_revision(transaction)
        })
    }

    /// Returns the current games and cards. The catalog is cached, and updated when cards change.
    pub fn catalog(&self) -> Result<Arc<Catalog>, Error> {
        self.read(|transaction| self.catalog_in(transaction))
    }

    /// Loads a single game without caching it, which suits a short-lived process.
    pub fn catalog_of(&self, game: &GameId) -> Result<Catalog, Error> {
        self.read(|transaction| self.load_catalog(transaction, None, Some(game)))
    }

    fn load_catalog(
        &self,
        transaction: &Transaction,
        earlier: Option<Arc<Catalog>>,
        only: Option<&GameId>,
    ) -> Result<Catalog, Error> {
        let catalog = Catalog::load(transaction, earlier, only, self.folder.index())?;
        self.note_damage_in(transaction, &catalog)?;
        Ok(catalog)
    }

    pub fn scan(&self, id: &ScanId) -> Result<Option<Vec<u8>>, Error> {
        self.read(|transaction| {
            Ok(transaction
                .query_row("SELECT picture FROM scans WHERE id = ?1", [id.as_str()], |row| {
                    row.get(0)
                })
                .optional()?)
        })
    }

    pub(crate) fn catalog_in(&self, transaction: &Transaction) -> Result<Arc<Catalog>, Error> {
        // Locked before the first read, so that a new transaction sees nothing older than what is cached.
        let mut cached = self.cached.lock();
        let latest = Revision::latest(transaction)?;
        if latest.has_pending_changes {
            // No revision stands for these cards yet, so they cannot be cached.
            return Ok(Arc::new(self.load_catalog(transaction, cached.clone(), None)?));
        }
        if let Some(catalog) = cached.as_ref().filter(|catalog| catalog.revision == latest) {
            return Ok(catalog.clone());
        }
        let catalog = self.load_catalog(transaction, cached.take(), None)?;
        Ok(cached.insert(Arc::new(catalog)).clone())
    }
}

/// Stores `card` under `id`, or deletes that card if it is `None`. The player's layer gets a row only if the result
/// differs from the bundled card.
pub(crate) fn put_card(
    transaction: &Transaction,
    game: &GameId,
    id: &CardId,
    card: Option<&Card>,
) -> Result<(), Error> {
    revisions::note(transaction, game, Some(id))?;
    let game = game.as_str();
    let id = id.as_str();
    transaction
        .prepare_cached("DELETE FROM owned WHERE game = ?1 AND card = ?2")?
        .execute([game, id])?;
    let mut card = card.cloned();
    for printing in card
        .iter_mut()
        .flat_map(|card| &mut card.printings)
        .filter(|printing| printing.owned > 0)
    {
        let copies = std::mem::take(&mut printing.owned);
        transaction
            .prepare_cached("INSERT INTO owned VALUES (?1, ?2, ?3, ?4)")?
            .execute(params![game, id, printing.id.as_str(), copies])?;
    }
    let json = card.as_ref().map(serde_json::to_string).transpose()?;
    let mut bundled =
        transaction.prepare_cached("SELECT card FROM cards WHERE game = ?1 AND id = ?2 AND layer = 'bundled'")?;
    let bundled = bundled
        .query_row([game, id], |row| Ok(row.get_ref(0)?.as_bytes()?.to_vec()))
        .optional()?;
    if bundled.as_deref() == json.as_deref().map(str::as_bytes) {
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
    revisions::note(transaction, &game.id, None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::packs;

    #[test]
    fn a_catalog_keeps_nothing_of_a_transaction_that_was_rolled_back() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let other = Store::open(folder.path()).unwrap();
        let pool = &packs::of(&GameId::new("wargame")).unwrap().pool;
        store.install_bundled(&[pool]).unwrap();
        let game = &pool.game().id;
        let has = |catalog: &Catalog, card: &Card| catalog.pools()[0].get(&card.id).is_some();

        for (cards, is_finished) in pool.cards().chunks(2).zip([true, false]) {
            let rolled_back = store.write(|transaction| {
                put_card(transaction, game, &cards[0].id, None)?;
                if is_finished {
                    finish_revision(transaction)?;
                }
                assert!(!has(&*store.catalog_in(transaction)?, &cards[0]));
                Err::<(), _>(Error::Busy)
            });
            assert!(rolled_back.is_err());
            // This revision gets the number of the one that was rolled back.
            other
                .write(|transaction| {
                    put_card(transaction, game, &cards[1].id, None).and_then(|()| finish_revision(transaction))
                })
                .unwrap();
            let catalog = store.catalog().unwrap();
            assert!(has(&catalog, &cards[0]) && !has(&catalog, &cards[1]));
        }
    }
}
