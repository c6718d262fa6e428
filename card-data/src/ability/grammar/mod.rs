//! A backtracking recursive-descent parser, a file for each part of speech.
//!
//! Rules return `None` when the words are not theirs. Callers that go on after a failure wrap the rule in
//! [`Cursor::attempt`]. Patterns are written in the singular: see `token.rs`.

mod amount;
mod condition;
mod cursor;
mod effect;
mod filter;
mod grant;
mod joining;
mod order;
mod player;
mod roll;
mod target;
mod timed;
mod trigger;

use super::{Misread, Place, Reader, Reading, token::tokenize, tree::*};
use cursor::{Context, Cursor, Stop};

const MAX_TEXT: usize = 2_000;

pub(super) fn read(reader: &mut Reader, text: &str, place: Place, on_sector: bool) -> Reading {
    let mut reading = Reading::default();
    if text.len() > MAX_TEXT {
        let message = format!("The text is longer than {MAX_TEXT} characters.");
        reading.misread.push(Misread { text: text.to_owned(), at: 0, message });
        return reading;
    }
    let tokens = tokenize(text);
    let mut p = Cursor::new(reader, &tokens, place, on_sector);
    loop {
        while p.eat(".|;|,|/") {}
        let start = p.at;
        if start == tokens.len() {
            return reading;
        }
        (p.context, p.stop) = (Context::default(), Stop { at: start, ..Stop::default() });
        let ability = if reading.abilities.len() < MAX_ABILITIES {
            p.expect("BA, T, R, M, A or E with a colon, a keyword, or a static ability", Cursor::ability)
        } else {
            p.refuse(start, "a text box holds eight abilities at most")
        };
        match ability {
            Some(ability) => {
                reading.abilities.push(ability);
                reading.unheard_keywords.append(&mut p.context.unheard);
            }
            None => reading.misread.push(p.give_up(text, start)),
        }
    }
}

impl Cursor<'_> {
    fn ability(&mut self) -> Option<Ability> {
        if let Some(timed) = self.attempt(Self::timed) {
            return Some(Ability::Timed(timed));
        }
        let start = self.at;
        let ability = self.always_on()?;
        match self.place {
            Place::Ability => Some(ability),
            Place::Command => self.refuse(start, "a command line starts with BA, T, R, M or E and a colon"),
        }
    }

    /// A keyword or a static ability.
    fn always_on(&mut self) -> Option<Ability> {
        self.first(&[|p| p.keyword_ability(), |p| p.static_ability().map(Ability::Static)])
    }

    fn keyword_ability(&mut self) -> Option<Ability> {
        let keyword = self.pick(&[("unique", LabelId::UNIQUE), ("counterattack", LabelId::COUNTERATTACK)])?;
        self.attempt(Self::reminder);
        let runs_on = self.eat_any(&[",", "and", "/"]) || self.sees(|p| p.need("unique|counterattack|+"));
        let closed = self.tokens[self.at - 1].stem == ")";
        (runs_on || self.full_stop().is_some() || closed).then_some(Ability::Keyword(keyword))
    }

    /// A keyword's rule, repeated in brackets as a sentence.
    fn reminder(&mut self) -> Option<()> {
        self.need(".? ( this|when|you|if")?;
        let length = self.tokens[self.at..].iter().position(|token| token.stem == ")")?;
        self.at += length + 1;
        (self.tokens[self.at - 2].stem == ".").then_some(())
    }

    /// The end of a sentence. The mark may be left out before a new line or a new ability.
    fn full_stop(&mut self) -> Option<()> {
        self.expect("the end of the sentence", |p| {
            let unmarked = p.peek().is_none_or(|next| next.starts_line) || p.at_head();
            (p.eat(".|;|/ ;|/?") || unmarked).then_some(())
        })
    }

    /// Reports the ability at `start`, and moves on to where the next one surely begins.
    fn give_up(&mut self, text: &str, start: usize) -> Misread {
        let Stop { at, expected, refusal } = std::mem::take(&mut self.stop);
        self.at = start + 1;
        while let Some(next) = self.peek() {
            let after_stop = matches!(self.tokens[self.at - 1].stem.as_str(), "." | ";");
            let fresh = self.sees(|p| if after_stop { p.keyword_ability() } else { None });
            if fresh
                || (after_stop || next.starts_line)
                    && (self.at_head() || next.starts_line && self.sees(Self::always_on))
            {
                break;
            }
            self.at += 1;
        }
        let span = self.tokens[start].span.start..self.tokens[self.at - 1].span.end;
        let stopped = refusal.map_or(at, |(start, _)| start).max(start);
        let offset = self.tokens[..self.at].get(stopped).map_or(span.end, |token| token.span.start);
        let rest: Vec<&str> = text[offset..span.end].split_whitespace().take(4).collect();
        let place = match rest.as_slice() {
            [] => "the end".to_owned(),
            words => format!("\"{}\" (character {})", words.join(" "), text[..offset].chars().count() + 1),
        };
        let why = match refusal {
            Some((_, reason)) => format!(": {reason}"),
            None => expected.map(|what| format!(": expected {what}")).unwrap_or_default(),
        };
        Misread {
            at: offset - span.start,
            text: text[span].to_owned(),
            message: format!("Reading stopped at {place}{why}."),
        }
    }
}
