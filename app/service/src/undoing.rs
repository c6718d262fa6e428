//! Lists past imports and edits, previews an undo, and undoes and redoes them.

use crate::{Muster, database_failure, without_owned_copies};
use muster_card_data::{
    Card, Game, GameId,
    text::{counted, listed},
};
use muster_db::{Direction, Reversal};
use muster_model::{
    Failure,
    import::{Change, Consequences, Undone, some_of},
};

impl Muster {
    /// Lists up to `limit` imports and edits, newest first.
    pub fn changes(&self, limit: u32) -> Result<Vec<Change>, Failure> {
        let change = |change: muster_db::Change| Change {
            id: change.id,
            game: change.game,
            description: change.description,
            made_at: change.made_at,
            undone: change.undone,
        };
        Ok(self
            .store
            .changes(limit)
            .map_err(database_failure)?
            .into_iter()
            .map(change)
            .collect())
    }

    /// Undoes a change, or else the latest that still stands, of `game` if one is given. It is undone whole, or refused
    /// with the reason.
    pub fn undo(&self, change: Option<u32>, game: Option<&GameId>) -> Result<Undone, Failure> {
        let reversal = self
            .store
            .reverse(Direction::Undo, change, game)
            .map_err(database_failure)?;
        Ok(Undone {
            description: reversal.description,
            restored: reversal.cards.len() as u32,
            kept: reversal.kept,
        })
    }

    /// Makes an undone change again, or else the one that was undone last, of `game` if one is given. Returns a sentence
    /// that says so.
    pub fn redo(&self, change: Option<u32>, game: Option<&GameId>) -> Result<String, Failure> {
        let reversal = self
            .store
            .reverse(Direction::Redo, change, game)
            .map_err(database_failure)?;
        Ok(format!("Redone: {}.", reversal.description))
    }

    /// What [`Self::undo`] would do, or why it would refuse.
    pub fn preview_undo(&self, change: u32) -> Result<Consequences, Failure> {
        let reversal = self.store.preview(Direction::Undo, change).map_err(database_failure)?;
        let cards = CardsByOutcome::of(&reversal);
        let mut consequences = Consequences::default();
        consequences.description.clone_from(&reversal.description);
        consequences.loses_something = !cards.removed.is_empty() || cards.copies_lost > 0 || reversal.game.1.is_none();
        consequences.lines = cards.lines();
        if !reversal.kept.is_empty() {
            let kept = some_of(&reversal.kept);
            consequences
                .lines
                .push(format!("Another import lists the same, so this will stay: {kept}."));
        }
        consequences
            .lines
            .extend(self.deck_warnings(&reversal, &cards.removed)?);
        let decks = reversal.altered_decks();
        if !decks.is_empty() {
            let what = if cards.restored.is_empty() {
                "The old sections"
            } else {
                "The separate lines"
            };
            let number = counted(decks.len() as u64, "deck");
            consequences
                .lines
                .push(format!("{what} will come back in {number}: {}.", some_of(&decks)));
        }
        if let (Some(now), then) = &reversal.game {
            consequences.lines.extend(game_lines(now, then.as_ref()));
        }
        Ok(consequences)
    }

    /// Returns sentences about the saved decks that hold cards which the undo would remove.
    fn deck_warnings(&self, reversal: &Reversal, removed: &[&Card]) -> Result<Vec<String>, Failure> {
        const DECKS_NAMED: usize = 10;
        let catalog = self.catalog()?;
        let Some(pool) = removed.first().and_then(|card| catalog.pool(&card.game)) else {
            return Ok(Vec::new());
        };
        let is_going = |card: &Card| reversal.cards.get(&card.id).is_some_and(|(_, then)| then.is_none());
        let mut sentences = Vec::new();
        let mut decks_affected = 0;
        for (_, mut deck) in self
            .all_decks()?
            .into_iter()
            .filter(|(_, deck)| deck.game == pool.game().id)
        {
            pool.resolve(&mut deck);
            let (rebound, unknown): (Vec<_>, Vec<_>) = deck
                .entries
                .iter()
                .filter(|entry| pool.card_of(entry).is_some_and(is_going))
                .partition(|entry| {
                    pool.named(&entry.name)
                        .any(|other| !is_going(other) && !other.is_practice())
                });
            if rebound.is_empty() && unknown.is_empty() {
                continue;
            }
            decks_affected += 1;
            for (entries, fate) in [
                (unknown, "become unknown"),
                (rebound, "mean another card of the same name"),
            ] {
                if !entries.is_empty() && decks_affected <= DECKS_NAMED {
                    let lines: Vec<String> = entries
                        .iter()
                        .map(|entry| format!("{} {}", entry.count, entry.name))
                        .collect();
                    sentences.push(format!("In the deck {}, {} will {fate}.", deck.name, some_of(&lines)));
                }
            }
        }
        if decks_affected > DECKS_NAMED {
            let more = counted((decks_affected - DECKS_NAMED) as u64, "more deck");
            sentences.push(format!("The same will happen in {more}."));
        }
        Ok(sentences)
    }
}

/// The cards that an undo affects, sorted by what happens to them.
#[derive(Default)]
struct CardsByOutcome<'a> {
    removed: Vec<&'a Card>,
    restored: Vec<&'a Card>,
    /// Those that change in more than their counts.
    altered: Vec<&'a Card>,
    /// A phrase for each card whose owned count changes, such as `Tank from 5 to 3`.
    recounted: Vec<String>,
    /// How many owned copies are lost. Copies that return to a card which had been merged do not count.
    copies_lost: u64,
}

impl<'a> CardsByOutcome<'a> {
    fn of(reversal: &'a Reversal) -> Self {
        let mut sorted = Self::default();
        for (now, then) in reversal.cards.values() {
            match (now, then) {
                (Some(now), None) => sorted.removed.push(now),
                (None, Some(then)) => sorted.restored.push(then),
                (Some(now), Some(then)) => {
                    if now.owned() != then.owned() {
                        sorted
                            .recounted
                            .push(format!("{} from {} to {}", now.name, now.owned(), then.owned()));
                    }
                    if without_owned_copies(now) != without_owned_copies(then) {
                        sorted.altered.push(now);
                    }
                }
                (None, None) => {}
            }
            let owned = |card: &Option<Card>| card.as_ref().map_or(0, Card::owned);
            sorted.copies_lost += u64::from(owned(now).saturating_sub(owned(then)));
        }
        let copies_returning = sorted.restored.iter().map(|card| u64::from(card.owned())).sum();
        sorted.copies_lost = sorted.copies_lost.saturating_sub(copies_returning);
        sorted
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let fates = [
            (&self.removed, "go"),
            (&self.restored, "come back"),
            (&self.altered, "be as before"),
        ];
        for (cards, fate) in fates.into_iter().filter(|(cards, _)| !cards.is_empty()) {
            let names: Vec<&str> = cards.iter().map(|card| card.name.as_str()).collect();
            lines.push(format!(
                "{} will {fate}: {}.",
                counted(names.len() as u64, "card"),
                some_of(&names)
            ));
        }
        if self.copies_lost > 0 {
            lines.push(format!("{} will go.", counted(self.copies_lost, "owned copy")));
        }
        if !self.recounted.is_empty() {
            lines.push(format!("Owned counts will change: {}.", some_of(&self.recounted)));
        }
        lines
    }
}

fn game_lines(now: &Game, then: Option<&Game>) -> Vec<String> {
    let Some(then) = then else {
        return vec![format!("The game {} will go.", now.name)];
    };
    let mut lines = Vec::new();
    if now.name != then.name {
        lines.push(format!("The game will be called {} again.", then.name));
    }
    if now.sections != then.sections {
        lines.push(format!(
            "The deck sections will be {} again.",
            listed(&then.sections, "and")
        ));
    }
    if now.rules != then.rules || now.terms != then.terms {
        lines.push(format!("The deck rules of {} will be as before.", now.name));
    }
    lines
}
