//! The choices that open a game: the role and the planet. They go by the deck's list, since no card has been drawn yet.

use super::weights;
use crate::horus_heresy::{
    matchup::{Planet, Sector},
    rules::View,
    script::Script,
};
use muster_card_data::language::tree::*;

/// The one fact about a game that an estimate takes as given.
#[derive(Clone, Copy)]
enum Given<'m> {
    Attacking(bool),
    At(&'m Sector),
}

/// Estimates how much better the deck does as attacker than as defender, in flags.
pub fn gain_as_attacker<const W: usize>(view: View<W>) -> f32 {
    if !view.do_roles_matter() {
        return weights::attacking();
    }
    weights::attacking() + of_my_abilities(view, Given::Attacking(true))
        - of_my_abilities(view, Given::Attacking(false))
}

/// Estimates how well a planet suits the deck. Only the differences between planets mean anything.
pub fn gain_on_planet<const W: usize>(view: View<W>, planet: &Planet) -> f32 {
    let deck_size = view.my_list().len().max(1) as f32;
    let flags: i32 = view.my_faces().map(|face| face.stat(Stat::Flags)).sum();
    let spare_flags = flags as f32 / deck_size - weights::usual_flags();
    let is_any_sector_mentioned = view
        .planets()
        .iter()
        .flat_map(|planet| &planet.sectors)
        .any(Sector::is_mentioned);
    let of_sector = |sector: &Sector| {
        let mut gain = weights::planet_requirement() * spare_flags * f32::from(sector.requirement);
        for ability in view.statics_in(&sector.text) {
            let Some(subject) = &ability.subject else { continue };
            let share = view.listed_that_might_fit(subject) as f32 / deck_size;
            let worth: f32 = ability.grants.iter().map(of_grant).sum();
            gain += weights::planet_bonus() * worth * (share - weights::usual_share());
        }
        if is_any_sector_mentioned {
            gain += weights::planet_keyword() * of_my_abilities(view, Given::At(sector));
        }
        gain
    };
    planet.sectors.iter().map(of_sector).sum()
}

fn of_my_abilities<const W: usize>(view: View<W>, given: Given) -> f32 {
    let mut gain = 0.0;
    for face in view.my_faces() {
        gain += view
            .scripts_in(&face.text)
            .map(|script| of_script(script, given))
            .sum::<f32>();
        gain += view
            .statics_in(&face.text)
            .map(|ability| of_static(ability, given))
            .sum::<f32>();
    }
    gain
}

/// `None` if what is given does not settle it.
fn holds(condition: &Condition, given: Given) -> Option<bool> {
    match (condition, given) {
        (Condition::Attacker(who), Given::Attacking(attacks)) => Some((*who == Who::You) == attacks),
        (Condition::SectorIs(label), Given::At(sector)) => Some(sector.has_label(*label)),
        (Condition::Not(inner), _) => holds(inner, given).map(|is_true| !is_true),
        (Condition::All(parts), _) if parts.iter().any(|part| holds(part, given) == Some(false)) => Some(false),
        (Condition::Any(parts), _) if parts.iter().any(|part| holds(part, given) == Some(true)) => Some(true),
        _ => None,
    }
}

fn of_script(script: &Script, given: Given) -> f32 {
    if script
        .ability
        .requires
        .iter()
        .any(|condition| holds(condition, given) == Some(false))
    {
        return 0.0;
    }
    let gain = of_effects(&script.ability.effects, given);
    if script.is_optional { gain.max(0.0) } else { gain }
}

fn of_static(ability: &Static, given: Given) -> f32 {
    if ability
        .condition
        .as_ref()
        .is_some_and(|condition| holds(condition, given) == Some(false))
    {
        return 0.0;
    }
    side_of(ability.subject.as_ref()) * ability.grants.iter().map(of_grant).sum::<f32>()
}

fn of_effects(effects: &[Effect], given: Given) -> f32 {
    let of_one = |effect: &Effect| match effect {
        Effect::If {
            condition,
            then,
            otherwise,
        } => match holds(condition, given) {
            Some(true) => of_effects(then, given),
            Some(false) => of_effects(otherwise, given),
            None => (of_effects(then, given) + of_effects(otherwise, given)) / 2.0,
        },
        Effect::Flags(who, amount) => side(*who) * likely(amount),
        Effect::Draw(who, amount) => side(*who) * weights::card_in_hand() * likely(amount),
        Effect::DiscardAtRandom(who, amount, _) => -side(*who) * weights::card_in_hand() * likely(amount),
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
        Grant::Bonus { amount, .. } => weights::lasting_point() * likely(amount),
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
