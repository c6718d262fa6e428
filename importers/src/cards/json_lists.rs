//! Finds the cards in a JSON file, however deep their lists lie.

use super::headers::{self, compact_key};
use crate::{
    ReadError, json,
    limits::{MAX_ROWS, too_many},
};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use std::{collections::BTreeMap, rc::Rc};

/// Keys that hold the cards and say nothing about them, in order of preference.
const LIST_KEYS: [&str; 7] = ["cards", "data", "rows", "results", "items", "records", "collection"];
/// Keys that say nothing about what is under them.
const WRAPPER_KEYS: [&str; 6] = ["sets", "result", "response", "payload", "list", "entries"];

pub(super) struct Item {
    pub line: u64,
    pub value: Value,
    /// The set under which it is listed.
    pub set: Option<Rc<str>>,
}

pub(super) struct Lists<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    /// Whether a key means a card's name.
    is_name: &'a dyn Fn(&str) -> bool,
    pub items: Vec<Item>,
    /// The file has the outer keys that Muster writes.
    pub is_export: bool,
    pub manifest: Option<&'a RawValue>,
    /// The line and key of each list or object that gave no cards.
    pub passed_over: Vec<(u64, String)>,
}

type Members<'a> = Vec<(String, &'a RawValue)>;

fn starts(raw: &RawValue, mark: char) -> bool {
    raw.get().starts_with(mark)
}

fn lists_objects(raw: &RawValue) -> bool {
    raw.get()
        .strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with('{'))
}

impl<'a> Lists<'a> {
    /// Finds the cards in `text`, which is either one JSON value or one value on each line.
    pub fn find(text: &'a str, is_name: &'a dyn Fn(&str) -> bool) -> Result<Self, ReadError> {
        json::check_size(text)?;
        let values = serde_json::Deserializer::from_str(text).into_iter().take(MAX_ROWS + 1);
        let values: Vec<&RawValue> = values
            .collect::<Result<_, _>>()
            .map_err(|error| ReadError::at(error.line() as u64, format!("the JSON is not valid: {error}")))?;
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut lists = Self {
            text,
            line_ends,
            is_name,
            items: Vec::new(),
            is_export: false,
            manifest: None,
            passed_over: Vec::new(),
        };
        match values[..] {
            [only] if starts(only, '{') => lists.object(only, None, true)?,
            [only] => lists.list(only, None)?,
            _ => values.iter().try_for_each(|value| lists.item(value, None))?,
        }
        Ok(lists)
    }

    fn line(&self, raw: &RawValue) -> u64 {
        let offset = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        1 + self.line_ends.partition_point(|&end| end < offset) as u64
    }

    fn parse<T: Deserialize<'a>>(&self, raw: &'a RawValue) -> Result<T, ReadError> {
        serde_json::from_str(raw.get())
            .map_err(|error| ReadError::at(self.line(raw), format!("the JSON is not valid: {error}")))
    }

    /// Returns an object's members in the order of the file.
    fn members(&self, raw: &'a RawValue) -> Result<Members<'a>, ReadError> {
        let mut members = Vec::from_iter(self.parse::<BTreeMap<String, &RawValue>>(raw)?);
        members.sort_by_key(|(_, value)| value.get().as_ptr().addr());
        Ok(members)
    }

    fn list(&mut self, raw: &'a RawValue, set: Option<&Rc<str>>) -> Result<(), ReadError> {
        self.parse::<Vec<&RawValue>>(raw)?
            .into_iter()
            .try_for_each(|item| self.item(item, set))
    }

    /// Reads one entry of a list, which is a card or a set that has its own cards.
    fn item(&mut self, raw: &'a RawValue, set: Option<&Rc<str>>) -> Result<(), ReadError> {
        let value: Value = self.parse(raw)?;
        let cards = value
            .get("cards")
            .or_else(|| value.get("Cards"))
            .and_then(Value::as_array);
        if cards.is_some_and(|cards| cards.iter().all(Value::is_object)) {
            drop(value);
            return self.object(raw, set, false);
        }
        self.push(raw, value, set)
    }

    fn push(&mut self, raw: &RawValue, value: Value, set: Option<&Rc<str>>) -> Result<(), ReadError> {
        if self.items.len() == MAX_ROWS {
            return Err(too_many(MAX_ROWS, "rows"));
        }
        self.items.push(Item {
            line: self.line(raw),
            value,
            set: set.cloned(),
        });
        Ok(())
    }

    /// Reads an object, which may contain a list of cards, be a card itself, or map keys to either.
    fn object(&mut self, raw: &'a RawValue, set: Option<&Rc<str>>, is_root: bool) -> Result<(), ReadError> {
        let mut members = self.members(raw)?;
        if is_root {
            let has = |wanted: &str| members.iter().any(|(key, _)| key == wanted);
            self.is_export = has("manifest") || has("game") && has("cards");
            self.manifest = members
                .extract_if(.., |(key, _)| key == "manifest")
                .next()
                .map(|(_, value)| value);
        }
        let is_named = members
            .iter()
            .any(|(key, value)| (self.is_name)(key) && starts(value, '"'));
        let holds_cards = |key: &str, value: &RawValue| match key {
            "cards" => starts(value, '[') || starts(value, '{'),
            "data" | "rows" if starts(value, '[') => true,
            _ => !is_named && (lists_objects(value) || starts(value, '{')),
        };
        let list = LIST_KEYS.iter().find_map(|wanted| {
            members
                .iter()
                .position(|(key, value)| compact_key(key) == *wanted && holds_cards(wanted, value))
        });
        let has_sets = members
            .iter()
            .any(|(key, value)| key == "sets" && value.get().contains("\"cards\""));
        match list {
            Some(list) => self.read_container(&members, list, own_set(&members, set, is_root).as_ref()),
            None if is_named && !has_sets => self.push(raw, self.parse(raw)?, set),
            None => members
                .iter()
                .try_for_each(|(key, value)| self.read_keyed_member(key, value, set)),
        }
    }

    fn read_container(&mut self, members: &Members<'a>, list: usize, set: Option<&Rc<str>>) -> Result<(), ReadError> {
        for (place, (key, value)) in members.iter().enumerate() {
            if place == list && starts(value, '{') {
                self.object(value, set, false)?;
            } else if place == list || key == "tokens" && lists_objects(value) {
                self.list(value, set)?;
            } else if lists_objects(value) || starts(value, '{') {
                self.passed_over.push((self.line(value), key.clone()));
            }
        }
        Ok(())
    }

    /// Reads one member of an object that maps keys to cards. The key is taken as a set's name if it has several cards
    /// under it, and is not their own name.
    fn read_keyed_member(&mut self, key: &str, raw: &'a RawValue, set: Option<&Rc<str>>) -> Result<(), ReadError> {
        let found = self.items.len();
        let noted = self.passed_over.len();
        let keyed: Rc<str> = key.into();
        let inner = if WRAPPER_KEYS.contains(&compact_key(key).as_str()) {
            set
        } else {
            Some(&keyed)
        };
        if starts(raw, '{') {
            self.object(raw, inner, false)?;
        } else if lists_objects(raw) && self.has_card(raw)? {
            self.list(raw, inner)?;
        } else if !lists_objects(raw) {
            return Ok(());
        }
        if self.items.len() == found {
            self.passed_over.truncate(noted);
            self.passed_over.push((self.line(raw), key.to_owned()));
        }
        let is_lone_card = self.items.len() == found + 1 && starts(raw, '{') && self.is_card(raw)?;
        for item in &mut self.items[found..] {
            let is_under_key = item.set.as_ref().is_some_and(|own| Rc::ptr_eq(own, &keyed));
            if is_under_key && (is_lone_card || item.value.get("name").is_some_and(|name| name == key)) {
                item.set = set.cloned();
            }
        }
        Ok(())
    }

    fn is_card(&self, raw: &'a RawValue) -> Result<bool, ReadError> {
        let members = self.members(raw)?;
        Ok(members.iter().any(|(key, _)| (self.is_name)(key))
            && members.iter().all(|(key, _)| compact_key(key) != "cards"))
    }

    /// Returns whether a list holds a card, or a set of cards.
    fn has_card(&self, list: &'a RawValue) -> Result<bool, ReadError> {
        for item in self
            .parse::<Vec<&RawValue>>(list)?
            .into_iter()
            .filter(|item| starts(item, '{'))
        {
            if self
                .members(item)?
                .iter()
                .any(|(key, _)| (self.is_name)(key) || compact_key(key) == "cards")
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Returns the set that the object round a list describes. At the top of a file, a name may be just the list's title,
/// and is not used.
fn own_set(members: &Members, outer: Option<&Rc<str>>, is_root: bool) -> Option<Rc<str>> {
    let text = |is_wanted: &dyn Fn(&str) -> bool| {
        let mut wanted = members.iter().filter(|(key, _)| is_wanted(&compact_key(key)));
        wanted
            .find_map(|(_, value)| serde_json::from_str::<String>(value.get()).ok())
            .map(Rc::from)
    };
    let coded = text(&|key| key == "code").or_else(|| text(&|key| headers::SET.has(key)));
    if is_root {
        return coded;
    }
    coded
        .or_else(|| outer.cloned())
        .or_else(|| text(&|key| key == "name"))
        .or_else(|| text(&|key| key == "id"))
}
