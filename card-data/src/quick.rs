//! The shorthand for typing a card in: `3 Bike Squad 2/2/3/2 f1 d4`.

use crate::{Cells, PrintedStat, text::counted};

const STATS: [&str; 4] = ["firepower", "assault", "speed", "armor"];
const STAT_SEPARATORS: [char; 4] = ['/', '-', ',', '\\'];
const PREFIXES: [(&str, &str); 5] = [
    ("f", "flags"),
    ("d", "die"),
    ("a", "armor"),
    ("r", "requirement"),
    ("#", "number"),
];

/// One line of shorthand, such as `3 Bike Squad 2/2/3/2 f1 d4`, split into its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuickLine {
    pub copies: u32,
    pub name: String,
    /// The name was in quotation marks, and so is not to be completed.
    pub literal: bool,
    pub values: Cells,
}

/// Why a line cannot be read.
#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("the count is given twice")]
    RepeatedCount,
    #[error("{count} is too many copies")]
    TooManyCopies { count: String },
    #[error("{field} is given twice")]
    RepeatedField { field: String },
    #[error("\"{word}\" after {stats} is not a value. Write f1 for flags, d4 for the die, #12 for the number")]
    NotAValue { word: String, stats: String },
    #[error("the name is missing")]
    MissingName,
    #[error(
        "{word} has {}, but needs four: firepower/assault/speed/armor, with ? for any that you cannot read",
        counted(*.given as u64, "number")
    )]
    NotFourStats { word: String, given: usize },
    #[error("\"{part}\" in {word} is not a number, a roll such as d6 or d6+1, or X")]
    NotAStat { part: String, word: String },
}

fn is_number_or_unknown(text: &str) -> bool {
    text == "?" || !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_count(text: &str) -> bool {
    text != "?" && is_number_or_unknown(text)
}

fn is_variable(text: &str) -> bool {
    PrintedStat::variable(text).is_some()
}

fn is_stat(text: &str) -> bool {
    is_number_or_unknown(text) || is_variable(text)
}

/// Splits a word into stats. The hyphen in `d6-1` is part of one stat.
fn stats_in(word: &str) -> impl Iterator<Item = &str> {
    let pieces = word.split('/').flat_map(|piece| {
        let marks: &[char] = if is_variable(piece) { &[] } else { &STAT_SEPARATORS };
        piece.split(marks)
    });
    pieces.filter(|piece| !piece.is_empty())
}

/// Whether a word belongs to the four stats. On its own `d6` is the die, and `X` is part of a name.
fn is_among_stats(words: &[&str], at: usize) -> bool {
    let word = words[at];
    if stats_in(word).all(is_number_or_unknown) {
        return true;
    }
    let follows_slash = words[..at].last().is_some_and(|before| before.ends_with('/'));
    let precedes_slash = words.get(at + 1).is_some_and(|after| after.starts_with('/'));
    if word.contains('/') || follows_slash || precedes_slash {
        return stats_in(word).all(is_stat);
    }
    let is_one_of_four = |start: usize| {
        let Some(four) = words.get(start..start + STATS.len()) else {
            return false;
        };
        let is_last_die = four[STATS.len() - 1].eq_ignore_ascii_case("d6");
        let has_fifth = words
            .get(start + STATS.len())
            .is_some_and(|after| is_number_or_unknown(after));
        four.iter().all(|word| is_stat(word)) && !is_last_die && !has_fifth
    };
    (at.saturating_sub(STATS.len() - 1)..=at).any(is_one_of_four)
}

/// Writes `2 / 2 / 3 / 2` and `2 2 3 2` as `2/2/3/2`.
fn joined_stats(words: &[&str]) -> Vec<String> {
    let places: Vec<usize> = (0..words.len()).collect();
    let runs = places
        .chunk_by(|&a, &b| is_among_stats(words, a) && is_among_stats(words, b))
        .flat_map(|places| {
            let run = &words[places[0]..][..places.len()];
            let stats: Vec<&str> = run.iter().flat_map(|word| stats_in(word)).collect();
            let is_marked =
                run.iter().any(|word| word.contains('/')) && run.iter().all(|word| word.matches('/').count() < 3);
            if is_among_stats(words, places[0]) && (stats.len() == STATS.len() || is_marked && run.len() > 1) {
                vec![stats.join("/")]
            } else {
                run.iter().map(|&word| word.to_owned()).collect()
            }
        });
    runs.collect()
}

impl QuickLine {
    /// Parses a line. Values are read from its end backwards, and whatever is left after the count is the name.
    pub fn parse(line: &str) -> Result<Self, String> {
        Self::read(line).map_err(|error| error.to_string())
    }

    fn read(line: &str) -> Result<Self, LineError> {
        let line = line.replace(['“', '”'], "\"");
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let first = words
            .first()
            .map(|word| word.trim_matches(['x', 'X', '×']))
            .filter(|count| is_count(count));
        if first.is_some() {
            words.remove(0);
        }
        let times = words
            .iter()
            .rposition(|word| word.strip_prefix(['x', 'X', '×']).is_some_and(is_count));
        let later = times
            .filter(|&at| words[at..].iter().all(|word| !word.ends_with('"')))
            .map(|at| words.remove(at));
        if first.is_some() && later.is_some() {
            return Err(LineError::RepeatedCount);
        }
        let count = first.or(later.map(|word| word.trim_start_matches(['x', 'X', '×'])));
        let copies = match count {
            Some(count) => count.parse().map_err(|_| LineError::TooManyCopies {
                count: count.to_owned(),
            })?,
            None => 1,
        };
        let joined = joined_stats(&words);
        let mut words: Vec<&str> = joined.iter().map(String::as_str).collect();

        let mut values = Cells::new();
        while let Some(word) = words.last() {
            let found = values_in(word)?;
            if found.is_empty() {
                break;
            }
            if let Some((field, _)) = found
                .iter()
                .find(|(field, _)| values.iter().any(|(known, _)| known == field))
            {
                return Err(LineError::RepeatedField { field: field.clone() });
            }
            values.extend(found);
            words.pop();
        }
        let name = words.join(" ");
        let quoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        if quoted.is_none()
            && let Some(stats) = words.iter().find(|word| word.matches('/').count() > 1)
        {
            let last = words[words.len() - 1];
            return Err(LineError::NotAValue {
                word: last.to_owned(),
                stats: stats.to_string(),
            });
        }
        match quoted.unwrap_or(&name) {
            "" => Err(LineError::MissingName),
            name => Ok(Self {
                copies,
                name: name.to_owned(),
                literal: quoted.is_some(),
                values,
            }),
        }
    }
}

/// The values that one word gives: none if it is part of the name.
fn values_in(word: &str) -> Result<Cells, LineError> {
    let pair = |field: &str, value: &str| (field.to_owned(), value.to_owned());
    let parts: Vec<&str> = word.split('/').collect();
    if parts.len() > 1 && parts.iter().all(|part| is_stat(part) || part.is_empty()) {
        if parts.len() != STATS.len() || parts.contains(&"") {
            let given = parts.iter().filter(|part| !part.is_empty()).count();
            return Err(LineError::NotFourStats {
                word: word.to_owned(),
                given,
            });
        }
        return Ok(STATS
            .into_iter()
            .zip(parts)
            .map(|(field, value)| pair(field, value))
            .collect());
    }
    let looks_like_stats = parts.len() == STATS.len() && parts.iter().any(|part| is_number_or_unknown(part));
    if looks_like_stats && let Some(part) = parts.iter().find(|part| !is_stat(part)) {
        return Err(LineError::NotAStat {
            part: part.to_string(),
            word: word.to_owned(),
        });
    }
    if word.chars().all(|mark| matches!(mark, '•' | '*')) {
        return Ok(vec![pair("rarity", word)]);
    }
    let lower = word.to_lowercase();
    // "Ax" may end a name, so an armor of X is written `aX`.
    if word == "aX" || lower.starts_with("ad6") && is_variable(&lower[1..]) {
        return Ok(vec![pair("armor", &word[1..])]);
    }
    let prefixed = PREFIXES.into_iter().find_map(|(prefix, field)| {
        lower
            .strip_prefix(prefix)
            .filter(|value| is_number_or_unknown(value))
            .map(|value| pair(field, value))
    });
    Ok(prefixed.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> (u32, String, String) {
        let mut line = QuickLine::parse(line).unwrap();
        line.values.sort();
        (
            line.copies,
            line.name,
            line.values
                .iter()
                .map(|(field, value)| format!("{field}={value}"))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    #[test]
    fn a_line_gives_a_count_a_name_and_values() {
        let cases = [
            (
                "3 Bike Squad 2/2/3/2 f1 d4",
                3,
                "Bike Squad",
                "armor=2 assault=2 die=4 firepower=2 flags=1 speed=3",
            ),
            (
                "7th Company D? 1/?/0/3",
                1,
                "7th Company",
                "armor=3 assault=? die=? firepower=1 speed=0",
            ),
            ("2x Bunker a4 #12 **", 2, "Bunker", "armor=4 number=12 rarity=**"),
            ("0 \"Squad D4\" r5", 0, "Squad D4", "requirement=5"),
            (
                "Bikes 1 / 2 / 3 / 4 x2",
                2,
                "Bikes",
                "armor=4 assault=2 firepower=1 speed=3",
            ),
            ("x3 Bikes 1-2-3-4", 3, "Bikes", "armor=4 assault=2 firepower=1 speed=3"),
            ("Squad 7 1/2/3/4", 1, "Squad 7", "armor=4 assault=2 firepower=1 speed=3"),
            (
                "Bikes 1 2 3 4 d1",
                1,
                "Bikes",
                "armor=4 assault=2 die=1 firepower=1 speed=3",
            ),
            (
                "Mob 2/d6/3/2 d6",
                1,
                "Mob",
                "armor=2 assault=d6 die=6 firepower=2 speed=3",
            ),
            (
                "Mob X X/d6+1/d6-1/2",
                1,
                "Mob X",
                "armor=2 assault=d6+1 firepower=X speed=d6-1",
            ),
            (
                "Mob 2 / d6 / 3 / d6 d4",
                1,
                "Mob",
                "armor=d6 assault=d6 die=4 firepower=2 speed=3",
            ),
            (
                "Mob 2 d6 3 2 d6",
                1,
                "Mob",
                "armor=2 assault=d6 die=6 firepower=2 speed=3",
            ),
            (
                "Mob X 1 2 3 4 d6",
                1,
                "Mob X",
                "armor=4 assault=2 die=6 firepower=1 speed=3",
            ),
            ("Battle Ax ad6+1", 1, "Battle Ax", "armor=d6+1"),
            ("Wall aX", 1, "Wall", "armor=X"),
            ("Search/Destroy", 1, "Search/Destroy", ""),
        ];
        for (line, copies, name, values) in cases {
            assert_eq!(parsed(line), (copies, name.to_owned(), values.to_owned()));
        }
    }

    #[test]
    fn a_slip_is_explained_and_never_becomes_part_of_the_name() {
        for (line, words) in [
            ("Bikes 2/2/3 f1", "needs four"),
            ("Bikes 2/2/3/2 g1", "not a value"),
            ("Bikes 2 / 2 / 3", "needs four"),
            ("Bikes 2/O/3/2", "\"O\" in 2/O/3/2 is not a number"),
            (
                "Bikes 2/d4/3/2",
                "\"d4\" in 2/d4/3/2 is not a number, a roll such as d6",
            ),
            ("Bikes 2/d6/3", "needs four"),
            ("2 Bikes x2", "twice"),
            ("Bikes d1 d2", "twice"),
            ("3 f1", "name is missing"),
        ] {
            assert!(QuickLine::parse(line).unwrap_err().contains(words), "{line}");
        }
    }
}
