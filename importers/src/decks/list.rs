//! A deck as people type it, and as Lackey, Cockatrice and Magic Workstation write it: one card a line.

use super::{DeckReader, Listed, sections, set_and_number, written_name};
use crate::ReadError;
use muster_card_data::{Deck, Pool, text::fold};
use regex::Regex;

pattern!(TITLE = r"(?i)^(?://|#)?\s*(?:deck\s*)?(?:name|title)\s*:\s*(.+)$");
pattern!(BULLET = r"^(?:[-*+•·–]\s+|[•·])");
pattern!(ASIDE = r"(?i)^SB:\s*");
pattern!(EXACT = r"^([0-9]+)\t+(.+)$");
pattern!(LEADING = r"^(-?[0-9]+(?:[.,][0-9]+)?)(?:\s*[xX×*]\s+|\s*×\s*|\s*[,;:]\s*|\s+)(\S.*)$");
pattern!(TIMES_FIRST = r"^[xX×]([0-9]+)\s+(\S.*)$");
pattern!(TRAILING = r"^(.*?\S)(?:\s+[xX]\s*|\s*×\s*|\s*[,;\t]\s*|\s+\([xX×])([0-9]+)\)?$");
pattern!(COMMENT = r"\s+(?:#|//).*$");
pattern!(CODE_FIRST = r"^\[(?<set>[^\]]*)\]\s*(?<name>\S.*)$");
pattern!(CODE_LAST = r"^(?<name>.*\S)\s*[(\[](?<set>[^()\[\]]*)[)\]](?:\s+(?<number>\S+))?$");
pattern!(
    TOTAL = r"(?i)^(?:total(?:\s+cards)?\s*[:=]?\s*[0-9]+(?:\s+cards)?|\(?[0-9]+\s+(?:cards?(?:\s+(?:in\s+)?total)?|total(?:\s+cards)?)\)?)\.?$"
);
pattern!(
    HEADER = r"^(?:[\[=*-]+\s*)?([^:()\[\]=*]+?)\s*(?:[(\[]\s*[0-9]+\s*(?:cards?)?[)\]]\s*:?|:\s*(?:[0-9]+)?|[\]=*]+|-{2,})$"
);

/// Comments to other programs, with which we write what a list has no other way to say.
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
    /// Starts a section. With no name, the main one.
    Section(&'a str),
    Title(&'a str),
    Note(&'a str),
    Nothing,
}

pub(super) fn read(reader: &mut DeckReader, text: &str) -> Result<(), ReadError> {
    let (mut section, mut notes) = ("", Vec::new());
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let unbulleted = if reader.pool.named(line).next().is_some() { line } else { after(&BULLET, line) };
        let line = after(&ASIDE, unbulleted);
        match classify(reader.pool, line) {
            Line::Card(card) => {
                let section = if line.len() < unbulleted.len() { "Sideboard" } else { section };
                let printing = &[("set", card.set), ("number", card.number)];
                reader.add(Listed { line: number, count: card.count, name: card.name, section, printing })?;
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
    // The brackets in a header such as "Units (34)" hold no set code.
    let is_header = uncommented.ends_with(')') && HEADER.is_match(uncommented);
    let peeled = readings(uncommented)
        .skip(is_header.into())
        .flat_map(|card| [without_code(card), without_quotes(card)])
        .flatten();
    let mut all = readings(line).chain(readings(uncommented)).chain(peeled);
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

/// The section that a header starts. One that merely sorts cards, such as `Units (34)`, stays in the main section.
fn header<'a>(pool: &Pool, line: &'a str) -> Option<&'a str> {
    let game = pool.game();
    let marked = HEADER.captures(line).and_then(|parts| parts.get(1)).map(|name| name.as_str());
    let name = marked.unwrap_or(line);
    let folded = fold(name);
    let is_type = game
        .field("type")
        .is_some_and(|field| field.choices.iter().any(|kind| folded.strip_suffix('s').unwrap_or(&folded) == kind));
    if Deck::is_aside(name) || game.sections.iter().any(|section| fold(section) == folded) {
        Some(name)
    } else if is_type || marked.is_none() && folded == "deck" {
        Some("")
    } else {
        marked.map(|name| if line.strip_suffix(':') == Some(name) { name } else { "" })
    }
}

/// Each line is written in the plainest form that reads back as meant.
pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut lines = vec![format!("// NAME : {}", deck.name)];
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
