//! Numbers, dice, X, stats, and comparisons between them.

use super::Cursor;
use crate::ability::tree::*;

const MAX_NUMBER: i32 = 250;

impl Cursor<'_> {
    pub(super) fn number(&mut self) -> Option<i32> {
        let number = self.peek()?.number?;
        self.at += 1;
        if number > MAX_NUMBER { self.refuse(self.at - 1, "numbers go up to 250") } else { Some(number) }
    }

    /// `3`, `three`, `a`, `X`, `d6`, `d6+1`.
    pub(super) fn count(&mut self) -> Option<Amount> {
        let start = self.at;
        let Some(quantity) = self.pick(&[("1|a? d6", Quantity::D6), ("x", Quantity::X)]) else {
            return if self.eat("a single?") { Some(Amount::fixed(1)) } else { self.number().map(Amount::fixed) };
        };
        if quantity == Quantity::D6 && self.context.in_static {
            return self.refuse(start, "a static ability cannot roll");
        }
        self.context.uses_x |= quantity == Quantity::X;
        Some(self.offset(Amount::of(quantity)))
    }

    fn offset(&mut self, amount: Amount) -> Amount {
        let offset = self.attempt(|p| Some(p.pick(&[("+|plus", 1), ("-|minus", -1)])? * p.number()?));
        Amount { plus: amount.plus + offset.unwrap_or(0), ..amount }
    }

    /// `+2`, `-d6`.
    pub(super) fn signed(&mut self) -> Option<Amount> {
        let negative = self.pick(&[("+", false), ("-", true)])?;
        let count = self.expect("a number, X or d6", Self::count)?;
        Some(if negative { count.negated() } else { count })
    }

    /// `amount`, times any "for each…" that follows.
    pub(super) fn scaled(&mut self, amount: Amount) -> Option<Amount> {
        let start = self.at;
        if !self.eat_any(&["for each|every of?", "per"]) {
            return Some(amount);
        }
        if amount.of != Quantity::Nothing {
            return self.refuse(start, "\"for each\" multiplies a plain number only");
        }
        Some(Amount { times: amount.plus, of: self.expect("what to count", Self::countable)?, plus: 0 })
    }

    fn countable(&mut self) -> Option<Quantity> {
        if let Some(who) = self.attempt(|p| {
            p.need("sector that?").and_then(|()| p.player()).filter(|_| p.eat("have? taken|won|hold|control"))
        }) {
            return Some(Quantity::SectorsTaken(who));
        }
        let mut filter = self.filter(Zone::Play)?;
        if let Some(owner) = self.attempt(|p| p.player().filter(|_| p.eat("have"))) {
            filter.owner = Some(owner);
            self.eat_any(&["at|in this sector", "here", "in play"]);
        }
        Some(Quantity::Count(Box::new(filter)))
    }

    pub(super) fn x_definition(&mut self) -> Option<Amount> {
        let start = self.at;
        self.eat_any(&["x is equal to", "x =|is|equal"]).then_some(())?;
        let outer = std::mem::take(&mut self.context.uses_x);
        let value = self.value()?;
        if self.context.uses_x {
            return self.refuse(start, "X cannot be defined by X");
        }
        self.context.uses_x = outer;
        self.context.x_is_die_in_play = value.of == Quantity::Stat(Referent::That, Stat::Die)
            && self.tokens[start..self.at].iter().all(|token| token.stem != "card");
        Some(value)
    }

    /// A number, or words that stand for one: "the unit's armor", "the number of your ships".
    pub(super) fn value(&mut self) -> Option<Amount> {
        self.expect("a number, a stat such as \"its armor\", or \"the number of…\"", |p| {
            let times = if p.eat("twice|double") { 2 } else { 1 };
            let amount = match p.attempt(Self::quantity) {
                Some(quantity) => p.offset(Amount { times, of: quantity, plus: 0 }),
                None => p.count().filter(|_| times == 1)?,
            };
            Some(amount)
        })
    }

    /// A value that takes no roll to know.
    pub(super) fn undiced_value(&mut self) -> Option<Amount> {
        let start = self.at;
        let value = self.value()?;
        if value.of == Quantity::D6 { self.refuse(start, "write X here, and add \"X = d6\"") } else { Some(value) }
    }

    fn quantity(&mut self) -> Option<Quantity> {
        self.first(&[
            |p| {
                let referent = if p.eat("its") { p.it(p.at - 1)? } else { p.referent().filter(|_| p.eat("'s"))? };
                Some(Quantity::Stat(referent, p.stat()?))
            },
            |p| {
                let stat = p.need("the number? of?").and_then(|()| p.stat())?;
                Some(Quantity::Stat(p.need("of|on").and_then(|()| p.referent())?, stat))
            },
            |p| p.eat_any(&["the number you? rolled", "the|your die? roll|result"]).then(|| p.rolled())?,
            |p| p.need("the number of").and_then(|()| p.countable()),
            |p| p.possessive().filter(|_| p.eat_any(&["flag total", "total flag"])).map(Quantity::Flags),
            |p| p.need("the current? turn number?").map(|()| Quantity::Turn),
        ])
    }

    /// The roll that the ability is about.
    pub(super) fn rolled(&mut self) -> Option<Quantity> {
        match &self.context {
            context if context.modified_roll.is_some() => Some(Quantity::ModifiedRoll),
            context if context.has_rolled => Some(Quantity::Rolled),
            _ => self.refuse(self.at, "nothing has been rolled; start with \"Roll.\""),
        }
    }

    pub(super) fn stat(&mut self) -> Option<Stat> {
        self.attempt(Self::boostable_stat).or_else(|| self.need("die number?").map(|()| Stat::Die))
    }

    pub(super) fn boostable_stat(&mut self) -> Option<Stat> {
        self.expect("firepower, assault, speed, armor or flags", |p| {
            p.pick(&[
                ("firepower", Stat::Firepower),
                ("assault", Stat::Assault),
                ("speed", Stat::Speed),
                ("armor", Stat::Armor),
                ("flag", Stat::Flags),
            ])
        })
    }

    pub(super) fn more_or_less(&mut self) -> Option<Comparison> {
        self.pick(&[("more|greater|higher", Comparison::More), ("less|fewer|lower", Comparison::Less)])
    }

    pub(super) fn or_more(&mut self) -> Option<Comparison> {
        self.pick(&[
            ("+", Comparison::AtLeast),
            ("or more|greater|higher|better|above|over|later", Comparison::AtLeast),
            ("or less|fewer|lower|worse|below|under|earlier", Comparison::AtMost),
        ])
    }

    /// `3`, `3 or less`, `4+`, `at least X`, `greater than this unit's speed`.
    pub(super) fn comparison(&mut self) -> Option<(Comparison, Amount)> {
        let leading = self.pick(&[
            ("at least", Comparison::AtLeast),
            ("at most", Comparison::AtMost),
            ("no more|greater|higher than", Comparison::AtMost),
            ("no less|fewer|lower than", Comparison::AtLeast),
            ("equal to or more|greater|higher than", Comparison::AtLeast),
            ("equal to or less|lower than", Comparison::AtMost),
            ("more|greater|higher than or equal to", Comparison::AtLeast),
            ("less|lower than or equal to", Comparison::AtMost),
            ("more|greater|higher than", Comparison::More),
            ("less|fewer|lower than", Comparison::Less),
            ("above|over", Comparison::More),
            ("below|under", Comparison::Less),
            ("equal to", Comparison::Equal),
            ("exactly|=", Comparison::Equal),
            ("> =", Comparison::AtLeast),
            ("< =", Comparison::AtMost),
            ("≥", Comparison::AtLeast),
            ("≤", Comparison::AtMost),
            (">", Comparison::More),
            ("<", Comparison::Less),
        ]);
        let amount = self.undiced_value()?;
        Some((leading.or_else(|| self.or_more()).unwrap_or(Comparison::Equal), amount))
    }

    /// A comparison before a noun, where "no" is none and "a" is at least one.
    pub(super) fn how_many(&mut self) -> Option<(Comparison, Amount)> {
        if self.eat("a|any") {
            return Some((Comparison::AtLeast, Amount::fixed(1)));
        }
        self.attempt(Self::comparison).or_else(|| self.need("no").map(|()| (Comparison::Equal, Amount::fixed(0))))
    }
}

/// What "loses 2" comes to. "Loses -2" is the same loss.
pub(super) fn loss(amount: Amount) -> Amount {
    if amount.times < 0 || amount.times == 0 && amount.plus < 0 { amount } else { amount.negated() }
}
