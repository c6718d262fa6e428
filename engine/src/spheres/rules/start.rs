//! Setting up, and choosing the start locations.

use super::{combat::Combat, state::*};
use crate::{
    log::EventLog,
    map_game::SpaceId,
    run::Random,
    spheres::{
        rounds::Rounds,
        setup::{PerFaction, Setup},
    },
};
use rand::seq::SliceRandom;

const START_UNITS: u16 = 3;

impl<'s> Game<'s> {
    pub fn new(setup: &'s Setup, mut random: Random, log: Option<&'s EventLog>) -> Self {
        let mut start_deck: Vec<SpaceId> = setup.world.capitals().collect();
        start_deck.shuffle(&mut random);
        let mut special_deck = setup.world.special_cards.clone();
        special_deck.shuffle(&mut random);
        let spaces = setup.world.geography.spaces.len();
        Self {
            setup,
            random,
            log,
            stage: Stage::Start,
            active: 0,
            rounds: Rounds::default(),
            owners: vec![None; spaces],
            units: vec![0; spaces],
            start_deck,
            kept_starts: PerFaction::new(),
            hands: vec![Vec::new(); setup.teams.len()],
            special_deck,
            discards: Vec::new(),
            placings_begun: 0,
            just_embarked: Vec::new(),
            combat: Combat::default(),
            #[cfg(test)]
            fixed_dice: Vec::new(),
        }
    }

    pub(super) fn drawn_starts(&self) -> impl Iterator<Item = SpaceId> {
        self.start_deck[..2].iter().copied()
    }

    /// The players choose in turn, once for each of their factions. Nothing is revealed until all have chosen.
    pub(super) fn keep(&mut self, start: SpaceId) {
        self.start_deck.retain(|&card| card != start);
        self.start_deck.rotate_left(1);
        self.kept_starts.push((self.active, start));
        let kept = self.kept_starts.len() as u8;
        let players = self.setup.teams.len() as u8;
        if kept < self.setup.factions().end {
            self.active = self.setup.factions_of(kept % players).start + kept / players;
            return;
        }
        for (faction, start) in self.kept_starts.clone() {
            self.set_army(start, faction, START_UNITS);
            self.tell(faction, |setup| format!("starts in {}", setup.name_of(start)));
        }
        self.stage = Stage::Act;
        self.begin_round();
    }
}
