//! The query language. `docs/search.md` describes it for players.

use muster_card_data::text::{field_key, fold, whole_number};
use regex::{Regex, RegexBuilder};
use std::cmp::Ordering::{self, Equal, Greater, Less};

const MAX_LENGTH: usize = 1_000;
const MAX_DEPTH: usize = 20;
const MAX_PATTERN_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub enum Query {
    All(Vec<Query>),
    Any(Vec<Query>),
    Not(Box<Query>),
    Term(Term),
}

#[derive(Debug)]
pub struct Term {
    /// `None` for the name and the text.
    pub field: Option<String>,
    pub test: Test,
}

#[derive(Debug)]
pub enum Test {
    /// These words, in this order.
    Words(String),
    Pattern(Regex),
    /// The value stands in one of these ways to the number.
    Number(&'static [Ordering], i64),
    /// The whole value, folded.
    Exactly(String),
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {} of the query: {message}", at + 1)]
#[non_exhaustive]
pub struct QueryError {
    /// In characters, from 0.
    pub at: usize,
    pub message: String,
}

const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
    (":", &[]),
];

/// `check_field` says why a field cannot be searched.
pub fn parse(text: &str, check_field: &dyn Fn(&str) -> Result<(), String>) -> Result<Query, QueryError> {
    let text = text.replace(['“', '”', '„'], "\"");
    let mut parser = Parser { text: &text, at: 0, check_field };
    if text.chars().count() > MAX_LENGTH {
        return Err(QueryError { at: MAX_LENGTH, message: format!("a query is {MAX_LENGTH} characters long at most") });
    }
    if parser.rest().is_empty() {
        return Ok(Query::All(Vec::new()));
    }
    let query = parser.alternatives(0)?;
    if parser.rest().is_empty() { Ok(query) } else { Err(parser.error(parser.at, "this ) closes no (")) }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    check_field: &'a dyn Fn(&str) -> Result<(), String>,
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '(' | ')' | '"')
}

impl<'a> Parser<'a> {
    fn error(&self, at: usize, message: impl Into<String>) -> QueryError {
        QueryError { at: self.text[..at].chars().count(), message: message.into() }
    }

    /// Skips spaces, and returns what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        self.at += usize::from(found);
        found
    }

    fn next_word(&mut self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(ends_word).unwrap_or(rest.len())]
    }

    fn alternatives(&mut self, depth: usize) -> Result<Query, QueryError> {
        let mut options = vec![self.conjunction(depth)?];
        while self.next_word().eq_ignore_ascii_case("or") {
            self.at += 2;
            options.push(self.conjunction(depth)?);
        }
        Ok(if options.len() == 1 { options.remove(0) } else { Query::Any(options) })
    }

    fn conjunction(&mut self, depth: usize) -> Result<Query, QueryError> {
        let mut terms = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with(')') && !self.next_word().eq_ignore_ascii_case("or") {
            if !terms.is_empty() && self.next_word().eq_ignore_ascii_case("and") {
                self.at += 3;
            } else {
                terms.push(self.factor(depth)?);
            }
        }
        if terms.is_empty() {
            Err(self.error(self.at, "something to search for is missing here"))
        } else {
            Ok(Query::All(terms))
        }
    }

    fn factor(&mut self, depth: usize) -> Result<Query, QueryError> {
        let (rest, start) = (self.rest(), self.at);
        if depth > MAX_DEPTH {
            return Err(self.error(start, format!("a query nests {MAX_DEPTH} deep at most")));
        }
        if rest
            .strip_prefix('-')
            .is_some_and(|negated| negated.starts_with(|next: char| !next.is_whitespace() && next != ')'))
        {
            self.at += 1;
            return Ok(Query::Not(Box::new(self.factor(depth + 1)?)));
        }
        if self.eat('(') {
            let inner = self.alternatives(depth + 1)?;
            return if self.eat(')') { Ok(inner) } else { Err(self.error(start, "this ( is never closed")) };
        }
        let name = &rest[..rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len())];
        // "armor >= 3" is a comparison, but "wave : two" is three words.
        let after = if rest[name.len()..].trim_start().starts_with(':') {
            &rest[name.len()..]
        } else {
            rest[name.len()..].trim_start()
        };
        let Some(&(operator, order)) =
            OPERATORS.iter().find(|(operator, _)| !name.is_empty() && after.starts_with(operator))
        else {
            return Ok(Query::Term(Term { field: None, test: self.value()? }));
        };
        let field = field_key(name).replace("armour", "armor");
        let field = if (self.check_field)(&field).is_ok() { field } else { field_key(name) };
        (self.check_field)(&field).map_err(|message| self.error(start, message))?;
        self.at = self.text.len() - after.len() + operator.len();
        self.comparison(field, operator, order)
    }

    fn comparison(&mut self, field: String, operator: &str, order: &'static [Ordering]) -> Result<Query, QueryError> {
        if self.rest().is_empty() || self.rest().starts_with(['(', ')']) {
            return Err(self.error(self.at, format!("{field}{operator} needs a value after it")));
        }
        let (start, quoted) = (self.at, self.rest().starts_with('"'));
        let term = |test| Query::Term(Term { field: Some(field.clone()), test });
        let negated_if_unequal = |query| if operator == "!=" { Query::Not(Box::new(query)) } else { query };
        Ok(match (self.value()?, operator) {
            (Test::Words(words), ":" | "=" | "!=") if words == "?" && !quoted => {
                negated_if_unequal(term(Test::Unknown))
            }
            (test, ":") => term(test),
            (Test::Words(words), _) => match (whole_number(&words), operator) {
                (Some(number), _) => term(Test::Number(order, number)),
                (None, "=" | "!=") => negated_if_unequal(term(Test::Exactly(fold(&words)))),
                (None, _) => {
                    return Err(
                        self.error(start, format!("{operator} compares whole numbers, and \"{words}\" is not one"))
                    );
                }
            },
            _ => return Err(self.error(start, format!("a pattern goes after a colon, as in {field}:/…/"))),
        })
    }

    /// A word, a phrase or a pattern.
    fn value(&mut self) -> Result<Test, QueryError> {
        let (rest, start) = (self.rest(), self.at);
        if let Some(quoted) = rest.strip_prefix('"') {
            let (phrase, _) =
                quoted.split_once('"').ok_or_else(|| self.error(start, "this quotation mark is never closed"))?;
            self.at += phrase.len() + 2;
            return Ok(Test::Words(phrase.to_owned()));
        }
        let Some(slashed) = rest.strip_prefix('/') else {
            let word = self.next_word();
            self.at += word.len();
            return Ok(Test::Words(word.to_owned()));
        };
        let mut escaped = false;
        let end = slashed.find(|letter| {
            let closes = letter == '/' && !escaped;
            escaped = letter == '\\' && !escaped;
            closes
        });
        let pattern =
            &slashed[..end.ok_or_else(|| self.error(start, "this / opens a pattern that is never closed"))?];
        self.at += pattern.len() + 2;
        let built = RegexBuilder::new(pattern)
            .case_insensitive(true)
            .dot_matches_new_line(true)
            .size_limit(MAX_PATTERN_BYTES)
            .build();
        built.map(Test::Pattern).map_err(|error| {
            let explanation = error.to_string();
            let reason = explanation.lines().last().unwrap_or_default().trim_start_matches("error: ");
            self.error(start, format!("the pattern is not valid: {reason}"))
        })
    }
}
