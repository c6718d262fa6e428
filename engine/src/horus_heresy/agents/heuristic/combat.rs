//! What an attack is likely to bring.

use super::Judge;
use crate::horus_heresy::{
    cards::CardRef,
    rules::{Attack, AttackKind, destroys},
    script::Moment,
};
use muster_card_data::ability::tree::{Change, Effect, Grant, Kind, LabelId, Quantity, Stat, Target, Who};

/// What a special assault is taken to be worth when its text is not weighed.
pub const SPECIAL_ASSAULT: f32 = 2.5;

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

impl<const W: usize> Judge<'_, '_, W> {
    pub(super) fn clash(&self, attack: &Attack) -> Option<Clash> {
        let (attacker, defender) = (attack.attacker, attack.defender?);
        let stat = |card, stat| self.view.stat(Some(attack), card, stat);
        Some(Clash {
            attack: *attack,
            defender,
            damage: stat(attacker, attack.kind.stat()),
            armor: stat(defender, Stat::Armor),
            counterattacks: self.view.has_label(defender, LabelId::COUNTERATTACK),
            return_damage: stat(defender, attack.kind.stat()),
            attacker_armor: stat(attacker, Stat::Armor),
        })
    }

    /// My gain if the damage were dealt as it stands.
    pub(super) fn result(&self, clash: &Clash) -> f32 {
        let attacker = clash.attack.attacker;
        let falls = clash.counterattacks && clash.damage >= 1 && destroys(clash.return_damage, clash.attacker_armor);
        let mut gain = if falls { self.threat(attacker) - self.worth(attacker) } else { 0.0 };
        if clash.shortfall() <= 0 {
            gain += self.worth(clash.defender) + if falls { 0.0 } else { self.sweep(clash) };
        }
        gain * self.sign(attacker)
    }

    /// What the damage left over may still destroy.
    fn sweep(&self, clash: &Clash) -> f32 {
        let (left, is_unit) = (clash.damage - clash.armor, |card| self.view.face(card).kind == Kind::Unit);
        if clash.attack.kind != AttackKind::Assault
            || clash.attack.spent.is_some()
            || left <= 0
            || !is_unit(clash.defender)
        {
            return 0.0;
        }
        let others = self
            .view
            .here()
            .of(clash.defender.owner())
            .into_iter()
            .filter(|&card| card != clash.defender && is_unit(card));
        let within_reach =
            others.filter(|&card| self.view.face(card).stat(Stat::Armor) <= left).map(|card| 0.8 * self.worth(card));
        within_reach.fold(if clash.attack.special { SPECIAL_ASSAULT } else { 0.0 }, f32::max)
    }

    /// My gain from making an attack, counting on my tactics to make up a shortfall.
    pub(super) fn prospect(&self, attack: &Attack) -> f32 {
        self.prospect_with(attack, self.tactics_for(attack.kind.stat()))
    }

    fn prospect_with(&self, attack: &Attack, tactics: i32) -> f32 {
        let Some(clash) = self.clash(attack) else { return 0.0 };
        match clash.shortfall() {
            // Of two attacks that destroy the same card, the weaker leaves more for later.
            ..=0 => self.result(&clash) + 0.02 * clash.shortfall() as f32,
            shortfall if shortfall <= tactics => {
                0.7 * self.result(&clash.with(attack.attacker, attack.kind.stat(), shortfall)) - 0.2 * shortfall as f32
            }
            _ => self.result(&clash),
        }
    }

    pub(super) fn best_attack(&self, unit: CardRef, kind: AttackKind) -> f32 {
        let tactics = self.tactics_for(kind.stat());
        let prospects = self
            .view
            .targets(kind)
            .into_iter()
            .map(|target| self.prospect_with(&Attack::new(kind, unit, Some(target)), tactics));
        prospects.fold(-1.0, f32::max)
    }

    /// Charging costs an action, so it comes after shots that are about as good, but it keeps the shot in hand.
    pub(super) fn charge(&self, unit: CardRef) -> f32 {
        let face = self.view.face(unit);
        let special = if self.view.has_special_assault(unit) { SPECIAL_ASSAULT } else { 0.0 };
        if special == 0.0 && face.stat(Stat::Assault) <= face.stat(Stat::Firepower) && !face.text.has_abilities() {
            return 0.0;
        }
        let assault = self.best_attack(unit, AttackKind::Assault).max(special);
        if assault > 1.1 * self.best_attack(unit, AttackKind::Shot) { 0.7 * assault } else { 0.0 }
    }

    /// My gain from blocking, over letting the attack through.
    pub(super) fn block(&self, attack: &Attack, blocker: CardRef) -> f32 {
        let armor = self.tactics_for(Stat::Armor);
        let outcome = |attack: &Attack| {
            self.clash(attack).map_or(-SPECIAL_ASSAULT, |clash| {
                (self.result(&clash) + self.result(&clash.with(clash.defender, Stat::Armor, armor))) / 2.0
            })
        };
        let blocked = Attack { defender: Some(blocker), blocked: true, ..*attack };
        outcome(&blocked) - outcome(attack) - 0.7 * self.threat(blocker)
    }

    /// Roughly how much my tactics could add to a stat of one of my units.
    pub(super) fn tactics_for(&self, stat: Stat) -> i32 {
        let mut total = 0;
        self.view.uses(Moment::Tactic).for_each(|used| {
            let first_bonus = self.view.script(used).ability.effects.iter().find_map(|effect| bonus_to(effect, stat));
            total += first_bonus.unwrap_or(0);
        });
        total
    }
}

fn bonus_to(effect: &Effect, wanted: Stat) -> Option<i32> {
    match effect {
        Effect::Change(Target::Chosen(choice), _) if choice.filter.owner == Some(Who::Enemy) => None,
        Effect::Change(_, Change::Grant(Grant::Bonus { stat, amount, .. }, _)) if *stat == wanted => {
            Some(if amount.of == Quantity::Nothing { amount.plus } else { 2 * amount.times }).filter(|&bonus| bonus > 0)
        }
        Effect::Either(first, second) => first.iter().chain(second).find_map(|effect| bonus_to(effect, wanted)),
        _ => None,
    }
}
