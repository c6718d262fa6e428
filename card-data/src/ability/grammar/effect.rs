//! One effect, and those that start with the cards or the number that they change.

use super::{Cursor, joining::either};
use crate::ability::tree::*;

pub(super) type Effects = Option<Vec<Effect>>;

impl Cursor<'_> {
    /// One verb with all that belongs to it.
    pub(super) fn action(&mut self) -> Effects {
        self.expect("an effect, such as \"Draw 1 card\"", |p| {
            p.first(&[
                Self::roll_effect,
                Self::player_action,
                Self::sector_requirement,
                Self::damage,
                Self::card_as_subject,
                |p| p.eat_any(&["nothing happen", "no effect", "do nothing"]).then(Vec::new),
            ])
        })
    }

    fn damage(&mut self) -> Effects {
        let start = self.at;
        if self.eat("this unit|ship|asset|card") {
            self.attempt(|p| p.this(start));
        }
        self.need("deal|do")?;
        if self.eat("damage to") {
            // "Its" here is the dealer's, as it would be before the target.
            let before = self.context.it;
            let target = self.target()?;
            let after = self.context.it;
            self.context.it = before.or(after);
            let amount = self.need("equal to").and_then(|()| self.value())?;
            self.context.it = after;
            return Some(vec![Effect::Change(target, Change::Damage(amount))]);
        }
        let amount = if self.eat("damage equal to") {
            self.value()?
        } else {
            let count = self.count()?;
            self.need("damage").map(|()| count)?
        };
        self.need("to")?;
        let target = self.target()?;
        Some(vec![Effect::Change(target, Change::Damage(self.scaled(amount)?))])
    }

    fn sector_requirement(&mut self) -> Effects {
        const REQUIREMENT: &str = "this|the sector? 's? flag? requirement";
        let amount = if self.eat("this|the sector require") {
            let count = self.count()?;
            let fewer = self.pick(&[("more|extra|additional flag", false), ("fewer|less flag", true)])?;
            if fewer { count.negated() } else { count }
        } else {
            let verb = self.pick(&[("increase|raise", false), ("reduce|decrease|lower", true)]);
            self.need(REQUIREMENT)?;
            let lower =
                verb.or_else(|| self.pick(&[("is increased|raised", false), ("is reduced|decreased|lowered", true)]))?;
            self.need("by")?;
            let count = self.count()?;
            if lower { count.negated() } else { count }
        };
        Some(vec![Effect::Requirement(amount)])
    }

    /// Cards first, then what happens to them.
    fn card_as_subject(&mut self) -> Effects {
        if let Some(effects) = self.first(&[Self::stat_adjustment, Self::doubling]) {
            return Some(effects);
        }
        if self.sees(|p| p.need("+|-")) {
            // "+1 firepower to any unit", or with nobody named, to this one.
            let start = self.at;
            let grants = self.separated(&[",? and", ","], |p| p.grant_object(false))?.concat();
            let target = if self.eat("to|for") { self.target()? } else { self.this(start).map(Target::Known)? };
            let duration = self.duration();
            return Some(chained(target, grants.into_iter().map(|grant| Change::Grant(grant, duration))));
        }
        let target = self.target()?;
        let change = self.pick(&[
            ("is destroyed", Change::Destroy),
            ("is|become locked", Change::Lock),
            ("rally", Change::Rally),
            ("is rallied", Change::Rally),
            ("charge", Change::Charge),
        ]);
        let change = change.or_else(|| {
            self.attempt(|p| {
                let count = p.need("take").and_then(|()| p.count())?;
                p.need("damage").map(|()| Change::Damage(count))
            })
        });
        match change {
            Some(change) => Some(vec![Effect::Change(target, change)]),
            None => self.bonuses_for(target, Self::predicate),
        }
    }

    /// `Reduce an enemy unit's armor by 2`, `Increase the speed of any unit by 1`.
    fn stat_adjustment(&mut self) -> Effects {
        let lower = self.pick(&[("increase|raise", false), ("reduce|decrease|lower", true)])?;
        let (target, stat) = self.stat_of_target()?;
        let count = self.need("by").and_then(|()| self.count())?;
        let bonus = Grant::Bonus { stat, amount: if lower { count.negated() } else { count }, versus: None };
        Some(vec![Effect::Change(target, Change::Grant(bonus, self.duration()))])
    }

    /// `Double any unit's firepower`.
    fn doubling(&mut self) -> Effects {
        let (target, stat) = self.need("double").and_then(|()| self.stat_of_target())?;
        let referent = match &target {
            Target::Known(referent) => *referent,
            Target::Chosen(choice) if choice.count == Amount::fixed(1) => Referent::That,
            _ => return None,
        };
        let bonus = Grant::Bonus { stat, amount: Amount::of(Quantity::Stat(referent, stat)), versus: None };
        Some(vec![Effect::Change(target, Change::Grant(bonus, self.duration()))])
    }

    fn stat_of_target(&mut self) -> Option<(Target, Stat)> {
        self.first(&[
            |p| {
                let stat = p.need("the").and_then(|()| p.boostable_stat())?;
                Some((p.need("of").and_then(|()| p.target())?, stat))
            },
            |p| Some((p.target().filter(|_| p.eat("'s"))?, p.boostable_stat()?)),
            |p| Some((Target::Known(p.need("its").and_then(|()| p.it(p.at - 1))?), p.boostable_stat()?)),
        ])
    }

    /// What `target` gets: several things joined by "and", or a choice joined by "or".
    pub(super) fn bonuses_for(&mut self, target: Target, first: fn(&mut Self) -> Option<Vec<Grant>>) -> Effects {
        let mut options = vec![self.grants(first)?];
        while let Some(grants) = self.attempt(|p| p.need(",? or").and_then(|()| p.grants(Self::further_grant))) {
            options.push(grants);
        }
        let duration = self.duration();
        let changes = |grants: Vec<Grant>| grants.into_iter().map(move |grant| Change::Grant(grant, duration));
        if options.len() == 1 {
            return Some(chained(target, changes(options.concat())));
        }
        Some(one_of(target, options.into_iter().map(|grants| changes(grants).collect())))
    }
}

/// A way to name the same cards a second time.
fn again(target: &Target) -> Target {
    match target {
        Target::Known(referent) => Target::Known(*referent),
        _ => Target::Known(Referent::That),
    }
}

/// Several changes to the same cards.
pub(super) fn chained(target: Target, changes: impl Iterator<Item = Change>) -> Vec<Effect> {
    let same = again(&target);
    let targets = std::iter::once(target).chain(std::iter::repeat(same));
    targets.zip(changes).map(|(target, change)| Effect::Change(target, change)).collect()
}

/// A choice between sets of changes to the same cards.
pub(super) fn one_of(target: Target, options: impl Iterator<Item = Vec<Change>>) -> Vec<Effect> {
    let options = options.map(|changes| chained(again(&target), changes.into_iter())).collect();
    [vec![Effect::Choose(target)], either(options).unwrap_or_default()].concat()
}
