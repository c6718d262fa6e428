//! Keeping a player's cards apart from the practice cards, which are invented and may share a real card's name.

use crate::{Card, CardId, FieldKind, Game, Provenance, Value};

impl CardId {
    /// The id for a player's card whose name would give it this practice card's id.
    pub fn for_own_namesake(&self) -> Self {
        Self::new(format!("{self}-own"))
    }
}

impl Card {
    pub fn is_practice(&self) -> bool {
        self.provenance == Provenance::Practice
    }

    /// Separates this card from the `practice` card that it overwrote. The result has a new id, and none of the values
    /// that were invented for `practice`.
    pub fn apart_from(&self, game: &Game, practice: &Self, id: CardId) -> Self {
        let mut card = Self { id, ..self.clone() };
        let mut invented: Vec<&str> = self
            .values
            .keys()
            .map(String::as_str)
            .filter(|key| self.provenance_of(key) == Provenance::Practice)
            .collect();
        if card.drop_printing_of(practice) {
            // Quick entry took these from the known card, whatever the form said, and credited them to the player.
            let is_copied = |key: &&str| {
                self.provenance_of(key) == Provenance::Entered
                    && self.text(key).is_some()
                    && self.text(key) == practice.text(key)
            };
            invented.extend(["side", "planet"].into_iter().filter(is_copied));
        }
        for key in invented {
            let is_printed_text =
                key == "keywords" || game.field(key).is_some_and(|field| field.kind == FieldKind::Rules);
            card.set(key, is_printed_text.then_some(Value::Unknown));
            card.value_provenance.remove(key);
        }
        card.mark_unknowns(game);
        card.drop_stale_rewordings(self);
        card
    }

    /// Takes the practice printing's set, number and rarity away. Returns whether the card had that printing.
    fn drop_printing_of(&mut self, practice: &Self) -> bool {
        let Some(invented) = practice.printings.first() else {
            return false;
        };
        let Some(place) = self
            .printings
            .iter()
            .position(|own| own.agrees_on(invented, "set") == Some(true))
        else {
            return false;
        };
        let printing = &mut self.printings[place];
        printing
            .values
            .retain(|key, value| invented.values.get(key) != Some(value));
        let says_nothing = printing.values.is_empty() && printing.owned == 0;
        if says_nothing && self.printings.len() > 1 {
            self.printings.remove(place);
        }
        true
    }
}
