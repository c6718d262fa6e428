//! Evaluates the amounts and conditions in an ability.

use super::{Game, Scope, play::Snapshot};
use crate::horus_heresy::cards::CardRef;
use muster_card_data::language::tree::*;

/// Amounts stay within this, either way, so that sums of them cannot overflow.
pub(super) const MAX_AMOUNT: i32 = 9_999;

/// Converts an amount to the smaller type that a [`Scope`] stores.
pub fn clamp_amount(amount: i32) -> i16 {
    amount.clamp(-MAX_AMOUNT, MAX_AMOUNT) as i16
}

impl<const W: usize> Game<'_, W> {
    #[inline(always)]
    pub(super) fn amount(&self, amount: &Amount, scope: &Scope) -> i32 {
        if matches!(amount.of, Quantity::Nothing) {
            amount.plus
        } else {
            self.evaluate_amount(amount, scope)
        }
    }

    fn evaluate_amount(&self, amount: &Amount, scope: &Scope) -> i32 {
        let both = |pair: &[Amount; 2]| pair.each_ref().map(|part| self.amount(part, scope));
        let quantity = match &amount.of {
            Quantity::Nothing => return amount.plus,
            Quantity::X => scope.x.into(),
            Quantity::D6 => scope.d6.into(),
            Quantity::Rolled => scope.rolled.into(),
            Quantity::RolledBy(who) => scope.rolled_by[scope.player(*who)].into(),
            Quantity::ModifiedRoll => self.modified_roll(scope).map_or(0, |roll| roll.shown()),
            Quantity::OfEvent => scope.of_event.into(),
            Quantity::Stat(referent, stat) => self
                .referent(*referent, scope)
                .map_or(0, |card| self.last_stat(card, *stat, scope)),
            Quantity::Count(filter) => self.counted(filter, scope).len() as i32,
            Quantity::Total(filter, stat) => self
                .counted(filter, scope)
                .into_iter()
                .map(|card| self.last_stat(card, *stat, scope))
                .sum(),
            Quantity::Excess(pair) => {
                let [first, second] = both(pair);
                (first - second).max(0)
            }
            Quantity::Difference(pair) => {
                let [first, second] = both(pair);
                (first - second).abs()
            }
            Quantity::Greater(pair) => both(pair).into_iter().fold(i32::MIN, i32::max),
            Quantity::Lesser(pair) => both(pair).into_iter().fold(i32::MAX, i32::min),
            Quantity::Half { of, rounded_up } => (self.amount(of, scope) + i32::from(*rounded_up)) / 2,
            Quantity::Flags(who) => self.flag_total(scope.player(*who), self.stats(Stat::Flags, scope)),
            Quantity::Requirement => self.requirement(),
            Quantity::SectorsTaken(who) => self.sectors_of(scope.player(*who)).count() as i32,
            Quantity::ActionsTaken(who) => self.battle.actions_taken[scope.player(*who)].into(),
            Quantity::Turn => self.turn.into(),
        };
        let total = (amount.times * quantity.min(MAX_AMOUNT) + amount.plus).clamp(-MAX_AMOUNT, MAX_AMOUNT);
        // "d6-3" is never less than nothing, and "-(d6-3)" never more.
        if amount.times < 0 { total.min(0) } else { total.max(0) }
    }

    /// A stat as it is, or as it was when the ability took the card out of play.
    fn last_stat(&self, card: CardRef, stat: Stat, scope: &Scope) -> i32 {
        if scope
            .viewer
            .is_some_and(|viewer| self.hidden_from(viewer).contains(card))
        {
            return 0;
        }
        match self.snapshot(card, scope) {
            Some(snapshot) if !self.is_in_play(card) => snapshot.stats[stat as usize].into(),
            _ => self.stat_within(card, stat, scope),
        }
    }

    pub(super) fn snapshot(&self, card: CardRef, scope: &Scope) -> Option<&Snapshot> {
        self.play_of(scope)?
            .earlier
            .iter()
            .find(|snapshot| snapshot.card == card)
    }

    pub(super) fn holds(&self, condition: &Condition, scope: &Scope) -> bool {
        let seen = |referent: &Referent| {
            let card = self.referent(*referent, scope)?;
            let is_hidden = scope
                .viewer
                .is_some_and(|viewer| self.hidden_from(viewer).contains(card));
            if is_hidden { None } else { Some(card) }
        };
        match condition {
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.amount(left, scope), self.amount(right, scope))
            }
            Condition::Is(referent, filter) => seen(referent).is_some_and(|card| self.fits(filter, card, scope)),
            Condition::Was(referent, filter) => seen(referent).is_some_and(|card| self.fitted(filter, card, scope)),
            Condition::Destroyed(referent) => {
                // A card that has moved is no longer named, but is still among the mention's cards.
                self.referents(*referent, scope)
                    .first()
                    .is_some_and(|card| self.battle.destroyed.contains(card))
            }
            Condition::Attacker(who) => scope.player(*who) == self.attacker,
            Condition::Acting(who) => self.battle.fighting && self.acting() == scope.player(*who),
            Condition::SectorIs(label) => self.field.has_label(*label),
            Condition::RollIs(filter) => self.modified_roll(scope).is_some_and(|roll| roll.fits(filter, scope)),
            Condition::Did(_) => scope.did,
            Condition::Not(inner) => !self.holds(inner, scope),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, scope)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part, scope)),
        }
    }

    /// Whether a card fitted a filter before the ability changed it.
    pub(super) fn fitted(&self, filter: &Filter, card: CardRef, scope: &Scope) -> bool {
        let Some(snapshot) = self.snapshot(card, scope) else {
            return self.fits(filter, card, scope);
        };
        filter.owner.is_none_or(|who| scope.player(who) == card.owner())
            && filter.kinds.contains(self.matchup.face(card).kind)
            && filter
                .qualities
                .iter()
                .all(|quality| self.had(quality, snapshot, scope))
    }

    fn had(&self, quality: &Quality, snapshot: &Snapshot, scope: &Scope) -> bool {
        match quality {
            Quality::Position(position) => snapshot.position == *position,
            Quality::FaceUp => !snapshot.face_down,
            Quality::Stat(stat, comparison, amount) => {
                comparison.holds(snapshot.stats[*stat as usize].into(), self.amount(amount, scope))
            }
            Quality::Not(inner) => !self.had(inner, snapshot, scope),
            Quality::All(parts) => parts.iter().all(|part| self.had(part, snapshot, scope)),
            Quality::Any(parts) => parts.iter().any(|part| self.had(part, snapshot, scope)),
            _ => !self.having(quality, Some(snapshot.card).into(), scope).is_empty(),
        }
    }
}
