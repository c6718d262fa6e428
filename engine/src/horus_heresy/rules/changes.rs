//! The changes that abilities make to cards, and which cards each can be made to.

use super::{
    AttackKind, Game, Scope, Use, demands::Attempt, destruction::Cause, events::Event, logging::pieces, play::Purpose,
};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, INDICES},
        matchup::{Mechanism, ScriptId},
        script::{Act, Moment},
    },
    log::{Entry, Zone},
};
use arrayvec::ArrayVec;
use muster_card_data::{ability::Place, language::tree::*};

impl<'m, const W: usize> Game<'m, W> {
    /// Those of `cards` that `change` would do something to.
    #[inline(always)]
    pub(super) fn changeable(&self, cards: CardSet<W>, change: &Change) -> CardSet<W> {
        let in_play = cards & self.in_play();
        match change {
            Change::Grant(..) => in_play,
            Change::Lock => self.free_to(Ban::BeLocked, in_play - self.locked),
            _ => self.changeable_otherwise(cards, change),
        }
    }

    fn changeable_otherwise(&self, cards: CardSet<W>, change: &Change) -> CardSet<W> {
        let in_play = cards & self.in_play();
        let deployed = || in_play | cards & self.elsewhere();
        let units = || in_play & self.matchup.of_kind(Kind::Unit);
        let ships = || self.matchup.of_kind(Kind::Ship);
        match change {
            Change::Grant(..) | Change::Lock => self.changeable(cards, change),
            Change::Destroy => self.free_to(Ban::BeDestroyed, deployed()),
            Change::Damage(_) | Change::DividedDamage(_) => deployed() - ships(),
            Change::Rally => self.free_to(Ban::Rally, in_play & (self.locked | self.charging)),
            Change::Charge => self.free_to(Ban::Charge, units() - self.locked - self.charging),
            Change::ChargeEvenIfLocked => self.free_to(Ban::Charge, units() - (self.charging - self.locked)),
            Change::Discard => cards - self.discard,
            Change::ToHand => cards - self.hand,
            Change::ToDeck(_) | Change::Show => cards,
            Change::Infiltrate if self.matchup.has(Mechanism::Prohibitions) => {
                (cards - in_play).filtered(|card| !self.is_forbidden(card.owner(), Attempt::Infiltrate(card)))
            }
            Change::Infiltrate => cards - in_play,
            Change::Move { .. } if self.other_sectors().next().is_none() => CardSet::EMPTY,
            Change::Move { .. } => self.free_to(Ban::BeMoved, cards - (deployed() & ships())),
            Change::Turn { face_down: true } => (cards & self.elsewhere()) - self.face_down,
            Change::Turn { face_down: false } => cards & self.elsewhere() & self.face_down,
            Change::Shoot | Change::Assault if !self.battle.fighting => CardSet::EMPTY,
            Change::Shoot => self.free_to(Ban::Shoot, units()),
            Change::Assault => self.free_to(Ban::Assault, units()),
            Change::Block => match self.pending_attack() {
                Some(attack) if !attack.blocked => self.allowed_to_block(&attack, units()),
                _ => CardSet::EMPTY,
            },
            Change::Copy(place) => cards.filtered(|card| self.has_abilities_to_copy(card, *place)),
        }
    }

    /// An amount as it is for one of the cards being changed.
    pub(super) fn amount_for(&self, card: CardRef, amount: &Amount, each: Option<Mention>, scope: &Scope) -> i32 {
        match each {
            Some(mention) => self.amount(amount, &scope.naming(mention, Some(card))),
            None => self.amount(amount, scope),
        }
    }

    /// Makes the change of `act`, which is `change`.
    pub(super) fn change(&mut self, cards: CardSet<W>, act: &Act, change: &'m Change, scope: &Scope) {
        let each = act.for_each;
        let announce_each = |game: &mut Self, deed| {
            if game.matchup.awaits(deed) {
                let cause = game.cause_of(act, scope);
                cards
                    .into_iter()
                    .for_each(|card| game.announce(cause.event_of_one(deed, card)));
            }
        };
        match change {
            Change::Grant(grant, duration) => match each {
                Some(mention) => self.grant_each(cards, grant, *duration, mention, scope),
                None => {
                    let amount = grant.amount().map_or(0, |amount| self.amount(amount, scope));
                    self.grant(cards, grant, amount, *duration, scope);
                }
            },
            Change::Destroy => self.destroy_by_ability(cards, self.cause_of(act, scope)),
            Change::Damage(amount) => {
                let cause = self.cause_of(act, scope);
                self.damage_by_ability(cards, |game, card| game.amount_for(card, amount, each, scope), cause);
            }
            Change::DividedDamage(amount) => {
                self.divide_damage(cards, self.amount(amount, scope), self.cause_of(act, scope))
            }
            Change::Lock => {
                self.lock(cards);
                announce_each(self, Deed::Lock);
            }
            Change::Rally => {
                self.make_ready(cards);
                announce_each(self, Deed::Rally);
            }
            Change::Charge | Change::ChargeEvenIfLocked => {
                self.locked -= cards;
                self.charging |= cards;
                announce_each(self, Deed::Charge);
            }
            Change::Discard => self.discard_by_ability(cards),
            Change::ToHand => {
                let shown = cards & self.shown;
                self.move_to_hand(cards);
                self.shown |= shown;
            }
            Change::Infiltrate => {
                let from_hand = cards & (self.hand | self.table);
                self.take_from_zones(cards, Zone::Table);
                cards
                    .into_iter()
                    .for_each(|card| self.infiltrate(card, from_hand.contains(card)));
            }
            _ => self.change_otherwise(cards, act, change, scope),
        }
    }

    #[inline(never)]
    fn change_otherwise(&mut self, cards: CardSet<W>, act: &Act, change: &Change, scope: &Scope) {
        match *change {
            Change::ToDeck(place) => self.move_to_deck(cards, place),
            Change::Move { face_down, .. } => {
                if let Some(sector) = scope.sector {
                    self.move_to_sector(cards, sector, face_down, &self.cause_of(act, scope));
                }
            }
            Change::Turn { face_down } => {
                self.face_down = if face_down {
                    self.face_down | cards
                } else {
                    self.face_down - cards
                };
                self.note_each(cards, |card| Entry::Turned {
                    card: card.piece(),
                    face_down,
                });
            }
            Change::Show => self.show(cards),
            Change::Shoot => self.outstanding.attackers[AttackKind::Shot as usize] |= cards,
            Change::Assault => self.outstanding.attackers[AttackKind::Assault as usize] |= cards,
            Change::Block => cards.first().into_iter().for_each(|unit| self.block(unit)),
            Change::Copy(place) => cards.first().into_iter().for_each(|card| self.copy(card, place, scope)),
            _ => unreachable!("{change:?} is made by `change`"),
        }
    }

    /// All the amounts are read before any card is changed.
    #[inline(never)]
    fn grant_each(&mut self, cards: CardSet<W>, grant: &'m Grant, duration: Duration, each: Mention, scope: &Scope) {
        let amount_for = |card| {
            grant
                .amount()
                .map_or(0, |amount| self.amount_for(card, amount, Some(each), scope))
        };
        let amounts: ArrayVec<i32, INDICES> = cards.into_iter().map(amount_for).collect();
        for (card, amount) in cards.into_iter().zip(amounts) {
            self.grant(
                Some(card).into(),
                grant,
                amount,
                duration,
                &scope.naming(each, Some(card)),
            );
        }
    }

    /// A change is made by the player who chooses its cards. Only a card in play is the doer of a destruction: a
    /// command card is not "a unit that destroys".
    fn cause_of(&self, act: &Act, scope: &Scope) -> Cause {
        let by = match act.effect.target() {
            Some(Target::Chosen(choice, _)) => scope.player(choice.chooser),
            _ => scope.you,
        };
        let is_assault = self.play().script.moment == Moment::SpecialAssault && self.attack.is_some();
        Cause {
            by,
            is_compelled: by != self.play().player,
            doer: scope.this.filter(|&card| self.is_in_play(card)),
            manner: is_assault.then_some(Manner::Assaulting),
            play: scope.play,
        }
    }

    fn discard_by_ability(&mut self, cards: CardSet<W>) {
        let from_hand = cards & self.hand;
        if from_hand != cards {
            self.note(|| Entry::Discard {
                cards: pieces(cards - from_hand),
            });
        }
        self.move_to_discard(cards);
        self.announce_discards(cards, from_hand);
    }

    pub(super) fn announce_discards(&mut self, cards: CardSet<W>, from_hand: CardSet<W>) {
        if !self.matchup.awaits(Deed::Discard) {
            return;
        }
        for card in cards {
            let manner = from_hand.contains(card).then_some(Manner::FromHand);
            self.announce(Event::of_one(Deed::Discard, card.owner(), card).with(manner));
        }
    }

    /// The timing of the ability that copies is not known here, so any timing will do.
    fn has_abilities_to_copy(&self, card: CardRef, place: Place) -> bool {
        enumset::EnumSet::<Moment>::all()
            .iter()
            .any(|moment| self.script_to_copy(card, place, moment).is_some())
    }

    pub(super) fn script_to_copy(&self, card: CardRef, place: Place, moment: Moment) -> Option<ScriptId> {
        self.text_of(Some(card))
            .scripts_for(place, moment)
            .find_map(|script| self.matchup.script(script).copy)
    }

    fn copy(&mut self, card: CardRef, place: Place, scope: &Scope) {
        let Some(script) = self.script_to_copy(card, place, self.play().script.moment) else {
            return;
        };
        if self.plays.is_full() {
            self.limits.responses += 1;
            return;
        }
        let text = || self.matchup.wording(script).to_owned();
        self.note(|| Entry::Copy {
            player: scope.you.seat(),
            card: card.piece(),
            text: text(),
        });
        let mut fresh = Scope {
            answered: scope.answered,
            of_event: scope.of_event,
            ..Scope::new(scope.you, scope.this)
        };
        fresh.named[..Mention::FIRST.index()].copy_from_slice(&scope.named[..Mention::FIRST.index()]);
        let gone = self.play().gone;
        self.start_part(
            Use {
                card: scope.this,
                script,
            },
            Purpose::Part,
            fresh,
        );
        self.play_mut().gone = gone;
    }
}
