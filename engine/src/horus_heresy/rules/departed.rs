//! Remembers the abilities that cards had when they left play, because a card can react to its own removal.

use super::Game;
use crate::horus_heresy::{
    cards::{CardRef, CardSet},
    matchup::{MAX_GRANTED, ScriptId},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Departed<const W: usize> {
    without_abilities: CardSet<W>,
    /// For each ability that can be granted, the cards that had it.
    granted: [CardSet<W>; MAX_GRANTED],
}

impl<const W: usize> Game<'_, W> {
    /// `cards` are about to move, from play or from anywhere else.
    #[inline(never)]
    pub(super) fn remember_abilities(&mut self, cards: CardSet<W>) {
        let leaving = cards & self.in_play();
        let without_abilities = self.without_abilities(leaving);
        let departed = &mut self.outstanding.departed;
        departed.without_abilities = (departed.without_abilities - cards) | without_abilities;
        departed.granted.iter_mut().for_each(|holders| *holders -= cards);
        for card in leaving {
            for (number, script) in self.matchup.grantable(self.text_of(Some(card))).enumerate() {
                if self.has_ability(card, script) {
                    self.outstanding.departed.granted[number].insert(card);
                }
            }
        }
    }

    /// Whether a script of its ability box works for a card that is out of play.
    pub(super) fn had_ability(&self, card: CardRef, script: ScriptId) -> bool {
        let departed = &self.outstanding.departed;
        match self
            .matchup
            .grantable(self.text_of(Some(card)))
            .position(|grantable| grantable == script)
        {
            Some(number) => departed.granted[number].contains(card),
            None => !departed.without_abilities.contains(card),
        }
    }
}
