//! How the matches divide by a field's values, and the query that choosing each value leads to.

use super::{
    Cards,
    column::{Entry, Key},
    fields,
    matching::Matcher,
    query::{Parsed, Query, Term, Test},
};
use crate::Error;
use muster_card_data::Value;

/// A field with more values than this, or longer ones, is not worth counting by.
const MAX_VALUES: usize = 400;
const MAX_LENGTH: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facet {
    pub field: String,
    /// In the field's order.
    pub values: Vec<FacetValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FacetValue {
    pub value: Value,
    /// The matches that there would be if this were the field's only chosen value.
    pub count: usize,
    pub chosen: bool,
    /// The query with this value chosen too, or no longer chosen.
    pub query: String,
}

pub(super) fn count(
    matcher: &Matcher,
    parsed: &Parsed,
    scope: &Cards,
    found: &Cards,
    fields: &[String],
) -> Result<Vec<Facet>, Error> {
    let known = fields.iter().filter(|field| matcher.check_field(field).is_ok());
    known.filter_map(|field| facet(matcher, parsed, scope, found, field).transpose()).collect()
}

fn facet(
    matcher: &Matcher,
    parsed: &Parsed,
    scope: &Cards,
    found: &Cards,
    field: &str,
) -> Result<Option<Facet>, Error> {
    let column = matcher.column(field);
    if column.entries().len() > MAX_VALUES {
        return Ok(None);
    }
    let is_writable = |value: &Value| {
        value.to_string().len() <= MAX_LENGTH && !value.to_string().contains(['"', '“', '”', '„', '\n'])
    };
    let values: Vec<(Key, &[Entry])> = column
        .alike()
        .filter(|alike| alike[0].value != Value::Unknown && is_writable(&alike[0].value))
        .map(|alike| (Key::of(&alike[0].value), alike))
        .collect();
    let is_listed = |keys: &Vec<Key>| keys.iter().all(|key| values.iter().any(|(listed, _)| listed == key));
    let choice = parsed
        .parts()
        .iter()
        .enumerate()
        .find_map(|(at, part)| Some((at, chosen(&part.query, field).filter(is_listed)?)));
    let (place, keys) = choice.map_or((None, Vec::new()), |(at, keys)| (Some(at), keys));

    let mut others = if place.is_some() { scope.clone() } else { found.clone() };
    for (_, part) in parsed.parts().iter().enumerate().filter(|(at, _)| place.is_some_and(|place| place != *at)) {
        others &= matcher.matching(&part.query, None)?;
    }
    let value = |(key, alike): &(Key, &[Entry])| {
        let (count, chosen) = (column.holding(*alike).intersection_count(&others), keys.contains(key));
        (count > 0 || chosen).then(|| {
            let wanted = values.iter().filter(|(other, _)| keys.contains(other) != (other == key));
            let terms = either(wanted.map(|(_, alike)| term(field, &alike[0].value)).collect());
            let query = match place {
                Some(place) => parsed.rewritten(|part| (part == place).then(|| terms.clone())),
                None => format!("{} {terms}", parsed.rewritten(|_| None)).trim_start().to_owned(),
            };
            FacetValue { value: alike[0].value.clone(), count, chosen, query }
        })
    };
    let values: Vec<FacetValue> = values.iter().filter_map(value).collect();
    Ok((!values.is_empty()).then(|| Facet { field: field.to_owned(), values }))
}

/// The values of `field` that a part of a query asks for, if that is all that it does.
fn chosen(query: &Query, field: &str) -> Option<Vec<Key>> {
    match query {
        Query::Term(Term { field: Some(own), test }) if own == field => match test {
            Test::Equal(key) => Some(vec![key.clone()]),
            Test::Words(words) => Some(vec![Key::of_text(words)]),
            _ => None,
        },
        Query::All(parts) if parts.len() == 1 => chosen(&parts[0].query, field),
        Query::Any(options) => {
            options.iter().map(|it| chosen(it, field)).collect::<Option<Vec<_>>>().map(|it| it.concat())
        }
        _ => None,
    }
}

fn term(field: &str, value: &Value) -> String {
    let text = value.to_string();
    let operator = if fields::trait_words(field).is_some_and(|words| words.contains(&text)) { ':' } else { '=' };
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
    if is_plain { format!("{field}{operator}{text}") } else { format!("{field}{operator}\"{text}\"") }
}

fn either(terms: Vec<String>) -> String {
    if terms.len() > 1 { format!("({})", terms.join(" or ")) } else { terms.concat() }
}
