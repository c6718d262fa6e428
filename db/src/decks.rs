//! Saved decks. Every version is kept, and a deleted deck lies in the bin.

use crate::{Error, Store};
use muster_card_data::{Deck, text::fold};
use rusqlite::{OptionalExtension, Transaction, params};

pub type DeckId = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredDeck {
    pub id: DeckId,
    pub revision: u32,
    /// In local time, to the minute.
    pub saved_at: String,
    pub deck: Deck,
}

const VERSIONS: &str = "SELECT id, own.revision, strftime('%Y-%m-%d %H:%M', saved_at, 'unixepoch', 'localtime'), list
    FROM decks JOIN deck_versions AS own ON deck = id";

impl Store {
    pub fn decks(&self) -> Result<Vec<StoredDeck>, Error> {
        self.read(|transaction| {
            select(transaction, "NOT deleted AND own.revision = decks.revision ORDER BY name_key", [])
        })
    }

    pub fn binned_decks(&self) -> Result<Vec<StoredDeck>, Error> {
        self.read(|transaction| {
            select(transaction, "deleted AND own.revision = decks.revision ORDER BY saved_at DESC", [])
        })
    }

    pub fn deck(&self, id: DeckId) -> Result<StoredDeck, Error> {
        self.read(|transaction| current(transaction, id))
    }

    /// The version `latest` and those before it, newest first.
    pub fn deck_versions(&self, id: DeckId, latest: u32, limit: u32) -> Result<Vec<StoredDeck>, Error> {
        let wanted = "NOT deleted AND id = ?1 AND own.revision <= ?2 ORDER BY own.revision DESC LIMIT ?3";
        self.read(|transaction| select(transaction, wanted, [id, latest, limit]))
    }

    pub fn create_deck(&self, deck: &Deck) -> Result<StoredDeck, Error> {
        self.write(|transaction| match namesake(transaction, deck)? {
            Some(_) => Err(Error::NameTaken(deck.name.clone())),
            None => insert(transaction, deck),
        })
    }

    /// Saves `deck` as the next version of the deck of that name, or as a new deck.
    pub fn put_deck(&self, deck: &Deck) -> Result<StoredDeck, Error> {
        self.write(|transaction| match namesake(transaction, deck)? {
            Some((id, revision)) => add_version(transaction, id, revision + 1, deck),
            None => insert(transaction, deck),
        })
    }

    /// Saves what `decide` makes of the stored deck; no other writer comes between its look and the save.
    pub fn update_deck<E>(
        &self,
        id: DeckId,
        decide: impl FnOnce(&StoredDeck) -> Result<Deck, E>,
    ) -> Result<Result<StoredDeck, E>, Error> {
        self.write(|transaction| {
            let stored = current(transaction, id)?;
            let deck = match decide(&stored) {
                Ok(deck) if deck != stored.deck => deck,
                unchanged => return Ok(unchanged.map(|_| stored)),
            };
            if namesake(transaction, &deck)?.is_some_and(|(other, _)| other != id) {
                return Err(Error::NameTaken(deck.name));
            }
            add_version(transaction, id, stored.revision + 1, &deck).map(Ok)
        })
    }

    /// Puts the deck in the bin.
    pub fn delete_deck(&self, id: DeckId) -> Result<(), Error> {
        self.write(|transaction| {
            let changed = transaction.execute("UPDATE decks SET deleted = 1 WHERE id = ?1 AND NOT deleted", [id])?;
            if changed == 0 { Err(Error::NoSuchDeck) } else { Ok(()) }
        })
    }

    /// Takes a deck out of the bin, under `name`.
    pub fn undelete_deck(&self, id: DeckId, name: &str) -> Result<(), Error> {
        self.write(|transaction| {
            let binned = select(transaction, "deleted AND own.revision = decks.revision AND id = ?1", [id])?.pop();
            let StoredDeck { revision, mut deck, .. } = binned.ok_or(Error::NoSuchDeck)?;
            if std::mem::replace(&mut deck.name, name.to_owned()) != name {
                add_version(transaction, id, revision + 1, &deck)?;
            }
            if namesake(transaction, &deck)?.is_some() {
                return Err(Error::NameTaken(deck.name));
            }
            Ok(transaction.execute("UPDATE decks SET deleted = 0 WHERE id = ?1", [id]).map(drop)?)
        })
    }

    /// Removes a deck that is in the bin for good, with all its versions.
    pub fn purge_deck(&self, id: DeckId) -> Result<(), Error> {
        self.write(|transaction| {
            transaction.execute(
                "DELETE FROM deck_versions WHERE deck = (SELECT id FROM decks WHERE id = ?1 AND deleted)",
                [id],
            )?;
            Ok(transaction.execute("DELETE FROM decks WHERE id = ?1 AND deleted", [id]).map(drop)?)
        })
    }
}

fn select(
    transaction: &Transaction,
    wanted: &str,
    parameters: impl rusqlite::Params,
) -> Result<Vec<StoredDeck>, Error> {
    let mut statement = transaction.prepare_cached(&format!("{VERSIONS} WHERE {wanted}"))?;
    let rows = statement.query_map(parameters, |row| <(DeckId, u32, String, String)>::try_from(row))?;
    rows.map(|row| {
        let (id, revision, saved_at, list) = row?;
        Ok(StoredDeck { id, revision, saved_at, deck: serde_json::from_str(&list)? })
    })
    .collect()
}

fn current(transaction: &Transaction, id: DeckId) -> Result<StoredDeck, Error> {
    select(transaction, "NOT deleted AND own.revision = decks.revision AND id = ?1", [id])?
        .pop()
        .ok_or(Error::NoSuchDeck)
}

fn namesake(transaction: &Transaction, deck: &Deck) -> Result<Option<(DeckId, u32)>, Error> {
    let sql = "SELECT id, revision FROM decks WHERE game = ?1 AND name_key = ?2 AND NOT deleted";
    Ok(transaction
        .query_row(sql, [deck.game.as_str(), &fold(&deck.name)], |row| Ok((row.get(0)?, row.get(1)?)))
        .optional()?)
}

fn insert(transaction: &Transaction, deck: &Deck) -> Result<StoredDeck, Error> {
    let sql = "INSERT INTO decks (game, name_key, revision) VALUES (?1, ?2, 0) RETURNING id";
    let id = transaction.query_row(sql, [deck.game.as_str(), &fold(&deck.name)], |row| row.get(0))?;
    add_version(transaction, id, 1, deck)
}

pub(crate) fn add_version(
    transaction: &Transaction,
    id: DeckId,
    revision: u32,
    deck: &Deck,
) -> Result<StoredDeck, Error> {
    transaction.execute(
        "UPDATE decks SET revision = ?2, name_key = ?3 WHERE id = ?1",
        params![id, revision, fold(&deck.name)],
    )?;
    let sql = "INSERT INTO deck_versions (deck, revision, list) VALUES (?1, ?2, ?3)";
    transaction.execute(sql, params![id, revision, serde_json::to_string(deck)?])?;
    select(transaction, "id = ?1 AND own.revision = ?2", [id, revision])?.pop().ok_or(Error::NoSuchDeck)
}
