//! A deck as people type it, and as Lackey, Cockatrice and Magic Workstation write it: one card a line.

use super::{DeckReader, Listed, MAX_LINES, means_main, sections, set_and_number, too_many_lines, written_name};
use crate::ReadError;
use muster_card_data::{Deck, Pool, text::fold};
use regex::Regex;
use std::borrow::Cow;

pattern!(TITLE = r"(?i)^(?://|#)?\s*(?:deck\s*)?(?:name|title)\s*:\s*(.+)$");
pattern!(BULLET = r"^(?:[-*+•·–]\s+|[•·])");
pattern!(ASIDE = r"(?i)^SB:\s*");
pattern!(EXACT = r"^([0-9]+)\t+(.+)$");
pattern!(LEADING = r"^(-?[0-9]+(?:[.,][0-9]+)?)(?:\s*[xX×*]\s+|\s*×\s*|\s*[,;:]\s*|\s+[-–]\s+|[.)]?\s+)(\S.*)$");
pattern!(TIMES_FIRST = r"^[xX×]([0-9]+)\s+(\S.*)$");
pattern!(TRAILING = r"^(.*?\S)(?:\s+[xX]\s*|\s*×\s*|\s*[,;\t]\s*|\s+\([xX×])([0-9]+)\)?$");
pattern!(BRACKETED = r"^(.*?\S)\s*[(\[]\s*[xX×]?\s*([0-9]+)\s*(?:[xX×]|cop(?:y|ies)|cards?)?\s*[)\]]$");
pattern!(BARE_LAST = r"^(.*\S)\s+(?:[-–:]\s+)?([0-9]{1,2})$");
pattern!(ORDINAL = r"^([0-9]+)[.)]\s+");
pattern!(COMMENT = r"\s+(?:#|//).*$");
pattern!(CODE_FIRST = r"^\[(?<set>[^\]]*)\]\s*(?<name>\S.*)$");
pattern!(CODE_LAST = r"^(?<name>.*\S)\s*[(\[](?<set>[^()\[\]]*)[)\]](?:\s+(?<number>\S+))?$");
pattern!(
    TOTAL = r"(?i)^(?:total(?:\s+cards)?\s*[:=]?\s*[0-9]+(?:\s+cards)?|\(?[0-9]+\s+(?:cards?(?:\s+(?:in\s+)?total)?|total(?:\s+cards)?)\)?)\.?$"
);
pattern!(
    HEADER = r"^(?:[\[=*-]+\s*)?([^:()\[\]=*]+?)\s*(?:[(\[]\s*[0-9]+\s*(?:cards?)?[)\]]\s*:?|:\s*(?:[0-9]+)?|[\]=*]+|-{2,})$"
);

/// Room for the longest notes.
const MAX_LINE_BYTES: usize = 100_000;

/// Comments to other programs, with which we write what a list has no other way to say.
pub(super) const NAME: &str = "// NAME :";
const NOTE: &str = "// NOTE :";
const SECTION: &str = "// SECTION :";

/// What a line says about a card.
#[derive(Clone, Copy, Default, PartialEq)]
struct CardLine<'a> {
    count: &'a str,
    name: &'a str,
    set: &'a str,
    number: &'a str,
}

#[derive(PartialEq)]
enum Line<'a> {
    Card(CardLine<'a>),
    /// `Troops (7)`: a heading or an unknown card, as the lines below it show.
    Tally(CardLine<'a>),
    /// Starts a section. With no name, the main one.
    Section(&'a str),
    Title(&'a str),
    Note(&'a str),
    Nothing,
}

pub(super) fn read(reader: &mut DeckReader, text: &str) -> Result<(), ReadError> {
    for (line, number) in text.lines().zip(1..) {
        if number > MAX_LINES as u64 {
            return Err(too_many_lines(number));
        }
        if line.len() > MAX_LINE_BYTES {
            return Err(ReadError::at(number, "this line is too long to be part of a deck list"));
        }
    }
    let pool = reader.pool;
    let lines: Vec<Cow<str>> = text.lines().map(|line| without_doubled_quotes(pool, line.trim())).collect();
    let ordinals: Vec<&str> = lines.iter().filter_map(|line| Some(ORDINAL.captures(line)?.get(1)?.as_str())).collect();
    let is_numbered =
        ordinals.len() > 1 && ordinals.iter().zip(1..).all(|(ordinal, place)| ordinal.parse() == Ok(place));
    let (asides, lines): (Vec<bool>, Vec<Line>) = lines
        .iter()
        .map(|line| {
            let bullet: &Regex = if is_numbered { &ORDINAL } else { &BULLET };
            let unbulleted = if pool.named(line).next().is_some() { line } else { after(bullet, line) };
            (ASIDE.is_match(unbulleted), classify(pool, after(&ASIDE, unbulleted)))
        })
        .unzip();

    let (mut section, mut notes) = ("", Vec::new());
    for (index, line) in lines.iter().enumerate() {
        match *line {
            Line::Tally(tally) if is_heading(tally, &lines[index + 1..]) => section = "",
            Line::Card(card) | Line::Tally(card) => {
                let section = if asides[index] { "Sideboard" } else { section };
                let printing = &[("set", card.set), ("number", card.number)];
                reader.add(Listed {
                    line: index as u64 + 1,
                    count: card.count,
                    name: card.name,
                    section,
                    printing,
                    tags: "",
                })?;
            }
            Line::Section(name) => section = name,
            Line::Title(title) => reader.set_title(title),
            Line::Note(note) => notes.push(note.trim()),
            Line::Nothing => {}
        }
    }
    reader.deck.notes = notes.join("\n");
    Ok(())
}

/// A heading counts the cards below it, or at least gives more than anyone holds of one card.
fn is_heading(tally: CardLine, below: &[Line]) -> bool {
    let cards = below.iter().filter(|line| **line != Line::Nothing).map_while(|line| match line {
        Line::Card(card) => card.count.parse::<u32>().ok().map(u64::from),
        _ => None,
    });
    let sum: u64 = cards.sum();
    sum > 0 && tally.count.parse::<u64>().is_ok_and(|count| count == sum || count > 9)
}

/// A row of CSV with no header above it writes a quotation mark twice.
fn without_doubled_quotes<'a>(pool: &Pool, line: &'a str) -> Cow<'a, str> {
    let plain = line.contains("\"\"").then(|| line.replace("\"\"", "\""));
    let is_known = |line: &str| !EXACT.is_match(line) && known_card(pool, line, line).is_some();
    plain.filter(|plain| is_known(plain) && !is_known(line)).map_or(line.into(), Cow::Owned)
}

/// A known card first, whatever else the line might be; an unknown card last.
fn classify<'a>(pool: &Pool, line: &'a str) -> Line<'a> {
    let uncommented = &line[..COMMENT.find(line).map_or(line.len(), |comment| comment.start())];
    let is_comment = line.starts_with(['#', '`']) || line.starts_with("//");
    if let Some(card) = known_card(pool, line, if is_comment { line } else { uncommented }) {
        Line::Card(card)
    } else if let Some(title) = TITLE.captures(line).and_then(|parts| parts.get(1)) {
        Line::Title(title.as_str())
    } else if let Some(told) =
        line.strip_prefix(NOTE).map(Line::Note).or_else(|| line.strip_prefix(SECTION).map(Line::Section))
    {
        told
    } else if is_comment || !line.chars().any(char::is_alphanumeric) || TOTAL.is_match(uncommented) {
        Line::Nothing
    } else if let Some(card) = counted(uncommented).next() {
        Line::Card(unknown_card(card))
    } else if let Some(tally) = tally(pool, uncommented) {
        Line::Tally(tally)
    } else {
        header(pool, uncommented).map_or_else(|| Line::Card(unknown_card(one_of(uncommented))), Line::Section)
    }
}

fn after<'a>(prefix: &Regex, line: &'a str) -> &'a str {
    &line[prefix.find(line).map_or(0, |found| found.end())..]
}

fn one_of(name: &str) -> CardLine<'_> {
    CardLine { count: "1", name, ..CardLine::default() }
}

fn split<'a>(pattern: &Regex, line: &'a str, count: usize, name: usize) -> Option<CardLine<'a>> {
    let parts = pattern.captures(line)?;
    Some(CardLine { count: parts.get(count)?.as_str(), ..one_of(parts.get(name)?.as_str()) })
}

/// The ways in which a line may hold a count, the likeliest first.
fn counted(line: &str) -> impl Iterator<Item = CardLine<'_>> {
    [split(&LEADING, line, 1, 2), split(&TIMES_FIRST, line, 1, 2), split(&TRAILING, line, 2, 1)].into_iter().flatten()
}

/// `Name (3)`, unless the name is that of a section or a type.
fn tally<'a>(pool: &Pool, line: &'a str) -> Option<CardLine<'a>> {
    split(&BRACKETED, line, 2, 1).filter(|tally| named_section(pool, tally.name).is_none())
}

fn without_code(card: CardLine) -> Option<CardLine> {
    let parts = CODE_FIRST.captures(card.name).or_else(|| CODE_LAST.captures(card.name))?;
    let [name, set, number] = ["name", "set", "number"].map(|part| parts.name(part).map_or("", |found| found.as_str()));
    Some(CardLine { name, set, number, ..card })
}

fn without_quotes(card: CardLine) -> Option<CardLine> {
    Some(CardLine {
        name: card.name.strip_prefix('"')?.strip_suffix('"').filter(|name| !name.trim().is_empty())?,
        ..card
    })
}

/// Tries the whole line as a name, then with a count, and only then without comments and set codes. With a tab after
/// the count, as Lackey writes it, the name is taken just as it stands.
fn known_card<'a>(pool: &Pool, line: &'a str, uncommented: &'a str) -> Option<CardLine<'a>> {
    let readings = |line: &'a str| std::iter::once(one_of(line)).chain(counted(line));
    let tally = tally(pool, uncommented);
    // The brackets in a header such as "Units (34)" hold no set code.
    let is_header = tally.is_none() && BRACKETED.is_match(uncommented);
    let peeled = readings(uncommented)
        .skip(is_header.into())
        .flat_map(|card| [without_code(card), without_quotes(card)])
        .flatten();
    let bare = split(&BARE_LAST, uncommented, 2, 1).filter(|card| named_section(pool, card.name).is_none());
    let mut all = readings(line).chain(readings(uncommented)).chain(tally).chain(peeled).chain(bare);
    split(&EXACT, line, 1, 2).or_else(|| all.find(|card| pool.named(card.name).next().is_some()))
}

/// Brackets stay in an unknown name unless they hold something like a set's code.
fn unknown_card(card: CardLine) -> CardLine {
    let is_code = |peeled: &CardLine| {
        !peeled.number.is_empty()
            || card.name.starts_with('[')
            || peeled.set.len() <= 6 && !peeled.set.chars().any(char::is_lowercase)
    };
    without_code(card).filter(is_code).or_else(|| without_quotes(card)).unwrap_or(card)
}

/// The section that a header starts.
fn header<'a>(pool: &Pool, line: &'a str) -> Option<&'a str> {
    let marked = HEADER.captures(line).and_then(|parts| parts.get(1)).map(|name| name.as_str());
    named_section(pool, marked.unwrap_or(line))
        .or_else(|| marked.map(|name| if line.strip_suffix(':') == Some(name) { name } else { "" }))
}

/// The section of this name. A type of card, such as `Units`, merely sorts the main section.
fn named_section<'a>(pool: &Pool, name: &'a str) -> Option<&'a str> {
    let (game, folded) = (pool.game(), fold(name));
    if Deck::is_aside(name) || means_main(name) || game.sections.iter().any(|section| fold(section) == folded) {
        return Some(name);
    }
    game.field("type")?.choices.iter().any(|kind| folded.strip_suffix('s').unwrap_or(&folded) == kind).then_some("")
}

/// Each line is written in the plainest form that reads back as meant.
pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut lines = vec![format!("{NAME} {}", deck.name)];
    lines.extend(deck.notes.lines().map(|note| format!("{NOTE} {note}")));
    for (index, (section, entries)) in sections(pool, deck).into_iter().enumerate() {
        if index > 0 {
            let plain = format!("{section}:");
            let reads_back = !ASIDE.is_match(&plain) && classify(pool, &plain) == Line::Section(section);
            lines.extend([String::new(), if reads_back { plain } else { format!("{SECTION} {section}") }]);
        }
        for entry in entries {
            let (count, name, [set, number]) =
                (&entry.count.to_string(), &written_name(pool, entry), set_and_number(pool, entry));
            let code = if [set, number] == ["", ""] { String::new() } else { format!(" ({set}) {number}") };
            let plain = format!("{count} {name}{code}").trim_end().to_owned();
            let reads_back = classify(pool, &plain) == Line::Card(CardLine { count, name, set, number });
            lines.push(if reads_back { plain } else { format!("{count}\t{name}") });
        }
    }
    lines.join("\n") + "\n"
}
