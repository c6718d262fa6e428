//! Says what an attack would do as things stand, before the player commits to it.

use super::prompt::PromptWriter;
use crate::horus_heresy::{
    cards::{CardRef, CardSet, WIDE},
    matchup::LIKELY_D6,
    rules::{Attack, AttackKind, View, destroys},
};
use muster_card_data::{language::tree::Stat, text::listed};

impl PromptWriter<'_> {
    /// What an attack would do if nobody played anything.
    pub(super) fn forecast(&self, attack: Attack) -> String {
        let Some(defender) = attack.defender else {
            return String::new();
        };
        let blocker = CardSet::from(attack.blocked.then_some(defender));
        let game = self.situation.game.with_locked(blocker | Some(attack.attacker).into());
        let view = game.view(self.view.me);
        let stat = attack.kind.stat();
        let told = |from, to| {
            let is_open = view.is_unrolled(from, stat) || view.is_unrolled(to, Stat::Armor);
            let damage = view.stat(Some(&attack), from, stat);
            let armor = view.stat(Some(&attack), to, Stat::Armor);
            let result = match destroys(damage, armor) {
                _ if is_open => "depends on the roll",
                true => "destroys it",
                false => "does nothing",
            };
            let [damage, armor] =
                [(from, stat), (to, Stat::Armor)].map(|(card, stat)| number(view, &attack, card, stat));
            format!("{damage} damage against armor {armor} {result}")
        };
        let there = told(attack.attacker, defender);
        if view.stat(Some(&attack), attack.attacker, stat) >= 1 && view.meets_counterattack(&attack) {
            format!(
                "{there}. Counterattack on {}: {}.",
                self.name(attack.attacker),
                told(defender, attack.attacker)
            )
        } else {
            there + "."
        }
    }

    /// The strength of an attack by `unit`, such as `3` or `d6+1`.
    pub(super) fn strength(&self, unit: CardRef, kind: AttackKind) -> String {
        let game = self.situation.game.with_locked(Some(unit).into());
        number(
            game.view(self.view.me),
            &Attack::new(kind, unit, None),
            unit,
            kind.stat(),
        )
    }

    /// What an attack by `unit` would do to the cards that it can reach. With one such card the player is not asked for
    /// a target, so that attack is told in full.
    pub(super) fn prospects(&self, unit: CardRef, kind: AttackKind) -> String {
        let targets = self.view.targets_of(unit, kind);
        if let Some(only) = targets.first().filter(|_| targets.len() == 1) {
            return format!(
                "At {}: {}",
                self.name(only),
                self.forecast(Attack::new(kind, unit, Some(only)))
            );
        }
        let game = self.situation.game.with_locked(Some(unit).into());
        let view = game.view(self.view.me);
        let mut victims = Vec::new();
        let mut is_open = view.is_unrolled(unit, kind.stat());
        for target in targets {
            let attack = Attack::new(kind, unit, Some(target));
            let damage = view.stat(Some(&attack), unit, kind.stat());
            if view.is_unrolled(target, Stat::Armor) {
                is_open = true;
            } else if destroys(damage, view.stat(Some(&attack), target, Stat::Armor))
                && !victims.contains(&self.name(target))
            {
                victims.push(self.name(target));
            }
        }
        let outlook = if view.is_unrolled(unit, kind.stat()) || is_open && victims.is_empty() {
            "depends on a roll".to_owned()
        } else if victims.is_empty() {
            "destroys nothing here".to_owned()
        } else {
            format!("can destroy {}", listed(&victims, "or"))
        };
        let stat = if kind == AttackKind::Shot {
            "Firepower"
        } else {
            "Assault"
        };
        format!("{stat} {} {outlook}.", self.strength(unit, kind))
    }
}

/// A stat in an attack: `4`, or `d6+1` if it is yet to be rolled.
fn number(view: View<WIDE>, attack: &Attack, card: CardRef, stat: Stat) -> String {
    let value = view.stat(Some(attack), card, stat);
    match value - LIKELY_D6 {
        _ if !view.is_unrolled(card, stat) => value.to_string(),
        0 => "d6".to_owned(),
        plus => format!("d6{plus:+}"),
    }
}
