//! Keeps the builder's undo and redo steps, and works out which of a game's sections an edit renames.

use muster_card_data::Deck;

/// The builder's undo and redo stacks. Each step is the deck before and after an edit. Undoing one keeps any changes
/// that were made elsewhere since.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    done: Vec<[Deck; 2]>,
    undone: Vec<[Deck; 2]>,
}

impl Steps {
    const MAX_STEPS: usize = 500;

    /// Records an edit. A run of typing in the name, notes or tags counts as one step.
    pub fn record(&mut self, before: Deck, after: Deck) {
        self.undone.clear();
        match self.done.last_mut() {
            Some([first, last]) if first.entries == last.entries && last.entries == after.entries => *last = after,
            _ => self.done.push([before, after]),
        }
        self.done.drain(..self.done.len().saturating_sub(Self::MAX_STEPS));
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, now: &Deck) -> Option<Deck> {
        reverse(&mut self.done, &mut self.undone, now)
    }

    pub fn redo(&mut self, now: &Deck) -> Option<Deck> {
        reverse(&mut self.undone, &mut self.done, now)
    }
}

/// Reverses the latest step in `from`, and moves it to `to`. A step that a change made elsewhere has overridden is
/// skipped.
fn reverse(from: &mut Vec<[Deck; 2]>, to: &mut Vec<[Deck; 2]>, now: &Deck) -> Option<Deck> {
    let deck = std::iter::from_fn(|| from.pop()).find_map(|[before, after]| after.merged(&before, now).ok())?;
    to.push([now.clone(), deck.clone()]);
    Some(deck)
}

/// Pairs each section that is gone from `before` with the new one in `after` that replaces it. That is the one in the
/// same position, or else the next that is still unpaired.
pub fn renamed_sections(before: &[String], after: &[String]) -> Vec<(String, String)> {
    let only_in = |list: &[String], other: &[String]| -> Vec<(usize, String)> {
        list.iter()
            .cloned()
            .enumerate()
            .filter(|(_, name)| !other.contains(name))
            .collect()
    };
    let mut new = only_in(after, before);
    let mut renamed = Vec::new();
    let mut moved = Vec::new();
    for (place, old) in only_in(before, after) {
        match new.iter().position(|(own, _)| *own == place) {
            Some(index) => renamed.push((old, new.remove(index).1)),
            None => moved.push(old),
        }
    }
    renamed.extend(moved.into_iter().zip(new.into_iter().map(|(_, name)| name)));
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::{DeckEntry, GameId};

    fn deck(names: &str) -> Deck {
        let mut deck = Deck::new("Mine", GameId::horus_heresy());
        for name in names.chars() {
            deck.add(DeckEntry::named(name, 1, "main"));
        }
        deck
    }

    #[test]
    fn a_section_is_renamed_if_a_new_one_takes_its_place() {
        let renamed = |before: &str, after: &str| {
            let list = |names: &str| Vec::from_iter(names.chars().map(String::from));
            renamed_sections(&list(before), &list(after))
                .into_iter()
                .map(|(old, new)| old + &new)
                .collect::<Vec<_>>()
        };
        assert_eq!(renamed("D", "LT"), ["DL"]);
        assert_eq!(renamed("ABC", "ZAX"), ["CX", "BZ"]);
        assert!(renamed("DT", "TD").is_empty() && renamed("DT", "D").is_empty() && renamed("D", "TD").is_empty());
    }

    #[test]
    fn undo_and_redo_keep_what_another_tab_added() {
        let mut steps = Steps::default();
        steps.record(deck(""), deck("A"));
        steps.record(deck("A"), deck("AB"));
        assert_eq!(steps.undo(&deck("AXB")), Some(deck("AX")));
        assert_eq!(steps.undo(&deck("AX")), Some(deck("X")));
        assert_eq!((steps.can_undo(), steps.redo(&deck("X"))), (false, Some(deck("AX"))));
        steps.record(deck("AX"), deck("AXC"));
        assert!(!steps.can_redo());
    }
}
