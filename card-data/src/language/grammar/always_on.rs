//! Parses abilities that are never played: keywords, static abilities, and the value of a stat that is printed as X.

use super::{
    inspect::Contents,
    mention::{MentionedCards, Source},
    *,
};

const WHILE: [&str; 2] = ["while|if|when", "as|so long as"];

impl Cursor<'_, '_> {
    pub(super) fn always_on(&mut self) -> Option<Ability> {
        self.first(&[Self::keyword_ability, Self::stat_x, Self::static_ability])
    }

    pub(super) fn keyword_ability(&mut self) -> Option<Ability> {
        let keyword = self.pick(&[("unique", LabelId::UNIQUE), ("counterattack", LabelId::COUNTERATTACK)])?;
        self.attempt(Self::reminder);
        let runs_on = self.eat_any(&[",", "and", "/"]) || self.next_is("unique|counterattack|+");
        let closed = self.word_before(1) == ")";
        require(runs_on || self.full_stop().is_some() || closed)?;
        Some(Ability::Keyword(keyword))
    }

    /// A keyword's rule, repeated in brackets as a sentence.
    fn reminder(&mut self) -> Option<()> {
        self.need(".? ( this|when|you|if")?;
        let length = self.tokens[self.at..].iter().position(|token| token.stem == ")")?;
        self.at += length + 1;
        require(self.word_before(2) == ".")
    }

    fn stat_x(&mut self) -> Option<Ability> {
        self.context.in_static = true;
        let amount = self.x_definition()?;
        require(!self.on_sector)?;
        self.full_stop()?;
        Some(Ability::StatX(amount))
    }

    fn static_ability(&mut self) -> Option<Ability> {
        let start = self.at;
        self.context.in_static = true;
        // A static ability works only while its card is here anyway.
        if !self.on_sector {
            self.eat_any(&[
                "while this unit|asset|card is at this sector|battle ,",
                "while this unit|asset|ship|card is in play ,",
            ]);
        }
        self.context.after_while = self.next_is("while") || self.next_is("as|so long as");
        let leading = WHILE.iter().find_map(|words| self.after(words, Self::condition));
        let leading = leading.or_else(|| self.attempt(Self::about_sector));
        if leading.is_some() {
            self.eat(",");
        }
        if let Some(rule) = self.attempt(|p| p.static_rule(leading.clone())) {
            return Some(Ability::Rule(rule));
        }
        if leading.is_none()
            && let Some(ability) = self.attempt(Self::allowed_only_if)
        {
            return Some(Ability::Static(ability));
        }
        let (target, grants) = self
            .attempt(Self::inverted_grants)
            .or_else(|| self.cards_and_grants(start))?;
        let mut subject = match target {
            Target::Known(Referent::This) => None,
            Target::All(filter, _) if filter.zone == Zone::Play => Some(filter),
            _ => return self.refuse(start, "an ability that makes a choice needs a timing, such as \"T:\""),
        };
        let condition = self.static_condition(leading);
        let mut x = None;
        if self.context.uses_x {
            x = self.after(",? where|.", Self::x_definition);
            if x.is_none() {
                self.full_stop()?;
                return self.refuse(start, "a static ability must say what X is");
            }
        }
        self.end_of_static(start)?;
        if let Some(exempt) = self.attempt(Self::exemption) {
            subject.as_mut()?.qualities.push(exempt.negated());
            self.end_of_static(start)?;
        }
        Some(Ability::Static(Static {
            subject,
            grants,
            condition,
            x,
        }))
    }

    /// Reads words such as `This unit may only shoot if you have a ship`.
    fn allowed_only_if(&mut self) -> Option<Static> {
        let start = self.at;
        self.need("this unit may|can")?;
        self.this(start)?;
        let leads = self.eat("only");
        let bans = self.banned_deeds()?;
        self.need(if leads { "if|while|when" } else { "only if|while|when" })?;
        let condition = self.condition()?.negated_if(true);
        require(!self.context.uses_x)?;
        self.end_of_static(start)?;
        Some(Static {
            subject: None,
            grants: vec![Grant::Forbid(bans)],
            condition: Some(condition),
            x: None,
        })
    }

    fn cards_and_grants(&mut self, start: usize) -> stat::Granted {
        let is_own = self.next_is("+|-|cannot|may|counterattack");
        let target = if is_own {
            Target::Known(self.this(start)?)
        } else {
            self.attempt(Self::target).or_else(|| self.every_such_card())?
        };
        let first = if is_own { Self::further_grant } else { Self::predicate };
        let grants = self.for_cards(&target, |p| p.grants(first))?;
        Some((target, grants))
    }

    /// Reads words such as `Infantry unit`, with no word for how many. A static ability makes no choice, so it means
    /// them all.
    fn every_such_card(&mut self) -> Option<Target> {
        let start = self.at;
        let filter = self.after("a?", |p| p.filter(Zone::Play))?;
        require(self.next_is("cannot"))?;
        let mentioned = MentionedCards::new(
            Referent::Named(Mention::SUBJECT),
            Source::Description,
            filter.clone(),
            start..self.at,
        );
        self.context.mentions.note(mentioned);
        Some(Target::All(filter, Mention::SUBJECT))
    }

    fn static_rule(&mut self, leading: Option<Condition>) -> Option<StaticRule> {
        let start = self.at;
        let rule = self.rule()?;
        let mut condition = self.static_condition(leading);
        // A rule affects no card, so "while ready" speaks of the card that has it.
        if condition
            .as_ref()
            .is_some_and(|condition| Contents::of_condition(condition).has(Mention::SUBJECT))
        {
            let Some(Condition::Is(_, state)) = condition else {
                return None;
            };
            condition = Some(Condition::Is(self.this(start)?, state));
        }
        require(!self.context.uses_x)?;
        self.end_of_static(start)?;
        Some(StaticRule { rule, condition })
    }

    /// Any condition that trails the sentence, together with the one that led it.
    fn static_condition(&mut self, leading: Option<Condition>) -> Option<Condition> {
        let trailing = self.attempt(|p| {
            let unless = p.eat(",? unless");
            require(unless || p.eat_any(&WHILE) || p.eat(", while|if") || p.next_is("during|at|in"))?;
            Some(p.condition()?.negated_if(unless))
        });
        match (leading, trailing) {
            (Some(leading), Some(trailing)) => Some(Condition::All(vec![leading, trailing])),
            (leading, trailing) => leading.or(trailing),
        }
    }

    fn end_of_static(&mut self, start: usize) -> Option<()> {
        self.full_stop()?;
        if self.next_is("only|not playable") || self.next_is("once per") {
            return self.refuse(start, "an ability that is played needs a timing, such as \"T:\"");
        }
        Some(())
    }
}
