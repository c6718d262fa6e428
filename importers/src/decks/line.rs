//! Classifies one line of a deck list as a card, a heading, a comment and so on, without looking at the other lines.

use super::{
    grammar::CardLine,
    headings::{self, is_own_type, is_type, named_section},
};
use muster_card_data::{Game, Pool};
use regex::Regex;

pattern!(TITLE = r"(?i)^(?://|#+)?\s*(?:(?:deck\s*)?(?:name|title)\s*[:=]|deck\s*:)\s*(.+)$");
pattern!(DESCRIPTION = r"(?i)^(?:description|comment)=(.*)$");
pattern!(
    DETAIL = r"(?i)^(?:layout (?:main|sideboard)\s*:|(?:author|creator|format|date|source|url)\s*[:=]\s*\S|https?://)"
);
pattern!(COMMENTED = r"^(?://+|#+|`+)\s*(.*)$");
pattern!(LAST_COMMENT = r"\s+(?:#|//)[^)\]]*$");
pattern!(
    TOTAL = r"(?i)^(?:total(?:\s+cards)?\s*[-:=]?\s*[0-9]+(?:\s+cards)?|\(?[0-9]+\s+(?:cards?(?:\s+(?:in\s+)?total)?|total(?:\s+cards)?)\)?)\.?$"
);
pattern!(TALLY = r"^(.*?\S)(?:\s*[(\[]\s*([0-9]+)\s*(?:cards?)?[)\]]\s*:?|(?:\s*:|\s+[-–—])\s*([0-9]+)(?: cards?)?)$");
pattern!(NUMBER_BESIDE = r"^[0-9]+\s+(?:cards?\s+)?|\s+[xX]?[0-9]+(?: cards?)?$");
pattern!(DECORATED = r"^(?:[\[=*-]+\s*)?([^:()\[\]=*]+?)\s*(?:[\]=*]+|-{2,})$");

/// These prefixes carry a deck's name, notes and unusual sections. Other programs take such lines for comments.
pub(super) const NAME: &str = "// NAME :";
pub(super) const NOTE: &str = "// NOTE :";
pub(super) const SECTION: &str = "// SECTION :";

#[derive(Debug, PartialEq)]
pub(super) enum Line<'a> {
    Card(CardLine<'a>),
    /// `Troops (7)` or `Troops: 7`: a heading or an unknown card, as the other lines show.
    Tally(CardLine<'a>),
    /// `15 Sideboard` or `24 Lands`: a heading if so many cards follow.
    CountedHeading(CardLine<'a>),
    Section(String),
    /// The name of a type of card.
    Type,
    /// It has the look of a heading, but its words are not known.
    Heading,
    Title(&'a str),
    Note(&'a str),
    /// Starts what Arena or Forge says of the deck as a whole.
    About,
    /// Something about the deck for which Muster has no place.
    Detail,
    Comment,
    Total,
    Blank,
}

/// Classifies a line. A known card takes precedence over every other reading, and an unknown card is the last resort.
pub(super) fn classify<'a>(pool: &Pool, line: &'a str) -> Line<'a> {
    let game = pool.game();
    if let Some(card) = CardLine::known(pool, line) {
        // `Units (34)` is a heading, and `Deck: Units` a title, even where a card is called Units.
        let names_a_part = is_own_type(game, &card.name) || named_section(game, &card.name).is_some();
        let is_heading = card.is_count_last && names_a_part && TALLY.is_match(line);
        let is_title = card.count.is_none() && card.section.is_some() && TITLE.is_match(line);
        if !is_heading && !is_title {
            return Line::Card(card);
        }
    }
    if let Some(note) = line.strip_prefix(NOTE).or_else(|| captured(&DESCRIPTION, line)) {
        return Line::Note(note.trim());
    }
    if let Some(name) = line.strip_prefix(SECTION) {
        return Line::Section(headings::section(game, name));
    }
    let comment = captured(&COMMENTED, line);
    let plain = comment.unwrap_or(line);
    let plain = &plain[..LAST_COMMENT.find(plain).map_or(plain.len(), |found| found.start())];
    let words = heading_words(plain);
    if let Some(section) = named_section(game, words) {
        return Line::Section(section);
    }
    if let Some(title) = captured(&TITLE, line) {
        return Line::Title(title);
    }
    if comment.is_some() {
        return named_section(game, &NUMBER_BESIDE.replace(words, "")).map_or(Line::Comment, Line::Section);
    }
    if line
        .chars()
        .all(|letter| letter.is_whitespace() || ",;".contains(letter))
    {
        Line::Blank
    } else if !line.chars().any(char::is_alphanumeric) {
        Line::Comment
    } else if TOTAL.is_match(plain) {
        Line::Total
    } else if is_type(game, words) {
        Line::Type
    } else if line == "About" || line.eq_ignore_ascii_case("[metadata]") {
        Line::About
    } else if DETAIL.is_match(line) {
        Line::Detail
    } else {
        unknown(pool, line, plain)
    }
}

/// Classifies a line that names no known card. `plain` is the line without its comment.
fn unknown<'a>(pool: &Pool, line: &'a str, plain: &'a str) -> Line<'a> {
    let game = pool.game();
    let card = CardLine::unknown(pool, line);
    if card.count.is_some() {
        let may_be_heading = !line.contains('\t') && is_heading(game, &card.name);
        return if may_be_heading {
            Line::CountedHeading(card)
        } else {
            Line::Card(card)
        };
    }
    if let Some(section) = named_section(game, &NUMBER_BESIDE.replace(plain, "")) {
        Line::Section(section)
    } else if let Some(parts) = TALLY.captures(plain) {
        let name = parts.get(1);
        let count = parts.get(2).or(parts.get(3));
        let mut tally = CardLine::unknown(pool, name.map_or("", |name| name.as_str()));
        tally.count = count.map(|count| count.as_str());
        Line::Tally(tally)
    } else if let Some(name) = plain
        .strip_suffix(':')
        .filter(|name| !name.contains([':', '(', '[', '=', '*']))
    {
        Line::Section(headings::section(game, name))
    } else if DECORATED.is_match(plain) {
        Line::Heading
    } else {
        Line::Card(card)
    }
}

fn is_heading(game: &Game, words: &str) -> bool {
    is_type(game, words) || named_section(game, words).is_some()
}

/// What is left of `== Sideboard (15) ==` or `!side`, if the line is a heading.
fn heading_words(line: &str) -> &str {
    let is_ornament = |letter: char| letter.is_whitespace() || "=*-_~!:/#".contains(letter);
    let inner = line.trim_matches(is_ornament);
    let inner = inner
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(inner);
    captured(&TALLY, inner).unwrap_or(inner).trim_matches(is_ornament)
}

fn captured<'a>(pattern: &Regex, line: &'a str) -> Option<&'a str> {
    Some(pattern.captures(line)?.get(1)?.as_str())
}
