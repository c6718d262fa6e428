//! Giving an id of its own to a player's card that lies over a practice card.
//!
//! Release 1 wrote an imported or entered card over the practice card of its name. An upgrade may also bring a practice
//! card whose id a player's card has already.

use super::{Record, card_at, insert_record};
use crate::{
    Error, Store,
    cards::{finish_revision, put_card},
    decks::replace_card,
};
use muster_card_data::{Card, CardId, Game, Pool};
use rusqlite::{Transaction, params};

impl Store {
    /// Gives a new id to each of the player's cards that has overwritten a practice card, and restores the practice
    /// card from `bundled`.
    ///
    /// The player's card keeps its values, its owned copies, its place in decks and its history. A practice card that
    /// the player merely edited stays as it is.
    pub fn part_from_practice_cards(&self, bundled: &Pool) -> Result<(), Error> {
        for practice in self.read(|transaction| overwritten(transaction, bundled))? {
            match self.write(|transaction| self.separate_card(transaction, bundled, practice)) {
                // This card waits until the record has been repaired. The folder must still open.
                Err(Error::DamagedRecord(_)) => {}
                other => other?,
            }
        }
        Ok(())
    }

    fn separate_card(&self, transaction: &Transaction, bundled: &Pool, practice: &Card) -> Result<(), Error> {
        // Another process may have come first.
        if !is_overwritten(transaction, practice)? {
            return Ok(());
        }
        let game = bundled.game();
        let catalog = self.catalog_in(transaction)?;
        catalog.check_undamaged(&game.id, [&practice.id])?;
        let separation = Separation {
            transaction,
            game,
            practice,
            own_id: free_id(transaction, practice)?,
        };
        separation.rewrite_history()?;
        if let Some(card) = card_at(catalog.pool(&game.id), &practice.id) {
            separation.move_card(card)?;
        }
        finish_revision(transaction)
    }
}

fn overwritten<'a>(transaction: &Transaction, bundled: &'a Pool) -> Result<Vec<&'a Card>, Error> {
    let mut found = Vec::new();
    for card in bundled.cards().iter().filter(|card| card.is_practice()) {
        if is_overwritten(transaction, card)? {
            found.push(card);
        }
    }
    Ok(found)
}

/// Whether the practice card's id holds a real card, or did after some change.
fn is_overwritten(transaction: &Transaction, practice: &Card) -> Result<bool, Error> {
    let mut statement = transaction.prepare_cached(
        r#"SELECT 1 FROM (
            SELECT after AS json FROM changed_cards JOIN changes ON id = change WHERE card = ?1 AND game = ?2
            UNION ALL SELECT card FROM cards WHERE id = ?1 AND game = ?2 AND layer = 'player'
        ) WHERE NOT instr(json, '"provenance":"practice"')"#,
    )?;
    Ok(statement.exists([practice.id.as_str(), practice.game.as_str()])?)
}

fn free_id(transaction: &Transaction, practice: &Card) -> Result<CardId, Error> {
    let mut is_taken = transaction
        .prepare_cached("SELECT 1 FROM changed_cards WHERE card = ?1 UNION ALL SELECT 1 FROM cards WHERE id = ?1")?;
    let mut id = practice.id.for_own_namesake();
    while is_taken.exists([id.as_str()])? {
        id = id.for_own_namesake();
    }
    Ok(id)
}

struct Separation<'a> {
    transaction: &'a Transaction<'a>,
    game: &'a Game,
    practice: &'a Card,
    own_id: CardId,
}

impl Separation<'_> {
    /// Extracts the player's card from a card that was stored under the practice card's id.
    fn own_card(&self, stored: Option<&Card>) -> Option<Card> {
        let real = stored.filter(|card| !card.is_practice())?;
        Some(real.apart_from(self.game, self.practice, self.own_id.clone()))
    }

    /// Extracts the practice card from a card that was stored under its id.
    fn practice_card<'a>(&'a self, stored: Option<&'a Card>) -> Option<&'a Card> {
        stored.map(|card| if card.is_practice() { card } else { self.practice })
    }

    /// Records each change as if the two cards had always been apart, so that it can still be undone and redone.
    fn rewrite_history(&self) -> Result<(), Error> {
        let id = &self.practice.id;
        let sql = "SELECT change, card, before, after FROM changed_cards JOIN changes ON id = change
            WHERE card = ?1 AND game = ?2";
        let mut statement = self.transaction.prepare_cached(sql)?;
        let records = statement.query_and_then([id.as_str(), self.game.id.as_str()], Record::read)?;
        for Record {
            change, before, after, ..
        } in records.collect::<Result<Vec<_>, _>>()?
        {
            let key = params![change, id.as_str()];
            self.transaction
                .execute("DELETE FROM changed_cards WHERE change = ?1 AND card = ?2", key)?;
            let own_before = self.own_card(before.as_ref());
            let own_after = self.own_card(after.as_ref());
            if own_before != own_after {
                insert_record(
                    self.transaction,
                    change,
                    &self.own_id,
                    own_before.as_ref(),
                    own_after.as_ref(),
                )?;
                let sql = "UPDATE restated_cards SET card = ?3 WHERE earlier = ?1 AND card = ?2";
                self.transaction
                    .execute(sql, params![change, id.as_str(), self.own_id.as_str()])?;
            }
            let only_made_own_card = before.is_none() && own_after.is_some();
            let practice_before = self.practice_card(before.as_ref());
            let practice_after = self.practice_card(after.as_ref());
            if practice_before != practice_after && !only_made_own_card {
                insert_record(self.transaction, change, id, practice_before, practice_after)?;
            }
        }
        Ok(())
    }

    fn move_card(&self, stored: &Card) -> Result<(), Error> {
        let Some(own) = self.own_card(Some(stored)) else {
            return Ok(());
        };
        put_card(self.transaction, &self.game.id, &own.id, Some(&own))?;
        put_card(self.transaction, &self.game.id, &self.practice.id, Some(self.practice))?;
        replace_card(self.transaction, &self.game.id, &stored.id, &own.id)
    }
}
