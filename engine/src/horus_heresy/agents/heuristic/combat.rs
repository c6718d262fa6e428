//! What an attack is likely to bring.

use super::{Evaluator, greater, weights};
use crate::horus_heresy::{
    cards::CardRef,
    rules::{Attack, AttackKind, destroys},
};
use muster_card_data::language::tree::{Kind, Stat};

/// The numbers that decide an attack.
#[derive(Clone, Copy)]
pub struct Clash {
    pub attack: Attack,
    pub defender: CardRef,
    pub damage: i32,
    pub armor: i32,
    pub counterattacks: bool,
    pub return_damage: i32,
    pub attacker_armor: i32,
    /// The defender's.
    pub worth: f32,
}

impl Clash {
    /// The clash after a change to one card's stat.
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
    pub(super) fn clash(&self, attack: &Attack) -> Option<Clash> {
        let attacker = attack.attacker;
        let defender = attack.defender?;
        let stat = |card, stat| self.view.stat(Some(attack), card, stat);
        let counterattacks = self.view.meets_counterattack(attack);
        // What comes back matters only if it is dealt, or if a tactic may yet have it dealt.
        let strikes = counterattacks || self.view.attack().is_some_and(|now| now.defender == Some(defender));
        Some(Clash {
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
    pub(super) fn pending(&self) -> Option<&(Clash, f32)> {
        let work_out = || {
            self.clash(&self.view.pending_attack()?)
                .map(|clash| (clash, self.result(&clash)))
        };
        self.pending.get_or_init(work_out).as_ref()
    }

    /// My gain if the damage were dealt as it stands.
    pub(super) fn result(&self, clash: &Clash) -> f32 {
        let attacker = clash.attack.attacker;
        let falls = clash.counterattacks && clash.damage >= 1 && destroys(clash.return_damage, clash.attacker_armor);
        let mut gain = if falls { -self.lasting_worth(attacker) } else { 0.0 };
        if clash.shortfall() <= 0 {
            gain += clash.worth
                + if falls || clash.attack.kind == AttackKind::Shot {
                    0.0
                } else {
                    self.sweep(clash)
                };
        }
        gain * self.sign(attacker)
    }

    /// What the damage left over may still destroy.
    fn sweep(&self, clash: &Clash) -> f32 {
        let left = clash.damage - clash.armor;
        let units = self.view.here() & self.view.of_kind(Kind::Unit);
        if clash.attack.spent.is_some() || left <= 0 || !units.contains(clash.defender) {
            return 0.0;
        }
        let others = units.of(clash.defender.owner()) - Some(clash.defender).into();
        let within_reach = others
            .into_iter()
            .filter(|&card| self.view.face(card).stat(Stat::Armor) <= left);
        let special = if clash.attack.special {
            weights::SPECIAL_ASSAULT
        } else {
            0.0
        };
        within_reach
            .map(|card| weights::SWEEP * self.worth(card))
            .fold(special, greater)
    }

    /// My gain from making an attack, counting on my tactics to make up a shortfall.
    pub(super) fn expected_gain(&self, attack: &Attack) -> f32 {
        self.clash(attack).map_or(0.0, |clash| self.prospect_of(&clash))
    }

    pub(super) fn prospect_of(&self, clash: &Clash) -> f32 {
        let shortfall = clash.shortfall();
        match shortfall {
            // Of two attacks that destroy the same card, the weaker leaves more for later.
            ..=0 => self.result(clash) + 0.01 * shortfall as f32,
            _ if shortfall
                <= self.tactics_for(clash.attack.attacker, clash.attack.kind.stat(), Some(clash.defender)) =>
            {
                weights::WITH_TACTICS
                    * self.result(&Clash {
                        damage: clash.damage + shortfall,
                        ..*clash
                    })
                    - weights::TACTIC_POINT * shortfall as f32
            }
            _ => self.result(clash),
        }
    }

    /// My gain from blocking, over letting the attack through.
    pub(super) fn block(&self, attack: &Attack, blocker: CardRef) -> f32 {
        let outcome = |clash: &Clash| {
            let armor = clash.armor + self.tactics_for(clash.defender, Stat::Armor, Some(attack.attacker));
            let guarded = self.result(&Clash { armor, ..*clash });
            weights::BLOCK_WITH_TACTICS * guarded + (1.0 - weights::BLOCK_WITH_TACTICS) * self.result(clash)
        };
        let blocked = self.clash(&Attack {
            defender: Some(blocker),
            blocked: true,
            ..*attack
        });
        // A blocker that falls has spent its threat already.
        let blocked = blocked.map_or(0.0, |clash| {
            outcome(&Clash {
                worth: self.lasting_worth(blocker),
                ..clash
            })
        });
        let unblocked = self
            .pending()
            .map_or(-weights::SPECIAL_ASSAULT, |(clash, _)| outcome(clash));
        blocked - unblocked - weights::BLOCKER_SPENT * self.threat(blocker)
    }
}
