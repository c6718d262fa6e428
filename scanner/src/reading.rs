//! Reads a card's values from the boxes of a layout.

use crate::{
    Area, CardPicture, Error, Layout, NAME, Scanner, TYPE, Values,
    layout::{Content, Place},
    lines::{Letter, Line},
    numbers::read_number,
    words::{bare, nearest, share_within},
};
use muster_card_data::{Row, text::capitalized};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A number or a letter that was read with less confidence than this is doubted.
const SURE_NUMBER: f32 = 0.6;
const SURE_LETTER: f32 = 0.6;
/// A name has no vocabulary to check it against, so more is asked of its letters.
const SURE_LETTER_OF_NAME: f32 = 0.9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// A value that could not be read at all is `?`.
    pub values: Values,
    /// The keys of the values that a person should check.
    pub unsure: BTreeSet<String>,
}

impl Reading {
    fn set(&mut self, key: &str, value: String, is_sure: bool) {
        self.values.insert(key.to_owned(), value);
        if !is_sure {
            self.unsure.insert(key.to_owned());
        }
    }

    /// Without a layout, only the name can be guessed. It is taken to be the tallest line of words near the top.
    pub(crate) fn without_layout(lines: &[Line]) -> Self {
        let at_top = lines
            .iter()
            .filter(|line| line.area.centre().1 < 0.2 && bare(&line.text()).len() > 2);
        let name = at_top.max_by(|one, other| one.area.height().total_cmp(&other.area.height()));
        let mut reading = Self::default();
        reading.set(NAME, name.map(Line::text).unwrap_or_default(), false);
        reading
    }
}

/// How far a point is above or below an area.
fn gap(area: Area, (_, y): (f32, f32)) -> f32 {
    (area.top - y).max(y - area.bottom).max(0.0)
}

fn text_of(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.character).collect()
}

impl Scanner<'_> {
    pub(crate) fn read_values(&self, layout: &Layout, card: &CardPicture, lines: &[Line]) -> Result<Reading, Error> {
        let mut reading = Reading::default();
        for (key, place) in &layout.places {
            let own: Vec<&Line> = lines
                .iter()
                .filter(|line| self.field_of(layout, line) == Some(key))
                .collect();
            let (value, is_sure) = match &place.content {
                Content::Number => {
                    let (value, confidence) =
                        read_number(self.model, card, place.area, |value| self.is_valid(key, value))?;
                    let is_sure = confidence >= SURE_NUMBER && self.is_usual(key, &value);
                    (if value.is_empty() { "?".to_owned() } else { value }, is_sure)
                }
                Content::Symbol(symbols) => symbols.read(card, place.area),
                Content::Choice => self
                    .choice_in(key, place.area, lines)
                    .map_or(("?".to_owned(), false), |word| (word, true)),
                Content::Words if key == NAME => self.name_in(&own),
                Content::Words => self.items_in(key, &own),
                Content::Rules { .. } => {
                    let (count, is_clear) = layout.flavour.count_rules(card, &own, &self.rules_words);
                    let (text, is_sure) = self.rules_in(key, &own[..count], place.area);
                    (text, is_sure && is_clear)
                }
            };
            reading.set(key, value, is_sure && place.is_proven);
        }
        for (key, likely) in &layout.unplaced {
            reading.set(key, likely.clone(), key == TYPE);
        }
        Ok(reading)
    }

    /// The field whose text a line is part of.
    fn field_of<'l>(&self, layout: &'l Layout, line: &Line) -> Option<&'l String> {
        let (centre, text) = (line.area.centre(), line.text());
        let holding = || {
            layout
                .places
                .iter()
                .filter(move |(_, place)| place.area.contains(centre))
        };
        let is_label = |(key, place): (&String, &Place)| match place.content {
            Content::Number => bare(&text).len() <= 3,
            Content::Choice => {
                text.split(' ').count() <= 4 && self.choice_in(key, place.area, std::slice::from_ref(line)).is_some()
            }
            _ => false,
        };
        if bare(&text).is_empty() || holding().any(is_label) {
            return None;
        }
        let is_prose = text.contains(':') || text.ends_with('.');
        let distance = |key: &String, place: &Place| match place.content {
            Content::Rules { seen } => Some(gap(seen, centre) + 0.001),
            Content::Words if key == NAME => Some(0.0),
            Content::Words if self.items_in(key, &[line]).1 && !is_prose => Some(0.0),
            Content::Words => Some(if is_prose { 1.0 } else { 0.002 }),
            _ => None,
        };
        let scored = holding().filter_map(|(key, place)| Some((key, distance(key, place)?)));
        scored
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(key, _)| key)
    }

    pub(crate) fn is_valid(&self, key: &str, value: &str) -> bool {
        Row::read(self.game, 1, [(NAME, "Any"), (key, value)]).is_ok()
    }

    /// Whether a number is like those that the game's cards have in this field.
    fn is_usual(&self, key: &str, value: &str) -> bool {
        let known = self.items.get(key);
        let longest = known.into_iter().flatten().map(String::len).max().unwrap_or(1);
        known.is_some_and(|known| known.contains(value)) || (value.len() <= longest && value.parse::<u32>().is_ok())
    }

    pub(crate) fn choice_in(&self, key: &str, area: Area, lines: &[Line]) -> Option<String> {
        let text: String = lines
            .iter()
            .filter(|line| area.contains(line.area.centre()))
            .map(Line::text)
            .collect();
        let scored = self
            .items
            .get(key)?
            .iter()
            .map(|word| (word, share_within(word, &text)))
            .filter(|(_, share)| *share > 0.6);
        scored
            .max_by(|one, other| one.1.total_cmp(&other.1).then(one.0.len().cmp(&other.0.len())))
            .map(|(word, _)| word.clone())
    }

    fn name_in(&self, lines: &[&Line]) -> (String, bool) {
        const SMALL_WORDS: [&str; 9] = ["a", "and", "at", "for", "from", "in", "of", "the", "to"];
        let mended = lines.iter().map(|line| self.name_words.mend(&line.letters));
        let text = mended.collect::<Vec<_>>().join(" ").trim().to_owned();
        let has_odd_case = |word: &str| {
            word.chars().skip(1).filter(|letter| letter.is_uppercase()).count() > 1
                || word.ends_with(char::is_uppercase) && word.contains(char::is_lowercase)
        };
        let is_in_capitals = text.split(' ').any(has_odd_case) || text.starts_with(char::is_lowercase);
        let recased = |(place, word): (usize, &str)| {
            let lower = word.to_lowercase();
            if place > 0 && SMALL_WORDS.contains(&lower.as_str()) {
                lower
            } else {
                capitalized(&lower)
            }
        };
        let name = if is_in_capitals {
            text.split(' ').enumerate().map(recased).collect::<Vec<_>>().join(" ")
        } else {
            text
        };
        let is_as_read = bare(&name) == bare(&lines.iter().map(|line| line.text()).collect::<String>());
        let is_sure = !name.is_empty()
            && is_as_read
            && lines
                .iter()
                .flat_map(|line| &line.letters)
                .all(|letter| letter.character == ' ' || letter.chance >= SURE_LETTER_OF_NAME);
        (name, is_sure)
    }

    /// A list with any mark between its items. It is sure if each of those is known.
    fn items_in(&self, key: &str, lines: &[&Line]) -> (String, bool) {
        let text = lines
            .iter()
            .map(|line| line.text())
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" - ", ",");
        let known = self.items.get(key).cloned().unwrap_or_default();
        let is_mark = |character: char| !character.is_alphanumeric() && !" '-/".contains(character);
        let mut items = Vec::new();
        let mut is_sure = true;
        for part in text
            .split(is_mark)
            .map(|part| part.trim_matches([' ', '-']))
            .filter(|part| !part.is_empty())
        {
            let found = known_items(
                &Vec::from_iter(part.split([' ', '-']).filter(|word| !word.is_empty())),
                &known,
            );
            is_sure &= found.is_some();
            items.extend(found.unwrap_or_else(|| vec![part.to_owned()]));
        }
        (items.join(", "), is_sure)
    }

    fn rules_in(&self, key: &str, lines: &[&Line], area: Area) -> (String, bool) {
        let mut letters: Vec<Letter> = Vec::new();
        for (place, line) in lines.iter().enumerate() {
            let character = if place > 0 && starts_paragraph(lines[place - 1], line, area) {
                '\n'
            } else {
                ' '
            };
            letters.push(Letter {
                character,
                chance: 1.0,
                rival: None,
                at: 0.0,
            });
            letters.extend(&line.letters);
        }
        for word in letters.split_mut(|letter| !letter.character.is_alphabetic()) {
            self.respell(word);
        }
        let is_accepted = |letters: &[Letter]| {
            self.grammar
                .is_none_or(|accepts| accepts(key, &tidied(&text_of(letters))))
        };
        if !is_accepted(&letters) {
            let accepted = alternatives(&letters).find(|other| is_accepted(other));
            return (tidied(&text_of(accepted.as_deref().unwrap_or(&letters))), false);
        }
        let is_sure = letters
            .iter()
            .all(|letter| letter.chance >= SURE_LETTER || !letter.character.is_alphanumeric());
        (tidied(&text_of(&letters)), is_sure)
    }

    /// Changes one doubtful letter of an unknown word, if that makes a word of the game's rules.
    fn respell(&self, word: &mut [Letter]) {
        // In rules, a lone stroke is the digit.
        if let [only] = word
            && matches!(only.character, 'l' | 'I')
        {
            only.character = '1';
        } else if !word.is_empty() && !self.rules_words.has(&text_of(word)) {
            let known = alternatives(word).find(|other| self.rules_words.has(&text_of(other)));
            known.inspect(|known| word.copy_from_slice(known));
        }
    }
}

/// Splits words into known items, the longest first. A mark between two items is easily missed.
fn known_items(words: &[&str], known: &BTreeSet<String>) -> Option<Vec<String>> {
    const MAX_WORDS: usize = 8;
    if words.is_empty() || words.len() > MAX_WORDS {
        return words.is_empty().then(Vec::new);
    }
    (1..=words.len()).rev().find_map(|count| {
        let first = nearest(&words[..count].join(" "), known)?.clone();
        Some([vec![first], known_items(&words[count..], known)?].concat())
    })
}

/// The readings that differ in one of the most doubtful letters.
fn alternatives(letters: &[Letter]) -> impl Iterator<Item = Vec<Letter>> {
    const MAX_TRIED: usize = 8;
    const CERTAIN: f32 = 0.97;
    let mut places: Vec<usize> = (0..letters.len())
        .filter(|&place| letters[place].chance < CERTAIN)
        .collect();
    places.sort_by(|&one, &other| letters[one].chance.total_cmp(&letters[other].chance));
    places.into_iter().take(MAX_TRIED).filter_map(|place| {
        let mut other = letters.to_vec();
        other[place].character = letters[place].rival?;
        Some(other)
    })
}

fn starts_paragraph(previous: &Line, line: &Line, area: Area) -> bool {
    const LONGEST_HEADING: usize = 40;
    let (before, text) = (previous.text(), line.text());
    let is_beside = line.area.centre().1 < previous.area.centre().1 + 0.3 * previous.area.height();
    let has_heading = text.find(':').is_some_and(|end| end < LONGEST_HEADING);
    let had_room = previous.area.width() < 0.5 * area.width();
    let ends_a_clause = before.ends_with(|last: char| ".\")".contains(last) || last.is_ascii_digit());
    !is_beside
        && text.starts_with(|first: char| !first.is_lowercase())
        && (ends_a_clause && (has_heading || had_room) || had_room && !before.ends_with([':', ',']))
}

fn need_a_space(first: char, second: char) -> bool {
    match first {
        ':' => !second.is_whitespace(),
        '.' | ',' | ';' => second.is_alphabetic(),
        // A roll is written as d6.
        _ if first == 'd' || second == 'd' => second == '+',
        '0'..='9' => second.is_lowercase(),
        _ => first.is_lowercase() && (second == '+' || second.is_ascii_digit()),
    }
}

/// Puts one space after a mark that ends a clause, and none before it.
fn tidied(text: &str) -> String {
    let mut tidy = String::new();
    for character in text.chars() {
        let last = tidy.chars().next_back();
        if last == Some(' ') && ".,:; \n".contains(character) {
            tidy.pop();
        } else if last.is_some_and(|last| need_a_space(last, character)) {
            tidy.push(' ');
        }
        tidy.push(character);
    }
    tidy.trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_are_put_where_print_has_them() {
        assert_eq!(
            tidied(" BA (4+):Draw1card ,then it gets+d6+1 armor ."),
            "BA (4+): Draw 1 card, then it gets +d6+1 armor."
        );
    }

    #[test]
    fn keywords_are_told_apart_without_the_marks_between_them() {
        let known = ["Dark", "Dark Elf", "Infantry", "War Machine"]
            .map(str::to_owned)
            .into();
        assert_eq!(
            known_items(&["Dark", "Elf", "War", "Machlne"], &known).unwrap(),
            ["Dark Elf", "War Machine"]
        );
        assert_eq!(known_items(&["Dark", "Elf", "Flyer"], &known), None);
    }
}
