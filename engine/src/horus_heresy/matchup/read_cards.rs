//! Card text that is parsed once, for a search that makes thousands of matchups from the same cards.

use muster_card_data::{
    Card, CardId, Pool,
    ability::Place,
    language::{Reader, Reading},
};
use std::collections::HashMap;

pub struct ReadCards {
    /// It has numbered every label that `readings` refer to.
    pub(super) reader: Reader,
    /// By [`Place`].
    readings: HashMap<CardId, [Reading; 2]>,
}

impl ReadCards {
    /// It starts with no card read.
    pub fn new(pool: &Pool) -> Self {
        Self {
            reader: Reader::new(pool),
            readings: HashMap::new(),
        }
    }

    pub fn add(&mut self, card: &Card) {
        if !self.readings.contains_key(&card.id) {
            let readings = Place::BOTH.map(|place| self.reader.read(card, place));
            self.readings.insert(card.id.clone(), readings);
        }
    }

    pub(super) fn get(&self, card: &Card, place: Place) -> Option<&Reading> {
        Some(&self.readings.get(&card.id)?[place as usize])
    }
}
