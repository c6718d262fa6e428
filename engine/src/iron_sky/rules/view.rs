//! What one player can see. Agents get this and never the game, so hands, faces and operations stay hidden.

use super::{Source, state::*};
use crate::iron_sky::{
    Force, Squares, Tactic,
    pieces::*,
    setup::{CardNumber, Setup},
};

#[derive(Clone, Copy)]
pub struct View<'g> {
    game: &'g Game<'g>,
    pub me: Seat,
}

impl Game<'_> {
    pub fn view(&self, me: Seat) -> View<'_> {
        View { game: self, me }
    }
}

impl<'g> View<'g> {
    pub fn setup(&self) -> &'g Setup {
        self.game.setup
    }

    pub fn stage(&self) -> Stage {
        self.game.stage
    }

    pub fn round(&self) -> u8 {
        self.game.round
    }

    /// The resources of any player.
    pub fn resources(&self, seat: Seat) -> [u8; 2] {
        self.game.player(seat).resources
    }

    pub fn has_finished(&self, seat: Seat) -> bool {
        self.game.player(seat).this_turn.is_done
    }

    pub fn hand(&self) -> impl Iterator<Item = &'g CommandCard> {
        self.game.player(self.me).hand.iter().map(|&card| self.card(card))
    }

    pub fn card(&self, card: CardNumber) -> &'g CommandCard {
        &self.setup().team(self.me.faction).commands[usize::from(card)]
    }

    pub fn operation(&self) -> Option<&'g SecretOperation> {
        self.game.operation(self.me)
    }

    pub fn force(&self, place: Place, faction: Faction) -> Force {
        self.game.army(place, faction).force()
    }

    pub fn holder(&self, place: Place) -> Option<Faction> {
        self.game.space(place).holder
    }

    pub fn terror(&self) -> Option<Place> {
        self.game.tokens(self.me.continent).terror
    }

    pub fn jammed(&self) -> Option<Place> {
        self.game.tokens(self.me.continent).jammed
    }

    pub fn steps(&self, faction: Faction, from: Place) -> impl Iterator<Item = Place> + use<'g> {
        self.game.steps(faction, from)
    }

    /// The colour of one of my Combat cards, and the card itself if it is in my hand.
    pub fn combat_card(&self, source: Source) -> Option<(Tactic, Option<CardNumber>)> {
        let card = self.game.player(self.me).combat.peek(source)?;
        Some((
            self.game.combat_card(self.me.faction, card).tactic,
            matches!(source, Source::Hand(_)).then_some(card),
        ))
    }

    /// The attacker's and the defender's.
    pub fn forces(&self) -> [Force; 2] {
        self.game.forces()
    }

    /// Both cards' squares, and whether it is an Elite Operation, once the cards are turned over.
    pub fn revealed(&self) -> Option<([Squares; 2], bool)> {
        matches!(self.stage(), Stage::Fortify | Stage::Initiative)
            .then(|| (self.game.revealed(), self.game.fight.is_elite))
    }
}
