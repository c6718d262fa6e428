//! Parses the words that join effects: and, then, or, if, unless, may, to, otherwise.

use super::{
    inspect::Contents,
    reshape::{either, lift_choices, narrow},
    *,
};

impl Cursor<'_, '_> {
    /// A sentence's worth of effects.
    pub(super) fn effects(&mut self) -> Effects {
        self.eat("then ,?");
        self.attempt(Self::table_heading);
        let led = self.first(&[
            Self::table_row,
            Self::led_by_condition,
            Self::led_by_delay,
            Self::led_by_multiplier,
        ]);
        if led.is_some() {
            return led;
        }
        let mut effects = self.attempt(Self::led_by_cards).or_else(|| self.conditional())?;
        let after_roll = matches!(effects.last(), Some(Effect::Roll(_) | Effect::ForEach { .. }));
        let mut rest = self.after(",? and? then", Self::effects);
        if rest.is_none() && after_roll {
            rest = self.after(":|,|and|-", Self::effects);
        }
        if rest.is_none() && self.next_is(",? and if") {
            rest = self.after(",? and", Self::effects);
        }
        effects.extend(rest.unwrap_or_default());
        Some(effects)
    }

    /// Reads words such as `On a 5 or 6, draw 1 card`.
    fn table_row(&mut self) -> Effects {
        let condition = self.row()?;
        let mentions = &self.context.mentions;
        let before = self
            .context
            .before_table
            .get_or_insert_with(|| mentions.clone())
            .clone();
        self.option(&before, |p| p.consequences(condition))
    }

    fn led_by_condition(&mut self) -> Effects {
        let unless = self.pick(&[("if", false), ("unless", true)])?;
        let condition = self.condition()?.negated_if(unless);
        let mut effects = self.take_prerequisites();
        effects.extend(self.consequences(condition)?);
        Some(effects)
    }

    /// The choices and the roll that the condition just read depends on.
    fn take_prerequisites(&mut self) -> Vec<Effect> {
        let roll = self.context.implied_roll.take().map(Effect::Roll);
        self.after_pending_choices(roll.into_iter().collect())
    }

    fn consequences(&mut self, condition: Condition) -> Effects {
        self.eat(",|:|=|-? then?");
        let then = self.effects()?;
        let mut effects = vec![Effect::If {
            condition,
            then,
            otherwise: self.otherwise(),
        }];
        effects.extend(self.after(", and?", Self::table_row).unwrap_or_default());
        Some(effects)
    }

    /// Reads words such as `At the end of this BA, destroy it`.
    fn led_by_delay(&mut self) -> Effects {
        let delay = self.before(Self::delay, ",?")?;
        Some(reshape::delayed(delay, self.effects()?))
    }

    /// Reads words such as `For each of your assets, draw 1 card`.
    fn led_by_multiplier(&mut self) -> Effects {
        let multiplier = self.after("for each|every of?", |p| p.before(Self::countable, ",?"))?;
        let start = self.at;
        self.context.multiplier = Some(multiplier);
        let effects = self.action()?;
        let is_plain = effects.len() == 1 && !self.next_is(",|and|or|then") && !self.has_read(start, "it|its|that");
        require(self.context.multiplier.is_none() && is_plain)?;
        Some(effects)
    }

    fn otherwise(&mut self) -> Vec<Effect> {
        self.after(",? otherwise ,?", Self::effects).unwrap_or_default()
    }

    /// Effects with any "if" or "unless" that trails them.
    fn conditional(&mut self) -> Effects {
        let start = self.at;
        self.context.effects_set_off = None;
        let mut then = self.alternatives()?;
        let kept = then
            .len()
            .saturating_sub(self.context.effects_set_off.take().unwrap_or(then.len()));
        let end = self.at;
        let mut effects: Vec<Effect> = then.drain(..kept).collect();
        // The condition may look at the roll or the card that its own sentence brings up.
        while matches!(then.first(), Some(Effect::Roll(_) | Effect::Choose(_))) {
            effects.push(then.remove(0));
        }
        let governed = if let Some(condition) = self.attempt(Self::trailing_condition) {
            self.remark_on_scope_of_if(&then, start, end);
            self.under_condition(then, condition, start..end)?
        } else if let Some(averted) = self.after(",? unless", |p| p.unless_paid(&then)) {
            averted
        } else {
            then
        };
        effects.extend(governed);
        Some(effects)
    }

    fn trailing_condition(&mut self) -> Option<Condition> {
        if let Some(sector) = self.attempt(Self::about_sector) {
            return Some(sector);
        }
        if self.next_is("when shooting|assaulting|attacking|blocking|defending|counterattacking|being") {
            let condition = self.after("when", Self::condition)?;
            // "When shooting with this unit" is an event.
            require(!self.next_is("with"))?;
            return Some(condition);
        }
        let unless = self.pick(&[
            (",? only? if", false),
            (",? but only if", false),
            ("while", false),
            (",? unless", true),
        ])?;
        Some(self.condition()?.negated_if(unless))
    }

    /// Warns the player where an "if" follows two separate effects, and so could apply to both or only to the last.
    fn remark_on_scope_of_if(&mut self, then: &[Effect], start: usize, end: usize) {
        let subjects: Vec<_> = then
            .iter()
            .map(|effect| effect.target().map(Target::referent))
            .collect();
        if subjects.windows(2).any(|pair| pair[0] != pair[1] || pair[0].is_none()) {
            self.remark_other_reading(format!(
                "\"{}\" was taken to govern all of \"{}\". It could govern only the last part, as it would after a comma.",
                self.typed(end),
                self.typed_as(&self.tokens[start..end])
            ));
        }
    }

    fn under_condition(
        &mut self,
        mut then: Vec<Effect>,
        condition: Condition,
        words: std::ops::Range<usize>,
    ) -> Effects {
        let mut effects = Vec::new();
        let contents = Contents::of_condition(&condition);
        let own = contents
            .mentions()
            .find_map(|card| Some((card, then.iter().position(|effect| inspect::introduces(effect, card))?)));
        if let Some((card, place)) = own {
            let is_one = |choice: &Choice| choice.count == Amount::fixed(1);
            if matches!(&then[place], Effect::Change(Target::Chosen(choice, _), _) if is_one(choice)) {
                effects.extend(then.drain(..place));
                effects.extend(lift_choices(&mut then[..1], is_one));
            } else if narrow(&mut then, card, &condition) {
                return Some(then);
            } else {
                return self.refuse(words.start, "describe the cards instead, as in \"all charging units\"");
            }
        } else if self.context.implied_roll.is_some() {
            effects.extend(lift_choices(&mut then, |choice| choice.filter.zone == Zone::Play));
        }
        effects.extend(self.take_prerequisites());
        // In "+1 armor, or +2 armor if it is a vehicle" the condition makes the choice.
        let has_comma_before_or = self.tokens[words]
            .windows(2)
            .any(|pair| pair[0].stem == "," && pair[1].stem == "or");
        let (then, otherwise) = match then.as_slice() {
            [Effect::Either(_, first, second)]
                if has_comma_before_or
                    && second
                        .first()
                        .is_some_and(|effect| !matches!(effect, Effect::Either(..))) =>
            {
                (second.clone(), first.clone())
            }
            _ => (then, self.otherwise()),
        };
        effects.push(Effect::If {
            condition,
            then,
            otherwise,
        });
        Some(effects)
    }

    /// Reads words such as `your enemy discards a card`, a payment that prevents `then`.
    fn unless_paid(&mut self, then: &[Effect]) -> Effects {
        let mut then = then.to_vec();
        // The payer must know which card is at stake.
        let mut effects = lift_choices(&mut then, |choice| choice.filter.zone == Zone::Play);
        let bare = self.next_is("you|they");
        let subject = self.subject()?;
        let before = self.context.mentions.clone();
        effects.extend(self.for_subject(subject, |p, players| {
            let &[payer] = players else { return None };
            let start = p.at;
            let deeds = p.player_effects(players, bare, true)?;
            Some(vec![Effect::Unless {
                payer,
                payment: p.as_payment(deeds, start)?,
                then: then.clone(),
            }])
        })?);
        self.context.mentions.forget_since(&before);
        Some(effects)
    }

    fn alternatives(&mut self) -> Effects {
        let is_list = self.eat("choose 1 :|-");
        self.eat("either");
        let before = self.context.mentions.clone();
        let joint = if is_list { ",|;? or" } else { ",? or" };
        let options = self.separated(&[joint], |p| p.option(&before, Self::sequence))?;
        require(!is_list || options.len() > 1)?;
        if options.len() > 1 {
            self.context.effects_set_off = None;
        }
        Some(either(Who::You, options))
    }

    /// Effects joined by "and", with any "you may" before them.
    fn sequence(&mut self) -> Effects {
        let optional = !self.sees(Self::block_permission) && self.eat("you may then|also?");
        let mut effects = self.action_or_payment()?;
        loop {
            let joint = self.at;
            let earlier = self.context.effects_set_off.take();
            let further = |p: &mut Self| {
                if p.next_is("you may") {
                    p.sequence()
                } else {
                    p.action_or_payment()
                }
            };
            let Some(more) = self.after(",? and", further).or_else(|| self.after(",", further)) else {
                self.context.effects_set_off = earlier;
                break;
            };
            if self.context.effects_set_off.is_none() {
                self.count_effects_after_joint(joint, earlier, more.len());
            }
            effects.extend(more);
        }
        if optional {
            self.context.effects_set_off = None;
            return Some(vec![Effect::Either(Who::You, effects, Vec::new())]);
        }
        Some(effects)
    }

    /// Updates the count of effects since the last ", and" or "then", once `added` more have followed the word at
    /// `joint`.
    pub(super) fn count_effects_after_joint(&mut self, joint: usize, earlier: Option<usize>, added: usize) {
        let sets_off = matches!(
            (self.word(joint), self.word(joint + 1)),
            (",", "and" | "then") | ("then", _) | ("and", "then")
        );
        self.context.effects_set_off = if sets_off {
            Some(added)
        } else {
            earlier.map(|count| count + added)
        };
    }

    /// One action, or one that pays for another: `lock one of your units to rally another`.
    fn action_or_payment(&mut self) -> Effects {
        let start = self.at;
        let effects = self.action()?;
        if !self.sees(|p| p.after("in? order? to", Self::action)) {
            return Some(effects);
        }
        let with_payment = self.attempt(|p| {
            let mut payment = p.as_payment(effects.clone(), start)?;
            let condition = Condition::Did(u8::try_from(payment.len()).ok()?);
            let then = p.after("in? order? to", Self::sequence)?;
            p.context.effects_set_off = None;
            payment.push(Effect::If {
                condition,
                then,
                otherwise: Vec::new(),
            });
            Some(payment)
        });
        Some(with_payment.unwrap_or(effects))
    }

    /// Checks that the effects read since `start` can be a payment. Their cards are the payer's, unless "any" is said.
    pub(super) fn as_payment(&mut self, mut effects: Vec<Effect>, start: usize) -> Effects {
        let mut words = self.tokens[start..self.at].windows(2);
        let says_any = words.any(|pair| pair[0].stem == "any" && pair[1].stem != "number");
        for effect in &mut effects {
            match effect {
                Effect::Change(_, Change::Grant(..)) => return self.refuse(start, "a bonus cannot be a cost"),
                Effect::Change(Target::Chosen(choice, mention), _)
                | Effect::Choose(Target::Chosen(choice, mention)) => {
                    if !says_any && !matches!(choice.filter.zone, Zone::Among(_)) {
                        let owner = *choice.filter.owner.get_or_insert(choice.chooser);
                        self.context.mentions.get_mut(Referent::Named(*mention))?.filter.owner = Some(owner);
                    }
                }
                Effect::Change(..)
                | Effect::DiscardAtRandom(..)
                | Effect::DiscardFromDeck(..)
                | Effect::ShowHand(_)
                | Effect::SkipActions(..)
                | Effect::Flags(..)
                | Effect::Draw(..) => {}
                _ => return self.refuse(start, "this cannot be a cost"),
            }
        }
        if effects.iter().all(|effect| matches!(effect, Effect::Choose(_))) {
            return self.refuse(start, "this cannot be a cost");
        }
        Some(effects)
    }
}
