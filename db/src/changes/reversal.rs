//! Undoes and redoes changes. The whole effect is planned first, so it can be previewed, and is never applied in part.

use super::{
    ChangeId, KEPT_IN_FORCE_BY, Record, card_at, damaged,
    decks::{DeckUpdate, LatestDeck, Merge},
    manifest, recorded,
    target::{Direction, Target, conflict_error},
};
use crate::{
    Catalog, Error, Store,
    cards::{finish_revision, put_card, put_game},
};
use muster_card_data::{Card, CardId, Game, GameId, Pool};
use rusqlite::{Transaction, params};
use std::collections::BTreeMap;

/// What undoing or redoing a change does.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reversal {
    pub description: String,
    /// Each card that changes, as it is now and as it will be. `None` means that the card does not exist.
    pub cards: BTreeMap<CardId, (Option<Card>, Option<Card>)>,
    /// The names of the change's cards that stay as they are, because another import lists them too.
    pub kept: Vec<String>,
    /// The game as it is now and as it will be.
    pub game: (Option<Game>, Option<Game>),
    /// The decks that an undo gives a new version.
    decks: Vec<LatestDeck>,
}

impl Reversal {
    /// Returns the names of the decks in which merged cards are separated again, or sections get their old names back.
    pub fn altered_decks(&self) -> Vec<&str> {
        self.decks
            .iter()
            .filter(|saved| !saved.is_binned)
            .map(|saved| saved.deck.name.as_str())
            .collect()
    }
}

impl Store {
    /// Returns what [`Self::reverse`] would do, without doing it.
    pub fn preview(&self, direction: Direction, id: ChangeId) -> Result<Reversal, Error> {
        self.read(|transaction| {
            let target = Target::find(transaction, direction, Some(id), None)?;
            target.plan(transaction, &*self.catalog_in(transaction)?)
        })
    }

    /// Undoes or redoes a change, whole or not at all. With no `id`, it undoes the latest change that is in force, or
    /// redoes the one that was undone last. `game` limits that choice to one game.
    pub fn reverse(
        &self,
        direction: Direction,
        id: Option<ChangeId>,
        game: Option<&GameId>,
    ) -> Result<Reversal, Error> {
        self.write(|transaction| {
            let target = Target::find(transaction, direction, id, game)?;
            let reversal = target.plan(transaction, &*self.catalog_in(transaction)?)?;
            target.carry_out(transaction, &reversal)?;
            Ok(reversal)
        })
    }
}

impl Target {
    fn find(
        transaction: &Transaction,
        direction: Direction,
        id: Option<ChangeId>,
        game: Option<&GameId>,
    ) -> Result<Self, Error> {
        let (wanted, absent) = match direction {
            Direction::Undo => ("NOT undone ORDER BY id DESC", Error::NothingToUndo),
            Direction::Redo => ("undone ORDER BY undo_order DESC, id", Error::NothingToRedo),
        };
        let sql = format!(
            "SELECT id, description, game_before, game_after FROM changes
            WHERE id = coalesce(?1, id) AND game = coalesce(?2, game) AND {wanted} LIMIT 1"
        );
        let mut statement = transaction.prepare(&sql)?;
        let mut rows = statement.query(params![id, game.map(GameId::as_str)])?;
        let row = rows.next()?.ok_or(absent)?;
        let id = row.get(0)?;
        Ok(Self {
            direction,
            id,
            description: row.get(1).map_err(|_| damaged(id))?,
            game_before: recorded(id, row, 2)?,
            game_after: recorded(id, row, 3)?.ok_or(damaged(id))?,
        })
    }

    fn plan(&self, transaction: &Transaction, catalog: &Catalog) -> Result<Reversal, Error> {
        let pool = catalog.pool(&self.game_after.id);
        let mut cards = BTreeMap::new();
        let mut kept = Vec::new();
        let records = self.records(transaction)?;
        catalog.check_undamaged(&self.game_after.id, records.iter().map(|(record, _)| &record.card))?;
        let changes_cards = !records.is_empty();
        for (record, is_kept_in_force) in records {
            let (from, to) = self.direction.order(record.before, record.after);
            let name = from
                .as_ref()
                .or(to.as_ref())
                .map_or_else(|| record.card.to_string(), |card| card.name.clone());
            let later = self.later_change_to(transaction, &record.card, record.change)?;
            if is_kept_in_force {
                // The card stays, but changes to one card are still undone from the latest back.
                if self.direction == Direction::Undo && later > Some(self.id) {
                    return Err(conflict_error(transaction, &name, later)?);
                }
                kept.push(name);
                continue;
            }
            let now = card_at(pool, &record.card);
            let (_, reached) = cards.entry(record.card).or_insert_with(|| (now.cloned(), now.cloned()));
            let is_undone_already = self.direction == Direction::Undo && *reached == to;
            if later.is_some() || *reached != from && !is_undone_already {
                return Err(conflict_error(transaction, &name, later)?);
            }
            *reached = to;
        }
        kept.sort();
        kept.dedup();
        if let Some(pool) = pool {
            check_names(pool, &cards)?;
        }

        let untouched = pool
            .into_iter()
            .flat_map(Pool::cards)
            .filter(|card| !cards.contains_key(&card.id));
        let all_cards: Vec<&Card> = untouched
            .chain(cards.values().filter_map(|(_, card)| card.as_ref()))
            .collect();
        let game_now = pool.map(Pool::game);
        let game = manifest::game_after(transaction, self, game_now, &all_cards, changes_cards)?;
        let mut reversal = Reversal {
            description: self.description.clone(),
            cards,
            kept,
            game: (game_now.cloned(), game),
            decks: Vec::new(),
        };
        if self.direction == Direction::Undo {
            reversal.decks = self.deck_update(transaction, &reversal)?.reverted_decks(transaction)?;
        }
        Ok(reversal)
    }

    /// Returns the records to reverse, in order: the change's own, and those of undone changes that it restated. Each
    /// comes with whether another change keeps it in force.
    fn records(&self, transaction: &Transaction) -> Result<Vec<(Record, bool)>, Error> {
        let mut statement = transaction.prepare(&format!(
            "SELECT change, card, before, after, {KEPT_IN_FORCE_BY} IS NOT NULL FROM changed_cards AS record
            WHERE change = ?1 OR (change, card) IN (SELECT earlier, card FROM restated_cards
                JOIN changes ON id = earlier WHERE restated_cards.change = ?1 AND undone)
            ORDER BY change, card"
        ))?;
        let rows = statement.query_and_then([self.id], |row| Ok((Record::read(row)?, row.get(4)?)))?;
        let mut records = rows.collect::<Result<Vec<(Record, bool)>, Error>>()?;
        if self.direction == Direction::Undo {
            records.sort_by_key(|(record, _)| std::cmp::Reverse(record.change));
        }
        Ok(records)
    }

    /// The latest other change that keeps in force something done to this card after the change `since`.
    fn later_change_to(
        &self,
        transaction: &Transaction,
        card: &CardId,
        since: ChangeId,
    ) -> Result<Option<ChangeId>, Error> {
        let mut statement = transaction.prepare_cached(&format!(
            "SELECT max(upheld_by) FROM (SELECT {KEPT_IN_FORCE_BY} AS upheld_by FROM changed_cards AS record
            WHERE card = ?2 AND change > ?3 AND (SELECT game FROM changes WHERE id = record.change) = ?4)"
        ))?;
        Ok(statement.query_row(
            params![self.id, card.as_str(), since, self.game_after.id.as_str()],
            |row| row.get(0),
        )?)
    }

    fn deck_update<'a>(&'a self, transaction: &Transaction, reversal: &'a Reversal) -> Result<DeckUpdate<'a>, Error> {
        let as_first_made = reversal
            .cards
            .values()
            .map(|(now, then)| self.direction.order(now.as_ref(), then.as_ref()));
        DeckUpdate::of(transaction, self.id, &self.game_after.id, Merge::among(as_first_made))
    }

    fn carry_out(&self, transaction: &Transaction, reversal: &Reversal) -> Result<(), Error> {
        let game = &self.game_after.id;
        for (id, (_, card)) in &reversal.cards {
            put_card(transaction, game, id, card.as_ref())?;
        }
        match &reversal.game {
            (now, then) if now == then => {}
            (_, Some(then)) => put_game(transaction, then)?,
            (_, None) => {
                transaction.execute("DELETE FROM games WHERE id = ?1 AND layer = 'player'", [game.as_str()])?;
            }
        }
        match self.direction {
            Direction::Undo => {
                for saved in &reversal.decks {
                    saved.save_as_next_version(transaction)?;
                }
                let sql = "UPDATE changes SET undone = 1, undo_order = (SELECT max(undo_order) + 1 FROM changes) WHERE id = ?1";
                transaction.execute(sql, [self.id])?;
            }
            Direction::Redo => {
                self.deck_update(transaction, reversal)?.apply(transaction)?;
                transaction.execute("UPDATE changes SET undone = 0 WHERE id = ?1", [self.id])?;
            }
        }
        finish_revision(transaction)
    }
}

/// Refuses to bring back a name that another card has taken since.
fn check_names(pool: &Pool, cards: &BTreeMap<CardId, (Option<Card>, Option<Card>)>) -> Result<(), Error> {
    for (now, then) in cards.values() {
        let Some(then) = then else { continue };
        let is_new_twin = |other: &Card| {
            !cards.contains_key(&other.id)
                && then.is_twin_of(pool.game(), other)
                && !now.as_ref().is_some_and(|now| now.is_twin_of(pool.game(), other))
        };
        if pool.named(&then.name).any(is_new_twin) {
            let reason = "is now the name of another card. Rename or delete that card first".to_owned();
            return Err(Error::Irreversible {
                subject: then.name.clone(),
                reason,
            });
        }
    }
    Ok(())
}
