//! Deals again the cards that one player cannot see. The new game looks the same to that player.

use super::Game;
use crate::{
    horus_heresy::cards::{CardRef, CardSet, MAX_DECK, Player},
    run::Random,
};
use arrayvec::ArrayVec;
use rand::{SeedableRng, seq::SliceRandom};

impl<const W: usize> Game<'_, W> {
    /// The enemy's cards that `viewer` cannot place. One that an ability under way has named has been shown.
    pub(super) fn unknown_to(&self, viewer: Player) -> CardSet<W> {
        let shown = self
            .plays
            .iter()
            .fold(self.shown | self.battle.due[1], |shown, play| shown | play.picks.named);
        (self.hand | self.face_down | self.deck(!viewer)).of(!viewer) - shown
    }

    /// Deals those cards afresh to the places that they are in, and shuffles both decks. The result depends on
    /// nothing that `viewer` cannot see, but for which cards the enemy's deck list holds.
    pub(super) fn redealt(&self, viewer: Player, random: &mut Random) -> Self {
        let mut game = self.clone();
        let unknown = self.unknown_to(viewer);
        game.log = None;
        let mut cards: ArrayVec<CardRef, MAX_DECK> = unknown.into_iter().collect();
        cards.shuffle(random);
        let mut cards = cards.into_iter();
        game.face_down -= unknown;
        game.make_ready(unknown);
        game.hand = (self.hand - unknown) | cards.by_ref().take((self.hand & unknown).len()).collect();
        for sector in &mut game.sectors.0 {
            let dealt = cards.by_ref().take((*sector & unknown).len()).collect();
            *sector = (*sector - unknown) | dealt;
            game.face_down |= dealt;
        }
        let decks = ((self.deck(viewer) | self.deck(!viewer)) - unknown) | cards.collect();
        for player in Player::BOTH {
            game.decks[player] = decks.of(player).into_iter().map(CardRef::number).collect();
            game.shufflers[player] = Random::from_rng(random);
            game.shuffle(player);
        }
        game
    }
}
