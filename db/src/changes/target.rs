//! The change that is to be undone or redone, and the error for when a later change prevents that.

use super::ChangeId;
use crate::Error;
use muster_card_data::Game;
use rusqlite::Transaction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    /// Orders the states before and after a change as `(from, to)` for this direction.
    pub(super) fn order<T>(self, before: T, after: T) -> (T, T) {
        match self {
            Self::Undo => (after, before),
            Self::Redo => (before, after),
        }
    }
}

/// The change to undo or redo.
pub(super) struct Target {
    pub direction: Direction,
    pub id: ChangeId,
    pub description: String,
    pub game_before: Option<Game>,
    pub game_after: Game,
}

/// Makes the error for a card or game that is no longer in the state that the change needs. `later` is the change that
/// caused this, if one is known.
pub(super) fn conflict_error(
    transaction: &Transaction,
    subject: &str,
    later: Option<ChangeId>,
) -> Result<Error, Error> {
    let reason = match later {
        Some(id) => {
            let sql = "SELECT description FROM changes WHERE id = ?1";
            let description: String = transaction.query_row(sql, [id], |row| row.get(0))?;
            format!("has changed again since. First undo change {id}, \"{description}\"")
        }
        None => {
            "is not as it was then, because an earlier change was undone or redone, or Muster was upgraded".to_owned()
        }
    };
    Ok(Error::Irreversible {
        subject: subject.to_owned(),
        reason,
    })
}
