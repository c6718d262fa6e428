//! What bonuses, keywords and bans are worth.

use super::{Evaluator, combat::AttackNumbers, weights};
use crate::horus_heresy::{
    cards::CardRef,
    rules::{AttackKind, Scope},
};
use enumset::{EnumSet, enum_set};
use muster_card_data::language::tree::{Ban, Duration, Filter, Grant, LabelId, Stat};

/// The bans that are good for the card that is under them.
const PROTECTIONS: EnumSet<Ban> = enum_set!(
    Ban::BeBlocked
        | Ban::BeShot
        | Ban::BeAssaulted
        | Ban::BeLocked
        | Ban::BeMoved
        | Ban::BeDamaged
        | Ban::BeDestroyed
        | Ban::BeChosen
);

impl<const W: usize> Evaluator<'_, '_, W> {
    pub(super) fn grant(&self, card: CardRef, grant: &Grant, duration: Duration, scope: &Scope) -> f32 {
        let swing = self.effect_on_attack(card, grant, scope);
        if duration == Duration::Battle || !self.view.is_fighting() {
            self.lasting(card, grant, scope) + swing.unwrap_or(0.0)
        } else {
            swing.unwrap_or(-weights::wasted_bonus())
        }
    }

    fn lasting(&self, card: CardRef, grant: &Grant, scope: &Scope) -> f32 {
        let of_bans = |bans: EnumSet<Ban>| {
            let new = bans - self.view.bans(card);
            0.6 * (new & PROTECTIONS).len() as f32 - 0.3 * (new - PROTECTIONS).len() as f32 * self.threat(card)
        };
        let for_owner = match grant {
            Grant::Bonus { stat: Stat::Flags, .. } | Grant::Set { stat: Stat::Flags, .. } => {
                let own = self.view.stat(None, card, Stat::Flags);
                return self.flags(card.owner(), self.view.change_by(grant, card, scope).max(-own));
            }
            Grant::Bonus { stat, .. } | Grant::Set { stat, .. } => {
                let now = self.view.stat(None, card, *stat);
                let change = self.view.change_by(grant, card, scope);
                weights::lasting_point() * ((now + change).clamp(0, 8) - now.min(8)) as f32
            }
            Grant::Gain { keyword, .. } if !self.view.has_label(card, *keyword) => 0.3,
            Grant::Lose(keyword) if self.view.has_label(card, *keyword) => -0.3,
            Grant::Gain { .. } | Grant::Lose(_) => 0.0,
            Grant::Forbid(bans) => of_bans(*bans),
            Grant::ForbidAgainst(bans, _) => 0.5 * of_bans(*bans),
            Grant::MayBlock { .. } => 0.3,
            Grant::Ability(_) => weights::granted_ability(),
            Grant::LoseAbilities if self.view.face(card).text.has_abilities => -weights::granted_ability(),
            Grant::LoseAbilities => 0.0,
        };
        self.sign(card) * for_owner
    }

    /// What a grant does to the attack under way. `None` if the card is not in one.
    fn effect_on_attack(&self, card: CardRef, grant: &Grant, scope: &Scope) -> Option<f32> {
        let &(attack_numbers, as_it_stands) = self.pending()?;
        let is_attacker = card == attack_numbers.attack.attacker;
        if !is_attacker && card != attack_numbers.defender {
            return None;
        }
        let other = if is_attacker {
            attack_numbers.defender
        } else {
            attack_numbers.attack.attacker
        };
        let holds = |versus: &Option<Filter>| {
            versus
                .as_ref()
                .is_none_or(|filter| self.view.fits(filter, other, scope))
        };
        let gain = |after| self.result(&after) - as_it_stands;
        Some(match grant {
            Grant::Bonus { versus, .. } | Grant::Gain { versus, .. } if !holds(versus) => 0.0,
            Grant::Bonus { stat, .. } | Grant::Set { stat, .. } => {
                let change = self.view.change_by(grant, card, scope);
                let now = gain(attack_numbers.with(card, *stat, change));
                // A bonus that is not enough alone may be the first of several.
                let may_count = *stat == Stat::Armor
                    || attack_numbers.attack.kind == AttackKind::Shot
                    || attack_numbers.shortfall() > 0;
                let together = if now == 0.0 && change > 0 && may_count {
                    gain(attack_numbers.with(card, *stat, self.tactics_for(card, *stat, Some(other)).max(change)))
                } else {
                    0.0
                };
                // Where it makes no odds, a bonus is better kept, and else better mine than the enemy's.
                let tie_break = 0.001 * self.sign(card) * change as f32 - 0.01 * change.abs() as f32;
                now + weights::first_bonus() * together + tie_break
            }
            Grant::Gain {
                keyword: LabelId::COUNTERATTACK,
                ..
            } if !is_attacker => gain(AttackNumbers {
                counterattacks: true,
                ..attack_numbers
            }),
            Grant::Lose(LabelId::COUNTERATTACK) if !is_attacker => gain(AttackNumbers {
                counterattacks: false,
                ..attack_numbers
            }),
            Grant::Forbid(bans) if !bans.is_disjoint(Ban::BeDamaged | Ban::BeDestroyed) => gain(attack_numbers.with(
                card,
                Stat::Armor,
                attack_numbers.damage + attack_numbers.return_damage + 1,
            )),
            Grant::Forbid(bans)
                if is_attacker && bans.contains(Ban::BeBlocked) && self.may_yet_be_blocked(&attack_numbers) =>
            {
                weights::blockable() * as_it_stands
            }
            Grant::Ability(_) => self.sign(card) * weights::passing_rule(),
            Grant::LoseAbilities if self.view.face(card).text.has_abilities => {
                -self.sign(card) * weights::passing_rule()
            }
            _ => 0.0,
        })
    }

    fn may_yet_be_blocked(&self, attack_numbers: &AttackNumbers) -> bool {
        self.view.may_yet_be_blocked() && !self.view.bans(attack_numbers.attack.attacker).contains(Ban::BeBlocked)
    }
}
