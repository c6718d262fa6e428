//! Describes lists of effects, and the effects that contain others: "if", "may", "unless", "for each".

use super::{
    Describer,
    cards::noun_of,
    clause::{Clause, Subject},
    mentions::Name,
    players::Players,
};
use crate::language::tree::*;

/// One step of a list of effects.
enum Step {
    Plain(Clause),
    /// An effect that contains others. Anything after it in the same sentence would seem to be part of it.
    Compound(String),
}

impl Describer<'_> {
    /// Describes the effects in one sentence or more. Each effect that contains others has a sentence of its own.
    pub(super) fn sentences(&mut self, effects: &[Effect]) -> Vec<String> {
        let mut sentences = Vec::new();
        let mut after_compound = false;
        for step in self.steps(effects) {
            let (words, is_compound) = match step {
                Step::Plain(clause) => (clause.stated(), false),
                Step::Compound(words) => (words, true),
            };
            let opening = if sentences.is_empty() || words.starts_with("if ") {
                ""
            } else if after_compound {
                "then, in any case, "
            } else {
                "then "
            };
            sentences.push(format!("{opening}{words}"));
            after_compound = is_compound;
        }
        if sentences.is_empty() {
            sentences.push("do nothing".to_owned());
        }
        sentences
    }

    /// The effects as the end of a sentence.
    pub(super) fn phrase(&mut self, effects: &[Effect]) -> String {
        let steps = self.steps(effects);
        joined(steps, false, Clause::stated)
    }

    /// The effects where more of the sentence follows.
    pub(super) fn enclosed(&mut self, effects: &[Effect]) -> String {
        let steps = self.steps(effects);
        joined(steps, true, Clause::stated)
    }

    /// The effects after "may" or "must".
    pub(super) fn decided_by(&mut self, who: Who, effects: &[Effect], more_follows: bool) -> String {
        let decider = self.subject(who);
        let steps = self.steps(effects);
        let is_plain = matches!(steps.first(), None | Some(Step::Plain(_)));
        let words = joined(steps, more_follows, |clause| clause.decided_by(&decider));
        if is_plain { words } else { format!("do this: {words}") }
    }

    fn steps(&mut self, mut effects: &[Effect]) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some(first) = effects.first() {
            let (step, described) = match self.compound_effect(first) {
                Some(words) => (Step::Compound(words), 1),
                None => {
                    let (clause, described) = self.clause(effects);
                    (Step::Plain(clause), described)
                }
            };
            steps.push(step);
            effects = &effects[described..];
        }
        steps
    }

    fn compound_effect(&mut self, effect: &Effect) -> Option<String> {
        Some(match effect {
            Effect::If {
                condition,
                then,
                otherwise,
            } => match self.same_for_either_player(condition, then, otherwise) {
                Some(words) => words,
                None => self.conditional(condition, then, otherwise),
            },
            Effect::Either(who, first, second) if second.is_empty() => {
                format!(
                    "{} may {}",
                    self.player(*who).to_owned(),
                    self.decided_by(*who, first, false)
                )
            }
            Effect::Either(who, first, second) => {
                let (first, second) = self.exclusive_options(
                    |describer| describer.decided_by(*who, first, true),
                    |describer| describer.decided_by(*who, second, false),
                );
                self.player_does(*who, &format!("choose either to {first}, or to {second}"))
            }
            Effect::Unless { payer, payment, then } => {
                let (payment, then) = self.exclusive_options(
                    |describer| describer.decided_by(*payer, payment, true),
                    |describer| describer.phrase(then),
                );
                format!("unless {} to {payment}, {then}", self.player_does(*payer, "choose"))
            }
            Effect::ForEach {
                cards,
                card,
                order,
                effects,
            } => self.each_in_turn(cards, *card, *order, effects),
            Effect::Later(delay, effects) => {
                let when = match delay {
                    Delay::RollSettled => "once all modifiers have been played",
                    Delay::EndOfAction => "at the end of this battle action",
                    Delay::EndOfBattle => "at the end of the battle",
                };
                format!("{when}, {}", self.phrase(effects))
            }
            Effect::AsEnemy(effects) => {
                self.players = self.players.swapped();
                let words = self.phrase(effects);
                self.players = self.players.swapped();
                words
            }
            _ => return None,
        })
    }

    fn conditional(&mut self, condition: &Condition, then: &[Effect], otherwise: &[Effect]) -> String {
        if then.is_empty() && !otherwise.is_empty() {
            return self.conditional(&condition.clone().negated_if(true), otherwise, then);
        }
        let condition = self.condition(condition);
        // An "otherwise" must never have two "if"s that it could belong to.
        let is_ambiguous_if = |effect: &Effect| match effect {
            Effect::If { otherwise: inner, .. } => !inner.is_empty() || !otherwise.is_empty(),
            _ => false,
        };
        let has_ambiguous_if = then.last().is_some_and(|last| last.any_part(&is_ambiguous_if));
        let (first, second) = self.exclusive_options(
            |describer| {
                if has_ambiguous_if {
                    describer.enclosed(then)
                } else {
                    describer.phrase(then)
                }
            },
            |describer| describer.phrase(otherwise),
        );
        if otherwise.is_empty() {
            format!("if {condition}, {first}")
        } else {
            format!("if {condition}, {first}; otherwise, {second}")
        }
    }

    /// Describes an "if" only once where its two branches differ just in the player. The tree holds "The defender gains
    /// 1 flag" in that way.
    fn same_for_either_player(
        &mut self,
        condition: &Condition,
        then: &[Effect],
        otherwise: &[Effect],
    ) -> Option<String> {
        let (who, role, other_role) = match condition {
            Condition::Attacker(who) => (*who, "the attacker".to_owned(), "the defender"),
            Condition::Acting(who) => (*who, "the acting player".to_owned(), "the player who is not acting"),
            Condition::Is(referent, filter) if *filter == Filter::cards(Zone::Play, filter.owner) => (
                filter.owner?,
                format!("the owner of {}", self.name(*referent).words),
                "the other player",
            ),
            _ => return None,
        };
        let mut if_so = self.clone();
        if_so.players = Players::called(&role, other_role);
        if who == Who::Enemy {
            if_so.players = if_so.players.swapped();
        }
        let mut if_not = self.clone();
        if_not.players = if_so.players.swapped();

        let words = if_so.phrase(then);
        if words != if_not.phrase(otherwise) {
            return None;
        }
        self.mentions = if_so.mentions;
        Some(words)
    }

    /// Describes two options of which only one happens, so that neither uses the other's names for cards.
    fn exclusive_options(
        &mut self,
        first: impl FnOnce(&mut Self) -> String,
        second: impl FnOnce(&mut Self) -> String,
    ) -> (String, String) {
        let before = self.mentions.clone();
        let first = first(self);
        let of_first = std::mem::replace(&mut self.mentions, before.clone());
        let second = second(self);
        self.mentions.merge(of_first, &before);
        (first, second)
    }

    fn each_in_turn(&mut self, cards: &Target, card: Mention, order: Who, effects: &[Effect]) -> String {
        let all = self.target(cards);
        let each = if all.plural {
            format!("each of {}", all.words)
        } else {
            all.words
        };
        self.remember(cards, None);
        let noun = cards
            .filter()
            .map_or("card".to_owned(), |filter| noun_of(filter, false));
        self.mentions.set(card, Name::one(format!("that {noun}")));
        let order = self.player_does(order, "choose");
        format!(
            "for {each}, one at a time in the order {order}: {}",
            self.phrase(effects)
        )
    }

    /// A rule that an ability lays down for a time.
    pub(super) fn imposed(&self, rule: &Rule, duration: Duration) -> Clause {
        Clause::new(
            Subject::Anyone,
            format!("{}, {}", self.duration_words(duration), self.rule(rule)),
        )
    }
}

fn joined(steps: Vec<Step>, more_follows: bool, tell: impl Fn(&Clause) -> String) -> String {
    if steps.is_empty() {
        return "do nothing".to_owned();
    }
    let last = steps.len() - 1;
    let words = |(index, step)| match step {
        Step::Plain(clause) => tell(&clause),
        Step::Compound(words) if index < last || more_follows => format!("({words})"),
        Step::Compound(words) => words,
    };
    steps
        .into_iter()
        .enumerate()
        .map(words)
        .collect::<Vec<_>>()
        .join(" and then ")
}
