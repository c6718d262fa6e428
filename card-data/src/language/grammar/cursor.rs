//! The parser's position in the text, with its pattern matching, backtracking and record of the furthest point reached.

use super::{context::Context, require};
use crate::{
    ability::Place,
    language::{Reader, token::Token},
};

/// How deeply rules may nest, as in "units with armor above the number of units with…".
const MAX_DEPTH: u8 = 64;
/// Bounds the backtracking on hostile text. The longest real abilities take some thousands of steps.
const MAX_STEPS: u32 = 200_000;

/// What all readings of one text box share.
pub(super) struct TextBox<'t> {
    pub reader: &'t mut Reader,
    pub text: &'t str,
    pub place: Place,
    pub on_sector: bool,
    pub steps: u32,
    /// The steps spent on correcting typos. They are counted apart, so that they cannot use up those of a later
    /// ability.
    pub steps_on_typos: u32,
}

impl TextBox<'_> {
    pub fn is_out_of_steps(&self) -> bool {
        self.steps > MAX_STEPS
    }
}

/// The furthest point that any reading reached.
#[derive(Clone, Default)]
pub(super) struct Stop {
    pub at: usize,
    pub expected: Option<&'static str>,
    /// Words that were read, but cannot be played: where they start, and why.
    pub refusal: Option<(usize, &'static str)>,
}

impl Stop {
    pub fn refusing(at: usize, reason: &'static str) -> Self {
        Self {
            at,
            expected: None,
            refusal: Some((at, reason)),
        }
    }
}

pub(super) struct Cursor<'a, 't> {
    pub text_box: &'a mut TextBox<'t>,
    pub tokens: &'a [Token],
    /// These two are the text box's, except within a quoted ability.
    pub place: Place,
    pub on_sector: bool,
    pub at: usize,
    pub context: Context,
    pub stop: Stop,
    /// If this is set, it collects the words that patterns expected and did not find, with their positions.
    pub missed: Option<Vec<(usize, &'static str)>>,
    depth: u8,
}

impl<'a, 't> Cursor<'a, 't> {
    pub fn new(text_box: &'a mut TextBox<'t>, tokens: &'a [Token], at: usize) -> Self {
        Self {
            place: text_box.place,
            on_sector: text_box.on_sector,
            text_box,
            tokens,
            at,
            context: Context::default(),
            stop: Stop { at, ..Stop::default() },
            missed: None,
            depth: 0,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    /// The word at a place, or nothing outside the text.
    pub fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.stem.as_str())
    }

    /// The word that was read `back` words ago.
    pub fn word_before(&self, back: usize) -> &'a str {
        self.word(self.at.wrapping_sub(back))
    }

    /// Whether any of `words`, which are parted by `|`, has been read since `start`.
    pub fn has_read(&self, start: usize, words: &str) -> bool {
        self.tokens[start..self.at]
            .iter()
            .any(|token| is_among(&token.stem, words))
    }

    /// The text from `start` up to here, as it was typed.
    pub fn typed(&self, start: usize) -> &'t str {
        self.typed_as(&self.tokens[start..self.at])
    }

    pub fn typed_as(&self, tokens: &[Token]) -> &'t str {
        let ends = tokens.first().zip(tokens.last());
        ends.and_then(|(first, last)| self.text_box.text.get(first.span.start..last.span.end))
            .unwrap_or_default()
    }

    /// Where a phrase ends if it comes next, or else where it stops matching.
    fn matching(&mut self, pattern: &'static str) -> Result<usize, usize> {
        let mut at = self.at;
        let mut rest = pattern;
        if self.missed.is_none() && cannot_begin(pattern, self.word(at)) {
            return Err(at);
        }
        while !rest.is_empty() {
            let length = rest.bytes().position(|byte| byte == b' ').unwrap_or(rest.len());
            let slot = &rest[..length];
            rest = rest.get(length + 1..).unwrap_or_default();
            let words = slot.strip_suffix('?').unwrap_or(slot);
            if is_among(self.word(at), words) {
                at += 1;
                continue;
            }
            if let Some(missed) = &mut self.missed {
                missed.push((at, words));
            }
            if words.len() == slot.len() {
                return Err(at);
            }
        }
        Ok(at)
    }

    /// Reads a phrase if it comes next. In `pattern`, `a|b` is either word and `a?` is optional.
    pub fn eat(&mut self, pattern: &'static str) -> bool {
        match self.matching(pattern) {
            Ok(end) => {
                self.at = end;
                true
            }
            Err(at) => {
                self.note_furthest(at);
                false
            }
        }
    }

    /// Whether a phrase comes next. Nothing is read.
    pub fn next_is(&mut self, pattern: &'static str) -> bool {
        self.matching(pattern).is_ok()
    }

    pub fn need(&mut self, pattern: &'static str) -> Option<()> {
        require(self.eat(pattern))
    }

    pub fn eat_any(&mut self, patterns: &[&'static str]) -> bool {
        patterns.iter().any(|pattern| self.eat(pattern))
    }

    pub fn need_any(&mut self, patterns: &[&'static str]) -> Option<()> {
        require(self.eat_any(patterns))
    }

    /// The value of the first phrase that comes next.
    pub fn pick<T: Clone>(&mut self, table: &[(&'static str, T)]) -> Option<T> {
        table
            .iter()
            .find(|(pattern, _)| self.eat(pattern))
            .map(|(_, value)| value.clone())
    }

    /// Runs a rule, and undoes all that it did if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.text_box.steps = self.text_box.steps.saturating_add(1);
        if self.depth >= MAX_DEPTH {
            // A shallower reading of the same words could be a wrong one, so nothing more is read.
            self.text_box.steps = u32::MAX;
        }
        if self.text_box.is_out_of_steps() {
            return None;
        }
        let at = self.at;
        let context = self.context.clone();
        let labels = self.text_box.reader.labels.len();
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        if result.is_none() {
            self.note_furthest(self.at);
            self.at = at;
            self.context = context;
            self.text_box.reader.labels.truncate(labels);
        }
        result
    }

    /// Attempts a phrase and then a rule.
    pub fn after<T>(&mut self, pattern: &'static str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        self.need(pattern)?;
        let result = self.attempt(rule);
        if result.is_none() {
            self.at = start;
        }
        result
    }

    /// Attempts a rule and then a phrase.
    pub fn before<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>, pattern: &'static str) -> Option<T> {
        self.attempt(|p| {
            let result = rule(p)?;
            p.need(pattern)?;
            Some(result)
        })
    }

    /// The first rule that succeeds.
    pub fn first<T>(&mut self, rules: &[fn(&mut Self) -> Option<T>]) -> Option<T> {
        rules.iter().find_map(|rule| self.attempt(rule))
    }

    /// Like [`Self::attempt`], and names what was looked for should reading stop here.
    pub fn expect<T>(&mut self, what: &'static str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let result = self.attempt(rule);
        if result.is_none() && self.stop.at == self.at {
            // The outermost rule is the last to fail, and gives the most useful name.
            self.stop.expected = Some(what);
        }
        result
    }

    /// What a rule would give here. Nothing is read.
    pub fn look_ahead<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let stop = self.stop.clone();
        let mut result = None;
        self.attempt::<()>(|p| {
            result = rule(p);
            None
        });
        self.stop = stop;
        result
    }

    /// Attempts a rule that accepts any word. Its failure is not recorded as the furthest point reached.
    pub fn attempt_quietly<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let stop = self.stop.clone();
        let result = self.attempt(rule);
        if result.is_none() {
            self.stop = stop;
        }
        result
    }

    /// Whether a rule would succeed here. Nothing is read.
    pub fn sees<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        self.look_ahead(rule).is_some()
    }

    /// One or more of `rule`, joined by any of `joints`.
    pub fn separated<T>(&mut self, joints: &[&'static str], rule: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&rule)?];
        while let Some(item) = joints.iter().find_map(|joint| self.after(joint, &rule)) {
            items.push(item);
        }
        Some(items)
    }

    /// Fails with a reason, for words from `start` on that were read but cannot be played.
    pub fn refuse<T>(&mut self, start: usize, reason: &'static str) -> Option<T> {
        self.note_furthest(self.at);
        if self.stop.at <= self.at + 2 {
            self.stop.refusal = Some((start, reason));
        }
        None
    }

    fn note_furthest(&mut self, at: usize) {
        if at > self.stop.at {
            self.stop = Stop { at, ..Stop::default() };
        }
    }
}

/// Whether `word` is one of `words`, which are parted by `|`.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b'|')
        .any(|known| known == word.as_bytes())
}

/// A quick look at first letters, which rules out most patterns.
fn cannot_begin(pattern: &str, word: &str) -> bool {
    let first = word.bytes().next();
    let mut starts_word = true;
    for byte in pattern.bytes() {
        match byte {
            b' ' => break,
            b'?' => return false,
            _ if starts_word && Some(byte) == first => return false,
            _ => starts_word = byte == b'|',
        }
    }
    !pattern.is_empty()
}
