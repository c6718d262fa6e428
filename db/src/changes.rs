//! The one way in which a player's cards and games change, and its undoing.

use crate::{
    Catalog, Error, Store,
    cards::{put_card, put_game, restamp},
};
use muster_card_data::{Card, CardId, Game, GameId, Pool, ScanId};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::{Serialize, de::DeserializeOwned};

pub type ChangeId = u32;

/// Everything that one import or edit does.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edit {
    pub description: String,
    /// The game as it is to be. One that is not known is created.
    pub game: Game,
    /// New or changed, whole.
    pub cards: Vec<Card>,
    pub deleted: Vec<CardId>,
    pub scans: Vec<(ScanId, Vec<u8>)>,
}

impl Edit {
    pub fn new(description: impl Into<String>, game: &Game, cards: Vec<Card>) -> Self {
        Self { description: description.into(), game: game.clone(), cards, deleted: Vec::new(), scans: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    pub id: ChangeId,
    pub game: GameId,
    pub description: String,
    /// In local time, to the minute.
    pub made_at: String,
    pub undone: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undone {
    pub description: String,
    pub restored: u32,
    /// The cards that have changed again since, and were left as they are.
    pub kept: Vec<String>,
}

fn to_json(value: Option<&impl Serialize>) -> Result<Option<String>, Error> {
    Ok(value.map(serde_json::to_string).transpose()?)
}

fn from_json<T: DeserializeOwned>(json: Option<String>) -> Result<Option<T>, Error> {
    Ok(json.as_deref().map(serde_json::from_str).transpose()?)
}

/// The card with just this id, never one that it was merged into.
fn card_at<'a>(pool: Option<&'a Pool>, id: &CardId) -> Option<&'a Card> {
    pool?.get(id).filter(|card| card.id == *id)
}

impl Store {
    /// Saves the edit that `decide` returns; no other writer comes between its look and the save. `on_card` is called
    /// as each card is written. There is no change to name if the edit leaves everything as it was.
    pub fn edit<T, E>(
        &self,
        decide: impl FnOnce(&Catalog) -> Result<(Option<Edit>, T), E>,
        on_card: impl Fn(),
    ) -> Result<Result<(Option<ChangeId>, T), E>, Error> {
        self.write(|transaction| {
            let catalog = self.catalog_in(transaction)?;
            match decide(&catalog) {
                Ok((Some(edit), result)) => {
                    Ok(Ok((save(transaction, catalog.pool(&edit.game.id), &edit, on_card)?, result)))
                }
                Ok((None, result)) => Ok(Ok((None, result))),
                Err(refusal) => Ok(Err(refusal)),
            }
        })
    }

    /// The latest first.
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

    /// Undoes a change, or else the latest that still stands, of `game` if one is given.
    pub fn undo(&self, id: Option<ChangeId>, game: Option<&GameId>) -> Result<Undone, Error> {
        self.write(|transaction| {
            let sql = "SELECT id, description, game_before, game_after FROM changes
                WHERE NOT undone AND id = coalesce(?1, id) AND game = coalesce(?2, game) ORDER BY id DESC";
            let found = transaction.query_row(sql, params![id, game.map(GameId::as_str)], |row| {
                <(ChangeId, String, Option<String>, String)>::try_from(row)
            });
            let (id, description, before, after) = found.optional()?.ok_or(Error::NothingToUndo)?;
            let (before, after): (Option<Game>, Game) = (from_json(before)?, serde_json::from_str(&after)?);
            let catalog = self.catalog_in(transaction)?;
            let pool = catalog.pool(&after.id);

            let mut undone = Undone { description, restored: 0, kept: Vec::new() };
            let mut statement =
                transaction.prepare("SELECT card, before, after FROM changed_cards WHERE change = ?1")?;
            for row in statement.query_map([id], |row| <(String, Option<String>, Option<String>)>::try_from(row))? {
                let (card, was, became) = row?;
                let (card, was, became) = (CardId::new(card), from_json::<Card>(was)?, from_json::<Card>(became)?);
                let now = card_at(pool, &card);
                if now == became.as_ref() || now == was.as_ref() {
                    put_card(transaction, &after.id, &card, was.as_ref())?;
                    undone.restored += 1;
                } else {
                    undone.kept.extend(now.or(became.as_ref()).map(|card| card.name.clone()));
                }
            }
            if let (0, Some(name)) = (undone.restored, undone.kept.first()) {
                return Err(Error::ChangedSince(name.clone()));
            }
            if undone.kept.is_empty() && before.as_ref() != Some(&after) {
                restore_game(transaction, before.as_ref(), &after, pool.map(Pool::game))?;
            }
            transaction.execute("UPDATE changes SET undone = 1 WHERE id = ?1", [id])?;
            restamp(transaction)?;
            Ok(undone)
        })
    }
}

fn save(
    transaction: &Transaction,
    pool: Option<&Pool>,
    edit: &Edit,
    on_card: impl Fn(),
) -> Result<Option<ChangeId>, Error> {
    let (game, old_game) = (&edit.game, pool.map(Pool::game));
    let wanted = edit.cards.iter().map(|card| (&card.id, Some(card))).chain(edit.deleted.iter().map(|id| (id, None)));
    let changed: Vec<_> = wanted.filter(|(id, card)| card_at(pool, id) != *card).collect();
    if changed.is_empty() && old_game == Some(game) {
        return Ok(None);
    }
    let sql = "INSERT INTO changes (game, description, game_before, game_after) VALUES (?1, ?2, ?3, ?4) RETURNING id";
    let change = transaction.query_row(
        sql,
        params![game.id.as_str(), edit.description, to_json(old_game)?, to_json(Some(game))?],
        |row| row.get(0),
    )?;
    if old_game != Some(game) {
        put_game(transaction, game)?;
    }
    let mut record = transaction.prepare("INSERT INTO changed_cards VALUES (?1, ?2, ?3, ?4)")?;
    for (id, card) in changed {
        record.execute(params![change, id.as_str(), to_json(card_at(pool, id))?, to_json(card)?])?;
        put_card(transaction, &game.id, id, card)?;
        on_card();
    }
    for (id, picture) in &edit.scans {
        transaction
            .prepare_cached("INSERT OR IGNORE INTO scans VALUES (?1, ?2)")?
            .execute(params![id.as_str(), picture])?;
    }
    restamp(transaction)?;
    Ok(Some(change))
}

/// A game that the change created goes only if nothing is left in it. Fields that it added stay if later
/// cards may use them.
fn restore_game(
    transaction: &Transaction,
    before: Option<&Game>,
    after: &Game,
    now: Option<&Game>,
) -> Result<(), Error> {
    let Some(before) = before else {
        let sql =
            "DELETE FROM games WHERE id = ?1 AND layer = 'player' AND NOT EXISTS (SELECT 1 FROM cards WHERE game = ?1)
            AND NOT EXISTS (SELECT 1 FROM decks WHERE game = ?1 AND NOT deleted)";
        return Ok(transaction.execute(sql, [after.id.as_str()]).map(drop)?);
    };
    if now == Some(after) && before != after {
        let sql = "SELECT EXISTS (SELECT 1 FROM changes WHERE game = ?1 AND NOT undone AND game_before = game_after AND game_after = ?2)";
        let in_use: bool =
            transaction.query_row(sql, params![after.id.as_str(), to_json(Some(after))?], |row| row.get(0))?;
        let mut game = before.clone();
        game.fields.extend(after.fields.iter().filter(|field| in_use && before.field(&field.key).is_none()).cloned());
        put_game(transaction, &game)?;
    }
    Ok(())
}
