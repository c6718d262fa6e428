//! What one player can see. Agents get this and never the game, so the other hands and the order of the decks stay hidden.

use super::{combat::Combat, state::*};
use crate::{
    map_game::SpaceId,
    spheres::setup::{FactionId, Setup},
};

#[derive(Clone, Copy)]
pub struct View<'g>(&'g Game<'g>);

impl Game<'_> {
    /// The view of the seat that is to act.
    pub fn view(&self) -> View<'_> {
        View(self)
    }
}

impl<'g> View<'g> {
    pub fn setup(self) -> &'g Setup {
        self.0.setup
    }

    pub fn stage(self) -> Stage {
        self.0.stage
    }

    /// The faction for which the decision is made.
    pub fn faction(self) -> FactionId {
        match self.stage() {
            Stage::CombatCards => self.0.combat.faction_to_play(),
            _ => self.0.active,
        }
    }

    /// The rounds that are sure to follow this one.
    pub fn rounds_left(self) -> u8 {
        self.setup().rounds().saturating_sub(self.0.rounds.number)
    }

    /// The faction's cards that are still in the turn deck, which anyone can count.
    pub fn turns_left(self) -> usize {
        self.0
            .rounds
            .turn_deck
            .iter()
            .filter(|&&card| card == self.faction())
            .count()
    }

    pub fn owners(self) -> &'g [Option<FactionId>] {
        &self.0.owners
    }

    pub fn units_at(self, space: SpaceId) -> u16 {
        self.0.units_at(space)
    }

    pub fn eligible(self, space: SpaceId) -> u16 {
        self.0.eligible(space)
    }

    pub fn special_dice(self, from: SpaceId, to: SpaceId) -> usize {
        self.0.special_dice(from, to)
    }

    pub fn combat(self) -> &'g Combat {
        &self.0.combat
    }
}
