//! Answers a query. tantivy finds and ranks words; numbers, patterns and the logic between terms are worked out
//! over the catalog, so that a query and its negation always split the cards in two.

mod fields;
mod index;
mod query;

pub(crate) use index::TextIndex;
pub use query::QueryError;

use crate::{Catalog, Error};
use muster_card_data::{
    Card, GameId, Pool, Value,
    text::{fold, nearest, whole_number},
};
use query::{Query, Term, Test};

/// For each card in the catalog, its score if it matches.
type Scores = Vec<Option<f32>>;

/// Puts a card whose name is the whole query before all others.
const EXACT_NAME: f32 = 1e6;

impl Catalog {
    /// The cards that match, best first. Among equals the player's own come first and incomplete ones last.
    /// The outer error is the store's, the inner the query's.
    pub fn search(&self, text: &str, game: Option<&GameId>) -> Result<Result<Vec<&Card>, QueryError>, Error> {
        let in_scope = |pool: &Pool| game.is_none_or(|game| pool.game().id == *game);
        let index = self.index()?;
        let known = || index.fields_of(self.pools().iter().map(in_scope));
        let query = match query::parse(text, &|field| check_field(field, &known())) {
            Ok(query) => query,
            Err(error) => return Ok(Err(error)),
        };
        let whole = fold(text.trim().trim_matches('"'));
        let scored = self.cards().zip(self.scores(&query)?).filter(|((pool, _), _)| in_scope(pool));
        let mut hits: Vec<_> = scored
            .filter_map(|((_, card), score)| {
                let (score, name) = (score?, fold(&card.name));
                let among_equals = (!card.provenance.is_players_own(), card.is_incomplete(), name);
                Some((if among_equals.2 == whole { EXACT_NAME } else { score }, among_equals, card))
            })
            .collect();
        hits.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        Ok(Ok(hits.into_iter().map(|(_, _, card)| card).collect()))
    }

    /// The plain words of a query, to look for near names with.
    pub fn plain_words(text: &str) -> String {
        fn collect<'a>(query: &'a Query, words: &mut Vec<&'a str>) {
            match query {
                Query::All(parts) => parts.iter().for_each(|part| collect(part, words)),
                Query::Term(Term { field, test: Test::Words(text) })
                    if field.as_deref().is_none_or(|field| field == "name") =>
                {
                    words.push(text)
                }
                _ => {}
            }
        }
        let (query, mut words) = (query::parse(text, &|_| Ok(())), Vec::new());
        query.iter().for_each(|query| collect(query, &mut words));
        words.join(" ")
    }

    fn scores(&self, query: &Query) -> Result<Scores, Error> {
        let everywhere = |score| vec![score; self.cards().count()];
        let combine = |parts: &[Query], start, join: fn(Option<f32>, Option<f32>) -> Option<f32>| {
            parts.iter().try_fold(everywhere(start), |mut all: Scores, part| {
                all.iter_mut().zip(self.scores(part)?).for_each(|(sum, score)| *sum = join(*sum, score));
                Ok(all)
            })
        };
        match query {
            Query::All(parts) => combine(parts, Some(0.0), |a, b| Some(a? + b?)),
            Query::Any(parts) => combine(parts, None, |a, b| a.zip(b).map(|(a, b)| a + b).or(a).or(b)),
            Query::Not(inner) => Ok(self.scores(inner)?.into_iter().map(|score| score.xor(Some(0.0))).collect()),
            Query::Term(term) => self.term_scores(term),
        }
    }

    fn term_scores(&self, Term { field, test }: &Term) -> Result<Scores, Error> {
        let scores = match test {
            Test::Words(words) => self.index()?.scores(field.as_deref(), words)?,
            _ => None,
        };
        let indexed = scores.is_some();
        let mut scores = scores.unwrap_or_else(|| vec![None; self.cards().count()]);
        if indexed && !matches!(test, Test::Words(words) if field.is_some() && whole_number(words).is_some()) {
            return Ok(scores);
        }
        let passes = |value: &Value| match (test, value) {
            (Test::Unknown, value) => *value == Value::Unknown,
            (_, Value::Unknown) => false,
            (Test::Words(words), value) if indexed => number_in(value) == whole_number(words),
            // Marks such as "+" are not words, and are looked for as they stand.
            (Test::Words(marks), value) => value.to_string().contains(marks),
            (Test::Pattern(pattern), value) => pattern.is_match(&value.to_string()),
            (Test::Number(order, wanted), value) => {
                number_in(value).is_some_and(|number| order.contains(&number.cmp(wanted)))
            }
            (Test::Exactly(wanted), value) => fold(&value.to_string()) == *wanted,
        };
        for ((pool, card), score) in self.cards().zip(&mut scores) {
            let keys = field.as_deref().map_or(fields::PLAIN.to_vec(), |field| vec![field]);
            if keys.into_iter().any(|key| fields::values(pool.game(), card, key).iter().any(passes)) {
                score.get_or_insert(0.0);
            }
        }
        Ok(scores)
    }
}

fn number_in(value: &Value) -> Option<i64> {
    match value {
        Value::Number(number) => Some(*number),
        Value::Text(text) => whole_number(text),
        Value::Unknown => None,
    }
}

fn check_field(field: &str, known: &[&str]) -> Result<(), String> {
    if known.contains(&field) {
        return Ok(());
    }
    Err(match nearest(field, known.iter().copied(), 1).first() {
        Some(near) if field.len() > 2 => format!("there is no field \"{field}\". Did you mean {near}?"),
        _ => format!(
            "there is no field \"{field}\". To search for text with a colon, put it in quotation marks. The fields are {}",
            known.join(", ")
        ),
    })
}
