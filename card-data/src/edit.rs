//! Applies a player's edits to a card, merges two cards into one, and reverts a card to its bundled form.

use crate::{Card, Game, Printing, PrintingId, Provenance, Row, Value, ability::Place, text::fold};

/// `(header, cell)` pairs, as in a card table.
pub type Cells = Vec<(String, String)>;

/// Returns the cells with one for the card's name before them, as [`Row::read`] takes them.
fn with_name<'a>(name: &'a str, cells: &'a Cells) -> impl Iterator<Item = (&'a str, &'a str)> {
    let cells = cells.iter().map(|(header, cell)| (header.as_str(), cell.as_str()));
    std::iter::once(("name", name)).chain(cells)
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
            let given = Row::read(game, 1, with_name(name, cells))?;
            let printing = Printing {
                owned: given.owned.unwrap_or(0),
                ..given.printing
            };
            match card.printings.iter_mut().find(|known| Some(&known.id) == id.as_ref()) {
                Some(known) => {
                    *known = Printing {
                        id: known.id.clone(),
                        ..printing
                    }
                }
                None => card.add_printing(printing),
            }
        }
        let removed = |printing: &Printing| {
            self.printings.iter().any(|old| old.id == printing.id)
                && printings.iter().all(|(id, _)| id.as_ref() != Some(&printing.id))
        };
        card.printings.retain(|printing| !removed(printing));
        if card.printings.is_empty() {
            Err(vec!["a card needs at least one printing".to_owned()])
        } else {
            Ok(card)
        }
    }

    /// Returns the card with this name and these values. Its other values and its printings are kept, but a rewording
    /// is dropped if its printed text has changed.
    pub fn with_values(&self, game: &Game, name: &str, values: &Cells) -> Result<Self, Vec<String>> {
        let row = Row::read(game, 1, with_name(name, values))?;
        let mut card = self.clone();
        for (key, value) in row.values {
            card.set(&key, value);
        }
        card.mark_unknowns(game);
        card.drop_stale_rewordings(self);
        for key in card
            .values
            .keys()
            .chain(self.values.keys())
            .filter(|key| card.values.get(*key) != self.values.get(*key))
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
    /// so that decks which held `other` now hold this. The copies may add up to more than [`Printing::MAX_OWNED`].
    pub fn absorbing(&self, game: &Game, other: &Self) -> Self {
        let mut card = self.clone();
        for (key, value) in other
            .values
            .iter()
            .filter(|(key, value)| self.is_unknown(key) && **value != Value::Unknown)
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
                    own.owned = own.owned.saturating_add(printing.owned);
                    let missing: Vec<_> = printing
                        .values
                        .clone()
                        .into_iter()
                        .filter(|(header, _)| own.entry(header).is_none())
                        .collect();
                    own.values.extend(missing);
                }
                None => card.add_printing(printing.clone()),
            }
        }
        card.scan = card.scan.or_else(|| other.scan.clone());
        card.former_ids.extend(other.ids().cloned());
        for name in other.former_names.iter().chain([&other.name]) {
            card.remember_name(name);
        }
        card
    }

    /// `bundled` with this card's owned copies. If other cards were merged into this one, their ids, names and
    /// printings stay too.
    pub fn reverted_to(&self, bundled: &Self) -> Self {
        let mut card = bundled.clone();
        let has_merged = !self.former_ids.is_empty();
        for printing in &self.printings {
            if let Some(own) = card.printings.iter_mut().find(|own| own.id == printing.id) {
                own.owned += printing.owned;
            } else if has_merged {
                card.printings.push(printing.clone());
            } else if let Some(first) = card.printings.first_mut() {
                first.owned += printing.owned;
            }
        }
        if has_merged {
            card.former_ids.clone_from(&self.former_ids);
            for name in &self.former_names {
                card.remember_name(name);
            }
        }
        card
    }

    /// Whether these are two cards that neither a table nor a deck list could tell apart.
    pub fn is_twin_of(&self, game: &Game, other: &Self) -> bool {
        let is_alike = if game.namesakes {
            self.values == other.values
        } else {
            game.identity.iter().all(|key| self.text(key) == other.text(key))
        };
        self.id != other.id
            && self.is_practice() == other.is_practice()
            && is_alike
            && fold(&self.name) == fold(&other.name)
    }

    /// Drops each rewording that is unchanged since `before` although its printed text has changed. Returns the fields
    /// that were dropped.
    pub(crate) fn drop_stale_rewordings(&mut self, before: &Self) -> Vec<&'static str> {
        let mut dropped = Vec::new();
        for place in Place::BOTH {
            let field = place.plays_as_field();
            let is_as_it_was = self.text(field).is_some() && self.text(field) == before.text(field);
            // Text that was unknown has only been filled in.
            if !is_as_it_was || before.is_unknown(place.field()) {
                continue;
            }
            if self.text(place.field()).map(fold) != before.text(place.field()).map(fold) {
                self.values.remove(field);
                self.value_provenance.remove(field);
                dropped.push(field);
            }
        }
        dropped
    }

    pub(crate) fn remember_name(&mut self, name: &str) {
        let current = fold(&self.name);
        self.former_names.retain(|former| fold(former) != fold(name));
        self.former_names.push(name.to_owned());
        self.former_names.retain(|former| fold(former) != current);
    }
}
