//! Lists a player's abilities of one timing, such as tactics, whether or not they can be played now.

use super::{Action, Actions, Game, Use};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, CardSetIter, Player},
    matchup::{Matchup, Mechanism, ScriptIds, Text},
    script::Moment,
};
use muster_card_data::ability::Place;

/// Those of cards in play come first, then those in hand, then the sector's.
pub struct Uses<'m, const W: usize> {
    matchup: &'m Matchup,
    moment: Moment,
    card: Option<CardRef>,
    scripts: ScriptIds,
    cards: CardSetIter<W>,
    place: Place,
    in_hand: CardSet<W>,
    sector: Option<&'m Text>,
}

impl<const W: usize> Iterator for Uses<'_, W> {
    type Item = Use;

    #[inline(always)]
    fn next(&mut self) -> Option<Use> {
        loop {
            if let Some(script) = self.scripts.next() {
                return Some(Use {
                    card: self.card,
                    script,
                });
            }
            self.card = self.cards.next();
            if let Some(card) = self.card {
                self.scripts = self.matchup.face(card).text.scripts_for(self.place, self.moment);
            } else if self.place == Place::Ability {
                self.cards = self.in_hand.into_iter();
                self.place = Place::Command;
            } else {
                self.scripts = self.sector.take()?.scripts_for(Place::Ability, self.moment);
            }
        }
    }
}

impl<'m, const W: usize> Game<'m, W> {
    /// The cards of both players that have an ability for `moment`.
    #[inline(always)]
    pub(super) fn holders(&self, moment: Moment) -> CardSet<W> {
        self.in_play() & self.matchup.timed(moment, Place::Ability)
            | self.hand & self.matchup.timed(moment, Place::Command)
    }

    /// Lists the `uses` that can be played. Much of a game is spent here, and plain loops are quicker than `Uses`.
    #[inline(always)]
    pub(super) fn list_plays(
        &self,
        player: Player,
        moment: Moment,
        is_left: impl Fn(Use) -> bool,
        actions: &mut Actions,
    ) {
        let Uses {
            cards, in_hand, sector, ..
        } = self.uses(player, moment, CardSet::EMPTY);
        macro_rules! list {
            ($card:expr, $text:expr, $place:expr) => {
                for script in $text.scripts_for($place, moment) {
                    let used = Use { card: $card, script };
                    if self.is_playable(player, used, None) && ($place == Place::Command || is_left(used)) {
                        actions.push(Action::Play(used));
                    }
                }
            };
        }
        for card in cards {
            list!(Some(card), self.matchup.face(card).text, Place::Ability);
        }
        for card in in_hand {
            list!(Some(card), self.matchup.face(card).text, Place::Command);
        }
        if let Some(text) = sector {
            list!(None, text, Place::Ability);
        }
        if self.matchup.has(Mechanism::EitherPlayer) {
            self.list_shared_plays(player, moment, &is_left, actions);
        }
    }

    /// Those on the enemy's cards that either player may use.
    #[inline(never)]
    fn list_shared_plays(&self, player: Player, moment: Moment, is_left: &dyn Fn(Use) -> bool, actions: &mut Actions) {
        for card in (self.in_play() & self.matchup.shared()).of(!player) {
            for script in self.matchup.face(card).text.scripts_for(Place::Ability, moment) {
                let used = Use {
                    card: Some(card),
                    script,
                };
                let is_shared = self.matchup.script(script).ability.for_either_player;
                if is_shared && is_left(used) && self.is_playable(player, used, None) {
                    actions.push(Action::Play(used));
                }
            }
        }
    }

    /// `also` holds cards whose ability boxes count although they are not in play.
    #[inline(always)]
    pub(super) fn uses(&self, player: Player, moment: Moment, also: CardSet<W>) -> Uses<'m, W> {
        Uses {
            matchup: self.matchup,
            moment,
            card: None,
            scripts: ScriptIds::default(),
            cards: ((self.in_play() | also) & self.matchup.timed(moment, Place::Ability))
                .of(player)
                .into_iter(),
            place: Place::Ability,
            in_hand: (self.hand & self.matchup.timed(moment, Place::Command)).of(player),
            sector: Some(self.text_of(None)).filter(|text| text.moments.contains(moment)),
        }
    }
}
