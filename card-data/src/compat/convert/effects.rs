//! Converts effects and grants to the tree of release 1.

use super::{Converter, cards::stat, cards::who, new, old, optional};
use enumset::EnumSet;
use new::{Ban, Change, Effect, Grant, Target, Who, Zone};

impl Converter<'_> {
    pub(super) fn effects(&mut self, effects: &[Effect]) -> Option<Vec<old::Effect>> {
        // No ability of release 1 knew the order of a deck, so it had no need of a shuffle.
        let needed = effects.iter().filter(|effect| !matches!(effect, Effect::Shuffle(_)));
        needed.map(|effect| self.effect(effect, false)).collect()
    }

    pub(super) fn effect(&mut self, effect: &Effect, is_cost: bool) -> Option<old::Effect> {
        Some(match effect {
            Effect::Choose(target) => old::Effect::Choose(self.target_of(effect, target, is_cost)?),
            Effect::Change(target, change) if could_change(target, change) => {
                old::Effect::Change(self.target_of(effect, target, is_cost)?, self.change(change)?)
            }
            Effect::Draw(player, count) => old::Effect::Draw(who(*player), self.amount(count)?),
            Effect::DiscardAtRandom(player, count, _) => {
                old::Effect::DiscardAtRandom(who(*player), self.amount(count)?)
            }
            Effect::DiscardFromDeck(player, count, _) => {
                old::Effect::DiscardFromDeck(who(*player), self.amount(count)?)
            }
            Effect::InfiltrateFromDeck(count, _) => old::Effect::InfiltrateFromDeck(self.amount(count)?),
            Effect::Flags(player, change) => old::Effect::Flags(who(*player), self.amount(change)?),
            Effect::Requirement(change) => old::Effect::Requirement(self.amount(change)?),
            Effect::Roll(Who::You) => old::Effect::Roll,
            Effect::AddToRoll(change) => old::Effect::AddToRoll(self.amount(change)?),
            Effect::SetRoll(value) => old::Effect::SetRoll(self.amount(value)?),
            Effect::Reroll => old::Effect::Reroll,
            Effect::If {
                condition,
                then,
                otherwise,
            } => {
                let condition = self.condition(condition)?;
                let (then, otherwise) = self.options(then, otherwise)?;
                old::Effect::If {
                    condition,
                    then,
                    otherwise,
                }
            }
            Effect::Either(Who::You, first, second) => {
                let (first, second) = self.options(first, second)?;
                old::Effect::Either(first, second)
            }
            _ => return None,
        })
    }

    fn options(&mut self, first: &[Effect], second: &[Effect]) -> Option<(Vec<old::Effect>, Vec<old::Effect>)> {
        let before = self.focus.clone();
        let first = self.effects(first)?;
        let after_first = std::mem::replace(&mut self.focus, before.clone());
        let second = self.effects(second)?;
        self.focus.rejoin(after_first, &before);
        Some((first, second))
    }

    /// Converts the target with the meaning that `That` had when its cards were chosen. Then `That` moves to those
    /// cards.
    fn target_of(&mut self, effect: &Effect, target: &Target, is_cost: bool) -> Option<old::Target> {
        let focus = self.focus.clone();
        if let Some(earlier) = effect
            .mention()
            .and_then(|mention| self.announcement.focus_for_choice(mention))
        {
            self.focus = earlier.clone();
        }
        let converted = self.target(target);
        self.focus = focus;
        if self.focus.follow(effect, is_cost) {
            self.announcement.settle_x(effect, &self.focus);
        }
        converted
    }

    fn change(&self, change: &Change) -> Option<old::Change> {
        Some(match change {
            Change::Destroy => old::Change::Destroy,
            Change::Lock => old::Change::Lock,
            Change::Rally => old::Change::Rally,
            Change::Charge | Change::ChargeEvenIfLocked => old::Change::Charge,
            Change::Discard => old::Change::Discard,
            Change::ToHand => old::Change::ToHand,
            Change::Infiltrate => old::Change::Infiltrate,
            Change::Damage(damage) => old::Change::Damage(self.amount(damage)?),
            Change::Grant(grant, new::Duration::Action) => {
                old::Change::Grant(self.grant(grant)?, old::Duration::Action)
            }
            Change::Grant(grant, new::Duration::Battle) => {
                old::Change::Grant(self.grant(grant)?, old::Duration::Battle)
            }
            _ => return None,
        })
    }

    pub(super) fn grant(&self, grant: &Grant) -> Option<old::Grant> {
        Some(match grant {
            Grant::Bonus {
                stat: raised,
                amount,
                versus,
                minimum: None,
            } => old::Grant::Bonus {
                stat: stat(*raised),
                amount: self.amount(amount)?,
                versus: optional(versus, |filter| self.filter(filter))?,
            },
            Grant::Gain { keyword, versus: None } => old::Grant::Gain(self.label(*keyword)?),
            Grant::Lose(keyword) => old::Grant::Lose(self.label(*keyword)?),
            Grant::Forbid(bans) => old::Grant::Forbid(bans.iter().map(ban).collect::<Option<EnumSet<_>>>()?),
            _ => return None,
        })
    }
}

/// Whether release 1 could make this change to cards in the target's zone.
fn could_change(target: &Target, change: &Change) -> bool {
    match (change, target.filter().map(|filter| filter.zone)) {
        (Change::Discard, zone) => zone == Some(Zone::Hand),
        (Change::Infiltrate | Change::ToHand, _) => true,
        (_, zone) => matches!(zone, None | Some(Zone::Play)),
    }
}

fn ban(ban: Ban) -> Option<old::Ban> {
    Some(match ban {
        Ban::Shoot => old::Ban::Shoot,
        Ban::Assault => old::Ban::Assault,
        Ban::Charge => old::Ban::Charge,
        Ban::Block => old::Ban::Block,
        Ban::BeBlocked => old::Ban::BeBlocked,
        Ban::BeShot => old::Ban::BeShot,
        Ban::BeAssaulted => old::Ban::BeAssaulted,
        _ => return None,
    })
}
