//! Describes the conditions that follow "if" and "while". A negation is moved inwards, to the verb that it applies to.

use super::{Describer, amounts::how_many, cards::Quantifier, join_words, qualities::VerbForm};
use crate::{language::tree::*, text::listed};
use enumset::EnumSet;

impl Describer<'_> {
    pub(super) fn condition(&self, condition: &Condition) -> String {
        self.condition_or_negation(condition, false, false)
    }

    /// Describes a condition or its negation. `among_others` is for a part of a longer condition, where "both" or
    /// "either" shows where it starts.
    fn condition_or_negation(&self, condition: &Condition, negated: bool, among_others: bool) -> String {
        let form = VerbForm {
            negated,
            ..VerbForm::default()
        };
        match condition {
            Condition::Not(inner) => self.condition_or_negation(inner, !negated, among_others),
            Condition::All(parts) | Condition::Any(parts) => {
                if let [only] = parts.as_slice() {
                    return self.condition_or_negation(only, negated, among_others);
                }
                if let Some((who, ordinal)) = numbered_action(condition) {
                    return format!(
                        "it {}",
                        form.is(&format!("{} {ordinal} battle action of this battle", self.whose(who)))
                    );
                }
                if let Some((amount, values)) = self.range(condition) {
                    return format!("{} {}", self.value(amount), form.is(&values));
                }
                let needs_all = matches!(condition, Condition::All(_)) != negated;
                let (opening, connector) = if needs_all {
                    ("both", " and ")
                } else {
                    ("either", " or ")
                };
                let described: Vec<String> = parts
                    .iter()
                    .map(|part| self.condition_or_negation(part, negated, true))
                    .collect();
                join_words(&[if among_others { opening } else { "" }, &described.join(connector)])
            }
            Condition::Compare(left, comparison, right) => match (negated, opposite(*comparison)) {
                (false, _) => self.comparison(left, *comparison, right),
                (true, Some(opposite)) => self.comparison(left, opposite, right),
                (true, None) => format!("{} is not {}", self.value(left), self.value(right)),
            },
            Condition::Is(referent, filter) => self.card_fits(*referent, filter, form),
            Condition::Was(referent, filter) => {
                format!(
                    "{} beforehand",
                    self.card_fits(*referent, filter, VerbForm { past: true, ..form })
                )
            }
            Condition::Destroyed(referent) => {
                format!(
                    "{} {}",
                    self.one_card(*referent),
                    VerbForm { past: true, ..form }.is("destroyed")
                )
            }
            Condition::Attacker(who) => {
                let is_attacker = (*who == Who::You) != negated;
                self.player_does(
                    Who::You,
                    if is_attacker {
                        "be the attacker"
                    } else {
                        "be the defender"
                    },
                )
            }
            Condition::Acting(who) => format!("it {}", form.is(&format!("{} battle action", self.whose(*who)))),
            Condition::SectorIs(keyword) => {
                let verb = if negated { "does not have" } else { "has" };
                format!("this sector {verb} the keyword {}", self.label(*keyword))
            }
            Condition::RollIs(roll) => format!("that roll {}", form.is(&self.roll_kind(roll))),
            Condition::Did(1) => format!("that {}", VerbForm { past: true, ..form }.is("done in full")),
            Condition::Did(count) => {
                format!(
                    "the last {count} things {}",
                    VerbForm {
                        past: true,
                        plural: true,
                        negated
                    }
                    .is("all done in full")
                )
            }
        }
    }

    /// Where one card is needed, the first of several is meant.
    fn one_card(&self, referent: Referent) -> String {
        let name = self.name(referent);
        if name.plural {
            format!("the first of {}", name.words)
        } else {
            name.words
        }
    }

    fn card_fits(&self, referent: Referent, filter: &Filter, form: VerbForm) -> String {
        let is_bare = filter.owner.is_none() && filter.kinds == EnumSet::all() && !filter.qualities.is_empty();
        let predicate = if is_bare {
            self.predicate(&Quality::All(filter.qualities.clone()), form)
        } else {
            form.is(&self.cards(
                &Filter {
                    zone: Zone::Play,
                    ..filter.clone()
                },
                &Quantifier::A,
            ))
        };
        format!("{} {predicate}", self.one_card(referent))
    }

    fn comparison(&self, left: &Amount, comparison: Comparison, right: &Amount) -> String {
        if let Amount {
            times: 1,
            of: Quantity::Count(filter),
            plus: 0,
        } = left
        {
            if right.of == Quantity::Nothing {
                return self.card_count_comparison(filter, comparison, right.plus);
            }
            if let Some(words) = self.comparison_between_players(filter, comparison, right) {
                return words;
            }
        }
        if let Amount {
            times: 1,
            of: Quantity::ActionsTaken(who),
            plus: 0,
        } = left
            && right.of == Quantity::Nothing
        {
            let (number, plural) = how_many(comparison, right.plus);
            let actions = if plural { "battle actions" } else { "battle action" };
            return self.player_does(*who, &format!("have finished {number} {actions} in this battle"));
        }
        format!("{} is {}", self.value(left), self.compared_amount(comparison, right))
    }

    /// Writes words such as `you have no ships`, `there are 3 or more locked units`.
    fn card_count_comparison(&self, filter: &Filter, comparison: Comparison, count: i32) -> String {
        let (words, plural) = how_many(comparison, count);
        let number = Quantifier::Counted { words, plural };
        match filter.owner {
            Some(who) if !matches!(filter.zone, Zone::Among(_)) => {
                self.player_does(who, &format!("have {}", self.held_cards(filter, &number)))
            }
            _ => {
                let cards = self.cards(filter, &number);
                format!(
                    "there {} {}",
                    if plural { "are" } else { "is" },
                    cards.replacen("no of ", "none of ", 1)
                )
            }
        }
    }

    /// Writes words such as `you have more units than your enemy`, where both sides count the same kind of card.
    fn comparison_between_players(&self, filter: &Filter, comparison: Comparison, right: &Amount) -> Option<String> {
        let who = filter.owner?;
        let theirs = Filter {
            owner: Some(who.other()),
            ..filter.clone()
        };
        if right.times != 1 || right.of != Quantity::Count(Box::new(theirs)) {
            return None;
        }
        let (opening, connector) = match (comparison, right.plus) {
            (Comparison::Less, 0) => ("fewer".to_owned(), "than"),
            (Comparison::AtMost, 0) => ("no more".to_owned(), "than"),
            (Comparison::Equal, 0) => ("exactly as many".to_owned(), "as"),
            (Comparison::AtLeast, 0) => ("at least as many".to_owned(), "as"),
            (Comparison::More, 0) => ("more".to_owned(), "than"),
            (Comparison::AtLeast, lead @ 1..) => (format!("at least {lead} more"), "than"),
            _ => return None,
        };
        let cards = self.held_cards(filter, &Quantifier::Plural);
        let other = self.player_does(who.other(), "do");
        Some(self.player_does(who, &format!("have {opening} {cards} {connector} {other}")))
    }

    /// The one amount that a condition is about, and the values that it allows: `from 1 to 3`, `1, 3 or 5`.
    fn range<'c>(&self, condition: &'c Condition) -> Option<(&'c Amount, String)> {
        use Comparison::{AtLeast, AtMost};
        match condition {
            Condition::Compare(amount, comparison, bound) if !matches!(amount.of, Quantity::Count(_)) => {
                Some((amount, self.compared_amount(*comparison, bound)))
            }
            Condition::All(parts) => match parts.as_slice() {
                [only] => self.range(only),
                [
                    Condition::Compare(amount, AtLeast, low),
                    Condition::Compare(same, AtMost, high),
                ] if amount == same => Some((amount, format!("from {} to {}", self.value(low), self.value(high)))),
                _ => None,
            },
            Condition::Any(parts) => {
                let ranges: Option<Vec<_>> = parts.iter().map(|part| self.range(part)).collect();
                let (amounts, values): (Vec<&Amount>, Vec<String>) = ranges?.into_iter().unzip();
                let first = *amounts.first()?;
                amounts
                    .iter()
                    .all(|amount| *amount == first)
                    .then(|| (first, listed(&values, "or")))
            }
            _ => None,
        }
    }
}

fn opposite(comparison: Comparison) -> Option<Comparison> {
    match comparison {
        Comparison::Less => Some(Comparison::AtLeast),
        Comparison::AtMost => Some(Comparison::More),
        Comparison::Equal => None,
        Comparison::AtLeast => Some(Comparison::Less),
        Comparison::More => Some(Comparison::AtMost),
    }
}

/// Whose battle action it must be, and which of theirs, if that is what the condition says.
fn numbered_action(condition: &Condition) -> Option<(Who, &'static str)> {
    let Condition::All(parts) = condition else { return None };
    let [
        Condition::Acting(who),
        Condition::Compare(taken, Comparison::Equal, earlier),
    ] = parts.as_slice()
    else {
        return None;
    };
    if *taken != Amount::of(Quantity::ActionsTaken(*who)) {
        return None;
    }
    let mut ordinals = ["first", "second", "third"].into_iter().zip(0..);
    ordinals
        .find(|(_, number)| *earlier == Amount::fixed(*number))
        .map(|(ordinal, _)| (*who, ordinal))
}
