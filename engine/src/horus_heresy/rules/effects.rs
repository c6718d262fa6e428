//! What each effect does to the table.

use super::{Game, Scope, attack::destroys, windows::Event};
use crate::horus_heresy::{
    cards::CardSet,
    log::{Entry, Zone},
};
use muster_card_data::ability::tree::{Change, Deed, Effect, Stat};
use rand::RngExt;

impl<'m, const W: usize> Game<'m, W> {
    /// Does as much of `effect` as can be done, and returns whether that was anything.
    pub(super) fn bring_about(&mut self, effect: &'m Effect, cards: CardSet<W>, scope: &Scope) -> bool {
        let amount = effect.amount().map_or(0, |amount| self.amount(amount, scope));
        match effect {
            Effect::Change(_, change) => return self.change(self.changeable(cards, change), change, scope),
            Effect::Draw(who, _) => return self.draw(scope.player(*who), amount),
            Effect::DiscardAtRandom(who, _) => {
                let player = scope.player(*who);
                let count = self.hand.of(player).len().min(amount.max(0) as usize);
                for _ in 0..count {
                    let hand = self.hand.of(player);
                    let index = self.shufflers[player].random_range(0..hand.len() as u32);
                    self.move_to_discard(hand.into_iter().nth(index as usize).into());
                }
                return count > 0;
            }
            Effect::DiscardFromDeck(who, _) => {
                // Together, so that a reshuffle on the way cannot bring the same cards up again.
                let cards: CardSet<W> =
                    (0..amount).map_while(|_| self.take_top(scope.player(*who), Zone::Table)).collect();
                self.note_move(cards, Zone::Discard);
                self.discard |= cards;
                return !cards.is_empty();
            }
            Effect::InfiltrateFromDeck(_) => {
                let cards: CardSet<W> = (0..amount).map_while(|_| self.take_top(scope.you, Zone::Table)).collect();
                cards.into_iter().for_each(|card| self.infiltrate(card));
                return !cards.is_empty();
            }
            Effect::Flags(who, _) => {
                let extra = &mut self.battle.extra_flags[scope.player(*who)];
                *extra = extra.saturating_add(amount);
                self.note(|| Entry::Flags { player: scope.player(*who).seat(), change: amount });
            }
            Effect::Requirement(_) => {
                self.battle.extra_requirement = self.battle.extra_requirement.saturating_add(amount);
                self.note(|| Entry::Requirement { change: amount });
            }
            Effect::AddToRoll(_) | Effect::SetRoll(_) | Effect::Reroll => self.modify_roll(effect, amount),
            Effect::Choose(_) | Effect::Roll | Effect::If { .. } | Effect::Either(..) => {
                unreachable!("a script turns {effect:?} into steps of their own")
            }
        }
        true
    }

    fn modify_roll(&mut self, effect: &Effect, amount: i32) {
        let Some(index) = self.modified() else { return };
        self.plays[index].roll.value = match effect {
            Effect::AddToRoll(_) => self.plays[index].roll.value + amount,
            Effect::SetRoll(_) => amount,
            _ => self.roll(self.plays[index].you),
        };
    }

    fn change(&mut self, cards: CardSet<W>, change: &'m Change, scope: &Scope) -> bool {
        let announce_each = |game: &mut Self, deed| {
            cards.into_iter().for_each(|card| game.announce(Event::of_one(deed, scope.you, card)))
        };
        // Only a card in play is the doer of a destruction: a command card is not "a unit that destroys".
        let doer = scope.this.filter(|&card| self.is_in_play(card));
        match change {
            _ if cards.is_empty() => {}
            Change::Destroy => self.destroy(cards, scope.you, doer),
            Change::Damage(amount) => {
                let damage = self.amount(amount, scope);
                self.note_each(cards, |card| self.damage_entry(None, card, damage));
                self.destroy(cards.such_that(|card| destroys(damage, self.stat(card, Stat::Armor))), scope.you, doer);
            }
            Change::Lock => {
                self.lock(cards);
                announce_each(self, Deed::Lock);
            }
            Change::Rally => {
                self.make_ready(cards);
                announce_each(self, Deed::Rally);
            }
            Change::Charge => {
                self.charging |= cards;
                announce_each(self, Deed::Charge);
            }
            Change::Discard => self.move_to_discard(cards),
            Change::ToHand => self.move_to_hand(cards),
            Change::Infiltrate => {
                self.lift(cards, Zone::Table);
                cards.into_iter().for_each(|card| self.infiltrate(card));
            }
            Change::Grant(grant, duration) => self.grant(cards, grant, *duration, scope),
        }
        !cards.is_empty()
    }
}
