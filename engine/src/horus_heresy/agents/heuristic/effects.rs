//! Scores the effects that have no target card, such as drawing cards or gaining flags.

use super::{Evaluator, abilities::EvaluatedAbility, weights};
use crate::horus_heresy::{cards::Player, rules::Scope, script::Moment};
use muster_card_data::language::tree::{Demand, Duration, Effect, Mention, Rule};

impl<const W: usize> Evaluator<'_, '_, W> {
    pub(super) fn untargeted(&self, effect: &Effect, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let amount = effect.amount().map_or(0, |amount| self.view.amount(amount, scope));
        match effect {
            Effect::Draw(who, _) => self.cards_in_hand(scope.player(*who), amount),
            Effect::DiscardAtRandom(who, ..) => 1.2 * self.cards_in_hand(scope.player(*who), -amount),
            Effect::InfiltrateFromDeck(..) => 4.0 * self.side(scope.you) * amount as f32,
            Effect::Flags(who, _) => self.flags(scope.player(*who), amount),
            Effect::Requirement(_) => self.requirement(amount),
            Effect::AddToRoll(_) | Effect::SetRoll(_) | Effect::Reroll | Effect::SettleTest { .. } => {
                self.modifier(effect, amount)
            }
            Effect::ExtraActions(who, _) => self.tempo(scope.player(*who), amount, scope, weighing),
            Effect::SkipActions(who, _) => self.tempo(!scope.player(*who), amount, scope, weighing),
            Effect::Impose(rule, duration) => self.rule(rule, *duration, scope),
            Effect::Cancel => self
                .view
                .announcer(scope)
                .map_or(0.0, |player| -self.side(player) * weights::cancel()),
            Effect::EndAttack => self.pending().map_or(0.0, |(_, result)| -result),
            Effect::PreventDestruction => {
                let spared = scope.named[Mention::OBJECT.index()];
                spared.map_or(0.0, |card| self.sign(card) * self.worth(card))
            }
            // The cards are unknown until they are seen, but a choice among them is worth having.
            Effect::LookAtDeck(..) if weighing.script.linked.is_some() && !weighing.script.is_free_to_repeat() => {
                self.side(scope.you) * weights::die_on_top() * amount as f32
            }
            _ => 0.0,
        }
    }

    /// My gain when a player's hand grows or shrinks.
    pub(super) fn cards_in_hand(&self, player: Player, change: i32) -> f32 {
        let size = self.view.hand_size(player) as i32;
        let useful = |cards: i32| cards.clamp(0, 9) as f32;
        self.side(player) * weights::card_in_hand() * (useful(size.saturating_add(change)) - useful(size))
    }

    /// My gain from a change to a player's flags. Flags far beyond what could matter are worth nothing.
    pub(super) fn flags(&self, player: Player, change: i32) -> f32 {
        let now = self.flag_total(player);
        let enough = self.flag_total(!player).max(self.view.requirement()) + 4;
        self.side(player) * weights::flag() * ((now + change).clamp(0, enough) - now.min(enough)) as f32
    }

    fn requirement(&self, change: i32) -> f32 {
        let [mine, theirs] = [self.view.me, !self.view.me].map(|player| self.flag_total(player));
        let is_reachable = self.view.requirement() <= mine.max(theirs) + 2;
        if is_reachable {
            -((mine - theirs).signum() * change.max(-self.view.requirement())) as f32
        } else {
            0.0
        }
    }

    /// My gain when `player` acts `count` more times before the other does.
    fn tempo(&self, player: Player, count: i32, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        // A battle action that gives another has only made up for itself.
        let is_own_action = weighing.script.moment == Moment::BattleAction && player == scope.you;
        let gained = count - i32::from(is_own_action);
        let has_use_for = self.view.unlocked_units(player).len() as i32 - self.view.actions_ahead(player);
        if self.view.unlocked_units(!player).is_empty() || self.view.is_victory_step() {
            return 0.0;
        }
        self.side(player) * weights::tempo() * gained.min(has_use_for).max(0) as f32
    }

    fn rule(&self, rule: &Rule, duration: Duration, scope: &Scope) -> f32 {
        if self.view.is_imposed(rule, scope.you) {
            return 0.0;
        }
        let as_it_stands = self.pending().map_or(0.0, |(_, result)| *result);
        let size = match duration {
            Duration::Battle => weights::lasting_rule(),
            Duration::Action if !self.view.is_fighting() => weights::lasting_rule(),
            Duration::Action if self.pending().is_some() => weights::passing_rule(),
            Duration::Action => 0.0,
        };
        let for_the_bound = match &rule.demand {
            Demand::RollBonus { amount, .. } => self.view.amount(amount, scope) as f32,
            Demand::RollFromOtherDeck => 0.0,
            Demand::Forbid(_) | Demand::Tax { .. } => -1.0,
        };
        match rule.player {
            Some(who) => self.side(scope.player(who)) * for_the_bound * size,
            // A ban on both players keeps things as they stand.
            None if for_the_bound < 0.0 => size * as_it_stands.clamp(-1.0, 1.0),
            None => 0.0,
        }
    }

    fn modifier(&self, effect: &Effect, amount: i32) -> f32 {
        let Some(roll) = self.view.pending_roll() else {
            return 0.0;
        };
        let worth = |value: i32| match roll.needed {
            Some(needed) => weights::test() * f32::from(roll.settled.unwrap_or(value >= needed)),
            None => 0.25 * value.clamp(0, 8) as f32,
        };
        let standing = if roll.needed.is_some() {
            self.view.test_bonus(roll.roller)
        } else {
            0
        };
        let expected = |bonus: i32| {
            let chances = self.roll_chances(roll.roller).into_iter().zip(1..);
            chances
                .map(|(chance, die)| chance * worth(die + bonus + standing))
                .sum::<f32>()
        };
        let with = |added: i32| match roll.fixed {
            _ if roll.turned_over => worth(roll.value + added),
            Some(die) => worth(i32::from(die) + roll.value + added + standing),
            None => expected(roll.value + added),
        };
        let after = match effect {
            Effect::AddToRoll(_) => with(amount),
            Effect::SetRoll(_) if roll.turned_over => worth(amount),
            Effect::SetRoll(_) => worth(amount + roll.value + standing),
            Effect::SettleTest { passes } if roll.needed.is_some() => weights::test() * f32::from(*passes),
            Effect::SettleTest { .. } => with(0),
            _ => expected(0),
        };
        self.side(roll.roller) * (after - with(0))
    }
}
