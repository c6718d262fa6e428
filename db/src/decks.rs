//! Saved decks. Every version is kept, and a save must name the version that it replaces.

use crate::{Error, Store};
use muster_card_data::{Deck, text::fold};
use rusqlite::{OptionalExtension, Transaction, params};

pub type DeckId = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredDeck {
    pub id: DeckId,
    pub revision: u32,
    pub deck: Deck,
}

const CURRENT: &str = "SELECT id, decks.revision, list FROM decks
    JOIN deck_versions ON deck = id AND deck_versions.revision = decks.revision WHERE NOT deleted";

impl Store {
    pub fn decks(&self) -> Result<Vec<StoredDeck>, Error> {
        self.read(|transaction| current(transaction, "ORDER BY name_key", []))
    }

    pub fn deck(&self, id: DeckId) -> Result<StoredDeck, Error> {
        self.read(|transaction| current(transaction, "AND id = ?1", [id])?.pop().ok_or(Error::NoSuchDeck))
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

    /// Fails with [`Error::Conflict`] unless `revision` is still the latest.
    pub fn update_deck(&self, id: DeckId, revision: u32, deck: &Deck) -> Result<StoredDeck, Error> {
        self.write(|transaction| {
            let stored = current(transaction, "AND id = ?1", [id])?.pop().ok_or(Error::NoSuchDeck)?;
            if stored.deck == *deck {
                return Ok(stored);
            }
            if stored.revision != revision {
                return Err(Error::Conflict);
            }
            if namesake(transaction, deck)?.is_some_and(|(other, _)| other != id) {
                return Err(Error::NameTaken(deck.name.clone()));
            }
            add_version(transaction, id, revision + 1, deck)
        })
    }

    /// Takes the deck off the list. Its versions stay in the database.
    pub fn delete_deck(&self, id: DeckId) -> Result<(), Error> {
        self.write(|transaction| {
            Ok(transaction.execute("UPDATE decks SET deleted = 1 WHERE id = ?1", [id]).map(drop)?)
        })
    }
}

fn current(transaction: &Transaction, rest: &str, parameters: impl rusqlite::Params) -> Result<Vec<StoredDeck>, Error> {
    let mut statement = transaction.prepare_cached(&format!("{CURRENT} {rest}"))?;
    let rows = statement.query_map(parameters, |row| Ok((row.get(0)?, row.get(1)?, row.get::<_, String>(2)?)))?;
    rows.map(|row| {
        let (id, revision, list) = row?;
        Ok(StoredDeck { id, revision, deck: serde_json::from_str(&list)? })
    })
    .collect()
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

fn add_version(transaction: &Transaction, id: DeckId, revision: u32, deck: &Deck) -> Result<StoredDeck, Error> {
    transaction.execute(
        "UPDATE decks SET revision = ?2, name_key = ?3 WHERE id = ?1",
        params![id, revision, fold(&deck.name)],
    )?;
    let sql = "INSERT INTO deck_versions (deck, revision, list) VALUES (?1, ?2, ?3)";
    transaction.execute(sql, params![id, revision, serde_json::to_string(deck)?])?;
    Ok(StoredDeck { id, revision, deck: deck.clone() })
}
