//! The amounts that abilities work with, and the conditions that they test.

use super::*;

/// The number `times × of + plus`. The result never has the opposite sign to `times`, so "d6-3" is at least 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub times: i32,
    pub of: Quantity,
    pub plus: i32,
}

/// The part of an [`Amount`] that is known only during play.
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Nothing,
    X,
    /// A new roll. It stands only as the whole quantity of an effect's amount, of a choice's count, or of X.
    D6,
    /// This ability's last roll: its test, d6 or variable roll.
    Rolled,
    /// That player's last roll for this ability.
    RolledBy(Who),
    /// The roll that a modifier is played on.
    ModifiedRoll,
    /// The roll, the damage or the number of cards of the event that a reaction answers.
    OfEvent,
    /// Of a card that this ability has taken out of play, it is the value that the card had then.
    Stat(Referent, Stat),
    Count(Box<Filter>),
    Total(Box<Filter>, Stat),
    /// How far the first is above the second, or 0.
    Excess(Box<[Amount; 2]>),
    /// How far apart they are, either way.
    Difference(Box<[Amount; 2]>),
    Greater(Box<[Amount; 2]>),
    Lesser(Box<[Amount; 2]>),
    /// Half of it, rounded up or down.
    Half {
        of: Box<Amount>,
        rounded_up: bool,
    },
    Flags(Who),
    Requirement,
    SectorsTaken(Who),
    /// The battle actions that the player has finished in this battle, passes included.
    ActionsTaken(Who),
    Turn,
}

impl Amount {
    pub const fn fixed(number: i32) -> Self {
        Self {
            times: 0,
            of: Quantity::Nothing,
            plus: number,
        }
    }

    pub const fn of(quantity: Quantity) -> Self {
        Self {
            times: 1,
            of: quantity,
            plus: 0,
        }
    }

    pub fn count(filter: Filter) -> Self {
        Self::of(Quantity::Count(Box::new(filter)))
    }

    pub fn negated(self) -> Self {
        Self {
            times: -self.times,
            plus: -self.plus,
            of: self.of,
        }
    }

    pub fn is_negative(&self) -> bool {
        self.times < 0 || self.times == 0 && self.plus < 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

impl Comparison {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::More => left > right,
        }
    }
}

/// What an "if" or a "while" tests.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Amount, Comparison, Amount),
    /// The card fits, wherever it is: the filter's zone is not looked at.
    Is(Referent, Filter),
    /// The card fitted just before this ability last changed it.
    Was(Referent, Filter),
    /// The card has been destroyed, wherever it has gone since.
    Destroyed(Referent),
    /// That player is the game's attacker, who invades the planet.
    Attacker(Who),
    /// The battle action under way is that player's.
    Acting(Who),
    /// The current sector has this keyword.
    SectorIs(LabelId),
    /// The roll that a modifier is played on fits. `before` is not looked at.
    RollIs(RollFilter),
    /// "If you do": each of this many effects, just before the `If` and in the same list, was done in full.
    Did(u8),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn negated_if(self, negate: bool) -> Self {
        if negate { Self::Not(Box::new(self)) } else { self }
    }

    pub fn any_card(filter: Filter) -> Self {
        Self::Compare(Amount::count(filter), Comparison::AtLeast, Amount::fixed(1))
    }

    /// Whether any of the plain conditions that it is made of passes `test`.
    pub fn any_part(&self, test: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Not(inner) => inner.any_part(test),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.any_part(test)),
            _ => test(self),
        }
    }
}
