//! Saves edits to the player's cards and games. Each is recorded as a change, which can be undone and redone.

mod decks;
mod listing;
mod manifest;
mod practice;
mod reversal;
mod target;

pub use listing::Listing;
pub use reversal::Reversal;
pub use target::Direction;

use crate::{
    Catalog, DamagedRecord, Error, Store,
    cards::{finish_revision, put_card, put_game},
};
use muster_card_data::{Card, CardId, Game, GameId, Pool, ScanId};
use rusqlite::{Transaction, params};
use serde::{Serialize, de::DeserializeOwned};

pub type ChangeId = u32;

/// Everything that one import or edit does.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edit {
    pub description: String,
    /// The game as it will be after the edit. It is created if it does not exist.
    pub game: Game,
    /// The complete new version of each card that is added or changed.
    pub cards: Vec<Card>,
    pub deleted: Vec<CardId>,
    pub scans: Vec<(ScanId, Vec<u8>)>,
    /// The cards that an import's tables list and do not change.
    pub listings: Vec<Listing>,
    /// The old and new name of each renamed deck section. Saved decks are updated to match.
    pub renamed_sections: Vec<(String, String)>,
    /// The hashes of the photographs whose cards it adds.
    pub photographs: Vec<String>,
}

impl Edit {
    pub fn new(description: impl Into<String>, game: &Game, cards: Vec<Card>) -> Self {
        Self {
            description: description.into(),
            game: game.clone(),
            cards,
            deleted: Vec::new(),
            scans: Vec::new(),
            listings: Vec::new(),
            renamed_sections: Vec::new(),
            photographs: Vec::new(),
        }
    }
}

/// One saved edit, as the history lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    pub id: ChangeId,
    pub game: GameId,
    pub description: String,
    /// When the change was made, in local time, to the minute.
    pub made_at: String,
    pub undone: bool,
}

/// What [`Store::undo`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undone {
    pub description: String,
    pub restored: u32,
    /// The cards that stay as they are, because another import lists them too.
    pub kept: Vec<String>,
}

/// What a change did to one card. `None` means that the card did not exist.
struct Record {
    change: ChangeId,
    card: CardId,
    before: Option<Card>,
    after: Option<Card>,
}

impl Record {
    /// Reads a row whose first four columns are those of `changed_cards`.
    fn read(row: &rusqlite::Row) -> Result<Self, Error> {
        let change = row.get(0)?;
        Ok(Self {
            change,
            card: CardId::new(row.get::<_, String>(1)?),
            before: recorded(change, row, 2)?,
            after: recorded(change, row, 3)?,
        })
    }
}

/// An SQL expression about a row of `changed_cards` called `record`. It gives the latest change that keeps the row in
/// force: either the row's own change, or a later import that listed the same values. Undone changes and the change
/// `?1` do not count, and it is NULL if no other does.
const KEPT_IN_FORCE_BY: &str = "(SELECT max(id) FROM changes WHERE NOT undone AND id != ?1 AND id IN
    (SELECT record.change UNION ALL SELECT change FROM restated_cards WHERE earlier = record.change AND card = record.card))";

fn insert_record(
    transaction: &Transaction,
    change: ChangeId,
    id: &CardId,
    before: Option<&Card>,
    after: Option<&Card>,
) -> Result<(), Error> {
    let mut insert = transaction.prepare_cached("INSERT INTO changed_cards VALUES (?1, ?2, ?3, ?4)")?;
    insert.execute(params![change, id.as_str(), to_json(before)?, to_json(after)?])?;
    Ok(())
}

fn to_json(value: Option<&impl Serialize>) -> Result<Option<String>, Error> {
    Ok(value.map(serde_json::to_string).transpose()?)
}

/// The card or game that a column of a change's records holds, if any.
fn recorded<T: DeserializeOwned>(change: ChangeId, row: &rusqlite::Row, column: usize) -> Result<Option<T>, Error> {
    let json: Option<String> = row.get(column).map_err(|_| damaged(change))?;
    json.as_deref()
        .map(serde_json::from_str)
        .transpose()
        .map_err(|_| damaged(change))
}

fn damaged(change: ChangeId) -> Error {
    Error::DamagedRecord(DamagedRecord::Change(change))
}

/// Returns the card that has exactly this id. Unlike [`Pool::get`], it does not follow merges.
fn card_at<'a>(pool: Option<&'a Pool>, id: &CardId) -> Option<&'a Card> {
    pool?.get(id).filter(|card| card.id == *id)
}

impl Store {
    /// Passes the current catalog to `decide`, and saves the edit that it returns, all in one transaction. `on_card` is
    /// called as each card is written. The change's id is `None` if the edit altered nothing.
    pub fn edit<T, E>(
        &self,
        decide: impl FnOnce(&Catalog) -> Result<(Option<Edit>, T), E>,
        on_card: impl Fn(),
    ) -> Result<Result<(Option<ChangeId>, T), E>, Error> {
        self.write(|transaction| {
            let catalog = self.catalog_in(transaction)?;
            match decide(&catalog) {
                Ok((Some(edit), result)) => {
                    let ids = edit.cards.iter().map(|card| &card.id).chain(&edit.deleted);
                    catalog.check_undamaged(&edit.game.id, ids)?;
                    Ok(Ok((
                        save(transaction, catalog.pool(&edit.game.id), &edit, on_card)?,
                        result,
                    )))
                }
                Ok((None, result)) => Ok(Ok((None, result))),
                Err(refusal) => Ok(Err(refusal)),
            }
        })
    }

    /// Lists the recorded changes, the latest first.
    pub fn changes(&self, limit: u32) -> Result<Vec<Change>, Error> {
        self.read(|transaction| {
            let sql =
                "SELECT id, game, description, strftime('%Y-%m-%d %H:%M', made_at, 'unixepoch', 'localtime'), undone
                FROM changes ORDER BY id DESC LIMIT ?1";
            let mut statement = transaction.prepare_cached(sql)?;
            let changes = statement.query_map([limit], |row| {
                let game = GameId::new(row.get::<_, String>(1)?);
                Ok(Change {
                    id: row.get(0)?,
                    game,
                    description: row.get(2)?,
                    made_at: row.get(3)?,
                    undone: row.get(4)?,
                })
            })?;
            Ok(changes.collect::<Result<_, _>>()?)
        })
    }

    /// Undoes a change, whole or not at all. With no `id`, that is the latest change not yet undone, of `game` if one
    /// is given. [`Self::reverse`] does the same, with more detail in its result and its errors.
    pub fn undo(&self, id: Option<ChangeId>, game: Option<&GameId>) -> Result<Undone, Error> {
        match self.reverse(Direction::Undo, id, game) {
            Ok(Reversal {
                description,
                cards,
                kept,
                ..
            }) => Ok(Undone {
                description,
                restored: cards.len() as u32,
                kept,
            }),
            Err(Error::Irreversible { subject, .. }) => Err(Error::ChangedSince(subject)),
            Err(error) => Err(error),
        }
    }
}

fn save(
    transaction: &Transaction,
    pool: Option<&Pool>,
    edit: &Edit,
    on_card: impl Fn(),
) -> Result<Option<ChangeId>, Error> {
    let old_game = pool.map(Pool::game);
    let game = &edit.game;
    let wanted = edit
        .cards
        .iter()
        .map(|card| (&card.id, Some(card)))
        .chain(edit.deleted.iter().map(|id| (id, None)));
    let changed: Vec<_> = wanted.filter(|(id, card)| card_at(pool, id) != *card).collect();
    if changed.is_empty() && old_game == Some(game) {
        return Ok(None);
    }
    let sql = "INSERT INTO changes (game, description, game_before, game_after) VALUES (?1, ?2, ?3, ?4) RETURNING id";
    let change = transaction.query_row(
        sql,
        params![
            game.id.as_str(),
            edit.description,
            to_json(old_game)?,
            to_json(Some(game))?
        ],
        |row| row.get(0),
    )?;
    if old_game != Some(game) {
        put_game(transaction, game)?;
    }
    for &(id, card) in &changed {
        insert_record(transaction, change, id, card_at(pool, id), card)?;
        put_card(transaction, &game.id, id, card)?;
        on_card();
    }
    for listing in &edit.listings {
        listing.record(transaction, change, &game.id)?;
    }
    for (old, new) in &edit.renamed_sections {
        transaction.execute(
            "INSERT INTO renamed_sections VALUES (?1, ?2, ?3)",
            params![change, old, new],
        )?;
    }
    let merge = decks::Merge::among(changed.iter().map(|&(id, card)| (card_at(pool, id), card)));
    decks::DeckUpdate::of(transaction, change, &game.id, merge)?.apply(transaction)?;
    crate::photographs::record_as_added(transaction, &game.id, change, &edit.photographs)?;
    for (id, picture) in &edit.scans {
        transaction
            .prepare_cached("INSERT OR IGNORE INTO scans VALUES (?1, ?2)")?
            .execute(params![id.as_str(), picture])?;
    }
    finish_revision(transaction)?;
    Ok(Some(change))
}
