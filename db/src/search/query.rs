//! Parses the query language, which `docs/search.md` describes for players.

use super::column::{Key, number};
use muster_card_data::text::listed;
use regex::{Regex, RegexBuilder};
use std::ops::{
    Bound::{self, Excluded, Included, Unbounded},
    Range,
};

const MAX_LENGTH: usize = 1_000;
const MAX_DEPTH: usize = 20;
const MAX_PATTERNS: usize = 20;
const MAX_PATTERN_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub enum Query {
    All(Vec<Part>),
    Any(Vec<Query>),
    Not(Box<Query>),
    Term(Term),
}

/// One of the terms or groups that must all hold.
#[derive(Debug)]
pub struct Part {
    pub query: Query,
    span: Range<usize>,
}

/// A whole query, which is always an [`Query::All`].
#[derive(Debug)]
pub struct Parsed {
    pub text: String,
    pub query: Query,
}

impl Parsed {
    pub fn parts(&self) -> &[Part] {
        if let Query::All(parts) = &self.query {
            parts
        } else {
            &[]
        }
    }

    /// Writes the query again, replacing each part for which `instead` returns a text. More terms can be appended to
    /// the result.
    pub fn rewritten(&self, instead: impl Fn(usize) -> Option<String>) -> String {
        let written =
            |(number, part): (usize, &Part)| instead(number).unwrap_or_else(|| self.text[part.span.clone()].to_owned());
        self.parts()
            .iter()
            .enumerate()
            .map(written)
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Tells the parser which fields and values exist.
pub trait Validator {
    /// Returns the key of the field that `written` names.
    fn field(&self, written: &str) -> Result<String, Invalid>;

    /// Returns the value to search the field for, spelt as the field spells it.
    fn value(&self, field: &str, written: String) -> Result<String, Invalid>;
}

/// A name that is not a field of any game that is searched.
#[derive(Debug, thiserror::Error)]
pub enum UnknownField {
    #[error("there is no field \"{field}\". Did you mean {likely}?")]
    Misspelt { field: String, likely: String },
    #[error("there is no field \"{field}\". The fields are {}", known.join(", "))]
    Unrecognised { field: String, known: Vec<String> },
}

/// Why a [`Validator`] refuses part of a term.
#[derive(Debug, thiserror::Error)]
pub enum Invalid {
    #[error("{0}")]
    MisspeltField(UnknownField),
    /// The name is like no field's, so the player may not have meant a field at all.
    #[error("{0}. To search for text with a colon, put it in quotation marks")]
    FieldOrText(UnknownField),
    #[error("{field} is {}, not \"{written}\"", listed(allowed, "or"))]
    Value {
        field: String,
        allowed: Vec<String>,
        written: String,
    },
}

#[derive(Debug)]
pub struct Term {
    /// The field to look in, or `None` for the name and the text.
    pub field: Option<String>,
    pub test: Test,
}

#[derive(Debug)]
pub enum Test {
    /// These words, in this order.
    Words(String),
    Pattern(Regex),
    /// A number within these bounds.
    Between(Bound<Key>, Bound<Key>),
    /// The whole value.
    Equal(Key),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {} of the query: {message}", at + 1)]
#[non_exhaustive]
pub struct QueryError {
    /// Where the fault is, in characters from 0.
    pub at: usize,
    pub message: String,
}

const OPERATORS: [&str; 9] = ["!=", "<=", ">=", "=<", "=>", "<", ">", "=", ":"];

pub fn parse(text: &str, validator: &dyn Validator) -> Result<Parsed, QueryError> {
    let text = text.replace(['“', '”', '„'], "\"");
    let mut parser = Parser {
        text: &text,
        at: 0,
        patterns: 0,
        validator,
    };
    if text.chars().count() > MAX_LENGTH {
        return Err(QueryError {
            at: MAX_LENGTH,
            message: format!("a query is {MAX_LENGTH} characters long at most"),
        });
    }
    let query = if parser.rest().is_empty() {
        Query::All(Vec::new())
    } else {
        parser.alternatives(0)?
    };
    if !parser.rest().is_empty() {
        return Err(parser.error(parser.at, "this ) closes no ("));
    }
    Ok(match query {
        Query::All(_) => Parsed { text, query },
        _ => {
            let text = format!("({})", text.trim());
            Parsed {
                query: Query::All(vec![Part {
                    query,
                    span: 0..text.len(),
                }]),
                text,
            }
        }
    })
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    patterns: usize,
    validator: &'a dyn Validator,
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '(' | ')' | '"')
}

impl<'a> Parser<'a> {
    fn error(&self, at: usize, message: impl Into<String>) -> QueryError {
        QueryError {
            at: self.text[..at].chars().count(),
            message: message.into(),
        }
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
        Ok(if options.len() == 1 {
            options.remove(0)
        } else {
            Query::Any(options)
        })
    }

    fn conjunction(&mut self, depth: usize) -> Result<Query, QueryError> {
        let mut terms = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with(')') && !self.next_word().eq_ignore_ascii_case("or") {
            if !terms.is_empty() && self.next_word().eq_ignore_ascii_case("and") {
                self.at += 3;
            } else {
                let start = self.at;
                let query = self.factor(depth)?;
                terms.push(Part {
                    query,
                    span: start..self.at,
                });
            }
        }
        if terms.is_empty() {
            Err(self.error(self.at, "something to search for is missing here"))
        } else {
            Ok(Query::All(terms))
        }
    }

    fn factor(&mut self, depth: usize) -> Result<Query, QueryError> {
        let rest = self.rest();
        let start = self.at;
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
        if rest
            .strip_prefix("NOT ")
            .is_some_and(|negated| !negated.trim().is_empty())
        {
            self.at += 3;
            return Ok(Query::Not(Box::new(self.factor(depth + 1)?)));
        }
        if rest
            .strip_prefix('!')
            .is_some_and(|name| name.starts_with(|next: char| next == '"' || next.is_alphanumeric()))
        {
            self.at += 1;
            return self.comparison("name".to_owned(), "=");
        }
        if self.eat('(') {
            let inner = self.alternatives(depth + 1)?;
            return if self.eat(')') {
                Ok(inner)
            } else {
                Err(self.error(start, "this ( is never closed"))
            };
        }
        let name = &rest[..rest
            .find(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .unwrap_or(rest.len())];
        // "armor >= 3" is a comparison, but "wave : two" is three words.
        let after = if rest[name.len()..].trim_start().starts_with(':') {
            &rest[name.len()..]
        } else {
            rest[name.len()..].trim_start()
        };
        let Some(operator) = OPERATORS
            .into_iter()
            .find(|operator| !name.is_empty() && after.starts_with(operator))
        else {
            return Ok(Query::Term(Term {
                field: None,
                test: self.value()?,
            }));
        };
        let field = match self.validator.field(name) {
            Ok(field) => field,
            // As in "Unit: Alpha" or "BA:".
            Err(_)
                if operator == ":"
                    && after[1..]
                        .chars()
                        .next()
                        .is_none_or(|next| next.is_whitespace() || next == ')') =>
            {
                return Ok(Query::Term(Term {
                    field: None,
                    test: self.value()?,
                }));
            }
            Err(invalid) => return Err(self.error(start, invalid.to_string())),
        };
        self.at = self.text.len() - after.len() + operator.len();
        self.comparison(field, operator)
    }

    fn comparison(&mut self, field: String, operator: &str) -> Result<Query, QueryError> {
        if self.rest().is_empty() || self.rest().starts_with(['(', ')']) {
            return Err(self.error(self.at, format!("{field}{operator} needs a value after it")));
        }
        // People write armor:>3 too.
        if let Some(inner) = OPERATORS[..8]
            .iter()
            .find(|inner| operator == ":" && self.rest().starts_with(**inner))
        {
            self.at += inner.len();
            return self.comparison(field, inner);
        }
        let start = self.at;
        let quoted = self.rest().starts_with('"');
        let term = |test| {
            Query::Term(Term {
                field: Some(field.clone()),
                test,
            })
        };
        let words = match self.value()? {
            Test::Words(words) => words,
            pattern if operator == ":" => return Ok(term(pattern)),
            _ => return Err(self.error(start, format!("a pattern goes after a colon, as in {field}:/…/"))),
        };
        let validated = |words| {
            self.validator
                .value(&field, words)
                .map_err(|invalid| self.error(start, invalid.to_string()))
        };
        let between = |low, high| term(Test::Between(low, high));
        let unknown = words == "?" && !quoted;
        Ok(match (operator, number(&words).map(Key::Number)) {
            (":" | "=", _) if unknown => term(Test::Equal(Key::Unknown)),
            ("!=", _) if unknown => Query::Not(Box::new(term(Test::Equal(Key::Unknown)))),
            (":", _) if quoted => term(Test::Words(validated(words)?)),
            (":", _) => match range(&words) {
                Some([low, high]) if low > high && words.contains("..") => {
                    return Err(self.error(start, "a range starts with its lower number"));
                }
                Some([low, high]) => Query::Any(vec![between(Included(low), Included(high)), term(Test::Words(words))]),
                None => term(Test::Words(validated(words)?)),
            },
            ("=", _) => term(Test::Equal(Key::of_text(&validated(words)?))),
            ("!=", None) => Query::Not(Box::new(term(Test::Equal(Key::of_text(&validated(words)?))))),
            ("!=", Some(key)) => Query::Any(vec![
                between(Unbounded, Excluded(key.clone())),
                between(Excluded(key), Unbounded),
            ]),
            ("<", Some(key)) => between(Unbounded, Excluded(key)),
            (">", Some(key)) => between(Excluded(key), Unbounded),
            ("<=" | "=<", Some(key)) => between(Unbounded, Included(key)),
            (_, Some(key)) => between(Included(key), Unbounded),
            (_, None) => {
                return Err(self.error(
                    start,
                    format!("{operator} compares numbers, and \"{words}\" is not one"),
                ));
            }
        })
    }

    /// A word, a phrase or a pattern.
    fn value(&mut self) -> Result<Test, QueryError> {
        let rest = self.rest();
        let start = self.at;
        if let Some(quoted) = rest.strip_prefix('"') {
            let (phrase, _) = quoted
                .split_once('"')
                .ok_or_else(|| self.error(start, "this quotation mark is never closed"))?;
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
        self.patterns += 1;
        if self.patterns > MAX_PATTERNS {
            return Err(self.error(start, format!("a query has {MAX_PATTERNS} patterns at most")));
        }
        let built = RegexBuilder::new(pattern)
            .case_insensitive(true)
            .dot_matches_new_line(true)
            .size_limit(MAX_PATTERN_BYTES)
            .build();
        built.map(Test::Pattern).map_err(|error| {
            if matches!(error, regex::Error::CompiledTooBig(_)) {
                return self.error(start, "the pattern is too large. Use smaller counts between { and }");
            }
            let explanation = error.to_string();
            let reason = explanation
                .lines()
                .last()
                .unwrap_or_default()
                .trim_start_matches("error: ");
            self.error(start, format!("the pattern is not valid: {reason}"))
        })
    }
}

/// `3-5` or `3..5`. With a leading zero, `1-012` is a collector number instead.
fn range(text: &str) -> Option<[Key; 2]> {
    let (low, high) = text
        .split_once("..")
        .or_else(|| text.split_once('-').filter(|(_, high)| !high.starts_with('0')))?;
    Some([Key::Number(number(low)?), Key::Number(number(high)?)])
}
