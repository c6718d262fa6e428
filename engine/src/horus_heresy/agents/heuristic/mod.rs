//! A player that scores each action by rules of thumb and takes the best.
//!
//! Scores are gains for this player, in a currency in which a plain flag-bearing unit is worth about 4.

mod abilities;
mod combat;
mod deployment;

use super::at_random;
use crate::{
    horus_heresy::{
        cards::CardRef,
        matchup::Role,
        rules::{Action, Attack, AttackKind, Decision, View},
    },
    run::Random,
};
use muster_card_data::ability::tree::{Kind, Position, Stat};

/// What an action must gain to be better than passing.
const WORTHWHILE: f32 = 0.05;

pub fn choose<const W: usize>(view: View<W>, actions: &[Action], random: &mut Random) -> usize {
    let judge = Judge { view };
    let action = match view.decision() {
        Decision::Role => Action::Role(Role::Attacker),
        Decision::Planet => return at_random(actions, random),
        Decision::Deploy => deployment::deploy(view, actions),
        Decision::Battle => deployment::choose_battle(view, actions),
        decision => best(actions, |action| judge.score(decision, action)),
    };
    super::place_of(action, actions).unwrap_or(0)
}

/// The first of the items with the highest score.
fn best<T: Copy>(items: &[T], mut score: impl FnMut(T) -> f32) -> T {
    let scored = items.iter().map(|&item| (item, score(item)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(items[0], |(item, _)| item)
}

struct Judge<'g, 'm, const W: usize> {
    view: View<'g, 'm, W>,
}

impl<const W: usize> Judge<'_, '_, W> {
    fn score(&self, decision: Decision, action: Action) -> f32 {
        let attack = self.view.attack();
        match (decision, action, attack) {
            (Decision::KeepUnique, Action::Choose(card), _) => self.worth(card),
            (Decision::Target, Action::Choose(target), Some(attack)) => {
                self.prospect(&Attack { defender: Some(target), ..attack })
            }
            (Decision::Aftermath(spent), Action::Choose(target), Some(attack)) => {
                self.prospect(&Attack { defender: Some(target), spent: Some(spent), blocked: false, ..attack })
            }
            (Decision::Aftermath(_), Action::Accept, _) => combat::SPECIAL_ASSAULT,
            (Decision::Block, Action::Choose(blocker), Some(attack)) => self.block(&attack, blocker),
            (Decision::X(script), Action::X(x), _) => self.ability_with_x(script, self.view.scope(), x.into()),
            (Decision::Pick(script, pick), Action::Choose(card), _) => self.pick(script, pick, card),
            (Decision::Offer(script, options), action, _) => {
                self.option(script, &options[usize::from(action == Action::Pass)])
            }
            (_, Action::Shoot(unit), _) => self.best_attack(unit, AttackKind::Shot),
            (_, Action::Assault(unit), _) => self.best_attack(unit, AttackKind::Assault),
            (_, Action::Charge(unit), _) => self.charge(unit),
            (_, Action::Play(used), _) => self.ability(used),
            (_, Action::Pass, _) => WORTHWHILE,
            _ => f32::MIN,
        }
    }

    /// 1 for my card, -1 for the enemy's.
    fn sign(&self, card: CardRef) -> f32 {
        if card.owner() == self.view.me { 1.0 } else { -1.0 }
    }

    /// What a card in play is worth to its owner.
    fn worth(&self, card: CardRef) -> f32 {
        let face = self.view.face(card);
        let printed = |stat| face.stat(stat) as f32;
        let abilities = if face.text.has_abilities() { 0.6 } else { 0.0 };
        if face.kind == Kind::Ship {
            return 3.0 + abilities;
        }
        let lasting = 2.0 * printed(Stat::Flags) + 0.15 * (printed(Stat::Armor) + self.punch(card)) + abilities;
        0.4 + lasting + self.threat(card)
    }

    fn punch(&self, card: CardRef) -> f32 {
        let face = self.view.face(card);
        (face.stat(Stat::Firepower) as f32).max(0.75 * face.stat(Stat::Assault) as f32)
    }

    /// What a card can still do in this battle, which locking it takes away.
    fn threat(&self, card: CardRef) -> f32 {
        if self.view.position(card) == Position::Locked { 0.0 } else { self.potential(card) }
    }

    /// What a card can do when it is not locked.
    fn potential(&self, card: CardRef) -> f32 {
        let face = self.view.face(card);
        let charging = self.view.position(card) == Position::Charging;
        let punch = if charging { self.punch(card).max(face.stat(Stat::Assault) as f32) } else { self.punch(card) };
        match face.kind {
            Kind::Unit => 0.5 * (punch - 1.0).clamp(0.2, 6.0),
            _ if face.text.has_abilities() => 0.8,
            _ => 0.0,
        }
    }
}
