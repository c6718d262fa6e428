//! Goes through the words of one sentence.

use super::vocabulary::{Names, Vocabulary, split_words};
use crate::wargame::{orders::UnitList, resources::MAX_AMOUNT};
use muster_card_data::text::{listed, nearest};

const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
];
/// A name that is not known is taken to end before any of these.
const JOINING_WORDS: [&str; 24] = [
    ",", "and", "in", "at", "to", "from", "via", "through", "with", "against", "move", "moves", "board", "boards",
    "land", "lands", "strike", "strikes", "attack", "attacks", "form", "forms", "over", "for",
];

pub struct Words<'v> {
    pub(super) vocabulary: &'v Vocabulary,
    words: Vec<String>,
    next: usize,
}

impl<'v> Words<'v> {
    pub fn new(vocabulary: &'v Vocabulary, sentence: &str) -> Self {
        Self {
            vocabulary,
            words: split_words(sentence),
            next: 0,
        }
    }

    pub(super) fn rest(&self) -> &[String] {
        &self.words[self.next..]
    }

    /// Goes past the first of the phrases that comes next, and says whether one did.
    pub(super) fn take(&mut self, phrases: &[&str]) -> bool {
        for phrase in phrases {
            let count = phrase.split(' ').count();
            if phrase.split(' ').eq(self.rest().iter().take(count)) {
                self.next += count;
                return true;
            }
        }
        false
    }

    pub(super) fn expect(&mut self, phrases: &[&str]) -> Result<(), String> {
        if self.take(phrases) {
            Ok(())
        } else {
            Err(self.lacks(&format!("“{}”", phrases[0])))
        }
    }

    /// The fault of a sentence that does not go on with what it should.
    pub(super) fn lacks(&self, wanted: &str) -> String {
        match self.rest().first() {
            Some(word) => format!("{wanted} should come where “{word}” is"),
            None => format!("{wanted} is missing at the end"),
        }
    }

    /// Goes past what joins two items of a list, and says whether there was any.
    pub(super) fn take_joint(&mut self) -> bool {
        self.take(&[", and", ",", "and"])
    }

    /// Goes past the longest of the names that comes next, if any does.
    pub(super) fn take_name<T: Copy>(&mut self, names: &Names<T>) -> Option<T> {
        let has_article = self.rest().first().is_some_and(|word| word == "the");
        for skipped in 0..=usize::from(has_article) {
            let rest = &self.rest()[skipped..];
            let fitting = names
                .entries
                .iter()
                .filter(|entry| !entry.words.is_empty() && rest.starts_with(&entry.words));
            if let Some(entry) = fitting.max_by_key(|entry| entry.words.len()) {
                self.next += skipped + entry.words.len();
                return Some(entry.meaning);
            }
        }
        None
    }

    pub(super) fn name<T: Copy>(&mut self, names: &Names<T>) -> Result<T, String> {
        self.take_name(names)
            .ok_or_else(|| self.unknown(names.sort, names.entries.iter().map(|entry| entry.name.as_str())))
    }

    /// The fault of a sentence that goes on with none of the `known` names.
    pub(super) fn unknown<'n>(&self, sort: &str, known: impl Iterator<Item = &'n str>) -> String {
        let words = self.rest().iter().map(String::as_str);
        let name = words
            .take_while(|word| !JOINING_WORDS.contains(word))
            .collect::<Vec<_>>()
            .join(" ");
        if name.is_empty() {
            return self.lacks(&format!("the name of a {sort}"));
        }
        match nearest(&name, known, 2).as_slice() {
            [] => format!("no {sort} is called “{name}”"),
            near => format!("no {sort} is called “{name}”; the nearest is {}", listed(near, "or")),
        }
    }

    pub(super) fn take_number(&mut self) -> Result<Option<u32>, String> {
        let Some(word) = self.rest().first() else {
            return Ok(None);
        };
        let digits = word.strip_suffix('x').unwrap_or(word);
        let number = if let Some(number) = NUMBER_WORDS.iter().position(|known| known == word) {
            number as u32
        } else if ["a", "an"].contains(&word.as_str()) {
            1
        } else if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            digits.parse().unwrap_or(u32::MAX)
        } else {
            return Ok(None);
        };
        if number > MAX_AMOUNT {
            return Err(format!("a number is {MAX_AMOUNT} at most"));
        }
        self.next += 1;
        Ok(Some(number))
    }

    pub(super) fn number(&mut self) -> Result<u32, String> {
        self.take_number()?.ok_or_else(|| self.lacks("a number"))
    }

    /// Such as `3 infantry, 1 tank and a fighter`.
    pub fn units(&mut self) -> Result<UnitList, String> {
        let mut units = UnitList::new();
        loop {
            let number = self.take_number()?;
            let kind = self.name(&self.vocabulary.kinds)?;
            let count = match number {
                Some(0) => return Err("a number of units is 1 or more".to_owned()),
                Some(count) => count,
                None => {
                    return Err(format!(
                        "say how many units of “{}” are meant",
                        self.words[self.next - 1]
                    ));
                }
            };
            match units.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, earlier)) => *earlier += count,
                None => units.push((kind, count)),
            }
            if !self.take_joint() {
                return Ok(units);
            }
        }
    }

    /// Returns `read`, unless words are left over.
    pub fn finish<T>(&self, read: T) -> Result<T, String> {
        if self.rest().is_empty() {
            Ok(read)
        } else {
            Err(format!(
                "“{}” is not understood here; write one order in each sentence",
                self.rest().join(" ")
            ))
        }
    }
}
