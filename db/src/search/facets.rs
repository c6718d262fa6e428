//! Counts a search's matches by the values of a field, for the filters on the search page. Each value comes with the
//! query that selects it.

use super::{
    Cards,
    column::{Column, Entry, Key},
    fields,
    query::{Parsed, Query, Term, Test},
    scope::{Part, Scope},
};
use crate::Error;
use muster_card_data::Value;
use std::{cmp::Ordering, collections::HashSet};

/// A field with more values than this, or longer ones, is not worth counting by.
const MAX_VALUES: usize = 400;
const MAX_LENGTH: usize = 40;

/// The counts of a search's matches by one field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facet {
    pub field: String,
    /// The values, sorted as the field sorts.
    pub values: Vec<FacetValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FacetValue {
    pub value: Value,
    /// How many cards would match if this were the field's only chosen value.
    pub count: usize,
    pub chosen: bool,
    /// The query with this value chosen too, or no longer chosen.
    pub query: String,
}

/// One spelling of a value in one segment.
struct SegmentValue<'a> {
    key: Key,
    /// The game and the place in its pool of the first card that has it, and then its text.
    precedence: (usize, usize, String),
    part: &'a Part<'a>,
    entry: &'a Entry,
}

/// Counts the matches for each of `fields`. `allowed` has the cards that any query could find, and `found` those that
/// this one does.
pub(super) fn count(
    scope: &Scope,
    parsed: &Parsed,
    allowed: &Cards,
    found: &Cards,
    fields: &[String],
) -> Result<Vec<Facet>, Error> {
    let known = fields.iter().filter(|field| scope.check_field(field).is_ok());
    known
        .filter_map(|field| facet(scope, parsed, allowed, found, field).transpose())
        .collect()
}

/// The values of a field that any live card has, in order, or `None` if there are too many.
fn segment_values<'a>(scope: &'a Scope, field: &str) -> Option<Vec<SegmentValue<'a>>> {
    let mut distinct = HashSet::new();
    let mut entries = Vec::new();
    for part in &scope.parts {
        for entry in part.column(field).into_iter().flat_map(Column::entries) {
            let Some(place) = entry.cards.iter().find_map(|&card| part.segment.place(card as usize)) else {
                continue;
            };
            distinct.insert(&entry.value);
            if distinct.len() > MAX_VALUES {
                return None;
            }
            entries.push((part, entry, place));
        }
    }
    let held = entries.into_iter().map(|(part, entry, place)| SegmentValue {
        key: Key::of(&entry.value),
        precedence: (part.game, place, entry.value.to_string()),
        part,
        entry,
    });
    let mut held: Vec<SegmentValue> = held.collect();
    held.sort_by(|one, other| {
        one.key
            .partial_cmp(&other.key)
            .unwrap_or(Ordering::Equal)
            .then_with(|| one.precedence.cmp(&other.precedence))
    });
    Some(held)
}

fn is_writable(value: &Value) -> bool {
    let text = value.to_string();
    *value != Value::Unknown && text.len() <= MAX_LENGTH && !text.contains(['"', '“', '”', '„', '\n'])
}

fn facet(scope: &Scope, parsed: &Parsed, allowed: &Cards, found: &Cards, field: &str) -> Result<Option<Facet>, Error> {
    let Some(held) = segment_values(scope, field) else {
        return Ok(None);
    };
    // Values that differ only in spelling count as one, and are spelt as on the first card.
    let values: Vec<(&Key, &[SegmentValue])> = held
        .chunk_by(|one, other| one.key == other.key)
        .filter(|alike| is_writable(&alike[0].entry.value))
        .map(|alike| (&alike[0].key, alike))
        .collect();
    let is_listed = |keys: &Vec<Key>| keys.iter().all(|key| values.iter().any(|(listed, _)| *listed == key));
    let choice = parsed
        .parts()
        .iter()
        .enumerate()
        .find_map(|(at, part)| Some((at, chosen(&part.query, field).filter(is_listed)?)));
    let place = choice.as_ref().map(|(at, _)| *at);
    let keys = choice.map(|(_, keys)| keys).unwrap_or_default();

    let mut others = if place.is_some() {
        allowed.clone()
    } else {
        found.clone()
    };
    for (_, part) in parsed
        .parts()
        .iter()
        .enumerate()
        .filter(|(at, _)| place.is_some_and(|place| place != *at))
    {
        others &= scope.matching(&part.query, None)?;
    }
    let value = |&(key, alike): &(&Key, &[SegmentValue])| {
        let mut holders = scope.empty_set();
        for held in alike {
            holders.extend(held.part.numbered(&held.entry.cards));
        }
        let count = holders.intersection_count(&others);
        let chosen = keys.contains(key);
        (count > 0 || chosen).then(|| {
            let wanted = values
                .iter()
                .filter(|(other, _)| keys.contains(other) != (*other == key));
            let terms = either(wanted.map(|(_, alike)| term(field, &alike[0].entry.value)).collect());
            let query = match place {
                Some(place) => parsed.rewritten(|part| (part == place).then(|| terms.clone())),
                None => format!("{} {terms}", parsed.rewritten(|_| None))
                    .trim_start()
                    .to_owned(),
            };
            FacetValue {
                value: alike[0].entry.value.clone(),
                count,
                chosen,
                query,
            }
        })
    };
    let values: Vec<FacetValue> = values.iter().filter_map(value).collect();
    Ok((!values.is_empty()).then(|| Facet {
        field: field.to_owned(),
        values,
    }))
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
        Query::Any(options) => options
            .iter()
            .map(|option| chosen(option, field))
            .collect::<Option<Vec<_>>>()
            .map(|keys| keys.concat()),
        _ => None,
    }
}

fn term(field: &str, value: &Value) -> String {
    let text = value.to_string();
    let operator = if fields::trait_words(field).is_some_and(|words| words.contains(&text)) {
        ':'
    } else {
        '='
    };
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
    if is_plain {
        format!("{field}{operator}{text}")
    } else {
        format!("{field}{operator}\"{text}\"")
    }
}

fn either(terms: Vec<String>) -> String {
    if terms.len() > 1 {
        format!("({})", terms.join(" or "))
    } else {
        terms.concat()
    }
}
