//! The parser's position, its backtracking, and its memory of how far reading got.

use crate::ability::{Place, Reader, token::Token, tree::*};

/// How deeply phrases may nest, as in "units with armor above the number of units with…".
const MAX_DEPTH: u8 = 24;
/// Bounds the backtracking on hostile text. The longest real abilities take a few thousand steps.
const MAX_STEPS: u32 = 200_000;

/// What the words read so far imply for those to come. It is restored on backtracking.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub in_static: bool,
    /// An event or set-up ability: one that each player resolves when it is on a sector.
    pub automatic: bool,
    /// What "it" means.
    pub it: Option<Referent>,
    /// Whether "that unit" means anything yet.
    pub has_that: bool,
    /// The last verb had several objects, so "them" is unclear.
    pub several: bool,
    /// Set while the cards last mentioned are an event's two: one of yours, and another.
    pub pair: Option<Pair>,
    /// Whether `That` has stood for the event's subject, and for its object.
    pub causes_named: [bool; 2],
    /// What "the destroyed unit" or the like says was done to `That`.
    pub done_to_that: Option<Change>,
    /// X is the die number of a unit, asset or ship, rather than of "that card".
    pub x_is_die_in_play: bool,
    /// Whose "their" is.
    pub they: Option<Who>,
    pub has_rolled: bool,
    pub uses_x: bool,
    /// Set inside a modifier, and narrowed by each mention of the roll.
    pub modified_roll: Option<RollFilter>,
    /// Keywords that no card has.
    pub unheard: Vec<String>,
}

/// An event between a card of yours and another card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub subject_is_yours: bool,
    /// Your card is the one that has the ability.
    pub has_this: bool,
    /// Your card has destroyed the other.
    pub other_is_gone: bool,
}

/// The furthest point that any reading reached.
#[derive(Default)]
pub(super) struct Stop {
    pub at: usize,
    pub expected: Option<&'static str>,
    /// Words that were read, but cannot be played: where they start, and why.
    pub refusal: Option<(usize, &'static str)>,
}

pub(super) struct Cursor<'a> {
    pub reader: &'a mut Reader,
    pub tokens: &'a [Token],
    pub place: Place,
    pub on_sector: bool,
    pub at: usize,
    pub context: Context,
    pub stop: Stop,
    depth: u8,
    steps: u32,
}

impl<'a> Cursor<'a> {
    pub fn new(reader: &'a mut Reader, tokens: &'a [Token], place: Place, on_sector: bool) -> Self {
        let (context, stop) = Default::default();
        Self { reader, tokens, place, on_sector, at: 0, context, stop, depth: 0, steps: 0 }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    /// Reads a phrase if it comes next. In `pattern`, `a|b` is either word and `a?` is optional.
    pub fn eat(&mut self, pattern: &str) -> bool {
        let mut at = self.at;
        for slot in pattern.as_bytes().split(|&byte| byte == b' ') {
            let words = slot.strip_suffix(b"?").unwrap_or(slot);
            let is_among = |stem: &str| words.split(|&byte| byte == b'|').any(|word| word == stem.as_bytes());
            if self.tokens.get(at).is_some_and(|token| is_among(&token.stem)) {
                at += 1;
            } else if words.len() == slot.len() {
                self.reach(at);
                return false;
            }
        }
        self.at = at;
        true
    }

    pub fn need(&mut self, pattern: &str) -> Option<()> {
        self.eat(pattern).then_some(())
    }

    pub fn eat_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.eat(pattern))
    }

    /// The value of the first phrase that comes next.
    pub fn pick<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(pattern, _)| self.eat(pattern)).map(|(_, value)| value.clone())
    }

    /// Runs a rule, and undoes all that it did if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps = self.steps.saturating_add(1);
        if self.depth >= MAX_DEPTH || self.steps > MAX_STEPS {
            return self.refuse(self.at, "the sentence is too intricate; split it up");
        }
        let (at, context) = (self.at, self.context.clone());
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        if result.is_none() {
            self.reach(self.at);
            (self.at, self.context) = (at, context);
        }
        result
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

    /// Whether a rule would succeed here. Nothing is read.
    pub fn sees<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        let (at, context, stop) = (self.at, self.context.clone(), std::mem::take(&mut self.stop));
        let seen = self.attempt(rule).is_some();
        (self.at, self.context, self.stop) = (at, context, stop);
        seen
    }

    /// One or more of `rule`, joined by any of `joints`.
    pub fn separated<T>(&mut self, joints: &[&str], rule: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&rule)?];
        while let Some(item) = self.attempt(|p| if p.eat_any(joints) { rule(p) } else { None }) {
            items.push(item);
        }
        Some(items)
    }

    /// Fails with a reason, for words from `start` on that were read but cannot be played.
    pub fn refuse<T>(&mut self, start: usize, reason: &'static str) -> Option<T> {
        self.reach(self.at);
        self.stop.refusal = Some((start, reason));
        None
    }

    fn reach(&mut self, at: usize) {
        if at > self.stop.at {
            self.stop = Stop { at, ..Stop::default() };
        }
    }
}
