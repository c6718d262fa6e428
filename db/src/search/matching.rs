//! Evaluates a parsed query to the set of cards that match it.

use super::{
    Cards, QueryError,
    column::{Key, number},
    fields,
    query::{self, Parsed, Query, Term, Test},
    scope::{Scope, Scores},
    words::signed_stems,
};
use crate::Error;
use muster_card_data::PrintedStat;
use std::ops::Bound::Unbounded;

impl Scope<'_> {
    pub fn parse(&self, text: &str) -> Result<Parsed, QueryError> {
        query::parse(text, self)
    }

    pub fn matching(&self, query: &Query, mut scores: Option<&mut Scores>) -> Result<Cards, Error> {
        let mut cards = self.empty_set();
        match query {
            Query::All(parts) => {
                cards.insert_range(..);
                for part in parts {
                    cards &= self.matching(&part.query, scores.as_deref_mut())?;
                }
            }
            Query::Any(options) => {
                for option in options {
                    cards |= self.matching(option, scores.as_deref_mut())?;
                }
            }
            Query::Not(inner) => {
                cards = self.matching(inner, None)?;
                cards.toggle_range(..);
            }
            Query::Term(Term { field, test }) => {
                let field = field.as_deref();
                if let Some(found) = self.words(field, test, scores)? {
                    return Ok(found);
                }
                for key in field.map_or(fields::DEFAULT_FIELDS.to_vec(), |field| vec![field]) {
                    cards |= self.in_column(key, test);
                }
            }
        }
        Ok(cards)
    }

    /// Evaluates a test for words. Returns `None` for any other kind of test.
    fn words(&self, field: Option<&str>, test: &Test, mut scores: Option<&mut Scores>) -> Result<Option<Cards>, Error> {
        let Test::Words(text) = test else { return Ok(None) };
        let stems = signed_stems(text);
        let mut cards = self.empty_set();
        if stems.is_empty() {
            return Ok(None);
        }
        for key in field.map_or(fields::DEFAULT_FIELDS.to_vec(), |field| vec![field]) {
            cards |= self.with_words(key, &stems, scores.as_deref_mut())?;
        }
        if let Some(field) = field.filter(|field| number(text).is_some() || fields::TRAITS.contains(field)) {
            // As words, 2 would be found in 2.5 and in -2.
            cards.difference_with(&self.in_column(field, &Test::Between(Unbounded, Unbounded)));
            cards |= self.equal(field, &Key::of_text(text));
        }
        if let Some(field) = field.filter(|field| self.may_vary(field)) {
            // As words, 1 would be found in d6+1, and d6+1 in d6-1. A plain d6 finds every roll.
            match PrintedStat::variable(text) {
                Some(PrintedStat::Roll { plus: 0 }) => cards |= self.text_where(field, |value| value.starts_with("d6")),
                Some(stat) => {
                    cards.difference_with(&self.variable_stats(field));
                    cards |= self.equal(field, &Key::of_text(&stat.to_string()));
                }
                None => cards.difference_with(&self.variable_stats(field)),
            }
        }
        Ok(Some(cards))
    }

    /// Whether a game that is searched allows a roll or X in this field.
    fn may_vary(&self, key: &str) -> bool {
        let mut fields = self.parts.iter().flat_map(|part| &part.pool.game().fields);
        fields.any(|field| field.variable && field.key == key)
    }

    /// The cards that have a roll or X in this field.
    fn variable_stats(&self, field: &str) -> Cards {
        self.text_where(field, |text| PrintedStat::variable(text).is_some())
    }

    fn in_column(&self, field: &str, test: &Test) -> Cards {
        match test {
            // Marks such as "+" are not words, and are looked for as they stand.
            Test::Words(marks) => self.text_where(field, |text| text.contains(marks)),
            Test::Pattern(pattern) => self.text_where(field, |text| pattern.is_match(text)),
            Test::Between(low, high) => {
                self.cards_with_values(field, |column| column.between(low.as_ref(), high.as_ref()))
            }
            Test::Equal(key) => self.equal(field, key),
        }
    }
}
