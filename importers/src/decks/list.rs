//! Reads and writes plain deck lists with one card on each line, as people type them and most deck sites write them.

use super::{
    DeckReader, FileEntry, MAX_LINES,
    grammar::CardLine,
    headings::{self, named_section},
    line::{Line, NAME, NOTE, SECTION, classify},
    sections, set_and_number, too_many_lines, written_name,
};
use crate::ReadError;
use muster_card_data::{Deck, DeckEntry, Pool};

pattern!(ORDINAL = r"^([0-9]+)[.)]\s+");

/// Room for the longest notes.
const MAX_LINE_BYTES: usize = 100_000;
/// A greater number after an unknown name counts the cards under a heading.
const MOST_USUAL_COPIES: u64 = 9;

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
    let texts = without_ordinals(pool, text);
    let mut lines: Vec<Line> = texts.iter().map(|text| classify(pool, text)).collect();
    read_about(&mut lines, &texts);
    classify_tallies(reader, &mut lines, &texts);
    // A lone word, such as "land", is the start of a name that someone is typing.
    if let [Line::Type | Line::Section(_) | Line::About] = lines[..]
        && texts[0].chars().all(char::is_alphabetic)
    {
        lines[0] = Line::Card(CardLine::new("1", texts[0]));
    }
    if let Some(sideboard) = headings::sideboard(pool.game())
        && let Some(gap) = only_gap(&lines)
    {
        lines[gap] = Line::Section(sideboard.to_owned());
    }

    let mut section = "";
    let mut has_cards = false;
    let mut notes = Vec::new();
    for ((line, text), number) in lines.iter().zip(&texts).zip(1..) {
        match line {
            Line::Card(card) | Line::Tally(card) | Line::CountedHeading(card) => {
                add(reader, number, card, section)?;
                has_cards = true;
            }
            Line::Section(name) => {
                section = name;
                has_cards = false;
            }
            Line::Type | Line::Heading if has_cards => section = "",
            Line::Blank if has_cards && headings::is_short(section) => section = "",
            Line::Title(title) => reader.set_title(title),
            Line::Note(note) => notes.push(*note),
            Line::Detail => reader.pass_over(number, text),
            _ => {}
        }
        if *line == Line::Heading {
            reader.notice(
                number,
                format!(
                    "{} names no card or section, and was read as a heading",
                    super::quoted(text)
                ),
            );
        }
    }
    reader.deck.notes = notes.join("\n");
    Ok(())
}

fn add(reader: &mut DeckReader, line: u64, card: &CardLine, section: &str) -> Result<(), ReadError> {
    if !card.unused.is_empty() {
        reader.pass_over(line, &card.unused.join(", "));
    }
    reader.add(FileEntry {
        line,
        count: card.count.unwrap_or("1"),
        name: &card.name,
        section: card.section.as_deref().unwrap_or(section),
        printing: &[
            ("set", card.set.unwrap_or_default()),
            ("number", card.number.unwrap_or_default()),
        ],
        tags: &card.tags.join(","),
    })
}

/// Returns the trimmed lines. Leading numbers that run 1, 2, 3 only number the lines, and are removed.
fn without_ordinals<'a>(pool: &Pool, text: &'a str) -> Vec<&'a str> {
    let lines = text.lines().map(str::trim);
    let ordinals: Vec<&str> = lines
        .clone()
        .filter_map(|line| Some(ORDINAL.captures(line)?.get(1)?.as_str()))
        .collect();
    let is_numbered = ordinals.len() > 1
        && ordinals
            .iter()
            .zip(1..)
            .all(|(ordinal, place)| ordinal.parse() == Ok(place));
    let unnumbered = |line: &'a str| match ORDINAL.find(line) {
        Some(ordinal) if is_numbered && pool.named(line).next().is_none() => &line[ordinal.end()..],
        _ => line,
    };
    lines.map(unnumbered).collect()
}

/// Under `About` or `[metadata]`, a line with no count is about the deck.
fn read_about<'a>(lines: &mut [Line<'a>], texts: &[&'a str]) {
    let mut is_about = false;
    for (line, text) in lines.iter_mut().zip(texts) {
        match line {
            Line::About => is_about = true,
            Line::Section(_) | Line::Blank => is_about = false,
            Line::Card(card) if card.count.is_some() && !text.starts_with("Name ") => is_about = false,
            Line::Card(_) | Line::Tally(_) | Line::Heading if is_about => {
                *line = text.strip_prefix("Name ").map_or(Line::Detail, Line::Title);
            }
            _ => {}
        }
    }
}

/// Makes a heading of each tally that counts the cards below it, or gives more than anyone holds of one card.
fn classify_tallies(reader: &mut DeckReader, lines: &mut [Line], texts: &[&str]) {
    let copies = |card: &CardLine| card.count.map_or(1, |count| count.parse::<u32>().map_or(0, u64::from));
    let counts_come_last = lines
        .iter()
        .any(|line| matches!(line, Line::Card(card) if card.is_count_last));
    let mut below = 0;
    for (line, text) in lines.iter_mut().zip(texts).rev() {
        match line {
            Line::Card(card) => below += copies(card),
            Line::Blank | Line::Comment | Line::Total => {}
            Line::CountedHeading(card) if copies(card) == below => {
                *line = named_section(reader.pool.game(), &card.name).map_or(Line::Type, Line::Section);
                below = 0;
            }
            Line::CountedHeading(card) => below += copies(card),
            Line::Tally(card) => {
                let is_sum = below > 0 && copies(card) == below;
                let is_large = copies(card) > MOST_USUAL_COPIES;
                let has_colon = text.contains(':');
                if is_sum && !counts_come_last {
                    *line = Line::Type;
                } else if is_sum || is_large && (below > 0 || has_colon) || has_colon && below > 0 && !counts_come_last
                {
                    *line = Line::Heading;
                } else if counts_come_last {
                    below += copies(card);
                    continue;
                }
                below = 0;
            }
            _ => below = 0,
        }
    }
}

/// The blank line in a list of two blocks of cards that has no other way to tell its sections.
fn only_gap(lines: &[Line]) -> Option<usize> {
    let mut gaps = Vec::new();
    let mut last_card = None;
    for (index, line) in lines.iter().enumerate() {
        match line {
            Line::Section(_) | Line::Type | Line::Heading => return None,
            Line::Card(card) | Line::Tally(card) | Line::CountedHeading(card) => {
                let between = &lines[last_card.map_or(index, |last| last + 1)..index];
                let has_gap = between.contains(&Line::Blank);
                if card.section.is_some() || has_gap && between.contains(&Line::Comment) {
                    return None;
                }
                if has_gap {
                    gaps.push(lines[..index].iter().rposition(|line| *line == Line::Blank)?);
                }
                last_card = Some(index);
            }
            _ => {}
        }
    }
    if gaps.len() == 1 { gaps.pop() } else { None }
}

/// Each line is written in the plainest form that reads back as meant.
pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut lines = vec![format!("{NAME} {}", deck.name)];
    lines.extend(deck.notes.lines().map(|note| format!("{NOTE} {note}")));
    for (index, (section, entries)) in sections(pool, deck).into_iter().enumerate() {
        if index > 0 {
            let plain = format!("{section}:");
            let reads_back = !ORDINAL.is_match(&plain) && classify(pool, &plain) == Line::Section(section.to_owned());
            lines.extend([
                String::new(),
                if reads_back {
                    plain
                } else {
                    format!("{SECTION} {section}")
                },
            ]);
        }
        lines.extend(entries.into_iter().map(|entry| written(pool, entry)));
    }
    lines.join("\n") + "\n"
}

fn written(pool: &Pool, entry: &DeckEntry) -> String {
    let count = entry.count.to_string();
    let name = written_name(pool, entry);
    let [set, number] = set_and_number(pool, entry);
    let reads_back = |line: &String| {
        let Line::Card(card) = classify(pool, line) else {
            return false;
        };
        let printing = [card.set, card.number].map(Option::unwrap_or_default);
        card.count == Some(&count) && card.name == name && printing == [set, number] && card.section.is_none()
    };
    let code = if [set, number] == ["", ""] {
        String::new()
    } else {
        format!(" ({set}) {number}")
    };
    let forms = [
        format!("{count} {name}{code}"),
        format!("{count}\t{name}\t{set}\t{number}"),
        format!("{count}\t\"{name}\"\t{set}\t{number}"),
    ];
    let mut forms = forms.into_iter().map(|form| form.trim_end().to_owned());
    forms.find(reads_back).unwrap_or_else(|| format!("{count}\t\"{name}\""))
}
