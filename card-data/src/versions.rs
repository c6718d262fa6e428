//! Compares two versions of a deck, and merges two that were edited from the same one.

use crate::{Deck, DeckEntry};

/// A line whose count differs between two decks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineChange<'a> {
    pub entry: &'a DeckEntry,
    pub from: u32,
    pub to: u32,
}

/// Merges one value three ways. Returns the changed value, or `None` if the two sides changed it differently.
fn merge_value<T: PartialEq>(base: T, mine: T, theirs: T) -> Option<T> {
    if mine == base {
        Some(theirs)
    } else {
        (theirs == base || theirs == mine).then_some(mine)
    }
}

fn merged_tags([base, mine, theirs]: [&[String]; 3]) -> Vec<String> {
    let kept = theirs.iter().filter(|tag| mine.contains(tag) || !base.contains(tag));
    kept.chain(mine.iter().filter(|tag| !base.contains(tag) && !theirs.contains(tag)))
        .cloned()
        .collect()
}

impl Deck {
    fn line(&self, entry: &DeckEntry) -> Option<&DeckEntry> {
        self.entries.iter().find(|own| own.is_same_line(entry))
    }

    fn count_of(&self, entry: &DeckEntry) -> u32 {
        self.line(entry).map_or(0, |line| line.count)
    }

    /// Every line of either deck, once.
    fn lines_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a DeckEntry> {
        self.entries
            .iter()
            .chain(other.entries.iter().filter(|entry| self.line(entry).is_none()))
    }

    /// Lists the lines whose counts differ in `later`. Both decks must have been resolved.
    pub fn changes_to<'a>(&'a self, later: &'a Self) -> Vec<LineChange<'a>> {
        let change = |entry| LineChange {
            entry,
            from: self.count_of(entry),
            to: later.count_of(entry),
        };
        self.lines_with(later)
            .map(change)
            .filter(|change| change.from != change.to)
            .collect()
    }

    /// Merges two edits of this deck. A change that both made counts once. If they conflict, it returns the names of
    /// what they changed differently.
    pub fn merged(&self, mine: &Self, theirs: &Self) -> Result<Self, Vec<String>> {
        let (deck, conflicts) = self.merged_with_conflicts(mine, theirs);
        if conflicts.is_empty() { Ok(deck) } else { Err(conflicts) }
    }

    /// Merges two edits of this deck. Where they conflict, `favoured` wins.
    pub fn merged_favouring(&self, favoured: &Self, other: &Self) -> Self {
        self.merged_with_conflicts(other, favoured).0
    }

    /// Merges two edits of this deck, and names the conflicts. Where they conflict, `theirs` wins.
    fn merged_with_conflicts(&self, mine: &Self, theirs: &Self) -> (Self, Vec<String>) {
        let mut conflicts = Vec::new();
        if let Some(only) = merge_value(self, mine, theirs) {
            return (only.clone(), conflicts);
        }
        let mut deck = Self {
            entries: Vec::new(),
            ..theirs.clone()
        };
        match merge_value(&self.name, &mine.name, &theirs.name) {
            Some(name) => deck.name.clone_from(name),
            None => conflicts.push("the name".to_owned()),
        }
        match merge_value(&self.notes, &mine.notes, &theirs.notes) {
            Some(notes) => deck.notes.clone_from(notes),
            None => conflicts.push("the notes".to_owned()),
        }
        let all = [self, mine, theirs];
        deck.tags = merged_tags(all.map(|deck| deck.tags.as_slice()));
        for entry in theirs.lines_with(mine) {
            let tags = merged_tags(all.map(|deck| deck.line(entry).map_or(&[][..], |line| &line.tags)));
            let count = merge_value(self.count_of(entry), mine.count_of(entry), theirs.count_of(entry));
            if count.is_none() {
                conflicts.push(entry.name.clone());
            }
            deck.add(DeckEntry {
                count: count.unwrap_or(theirs.count_of(entry)),
                tags,
                ..entry.clone()
            });
        }
        (deck, conflicts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameId;

    fn deck(lines: &[(u32, &str)]) -> Deck {
        let mut deck = Deck::new("Mine", GameId::horus_heresy());
        for &(count, name) in lines {
            deck.add(DeckEntry::named(name, count, "main"));
        }
        deck
    }

    #[test]
    fn changes_to_different_lines_are_both_kept() {
        let base = deck(&[(1, "A"), (2, "B"), (3, "C")]);
        let mut mine = deck(&[(4, "A"), (2, "B"), (3, "C"), (1, "D")]);
        let theirs = deck(&[(1, "A"), (3, "C"), (1, "D")]);
        mine.notes = "Hold the ridge".to_owned();
        let both = Deck {
            notes: mine.notes.clone(),
            ..deck(&[(4, "A"), (3, "C"), (1, "D")])
        };
        assert_eq!(base.merged(&mine, &theirs), Ok(both));
    }

    #[test]
    fn different_changes_to_one_line_clash() {
        let base = deck(&[(2, "A"), (2, "B")]);
        assert_eq!(
            base.merged(&deck(&[(3, "A"), (1, "B")]), &deck(&[(2, "B")])),
            Err(vec!["A".to_owned()])
        );
    }

    #[test]
    fn only_what_clashes_gives_way_to_the_favoured_side() {
        let base = deck(&[(2, "A")]);
        let mine = deck(&[(3, "A"), (3, "B")]);
        let theirs = deck(&[(4, "A"), (1, "C")]);
        assert_eq!(
            base.merged_favouring(&theirs, &mine),
            deck(&[(4, "A"), (1, "C"), (3, "B")])
        );
        assert_eq!(
            base.merged_favouring(&mine, &theirs),
            deck(&[(3, "A"), (3, "B"), (1, "C")])
        );
    }

    #[test]
    fn a_difference_lists_only_what_changed() {
        let before = deck(&[(1, "A"), (2, "B"), (3, "C")]);
        let after = deck(&[(1, "D"), (2, "B"), (4, "A")]);
        let changes: Vec<_> = before
            .changes_to(&after)
            .iter()
            .map(|change| (&*change.entry.name, change.from, change.to))
            .collect();
        assert_eq!(changes, [("A", 1, 4), ("C", 3, 0), ("D", 0, 1)]);
    }
}
