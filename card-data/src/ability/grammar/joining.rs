//! The words that join effects: and, then, or, if, may, otherwise, instead.

use super::{Cursor, effect::Effects, target::filter_of};
use crate::ability::tree::*;

impl Cursor<'_> {
    /// A sentence's worth of effects.
    pub(super) fn effects(&mut self) -> Effects {
        self.eat("then ,?");
        let leading = self.first(&[|p| p.need("if").and_then(|()| p.condition()), |p| p.roll_row()]);
        if let Some(condition) = leading {
            self.eat(",|:|=|-? then?");
            let then = self.effects()?;
            let mut effects = vec![Effect::If { condition, then, otherwise: self.otherwise() }];
            let next_row = self.attempt(|p| (p.eat(", and?") && p.sees(Self::roll_row)).then(|| p.effects())?);
            effects.extend(next_row.unwrap_or_default());
            return Some(effects);
        }
        let mut effects = self.conditional()?;
        let after_roll = effects.last() == Some(&Effect::Roll);
        let rest = self.attempt(|p| (p.eat(",? and? then") || after_roll && p.eat(":|,|and")).then(|| p.effects())?);
        effects.extend(rest.unwrap_or_default());
        Some(effects)
    }

    fn otherwise(&mut self) -> Vec<Effect> {
        self.attempt(|p| p.need(",? otherwise ,?").and_then(|()| p.effects())).unwrap_or_default()
    }

    /// Effects with any "if" that trails them.
    fn conditional(&mut self) -> Effects {
        let start = self.at;
        let mut then = self.alternatives()?;
        let set_off = self.tokens[start..self.at].windows(2).any(|pair| pair[0].stem == "," && pair[1].stem == "or");
        let trailing = self.attempt(|p| {
            let unless = p.pick(&[(",? if", false), (",? unless", true)])?;
            Some(p.condition()?.negated_if(unless))
        });
        let Some(condition) = trailing else { return Some(then) };
        // The condition may look at the roll or the card that its own sentence brings up.
        let mut effects: Vec<Effect> = Vec::new();
        while matches!(then.first(), Some(Effect::Roll | Effect::Choose(_))) {
            effects.push(then.remove(0));
        }
        if speaks_of_that(&condition) && names_cards(&then) {
            let last = then.iter().rposition(|effect| names_cards(std::slice::from_ref(effect)))?;
            if let Some(choice) = lift_choice(&mut then[last..]) {
                effects.extend(then.drain(..last).chain([choice]));
            } else if narrow(&mut then, &condition) {
                return Some([effects, then].concat());
            } else {
                return self.refuse(start, "describe the cards instead, as in \"all charging units\"");
            }
        }
        // In "+1 armor, or +2 armor if it is a vehicle" the condition makes the choice.
        let (then, otherwise) = match then.as_slice() {
            [Effect::Either(first, second)]
                if set_off && matches!(second.first(), Some(it) if !matches!(it, Effect::Either(..))) =>
            {
                (second.clone(), first.clone())
            }
            _ => (then, self.otherwise()),
        };
        effects.push(Effect::If { condition, then, otherwise });
        Some(effects)
    }

    fn alternatives(&mut self) -> Effects {
        self.eat("either");
        either(self.separated(&[",? or"], |p| {
            let optional = p.eat("you may");
            let effects = p.separated(&[",? and", ","], Self::action)?.concat();
            Some(if optional { vec![Effect::Either(effects, Vec::new())] } else { effects })
        })?)
    }
}

/// The player picks one of `options`.
pub(super) fn either(options: Vec<Vec<Effect>>) -> Effects {
    options.into_iter().rev().reduce(|second, first| vec![Effect::Either(first, second)])
}

/// Adds an "Otherwise, …" to the "if" that ends `effects`. After the rows of a variable roll it takes the rest.
pub(super) fn add_otherwise(effects: &mut Vec<Effect>, more: Vec<Effect>) -> Result<(), &'static str> {
    let is_rolled = |amount: &Amount| amount.of == Quantity::Rolled;
    let rows: Vec<Condition> = (effects.iter().rev())
        .map_while(|effect| match effect {
            Effect::If { condition, otherwise, .. } if otherwise.is_empty() => Some(condition.clone()),
            _ => None,
        })
        .take_while(|row| any_part(row, &|part| matches!(part, Condition::Compare(left, ..) if is_rolled(left))))
        .collect();
    match effects.last_mut() {
        _ if rows.len() > 1 => {
            let condition = Condition::Any(rows).negated_if(true);
            effects.push(Effect::If { condition, then: more, otherwise: Vec::new() });
        }
        Some(Effect::If { otherwise, .. }) if otherwise.is_empty() => *otherwise = more,
        _ => return Err("\"otherwise\" needs an \"if\" just before it"),
    }
    Ok(())
}

/// "If …, … instead" in place of `usual`, the sentence before it.
pub(super) fn instead(mut usual: Vec<Effect>, sentence: Vec<Effect>) -> Result<Vec<Effect>, &'static str> {
    const REASON: &str = "\"instead\" needs an \"if\", and one plain effect in the sentence before";
    let (Ok([Effect::If { condition, then, otherwise }]), Some((first, rest))) =
        (<[Effect; 1]>::try_from(sentence), usual.split_first())
    else {
        return Err(REASON);
    };
    let plain = !matches!(first, Effect::If { .. } | Effect::Either(..) | Effect::Choose(_) | Effect::Roll);
    if !plain || !otherwise.is_empty() || !rest.iter().all(|it| matches!(it.target(), Some(Target::Known(_)))) {
        return Err(REASON);
    }
    let mut effects = Vec::new();
    let follows = then.iter().any(|effect| effect.target() == Some(&Target::Known(Referent::That)));
    if (follows || speaks_of_that(&condition)) && names_cards(&usual) {
        effects.push(lift_choice(&mut usual).ok_or(REASON)?);
    }
    effects.push(Effect::If { condition, then, otherwise: usual });
    Ok(effects)
}

/// Whether any of `effects` describes cards, rather than referring to ones already known.
pub(super) fn names_cards(effects: &[Effect]) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::If { then: first, otherwise: second, .. } | Effect::Either(first, second) => {
            names_cards(first) || names_cards(second)
        }
        _ => matches!(effect.target(), Some(Target::All(_) | Target::Chosen(_))),
    })
}

/// Turns "destroy a unit" into "choose a unit" and "destroy it".
fn lift_choice(effects: &mut [Effect]) -> Option<Effect> {
    match effects.first_mut()? {
        Effect::Change(Target::Chosen(choice), _) if choice.count != Amount::fixed(1) => None,
        Effect::Change(target @ Target::Chosen(_), _) => {
            Some(Effect::Choose(std::mem::replace(target, Target::Known(Referent::That))))
        }
        _ => None,
    }
}

/// Makes a condition on "it" part of the last description of cards in `effects`, if it can be.
pub(super) fn narrow(effects: &mut [Effect], condition: &Condition) -> bool {
    match effects.iter_mut().rfind(|effect| names_cards(std::slice::from_ref(effect))) {
        Some(Effect::Either(first, second)) if second.is_empty() => narrow(first, condition),
        Some(Effect::Choose(target) | Effect::Change(target, _)) => filter_of(target)
            .zip(as_quality(condition))
            .map(|(filter, quality)| filter.qualities.push(quality))
            .is_some(),
        _ => false,
    }
}

fn as_quality(condition: &Condition) -> Option<Quality> {
    match condition {
        Condition::Is(Referent::That, Filter { owner: None, kinds, qualities, .. }) => {
            Some(Quality::All([&[Quality::Kind(*kinds)], &qualities[..]].concat()))
        }
        Condition::Compare(
            Amount { times: 1, of: Quantity::Stat(Referent::That, stat), plus: 0 },
            comparison,
            other,
        ) => (!other.is_of_that()).then(|| Quality::Stat(*stat, *comparison, other.clone())),
        Condition::Not(inner) => as_quality(inner).map(Quality::negated),
        Condition::All(parts) => parts.iter().map(as_quality).collect::<Option<_>>().map(Quality::All),
        Condition::Any(parts) => parts.iter().map(as_quality).collect::<Option<_>>().map(Quality::Any),
        _ => None,
    }
}

pub(super) fn speaks_of_that(condition: &Condition) -> bool {
    any_part(condition, &|part| match part {
        Condition::Is(referent, _) => *referent == Referent::That,
        Condition::Compare(left, _, right) => left.is_of_that() || right.is_of_that(),
        _ => false,
    })
}

fn any_part(condition: &Condition, test: &impl Fn(&Condition) -> bool) -> bool {
    match condition {
        Condition::Not(inner) => any_part(inner, test),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| any_part(part, test)),
        _ => test(condition),
    }
}
