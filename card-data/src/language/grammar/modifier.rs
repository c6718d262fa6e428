//! Parses modifiers: which rolls they are for, and how they change or repeat them.

use super::*;

impl Cursor<'_, '_> {
    pub(super) fn roll_change(&mut self) -> Effects {
        let start = self.at;
        let effect = self.first(&[
            Self::either_way,
            Self::roll_addition,
            Self::halved_roll,
            Self::roll_result,
            Self::test_result,
            Self::reroll,
        ])?;
        match self.context.modified_roll {
            Some(roll) if roll.before && effect == Effect::Reroll => {
                self.refuse(start, "a roll cannot be repeated before it is made")
            }
            Some(_) => Some(vec![effect]),
            None => self.refuse(start, "only a modifier (\"M:\") can change a roll"),
        }
    }

    /// Reads words such as `Add or subtract 1 from any roll`, `Any roll gets +1 or -1`, `+2 or -1 to any roll`.
    fn either_way(&mut self) -> Option<Effect> {
        let [first, second] = if self.eat("add or subtract") {
            let count = self.count()?;
            self.after("to|from or|/? to|from?", Self::the_roll)?;
            [count.clone(), count.negated()]
        } else if let Some(count) = self.after("+ /|or -", Self::count) {
            self.after("to|on", Self::the_roll)?;
            [count.clone(), count.negated()]
        } else {
            let roll_is_first = self.before(Self::the_roll, "get|gain").is_some();
            let amounts = [self.signed()?, self.after("or|/", Self::signed)?];
            if !roll_is_first {
                self.after("to|on", Self::the_roll)?;
            }
            amounts
        };
        let multiplier = self.at;
        let first = self.scaled(first)?;
        self.at = multiplier;
        let second = self.scaled(second)?;
        Some(Effect::Either(
            Who::You,
            vec![Effect::AddToRoll(first)],
            vec![Effect::AddToRoll(second)],
        ))
    }

    fn roll_addition(&mut self) -> Option<Effect> {
        let amount = self.first(&[
            |p| {
                let subtract = p.pick(&[("add", false), ("subtract", true)]);
                let amount = match p.attempt(Self::signed) {
                    Some(amount) => amount,
                    None if subtract.is_some() => p.value()?,
                    None => return None,
                };
                p.after("to|from|on", Self::the_roll)?;
                Some(if subtract == Some(true) {
                    amount::loss(amount)
                } else {
                    amount
                })
            },
            |p| {
                let lower = p.pick(&[("increase|raise", false), ("reduce|decrease|lower", true)])?;
                p.the_roll()?;
                let amount = p.after("by", Self::value)?;
                Some(if lower { amount.negated() } else { amount })
            },
            |p| {
                p.the_roll()?;
                p.after("get|gain", Self::signed)
            },
            |p| {
                p.after("double", Self::the_roll)
                    .map(|()| Amount::of(Quantity::ModifiedRoll))
            },
        ])?;
        self.scaled(amount).map(Effect::AddToRoll)
    }

    /// Reads words such as `Change the roll to a 6`, `That roll is a 1 (no roll needed)`.
    fn roll_result(&mut self) -> Option<Effect> {
        if self.eat("change|set|treat|replace") {
            self.before(Self::the_roll, "to|into|as|with")?;
        } else {
            self.the_roll()?;
            self.need_any(&["become|is automatically?", "count as"])?;
        }
        let results = self.separated(&["or"], Self::new_result)?;
        self.no_roll_needed();
        let options = results
            .into_iter()
            .map(|result| vec![Effect::SetRoll(result)])
            .collect();
        reshape::either(Who::You, options).pop()
    }

    fn new_result(&mut self) -> Option<Amount> {
        if self.eat("any number from|between 1 to|and 6") {
            self.choose_number();
            return Some(Amount::of(Quantity::X));
        }
        self.after("a", Self::number)
            .map(Amount::fixed)
            .or_else(|| self.value())
    }

    fn halved_roll(&mut self) -> Option<Effect> {
        self.after("halve", Self::the_roll)?;
        let of = Box::new(Amount::of(Quantity::ModifiedRoll));
        Some(Effect::SetRoll(Amount::of(Quantity::Half {
            of,
            rounded_up: self.rounding(),
        })))
    }

    /// Reads words such as `That test is successful`, `You automatically pass the test`.
    fn test_result(&mut self) -> Option<Effect> {
        let passes = if let Some(who) = self.attempt(Self::player) {
            self.rolled_by(Some(who))?;
            let passes = self.pick(&[("automatically? pass", true), ("automatically? fail", false)])?;
            self.the_roll()?;
            passes
        } else {
            self.the_roll()?;
            self.pick(&[
                ("is automatically? a? successful|passed|success", true),
                ("automatically? pass|succeed", true),
                ("is automatically? a? failed|failure", false),
                ("automatically? fail", false),
            ])?
        };
        self.eat("automatically");
        self.narrow_roll(|roll| roll.test = Some(true));
        self.no_roll_needed();
        Some(Effect::SettleTest { passes })
    }

    fn no_roll_needed(&mut self) {
        if self.eat_any(&[
            "( no roll is? needed|required|necessary|made .? )",
            "( do not roll .? )",
        ]) {
            self.narrow_roll(|roll| roll.before = true);
        }
    }

    fn reroll(&mut self) -> Option<Effect> {
        let forced = self.eat("force|make");
        let is_anyone = self.eat_any(&["any|either|a player", "the rolling player", "the player who is rolling"]);
        let roller = if is_anyone { None } else { self.attempt(Self::player) };
        self.eat(if forced { "to" } else { "must" });
        self.need_any(&["reroll", "roll again", "repeat"])?;
        require(self.context.modified_roll.is_some() || self.word_before(1) == "reroll")?;
        self.rolled_by(roller)?;
        self.attempt(Self::the_roll);
        Some(Effect::Reroll)
    }

    /// Reads words such as `your enemy's roll`, `one of your failed tests`, `it`.
    fn the_roll(&mut self) -> Option<()> {
        if self.context.modified_roll.is_some() && self.eat("it") {
            return Some(());
        }
        self.eat("the result of");
        self.eat("a|any|the|that|this? 1? of? new?");
        let named = self.rolls()?;
        self.rolled_by(named.roller)?;
        self.narrow_roll(|roll| {
            roll.test = named.test.or(roll.test);
            roll.passing = named.passing.or(roll.passing);
        });
        Some(())
    }

    /// Reads words such as `your failed tests`, `enemy non-test roll`, `roll you make`.
    pub(super) fn rolls(&mut self) -> Option<RollFilter> {
        let owners = [("enemy", Who::Enemy), ("friendly", Who::You)];
        let roller = self.attempt(Self::possessive).or_else(|| self.pick(&owners));
        let passing = self.pick(&[("failed", false), ("passed|successful", true)]);
        let test = self.pick(&[
            ("test roll?", Some(true)),
            ("non test die? roll", Some(false)),
            ("d6 roll?", Some(false)),
            ("die? roll for a test", Some(true)),
            ("die? roll|result", None),
            ("die", None),
        ])?;
        let maker = self.after("that?", |p| p.before(Self::player, "just? make|made"));
        let kinds = [
            ("that|which is not a test", false),
            ("other than a test", false),
            ("that|which is a test", true),
        ];
        let test = test.or_else(|| self.pick(&kinds));
        let test = if passing.is_some() { Some(true) } else { test };
        Some(RollFilter {
            roller: maker.or(roller),
            test,
            passing,
            before: false,
        })
    }

    /// Reads words such as `before you roll`, `after your enemy passes a test`.
    pub(super) fn roll_timing(&mut self) -> Option<()> {
        let before = self.pick(&[("before", true), ("after|when", false)])?;
        self.narrow_roll(|roll| roll.before = before);
        let roller = if self.eat("a|any|either player") {
            None
        } else {
            self.attempt(Self::player)
        };
        self.narrow_roll(|roll| roll.roller = roller);
        if !before && let Some(passing) = self.pick(&[("pass a test", true), ("fail a test", false)]) {
            self.narrow_roll(|roll| {
                *roll = RollFilter {
                    test: Some(true),
                    passing: Some(passing),
                    ..*roll
                }
            });
            return Some(());
        }
        if self.eat("roll") {
            self.after("for? a|any", Self::the_roll);
            return Some(());
        }
        self.eat("make|take");
        self.before(Self::the_roll, "is? made?")
    }

    /// Reads words such as `your enemy is rolling`, `the roll is a test`, `it fails`.
    pub(super) fn about_modified_roll(&mut self) -> Option<Condition> {
        self.context.modified_roll?;
        let any = RollFilter::default();
        if let Some(who) = self.before(Self::player, "is rolling") {
            let test = self.eat("for? a test").then_some(true);
            return Some(Condition::RollIs(RollFilter {
                roller: Some(who),
                test,
                ..any
            }));
        }
        let roller = self.attempt(Self::player);
        if roller.is_none() {
            self.need_any(&["the|this|that roll|test", "it|this"])?;
            if let Some(test) = self.pick(&[("is|was a? test roll?", true), ("is|was not a test roll?", false)]) {
                return Some(Condition::RollIs(RollFilter {
                    test: Some(test),
                    ..any
                }));
            }
        }
        let passing = self.pick(&[
            ("is|was? still|now|then? pass|passed|succeed|succeeded|successful", true),
            ("is|was? still|now|then? fail|failed", false),
        ])?;
        self.eat_any(&["in|at? the|that test", "it"]);
        Some(Condition::RollIs(RollFilter {
            roller,
            test: Some(true),
            passing: Some(passing),
            ..any
        }))
    }

    /// Notes whose roll a modifier is for, if the words say.
    pub(super) fn rolled_by(&mut self, roller: Option<Who>) -> Option<()> {
        let known = self.context.modified_roll.and_then(|roll| roll.roller);
        if known.zip(roller).is_some_and(|(one, two)| one != two) {
            return self.refuse(
                self.at,
                "write one modifier for your rolls and another for your enemy's",
            );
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
