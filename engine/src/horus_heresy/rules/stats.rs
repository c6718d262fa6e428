//! Works out a card's current stats from its printed numbers and its bonuses.

use super::{Game, Scope, amounts::MAX_AMOUNT, bonuses::ActiveGrant, scope::Nesting};
use crate::horus_heresy::{cards::CardRef, matchup::Aspect};
use muster_card_data::language::tree::{Filter, Grant, Kind, Quality, Stat};

impl<const W: usize> Game<'_, W> {
    pub(super) fn stat(&self, card: CardRef, stat: Stat) -> i32 {
        self.stat_within(card, stat, &Scope::new(card.owner(), None))
    }

    pub(super) fn stat_within(&self, card: CardRef, stat: Stat, scope: &Scope) -> i32 {
        self.stats(stat, scope)(card)
    }

    /// Gives one stat of any card. It is cheaper to ask it of many than to ask afresh.
    #[inline(always)]
    pub(super) fn stats(&self, stat: Stat, scope: &Scope) -> impl Fn(CardRef) -> i32 {
        let mut possibly_changed = self.possibly_changed(Aspect::Stat(stat));
        if stat == Stat::Assault {
            possibly_changed |= self
                .attack_in(scope)
                .filter(|attack| attack.spent.is_some())
                .map(|attack| attack.attacker)
                .into();
        }
        move |card| {
            if possibly_changed.contains(card) {
                self.stat_sum(card, stat, scope).clamp(0, MAX_AMOUNT)
            } else {
                self.matchup.face(card).stat(stat)
            }
        }
    }

    /// The printed value and all that changes it. The sum may be below 0.
    #[inline(never)]
    pub(super) fn stat_sum(&self, card: CardRef, stat: Stat, scope: &Scope) -> i32 {
        let face = self.matchup.face(card);
        if face.kind != Kind::Unit && !(face.kind == Kind::Asset && matches!(stat, Stat::Flags | Stat::Armor)) {
            return face.stat(stat);
        }
        let mut printed = face.stat(stat);
        if face.roll(stat).is_some() {
            printed = self
                .rolled_stat(card, stat)
                .unwrap_or(if scope.viewer.is_some() { printed } else { 0 });
        }
        let mut added = 0_i32;
        // Static penalties that have a minimum come last, and stop at the highest of their minimums.
        let mut stopping = 0_i32;
        let mut floor = 0;
        self.each_grant(
            card,
            Aspect::Stat(stat),
            scope,
            |ActiveGrant {
                 grant,
                 amount,
                 is_static,
                 scope: giver,
             }| match grant {
                Grant::Bonus {
                    versus: Some(filter), ..
                } if !self.holds_against(card, filter, giver, scope) => {}
                Grant::Bonus {
                    minimum: Some(minimum), ..
                } if is_static => {
                    stopping = stopping.saturating_add(amount);
                    floor = floor.max(*minimum);
                }
                Grant::Set { only_lowers, .. } if is_static => {
                    printed = if *only_lowers { printed.min(amount) } else { amount };
                }
                _ => added = added.saturating_add(amount),
            },
        );
        let mut sum = printed.saturating_add(added);
        if stopping != 0 {
            sum = sum.saturating_add(stopping).max(sum.min(floor));
        }
        let sweep = self
            .attack_in(scope)
            .filter(|attack| stat == Stat::Assault && attack.attacker == card);
        sum.saturating_sub(sweep.and_then(|attack| attack.spent).unwrap_or(0).into())
    }

    /// A versus bonus that asks about stats sees none that themselves depend on the opponent.
    #[inline(never)]
    fn holds_against(&self, card: CardRef, versus: &Filter, giver: &Scope, asking: &Scope) -> bool {
        let is_of_stats = |part: &Quality| {
            matches!(
                part,
                Quality::Stat(..) | Quality::ComparedToOpponent(..) | Quality::Highest(_) | Quality::Lowest(_)
            )
        };
        let is_nested =
            asking.nesting != Nesting::Outside && versus.qualities.iter().any(|quality| quality.any_part(&is_of_stats));
        !is_nested && self.is_fighting(card, versus, giver)
    }

    /// Whether `card` is in the attack, against a card that fits.
    pub(super) fn is_fighting(&self, card: CardRef, opponent: &Filter, scope: &Scope) -> bool {
        let other = self.attack_in(scope).and_then(|attack| attack.opponent_of(card));
        other.is_some_and(|other| self.fits(opponent, other, scope))
    }

    /// What a stat that is printed as a d6 has come to in this battle action, if it has been rolled.
    pub(super) fn rolled_stat(&self, card: CardRef, stat: Stat) -> Option<i32> {
        let rolls = &self.outstanding.stat_rolls;
        rolls
            .iter()
            .find(|roll| roll.card == card && roll.stat == stat)
            .map(|roll| roll.value.into())
    }

    pub(super) fn awaits_roll(&self, card: CardRef, stat: Stat) -> bool {
        self.matchup.face(card).roll(stat).is_some() && self.rolled_stat(card, stat).is_none()
    }
}
