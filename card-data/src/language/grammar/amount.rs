//! Parses numbers, dice, X, stats, and the words that stand for a number.

use super::{context::ThatMany, mention::Source, target::Defaults, *};

const MAX_NUMBER: i32 = 250;

impl Cursor<'_, '_> {
    pub(super) fn number(&mut self) -> Option<i32> {
        let number = self.peek()?.number?;
        self.at += 1;
        if number > MAX_NUMBER {
            self.refuse(self.at - 1, "numbers go up to 250")
        } else {
            Some(number)
        }
    }

    /// Reads words such as `3`, `three`, `a`, `X`, `d6`, `d6+1`, `that many`.
    pub(super) fn count(&mut self) -> Option<Amount> {
        let start = self.at;
        if self.eat_any(&[
            "that many|much",
            "the same number of",
            "that number of",
            "a equal number of",
        ]) {
            let many = self.that_many(start)?;
            return Some(self.offset(Amount::of(many)));
        }
        let Some(quantity) = self.pick(&[("1|a? d6", Quantity::D6), ("x", Quantity::X)]) else {
            return if self.eat("a single?") {
                Some(Amount::fixed(1))
            } else {
                self.number().map(Amount::fixed)
            };
        };
        if quantity == Quantity::X {
            self.context.uses_x = true;
        } else if self.context.in_static {
            return self.refuse(start, "a static ability cannot roll");
        } else {
            self.context.you_rolled = true;
        }
        Some(self.offset(Amount::of(quantity)))
    }

    fn that_many(&mut self, start: usize) -> Option<Quantity> {
        match self.context.that_many {
            Some(ThatMany::Cards(verb)) => {
                let cards = self.changed(verb, start)?;
                Some(Quantity::Count(Box::new(Filter::cards(Zone::Among(cards), None))))
            }
            Some(ThatMany::Roll) => Some(Quantity::Rolled),
            Some(ThatMany::Event) => Some(Quantity::OfEvent),
            Some(ThatMany::ChosenNumber) => Some(Quantity::X),
            None => self.refuse(start, "no number has been mentioned that this could mean"),
        }
    }

    /// The number that was chosen, or else the roll.
    pub(super) fn that_number(&mut self) -> Option<Quantity> {
        if self.context.has_chosen_number {
            Some(Quantity::X)
        } else {
            self.rolled()
        }
    }

    fn offset(&mut self, amount: Amount) -> Amount {
        let offset = self.attempt(|p| {
            require(!p.peek()?.starts_line)?;
            Some(p.pick(&[("+|plus", 1), ("-|minus", -1)])? * p.number()?)
        });
        Amount {
            plus: amount.plus + offset.unwrap_or(0),
            ..amount
        }
    }

    /// Reads words such as `+2`, `-d6`.
    pub(super) fn signed(&mut self) -> Option<Amount> {
        let negative = self.pick(&[("+", false), ("-", true)])?;
        let count = self.expect("a number, X or d6", Self::count)?;
        Some(if negative { count.negated() } else { count })
    }

    /// Multiplies `amount` by any "for each…" that follows.
    pub(super) fn scaled(&mut self, amount: Amount) -> Option<Amount> {
        let start = self.at;
        let multiplier = match self.context.multiplier.take() {
            Some(multiplier) => multiplier,
            None if self.eat("for each|every 2 of?") => Quantity::Half {
                of: Box::new(Amount::of(self.countable()?)),
                rounded_up: false,
            },
            None if self.eat_any(&["for each|every of?", "per"]) => self.expect("what to count", Self::countable)?,
            None => return Some(amount),
        };
        if amount.of != Quantity::Nothing {
            return self.refuse(start, "\"for each\" multiplies a plain number only");
        }
        let product = Amount {
            times: amount.plus,
            of: multiplier,
            plus: 0,
        };
        match self.attempt(Self::maximum) {
            Some(most) if !product.is_negative() => {
                Some(Amount::of(Quantity::Lesser(Box::new([product, Amount::fixed(most)]))))
            }
            Some(_) => None,
            None => Some(product),
        }
    }

    /// Reads words such as `to a maximum of +3`. Without its sign, the number could be a limit on the stat and not on
    /// the bonus.
    fn maximum(&mut self) -> Option<i32> {
        self.after(",? up? to a maximum of +", Self::number)
            .or_else(|| self.after("( up? to? a? maximum|max of? +", |p| p.before(Self::number, ")")))
    }

    pub(super) fn countable(&mut self) -> Option<Quantity> {
        self.first(&[
            |p| {
                p.need("sector that?")?;
                p.before(Self::player, "have? taken|won|hold|control")
                    .map(Quantity::SectorsTaken)
            },
            |p| {
                p.after("ba that?", |p| p.before(Self::player, "have? taken|played"))
                    .map(Quantity::ActionsTaken)
            },
            |p| {
                p.need("point of")?;
                if p.context.event == Deed::TakeDamage && p.eat("damage taken|dealt?") {
                    return Some(Quantity::OfEvent);
                }
                p.attempt(Self::stat_of_card).or_else(|| p.stat_that_card_has())
            },
            |p| {
                require(p.next_is("flag"))?;
                p.stat_that_card_has()
            },
            |p| {
                p.after("flag that?", |p| p.before(Self::player, "have"))
                    .map(Quantity::Flags)
            },
            |p| {
                p.before(Self::possessor, "flag")
                    .map(|card| Quantity::Stat(card, Stat::Flags))
            },
            |p| {
                p.after("flag on", Self::referent)
                    .map(|card| Quantity::Stat(card, Stat::Flags))
            },
            |p| p.counted_cards().map(|filter| Quantity::Count(Box::new(filter))),
        ])
    }

    /// Reads words such as `speed it has`.
    fn stat_that_card_has(&mut self) -> Option<Quantity> {
        let stat = self.stat()?;
        Some(Quantity::Stat(self.before(Self::referent, "have|had")?, stat))
    }

    pub(super) fn counted_cards(&mut self) -> Option<Filter> {
        let start = self.at;
        let mut filter = self.filter(Zone::Play)?;
        if let Some(owner) = self.after("that?", |p| p.before(Self::player, "have")) {
            filter.owner = Some(owner);
            self.noun_modifiers(&mut filter);
            if filter.zone != Zone::Play && !self.has_read(start, "unit|asset|ship") {
                filter.kinds = enumset::EnumSet::all();
            }
        }
        if matches!(filter.zone, Zone::Hand | Zone::Deck | Zone::DiscardPile) {
            filter.owner.get_or_insert(Who::You);
        }
        // "Other" leaves out the card that gets the bonus, if that could be among these.
        let mentions = &self.context.mentions;
        let receiver = match self.context.receiver {
            Some(receiver) => mentions.get(receiver),
            None => mentions
                .latest_first()
                .find(|mentioned| mentioned.source == Source::Choice && mentioned.in_play && !mentioned.plural),
        };
        if let Some(receiver) =
            receiver.filter(|mentioned| mentioned.referent != Referent::This && mentioned.overlaps(&filter))
        {
            for quality in filter
                .qualities
                .iter_mut()
                .filter(|quality| **quality == Quality::Other)
            {
                *quality = Quality::Is(receiver.referent).negated();
            }
        }
        Some(filter)
    }

    pub(super) fn x_definition(&mut self) -> Option<Amount> {
        let start = self.at;
        self.need_any(&["x is? equal to", "x =|is|equal"])?;
        let outer = std::mem::take(&mut self.context.uses_x);
        let value = self.value()?;
        if self.context.uses_x {
            return self.refuse(start, "X cannot be defined by X");
        }
        self.context.uses_x = outer;
        Some(value)
    }

    /// A number, or words that stand for one: "the unit's armor", "the number of your ships".
    pub(super) fn value(&mut self) -> Option<Amount> {
        self.expect("a number, a stat such as \"its armor\", or \"the number of…\"", |p| {
            let times = if p.eat("twice|double") {
                Some(2)
            } else {
                p.before(Self::number, "time")
            };
            let is_number = p.peek()?.number.is_some();
            let quantity = if is_number { None } else { p.attempt(Self::quantity) };
            let Some(quantity) = quantity else {
                require(times.is_none())?;
                return p.count();
            };
            let amount = p.offset(Amount {
                times: times.unwrap_or(1),
                of: quantity,
                plus: 0,
            });
            Some(match p.after("minus", Self::value_without_roll) {
                Some(less) => Amount::of(Quantity::Excess(Box::new([amount, less]))),
                None => amount,
            })
        })
    }

    /// A value that takes no roll to know.
    pub(super) fn value_without_roll(&mut self) -> Option<Amount> {
        let start = self.at;
        let value = self.value()?;
        if value.of == Quantity::D6 {
            self.refuse(start, "write X here, and add \"X = d6\"")
        } else {
            Some(value)
        }
    }

    fn quantity(&mut self) -> Option<Quantity> {
        self.first(&[
            Self::stat_of_card,
            Self::of_rolls,
            Self::of_two_values,
            Self::total,
            Self::half,
            |p| p.after("the total? number of", Self::countable),
            |p| {
                let who = p.possessive()?;
                p.need_any(&["flag total", "total flag"])?;
                Some(Quantity::Flags(who))
            },
            |p| p.flag_requirement().map(|()| Quantity::Requirement),
            |p| p.need("the current? turn number?").map(|()| Quantity::Turn),
            |p| {
                require(p.context.event == Deed::TakeDamage)?;
                p.need("the|that damage taken|dealt?").map(|()| Quantity::OfEvent)
            },
        ])
    }

    pub(super) fn flag_requirement(&mut self) -> Option<()> {
        self.need_any(&[
            "the flag? requirement for|of|at this|the sector",
            "this|the sector? 's? flag? requirement",
        ])
    }

    /// Reads words such as `its armor`, `the speed of that unit`, `the die number you discarded`.
    fn stat_of_card(&mut self) -> Option<Quantity> {
        if let Some(card) = self.attempt(Self::possessor) {
            return Some(Quantity::Stat(card, self.stat()?));
        }
        let stat = self.after("the number? of?", Self::stat)?;
        let start = self.at;
        let card = match self.after("that? you", Self::participle) {
            Some(verb) => self.last_changed(verb, start)?,
            None => self.after("of|on", |p| p.one_card(Defaults::in_play(Who::You)))?,
        };
        Some(Quantity::Stat(card, stat))
    }

    fn of_rolls(&mut self) -> Option<Quantity> {
        if self.context.you_rolled && self.context.enemy_rolled {
            let rolls = Box::new([Who::You, Who::Enemy].map(|who| Amount::of(Quantity::RolledBy(who))));
            if self.eat("the difference in|between|of the? 2? roll") {
                return Some(Quantity::Difference(rolls));
            }
            if self.eat("the higher|highest of? the? 2? roll") {
                return Some(Quantity::Greater(rolls));
            }
            if self.eat("the lower|lowest of? the? 2? roll") {
                return Some(Quantity::Lesser(rolls));
            }
            if let Some(who) = self.before(Self::possessive, "roll") {
                return Some(Quantity::RolledBy(who));
            }
        }
        if self.eat_any(&["that number", "the chosen number", "the number you? chosen|chose"]) {
            return self.that_number();
        }
        self.need_any(&[
            "the number|amount you|they? rolled",
            "the|your|that|their die? roll|result",
        ])?;
        self.rolled()
    }

    /// Reads words such as `the difference in speeds`, `the greater of its firepower and its assault`.
    fn of_two_values(&mut self) -> Option<Quantity> {
        let start = self.at;
        if let Some(stat) = self.after("the difference in their?", Self::stat) {
            self.during_attack(start)?;
            let stats = [Referent::Attacker, Referent::Defender].map(|card| Amount::of(Quantity::Stat(card, stat)));
            return Some(Quantity::Difference(Box::new(stats)));
        }
        let combine: fn(Box<[Amount; 2]>) -> Quantity = if self.eat("the difference between") {
            Quantity::Difference
        } else if self.eat("the greater|higher of") {
            Quantity::Greater
        } else {
            self.need("the lesser|lower of")?;
            Quantity::Lesser
        };
        let first = self.value_without_roll()?;
        let second = self.after("and|or", Self::value_without_roll)?;
        Some(combine(Box::new([first, second])))
    }

    /// Reads words such as `the total speed of your units`, `their total armor`.
    fn total(&mut self) -> Option<Quantity> {
        let start = self.at;
        if let Some(stat) = self.after("their total|combined", Self::stat) {
            return Some(Quantity::Total(
                Box::new(Filter::cards(Zone::Among(self.it(start)?), None)),
                stat,
            ));
        }
        let stat = self.after("the total|combined number? of?", Self::stat)?;
        self.need("of|on all? of?")?;
        let filter = match self.attempt(Self::reference) {
            Some(cards) => Filter::cards(Zone::Among(cards), None),
            None => self.after("the?", Self::counted_cards)?,
        };
        Some(Quantity::Total(Box::new(filter), stat))
    }

    fn half(&mut self) -> Option<Quantity> {
        let of = Box::new(self.after("half of?", Self::value_without_roll)?);
        Some(Quantity::Half {
            of,
            rounded_up: self.rounding(),
        })
    }

    /// Whether a half is rounded up. Unless the card says, it is rounded down.
    pub(super) fn rounding(&mut self) -> bool {
        let ways = [
            ("( rounded|rounding|round up )", true),
            (",? rounded|rounding up", true),
            ("( rounded|rounding|round down )", false),
            (",? rounded|rounding down", false),
        ];
        self.pick(&ways).unwrap_or_else(|| {
            self.remark_other_reading("A half was taken to be rounded down. It could also be rounded up.".to_owned());
            false
        })
    }

    pub(super) fn stat(&mut self) -> Option<Stat> {
        self.attempt(Self::boostable_stat)
            .or_else(|| self.need("die number|value?").map(|()| Stat::Die))
    }

    pub(super) fn boostable_stat(&mut self) -> Option<Stat> {
        self.expect("firepower, assault, speed, armor or flags", |p| {
            p.pick(&[
                ("firepower value?", Stat::Firepower),
                ("assault value|damage?", Stat::Assault),
                ("speed value?", Stat::Speed),
                ("armor value?", Stat::Armor),
                ("flag", Stat::Flags),
            ])
        })
    }
}

/// Returns the amount as a penalty, so that "loses 2" and "loses -2" mean the same.
pub(super) fn loss(amount: Amount) -> Amount {
    if amount.is_negative() { amount } else { amount.negated() }
}
