//! How much my tactics could add to a unit's stats in an attack.

use super::Evaluator;
use crate::horus_heresy::{
    cards::{CardRef, CardSet},
    rules::{Scope, View},
    script::Moment,
};
use arrayvec::ArrayVec;
use muster_card_data::language::tree::{Change, Effect, Grant, Quantity, Referent, Stat, Target};

/// The most bonuses that are considered. Any more are ignored.
const MAX_BOOSTS: usize = 24;
/// A d6 that is yet to be rolled may well come up this much above its likely value.
const D6_ALLOWANCE: i32 = 2;

pub type Tactics<const W: usize> = ArrayVec<Boost<W>, MAX_BOOSTS>;

/// One bonus that a tactic of mine gives.
pub struct Boost<const W: usize> {
    stat: Stat,
    amount: i32,
    /// The units that could be given it.
    units: CardSet<W>,
    /// The cards that it holds against, if not all.
    against: Option<CardSet<W>>,
}

impl<const W: usize> Evaluator<'_, '_, W> {
    /// Roughly how much `unit` could come to add to a stat, against `opponent` or else against some card.
    pub(super) fn tactics_for(&self, unit: CardRef, stat: Stat, opponent: Option<CardRef>) -> i32 {
        let applies = |boost: &&Boost<W>| {
            boost.stat == stat
                && boost.units.contains(unit)
                && boost
                    .against
                    .zip(opponent)
                    .is_none_or(|(cards, opponent)| cards.contains(opponent))
        };
        if !self.has_surveyed_tactics.replace(true) {
            survey(self.view, &mut self.tactics.borrow_mut());
        }
        let boosts = self.tactics.borrow();
        let luck = if self.view.is_unrolled(unit, stat) {
            D6_ALLOWANCE
        } else {
            0
        };
        luck + boosts.iter().filter(applies).map(|boost| boost.amount).sum::<i32>()
    }
}

#[inline(never)]
fn survey<const W: usize>(view: View<W>, boosts: &mut Tactics<W>) {
    for used in view.uses(Moment::Tactic).filter(|&used| view.is_allowed(used)) {
        let scope = Scope::new(view.me, used.card);
        let mut chosen = CardSet::EMPTY;
        add_boosts(view, &view.script(used).ability.effects, &scope, &mut chosen, boosts);
    }
}

/// `chosen` holds the candidates for the cards that the tactic has named last.
fn add_boosts<const W: usize>(
    view: View<W>,
    effects: &[Effect],
    scope: &Scope,
    chosen: &mut CardSet<W>,
    boosts: &mut Tactics<W>,
) {
    for effect in effects {
        let is_bonus = matches!(effect, Effect::Change(_, Change::Grant(Grant::Bonus { .. }, _)));
        if (is_bonus || matches!(effect, Effect::Choose(_)))
            && let Some(filter) = effect.target().and_then(Target::filter)
        {
            *chosen = view.fitting_in_any_position(filter, scope);
        }
        match effect {
            Effect::Change(
                target,
                Change::Grant(
                    Grant::Bonus {
                        stat, amount, versus, ..
                    },
                    _,
                ),
            ) => {
                let units = match target.referent() {
                    Referent::This => scope.this.into(),
                    Referent::Named(_) => *chosen,
                    _ => view.here(),
                };
                let amount = if matches!(amount.of, Quantity::Nothing) {
                    amount.plus
                } else {
                    2 * amount.times
                };
                if amount > 0 && !boosts.is_full() {
                    let against = versus
                        .as_ref()
                        .map(|filter| view.fitting_in_any_position(filter, scope));
                    boosts.push(Boost {
                        stat: *stat,
                        amount,
                        units: units.of(view.me),
                        against,
                    });
                }
            }
            Effect::Either(_, first, second) => {
                add_boosts(view, first, scope, chosen, boosts);
                add_boosts(view, second, scope, chosen, boosts);
            }
            _ => {}
        }
    }
}
