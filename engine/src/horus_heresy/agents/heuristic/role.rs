//! Whether a deck does better as the attacker or as the defender, judged by the abilities that ask which it is.

use super::weights;
use crate::horus_heresy::{rules::View, script::Script};
use muster_card_data::language::tree::*;

/// Estimates how much better the deck does as attacker than as defender, in flags.
pub fn gain_as_attacker<const W: usize>(view: View<W>) -> f32 {
    let mut gain = weights::ATTACKING;
    if !view.do_roles_matter() {
        return gain;
    }
    for text in view.my_texts() {
        gain += view
            .scripts_in(text)
            .map(|script| of_script(script, true) - of_script(script, false))
            .sum::<f32>();
        gain += view
            .statics_in(text)
            .map(|ability| of_static(ability, true) - of_static(ability, false))
            .sum::<f32>();
    }
    gain
}

/// `None` if the role alone does not settle it.
fn holds(condition: &Condition, attacks: bool) -> Option<bool> {
    match condition {
        Condition::Attacker(who) => Some((*who == Who::You) == attacks),
        Condition::Not(inner) => holds(inner, attacks).map(|is_true| !is_true),
        Condition::All(parts) if parts.iter().any(|part| holds(part, attacks) == Some(false)) => Some(false),
        Condition::Any(parts) if parts.iter().any(|part| holds(part, attacks) == Some(true)) => Some(true),
        _ => None,
    }
}

fn of_script(script: &Script, attacks: bool) -> f32 {
    if script
        .ability
        .requires
        .iter()
        .any(|condition| holds(condition, attacks) == Some(false))
    {
        return 0.0;
    }
    let gain = of_effects(&script.ability.effects, attacks);
    if script.is_optional { gain.max(0.0) } else { gain }
}

fn of_static(ability: &Static, attacks: bool) -> f32 {
    if ability
        .condition
        .as_ref()
        .is_some_and(|condition| holds(condition, attacks) == Some(false))
    {
        return 0.0;
    }
    side_of(ability.subject.as_ref()) * ability.grants.iter().map(of_grant).sum::<f32>()
}

fn of_effects(effects: &[Effect], attacks: bool) -> f32 {
    let of_one = |effect: &Effect| match effect {
        Effect::If {
            condition,
            then,
            otherwise,
        } => match holds(condition, attacks) {
            Some(true) => of_effects(then, attacks),
            Some(false) => of_effects(otherwise, attacks),
            None => (of_effects(then, attacks) + of_effects(otherwise, attacks)) / 2.0,
        },
        Effect::Flags(who, amount) => side(*who) * likely(amount),
        Effect::Draw(who, amount) => side(*who) * weights::CARD_IN_HAND * likely(amount),
        Effect::DiscardAtRandom(who, amount, _) => -side(*who) * weights::CARD_IN_HAND * likely(amount),
        Effect::Change(target, Change::Grant(grant, _)) => side_of(target.filter()) * of_grant(grant),
        Effect::Change(target, Change::Destroy | Change::Damage(_) | Change::Lock | Change::Discard) => {
            let is_mine = target.filter().is_none_or(|filter| filter.owner == Some(Who::You));
            if is_mine { -1.0 } else { 1.0 }
        }
        // Most of what cards say is good for their players.
        _ => 0.5,
    };
    effects.iter().map(of_one).sum()
}

/// What a grant is worth to the owner of the card that has it.
fn of_grant(grant: &Grant) -> f32 {
    match grant {
        Grant::Bonus {
            stat: Stat::Flags,
            amount,
            ..
        } => likely(amount),
        Grant::Bonus { amount, .. } => weights::LASTING_POINT * likely(amount),
        Grant::Lose(_) | Grant::LoseAbilities => -0.5,
        _ => 0.5,
    }
}

fn side(who: Who) -> f32 {
    if who == Who::You { 1.0 } else { -1.0 }
}

fn side_of(cards: Option<&Filter>) -> f32 {
    cards.and_then(|filter| filter.owner).map_or(1.0, side)
}

fn likely(amount: &Amount) -> f32 {
    (amount.plus + 2 * amount.times) as f32
}
