//! A deck as people type it, and as Lackey, Cockatrice and Magic Workstation write it: one card a line.

use super::{DeckReader, copies, written_name};
use crate::ReadError;
use muster_card_data::{Deck, DeckEntry, Pool, text::fold};
use regex::Regex;
use std::sync::LazyLock;

/// Declares a regular expression that is compiled on first use.
macro_rules! pattern {
    ($name:ident = $pattern:literal) => {
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
    };
}

pattern!(TITLE = r"(?i)^(?://|#)?\s*(?:deck\s*)?(?:name|title)\s*:\s*(.+)$");
pattern!(BULLET = r"^(?:[-*+•·–]\s+|[•·])");
pattern!(ASIDE = r"(?i)^SB:\s*");
pattern!(EXACT = r"^([0-9]+)\t+(.+)$");
pattern!(LEADING = r"^(-?[0-9]+(?:[.,][0-9]+)?)(?:\s*[xX×*]\s+|\s*×|\s*[,;:]\s*|\s+)(\S.*)$");
pattern!(TIMES_FIRST = r"^[xX×]([0-9]+)\s+(\S.*)$");
pattern!(TRAILING = r"^(.*\S)(?:\s+[xX]\s*|\s*×\s*|\s*[,;\t]\s*|\s+\([xX×])([0-9]+)\)?$");
pattern!(COMMENT = r"\s+(?:#|//).*$");
pattern!(CODE_FIRST = r"^\[([^\]]*)\]\s*(\S.*)$");
pattern!(CODE_LAST = r"^(.*\S)\s*[(\[]([^()\[\]]+)[)\]](?:\s+(\S+))?$");
pattern!(
    TOTAL = r"(?i)^(?:total(?:\s+cards)?\s*[:=]?\s*[0-9]+(?:\s+cards)?|\(?[0-9]+\s+(?:cards?(?:\s+(?:in\s+)?total)?|total(?:\s+cards)?)\)?)\.?$"
);
pattern!(
    HEADER = r"^(?:[\[=*-]+\s*)?([^:()\[\]=*]+?)\s*(?:[(\[]\s*[0-9]+\s*(?:cards?)?[)\]]\s*:?|:\s*(?:[0-9]+)?|[\]=*]+|-{2,})$"
);

/// A count and a name, as written.
#[derive(Clone, Copy)]
struct Line<'a> {
    count: &'a str,
    name: &'a str,
}

pub(super) fn read(reader: &mut DeckReader, text: &str) -> Result<(), ReadError> {
    let mut section = reader.section("");
    for (raw, number) in text.lines().zip(1..) {
        let trimmed = raw.trim();
        let is_card = |name: &str| reader.pool.named(name).next().is_some();
        let unbulleted = if is_card(trimmed) { trimmed } else { after(&BULLET, trimmed) };
        let line = after(&ASIDE, unbulleted);
        let card = match known_card(reader.pool, line) {
            Some(card) => card,
            None if take_remark(reader, line) => continue,
            None => match (counted(&COMMENT.replace(line, "")).next().is_none(), header(reader, line)) {
                (true, Some(name)) => {
                    section = name;
                    continue;
                }
                _ => unknown_card(line),
            },
        };
        let section = if line.len() < unbulleted.len() { reader.section("Sideboard") } else { section.clone() };
        reader.add(number, DeckEntry::named(card.name, copies(number, card.name, card.count)?, section))?;
    }
    Ok(())
}

fn after<'a>(prefix: &Regex, line: &'a str) -> &'a str {
    &line[prefix.find(line).map_or(0, |found| found.end())..]
}

/// The ways in which a line may hold a count, the likeliest first.
fn counted(line: &str) -> impl Iterator<Item = Line<'_>> {
    let forms: [(&Regex, usize, usize); 3] = [(&LEADING, 1, 2), (&TIMES_FIRST, 1, 2), (&TRAILING, 2, 1)];
    forms.into_iter().filter_map(move |(pattern, count, name)| {
        let parts = pattern.captures(line)?;
        Some(Line { count: parts.get(count)?.as_str(), name: parts.get(name)?.as_str() })
    })
}

fn without_comment(line: &str) -> &str {
    &line[..COMMENT.find(line).map_or(line.len(), |comment| comment.start())]
}

fn without_code(name: &str) -> &str {
    let first = CODE_FIRST.captures(name).and_then(|parts| parts.get(2));
    first.or_else(|| CODE_LAST.captures(name)?.get(1)).map_or(name, |name| name.as_str())
}

fn without_quotes(name: &str) -> &str {
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}

/// With a tab after the count, the name is taken just as it stands.
fn exact(line: &str) -> Option<Line<'_>> {
    let parts = EXACT.captures(line)?;
    Some(Line { count: parts.get(1)?.as_str(), name: parts.get(2)?.as_str() })
}

/// Tries the whole line as a name, then with a count, and only then without set codes and comments.
fn known_card<'a>(pool: &Pool, line: &'a str) -> Option<Line<'a>> {
    let readings = |line: &'a str| std::iter::once(Line { count: "1", name: line }).chain(counted(line));
    let plain = readings(line).chain(readings(without_comment(line)));
    let peeled = readings(without_comment(line))
        .flat_map(|it| [without_code(it.name), without_quotes(it.name)].map(|name| Line { name, ..it }));
    exact(line).or_else(|| plain.chain(peeled).find(|reading| pool.named(reading.name).next().is_some()))
}

fn unknown_card(line: &str) -> Line<'_> {
    let line = without_comment(line);
    let reading = counted(line).next().unwrap_or(Line { count: "1", name: line });
    Line { name: without_quotes(without_code(reading.name)), ..reading }
}

/// Takes a line that is no card and no header: a blank, a title, a comment or a total.
fn take_remark(reader: &mut DeckReader, line: &str) -> bool {
    if let Some(title) = TITLE.captures(line) {
        reader.deck.name = title[1].trim().to_owned();
        return true;
    }
    if let Some(note) = line.strip_prefix("// NOTE :") {
        let notes = &mut reader.deck.notes;
        *notes = if notes.is_empty() { note.trim().to_owned() } else { format!("{notes}\n{}", note.trim()) };
    }
    !line.chars().any(char::is_alphanumeric)
        || line.starts_with(['#', '`'])
        || line.starts_with("//")
        || TOTAL.is_match(line)
}

/// The section that a header starts. One that merely sorts cards, such as `Units (34)`, stays in the main section.
fn header(reader: &DeckReader, line: &str) -> Option<String> {
    let game = reader.pool.game();
    let marked = HEADER.captures(line).map(|parts| parts[1].to_owned());
    let name = marked.as_deref().unwrap_or(line);
    let folded = fold(name);
    let is_type = game.field("type").is_some_and(|field| {
        field.choices.iter().any(|kind| folded == *kind || folded.strip_suffix('s') == Some(kind))
    });
    let is_section = Deck::is_aside(name) || game.sections.iter().any(|section| fold(section) == folded);
    match () {
        () if is_section => Some(reader.section(name)),
        () if is_type || marked.is_none() && folded == "deck" => Some(reader.section("")),
        () => marked.as_ref().map(|_| reader.section(if line.strip_suffix(':') == Some(name) { name } else { "" })),
    }
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut text = format!("// NAME : {}\n", deck.name);
    text.extend(deck.notes.lines().map(|note| format!("// NOTE : {note}\n")));
    let mut sections = vec![pool.game().main_section()];
    for entry in &deck.entries {
        if !sections.contains(&entry.section.as_str()) {
            sections.push(&entry.section);
        }
    }
    for (index, section) in sections.into_iter().enumerate() {
        if index > 0 {
            text += &format!("\n{section}:\n");
        }
        for entry in deck.entries.iter().filter(|entry| entry.section == section) {
            let name = written_name(pool, entry);
            let plain = format!("{} {name}", entry.count);
            let reading = known_card(pool, &plain).unwrap_or_else(|| unknown_card(&plain));
            let reads_back = reading.name == name && !TOTAL.is_match(&plain) && name.chars().any(char::is_alphanumeric);
            text += &if reads_back { format!("{plain}\n") } else { format!("{}\t{name}\n", entry.count) };
        }
    }
    text
}
