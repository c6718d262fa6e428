//! Parses abilities with a timing: the abbreviation, the costs, and the sentences after the colon.

use super::{
    draft::{Clause, Draft},
    *,
};

/// The timing that an ability's opening words give it, such as "BA:" or "When you set up your army".
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Head {
    BattleAction,
    Tactic,
    Reaction,
    Modifier,
    SpecialAssault,
    Event,
    SetUp,
    /// "When…" with no abbreviation.
    Triggered,
}

pub(super) const HEADS: [(&str, Head); 7] = [
    ("ba", Head::BattleAction),
    ("t|tactic", Head::Tactic),
    ("r|reaction", Head::Reaction),
    ("m|modifier", Head::Modifier),
    ("a", Head::SpecialAssault),
    ("special assault", Head::SpecialAssault),
    ("e|event", Head::Event),
];

const SET_UP: &str = "when you setup your army";

impl Cursor<'_, '_> {
    pub(super) fn timed(&mut self) -> Option<Timed> {
        let start = self.at;
        let mut draft = Draft::default();
        let head = self.head(&mut draft)?;
        if self.place == Place::Command && matches!(head, Head::SpecialAssault | Head::SetUp | Head::Triggered) {
            return self.refuse(start, COMMAND_LINE);
        }
        if self.on_sector && head == Head::SpecialAssault {
            return self.refuse(start, "only a unit can have a special assault");
        }
        loop {
            let sentence_start = self.at;
            for clause in self.attempt(|p| p.sentence(head))? {
                if let Err(reason) = draft.take(clause) {
                    return self.refuse(sentence_start, reason);
                }
            }
            if self.ability_ends(head, &draft) {
                return match draft.finish(head, &self.context) {
                    Ok(timed) => Some(timed),
                    Err(reason) => self.refuse(start, reason),
                };
            }
        }
    }

    pub(super) fn head(&mut self, draft: &mut Draft) -> Option<Head> {
        let automatic = [
            ("when|after you setup your? army? ,|:?", Head::SetUp),
            ("when|while|after setting up your army ,|:?", Head::SetUp),
            ("during|at setup ,|:", Head::SetUp),
            ("at the start|beginning of the|this|a|each? battle ,|:?", Head::SetUp),
            ("at the end of the|this|a|each? battle ,|:?", Head::Event),
        ];
        let head = match self.pick(&automatic) {
            Some(head) => head,
            None if self.next_is("this unit|asset|card begin|start the|each battle") => Head::SetUp,
            None if self.at_head() => self.abbreviation_and_costs(draft)?,
            None if self.sentence_ends_in_set_up() => Head::SetUp,
            None => {
                draft.requires.extend(self.after("while|if", |p| {
                    let condition = p.before(Self::condition, ",?")?;
                    require(p.next_is("after|when"))?;
                    Some(condition)
                }));
                draft.event = Some(self.attempt(Self::damage_event).or_else(|| self.event())?);
                self.eat(",|:");
                Head::Triggered
            }
        };
        self.context.automatic = matches!(head, Head::Event | Head::SetUp);
        Some(head)
    }

    fn sentence_ends_in_set_up(&self) -> bool {
        let sentence: Vec<&str> = self.tokens[self.at..]
            .iter()
            .map(|token| token.stem.as_str())
            .take_while(|word| *word != ".")
            .collect();
        let ending: Vec<&str> = SET_UP.split(' ').collect();
        sentence.ends_with(&ending)
    }

    fn abbreviation_and_costs(&mut self, draft: &mut Draft) -> Option<Head> {
        let head = self.pick(&HEADS)?;
        if head == Head::Modifier {
            self.context.modified_roll = Some(RollFilter::default());
        }
        while !self.eat(",? :") {
            self.eat(",? and?");
            if head == Head::Reaction && draft.event.is_none() && self.next_is("when|after") {
                draft.event = Some(self.event()?);
            } else {
                let what = "a cost, such as \"Lock this unit\" or \"(4+)\", or a colon";
                draft.costs.extend(self.expect(what, Self::costs)?);
            }
        }
        self.context.mentions.recall_event();
        // A d6 in a cost is not "the roll" of the sentences that follow a test.
        self.context.you_rolled &= !self.context.has_test;
        Some(head)
    }

    /// Reads a test, or the payments that one verb introduces.
    fn costs(&mut self) -> Option<Vec<Cost>> {
        if self.eat("(") {
            let Some(needed) = self.before(Self::count, "+ )") else {
                return self.before(Self::costs, ")");
            };
            require(needed.of != Quantity::D6)?;
            self.context.has_test = true;
            return Some(vec![Cost::Test(needed)]);
        }
        let start = self.at;
        let effects = self.action()?;
        Some(self.as_payment(effects, start)?.into_iter().map(Cost::Pay).collect())
    }

    pub(super) fn sentence(&mut self, head: Head) -> Option<Vec<Clause>> {
        let frequency = self.attempt(|p| {
            let frequency = p.before(Self::frequency, ",|:")?;
            require(!p.sees(Self::further_restriction))?;
            Some(frequency)
        });
        let mut clauses = self.attempt(|p| p.when_played(head)).unwrap_or_default();
        let is_announced = !clauses.is_empty();
        let is_all_limits = is_announced && self.sees(Self::further_restriction);
        if !is_all_limits && (!is_announced || self.eat(",|:") || !self.sees(Self::full_stop)) {
            clauses.push(self.expect("an effect, such as \"Draw 1 card\"", Self::clause)?);
        }
        if head == Head::Reaction && self.context.event.is_empty() && self.next_is("when|after") {
            clauses.push(Clause::Event(self.event()?));
        }
        clauses.extend(frequency);
        // Effects always do as much as they can, and you always go first.
        self.eat_any(&[
            ",? if able|possible",
            ",? if you|they can",
            "( if able|possible )",
            ",? starting with you",
        ]);
        if head == Head::SetUp {
            self.eat(SET_UP);
        }
        clauses.extend(self.attempt(Self::added_to_roll).map(Clause::RollBonus));
        clauses.extend(self.after(",? where", Self::x_definition).map(Clause::X));
        while let Some(restriction) = self.further_restriction() {
            clauses.push(restriction);
        }
        self.full_stop()?;
        Some(clauses)
    }

    /// When the ability is played: `While this asset is locked, after an enemy unit charges`.
    fn when_played(&mut self, head: Head) -> Option<Vec<Clause>> {
        self.eat("only? play|use|playable|played this? card|ability|reaction|modifier? only?");
        if let Some(moment) = self.attempt(|p| p.moment(head)) {
            return Some(vec![moment]);
        }
        let is_while = self.pick(&[("while", true), ("if", false)])?;
        self.attempt(Self::own_position);
        let mut clauses = vec![Clause::Requires(self.condition()?)];
        match self.after(",? and?", |p| p.moment(head)) {
            Some(moment) => clauses.push(moment),
            None => require(is_while)?,
        }
        Some(clauses)
    }

    fn moment(&mut self, head: Head) -> Option<Clause> {
        match head {
            Head::Reaction if self.context.event.is_empty() => {
                if let Some(event) = self.attempt(Self::event_implied_by_block) {
                    return Some(Clause::Event(event));
                }
                let is_condition = self.next_is("if");
                let event = self.attempt(Self::damage_event).or_else(|| self.event())?;
                // In "If this asset is locked, after…" the event is still to come.
                let mut rest = self.tokens[self.at..].iter().take_while(|token| token.stem != ":");
                require(!is_condition || !rest.any(|token| matches!(token.stem.as_str(), "after" | "when")))?;
                Some(Clause::Event(event))
            }
            Head::Modifier => {
                self.roll_timing()?;
                let is_made = self.context.modified_roll.is_some_and(|roll| !roll.before);
                if is_made && self.word_before(1) == "roll" && self.next_is("a? 1|2|3|4|5|6") {
                    return self.range_of(&Amount::of(Quantity::ModifiedRoll)).map(Clause::Requires);
                }
                Some(Clause::Nothing)
            }
            _ => None,
        }
    }

    fn clause(&mut self) -> Option<Clause> {
        self.first(&[
            Self::restriction,
            Self::bracketed_restriction,
            Self::tie_break,
            Self::payment_to_prevent,
            |p| p.x_definition().map(Clause::X),
            |p| p.roll_bonus().map(Clause::RollBonus),
            Self::outcome_of_test,
            |p| {
                let is_optional = p.pick(&[
                    ("your enemy then? may then?", true),
                    ("your enemy then? must? then?", false),
                ])?;
                p.need("do the same")?;
                Some(Clause::EnemyToo { is_optional })
            },
            |p| {
                p.need_any(&[
                    "otherwise ,?",
                    "if not ,",
                    "if you|they roll|rolled anything else ,?",
                    "on any other roll|result|number ,?",
                ])?;
                p.effects().map(Clause::Otherwise)
            },
            |p| {
                let leads = p.eat("instead ,?");
                let effects = p.effects()?;
                let trails = p.eat_any(&[
                    "instead of destroying|discarding it",
                    "instead of being destroyed|discarded",
                    "instead of the|your discard pile",
                    "instead",
                ]);
                Some(if leads || trails {
                    Clause::Instead(effects)
                } else {
                    Clause::Effects(effects)
                })
            },
        ])
    }

    /// Reads words such as `If there is a tie, you choose`, which is how "the unit with the highest speed" is read
    /// anyway.
    fn tie_break(&mut self) -> Option<Clause> {
        let latest = self.context.mentions.latest_first().next()?;
        let is_extreme = matches!(
            latest.filter.qualities.last(),
            Some(Quality::Highest(_) | Quality::Lowest(_))
        );
        require(is_extreme && !latest.plural && self.context.they.is_none())?;
        self.need_any(&["if there is a tie", "in the? case|event of a tie", "if tied"])?;
        self.need(",? you choose|decide")?;
        Some(Clause::Nothing)
    }

    /// Reads words such as `Your enemy may discard 2 cards to prevent this`.
    fn payment_to_prevent(&mut self) -> Option<Clause> {
        let payer = self.before(Self::player, "may|can")?;
        let start = self.at;
        let deeds = self.player_effects(&[payer], true, true)?;
        self.need("to prevent|cancel|negate|stop this effect?")?;
        Some(Clause::PaymentToPrevent {
            payer,
            payment: self.as_payment(deeds, start)?,
        })
    }

    /// Reads words such as `If you fail this test, destroy this unit`.
    fn outcome_of_test(&mut self) -> Option<Clause> {
        require(self.context.has_test)?;
        let passes = self.pick(&[
            ("if you fail this|the test|roll", false),
            ("if this|the test fail", false),
            ("if this|the test is failed", false),
            ("if you pass|succeed in|at? this|the test|roll", true),
            ("if this|the test pass|succeed", true),
            ("if this|the test is passed|successful", true),
            ("if you fail", false),
            ("if you pass|succeed", true),
        ])?;
        // In a modifier, "the test" is the one that is modified.
        require(
            self.context.modified_roll.is_none() || self.word_before(2) == "this" || self.word_before(3) == "this",
        )?;
        let effects = self.after(",?", Self::effects)?;
        if passes {
            return Some(Clause::Effects(effects));
        }
        self.eat("instead");
        Some(Clause::OnFailure(effects))
    }
}
