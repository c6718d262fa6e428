//! Estimates the gain from an attack or a block.

use super::{Evaluator, fast_max, weights};
use crate::horus_heresy::{
    cards::CardRef,
    rules::{Attack, AttackKind, destroys},
};
use muster_card_data::language::tree::{Kind, Stat};

/// The numbers that decide an attack.
#[derive(Clone, Copy)]
pub struct AttackNumbers {
    pub attack: Attack,
    pub defender: CardRef,
    pub damage: i32,
    pub armor: i32,
    pub counterattacks: bool,
    pub return_damage: i32,
    pub attacker_armor: i32,
    /// What the defender is worth.
    pub worth: f32,
}

impl AttackNumbers {
    /// The numbers after a change to one card's stat.
    pub fn with(mut self, card: CardRef, stat: Stat, change: i32) -> Self {
        let number = match (card == self.attack.attacker, card == self.defender) {
            (true, _) if stat == self.attack.kind.stat() => &mut self.damage,
            (true, _) if stat == Stat::Armor => &mut self.attacker_armor,
            (_, true) if stat == self.attack.kind.stat() => &mut self.return_damage,
            (_, true) if stat == Stat::Armor => &mut self.armor,
            _ => return self,
        };
        *number = (*number + change).max(0);
        self
    }

    /// How far the damage falls short of destroying the defender.
    pub fn shortfall(&self) -> i32 {
        self.armor.max(1) - self.damage
    }
}

impl<const W: usize> Evaluator<'_, '_, W> {
    pub(super) fn attack_numbers(&self, attack: &Attack) -> Option<AttackNumbers> {
        let attacker = attack.attacker;
        let defender = attack.defender?;
        let stat = |card, stat| self.view.stat(Some(attack), card, stat);
        let counterattacks = self.view.meets_counterattack(attack);
        // What comes back matters only if it is dealt, or if a tactic may yet have it dealt.
        let strikes = counterattacks || self.view.attack().is_some_and(|now| now.defender == Some(defender));
        Some(AttackNumbers {
            attack: *attack,
            defender,
            damage: stat(attacker, attack.kind.stat()),
            armor: stat(defender, Stat::Armor),
            counterattacks,
            return_damage: if strikes { stat(defender, attack.kind.stat()) } else { 0 },
            attacker_armor: if strikes { stat(attacker, Stat::Armor) } else { 0 },
            worth: self.worth(defender),
        })
    }

    /// The attack whose damage is yet to be dealt, and my gain from it as it stands.
    pub(super) fn pending(&self) -> Option<&(AttackNumbers, f32)> {
        let work_out = || {
            self.attack_numbers(&self.view.pending_attack()?)
                .map(|attack_numbers| (attack_numbers, self.result(&attack_numbers)))
        };
        self.pending.get_or_init(work_out).as_ref()
    }

    /// My gain if the damage were dealt as it stands.
    pub(super) fn result(&self, attack_numbers: &AttackNumbers) -> f32 {
        let attacker = attack_numbers.attack.attacker;
        let falls = attack_numbers.counterattacks
            && attack_numbers.damage >= 1
            && destroys(attack_numbers.return_damage, attack_numbers.attacker_armor);
        let mut gain = if falls { -self.lasting_worth(attacker) } else { 0.0 };
        if attack_numbers.shortfall() <= 0 {
            gain += attack_numbers.worth
                + if falls || attack_numbers.attack.kind == AttackKind::Shot {
                    0.0
                } else {
                    self.sweep(attack_numbers)
                };
        }
        gain * self.sign(attacker)
    }

    /// What the damage left over may still destroy.
    fn sweep(&self, attack_numbers: &AttackNumbers) -> f32 {
        let left = attack_numbers.damage - attack_numbers.armor;
        let units = self.view.here() & self.view.of_kind(Kind::Unit);
        if attack_numbers.attack.spent.is_some() || left <= 0 || !units.contains(attack_numbers.defender) {
            return 0.0;
        }
        let others = units.of(attack_numbers.defender.owner()) - Some(attack_numbers.defender).into();
        let within_reach = others
            .into_iter()
            .filter(|&card| self.view.face(card).stat(Stat::Armor) <= left);
        let special = if attack_numbers.attack.special {
            weights::special_assault()
        } else {
            0.0
        };
        within_reach
            .map(|card| weights::sweep() * self.worth(card))
            .fold(special, fast_max)
    }

    /// My gain from making an attack, counting on my tactics to make up a shortfall.
    pub(super) fn expected_gain(&self, attack: &Attack) -> f32 {
        self.attack_numbers(attack)
            .map_or(0.0, |attack_numbers| self.gain_with_tactics(&attack_numbers))
    }

    pub(super) fn gain_with_tactics(&self, attack_numbers: &AttackNumbers) -> f32 {
        let shortfall = attack_numbers.shortfall();
        match shortfall {
            // Of two attacks that destroy the same card, the weaker leaves more for later.
            ..=0 => self.result(attack_numbers) + 0.01 * shortfall as f32,
            _ if shortfall
                <= self.tactics_for(
                    attack_numbers.attack.attacker,
                    attack_numbers.attack.kind.stat(),
                    Some(attack_numbers.defender),
                ) =>
            {
                weights::with_tactics()
                    * self.result(&AttackNumbers {
                        damage: attack_numbers.damage + shortfall,
                        ..*attack_numbers
                    })
                    - weights::tactic_point() * shortfall as f32
            }
            _ => self.result(attack_numbers),
        }
    }

    /// My gain from blocking, over letting the attack through.
    pub(super) fn block(&self, attack: &Attack, blocker: CardRef) -> f32 {
        let outcome = |attack_numbers: &AttackNumbers| {
            let armor =
                attack_numbers.armor + self.tactics_for(attack_numbers.defender, Stat::Armor, Some(attack.attacker));
            let guarded = self.result(&AttackNumbers {
                armor,
                ..*attack_numbers
            });
            weights::block_with_tactics() * guarded
                + (1.0 - weights::block_with_tactics()) * self.result(attack_numbers)
        };
        let blocked = self.attack_numbers(&Attack {
            defender: Some(blocker),
            blocked: true,
            ..*attack
        });
        // A blocker that falls has spent its threat already.
        let blocked = blocked.map_or(0.0, |attack_numbers| {
            outcome(&AttackNumbers {
                worth: self.lasting_worth(blocker),
                ..attack_numbers
            })
        });
        let unblocked = self
            .pending()
            .map_or(-weights::special_assault(), |(attack_numbers, _)| {
                outcome(attack_numbers)
            });
        blocked - unblocked - weights::blocker_spent() * self.threat(blocker)
    }
}
