//! Describes a whole ability: its timing, then its costs, its effects and its restrictions.

use super::{
    Describer,
    cards::{Quantifier, noun_of},
    mentions::Name,
    period_name,
};
use crate::{language::tree::*, text::capitalized};

impl Describer<'_> {
    pub(super) fn ability(&mut self, ability: &Ability) -> String {
        let sentences = match ability {
            Ability::Keyword(LabelId::UNIQUE) => vec!["unique: only one copy can be at a sector".to_owned()],
            Ability::Keyword(LabelId::COUNTERATTACK) => {
                vec!["counterattack: when an attack damages this unit, it strikes back".to_owned()]
            }
            Ability::Keyword(keyword) => vec![format!("this card has the keyword {}", self.label(*keyword))],
            Ability::Static(ability) => self.static_ability(ability),
            Ability::Rule(StaticRule { rule, condition }) => {
                vec![format!("{}: {}", self.as_long_as(condition.as_ref()), self.rule(rule))]
            }
            Ability::Timed(ability) => self.timed(ability),
            Ability::StatX(x) => vec![format!(
                "each stat of this card that is printed as X is {}",
                self.value(x)
            )],
        };
        punctuated(&sentences)
    }

    /// An ability that a card is given, in quotation marks.
    pub(super) fn quoted(&self, ability: &Timed) -> String {
        format!("\"{}\"", punctuated(&Describer::new(self.reader).timed(ability)))
    }

    fn as_long_as(&self, condition: Option<&Condition>) -> String {
        match condition {
            Some(condition) => format!("while {}", self.condition(condition)),
            None => "always".to_owned(),
        }
    }

    fn static_ability(&mut self, ability: &Static) -> Vec<String> {
        let (subject, name) = match &ability.subject {
            Some(filter) => (
                self.cards(filter, &Quantifier::Each),
                format!("that {}", noun_of(filter, false)),
            ),
            None => ("this card".to_owned(), "this card".to_owned()),
        };
        self.mentions.set(Mention::SUBJECT, Name::one(name));
        self.changing = Some(Referent::Named(Mention::SUBJECT));
        let grants: Vec<&Grant> = ability.grants.iter().collect();
        let statement = self.granting(subject, false, &grants).stated();
        self.changing = None;

        let mut sentences = vec![match (&ability.condition, &ability.subject) {
            // The condition may speak of the card affected, which must be named first.
            (Some(condition), Some(_)) => format!("{statement}, as long as {}", self.condition(condition)),
            (condition, _) => format!("{}: {statement}", self.as_long_as(condition.as_ref())),
        }];
        if let Some(x) = &ability.x {
            sentences.push(format!("X is {}", self.value(x)));
        }
        sentences
    }

    fn timed(&mut self, ability: &Timed) -> Vec<String> {
        self.mentions.name_later_choices(ability);
        self.is_outside_fighting = matches!(ability.timing, Timing::SetUp | Timing::Event);
        let when = self.timing(&ability.timing);
        let costs: Vec<String> = ability.costs.iter().map(|cost| self.cost(cost)).collect();
        let mut on_failure = self.clone();
        let mut sentences = self.sentences(&ability.effects);
        if costs.is_empty() {
            sentences[0] = format!("{when}: {}", sentences[0]);
        } else {
            sentences[0] = format!("effect: {}", sentences[0]);
            sentences.splice(..0, [when, format!("cost: {}", costs.join(", then "))]);
        }
        if !ability.on_failure.is_empty() {
            sentences.push(format!(
                "if the test fails, instead: {}",
                on_failure.phrase(&ability.on_failure)
            ));
        }
        sentences.extend(self.restrictions(ability));
        sentences
    }

    fn timing(&mut self, timing: &Timing) -> String {
        match timing {
            Timing::BattleAction => "as your battle action".to_owned(),
            Timing::Tactic => "as a tactic".to_owned(),
            Timing::SpecialAssault => "as this unit's special assault".to_owned(),
            Timing::Event => "at the end of the battle, automatically".to_owned(),
            Timing::SetUp => "when you set up your army, automatically".to_owned(),
            Timing::Reaction {
                trigger,
                optional: true,
            } => format!("as a reaction, when {}", self.trigger(trigger)),
            Timing::Reaction {
                trigger,
                optional: false,
            } => format!("automatically, when {}", self.trigger(trigger)),
            Timing::Modifier(roll) => {
                self.is_modifier = true;
                self.is_before_roll = roll.before;
                format!(
                    "as a modifier, {} {}",
                    if roll.before { "before" } else { "after" },
                    self.roll_kind(roll)
                )
            }
        }
    }

    fn cost(&mut self, cost: &Cost) -> String {
        match cost {
            Cost::Test(needed) => {
                format!(
                    "pass a test by rolling {}",
                    self.compared_amount(Comparison::AtLeast, needed)
                )
            }
            Cost::Pay(effect) => self.enclosed(std::slice::from_ref(effect)),
        }
    }

    fn restrictions(&self, ability: &Timed) -> Vec<String> {
        let mut sentences = Vec::new();
        match &ability.x {
            X::Unused => {}
            X::Free => sentences.push("you choose X, from 1 to 6".to_owned()),
            X::Defined(x) => sentences.push(format!("X is {}", self.value(x))),
        }
        if let Some(bonus) = &ability.roll_bonus {
            sentences.push(self.adjustment(bonus, "each roll that you make for this ability"));
        }
        for condition in &ability.requires {
            sentences.push(format!("this ability works only if {}", self.condition(condition)));
        }
        match ability.frequency {
            Frequency::Usual => {}
            Frequency::Unlimited => sentences.push("it can be used any number of times".to_owned()),
            Frequency::OncePer(period) => sentences.push(format!("it can be used once in a {}", period_name(period))),
        }
        if ability.for_either_player {
            sentences.push("either player may use it, and \"you\" is whoever does".to_owned());
        }
        sentences
    }
}

fn punctuated(sentences: &[String]) -> String {
    let finished = |sentence: &String| {
        let stop = if sentence.ends_with(".\"") { "" } else { "." };
        capitalized(sentence) + stop
    };
    sentences.iter().map(finished).collect::<Vec<_>>().join(" ")
}
