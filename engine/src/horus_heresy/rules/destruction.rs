//! Damage from abilities, and destruction of every kind.

use super::{Game, clamp_amount, destroys, events::Event, task::Task};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, INDICES, Player},
        matchup::Mechanism,
    },
    log::Entry,
};
use arrayvec::ArrayVec;
use muster_card_data::language::tree::{Ban, Deed, Manner, Stat, Verb};

/// Who and what deals damage or destroys.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    pub by: Player,
    /// The other player's ability has `by` do it.
    pub is_compelled: bool,
    pub doer: Option<CardRef>,
    pub manner: Option<Manner>,
    /// The place of the play that does it.
    pub play: Option<u8>,
}

impl Cause {
    /// One of the game's own rules.
    pub fn rule(by: Player) -> Self {
        Self {
            by,
            is_compelled: false,
            doer: None,
            manner: None,
            play: None,
        }
    }

    pub(super) fn event(&self, deed: Deed, victim: CardRef) -> Event {
        let event = Event {
            doer: self.doer,
            victim: Some(victim),
            ..Event::of_player(deed, self.by)
        };
        event
            .with(self.manner)
            .with(self.is_compelled.then_some(Manner::Compelled))
    }

    /// The event for a deed that involves only one card.
    pub(super) fn event_of_one(&self, deed: Deed, card: CardRef) -> Event {
        Event::of_one(deed, self.by, card).with(self.is_compelled.then_some(Manner::Compelled))
    }
}

/// Cards that are to be destroyed.
#[derive(Clone, Copy, Debug)]
pub struct Destruction<const W: usize> {
    pub cards: CardSet<W>,
    pub cause: Cause,
}

impl<const W: usize> Game<'_, W> {
    /// Destroys cards at one moment, and nothing can stop it. Reactions come once all are gone.
    pub(super) fn destroy(&mut self, destructions: &[Destruction<W>]) {
        let all = destructions
            .iter()
            .fold(CardSet::EMPTY, |all, pending| all | pending.cards);
        if all.is_empty() {
            return;
        }
        // Abilities do not see what happens at other sectors.
        let in_play = self.in_play();
        self.battle.destroyed |= all;
        self.note_each(all, |card| Entry::Destroy { card: card.piece() });
        self.as_own_change(destructions[0].cause.play, all, |game| game.move_to_discard(all));
        for Destruction { cards, cause } in destructions {
            if let Some(play) = cause.play.map(|place| &mut self.plays[usize::from(place)])
                && play.script.counted_verb == Some(Verb::Destroy)
            {
                play.changed |= *cards;
            }
            if self.matchup.awaits(Deed::Destroy) {
                (*cards & in_play)
                    .into_iter()
                    .for_each(|victim| self.announce(cause.event(Deed::Destroy, victim)));
            }
        }
    }

    /// Destroys cards at one moment, unless a reaction spares them first.
    #[inline(always)]
    pub(super) fn begin_destruction(&mut self, destructions: &[Destruction<W>]) {
        if self.matchup.has(Mechanism::LateDestruction) {
            self.schedule_destruction(destructions)
        } else {
            self.destroy(destructions)
        }
    }

    #[inline(never)]
    fn schedule_destruction(&mut self, destructions: &[Destruction<W>]) {
        if self.is_task_stack_nearly_full()
            || self
                .outstanding
                .destructions
                .try_extend_from_slice(destructions)
                .is_err()
        {
            self.limits.responses += 1;
            return self.destroy(destructions);
        }
        self.then([Task::Destroy {
            destructions: destructions.len() as u8,
        }]);
        for Destruction { cards, cause } in destructions {
            for victim in *cards & self.in_play() {
                self.announce(cause.event(Deed::WouldDestroy, victim));
            }
        }
    }

    pub(super) fn finish_destruction(&mut self, count: u8) {
        let first = self.outstanding.destructions.len() - usize::from(count);
        let destructions: ArrayVec<Destruction<W>, 2> = self.outstanding.destructions.drain(first..).collect();
        self.destroy(&destructions);
    }

    pub(super) fn awaits_destruction(&self, card: CardRef) -> bool {
        self.outstanding
            .destructions
            .iter()
            .any(|pending| pending.cards.contains(card))
    }

    /// Returns whether the card was to be destroyed.
    pub(super) fn spare(&mut self, card: CardRef) -> bool {
        let Some(pending) = self
            .outstanding
            .destructions
            .iter_mut()
            .rfind(|pending| pending.cards.contains(card))
        else {
            return false;
        };
        pending.cards.remove(card);
        self.note(|| Entry::Spare { card: card.piece() });
        if self.attack.is_some_and(|attack| attack.defender == Some(card)) {
            self.battle.defender_spared = true;
        }
        true
    }

    /// A defender that moves before its destruction comes has not been destroyed by the attack.
    #[inline(never)]
    pub(super) fn notice_escape(&mut self, moving: CardSet<W>) {
        let Some(defender) = self.attack.and_then(|attack| attack.defender) else {
            return;
        };
        if moving.contains(defender) && self.awaits_destruction(defender) {
            self.battle.defender_spared = true;
        }
    }

    pub(super) fn destroy_by_ability(&mut self, cards: CardSet<W>, cause: Cause) {
        self.begin_destruction(&[Destruction { cards, cause }]);
    }

    /// The damage that `card` takes of `damage` that is dealt to it.
    #[inline(always)]
    pub(super) fn damage_taken(&self, card: CardRef, damage: i32) -> i32 {
        if self.free_to(Ban::BeDamaged, Some(card).into()).is_empty() {
            0
        } else {
            damage
        }
    }

    /// Those of `cards` that lethal damage does destroy.
    #[inline(always)]
    pub(super) fn destructible(&self, cards: CardSet<W>) -> CardSet<W> {
        let destructible = self.free_to(Ban::BeDestroyed, cards);
        self.note_each(cards - destructible, |card| Entry::Spare { card: card.piece() });
        destructible
    }

    #[inline(always)]
    pub(super) fn announce_damage(&mut self, card: CardRef, damage: i32, cause: &Cause) {
        if self.matchup.awaits(Deed::TakeDamage) && damage >= 1 && self.is_in_play(card) {
            self.announce(Event {
                number: clamp_amount(damage),
                ..cause.event(Deed::TakeDamage, card)
            });
        }
    }

    /// Deals damage to cards at one moment.
    pub(super) fn damage_by_ability(
        &mut self,
        cards: CardSet<W>,
        damage_to: impl Fn(&Self, CardRef) -> i32,
        cause: Cause,
    ) {
        self.battle.destroyed -= cards;
        let mut damages = ArrayVec::<i32, INDICES>::new();
        let mut lethal = CardSet::EMPTY;
        for card in cards {
            let damage = self.damage_taken(card, damage_to(self, card));
            self.note(|| self.damage_entry(None, card, damage));
            damages.push(damage);
            if destroys(damage, self.stat(card, Stat::Armor)) {
                lethal.insert(card);
            }
        }
        self.destroy_by_ability(self.destructible(lethal), cause);
        for (card, damage) in cards.into_iter().zip(&damages) {
            self.announce_damage(card, *damage, &cause);
        }
    }

    /// Each card takes 1. The rest destroys as many of the enemy's cards as it can, and the first card takes what is
    /// left over.
    #[inline(never)]
    pub(super) fn divide_damage(&mut self, cards: CardSet<W>, total: i32, cause: Cause) {
        let mut order: ArrayVec<CardRef, INDICES> = cards.into_iter().collect();
        order.sort_by_key(|&card| (card.owner() == cause.by, self.stat(card, Stat::Armor)));
        order.truncate(total.max(0) as usize);
        let Some(first) = order.first() else { return };
        let mut shares = [0; INDICES];
        let mut left = total - order.len() as i32;
        for card in &order {
            let lacking = (self.stat(*card, Stat::Armor) - 1).max(0);
            let extra = if card.owner() != cause.by && lacking <= left {
                lacking
            } else {
                0
            };
            shares[card.index()] = 1 + extra;
            left -= extra;
        }
        shares[first.index()] += left;
        self.damage_by_ability(order.iter().copied().collect(), |_, card| shares[card.index()], cause);
    }
}
