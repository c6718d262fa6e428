//! Changing a card by hand, and making one card of two.

use crate::{Card, Game, Printing, PrintingId, Provenance, Row, Value, text::fold};

/// `(header, cell)` pairs, as in a card table.
pub type Cells = Vec<(String, String)>;

fn read(game: &Game, name: &str, cells: &Cells) -> Result<Row, Vec<String>> {
    Row::read(
        game,
        1,
        [("name", name)].into_iter().chain(cells.iter().map(|(header, cell)| (header.as_str(), cell.as_str()))),
    )
}

impl Card {
    /// The card with this name, these values and just these printings, or everything that is wrong with them.
    /// A printing with no id is new. What differs from before is credited to the player.
    pub fn edited(
        &self,
        game: &Game,
        name: &str,
        values: &Cells,
        printings: &[(Option<PrintingId>, Cells)],
    ) -> Result<Self, Vec<String>> {
        let mut card = self.with_values(game, name, values)?;
        for (id, cells) in printings {
            let given = read(game, name, cells)?;
            let printing = Printing { owned: given.owned.unwrap_or(0), ..given.printing };
            match card.printings.iter_mut().find(|known| Some(&known.id) == id.as_ref()) {
                Some(known) => *known = Printing { id: known.id.clone(), ..printing },
                None => card.add_printing(printing),
            }
        }
        let removed = |printing: &Printing| {
            self.printings.iter().any(|old| old.id == printing.id)
                && printings.iter().all(|(id, _)| id.as_ref() != Some(&printing.id))
        };
        card.printings.retain(|printing| !removed(printing));
        if card.printings.is_empty() { Err(vec!["a card needs at least one printing".to_owned()]) } else { Ok(card) }
    }

    /// The card with this name and these values. Its other values and its printings stay.
    pub fn with_values(&self, game: &Game, name: &str, values: &Cells) -> Result<Self, Vec<String>> {
        let row = read(game, name, values)?;
        let mut card = self.clone();
        for (key, value) in row.values {
            card.set(&key, value);
        }
        card.mark_unknowns(game);
        for key in
            card.values.keys().chain(self.values.keys()).filter(|key| card.values.get(*key) != self.values.get(*key))
        {
            let is_known = card.values.get(key).is_some_and(|value| *value != Value::Unknown);
            if is_known && !self.provenance.is_players_own() {
                card.value_provenance.insert(key.clone(), Provenance::Entered);
            } else {
                card.value_provenance.remove(key);
            }
        }
        card.name = row.name;
        card.remember_name(&self.name);
        Ok(card)
    }

    /// This card with all that `other` adds: values that were unknown, printings, owned copies, and its name and id,
    /// so that decks which held `other` now hold this.
    pub fn absorbing(&self, game: &Game, other: &Self) -> Self {
        let mut card = self.clone();
        for (key, value) in other.values.iter().filter(|(key, value)| self.is_unknown(key) && **value != Value::Unknown)
        {
            card.values.insert(key.clone(), value.clone());
            if other.provenance_of(key) != card.provenance {
                card.value_provenance.insert(key.clone(), other.provenance_of(key));
            }
        }
        card.mark_unknowns(game);
        for printing in &other.printings {
            match card.printings.iter_mut().find(|own| own.agrees_with(printing)) {
                Some(own) => {
                    own.owned = own.owned.saturating_add(printing.owned).min(Printing::MAX_OWNED);
                    let missing: Vec<_> =
                        printing.values.clone().into_iter().filter(|(header, _)| own.entry(header).is_none()).collect();
                    own.values.extend(missing);
                }
                None => card.add_printing(printing.clone()),
            }
        }
        card.scan = card.scan.or_else(|| other.scan.clone());
        card.former_ids.extend(other.ids().cloned());
        other.former_names.iter().chain([&other.name]).for_each(|name| card.remember_name(name));
        card
    }

    fn remember_name(&mut self, name: &str) {
        let current = fold(&self.name);
        self.former_names.retain(|former| fold(former) != fold(name));
        self.former_names.push(name.to_owned());
        self.former_names.retain(|former| fold(former) != current);
    }
}
