//! Turns the present tree into that of release 1. Every function gives `None` for what that tree cannot express.

mod cards;
mod effects;
mod focus;
mod values;

use super::tree as old;
use crate::language::{Label, tree as new};
use enumset::EnumSet;
use focus::{Announcement, Focus};
use new::{Deed, Manner, Mention};

/// Walks through one ability in the order in which it is played.
struct Converter<'a> {
    labels: &'a [Label],
    /// The ability, if it is a timed one.
    timed: Option<&'a new::Timed>,
    /// The mentions that stand for the card that has the ability.
    own: Vec<Mention>,
    focus: Focus,
    announcement: Announcement,
}

pub(super) fn ability(labels: &[Label], ability: &new::Ability) -> Option<old::Ability> {
    match ability {
        new::Ability::Keyword(keyword) => Converter::new(labels).label(*keyword).map(old::Ability::Keyword),
        new::Ability::Static(ability) => static_ability(labels, ability).map(old::Ability::Static),
        new::Ability::Timed(ability) => timed(labels, ability).map(old::Ability::Timed),
        new::Ability::Rule(_) | new::Ability::StatX(_) => None,
    }
}

/// Converts a grant without its ability. Any card that was named becomes "that card".
pub(super) fn grant_without_ability(labels: &[Label], grant: &new::Grant) -> Option<old::Grant> {
    let mut converter = Converter::new(labels);
    converter.focus = Focus::on((0..Mention::COUNT as u8).map(Mention).collect());
    converter.grant(grant)
}

fn static_ability(labels: &[Label], ability: &new::Static) -> Option<old::Static> {
    let mut converter = Converter::new(labels);
    converter.focus = Focus::on(vec![Mention::SUBJECT]);
    Some(old::Static {
        subject: optional(&ability.subject, |filter| converter.filter(filter))?,
        grants: each(&ability.grants, |grant| converter.grant(grant))?,
        condition: optional(&ability.condition, |condition| converter.condition(condition))?,
        x: optional(&ability.x, |x| converter.amount(x))?,
    })
}

/// A reaction of release 1 can speak of only one of its event's cards, so each is tried.
fn timed(labels: &[Label], ability: &new::Timed) -> Option<old::Timed> {
    let new::Timing::Reaction { trigger, .. } = &ability.timing else {
        return Converter::new(labels).timed(ability, false);
    };
    let usual = match (&trigger.doer, &trigger.victim) {
        (Some(new::Party::This), _) | (None, Some(new::Party::Any(_))) => false,
        (Some(new::Party::Any(_)), _) | (None, _) => true,
    };
    [usual, !usual]
        .into_iter()
        .find_map(|that_is_doer| Converter::new(labels).timed(ability, that_is_doer))
}

impl<'a> Converter<'a> {
    fn new(labels: &'a [Label]) -> Self {
        Self {
            labels,
            timed: None,
            own: Vec::new(),
            focus: Focus::default(),
            announcement: Announcement::default(),
        }
    }

    fn timed(mut self, ability: &'a new::Timed, that_is_doer: bool) -> Option<old::Timed> {
        let has_newer_parts =
            !ability.on_failure.is_empty() || ability.roll_bonus.is_some() || ability.for_either_player;
        let chooses = |effect: &&new::Effect| matches!(effect.target(), Some(new::Target::Chosen(..)));
        if has_newer_parts || ability.payments().chain(&ability.effects).filter(chooses).count() > old::MAX_CHOICES {
            return None;
        }
        let unlimited = match ability.frequency {
            new::Frequency::Usual => false,
            new::Frequency::Unlimited => true,
            new::Frequency::OncePer(_) => return None,
        };
        self.timed = Some(ability);
        let timing = self.timing(&ability.timing, that_is_doer)?;
        let requires = each(&ability.requires, |condition| self.condition(condition))?;
        self.announcement = Announcement::of(ability, &self.focus);

        let costs = each(&ability.costs, |cost| match cost {
            new::Cost::Test(needed) => self.amount(needed).map(old::Cost::Test),
            new::Cost::Pay(effect) => self.effect(effect, true).map(old::Cost::Pay),
        })?;
        let effects = self.effects(&ability.effects)?;
        if effects.is_empty() {
            return None;
        }
        self.focus = self.announcement.focus_for_x();
        let x = match &ability.x {
            new::X::Unused => old::X::Unused,
            new::X::Free => old::X::Free,
            new::X::Defined(x) => old::X::Defined(self.amount(x)?),
        };
        Some(old::Timed {
            timing,
            costs,
            requires,
            x,
            effects,
            unlimited,
        })
    }

    fn timing(&mut self, timing: &new::Timing, that_is_doer: bool) -> Option<old::Timing> {
        Some(match timing {
            new::Timing::BattleAction => old::Timing::BattleAction,
            new::Timing::Tactic => old::Timing::Tactic,
            new::Timing::Reaction { trigger, optional } => old::Timing::Reaction {
                trigger: self.trigger(trigger, that_is_doer)?,
                optional: *optional,
            },
            new::Timing::Modifier(roll) => old::Timing::Modifier(old::RollFilter {
                roller: roll.roller.map(cards::who),
                test: roll.test,
                passing: roll.passing,
                before: roll.before,
            }),
            new::Timing::SpecialAssault => old::Timing::SpecialAssault,
            new::Timing::Event => old::Timing::Event,
            new::Timing::SetUp => old::Timing::SetUp,
        })
    }

    fn trigger(&mut self, trigger: &new::Trigger, that_is_doer: bool) -> Option<old::Trigger> {
        // Release 1 never announced an attack again for its blocker, and every attack locked its unit.
        let newer_manners = Manner::Redirected | Manner::WithoutLocking;
        if !trigger.only.is_empty() || !trigger.except.is_subset(newer_manners) || trigger.number.is_some() {
            return None;
        }
        let converted = old::Trigger {
            deeds: trigger.deeds.iter().map(deed).collect::<Option<EnumSet<_>>>()?,
            by: trigger.by.map(cards::who),
            doer: optional(&trigger.doer, |party| self.party(party))?,
            victim: optional(&trigger.victim, |party| self.party(party))?,
            that_is_doer,
        };
        let has_one_card = trigger
            .deeds
            .is_subset(Deed::Charge | Deed::Lock | Deed::Rally | Deed::Infiltrate);
        let mentions_of_same_card = |mention| {
            if has_one_card {
                vec![Mention::SUBJECT, Mention::OBJECT]
            } else {
                vec![mention]
            }
        };
        for (party, mention) in [(&trigger.doer, Mention::SUBJECT), (&trigger.victim, Mention::OBJECT)] {
            if *party == Some(new::Party::This) {
                self.own.extend(mentions_of_same_card(mention));
            }
        }
        self.focus = Focus::on_cause(mentions_of_same_card(if that_is_doer {
            Mention::SUBJECT
        } else {
            Mention::OBJECT
        }));
        Some(converted)
    }

    fn party(&self, party: &new::Party) -> Option<old::Party> {
        match party {
            new::Party::This => Some(old::Party::This),
            new::Party::Any(filter) if filter.zone == new::Zone::Play => self.filter(filter).map(old::Party::Any),
            new::Party::Any(_) => None,
        }
    }
}

/// Release 1 had one moment for an attack or a block: its declaration.
fn deed(deed: Deed) -> Option<old::Deed> {
    Some(match deed {
        Deed::Charge => old::Deed::Charge,
        Deed::Shoot | Deed::HaveShot => old::Deed::Shoot,
        Deed::Assault | Deed::HaveAssaulted => old::Deed::Assault,
        Deed::Block | Deed::HaveBlocked => old::Deed::Block,
        Deed::Destroy => old::Deed::Destroy,
        Deed::Lock => old::Deed::Lock,
        Deed::Rally => old::Deed::Rally,
        Deed::Infiltrate => old::Deed::Infiltrate,
        Deed::PassTest => old::Deed::PassTest,
        Deed::FailTest => old::Deed::FailTest,
        Deed::PlayTactic => old::Deed::PlayTactic,
        Deed::PlayBattleAction => old::Deed::PlayBattleAction,
        _ => return None,
    })
}

fn each<New, Old>(parts: &[New], convert: impl FnMut(&New) -> Option<Old>) -> Option<Vec<Old>> {
    parts.iter().map(convert).collect()
}

/// Converts a part that may be absent. The outer `None` is failure.
fn optional<New, Old>(part: &Option<New>, convert: impl FnOnce(&New) -> Option<Old>) -> Option<Option<Old>> {
    match part {
        Some(part) => convert(part).map(Some),
        None => Some(None),
    }
}
