//! Which stats a step of an ability needs. One that is printed as a d6 is rolled just before.

use super::{Game, Scope};
use crate::horus_heresy::{
    cards::{CardRef, CardSet},
    matchup::STATS,
    script::{Act, Roll, Step},
};
use muster_card_data::language::tree::*;

/// Asks of each part of the ability under way whether it reads one stat of one card.
struct StatQuery<'g, 'm, const W: usize> {
    game: &'g Game<'m, W>,
    card: CardRef,
    stat: Stat,
    scope: Scope,
}

impl<const W: usize> Game<'_, W> {
    /// The cards in play that have a stat printed as a d6.
    #[inline(always)]
    pub(super) fn rolling_cards(&self) -> CardSet<W> {
        self.in_play() & self.matchup.with_rolled_stats()
    }

    pub(super) fn first_stat_to_roll(&self, step: &Step) -> Option<(CardRef, Stat)> {
        let may_read_stats = matches!(
            step,
            Step::SetX(_) | Step::Roll(_) | Step::Pick(_) | Step::Select { .. } | Step::SkipUnless(..)
        );
        if !may_read_stats && acts_of(step).is_empty() {
            return None;
        }
        for card in self.rolling_cards() {
            for stat in STATS.into_iter().filter(|&stat| self.can_roll_stat(card, stat)) {
                let query = StatQuery {
                    game: self,
                    card,
                    stat,
                    scope: self.play().scope,
                };
                if query.is_read_by(step) || query.is_changed_by(step) {
                    return Some((card, stat));
                }
            }
        }
        None
    }
}

impl<const W: usize> StatQuery<'_, '_, W> {
    /// A choice is made among the cards as they stand, so only its count is asked.
    fn is_read_by(&self, step: &Step) -> bool {
        match step {
            Step::SetX(amount) | Step::Roll(Roll::Test(amount)) => self.is_in_amount(amount),
            Step::Pick(pick) => self.is_in_amount(&pick.choice.count),
            Step::Select { filter, .. } => self.is_in_filter(filter),
            Step::SkipUnless(condition, _) => condition.any_part(&|part| self.is_in_condition(part)),
            _ => acts_of(step)
                .iter()
                .filter_map(|act| act.effect.amount())
                .any(|amount| self.is_in_amount(amount)),
        }
    }

    /// Whether the step changes the card in a way that needs the stat as it stands.
    fn is_changed_by(&self, step: &Step) -> bool {
        acts_of(step).iter().any(|act| match &act.effect {
            Effect::Change(target, change) if self.game.cards_meant(target.referent()).contains(self.card) => {
                stat_needed_for(change) == Some(self.stat) || self.is_looked_back_at()
            }
            _ => false,
        })
    }

    /// Whether a later step asks what the stat was, when it may be too late to roll.
    fn is_looked_back_at(&self) -> bool {
        let play = self.game.play();
        let mut later = Self { ..*self };
        later.scope.assumed_changed = Some(self.card);
        play.script.looks_back
            && play.script.steps[play.step + 1..]
                .iter()
                .any(|step| later.is_read_by(step))
    }

    fn is_in_amount(&self, amount: &Amount) -> bool {
        match &amount.of {
            Quantity::Stat(referent, stat) => *stat == self.stat && self.is_meant_by(*referent),
            Quantity::Count(filter) => self.is_in_filter(filter),
            Quantity::Total(filter, stat) => *stat == self.stat && self.may_fit(filter) || self.is_in_filter(filter),
            Quantity::Excess(pair) | Quantity::Difference(pair) | Quantity::Greater(pair) | Quantity::Lesser(pair) => {
                pair.iter().any(|part| self.is_in_amount(part))
            }
            Quantity::Half { of, .. } => self.is_in_amount(of),
            _ => false,
        }
    }

    fn is_in_condition(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Compare(left, _, right) => self.is_in_amount(left) || self.is_in_amount(right),
            Condition::Is(referent, filter) | Condition::Was(referent, filter) => {
                self.is_meant_by(*referent) && self.is_described_in(filter) || self.is_compared_with_in(filter)
            }
            _ => false,
        }
    }

    fn is_in_filter(&self, filter: &Filter) -> bool {
        self.is_described_in(filter) && self.may_fit(filter) || self.is_compared_with_in(filter)
    }

    fn is_compared_with_in(&self, filter: &Filter) -> bool {
        filter.mentions(&|amount| self.is_in_amount(amount))
    }

    fn is_described_in(&self, filter: &Filter) -> bool {
        filter.qualities.iter().any(|quality| self.is_in_quality(quality))
    }

    fn is_in_quality(&self, quality: &Quality) -> bool {
        quality.any_part(&|part| match part {
            Quality::Stat(stat, ..)
            | Quality::ComparedToOpponent(stat, _)
            | Quality::Highest(stat)
            | Quality::Lowest(stat) => *stat == self.stat,
            _ => false,
        })
    }

    fn is_meant_by(&self, referent: Referent) -> bool {
        self.game.referents(referent, &self.scope).contains(self.card)
    }

    /// Whether the card fits in all but the stat.
    fn may_fit(&self, filter: &Filter) -> bool {
        let is_there = match filter.zone {
            Zone::Play | Zone::AllSectors => true,
            Zone::Among(referent) => self.is_meant_by(referent),
            _ => false,
        };
        let has = |quality| {
            !self
                .game
                .having(quality, Some(self.card).into(), &self.scope)
                .is_empty()
        };
        is_there
            && filter
                .owner
                .is_none_or(|who| self.scope.player(who) == self.card.owner())
            && filter.kinds.contains(self.game.matchup.face(self.card).kind)
            && filter
                .qualities
                .iter()
                .all(|quality| self.is_in_quality(quality) || has(quality))
    }
}

fn acts_of(step: &Step) -> &[Act] {
    match step {
        Step::Do(act) => std::slice::from_ref(act),
        Step::SetBoth(acts) => acts.as_slice(),
        _ => &[],
    }
}

fn stat_needed_for(change: &Change) -> Option<Stat> {
    match change {
        Change::Damage(_) | Change::DividedDamage(_) => Some(Stat::Armor),
        Change::Grant(
            Grant::Set { stat, .. }
            | Grant::Bonus {
                stat, minimum: Some(_), ..
            },
            _,
        ) => Some(*stat),
        _ => None,
    }
}
