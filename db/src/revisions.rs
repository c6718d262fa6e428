//! Tracks which cards have changed since a catalog was loaded, whether this process or another changed them.

use crate::Error;
use muster_card_data::{CardId, GameId};
use rusqlite::{Transaction, params};

/// A setting that holds a random token. It changes when cards are replaced without a note of which.
const STAMP: &str = "cards_stamp";

/// Identifies one state of all cards and games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    stamp: String,
    number: i64,
    token: String,
    /// Cards have been written since, in a transaction that has yet to call [`finish_revision`].
    pub has_pending_changes: bool,
}

impl Revision {
    pub fn latest(transaction: &Transaction) -> Result<Self, Error> {
        let sql = "SELECT coalesce((SELECT value FROM settings WHERE key = ?1), ''), latest,
                coalesce((SELECT token FROM revisions WHERE number = latest), ''),
                EXISTS (SELECT 1 FROM card_revisions WHERE revision > latest)
            FROM (SELECT coalesce(max(number), 0) AS latest FROM revisions)";
        Ok(transaction.prepare_cached(sql)?.query_row([STAMP], |row| {
            Ok(Self {
                stamp: row.get(0)?,
                number: row.get(1)?,
                token: row.get(2)?,
                has_pending_changes: row.get(3)?,
            })
        })?)
    }

    /// Whether every change between this and `latest` has been noted.
    pub fn leads_to(&self, latest: &Self, transaction: &Transaction) -> Result<bool, Error> {
        let sql = "SELECT coalesce((SELECT token FROM revisions WHERE number = ?1), '')";
        let token: String = transaction
            .prepare_cached(sql)?
            .query_row([self.number], |row| row.get(0))?;
        Ok(self.stamp == latest.stamp && self.token == token)
    }

    /// The game's cards that have changed since, or `None` if there are more than `most`.
    pub fn changed_since(
        &self,
        transaction: &Transaction,
        game: &GameId,
        most: u32,
    ) -> Result<Option<Vec<CardId>>, Error> {
        let sql = "SELECT card FROM card_revisions INDEXED BY cards_by_revision
            WHERE revision > ?1 AND game = ?2 AND card != '' LIMIT ?3";
        let mut statement = transaction.prepare_cached(sql)?;
        let ids = statement.query_map(params![self.number, game.as_str(), most + 1], |row| {
            row.get::<_, String>(0)
        })?;
        let ids: Vec<CardId> = ids.map(|id| id.map(CardId::new)).collect::<Result<_, _>>()?;
        Ok(if ids.len() > most as usize { None } else { Some(ids) })
    }
}

/// Notes that a card, or with `None` the game's manifest, changes in the next revision.
pub(crate) fn note(transaction: &Transaction, game: &GameId, card: Option<&CardId>) -> Result<(), Error> {
    let sql =
        "INSERT OR REPLACE INTO card_revisions VALUES (?1, ?2, coalesce((SELECT max(number) FROM revisions), 0) + 1)";
    transaction
        .prepare_cached(sql)?
        .execute([game.as_str(), card.map_or("", CardId::as_str)])?;
    Ok(())
}

/// Must be called at the end of every write to cards or games. If the changed cards were recorded with [`note`],
/// catalogs reload just those. Otherwise they reload everything.
pub(crate) fn finish_revision(transaction: &Transaction) -> Result<(), Error> {
    let latest = Revision::latest(transaction)?;
    if latest.has_pending_changes {
        transaction.execute(
            "INSERT INTO revisions VALUES (?1, lower(hex(randomblob(8))))",
            [latest.number + 1],
        )?;
    } else {
        transaction.execute(
            "INSERT OR REPLACE INTO settings VALUES (?1, lower(hex(randomblob(8))))",
            [STAMP],
        )?;
    }
    Ok(())
}
