//! Works out how undoing or redoing a change affects the game's manifest: its name, fields, sections and rules.

use super::{
    ChangeId, recorded,
    target::{Direction, Target, conflict_error},
};
use crate::Error;
use muster_card_data::{Card, Game};
use rusqlite::{Transaction, params};

/// Returns the game as it will be afterwards, or `None` if it is to be removed. `cards` are all the cards that it will
/// then have.
pub(super) fn game_after(
    transaction: &Transaction,
    target: &Target,
    now: Option<&Game>,
    cards: &[&Card],
    changes_cards: bool,
) -> Result<Option<Game>, Error> {
    let Some(now) = now else {
        return Ok(Some(target.game_after.clone()));
    };
    if target.direction == Direction::Undo && cards.is_empty() && is_abandoned(transaction, target)? {
        return Ok(None);
    }
    // A change that only made the game has no part to reverse while the game is there.
    if target.game_before.is_none() && !changes_cards {
        return Err(game_in_use_error(transaction, target, now)?);
    }
    // A game that outlasts the import that made it keeps its name and sections.
    let before = target
        .game_before
        .clone()
        .unwrap_or_else(|| without_fields(&target.game_after));
    let (from, to) = target.direction.order(&before, &target.game_after);

    let mut game = now.clone();
    if without_fields(from) != without_fields(to) {
        if let Some(later) = later_change_of_rules(transaction, target)? {
            return Err(conflict_error(transaction, &now.name, Some(later))?);
        }
        if without_fields(now) != without_fields(from) {
            return Err(conflict_error(transaction, &now.name, None)?);
        }
        game = without_fields(to);
        game.fields.clone_from(&now.fields);
    }
    reverse_fields(&mut game, from, to, cards);
    Ok(Some(game))
}

fn without_fields(game: &Game) -> Game {
    let mut game = game.clone();
    game.fields.clear();
    game
}

/// A field that the change added stays if a card or a rule still uses it.
fn reverse_fields(game: &mut Game, from: &Game, to: &Game, cards: &[&Card]) {
    for field in &to.fields {
        match game.fields.iter_mut().find(|own| own.key == field.key) {
            Some(own) if from.fields.contains(own) => own.clone_from(field),
            Some(_) => {}
            None => game.fields.push(field.clone()),
        }
    }
    for added in from.fields.iter().filter(|field| to.field(&field.key).is_none()) {
        let is_used = cards
            .iter()
            .any(|card| card.all_values().any(|(key, _)| key == added.key));
        let mut fewer = game.clone();
        fewer.fields.retain(|field| field.key != added.key);
        if !is_used && let Ok(fewer) = fewer.checked() {
            *game = fewer;
        }
    }
}

/// Returns whether the game is the player's own and has no decks, and all its other changes have been undone.
fn is_abandoned(transaction: &Transaction, target: &Target) -> Result<bool, Error> {
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM games WHERE id = ?2 AND layer = 'bundled')
        AND NOT EXISTS (SELECT 1 FROM decks WHERE game = ?2 AND NOT deleted)
        AND NOT EXISTS (SELECT 1 FROM changes WHERE game = ?2 AND NOT undone AND id != ?1)";
    Ok(transaction.query_row(sql, params![target.id, target.game_after.id.as_str()], |row| row.get(0))?)
}

fn game_in_use_error(transaction: &Transaction, target: &Target, game: &Game) -> Result<Error, Error> {
    let sql = "SELECT max(id) FROM changes WHERE game = ?2 AND NOT undone AND id > ?1";
    let later: Option<ChangeId> = transaction.query_row(sql, params![target.id, game.id.as_str()], |row| row.get(0))?;
    if later.is_some() || target.direction == Direction::Redo {
        return conflict_error(transaction, &game.name, later);
    }
    Ok(Error::Irreversible {
        subject: game.name.clone(),
        reason: "has saved decks. Delete them first".to_owned(),
    })
}

/// Finds the latest change after the target that has not been undone, and that altered more of the game than its
/// fields.
fn later_change_of_rules(transaction: &Transaction, target: &Target) -> Result<Option<ChangeId>, Error> {
    let sql = "SELECT id, game_before, game_after FROM changes
        WHERE game = ?2 AND NOT undone AND id > ?1 AND game_before IS NOT game_after ORDER BY id DESC";
    let mut statement = transaction.prepare(sql)?;
    let mut rows = statement.query(params![target.id, target.game_after.id.as_str()])?;
    while let Some(row) = rows.next()? {
        let change = row.get(0)?;
        let before: Option<Game> = recorded(change, row, 1)?;
        let after: Option<Game> = recorded(change, row, 2)?;
        if before.as_ref().map(without_fields) != after.as_ref().map(without_fields) {
            return Ok(Some(change));
        }
    }
    Ok(None)
}
