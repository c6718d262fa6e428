//! What each change to a card is worth.

use super::{Evaluator, abilities::EvaluatedAbility, fast_max, weights};
use crate::horus_heresy::{
    cards::CardRef,
    rules::{Attack, AttackKind, Scope, destroys},
    script::Moment,
};
use muster_card_data::language::tree::{Change, DeckPlace, LabelId, Position, Stat};

/// What a d6 comes up on average.
const MEAN_DIE: f32 = 3.5;

impl<const W: usize> Evaluator<'_, '_, W> {
    pub(super) fn change(&self, card: CardRef, change: &Change, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let sign = self.sign(card);
        let loss = || self.loss(card, weighing);
        match change {
            Change::Grant(grant, duration) => self.grant(card, grant, *duration, scope),
            Change::Destroy | Change::Discard => loss(),
            Change::Damage(amount) | Change::DividedDamage(amount) => {
                let is_lethal = destroys(self.view.amount(amount, scope), self.view.stat(None, card, Stat::Armor));
                if is_lethal { loss() } else { 0.0 }
            }
            Change::ToHand if self.view.is_in_play(card) => loss() + 0.3 * sign,
            Change::ToHand => loss() + self.cards_in_hand(card.owner(), 1),
            Change::Lock | Change::Rally | Change::Charge | Change::ChargeEvenIfLocked
                if self.view.is_victory_step() =>
            {
                0.0
            }
            Change::Lock => -sign * weights::lock() * self.threat(card),
            Change::Rally if self.view.position(card) == Position::Locked => {
                sign * weights::rally() * self.potential(card)
            }
            Change::Rally => -sign * 0.5,
            Change::Charge | Change::ChargeEvenIfLocked => sign * self.charging(card),
            Change::Infiltrate => self.infiltration(card),
            Change::ToDeck(place) => {
                let above_mean = self.view.face(card).stat(Stat::Die) as f32 - MEAN_DIE;
                let next_roll = match place {
                    DeckPlace::Top => above_mean,
                    DeckPlace::Bottom if !self.view.is_in_play(card) && !self.view.is_in_hand(card) => -above_mean,
                    DeckPlace::Bottom | DeckPlace::Shuffled => 0.0,
                };
                loss() + sign * weights::die_on_top() * next_roll
            }
            Change::Move { .. } => self.departure(card, weighing),
            Change::Shoot => self.further_attack(card, AttackKind::Shot),
            Change::Assault => self.further_attack(card, AttackKind::Assault),
            Change::Block => self
                .view
                .pending_attack()
                .map_or(0.0, |attack| self.block(&attack, card)),
            Change::Copy(place) => {
                let script = self.view.script_to_copy(card, *place, weighing.script.moment);
                script.map_or(0.0, |script| self.copied(script, scope))
            }
            // This player makes no use of what it is shown, and hides nothing.
            Change::Turn { .. } | Change::Show => 0.0,
        }
    }

    /// My gain when a card is taken from where it is.
    fn loss(&self, card: CardRef, weighing: EvaluatedAbility) -> f32 {
        if self.view.is_in_play(card) {
            if weighing.is_later {
                -self.sign(card) * self.lasting_worth(card)
            } else {
                self.removal(card)
            }
        } else if self.view.is_in_hand(card) {
            -self.sign(card) * self.command_worth(card)
        } else if self.view.is_at_other_sector(card) {
            -self.sign(card) * weights::elsewhere() * self.lasting_worth(card)
        } else {
            0.0
        }
    }

    fn removal(&self, card: CardRef) -> f32 {
        if self.view.is_victory_step() {
            return self.flags_of(card, -1) - self.sign(card) * weights::after_fighting() * self.lasting_worth(card);
        }
        -self.sign(card) * self.worth(card) - self.averted_without(card)
    }

    /// Taking a card out of an attack ends the attack too.
    fn averted_without(&self, card: CardRef) -> f32 {
        let ended = self
            .pending()
            .filter(|(attack_numbers, _)| card == attack_numbers.attack.attacker || card == attack_numbers.defender);
        ended.map_or(0.0, |(_, result)| *result)
    }

    /// My gain when the card's flags are added to its owner's, or with -1 taken away.
    fn flags_of(&self, card: CardRef, times: i32) -> f32 {
        self.flags(card.owner(), times * self.view.stat(None, card, Stat::Flags))
    }

    /// A card that goes to another sector is lost to this battle, but not to its owner.
    fn departure(&self, card: CardRef, weighing: EvaluatedAbility) -> f32 {
        let sign = self.sign(card);
        let there = sign * weights::elsewhere() * self.lasting_worth(card);
        if !self.view.is_in_play(card) {
            return self.loss(card, weighing) + there;
        }
        let fighting = if weighing.is_later || self.view.is_victory_step() {
            0.0
        } else {
            sign * self.threat(card) + self.averted_without(card)
        };
        weights::card_flag() * self.flags_of(card, -1) - fighting + there
    }

    /// A card that is picked for damage to be divided is worth only what the damage left over can do.
    pub(super) fn share_of_damage(&self, card: CardRef, total: i32) -> f32 {
        let armor = |card| self.view.stat(None, card, Stat::Armor).max(1);
        let left = total - self.view.picked().into_iter().map(armor).sum::<i32>();
        if left >= armor(card) { self.removal(card) } else { 0.0 }
    }

    fn charging(&self, unit: CardRef) -> f32 {
        let face = self.view.face(unit);
        let better = weights::free_charge() * (face.stat(Stat::Assault) - face.stat(Stat::Firepower)).max(0) as f32;
        let is_locked = self.view.position(unit) == Position::Locked;
        better
            + if is_locked {
                weights::rally() * self.potential(unit)
            } else {
                0.0
            }
    }

    fn infiltration(&self, card: CardRef) -> f32 {
        if self.would_replace_its_copy(card) {
            return 0.0;
        }
        let sign = self.sign(card);
        if self.view.is_victory_step() {
            return self.flags_of(card, 1) + sign * weights::after_fighting() * self.lasting_worth(card);
        }
        sign * weights::infiltrate() * (self.lasting_worth(card) + self.potential(card))
    }

    /// A second copy of a unique card only replaces the first.
    fn would_replace_its_copy(&self, card: CardRef) -> bool {
        let name = self.view.face(card).unique_name;
        let mut own = (self.view.here() | self.view.fleet()).of(card.owner()).into_iter();
        self.view.has_label(card, LabelId::UNIQUE) && own.any(|other| self.view.face(other).unique_name == name)
    }

    /// A unit that is not locked could have attacked anyway, so it only attacks sooner.
    fn further_attack(&self, unit: CardRef, kind: AttackKind) -> f32 {
        let sign = self.sign(unit);
        let gain = |target| sign * self.expected_gain(&Attack::new(kind, unit, Some(target)));
        let best = self
            .view
            .targets_of(unit, kind)
            .into_iter()
            .map(gain)
            .fold(0.0, fast_max);
        sign * (best - weights::lock() * self.threat(unit))
    }

    /// What a card in a hand is worth for its command line.
    fn command_worth(&self, card: CardRef) -> f32 {
        if self.view.has_command(card, Moment::Event) {
            weights::event_in_hand()
        } else {
            weights::card_in_hand()
        }
    }
}
