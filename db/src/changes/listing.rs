//! Records which earlier changes an import depends on.
//!
//! An import may list a card without changing it, because an earlier change gave it the same values. Undoing that
//! earlier change must then leave the card alone.

use super::{ChangeId, KEPT_IN_FORCE_BY, Record};
use crate::Error;
use muster_card_data::{CardId, GameId, Value};
use rusqlite::{Transaction, params, types::ValueRef};
use std::collections::{BTreeMap, BTreeSet};

/// The cards that one imported table lists without changing them.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The fields that the table gives, with `owned` if its counts replace the player's.
    pub fields: BTreeSet<String>,
    pub cards: BTreeSet<CardId>,
}

impl Listing {
    pub(super) fn record(&self, transaction: &Transaction, change: ChangeId, game: &GameId) -> Result<(), Error> {
        let mut in_force = transaction.prepare(&format!(
            "SELECT change, card, before, after FROM changed_cards AS record
            WHERE card = ?2 AND (SELECT game FROM changes WHERE id = record.change) = ?3 AND {KEPT_IN_FORCE_BY} IS NOT NULL
            ORDER BY change DESC"
        ))?;
        let mut insert = transaction.prepare("INSERT OR IGNORE INTO restated_cards VALUES (?1, ?2, ?3)")?;
        for card in &self.cards {
            let mut rows = in_force.query(params![change, card.as_str(), game.as_str()])?;
            while let Some(row) = rows.next()? {
                let is_creation = row.get_ref(2)? == ValueRef::Null;
                // A damaged record must not stop an import.
                if is_creation || Record::read(row).is_ok_and(|record| self.restates(&record)) {
                    insert.execute(params![change, row.get::<_, ChangeId>(0)?, card.as_str()])?;
                }
                // Any earlier record is of another card that had this id.
                if is_creation {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the table has a column for every value that the record changed.
    fn restates(&self, record: &Record) -> bool {
        let (Some(before), Some(after)) = (&record.before, &record.after) else {
            return false;
        };
        if before.name != after.name || before.scan != after.scan || before.former_ids != after.former_ids {
            return false;
        }
        if before.owned() != after.owned() && !self.fields.contains("owned") {
            return false;
        }
        // The table need not list every printing, so it cannot vouch for one that was added or removed.
        before.printings.len() == after.printings.len()
            && self.gives_differences(&before.values, &after.values)
            && before
                .printings
                .iter()
                .zip(&after.printings)
                .all(|(a, b)| self.gives_differences(&a.values, &b.values))
    }

    fn gives_differences(&self, before: &BTreeMap<String, Value>, after: &BTreeMap<String, Value>) -> bool {
        // A number that a card's new type brings is unknown, and was given by nobody.
        let known =
            |values: &BTreeMap<String, Value>, key| values.get(key).filter(|value| **value != Value::Unknown).cloned();
        before
            .keys()
            .chain(after.keys())
            .all(|key| self.fields.contains(key) || known(before, key) == known(after, key))
    }
}
