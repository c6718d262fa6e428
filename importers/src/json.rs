//! Helpers for reading JSON, which check its size first and keep the line number of each record.

use crate::{
    ReadError,
    file::line_of,
    limits::{MAX_CELLS, MAX_DEPTH, MAX_ROWS, too_many},
};
use muster_card_data::text::field_key;
use serde_json::{Map, Value, value::RawValue};
use std::collections::BTreeMap;

/// The text, if it is JSON, with any lines of comment or Markdown fence left blank.
pub(crate) fn extract(text: &str) -> Option<String> {
    let lines = || {
        text.lines().map(|line| {
            if line.trim_start().starts_with("//") || line.starts_with("```") {
                ""
            } else {
                line
            }
        })
    };
    let mut marks = lines().flat_map(str::chars).filter(|mark| !mark.is_whitespace());
    let is_json = matches!(
        [marks.next(), marks.next()],
        [Some('{'), _] | [Some('['), Some('{' | '"' | ']')]
    );
    is_json.then(|| {
        let mut json: String = lines().flat_map(|line| [line, "\n"]).collect();
        json.truncate(json.trim_end().len());
        json
    })
}

/// Refuses JSON that nests too deep, or whose values would not fit in memory, before any is made.
pub(crate) fn check_size(text: &str) -> Result<(), ReadError> {
    let mut depth = 0_usize;
    let mut values = 0;
    let mut in_string = false;
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'"' => in_string = !in_string,
            _ if in_string => escaped = byte == b'\\',
            b'[' | b'{' if depth == MAX_DEPTH => {
                return Err(ReadError::at(
                    line_of(text, at),
                    format!("the JSON nests more than {MAX_DEPTH} deep"),
                ));
            }
            // An array or object costs as much as several plain values.
            b'[' | b'{' => {
                depth += 1;
                values += 4;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
        if values > MAX_CELLS {
            return Err(too_many(MAX_CELLS, "values"));
        }
    }
    Ok(())
}

/// The items of a file's list, and the object round the list if there is one.
pub(crate) struct Records {
    pub items: Vec<(u64, Value)>,
    pub wrapper: Map<String, Value>,
}

/// Takes an array, an object with an array under one of `list_keys`, or one object a line. A lone object with no such
/// array comes back as the wrapper, with no items.
pub(crate) fn records(text: &str, list_keys: &[&str]) -> Result<Records, ReadError> {
    let malformed =
        |error: serde_json::Error| ReadError::at(error.line() as u64, format!("the JSON is not valid: {error}"));
    check_size(text)?;
    let values = serde_json::Deserializer::from_str(text).into_iter().take(MAX_ROWS + 1);
    let mut values: Vec<&RawValue> = values.collect::<Result<_, _>>().map_err(malformed)?;
    let mut wrapper = Map::new();
    if let [only] = values[..] {
        let mut list = only;
        if only.get().starts_with('{') {
            let members: BTreeMap<String, &RawValue> = serde_json::from_str(only.get()).map_err(malformed)?;
            let named = |key: &&str| {
                members
                    .iter()
                    .find(|(name, value)| field_key(name) == *key && value.get().starts_with('['))
            };
            let found = list_keys.iter().find_map(named);
            let Some((key, found)) = found else {
                return Ok(Records {
                    items: Vec::new(),
                    wrapper: serde_json::from_str(text).map_err(malformed)?,
                });
            };
            for (name, value) in members.iter().filter(|(name, _)| *name != key) {
                wrapper.insert(name.clone(), serde_json::from_str(value.get()).map_err(malformed)?);
            }
            list = found;
        }
        values = serde_json::from_str(list.get()).map_err(malformed)?;
    }
    if values.len() > MAX_ROWS {
        return Err(too_many(MAX_ROWS, "rows"));
    }
    let mut line = 1;
    let mut counted = 0;
    let mut item = |raw: &RawValue| {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, offset)..offset]
            .matches('\n')
            .count() as u64;
        serde_json::from_str(raw.get())
            .map(|value| (line, value))
            .map_err(|error| ReadError::at(line, format!("the JSON is not valid: {error}")))
    };
    Ok(Records {
        items: values.into_iter().map(&mut item).collect::<Result<_, _>>()?,
        wrapper,
    })
}

/// A value as the text of a table's cell.
pub(crate) fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// The first of `keys` that an object has, whatever its case.
pub(crate) fn member<'a>(object: &'a Map<String, Value>, keys: &[&str]) -> Option<&'a Value> {
    keys.iter()
        .find_map(|key| object.iter().find(|(name, _)| field_key(name) == *key))
        .map(|(_, value)| value)
}
