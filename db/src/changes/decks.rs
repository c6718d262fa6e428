//! Updates saved decks when a change merges two cards or renames a deck section. Decks refer to cards by id, so no
//! other change affects them.

use super::ChangeId;
use crate::{DeckId, Error, decks::add_version};
use muster_card_data::{Card, Deck, DeckEntry, GameId, text::fold};
use rusqlite::{OptionalExtension, Transaction, params};

/// The newest version of a saved deck.
#[derive(Debug)]
pub(super) struct LatestDeck {
    id: DeckId,
    revision: u32,
    pub is_binned: bool,
    pub deck: Deck,
}

impl LatestDeck {
    /// Loads all of a game's decks, including those in the bin. A damaged deck is skipped, so that it does not stop
    /// cards from being changed.
    pub fn all(transaction: &Transaction, game: &GameId) -> Result<Vec<Self>, Error> {
        let sql = "SELECT id, decks.revision, deleted, list FROM decks
            JOIN deck_versions ON deck = id AND deck_versions.revision = decks.revision WHERE game = ?1 ORDER BY name_key";
        let mut statement = transaction.prepare_cached(sql)?;
        let mut rows = statement.query([game.as_str()])?;
        let mut decks = Vec::new();
        while let Some(row) = rows.next()? {
            if let Some(deck) = deck_in(row, 3) {
                decks.push(Self {
                    id: row.get(0)?,
                    revision: row.get(1)?,
                    is_binned: row.get(2)?,
                    deck,
                });
            }
        }
        Ok(decks)
    }

    pub fn save_as_next_version(&self, transaction: &Transaction) -> Result<(), Error> {
        add_version(transaction, self.id, self.revision + 1, &self.deck).map(drop)
    }
}

fn deck_in(row: &rusqlite::Row, column: usize) -> Option<Deck> {
    serde_json::from_str(&row.get::<_, String>(column).ok()?).ok()
}

/// Two cards as they were before one became part of the other.
pub(super) struct Merge<'a> {
    absorbed: &'a Card,
    kept: &'a Card,
}

impl<'a> Merge<'a> {
    /// Finds the merge in a change, if it has one, given each of its cards before and after.
    pub fn among(cards: impl Iterator<Item = (Option<&'a Card>, Option<&'a Card>)> + Clone) -> Option<Self> {
        cards
            .clone()
            .filter(|(_, after)| after.is_none())
            .find_map(|(absorbed, _)| {
                let absorbed = absorbed?;
                let has_absorbed = |card: &Card| card.former_ids.contains(&absorbed.id);
                let (kept, _) = cards.clone().find(|(_, after)| after.is_some_and(has_absorbed))?;
                Some(Self { absorbed, kept: kept? })
            })
    }

    /// Reverses the merge in `deck`. Saving a deck counts the absorbed card's copies as copies of the kept card. This
    /// gives them back, up to the number of kept cards that the deck has gained since `earlier`. No section changes
    /// size.
    fn separate(&self, deck: &mut Deck, earlier: &Deck) {
        if copies(deck, self.absorbed) > 0 {
            return;
        }
        let mut surplus = copies(deck, self.kept).saturating_sub(copies(earlier, self.kept));
        for line in earlier.entries.iter().filter(|line| is_of(line, self.absorbed)) {
            let mut wanted = line.count.min(surplus);
            surplus -= wanted;
            let mut sources: Vec<&mut DeckEntry> = deck
                .entries
                .iter_mut()
                .filter(|entry| is_of(entry, self.kept))
                .collect();
            sources.sort_by_key(|source| (source.section != line.section, source.printing.is_some()));
            let mut separated = Vec::new();
            for source in sources {
                let mut part = line.clone();
                part.count = wanted.min(source.count);
                part.section.clone_from(&source.section);
                source.count -= part.count;
                wanted -= part.count;
                separated.push(part);
            }
            deck.entries.retain(|entry| entry.count > 0);
            for part in separated {
                deck.add(part);
            }
        }
    }
}

/// A line that was saved before its card was known has only the name.
fn is_of(line: &DeckEntry, card: &Card) -> bool {
    match &line.card {
        Some(id) => *id == card.id || card.former_ids.contains(id),
        None => card
            .former_names
            .iter()
            .chain([&card.name])
            .any(|name| fold(name) == fold(&line.name)),
    }
}

fn copies(deck: &Deck, card: &Card) -> u32 {
    deck.entries
        .iter()
        .filter(|line| is_of(line, card))
        .map(|line| line.count)
        .sum()
}

/// The part of one change that concerns decks.
pub(super) struct DeckUpdate<'a> {
    change: ChangeId,
    game: &'a GameId,
    merge: Option<Merge<'a>>,
    /// Each section's old name and its new one.
    renamed: Vec<(String, String)>,
}

impl<'a> DeckUpdate<'a> {
    pub fn of(
        transaction: &Transaction,
        change: ChangeId,
        game: &'a GameId,
        merge: Option<Merge<'a>>,
    ) -> Result<Self, Error> {
        let mut statement = transaction.prepare_cached("SELECT old, new FROM renamed_sections WHERE change = ?1")?;
        let renamed = statement
            .query_map([change], |row| row.try_into())?
            .collect::<Result<_, _>>()?;
        Ok(Self {
            change,
            game,
            merge,
            renamed,
        })
    }

    fn decks(&self, transaction: &Transaction) -> Result<Vec<LatestDeck>, Error> {
        if self.merge.is_none() && self.renamed.is_empty() {
            return Ok(Vec::new());
        }
        LatestDeck::all(transaction, self.game)
    }

    fn new_name(&self, section: &str) -> Option<&String> {
        self.renamed
            .iter()
            .find(|(old, _)| fold(old) == fold(section))
            .map(|(_, new)| new)
    }

    fn old_name(&self, section: &str) -> Option<&String> {
        self.renamed
            .iter()
            .find(|(_, new)| fold(new) == fold(section))
            .map(|(old, _)| old)
    }

    /// Updates the decks when the change is made or redone, and records their previous versions for an undo.
    pub fn apply(&self, transaction: &Transaction) -> Result<(), Error> {
        transaction
            .prepare_cached("DELETE FROM decks_before WHERE change = ?1")?
            .execute([self.change])?;
        for mut saved in self.decks(transaction)? {
            let sql = "INSERT INTO decks_before VALUES (?1, ?2, ?3)";
            transaction
                .prepare_cached(sql)?
                .execute([self.change, saved.id, saved.revision])?;
            if saved
                .deck
                .entries
                .iter()
                .all(|line| self.new_name(&line.section).is_none())
            {
                continue;
            }
            for mut line in std::mem::take(&mut saved.deck.entries) {
                if let Some(new) = self.new_name(&line.section) {
                    line.section.clone_from(new);
                }
                saved.deck.add(line);
            }
            saved.save_as_next_version(transaction)?;
        }
        Ok(())
    }

    /// Returns each deck that undoing the change would alter, in its altered form.
    pub fn reverted_decks(&self, transaction: &Transaction) -> Result<Vec<LatestDeck>, Error> {
        let mut altered = Vec::new();
        for mut saved in self.decks(transaction)? {
            let now = saved.deck.clone();
            let earlier = self.earlier_version(transaction, saved.id)?;
            if let Some(merge) = &self.merge
                && let Some(earlier) = &earlier
            {
                merge.separate(&mut saved.deck, earlier);
            }
            if !self.renamed.is_empty() {
                self.rename_back(&mut saved.deck, earlier.as_ref());
            }
            if saved.deck != now {
                altered.push(saved);
            }
        }
        Ok(altered)
    }

    fn earlier_version(&self, transaction: &Transaction, deck: DeckId) -> Result<Option<Deck>, Error> {
        let sql =
            "SELECT list FROM decks_before JOIN deck_versions USING (deck, revision) WHERE change = ?1 AND deck = ?2";
        let found = transaction
            .prepare_cached(sql)?
            .query_row(params![self.change, deck], |row| Ok(deck_in(row, 0)));
        Ok(found.optional()?.flatten())
    }

    /// A deck may have had a section of the new name already, such as Sideboard. What was in it stays there.
    fn rename_back(&self, deck: &mut Deck, earlier: Option<&Deck>) {
        for mut line in std::mem::take(&mut deck.entries) {
            if let Some(old) = self.old_name(&line.section) {
                let was_there =
                    |entry: &&DeckEntry| entry.is_same_line(&line) && self.new_name(&entry.section).is_none();
                let staying = earlier.and_then(|earlier| earlier.entries.iter().find(was_there));
                let mut moved = line.clone();
                moved.section.clone_from(old);
                moved.count = line.count.saturating_sub(staying.map_or(0, |entry| entry.count));
                line.count -= moved.count;
                deck.add(moved);
            }
            deck.add(line);
        }
    }
}
