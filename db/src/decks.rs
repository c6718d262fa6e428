//! Saved decks. Every version is kept, and a deleted deck lies in the bin.
//!
//! A list of decks or versions leaves out any that is damaged. Asking for that one alone gives an error that names it.

use crate::{
    Error, Store,
    damage::{Table, text},
};
use muster_card_data::{CardId, Deck, GameId, text::fold};
use rusqlite::{OptionalExtension, Params, Row, Transaction, params};

pub type DeckId = u32;

/// One version of a saved deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredDeck {
    pub id: DeckId,
    pub revision: u32,
    /// When this version was saved, in local time, to the minute.
    pub saved_at: String,
    pub deck: Deck,
}

/// A deck's id, game and name, which are available even if its list of cards is damaged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckName {
    pub id: DeckId,
    pub game: GameId,
    pub name: String,
}

const VERSIONS: &str = "SELECT own.rowid, deck, own.revision AS revision, list,
    strftime('%Y-%m-%d %H:%M', saved_at, 'unixepoch', 'localtime') AS local_time
    FROM decks JOIN deck_versions AS own ON deck = id";
const LATEST: &str = "own.revision = decks.revision";
/// What `deck_cards` has for a name that was not known when its deck was saved.
const UNKNOWN_CARD: &str = "";

impl Store {
    pub fn decks(&self) -> Result<Vec<StoredDeck>, Error> {
        let wanted = format!("NOT deleted AND {LATEST} ORDER BY name_key, id");
        self.read(|transaction| self.readable_decks(transaction, &wanted, [], u32::MAX))
    }

    /// The decks that were saved last, the latest first.
    pub fn recent_decks(&self, limit: u32) -> Result<Vec<StoredDeck>, Error> {
        let wanted = format!("NOT deleted AND {LATEST} ORDER BY saved_at DESC, id DESC");
        self.read(|transaction| self.readable_decks(transaction, &wanted, [], limit))
    }

    pub fn binned_decks(&self) -> Result<Vec<StoredDeck>, Error> {
        let wanted = format!("deleted AND {LATEST} ORDER BY saved_at DESC");
        self.read(|transaction| self.readable_decks(transaction, &wanted, [], u32::MAX))
    }

    pub fn deck(&self, id: DeckId) -> Result<StoredDeck, Error> {
        self.read(|transaction| self.current(transaction, id))
    }

    pub fn binned_deck(&self, id: DeckId) -> Result<Option<StoredDeck>, Error> {
        self.read(|transaction| self.binned(transaction, id))
    }

    pub fn deck_version(&self, id: DeckId, revision: u32) -> Result<Option<StoredDeck>, Error> {
        let wanted = "NOT deleted AND id = ?1 AND own.revision = ?2";
        self.read(|transaction| self.one_deck(transaction, wanted, [id, revision]))
    }

    /// The version `latest` and those before it, newest first.
    pub fn deck_versions(&self, id: DeckId, latest: u32, limit: u32) -> Result<Vec<StoredDeck>, Error> {
        let wanted = "NOT deleted AND id = ?1 AND own.revision <= ?2 ORDER BY own.revision DESC";
        self.read(|transaction| self.readable_decks(transaction, wanted, [id, latest], limit))
    }

    /// Lists the names of all decks that are not in the bin.
    pub fn deck_names(&self) -> Result<Vec<DeckName>, Error> {
        self.read(|transaction| names(transaction, "ORDER BY name_key, id", []))
    }

    /// The decks of this name, whatever its case and accents. Each game has one at most.
    pub fn decks_called(&self, name: &str) -> Result<Vec<DeckName>, Error> {
        self.read(|transaction| names(transaction, "AND name_key = ?1 ORDER BY id", [fold(name)]))
    }

    /// Returns the game's decks that hold a card for which `is_wanted` is true, or a card that was unknown when the
    /// deck was saved. They are sorted by name.
    pub fn decks_holding(&self, game: &GameId, is_wanted: impl Fn(&CardId) -> bool) -> Result<Vec<StoredDeck>, Error> {
        self.read(|transaction| {
            let mut cards = cards_in_decks(transaction, game)?;
            cards.retain(|card| card.as_str() == UNKNOWN_CARD || is_wanted(card));
            let wanted = format!(
                "id IN (SELECT deck FROM deck_cards WHERE game = ?1 AND card IN (SELECT value FROM json_each(?2)))
                AND NOT deleted AND {LATEST} ORDER BY name_key"
            );
            self.readable_decks(
                transaction,
                &wanted,
                [game.as_str(), &serde_json::to_string(&cards)?],
                u32::MAX,
            )
        })
    }

    pub fn create_deck(&self, deck: &Deck) -> Result<StoredDeck, Error> {
        self.write(|transaction| match deck_with_same_name(transaction, deck)? {
            Some(_) => Err(Error::NameTaken(deck.name.clone())),
            None => insert(transaction, deck),
        })
    }

    /// Saves `deck` as the next version of the deck of that name, or as a new deck.
    pub fn put_deck(&self, deck: &Deck) -> Result<StoredDeck, Error> {
        self.write(|transaction| match deck_with_same_name(transaction, deck)? {
            Some((id, revision)) => add_version(transaction, id, revision + 1, deck),
            None => insert(transaction, deck),
        })
    }

    /// Passes the stored deck to `decide`, and saves the deck that it returns, all in one transaction.
    pub fn update_deck<E>(
        &self,
        id: DeckId,
        decide: impl FnOnce(&StoredDeck) -> Result<Deck, E>,
    ) -> Result<Result<StoredDeck, E>, Error> {
        self.write(|transaction| {
            let stored = self.current(transaction, id)?;
            let deck = match decide(&stored) {
                Ok(deck) if deck != stored.deck => deck,
                unchanged => return Ok(unchanged.map(|_| stored)),
            };
            if deck_with_same_name(transaction, &deck)?.is_some_and(|(other, _)| other != id) {
                return Err(Error::NameTaken(deck.name));
            }
            add_version(transaction, id, stored.revision + 1, &deck).map(Ok)
        })
    }

    /// Saves `deck` as the next version of a deck, under that deck's present name. Its latest version may be damaged.
    pub fn replace_deck(&self, id: DeckId, mut deck: Deck) -> Result<(), Error> {
        self.write(|transaction| {
            let sql = "SELECT revision, name FROM decks WHERE id = ?1 AND NOT deleted";
            let found = transaction.query_row(sql, [id], |row| Ok((row.get::<_, u32>(0)?, text(row, "name")?)));
            let (revision, name) = found.optional()?.ok_or(Error::NoSuchDeck)?;
            deck.name = name;
            let is_same = self.current(transaction, id).is_ok_and(|latest| latest.deck == deck);
            if !is_same {
                add_version(transaction, id, revision + 1, &deck)?;
            }
            Ok(())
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
            let StoredDeck { revision, mut deck, .. } = self.binned(transaction, id)?.ok_or(Error::NoSuchDeck)?;
            if std::mem::replace(&mut deck.name, name.to_owned()) != name {
                add_version(transaction, id, revision + 1, &deck)?;
            }
            if deck_with_same_name(transaction, &deck)?.is_some() {
                return Err(Error::NameTaken(deck.name));
            }
            Ok(transaction
                .execute("UPDATE decks SET deleted = 0 WHERE id = ?1", [id])
                .map(drop)?)
        })
    }

    /// Removes a deck that is in the bin for good, with all its versions.
    pub fn purge_deck(&self, id: DeckId) -> Result<(), Error> {
        self.write(|transaction| {
            if transaction
                .prepare("SELECT 1 FROM decks WHERE id = ?1 AND deleted")?
                .exists([id])?
            {
                remove_deck(transaction, id)?;
            }
            Ok(())
        })
    }

    fn current(&self, transaction: &Transaction, id: DeckId) -> Result<StoredDeck, Error> {
        self.one_deck(transaction, &format!("NOT deleted AND {LATEST} AND id = ?1"), [id])?
            .ok_or(Error::NoSuchDeck)
    }

    fn binned(&self, transaction: &Transaction, id: DeckId) -> Result<Option<StoredDeck>, Error> {
        self.one_deck(transaction, &format!("deleted AND {LATEST} AND id = ?1"), [id])
    }

    fn one_deck(
        &self,
        transaction: &Transaction,
        wanted: &str,
        parameters: impl Params,
    ) -> Result<Option<StoredDeck>, Error> {
        let mut statement = transaction.prepare_cached(&format!("{VERSIONS} WHERE {wanted}"))?;
        let mut rows = statement.query(parameters)?;
        rows.next()?.map(|row| self.deck_in(transaction, row)).transpose()
    }

    fn readable_decks(
        &self,
        transaction: &Transaction,
        wanted: &str,
        parameters: impl Params,
        limit: u32,
    ) -> Result<Vec<StoredDeck>, Error> {
        let mut statement = transaction.prepare_cached(&format!("{VERSIONS} WHERE {wanted}"))?;
        let decks = statement.query_and_then(parameters, |row| self.deck_in(transaction, row))?;
        decks
            .filter(|deck| !matches!(deck, Err(Error::DamagedRecord(_))))
            .take(limit as usize)
            .collect()
    }

    fn deck_in(&self, transaction: &Transaction, row: &Row) -> Result<StoredDeck, Error> {
        Ok(StoredDeck {
            id: row.get("deck")?,
            revision: row.get("revision")?,
            saved_at: row.get::<_, Option<String>>("local_time")?.unwrap_or_default(),
            deck: self.parsed(transaction, Table::DeckVersions, row, "list")?,
        })
    }
}

fn names(transaction: &Transaction, wanted: &str, parameters: impl Params) -> Result<Vec<DeckName>, Error> {
    let mut statement =
        transaction.prepare_cached(&format!("SELECT id, game, name FROM decks WHERE NOT deleted {wanted}"))?;
    let names = statement.query_map(parameters, |row| {
        Ok(DeckName {
            id: row.get("id")?,
            game: GameId::new(text(row, "game")?),
            name: text(row, "name")?,
        })
    })?;
    Ok(names.collect::<Result<_, _>>()?)
}

/// Lists the distinct cards in a game's decks. The query steps from one id to the next, and so does not visit every
/// deck that holds a card.
fn cards_in_decks(transaction: &Transaction, game: &GameId) -> Result<Vec<CardId>, Error> {
    let mut statement = transaction.prepare_cached(
        "WITH RECURSIVE held (card) AS (
            SELECT min(card) FROM deck_cards WHERE game = ?1
            UNION ALL
            SELECT (SELECT min(card) FROM deck_cards WHERE game = ?1 AND card > held.card) FROM held
            WHERE card IS NOT NULL
        ) SELECT card FROM held WHERE card IS NOT NULL",
    )?;
    let cards = statement.query_map([game.as_str()], |row| text(row, "card").map(CardId::new))?;
    Ok(cards.collect::<Result<_, _>>()?)
}

fn deck_with_same_name(transaction: &Transaction, deck: &Deck) -> Result<Option<(DeckId, u32)>, Error> {
    let sql = "SELECT id, revision FROM decks WHERE game = ?1 AND name_key = ?2 AND NOT deleted";
    Ok(transaction
        .query_row(sql, [deck.game.as_str(), &fold(&deck.name)], |row| {
            Ok((row.get(0)?, row.get(1)?))
        })
        .optional()?)
}

fn insert(transaction: &Transaction, deck: &Deck) -> Result<StoredDeck, Error> {
    let sql = "INSERT INTO decks (game, name_key, revision) VALUES (?1, ?2, 0) RETURNING id";
    let id = transaction.query_row(sql, [deck.game.as_str(), &fold(&deck.name)], |row| row.get(0))?;
    add_version(transaction, id, 1, deck)
}

/// Stores a new version of a deck. All changes to decks go through this, which keeps the deck's name and `deck_cards`
/// in step with its list.
pub(crate) fn add_version(
    transaction: &Transaction,
    id: DeckId,
    revision: u32,
    deck: &Deck,
) -> Result<StoredDeck, Error> {
    transaction.execute(
        "UPDATE decks SET revision = ?2, name = ?3, name_key = ?4 WHERE id = ?1",
        params![id, revision, deck.name, fold(&deck.name)],
    )?;
    let sql = "INSERT INTO deck_versions (deck, revision, list) VALUES (?1, ?2, ?3)
        RETURNING strftime('%Y-%m-%d %H:%M', saved_at, 'unixepoch', 'localtime')";
    let saved_at = transaction.query_row(sql, params![id, revision, serde_json::to_string(deck)?], |row| {
        row.get(0)
    })?;
    note_cards(transaction, id, deck)?;
    Ok(StoredDeck {
        id,
        revision,
        saved_at,
        deck: deck.clone(),
    })
}

/// Updates `deck_cards` for one deck, writing only the rows that differ.
fn note_cards(transaction: &Transaction, id: DeckId, deck: &Deck) -> Result<(), Error> {
    let cards = deck
        .entries
        .iter()
        .map(|entry| entry.card.as_ref().map_or(UNKNOWN_CARD, CardId::as_str));
    let cards = serde_json::to_string(&Vec::from_iter(cards))?;
    let sql = "DELETE FROM deck_cards WHERE deck = ?1 AND card NOT IN (SELECT value FROM json_each(?2))";
    transaction.prepare_cached(sql)?.execute(params![id, cards])?;
    let sql = "INSERT OR IGNORE INTO deck_cards SELECT ?1, value, ?3 FROM json_each(?2)";
    transaction
        .prepare_cached(sql)?
        .execute(params![id, cards, deck.game.as_str()])?;
    Ok(())
}

/// Gives a card another id in every version of every deck of a game, even a damaged one.
pub(crate) fn replace_card(transaction: &Transaction, game: &GameId, old: &CardId, new: &CardId) -> Result<(), Error> {
    let key = [game.as_str(), old.as_str(), new.as_str()];
    // Within a JSON string a quotation mark is escaped, so this text is found only where it is a line's card.
    let sql = r#"UPDATE deck_versions SET list = replace(list, '"card":' || json_quote(?2), '"card":' || json_quote(?3))
        WHERE deck IN (SELECT id FROM decks WHERE game = ?1)"#;
    transaction.execute(sql, key)?;
    transaction.execute(
        "UPDATE OR REPLACE deck_cards SET card = ?3 WHERE game = ?1 AND card = ?2",
        key,
    )?;
    Ok(())
}

pub(crate) fn remove_deck(transaction: &Transaction, id: DeckId) -> Result<(), Error> {
    transaction.execute("DELETE FROM deck_cards WHERE deck = ?1", [id])?;
    transaction.execute("DELETE FROM deck_versions WHERE deck = ?1", [id])?;
    transaction.execute("DELETE FROM decks WHERE id = ?1", [id])?;
    Ok(())
}

impl Store {
    /// Brings up to date the keys that decks are found by. Release 1 took a kana's voicing mark for an accent.
    pub fn refold_deck_names(&self) -> Result<(), Error> {
        let stale = self.read(|transaction| {
            let mut statement =
                transaction.prepare("SELECT id, name, name_key FROM decks WHERE name_key != lower(name)")?;
            let mut rows = statement.query([])?;
            let mut stale: Vec<(DeckId, String)> = Vec::new();
            while let Some(row) = rows.next()? {
                let name = text(row, "name")?;
                if fold(&name) != text(row, "name_key")? {
                    stale.push((row.get(0)?, name));
                }
            }
            Ok(stale)
        })?;
        for (id, name) in stale {
            let sql = "UPDATE OR IGNORE decks SET name_key = ?3 WHERE id = ?1 AND name = ?2";
            self.write(|transaction| Ok(transaction.execute(sql, params![id, name, fold(&name)])?))?;
        }
        Ok(())
    }
}
