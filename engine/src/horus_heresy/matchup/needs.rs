//! Works out beforehand which cards an ability needs, so that most abilities can be checked without running their
//! steps.

use super::reach::ReachFinder;
use crate::horus_heresy::{
    cards::{ByPlayer, CardSet, Player},
    script::{Act, Moment, Pick, Script, Step},
};
use muster_card_data::{ability::Place, language::tree::*};

#[derive(Debug, Default)]
pub struct Needs {
    /// The card itself is in play, and can be locked.
    pub unlocked: bool,
    pub cards: Vec<CardRequirement>,
}

#[derive(Debug)]
pub struct CardRequirement {
    pub count: usize,
    pub zone: Zone,
    /// For each player who might have the ability, the cards that match the filter's unchanging parts.
    pub cards: ByPlayer<CardSet>,
    /// Whether a card may be ready, charging and locked.
    pub positions: [bool; 3],
    pub role: Option<Role>,
    pub stat: Option<(Stat, Comparison, i32)>,
    /// The card that has the ability will not do.
    pub not_this: bool,
    /// Any one of `cards` in play will do.
    pub is_plain: bool,
}

/// `None` if it takes more than that to say whether the script can be played.
pub(super) fn of(script: &Script, finder: &ReachFinder) -> Option<Needs> {
    if script.has_use_limit || script.is_granted || !script.ability.requires.is_empty() {
        return None;
    }
    let mut needs = Needs::default();
    for step in &script.steps[..script.checked] {
        match step {
            Step::Pick(pick) if pick.required => needs.cards.push(wanted(script, pick, finder)?),
            Step::Do(Act {
                effect: Effect::Change(Target::Known(Referent::This), Change::Lock),
                ..
            }) => {
                needs.unlocked = true;
            }
            Step::Do(Act {
                effect: Effect::Change(Target::Known(Referent::This), Change::Destroy),
                ..
            }) if matches!(script.moment, Moment::BattleAction | Moment::Tactic) && script.place == Place::Ability => {}
            Step::Do(Act {
                effect: Effect::Change(Target::Chosen(..), _),
                ..
            })
            | Step::Roll(_)
            | Step::ChooseX
            | Step::SetX(_) => {}
            _ => return None,
        }
    }
    Some(needs)
}

fn wanted(script: &Script, pick: &Pick, finder: &ReachFinder) -> Option<CardRequirement> {
    let Choice {
        count, filter, limit, ..
    } = &pick.choice;
    let is_narrowed_in_play = match pick.change() {
        Some(Change::Charge) => finder.bans.contains(Ban::Charge) || filter.zone != Zone::Play,
        _ => pick.takes_only_changeable,
    };
    let is_plain_choice = count.of == Quantity::Nothing
        && limit.is_none()
        && matches!(filter.zone, Zone::Play | Zone::Hand | Zone::DiscardPile);
    if pick.binds || pick.apart || is_narrowed_in_play || !is_plain_choice {
        return None;
    }
    let is_spent = script.spends_itself || script.moment == Moment::SpecialAssault;
    let mut wanted = CardRequirement {
        count: count.plus.max(0) as usize,
        zone: filter.zone,
        cards: ByPlayer(Player::BOTH.map(|you| finder.might_fit(filter, Some(you)))),
        positions: [true; 3],
        role: None,
        stat: None,
        not_this: filter.zone == Zone::Hand || is_spent && pick.uses_up(),
        is_plain: false,
    };
    for quality in &filter.qualities {
        match quality {
            Quality::Position(only) => {
                (0..3).for_each(|position| wanted.positions[position] &= position == *only as usize)
            }
            Quality::Not(inner) if let Quality::Position(never) = **inner => wanted.positions[never as usize] = false,
            Quality::Role(role) if wanted.role.is_none() => wanted.role = Some(*role),
            Quality::Stat(
                stat,
                comparison,
                Amount {
                    of: Quantity::Nothing,
                    plus,
                    ..
                },
            ) if wanted.stat.is_none() => wanted.stat = Some((*stat, *comparison, *plus)),
            Quality::Other => wanted.not_this = true,
            _ if finder.is_fixed(quality) => {}
            _ => return None,
        }
    }
    let asks_more = wanted.positions != [true; 3] || wanted.role.is_some() || wanted.stat.is_some() || wanted.not_this;
    wanted.is_plain = !asks_more && wanted.count == 1 && wanted.zone == Zone::Play;
    Some(wanted)
}
