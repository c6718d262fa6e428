//! Undo and redo in the builder.

use muster_card_data::Deck;

/// Each step is a deck before and after. Taking one back leaves alone what has come in from elsewhere since.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    done: Vec<[Deck; 2]>,
    undone: Vec<[Deck; 2]>,
}

impl Steps {
    const MOST: usize = 500;

    /// A run of typing in the name, notes or tags is one step.
    pub fn record(&mut self, before: Deck, after: Deck) {
        self.undone.clear();
        match self.done.last_mut() {
            Some([first, last]) if first.entries == last.entries && last.entries == after.entries => *last = after,
            _ => self.done.push([before, after]),
        }
        self.done.drain(..self.done.len().saturating_sub(Self::MOST));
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

/// A step that has since been overruled elsewhere is passed over.
fn reverse(from: &mut Vec<[Deck; 2]>, to: &mut Vec<[Deck; 2]>, now: &Deck) -> Option<Deck> {
    let deck = std::iter::from_fn(|| from.pop()).find_map(|[before, after]| after.merged(&before, now).ok())?;
    to.push([now.clone(), deck.clone()]);
    Some(deck)
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::{DeckEntry, GameId};

    fn deck(names: &str) -> Deck {
        let mut deck = Deck::new("Mine", GameId::horus_heresy());
        names.chars().for_each(|name| deck.add(DeckEntry::named(name, 1, "main")));
        deck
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
