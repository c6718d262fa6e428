//! Parses variable rolls, the rows of their tables, and conditions on what was rolled.

use super::{mention::Source, target::Defaults, *};

impl Cursor<'_, '_> {
    /// Reads words such as `roll a d6`, `rolls as well`, `roll for each of their units`.
    pub(super) fn roll(&mut self, who: Who) -> Effects {
        let start = self.at;
        self.need_any(&["also? roll", "make a roll"])?;
        if self.context.modified_roll.is_some() {
            return self.refuse(start, "a modifier cannot make a variable roll; give it a test or a d6");
        }
        self.eat_any(&["a|1? d6|die", "once"]);
        self.eat_any(&["as well", "too", "again"]);
        self.eat_any(&["and consult the following table|chart?", "on the following table|chart"]);
        self.note_roll(who);
        if !self.eat("for") {
            return Some(vec![Effect::Roll(who)]);
        }
        self.roll_for_each(who)
    }

    /// Reads words such as `For each enemy unit, roll`.
    pub(super) fn led_by_cards(&mut self) -> Effects {
        require(self.context.modified_roll.is_none())?;
        let mut effects = self.after("for", |p| p.roll_for_each(Who::You))?;
        self.eat(",");
        let who = self.before(Self::player, "must?").unwrap_or(Who::You);
        self.need("roll")?;
        self.eat("a|1? d6|die");
        self.note_roll(who);
        if let [Effect::ForEach { order, effects, .. }] = effects.as_mut_slice() {
            *order = who;
            *effects = vec![Effect::Roll(who)];
        }
        Some(effects)
    }

    /// Reads words such as `Each player rolls for each of their units`: one loop, in which each card's owner rolls for
    /// it.
    pub(super) fn owners_roll(&mut self) -> Effects {
        require(self.context.modified_roll.is_none() && !(self.on_sector && self.context.automatic))?;
        self.need("each|both|all player must? roll for each of their own?")?;
        let start = self.at;
        let filter = self.filter(Zone::Play)?;
        let cards = self.all(filter.clone(), start)?;
        let card = self.mention(Source::Description, &filter, false, start)?;
        self.note_roll(Who::You);
        let condition = Condition::Is(Referent::Named(card), Filter::cards(Zone::Play, Some(Who::You)));
        let roll = Effect::If {
            condition,
            then: vec![Effect::Roll(Who::You)],
            otherwise: vec![Effect::Roll(Who::Enemy)],
        };
        Some(vec![Effect::ForEach {
            cards,
            card,
            order: Who::You,
            effects: vec![roll],
        }])
    }

    fn roll_for_each(&mut self, who: Who) -> Effects {
        let start = self.at;
        require(self.next_is("each|every|all"))?;
        let cards = self
            .attempt(Self::each_of_those)
            .or_else(|| self.target_with(Defaults::in_play(who)))?;
        self.eat_any(&[",? 1 at a time", ",? in turn", ",? separately"]);
        let filter = self.context.mentions.get(cards.referent())?.filter.clone();
        let card = self.mention(Source::Description, &filter, false, start)?;
        self.context.mentions.get_mut(Referent::Named(card))?.in_play = true;
        Some(vec![Effect::ForEach {
            cards,
            card,
            order: who,
            effects: vec![Effect::Roll(who)],
        }])
    }

    /// Reads words such as `each one`, or a bare `each unit`, after several cards have been chosen.
    fn each_of_those(&mut self) -> Option<Target> {
        self.need("each 1|unit|card|asset?")?;
        require(self.next_is(".|,|:|;"))?;
        let latest = self.context.mentions.latest_first().next()?;
        require(latest.plural && latest.in_play)?;
        Some(Target::Known(latest.referent))
    }

    fn note_roll(&mut self, who: Who) {
        match who {
            Who::You => self.context.you_rolled = true,
            Who::Enemy => self.context.enemy_rolled = true,
        }
        self.context.rolled_together = false;
        self.context.before_table = None;
        self.context.table_of = None;
    }

    fn has_rolled(&self) -> bool {
        self.context.you_rolled || self.context.enemy_rolled
    }

    fn reacts_to_roll(&self) -> bool {
        !self
            .context
            .event
            .is_disjoint(Deed::Roll | Deed::PassTest | Deed::FailTest)
    }

    /// The roll that the ability is about.
    pub(super) fn rolled(&mut self) -> Option<Quantity> {
        if self.context.modified_roll.is_some() {
            return Some(Quantity::ModifiedRoll);
        }
        if self.context.rolled_together {
            return self.refuse(self.at, "both players have rolled, so say whose roll is meant");
        }
        if !self.has_rolled() && self.reacts_to_roll() {
            if self.context.has_test {
                let message = "The roll was taken to be the one that is reacted to. It could also be this card's test.";
                self.remark_other_reading(message.to_owned());
            }
            return Some(Quantity::OfEvent);
        }
        if self.has_rolled() || self.context.has_test {
            return Some(Quantity::Rolled);
        }
        self.refuse(self.at, "nothing has been rolled; start with \"Roll.\"")
    }

    /// Reads words such as `you roll a 6`, `the roll is even`, `your enemy rolled higher`.
    pub(super) fn about_roll(&mut self) -> Option<Condition> {
        let both = self.context.you_rolled && self.context.enemy_rolled;
        let roll_of = |who| Amount::of(Quantity::RolledBy(who));
        if both && self.eat_any(&["the roll is tied", "the roll is the same", "it is a tie", "you tie"]) {
            return Some(Condition::Compare(
                roll_of(Who::You),
                Comparison::Equal,
                roll_of(Who::Enemy),
            ));
        }
        if both && let Some(who) = self.before(Self::possessive, "die? roll|result is|was") {
            let comparison = self.more_or_less()?;
            if self.eat("than") {
                require(
                    self.pick(&[("yours", Who::You)])
                        .or_else(|| self.before(Self::possessive, "roll?"))?
                        != who,
                )?;
            }
            return Some(Condition::Compare(roll_of(who), comparison, roll_of(who.other())));
        }
        if self.eat("the|that|this die? roll|result is|was") {
            let negated = self.eat("not");
            let rolled = Amount::of(self.rolled()?);
            return Some(self.range_of(&rolled)?.negated_if(negated));
        }
        let who = self.before(Self::player, "roll|rolled")?;
        if both {
            let beats_other = self.attempt(|p| {
                let comparison = p.more_or_less()?;
                require(!p.eat("than") || p.player()? != who && !p.next_is("'s"))?;
                Some(comparison)
            });
            return match beats_other {
                Some(comparison) => Some(Condition::Compare(roll_of(who), comparison, roll_of(who.other()))),
                None => self.range_of(&roll_of(who)),
            };
        }
        self.rolled_by(Some(who))?;
        let is_made = match who {
            Who::You => self.context.you_rolled || self.context.has_test,
            Who::Enemy => self.context.enemy_rolled,
        };
        if !is_made && self.context.modified_roll.is_none() && !self.reacts_to_roll() {
            require(self.word_before(1) == "roll" && !self.context.in_static)?;
            self.note_roll(who);
            self.context.implied_roll = Some(who);
        }
        let rolled = Amount::of(self.rolled()?);
        let condition = self.range_of(&rolled)?;
        self.eat_any(&[
            "when|while using this unit|asset|card? 's? ability",
            "for|with|on this ability|roll|test",
        ]);
        Some(condition)
    }

    /// Reads words such as `If that card's die number is:`, which makes the rows that follow compare it.
    pub(super) fn table_heading(&mut self) -> Option<()> {
        let value = self.after("if", Self::value_without_roll)?;
        self.need("is|was :")?;
        self.context.table_of = Some(value);
        self.context.before_table = None;
        Some(())
    }

    /// The start of one outcome of a table: `On a 5 or 6`, `1-3`.
    pub(super) fn row(&mut self) -> Option<Condition> {
        let introduced = self.eat("on a? roll|result? of?");
        require(introduced || self.peek()?.number.is_some() || self.next_is("odd|even"))?;
        let value = match self.context.table_of.clone() {
            Some(value) => value,
            None if introduced || self.has_rolled() || self.context.has_test => Amount::of(self.rolled()?),
            None => return None,
        };
        let range = self.range_of(&value)?;
        require(introduced || self.next_is(":|=|-"))?;
        Some(range)
    }

    pub(super) fn range_of(&mut self, value: &Amount) -> Option<Condition> {
        let is = |comparison, bound| Condition::Compare(value.clone(), comparison, bound);
        if let Some(faces) = self.pick(&[("a? odd number?", [1, 3, 5]), ("a? even number?", [2, 4, 6])]) {
            return Some(Condition::Any(
                faces.map(|face| is(Comparison::Equal, Amount::fixed(face))).into(),
            ));
        }
        let ranges = self.separated(&[",? or", ","], |p| {
            let follows_comma = p.word_before(1) == ",";
            if p.tokens.get(p.at + 1).is_some_and(|next| next.number.is_some()) {
                p.eat("a");
            }
            require(!follows_comma || p.peek()?.number.is_some())?;
            if let Some((low, high)) = p.attempt(|p| Some((p.number()?, p.after("-|to|through", Self::number)?))) {
                let from = is(Comparison::AtLeast, Amount::fixed(low));
                return Some(Condition::All(vec![from, is(Comparison::AtMost, Amount::fixed(high))]));
            }
            let (comparison, bound) = p.comparison()?;
            // In "On a 6, one of your units…" the second number starts the effect.
            require(!follows_comma || !p.next_is("of") && !p.sees(|p| p.phrase(&mut None)))?;
            Some(Condition::All(vec![is(comparison, bound)]))
        })?;
        Some(Condition::Any(ranges))
    }

    /// Whether the ability has just one kind of roll. A bonus is added to each of your rolls for it, so there must be
    /// no doubt which is meant.
    fn has_one_roll(&self) -> bool {
        self.context.modified_roll.is_none() && self.context.has_test != self.context.you_rolled
    }

    /// The end of `Roll and add this unit's speed`.
    pub(super) fn added_to_roll(&mut self) -> Option<Amount> {
        require(self.has_one_roll() && cursor::is_among(self.word_before(1), "roll|d6|die"))?;
        let subtracts = self.pick(&[(",? and? add|adding", false), (",? and? subtract|subtracting", true)])?;
        let amount = self.value_without_roll()?;
        self.eat("to|from the roll|result");
        let amount = self.scaled(amount)?;
        Some(if subtracts { amount.negated() } else { amount })
    }

    /// Reads words such as `You get +1 to this roll for each of your assets`.
    pub(super) fn roll_bonus(&mut self) -> Option<Amount> {
        require(self.has_one_roll())?;
        let amount = self.first(&[
            |p| {
                p.after("you? get?", |p| {
                    p.before(Self::signed, "to|on this|the|that|your roll|test")
                })
            },
            |p| p.after("this|the|that roll|test get", Self::signed),
            |p| p.after("add", |p| p.before(Self::value, "to this|the|that|your roll|test")),
            |p| {
                let count = p.after("add", Self::count)?;
                require(p.next_is("for each"))?;
                Some(count)
            },
            |p| {
                p.after("subtract", |p| {
                    p.before(Self::value, "from this|the|that|your roll|test")
                })
                .map(Amount::negated)
            },
        ])?;
        require(amount.of != Quantity::D6)?;
        self.scaled(amount)
    }
}
