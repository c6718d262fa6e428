//! Describes amounts: `d6+1`, `twice this card's speed`, `1 card for each of your assets`.

use super::{Describer, cards::Quantifier, join_words, stat_name};
use crate::language::tree::*;

/// A number of things, in two parts so that other words can go between them.
pub(super) struct Counted {
    /// The first part, such as `2 cards` or `a number of cards`.
    pub things: String,
    /// The second part, such as `for each of your assets` or `equal to the roll`. It may be empty.
    pub measure: String,
}

impl Counted {
    pub fn around(&self, between: &str) -> String {
        join_words(&[&self.things, between, &self.measure])
    }
}

impl Describer<'_> {
    /// The amount as a card would print it before a noun, if it is that short.
    pub(super) fn short_amount(&self, amount: &Amount) -> Option<String> {
        let letter = match (&amount.of, amount.times) {
            (Quantity::Nothing, _) => return Some(amount.plus.to_string()),
            (Quantity::X, 1) => "X",
            (Quantity::D6, 1) => "d6",
            _ => return None,
        };
        Some(if amount.plus == 0 {
            letter.to_owned()
        } else {
            format!("{letter}{:+}", amount.plus)
        })
    }

    /// The amount as a noun phrase.
    pub(super) fn value(&self, amount: &Amount) -> String {
        if let Some(figure) = self.short_amount(amount) {
            return figure;
        }
        if amount.is_negative() {
            return format!("minus {}", self.value(&amount.clone().negated()));
        }
        let quantity = self.quantity(&amount.of);
        let scaled = match amount.times {
            1 => quantity,
            2 => format!("twice {quantity}"),
            times => format!("{times} times {quantity}"),
        };
        match amount.plus {
            0 => scaled,
            1.. => format!("{} more than {scaled}", amount.plus),
            _ => format!("{} less than {scaled}", amount.plus.unsigned_abs()),
        }
    }

    fn quantity(&self, quantity: &Quantity) -> String {
        let pair = |opening: &str, connector: &str, [first, second]: &[Amount; 2]| {
            format!("{opening} {} {connector} {}", self.value(first), self.value(second))
        };
        match quantity {
            Quantity::Nothing => "0".to_owned(),
            Quantity::X => "X".to_owned(),
            Quantity::D6 => "d6".to_owned(),
            Quantity::Rolled if self.is_modifier => "this ability's own roll".to_owned(),
            Quantity::Rolled => "the roll".to_owned(),
            Quantity::RolledBy(who) => format!("{} roll", self.whose(*who)),
            Quantity::ModifiedRoll => "that roll".to_owned(),
            Quantity::OfEvent => self.event_number.to_owned(),
            Quantity::Stat(referent, stat) => self.stat_of(*referent, *stat),
            Quantity::Count(filter) => format!("the number of {}", self.cards(filter, &Quantifier::Plural)),
            Quantity::Total(filter, stat) => {
                format!(
                    "the total {} of all {}",
                    stat_name(*stat),
                    self.cards(filter, &Quantifier::Plural)
                )
            }
            Quantity::Excess(amounts) => pair("the amount by which", "exceeds", amounts),
            Quantity::Difference(amounts) => pair("the difference between", "and", amounts),
            Quantity::Greater(amounts) => pair("the greater of", "and", amounts),
            Quantity::Lesser(amounts) => pair("the lesser of", "and", amounts),
            Quantity::Half { of, rounded_up } => {
                format!(
                    "half of {} (rounded {})",
                    self.value(of),
                    if *rounded_up { "up" } else { "down" }
                )
            }
            Quantity::Flags(who) => format!("{} flag total", self.whose(*who)),
            Quantity::Requirement => "the number of flags that this sector requires".to_owned(),
            Quantity::SectorsTaken(who) => format!("the number of sectors {}", self.player_does(*who, "have taken")),
            Quantity::ActionsTaken(who) => {
                format!(
                    "the number of battle actions {} in this battle",
                    self.player_does(*who, "have finished")
                )
            }
            Quantity::Turn => "the turn number".to_owned(),
        }
    }

    fn stat_of(&self, referent: Referent, stat: Stat) -> String {
        let stat = stat_name(stat);
        let name = self.name(referent);
        if self.changing == Some(referent) {
            format!("{} own {stat}", if name.plural { "each one's" } else { "its" })
        } else if name.plural {
            format!("the {stat} of the first of {}", name.words)
        } else if referent == Referent::This {
            format!("this card's {stat}")
        } else {
            format!("the {stat} of {}", name.words)
        }
    }

    /// Writes words such as `3 or less`, `at most this card's speed`.
    pub(super) fn compared_amount(&self, comparison: Comparison, amount: &Amount) -> String {
        let value = self.value(amount);
        match (comparison, self.short_amount(amount).is_some()) {
            (Comparison::Less, _) => format!("less than {value}"),
            (Comparison::AtMost, true) => format!("{value} or less"),
            (Comparison::AtMost, false) => format!("at most {value}"),
            (Comparison::Equal, _) => value,
            (Comparison::AtLeast, true) => format!("{value} or more"),
            (Comparison::AtLeast, false) => format!("at least {value}"),
            (Comparison::More, _) => format!("more than {value}"),
        }
    }

    /// Writes words such as `for each of your assets`, if the amount is so much for each card.
    pub(super) fn for_each_phrase(&self, amount: &Amount) -> Option<String> {
        match amount {
            Amount {
                of: Quantity::Count(filter),
                plus: 0,
                ..
            } => Some(format!("for {}", self.cards(filter, &Quantifier::Each))),
            _ => None,
        }
    }

    pub(super) fn counted(&self, amount: &Amount, noun: &str) -> Counted {
        let so_many = |figure: String| format!("{figure} {noun}{}", if figure == "1" { "" } else { "s" });
        if let Some(figure) = self.short_amount(amount) {
            Counted {
                things: so_many(figure),
                measure: String::new(),
            }
        } else if let Some(measure) = self.for_each_phrase(amount) {
            Counted {
                things: so_many(amount.times.to_string()),
                measure,
            }
        } else {
            Counted {
                things: format!("a number of {noun}s"),
                measure: format!("equal to {}", self.value(amount)),
            }
        }
    }

    pub(super) fn damage(&self, amount: &Amount) -> Counted {
        if let Some(figure) = self.short_amount(amount) {
            Counted {
                things: format!("{figure} damage"),
                measure: String::new(),
            }
        } else if let Some(measure) = self.for_each_phrase(amount) {
            Counted {
                things: format!("{} damage", amount.times),
                measure,
            }
        } else {
            Counted {
                things: "damage".to_owned(),
                measure: format!("equal to {}", self.value(amount)),
            }
        }
    }

    /// Writes words such as `add 2 to that roll`, `subtract 1 from that roll for each enemy ship`.
    pub(super) fn adjustment(&self, amount: &Amount, what: &str) -> String {
        let (verb, connector) = if amount.is_negative() {
            ("subtract", "from")
        } else {
            ("add", "to")
        };
        let size = magnitude(amount);
        match self.for_each_phrase(&size) {
            Some(measure) => format!("{verb} {} {connector} {what} {measure}", size.times),
            None => format!("{verb} {} {connector} {what}", self.value(&size)),
        }
    }
}

pub(super) fn magnitude(amount: &Amount) -> Amount {
    if amount.is_negative() {
        amount.clone().negated()
    } else {
        amount.clone()
    }
}

/// What stands before a noun that is counted, such as `3 or more`, and whether that noun is plural.
pub(super) fn how_many(comparison: Comparison, number: i32) -> (String, bool) {
    match (comparison, number) {
        (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1) => ("no".to_owned(), true),
        (Comparison::AtLeast, 1) | (Comparison::More, 0) => ("at least one".to_owned(), false),
        (Comparison::Less, _) => (format!("fewer than {number}"), true),
        (Comparison::AtMost, _) => (format!("at most {number}"), number != 1),
        (Comparison::Equal, _) => (format!("exactly {number}"), number != 1),
        (Comparison::AtLeast, _) => (format!("{number} or more"), true),
        (Comparison::More, _) => (format!("more than {number}"), number != 1),
    }
}
