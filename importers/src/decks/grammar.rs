//! Parses one line of a deck list into a count, a card's name, a printing and a section.
//!
//! ```text
//! line = [bullet] [section ":"] [count] [printing] name {count | printing | mark | cell} [comment]
//! ```
//!
//! A name may hold anything that the other parts do, so a line has several readings. The first whose name is a known
//! card wins. If no reading has a known name, only the parts that could hardly belong to a name are split off.

use super::{headings::named_section, printings::two_part_name};
use muster_card_data::{Deck, Pool};
use regex::Captures;
use std::{borrow::Cow, sync::LazyLock};

/// These two limits keep the time to parse a line proportional to its length.
const MAX_NAME_ENDS: usize = 24;
const MAX_PARTS_AFTER: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CardLine<'a> {
    pub count: Option<&'a str>,
    pub name: Cow<'a, str>,
    pub set: Option<&'a str>,
    pub number: Option<&'a str>,
    pub section: Option<String>,
    pub tags: Vec<&'a str>,
    /// The cells and remarks that mean nothing to a deck.
    pub unused: Vec<&'a str>,
    pub is_count_last: bool,
    /// What stands between the cells, if the line is a row of a table.
    separator: Option<char>,
    is_marked: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Bullet,
    Section,
    Count,
    /// A set in brackets, perhaps with a number.
    Printing,
    /// `FEN 12`, as the Pokémon sites write it.
    BarePrinting,
    Number,
    /// Archidekt's `[Ramp,Sideboard]`.
    Categories,
    /// A finish, a label or a role.
    Mark,
    /// Magic Workstation's `(2)`.
    Art,
    /// Anything else in brackets after the printing.
    Remark,
    Cell,
    Comment,
}

/// Whether a spelling is recognised next to any name, or only next to the name of a known card.
#[derive(Clone, Copy, PartialEq)]
enum NextTo {
    Any,
    Known,
}

struct Spelling {
    part: Part,
    next_to: NextTo,
    pattern: regex::Regex,
}

fn spellings(table: &[(Part, NextTo, &str)]) -> Vec<Spelling> {
    let compiled = |pattern| regex::Regex::new(&format!("^(?:{pattern})")).expect("the pattern is valid");
    table
        .iter()
        .map(|&(part, next_to, pattern)| Spelling {
            part,
            next_to,
            pattern: compiled(pattern),
        })
        .collect()
}

/// The parts that may come before the name, in the order in which they are written.
static BEFORE: LazyLock<Vec<Spelling>> = LazyLock::new(|| {
    spellings(&[
        (Part::Bullet, NextTo::Any, r"[-*+•·–]\s+|[•·]"),
        (Part::Section, NextTo::Any, r"([A-Za-z ]+):\s*"),
        (
            Part::Count,
            NextTo::Any,
            r"(-?[0-9]+(?:[.,][0-9]+)?)(?:\s*[xX×*]\s+|\s*[×,;:]\s*|\s+[-–]\s+|[.)]?\s+)",
        ),
        (Part::Count, NextTo::Any, r#"[xX×]([0-9]+)\s+|"([0-9]+)"[,;\t]\s*"#),
        (
            Part::Count,
            NextTo::Known,
            r"([0-9]+)(?:[xX,]|\s+cop(?:y|ies)\s+(?:of\s+)?)|[(\[]([0-9]+)[xX]?[)\]]\s*",
        ),
        (Part::Printing, NextTo::Any, r"\[([^\[\]]*)\]\s*"),
    ])
});

/// The parts that may come after the name. The first spelling that fits is taken.
static AFTER: LazyLock<Vec<Spelling>> = LazyLock::new(|| {
    spellings(&[
        (
            Part::Count,
            NextTo::Any,
            r"(?:\s+[xX]|\s*[×,;\t])\s*([0-9]+(?:\.[0-9]+)?)|\s+([0-9]+)[xX×]",
        ),
        (
            Part::Count,
            NextTo::Any,
            r"\s*[(\[](?:[xX×]\s*([0-9]+)|([0-9]+)\s*(?:[xX×]|cop(?:y|ies)))[)\]]",
        ),
        (
            Part::Count,
            NextTo::Known,
            r"(?:\s*[:=*]|\s+[-–—])\s*[xX×]?(-?[0-9]+(?:\.[0-9]+)?)(?:[xX×]| cop(?:y|ies))?",
        ),
        (Part::Count, NextTo::Known, r"\s*[(\[]\s*([0-9]+)\s*(?:cards?)?[)\]]"),
        (Part::Cell, NextTo::Any, r" *\t([^\t]*)"),
        (Part::Cell, NextTo::Known, r#" *, *(?:"([^"]*)"|([^,]*))"#),
        (Part::Cell, NextTo::Known, r#" *; *(?:"([^"]*)"|([^;]*))"#),
        (
            Part::Number,
            NextTo::Any,
            r"\s+#?([A-Za-z-]*[0-9][-/.0-9A-Za-z★†]*|[A-Z]+)",
        ),
        (Part::Count, NextTo::Known, r"\s+([0-9]{1,2})"),
        (
            Part::Mark,
            NextTo::Any,
            r"\s+(?:\*([A-Za-z:-]+)\*|\^[^^]*\^|\((?:F|[Ff]oil)\))",
        ),
        (Part::Mark, NextTo::Known, r"\s+(?:<[^<>]*>|PH|[*★])|[.,;]+$"),
        (Part::Art, NextTo::Any, r"\s*\([0-9]{1,2}\)"),
        (Part::Categories, NextTo::Any, r"\s*\[([^\[\]]*)\]"),
        (Part::Printing, NextTo::Any, r"\s*(?:\(([^()]*)\)|\[([^\[\]]*)\])"),
        (
            Part::Printing,
            NextTo::Any,
            r"\+?\|([^|\s:]+)(?:\|\[([^\[\]]*)\]|\|[0-9]+)?",
        ),
        (
            Part::BarePrinting,
            NextTo::Any,
            r"\s+([A-Z][A-Z0-9]{2,4}|PR-[A-Z]+)\s+([A-Z]{0,4}[0-9]+[a-z]?)",
        ),
        (
            Part::BarePrinting,
            NextTo::Known,
            r"\s+([A-Z][A-Z0-9]{1,4})[- ]([A-Z]{0,4}[0-9]+[a-z]?|Energy [0-9]+)",
        ),
        (Part::Remark, NextTo::Known, r"\s+(\([^()]*\)|\{[^{}]*\})"),
        // The printing may stand after the name of a face that the game does not know.
        (
            Part::Printing,
            NextTo::Known,
            r"\s+// [^()\[\]#]+ \(([A-Za-z0-9]{2,6})\) ([0-9]+[a-z]?)",
        ),
        (Part::Comment, NextTo::Any, r"\s+(?:#|//)(.*)"),
    ])
});

pattern!(SET_AND_NUMBER = r"^(.*?)\s*(?:[:#]|,? #)([A-Za-z-]*[0-9][^\s:#]*)$");
pattern!(TABBED = r"^[0-9]+ *\t\s*([^\t]*)");

impl<'a> CardLine<'a> {
    pub fn new(count: &'a str, name: &'a str) -> Self {
        Self {
            count: Some(count),
            name: name.trim().into(),
            ..Self::default()
        }
    }

    /// The reading whose name is a known card: the one with least before the name, and then the longest name.
    pub fn known(pool: &Pool, line: &'a str) -> Option<Self> {
        let is_known = |name: &str| name.len() <= 4 * Deck::MAX_LABEL && pool.named(name).next().is_some();
        // Quotation marks round a cell say just where the name ends.
        let quoted_cell = tabbed_name(line).filter(|cell| unquoted(cell).is_some());
        for (start, rest) in starts(pool, line, NextTo::Known) {
            for end in name_ends(rest).into_iter().rev() {
                let written = rest[..end].trim_end();
                if quoted_cell.is_some_and(|cell| cell != written) {
                    continue;
                }
                let plain = unquoted(written).or_else(|| written.strip_prefix("**")?.strip_suffix("**"));
                let undoubled = plain.map(|name| Cow::Owned(name.replace("\"\"", "\"")));
                let mut names = [Some(written.into()), plain.map(Cow::Borrowed), undoubled]
                    .into_iter()
                    .flatten();
                let mut name = names.find(|name| is_known(name));
                if name.is_none() && !rest[end..].trim_start().starts_with('/') {
                    name = two_part_name(pool, plain.unwrap_or(written)).map(Cow::Owned);
                }
                if let Some(name) = name
                    && let Some(card) = (Self { name, ..start.clone() }).finished(pool, &rest[end..], NextTo::Known)
                {
                    return Some(card);
                }
            }
        }
        None
    }

    /// Reads a line whose card is not known. It takes the shortest name after which everything else is clearly not part
    /// of a name.
    pub fn unknown(pool: &Pool, line: &'a str) -> Self {
        let mut starts = starts(pool, line, NextTo::Any);
        if tabbed_name(line).is_some() {
            starts.retain(|(start, _)| start.set.is_none());
        }
        let (start, rest) = starts.pop().unwrap_or((Self::default(), line));
        let named = |name: &'a str| Self {
            name: unquoted(name).unwrap_or(name).into(),
            ..start.clone()
        };
        // Lackey puts a tab after the count, and its names stand as they are.
        let ends = match tabbed_name(line) {
            Some(_) => vec![rest.find('\t').unwrap_or(rest.len())],
            None => name_ends(rest),
        };
        let reading = |end: usize| {
            let (name, after) = rest.split_at(end);
            if after.trim_start_matches(' ').starts_with("//") || is_in_brackets(name) && after.starts_with(' ') {
                return None;
            }
            let card = named(name.trim_end()).finished(pool, after, NextTo::Any)?;
            (start.set.is_some() || card.has_sure_printing()).then_some(card)
        };
        ends.into_iter().find_map(reading).unwrap_or_else(|| named(rest))
    }

    /// `Nobody (promo)` is a name, and `Nobody (XYZ)` a name and a set.
    fn has_sure_printing(&self) -> bool {
        let is_code = |set: &str| set.len() <= 6 && !set.chars().any(char::is_lowercase);
        self.set.is_none_or(is_code) || self.number.is_some() || self.is_marked || self.separator == Some('\t')
    }

    /// Adds the parts that follow the name. Returns `None` if some of `rest` fits no part.
    fn finished(mut self, pool: &Pool, mut rest: &'a str, next_to: NextTo) -> Option<Self> {
        for _ in 0..MAX_PARTS_AFTER {
            if rest.is_empty() {
                return Some(self);
            }
            let ends_a_word = |found: &Captures| !rest[found[0].len()..].starts_with(char::is_alphanumeric);
            let mut fitting = allowed(&AFTER, next_to)
                .filter_map(|spelling| Some((spelling.part, spelling.pattern.captures(rest).filter(ends_a_word)?)));
            let (_, found) = fitting.find(|(part, found)| self.take(pool, *part, found))?;
            if found[0].starts_with([',', ';', '\t']) && self.separator.is_none() {
                self.separator = found[0].chars().next();
            }
            rest = &rest[found[0].len()..];
        }
        None
    }

    /// Adds a part to the line. Returns `false`, and changes nothing, if the line cannot have that part here.
    fn take(&mut self, pool: &Pool, part: Part, found: &Captures<'a>) -> bool {
        let mut values = found.iter().skip(1).flatten().map(|value| value.as_str().trim());
        let value = values.next().unwrap_or_default();
        let section = |name: &str| named_section(pool.game(), name);
        match part {
            Part::Bullet => {}
            Part::Section if section(value).is_some() => self.section = section(value),
            Part::Count if self.count.is_none() => {
                self.count = Some(value);
                self.is_count_last = !self.name.is_empty();
            }
            Part::Printing | Part::BarePrinting if self.set.is_none() => match SET_AND_NUMBER.captures(value) {
                Some(parts) => {
                    let (_, [set, number]) = parts.extract();
                    self.set = Some(set);
                    self.number = Some(number);
                }
                None => {
                    self.set = Some(value);
                    self.number = values.next();
                }
            },
            Part::Number if self.set.is_some() && self.number.is_none() && !self.is_marked => self.number = Some(value),
            Part::Art if self.set.is_some() => {}
            Part::Categories if self.set.is_some() || value.contains(['{', ',']) || section(value).is_some() => {
                self.take_categories(pool, value);
            }
            Part::Mark => {
                self.is_marked = true;
                if value.eq_ignore_ascii_case("cmdr") {
                    self.section = section("Commander");
                }
            }
            Part::Remark if self.set.is_some() => self.unused.push(value),
            Part::Cell => return self.take_cell(pool, &found[0], value),
            // Deckstats writes `#!Commander`.
            Part::Comment => self.section = value.strip_prefix('!').and_then(section).or(self.section.take()),
            _ => return false,
        }
        true
    }

    fn take_categories(&mut self, pool: &Pool, categories: &'a str) {
        self.is_marked = true;
        for (place, category) in categories.split(',').enumerate() {
            let name = category.split('{').next().unwrap_or(category).trim();
            if let Some(section) = named_section(pool.game(), name) {
                self.section.get_or_insert(section);
                continue;
            }
            if place == 0 && category.contains("{noDeck}") {
                self.section = Some(Deck::MAYBE.to_owned());
            }
            self.tags.push(name);
        }
    }

    /// A comma starts a cell only in a line whose count is set off by one, since names hold commas too.
    fn take_cell(&mut self, pool: &Pool, written: &str, cell: &'a str) -> bool {
        let separator = written.trim_start_matches(' ').chars().next();
        if separator != Some('\t') && separator != self.separator {
            return false;
        }
        if cell.is_empty() || cell.starts_with("# ") || cell.starts_with("//") {
            return true;
        }
        if let Some(section) = named_section(pool.game(), cell) {
            self.section = Some(section);
        } else if self.set.is_none() {
            self.set = Some(cell);
        } else if self.number.is_none() && cell.contains(|letter: char| letter.is_ascii_digit()) {
            self.number = Some(cell);
        } else {
            self.unused.push(cell);
        }
        true
    }
}

fn allowed(spellings: &[Spelling], next_to: NextTo) -> impl Iterator<Item = &Spelling> {
    spellings
        .iter()
        .filter(move |spelling| spelling.next_to == NextTo::Any || next_to == NextTo::Known)
}

/// Each way to read what stands before the name, with the rest of the line. The last has taken the most.
fn starts<'a>(pool: &Pool, line: &'a str, next_to: NextTo) -> Vec<(CardLine<'a>, &'a str)> {
    let mut starts = vec![(CardLine::default(), line)];
    for spelling in allowed(&BEFORE, next_to) {
        for index in 0..starts.len() {
            let Some(found) = spelling.pattern.captures(starts[index].1) else {
                continue;
            };
            let mut card = starts[index].0.clone();
            let rest = &starts[index].1[found[0].len()..];
            if !rest.is_empty() && card.take(pool, spelling.part, &found) {
                let last = found[0].trim_end_matches(' ').chars().last();
                card.separator = last.filter(|mark| ",;\t".contains(*mark)).or(card.separator);
                starts.push((card, rest));
            }
        }
    }
    starts
}

/// Where a name at the start of `text` might end, the nearest first. No name goes past a tab.
fn name_ends(text: &str) -> Vec<usize> {
    let cell = &text[..text.find('\t').unwrap_or(text.len())];
    let may_follow = |letter: char| letter.is_whitespace() || "([,;:=×|+*.".contains(letter);
    let ends = cell.match_indices(may_follow).map(|(at, _)| at);
    let ends = ends.filter(|&at| at > 0 && !cell[..at].ends_with(char::is_whitespace));
    ends.take(MAX_NAME_ENDS).chain([cell.len()]).collect()
}

fn tabbed_name(line: &str) -> Option<&str> {
    Some(TABBED.captures(line)?.get(1)?.as_str().trim_end())
}

fn unquoted(name: &str) -> Option<&str> {
    name.strip_prefix('"')?
        .strip_suffix('"')
        .filter(|name| !name.trim().is_empty())
}

fn is_in_brackets(start: &str) -> bool {
    start.rfind(['(', '[']) > start.rfind([')', ']'])
}
