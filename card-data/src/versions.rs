//! How two versions of a deck differ, and how two that grew from one are made one again.

use crate::{Deck, DeckEntry};

/// A line whose count differs between two decks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineChange<'a> {
    pub entry: &'a DeckEntry,
    pub from: u32,
    pub to: u32,
}

/// The side that changed a value, or `None` if they changed it in different ways.
fn changed<T: PartialEq>(base: T, mine: T, theirs: T) -> Option<T> {
    if mine == base { Some(theirs) } else { (theirs == base || theirs == mine).then_some(mine) }
}

fn merged_tags([base, mine, theirs]: [&[String]; 3]) -> Vec<String> {
    let kept = theirs.iter().filter(|tag| mine.contains(tag) || !base.contains(tag));
    kept.chain(mine.iter().filter(|tag| !base.contains(tag) && !theirs.contains(tag))).cloned().collect()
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
        self.entries.iter().chain(other.entries.iter().filter(|entry| self.line(entry).is_none()))
    }

    /// Both decks must have been resolved.
    pub fn changes_to<'a>(&'a self, later: &'a Self) -> Vec<LineChange<'a>> {
        let change = |entry| LineChange { entry, from: self.count_of(entry), to: later.count_of(entry) };
        self.lines_with(later).map(change).filter(|change| change.from != change.to).collect()
    }

    /// The deck with both sides' changes to this one, or else the names of what they changed in different ways.
    /// Making the same change twice counts once.
    pub fn merged(&self, mine: &Self, theirs: &Self) -> Result<Self, Vec<String>> {
        let (deck, clashes) = self.merged_with_clashes(mine, theirs);
        if clashes.is_empty() { Ok(deck) } else { Err(clashes) }
    }

    /// The deck with both sides' changes to this one. Where they clash, it is as `favoured` has it.
    pub fn merged_favouring(&self, favoured: &Self, other: &Self) -> Self {
        self.merged_with_clashes(other, favoured).0
    }

    /// What clashes is named, and left as `theirs` has it.
    fn merged_with_clashes(&self, mine: &Self, theirs: &Self) -> (Self, Vec<String>) {
        let mut clashes = Vec::new();
        if let Some(only) = changed(self, mine, theirs) {
            return (only.clone(), clashes);
        }
        let mut deck = Self { entries: Vec::new(), ..theirs.clone() };
        match changed(&self.name, &mine.name, &theirs.name) {
            Some(name) => deck.name.clone_from(name),
            None => clashes.push("the name".to_owned()),
        }
        match changed(&self.notes, &mine.notes, &theirs.notes) {
            Some(notes) => deck.notes.clone_from(notes),
            None => clashes.push("the notes".to_owned()),
        }
        let all = [self, mine, theirs];
        deck.tags = merged_tags(all.map(|deck| deck.tags.as_slice()));
        for entry in theirs.lines_with(mine) {
            let tags = merged_tags(all.map(|deck| deck.line(entry).map_or(&[][..], |line| &line.tags)));
            let count = changed(self.count_of(entry), mine.count_of(entry), theirs.count_of(entry));
            if count.is_none() {
                clashes.push(entry.name.clone());
            }
            deck.add(DeckEntry { count: count.unwrap_or(theirs.count_of(entry)), tags, ..entry.clone() });
        }
        (deck, clashes)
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
        let both = Deck { notes: mine.notes.clone(), ..deck(&[(4, "A"), (3, "C"), (1, "D")]) };
        assert_eq!(base.merged(&mine, &theirs), Ok(both));
    }

    #[test]
    fn different_changes_to_one_line_clash() {
        let base = deck(&[(2, "A"), (2, "B")]);
        assert_eq!(base.merged(&deck(&[(3, "A"), (1, "B")]), &deck(&[(2, "B")])), Err(vec!["A".to_owned()]));
    }

    #[test]
    fn only_what_clashes_gives_way_to_the_favoured_side() {
        let base = deck(&[(2, "A")]);
        let mine = deck(&[(3, "A"), (3, "B")]);
        let theirs = deck(&[(4, "A"), (1, "C")]);
        assert_eq!(base.merged_favouring(&theirs, &mine), deck(&[(4, "A"), (1, "C"), (3, "B")]));
        assert_eq!(base.merged_favouring(&mine, &theirs), deck(&[(3, "A"), (3, "B"), (1, "C")]));
    }

    #[test]
    fn a_difference_lists_only_what_changed() {
        let before = deck(&[(1, "A"), (2, "B"), (3, "C")]);
        let after = deck(&[(1, "D"), (2, "B"), (4, "A")]);
        let changes: Vec<_> =
            before.changes_to(&after).iter().map(|change| (&*change.entry.name, change.from, change.to)).collect();
        assert_eq!(changes, [("A", 1, 4), ("C", 3, 0), ("D", 0, 1)]);
    }
}
