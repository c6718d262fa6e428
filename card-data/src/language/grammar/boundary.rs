//! Finds where a sentence ends, where the next ability begins, and how much text to skip after an error.

use super::{
    context::Context,
    cursor::is_among,
    draft::Draft,
    timed::{HEADS, Head},
    *,
};

/// Words that start a further sentence of a played ability, and never an ability of its own.
const CONTINUES: &str = "then|if|otherwise|only|once|not|unless|unlimited|it|its|that|those|them|they|x|on|or|and|(|\
    instead|roll|draw|discard|destroy|lock|rally|charge|infiltrate|move|return|put|add|take|skip|choose|look|search|\
    shuffle|deal|gain|lose|reduce|replace|repeat|reveal|play|use|playable|stop|shoot|assault|send|turn|any";

impl Cursor<'_, '_> {
    /// The end of a sentence. The mark may be left out before a new line or a new ability.
    pub(super) fn full_stop(&mut self) -> Option<()> {
        self.expect("the end of the sentence", |p| {
            let is_enclosed = is_among(p.word_before(1), "\"|)") && p.word_before(2) == ".";
            require(p.eat(".|;|/ ;|/?") || is_enclosed || p.peek().is_none_or(|next| next.starts_line) || p.at_head())
        })
    }

    /// Whether an abbreviation comes next, with a colon later in its sentence.
    pub(super) fn at_head(&mut self) -> bool {
        self.sees(|p| {
            let is_article = p.pick(&HEADS)? == Head::SpecialAssault;
            require(!is_article || p.next_is(":|(|,|lock|discard|destroy|return|rally|charge|move|put|add"))?;
            let mark = p.tokens[p.at..].iter().find(|token| is_among(&token.stem, ":|.|;"))?;
            require(mark.stem == ":")
        })
    }

    /// Whether the next word, at the start of a line, can only go on with the ability above.
    fn continues_ability(&self) -> bool {
        self.peek()
            .is_some_and(|next| next.number.is_some() || is_among(&next.stem, CONTINUES))
    }

    /// Whether the first sentence of an ability with no abbreviation comes next.
    fn sees_triggered(&mut self) -> bool {
        // Within a line, "if this unit is destroyed" asks about what the ability has just done.
        let is_condition = self.next_is("if") && self.peek().is_some_and(|next| !next.starts_line);
        !is_condition
            && self.sees(|p| {
                p.context = Context::default();
                let head = p.head(&mut Draft::default())?;
                p.sentence(head)
            })
    }

    fn look_ahead_for_always_on(&mut self) -> Option<Ability> {
        self.look_ahead(|p| {
            p.context = Context::default();
            let ability = p.always_on()?;
            // A restriction after it shows that this sentence belongs to a played ability.
            require(!p.next_is("unlimited|only|not|otherwise|once"))?;
            Some(ability)
        })
    }

    /// Whether the current ability ends here. A sentence that reads as a static ability starts a new one, except where
    /// it could be a further bonus.
    pub(super) fn ability_ends(&mut self, head: Head, draft: &Draft) -> bool {
        let Some(next) = self.peek() else { return true };
        if self.at_head() || self.sees(Self::keyword_ability) || self.next_is("when|after you setup") {
            return true;
        }
        let lacks_event = head == Head::Reaction && draft.event.is_none();
        let lacks_x = self.context.uses_x && draft.x.is_none() && self.next_is("x");
        let is_unfinished = draft.effects.is_empty() && draft.on_failure.is_empty() || lacks_event || lacks_x;
        if is_unfinished || self.place == Place::Command {
            return false;
        }
        if self.sees_triggered() {
            return true;
        }
        // "Any unit…" asks for a choice.
        let always_on = if next.stem == "any" && !next.starts_line {
            None
        } else {
            self.look_ahead_for_always_on()
        };
        let Some(ability) = always_on else {
            return next.starts_line && !self.continues_ability() && !self.sees(|p| p.sentence(head));
        };
        if next.starts_line || next.stem == "+" || !self.sees(|p| p.sentence(head)) {
            return true;
        }
        let ends = match head {
            Head::BattleAction | Head::SpecialAssault | Head::Modifier => true,
            _ => stands_alone(&ability, head),
        };
        if matches!(ability, Ability::Static(_) | Ability::Rule(_)) && !draft.effects.iter().any(is_grant) {
            let sentence = self.tokens[self.at..]
                .split(|token| token.stem == ".")
                .next()
                .unwrap_or_default();
            let sentence = self.typed_as(sentence);
            self.remark_other_reading(if ends {
                format!("\"{sentence}\" was taken to be always on. It could also be part of the ability before it.")
            } else {
                format!("\"{sentence}\" was taken as part of this ability. On a line of its own it would be always on.")
            });
        }
        ends
    }

    /// Reports the ability that comes next, and moves on to where the one after it surely begins.
    pub(super) fn skip_misread_ability(&mut self, stop: &Stop) -> Misread {
        let start = self.at;
        self.at += 1;
        while self.peek().is_some() && !self.at_next_ability(start) {
            self.at += 1;
        }
        let text = self.text_box.text;
        let span = self.tokens[start].span.start..self.tokens[self.at - 1].span.end;
        let stopped = stop.refusal.map_or(stop.at, |(start, _)| start).max(start);
        let offset = self.tokens[..self.at]
            .get(stopped)
            .map_or(span.end, |token| token.span.start);
        let rest: Vec<&str> = text[offset..span.end].split_whitespace().take(4).collect();
        let place = match rest.as_slice() {
            [] => "the end".to_owned(),
            words => format!(
                "\"{}\" (character {})",
                words.join(" "),
                text[..offset].chars().count() + 1
            ),
        };
        let why = match stop.refusal {
            Some((_, reason)) => format!(": {reason}"),
            None => stop
                .expected
                .map(|what| format!(": expected {what}"))
                .unwrap_or_default(),
        };
        Misread {
            at: offset - span.start,
            text: text[span].to_owned(),
            message: format!("Reading stopped at {place}{why}."),
        }
    }

    fn at_next_ability(&mut self, start: usize) -> bool {
        let in_quotes = self.tokens[start..self.at]
            .iter()
            .filter(|token| token.stem == "\"")
            .count()
            % 2
            == 1;
        let starts_line = self.tokens[self.at].starts_line;
        let after_stop = is_among(self.word_before(1), ".|;");
        if !starts_line {
            return after_stop && !in_quotes && (self.at_head() || self.sees(Self::keyword_ability));
        }
        if self.at_head() {
            return true;
        }
        if crate::language::token::leaves_sentence_open(&self.tokens[self.at - 1]) {
            return false;
        }
        let is_new_sentence = after_stop && !self.continues_ability() && self.place == Place::Ability;
        // A line that could be a played ability's effect may belong to the one above.
        self.look_ahead_for_always_on().is_some()
            || self.sees_triggered()
            || is_new_sentence && !self.sees(|p| p.sentence(Head::BattleAction))
    }
}

fn is_grant(effect: &Effect) -> bool {
    effect.any_part(&|part| matches!(part, Effect::Change(_, Change::Grant(..))))
}

/// Whether an always-on `ability` cannot be part of the one before it. Once the fighting is over only flags count, so
/// no other bonus belongs to an event.
fn stands_alone(ability: &Ability, head: Head) -> bool {
    let is_flags = |grant: &Grant| matches!(grant, Grant::Bonus { stat: Stat::Flags, .. });
    match (ability, head) {
        (Ability::Static(always), Head::Event) => !always.grants.iter().any(is_flags),
        (Ability::Static(always), Head::SetUp) => always.grants.iter().all(|grant| matches!(grant, Grant::Forbid(_))),
        (Ability::Rule(_), Head::Event | Head::SetUp) | (Ability::StatX(_), _) => true,
        _ => false,
    }
}
