//! What stays in force after an ability has resolved: delayed effects, temporary rules, and "once per" limits.

use super::{
    Game, Scope, Use, demands::Imposed, departed::Departed, destruction::Destruction, play::Purpose, taxes::Unpaid,
};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::Mechanism,
    },
    log::Entry,
};
use arrayvec::ArrayVec;
use muster_card_data::{
    ability::Place,
    language::tree::{Delay, Duration, Mention, Period, Stat},
};

const MAX_IMPOSED: usize = 16;
const MAX_DELAYED: usize = 16;
const MAX_SPENT: usize = 64;
const MAX_STAT_ROLLS: usize = 32;
const MAX_DESTRUCTIONS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Outstanding<'m, const W: usize> {
    pub imposed: ArrayVec<Imposed<'m>, MAX_IMPOSED>,
    delayed: ArrayVec<Delayed<W>, MAX_DELAYED>,
    spent: ArrayVec<Spent, MAX_SPENT>,
    pub stat_rolls: ArrayVec<StatRoll, MAX_STAT_ROLLS>,
    /// Destructions that wait for reactions, the latest last.
    pub destructions: ArrayVec<Destruction<W>, MAX_DESTRUCTIONS>,
    /// By kind of attack, the units that an ability has told to make one.
    pub attackers: [CardSet<W>; 2],
    pub unpaid: Unpaid<W>,
    pub departed: Departed<W>,
}

/// Some steps of an ability, and what they refer to.
#[derive(Clone, Debug)]
struct Delayed<const W: usize> {
    delay: Delay,
    used: Use,
    step: usize,
    scope: Scope,
    kept: Option<Mention>,
    cards: CardSet<W>,
    gone: CardSet<W>,
}

/// An ability that may not be used again in a period.
#[derive(Clone, Copy, Debug)]
struct Spent {
    player: Player,
    used: Use,
    period: Period,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StatRoll {
    pub card: CardRef,
    pub stat: Stat,
    pub value: i16,
}

impl<const W: usize> Outstanding<'_, W> {
    #[inline(never)]
    pub fn forget(&mut self, cards: CardSet<W>) {
        let has_moved = |card: Option<CardRef>| card.is_some_and(|card| cards.contains(card));
        self.delayed.iter_mut().for_each(|delayed| delayed.gone |= cards);
        self.spent
            .retain(|spent| spent.period == Period::Game || !has_moved(spent.used.card));
        self.stat_rolls.retain(|roll| !cards.contains(roll.card));
        self.destructions.iter_mut().for_each(|pending| pending.cards -= cards);
        self.attackers.iter_mut().for_each(|units| *units -= cards);
    }

    /// How many rules and delayed effects are in force.
    pub fn lasting_count(&self) -> usize {
        self.imposed.len() + self.delayed.len()
    }

    #[inline(never)]
    pub fn end(&mut self, period: Period) {
        self.spent.retain(|spent| spent.period > period);
        self.imposed
            .retain(|imposed| period == Period::Action && imposed.duration == Duration::Battle);
        self.stat_rolls.clear();
    }
}

impl<const W: usize> Game<'_, W> {
    #[inline(always)]
    pub(super) fn may_have_outstanding(&self) -> bool {
        self.matchup.has(Mechanism::Outstanding) || !self.outstanding.stat_rolls.is_empty()
    }

    /// The play on top leaves its steps from `step` on for later.
    pub(super) fn delay(&mut self, delay: Delay, kept: Option<Mention>, step: usize) {
        let play = self.play();
        let cards = kept.map_or(CardSet::EMPTY, |mention| play.cards_of(mention));
        let delayed = Delayed {
            delay,
            used: play.used,
            step,
            scope: play.scope,
            kept,
            cards,
            gone: play.gone,
        };
        if self.outstanding.delayed.try_push(delayed).is_err() {
            self.limits.bonuses += 1;
        }
    }

    /// The place of the first effects that wait for `delay`, or with `None` for anything.
    pub(super) fn first_delayed(&self, delay: Option<Delay>) -> Option<usize> {
        self.outstanding
            .delayed
            .iter()
            .position(|delayed| delay.is_none_or(|delay| delay == delayed.delay))
    }

    /// The index of the first delayed effects that wait for the roll of the current play.
    pub(super) fn first_awaiting_roll(&self) -> Option<usize> {
        let is_its = |delayed: &Delayed<W>| {
            delayed.delay == Delay::RollSettled && delayed.scope.answered == self.play().scope.play
        };
        self.outstanding.delayed.iter().position(is_its)
    }

    pub(super) fn resume(&mut self, place: usize) {
        let Delayed {
            delay,
            used,
            step,
            mut scope,
            kept,
            cards,
            gone,
        } = self.outstanding.delayed.remove(place);
        if self.plays.is_full() {
            self.limits.responses += 1;
            return;
        }
        if delay != Delay::RollSettled {
            scope.answered = None;
            let text = || self.matchup.wording(used.script).to_owned();
            self.note(|| Entry::Resume {
                player: scope.you.seat(),
                card: used.card.map(CardRef::piece),
                text: text(),
            });
        }
        self.start_part(used, Purpose::Part, scope);
        let play = self.play_mut();
        if let Some(mention) = kept {
            play.name(mention, cards);
        }
        play.step = step;
        play.gone = gone;
    }

    /// All copies of a command card share one limit, since each is played only once anyway.
    fn as_limited_use(&self, used: Use) -> Use {
        if self.matchup.script(used.script).place == Place::Command {
            Use { card: None, ..used }
        } else {
            used
        }
    }

    pub(super) fn spend(&mut self, player: Player, used: Use, period: Period) {
        let spent = Spent {
            player,
            used: self.as_limited_use(used),
            period,
        };
        if self.outstanding.spent.try_push(spent).is_err() {
            self.limits.bonuses += 1;
        }
    }

    pub(super) fn is_spent(&self, player: Player, used: Use) -> bool {
        let used = self.as_limited_use(used);
        let spent = &self.outstanding.spent;
        spent.is_full() || spent.iter().any(|spent| spent.player == player && spent.used == used)
    }
}
