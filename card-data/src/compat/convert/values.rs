//! Converts amounts and conditions to the tree of release 1.

use super::{
    Converter,
    cards::{stat, who},
    each, new, old,
};
use new::{Comparison, Condition, Quality, Quantity, Verb, Who};

impl Converter<'_> {
    pub(super) fn amount(&self, amount: &new::Amount) -> Option<old::Amount> {
        let of = match &amount.of {
            Quantity::Nothing => old::Quantity::Nothing,
            Quantity::X => old::Quantity::X,
            Quantity::D6 => old::Quantity::D6,
            Quantity::Rolled | Quantity::RolledBy(Who::You) => old::Quantity::Rolled,
            Quantity::ModifiedRoll => old::Quantity::ModifiedRoll,
            Quantity::Stat(referent, read) => old::Quantity::Stat(self.referent(*referent)?, stat(*read)),
            Quantity::Count(filter) => old::Quantity::Count(Box::new(self.filter(filter)?)),
            Quantity::Flags(player) => old::Quantity::Flags(who(*player)),
            Quantity::SectorsTaken(player) => old::Quantity::SectorsTaken(who(*player)),
            Quantity::Turn => old::Quantity::Turn,
            _ => return None,
        };
        Some(old::Amount {
            times: amount.times,
            of,
            plus: amount.plus,
        })
    }

    pub(super) fn condition(&self, condition: &Condition) -> Option<old::Condition> {
        Some(match condition {
            Condition::Compare(left, how, right) => {
                old::Condition::Compare(self.amount(left)?, comparison(*how), self.amount(right)?)
            }
            Condition::Was(_, filter) if self.changes_position_in(filter) => return None,
            Condition::Is(referent, filter) | Condition::Was(referent, filter) => {
                old::Condition::Is(self.referent(*referent)?, self.filter(filter)?)
            }
            Condition::Attacker(player) => old::Condition::Attacker(who(*player)),
            Condition::Did(1) => old::Condition::Did,
            Condition::Not(inner) => old::Condition::Not(Box::new(self.condition(inner)?)),
            Condition::All(parts) => old::Condition::All(each(parts, |part| self.condition(part))?),
            Condition::Any(parts) => old::Condition::Any(each(parts, |part| self.condition(part))?),
            _ => return None,
        })
    }

    /// Whether the filter asks about a position that the ability may have changed, so that "was" is not "is".
    fn changes_position_in(&self, filter: &new::Filter) -> bool {
        let is_position = |quality: &Quality| matches!(quality, Quality::Position(_));
        let turns_cards =
            |effect: &&new::Effect| matches!(effect.verb(), Some(Verb::Lock | Verb::Rally | Verb::Charge));
        filter.qualities.iter().any(|quality| quality.any_part(&is_position))
            && self
                .timed
                .is_some_and(|ability| ability.all_effects().iter().any(turns_cards))
    }
}

pub(super) fn comparison(comparison: Comparison) -> old::Comparison {
    match comparison {
        Comparison::Less => old::Comparison::Less,
        Comparison::AtMost => old::Comparison::AtMost,
        Comparison::Equal => old::Comparison::Equal,
        Comparison::AtLeast => old::Comparison::AtLeast,
        Comparison::More => old::Comparison::More,
    }
}
