//! Estimates the chance of passing a test, counting the modifiers that the agent could play.

use super::{Evaluator, weights};
use crate::horus_heresy::{
    cards::{CardRef, Player},
    rules::{Scope, View},
    script::Moment,
};
use arrayvec::ArrayVec;
use muster_card_data::language::tree::{Cost, Effect, Timed, Timing, Who};

/// The most modifiers that are considered. Any more are ignored.
const MAX_MODIFIERS: usize = 6;

/// A test for an ability of `card`.
#[derive(Clone, Copy, PartialEq)]
pub struct Attempt {
    needed: i32,
    roller: Player,
    card: Option<CardRef>,
}

pub type Modifiers = ArrayVec<Modifier, MAX_MODIFIERS>;

/// One way in which a card of mine could change my roll for a test.
pub struct Modifier {
    card: Option<CardRef>,
    roll_change: RollChange,
}

#[derive(Clone, Copy)]
enum RollChange {
    Add(i32),
    Set(i32),
    Reroll,
    Pass,
}

impl<const W: usize> Evaluator<'_, '_, W> {
    pub(super) fn roll_chances(&self, roller: Player) -> [f32; 6] {
        let work_out = || self.view.roll_chances(roller);
        if roller == self.view.me {
            *self.roll_chances.get_or_init(work_out)
        } else {
            work_out()
        }
    }

    pub(super) fn chance_of_passing(&self, ability: &Timed, scope: &Scope) -> f32 {
        let mut chance = 1.0;
        for cost in &ability.costs {
            if let Cost::Test(needed) = cost {
                let own_bonus = ability
                    .roll_bonus
                    .as_ref()
                    .map_or(0, |bonus| self.view.amount(bonus, scope));
                let needed = self.view.amount(needed, scope) - own_bonus - self.view.test_bonus(scope.you);
                chance *= self.chance_of(Attempt {
                    needed,
                    roller: scope.you,
                    card: scope.this,
                });
            }
        }
        chance
    }

    #[inline(always)]
    fn chance_of(&self, attempt: Attempt) -> f32 {
        match self.last_chance.get() {
            Some((last, chance)) if last == attempt => chance,
            _ => {
                let chance = self.work_out_chance(attempt);
                self.last_chance.set(Some((attempt, chance)));
                chance
            }
        }
    }

    #[inline(never)]
    fn work_out_chance(&self, Attempt { needed, roller, card }: Attempt) -> f32 {
        let chances = self.roll_chances(roller);
        let at_least = |number: i32| chances.iter().skip((number - 1).max(0) as usize).sum::<f32>();
        let unaided = at_least(needed);
        if roller != self.view.me {
            return unaided;
        }
        let aided = |modifier: &Modifier| match modifier.roll_change {
            RollChange::Add(bonus) => at_least(needed - bonus),
            RollChange::Set(value) => f32::from(value >= needed),
            RollChange::Reroll => unaided * (2.0 - unaided),
            RollChange::Pass => 1.0,
        };
        let modifiers = self.modifiers.get_or_init(|| survey(self.view));
        let of_other_cards = modifiers.iter().filter(|modifier| modifier.card != card);
        let best = of_other_cards.map(aided).fold(unaided, f32::max);
        unaided + weights::with_modifier() * (best - unaided)
    }
}

fn survey<const W: usize>(view: View<W>) -> Modifiers {
    let mut modifiers = Modifiers::new();
    for used in view.uses(Moment::Modifier).filter(|&used| view.is_allowed(used)) {
        let ability = &view.script(used).ability;
        let Timing::Modifier(rolls) = &ability.timing else {
            continue;
        };
        if rolls.roller == Some(Who::Enemy) || rolls.test == Some(false) {
            continue;
        }
        let scope = Scope::new(view.me, used.card);
        let helps = ability
            .effects
            .iter()
            .filter_map(|effect| roll_change_of(view, effect, &scope));
        let room = modifiers.remaining_capacity();
        modifiers.extend(helps.take(room).map(|roll_change| Modifier {
            card: used.card,
            roll_change,
        }));
    }
    modifiers
}

fn roll_change_of<const W: usize>(view: View<W>, effect: &Effect, scope: &Scope) -> Option<RollChange> {
    match effect {
        Effect::AddToRoll(amount) => {
            let bonus = view.amount(amount, scope);
            (bonus > 0).then_some(RollChange::Add(bonus))
        }
        Effect::SetRoll(amount) => Some(RollChange::Set(view.amount(amount, scope))),
        Effect::Reroll => Some(RollChange::Reroll),
        Effect::SettleTest { passes: true } => Some(RollChange::Pass),
        Effect::Either(Who::You, first, second) => first
            .iter()
            .chain(second)
            .find_map(|effect| roll_change_of(view, effect, scope)),
        _ => None,
    }
}
