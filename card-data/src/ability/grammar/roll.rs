//! Variable rolls, and the modifiers that change or repeat a roll.

use super::Cursor;
use crate::ability::tree::*;

impl Cursor<'_> {
    pub(super) fn roll_effect(&mut self) -> Option<Vec<Effect>> {
        let start = self.at;
        if let Some(effect) = self.first(&[Self::either_way, Self::roll_change]) {
            return match self.context.modified_roll {
                Some(roll) if roll.before && effect == Effect::Reroll => {
                    self.refuse(start, "a roll cannot be repeated before it is made")
                }
                Some(_) => Some(vec![effect]),
                None => self.refuse(start, "only a modifier (\"M:\") can change a roll"),
            };
        }
        self.need("roll")?;
        if self.context.modified_roll.is_some() {
            return self.refuse(start, "a modifier cannot make a variable roll; give it a test or a d6");
        }
        self.eat("a|1? d6|die");
        self.context.has_rolled = true;
        Some(vec![Effect::Roll])
    }

    /// The start of one outcome of a variable roll: `On a 5 or 6`, `1-3`.
    pub(super) fn roll_row(&mut self) -> Option<Condition> {
        let introduced = self.eat("on a? roll|result? of?");
        (introduced || self.context.has_rolled).then_some(())?;
        self.roll_range().filter(|_| introduced || self.sees(|p| p.need(":|=|-")))
    }

    pub(super) fn roll_range(&mut self) -> Option<Condition> {
        if let Some(faces) = self.pick(&[("a? odd number?", [1, 3, 5]), ("a? even number?", [2, 4, 6])]) {
            let rolled = Amount::of(self.rolled()?);
            let is = |face| Condition::Compare(rolled.clone(), Comparison::Equal, Amount::fixed(face));
            return Some(Condition::Any(faces.map(is).into()));
        }
        let ranges = self.separated(&[",? or", ","], |p| {
            p.attempt(|p| p.need("a").filter(|()| p.peek().is_some_and(|next| next.number.is_some())));
            let span = p.attempt(|p| Some((p.number()?, p.need("-|to|through").and_then(|()| p.number())?)));
            let bounds = match span {
                Some((low, high)) => {
                    vec![(Comparison::AtLeast, Amount::fixed(low)), (Comparison::AtMost, Amount::fixed(high))]
                }
                None => vec![p.comparison()?],
            };
            let rolled = Amount::of(p.rolled()?);
            Some(Condition::All(
                bounds
                    .into_iter()
                    .map(|(comparison, bound)| Condition::Compare(rolled.clone(), comparison, bound))
                    .collect(),
            ))
        })?;
        Some(Condition::Any(ranges))
    }

    /// `Add or subtract 1 from any roll`, `Any roll gets +1 or -1`.
    fn either_way(&mut self) -> Option<Effect> {
        let amounts = if self.eat("add or subtract") {
            let count = self.count()?;
            self.need("to|from or|/? to|from?").and_then(|()| self.the_roll())?;
            [count.clone(), count.negated()]
        } else {
            self.the_roll().and_then(|()| self.need("get|gain"))?;
            [self.signed()?, self.need("or").and_then(|()| self.signed())?]
        };
        let [first, second] = amounts.map(|amount| vec![Effect::AddToRoll(amount)]);
        Some(Effect::Either(first, second))
    }

    fn roll_change(&mut self) -> Option<Effect> {
        self.first(&[
            |p| {
                let subtract = p.pick(&[("add", false), ("subtract", true)]);
                let amount = p.attempt(Self::signed).or_else(|| subtract.and_then(|_| p.count()))?;
                p.need("to|from|on")?;
                p.the_roll()?;
                let amount = p.scaled(amount)?;
                Some(Effect::AddToRoll(if subtract == Some(true) { amount.negated() } else { amount }))
            },
            |p| {
                let lower = p.pick(&[("increase|raise", false), ("reduce|decrease|lower", true)])?;
                let amount = p.the_roll().and_then(|()| p.need("by")).and_then(|()| p.count())?;
                Some(Effect::AddToRoll(if lower { amount.negated() } else { amount }))
            },
            |p| {
                p.need("change|set|treat")?;
                p.the_roll()?;
                p.need("to|into|as")?;
                p.new_result()
            },
            |p| {
                p.the_roll()?;
                if p.eat("get|gain") {
                    return p.signed().map(Effect::AddToRoll);
                }
                p.eat_any(&["become|is", "count as"]).then(|| p.new_result())?
            },
            |p| {
                let forced = p.eat("force|make");
                let roller = p.attempt(Self::player);
                p.eat(if forced { "to" } else { "must" });
                p.eat_any(&["reroll", "roll again", "repeat"]).then_some(())?;
                p.rolled_by(roller)?;
                p.attempt(Self::the_roll);
                Some(Effect::Reroll)
            },
        ])
    }

    fn new_result(&mut self) -> Option<Effect> {
        self.attempt(|p| p.need("a").and_then(|()| p.number()).map(Amount::fixed))
            .or_else(|| self.count())
            .map(Effect::SetRoll)
    }

    /// `your enemy's roll`, `one of your failed tests`, `it`.
    fn the_roll(&mut self) -> Option<()> {
        if self.context.modified_roll.is_some() && self.eat("it") {
            return Some(());
        }
        self.eat("the result of");
        self.eat("a|any|the|that|this? 1? of?");
        let mut roller =
            self.attempt(Self::possessive).or_else(|| self.pick(&[("enemy", Who::Enemy), ("friendly", Who::You)]));
        let passing = self.pick(&[("failed", false), ("passed|successful", true)]);
        let test = self.pick(&[
            ("test roll?", Some(true)),
            ("d6 roll?", Some(false)),
            ("die? roll|result", None),
            ("die", None),
        ])?;
        roller =
            self.attempt(|p| p.need("that?").and_then(|()| p.player()).filter(|_| p.eat("just? make|made"))).or(roller);
        self.rolled_by(roller)?;
        self.narrow_roll(|roll| {
            roll.test = passing.map(|_| true).or(test).or(roll.test);
            roll.passing = passing.or(roll.passing);
        });
        Some(())
    }

    /// `before you roll`, `after your enemy passes a test`.
    pub(super) fn roll_timing(&mut self) -> Option<()> {
        let before = self.pick(&[("before", true), ("after|when", false)])?;
        self.narrow_roll(|roll| roll.before = before);
        let roller = if self.eat("a|any|either player") { None } else { self.attempt(Self::player) };
        self.narrow_roll(|roll| roll.roller = roller);
        if let Some(passing) = self.pick(&[("pass a test", true), ("fail a test", false)]).filter(|_| !before) {
            self.narrow_roll(|roll| (roll.test, roll.passing) = (Some(true), Some(passing)));
            return Some(());
        }
        if self.eat("roll for?") {
            self.attempt(Self::the_roll);
            return Some(());
        }
        self.eat("make|take");
        self.the_roll().filter(|()| self.eat("is? made?"))
    }

    /// Notes whose roll a modifier is for, if the words say.
    pub(super) fn rolled_by(&mut self, roller: Option<Who>) -> Option<()> {
        let known = self.context.modified_roll.and_then(|roll| roll.roller);
        if known.zip(roller).is_some_and(|(one, two)| one != two) {
            return self.refuse(self.at, "write one modifier for your rolls and another for your enemy's");
        }
        self.narrow_roll(|roll| roll.roller = roller.or(known));
        Some(())
    }

    fn narrow_roll(&mut self, change: impl FnOnce(&mut RollFilter)) {
        if let Some(roll) = &mut self.context.modified_roll {
            change(roll);
        }
    }
}
