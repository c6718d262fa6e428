//! Reads and writes deck lists in every format. Reading never drops a card: an unknown one stays in the deck under its
//! name.

mod cockatrice;
mod code;
mod grammar;
mod headings;
mod json;
mod lackey;
mod line;
mod list;
mod octgn;
mod printings;
mod table;
mod ydk;

pub use code::DeckCode;

use crate::{
    File, ReadError,
    xml::{self, Xml},
};
use muster_card_data::{
    Deck, DeckEntry, Pool, Printing,
    text::{counted, fold, listed, one_line, whole_number},
};
use std::{collections::HashMap, str::FromStr};

const MAX_BYTES: usize = 4 << 20;
/// The most lines in a deck file. It is high because some formats have a line for each copy.
const MAX_LINES: usize = 20_000;
/// The longest that one card's tags may be.
const MAX_TAG_BYTES: usize = 2_000;
const MAX_NOTICES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeckFormat {
    Text,
    Csv,
    Json,
    Lackey,
    Octgn,
    Cockatrice,
}

impl DeckFormat {
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Csv,
        Self::Json,
        Self::Lackey,
        Self::Octgn,
        Self::Cockatrice,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Lackey => "dek",
            Self::Octgn => "o8d",
            Self::Cockatrice => "cod",
        }
    }
}

impl FromStr for DeckFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let extension = if name.eq_ignore_ascii_case("text") { "txt" } else { name };
        let found = Self::ALL
            .iter()
            .find(|format| format.extension().eq_ignore_ascii_case(extension));
        found
            .copied()
            .ok_or_else(|| "the formats are text, csv, json, dek, o8d and cod".to_owned())
    }
}

/// Returns the deck, resolved against `pool`, and anything that the player should know about the file.
pub fn read_deck(pool: &Pool, file: &File) -> Result<(Deck, Vec<String>), ReadError> {
    if file.bytes.len() > MAX_BYTES {
        return Err(ReadError::whole(format!(
            "a deck file is {} MB at most",
            MAX_BYTES >> 20
        )));
    }
    let decoded = file.decode()?;
    let text = decoded.text.as_str();
    let deck = Deck::new(file.stem(), pool.game().id.clone());
    let mut reader = DeckReader {
        pool,
        deck,
        lines: Vec::new(),
        listed: 0,
        sections: HashMap::new(),
        line_notices: Vec::new(),
        notices: Vec::from_iter(decoded.notice),
    };
    if let Some(code) = DeckCode::read(text) {
        json::read(&mut reader, &code?.deck.to_string())?;
    } else if xml::is_xml(text) {
        read_xml(&mut reader, &Xml::parse(text)?)?;
    } else if let Some(text) = crate::json::extract(text) {
        json::read(&mut reader, &text)?;
    } else if ydk::is_ydk(text) {
        ydk::read(&mut reader, text)?;
    } else if !text.starts_with(line::NAME)
        && let Some(grid) = table::find(text)?
    {
        table::read(&mut reader, text, &grid)?;
    } else {
        list::read(&mut reader, text)?;
    }
    reader.finish()
}

fn read_xml(reader: &mut DeckReader, xml: &Xml) -> Result<(), ReadError> {
    let root = xml.document.root_element();
    let has = |name| xml::children(root, name).next().is_some();
    match root.tag_name().name().to_lowercase().as_str() {
        "cockatrice_deck" => cockatrice::read(reader, xml),
        "deck" if has("section") || root.has_attribute("game") => octgn::read(reader, xml),
        "deck" => lackey::read(reader, xml),
        other => Err(ReadError::at(
            xml.line(root),
            format!("this XML starts with <{other}>, which is not a Lackey, OCTGN or Cockatrice deck"),
        )),
    }
}

/// Writes a deck in `format`. Equal decks give equal files, in whatever order their cards were added.
pub fn write_deck(pool: &Pool, deck: &Deck, format: DeckFormat) -> String {
    let deck = &in_written_order(pool, deck);
    match format {
        DeckFormat::Text => list::write(pool, deck),
        DeckFormat::Csv => table::write(pool, deck),
        DeckFormat::Json => json::write(pool, deck),
        DeckFormat::Lackey => lackey::write(pool, deck),
        DeckFormat::Octgn => octgn::write(pool, deck),
        DeckFormat::Cockatrice => cockatrice::write(pool, deck),
    }
}

/// Returns a notice for each thing that [`write_deck`] leaves out or changes in this format.
pub fn deck_export_notices(pool: &Pool, deck: &Deck, format: DeckFormat) -> Vec<String> {
    if format == DeckFormat::Octgn {
        octgn::notices(pool, &in_written_order(pool, deck))
    } else {
        Vec::new()
    }
}

/// The game's sections come first and any others by name. In each, known cards come first, by name and printing.
fn in_written_order(pool: &Pool, deck: &Deck) -> Deck {
    let sections = &pool.game().sections;
    let mut deck = deck.clone();
    deck.entries.sort_by_cached_key(|entry| {
        let rank = sections
            .iter()
            .position(|section| *section == entry.section)
            .unwrap_or(sections.len());
        let name = written_name(pool, entry);
        let described = entry.described.as_ref().map(values_as_text);
        let is_unknown = pool.card_of(entry).is_none();
        (
            rank,
            entry.section.clone(),
            is_unknown,
            fold(&name),
            name,
            entry.printing.clone(),
            described,
        )
    });
    deck
}

fn values_as_text(printing: &Printing) -> Vec<(String, String)> {
    printing
        .values
        .iter()
        .map(|(key, value)| (key.clone(), value.to_string()))
        .collect()
}

/// Builds a deck from the entries that a format's reader finds, and collects notices about them.
struct DeckReader<'a> {
    pool: &'a Pool,
    deck: Deck,
    /// The line on which each of the deck's entries first stood.
    lines: Vec<u64>,
    listed: usize,
    /// The sections that the game lacks, by folded name.
    sections: HashMap<String, String>,
    /// What could not be used, by line.
    line_notices: Vec<(u64, String)>,
    notices: Vec<String>,
}

/// One entry as a file gives it.
#[derive(Clone, Copy, Default)]
struct FileEntry<'a> {
    line: u64,
    count: &'a str,
    name: &'a str,
    section: &'a str,
    /// What the file says of the printing: set, number, image file or GUID.
    printing: &'a [(&'a str, &'a str)],
    tags: &'a str,
}

impl DeckReader<'_> {
    fn add(
        &mut self,
        FileEntry {
            line,
            count,
            name,
            section,
            printing,
            tags,
        }: FileEntry,
    ) -> Result<(), ReadError> {
        let name = one_line(name);
        let most = Deck::MAX_COPIES;
        self.listed += 1;
        let faults = [
            (name.is_empty(), "a card has no name"),
            (
                name.chars().count() > Deck::MAX_LABEL,
                "this is too long to be a card's name",
            ),
            (
                section.chars().count() > Deck::MAX_LABEL,
                "this card's section has too long a name",
            ),
            (tags.len() > MAX_TAG_BYTES, "this card has too many tags"),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|(found, _)| *found) {
            return Err(ReadError::at(line, fault));
        }
        if self.listed > MAX_LINES {
            return Err(too_many_lines(line));
        }
        let copies =
            whole_number(count.trim_matches(['x', 'X', '×', ' '])).and_then(|number| u32::try_from(number).ok());
        let not_a_count = || {
            ReadError::at(
                line,
                format!("the count of {name} is \"{count}\", but must be a whole number from 0 to {most}"),
            )
        };
        let mut entry = DeckEntry::named(
            &name,
            copies.filter(|&copies| copies <= most).ok_or_else(not_a_count)?,
            self.section(section),
        );
        let printing: Vec<(&str, String)> = printing.iter().map(|(key, value)| (*key, one_line(value))).collect();
        entry.described = Printing::described(printing.iter().map(|(key, value)| (*key, value.as_str())));
        if self.pool.named(&name).next().is_none() {
            entry.name = printings::two_part_name(self.pool, &name).unwrap_or(entry.name);
        }
        self.resolve_printing(line, &mut entry);
        entry.tags = Deck::tags_in(tags);
        self.deck.add(entry);
        self.lines.resize(self.deck.entries.len(), line);
        if self.deck.entries.iter().any(|entry| entry.count > most) {
            return Err(too_many_copies(line));
        }
        if !tags.is_empty()
            && self
                .deck
                .entries
                .iter()
                .any(|entry| entry.tags.len() > MAX_TAG_BYTES / 2)
        {
            return Err(ReadError::at(line, "this card has too many tags"));
        }
        if self.deck.entries.len() > Deck::MAX_ENTRIES {
            return Err(ReadError::at(
                line,
                format!("a deck holds {} different cards at most", Deck::MAX_ENTRIES),
            ));
        }
        Ok(())
    }

    /// Names that differ only in case or accents are one section, spelt as the file first has it.
    fn section(&mut self, name: &str) -> String {
        let section = headings::section(self.pool.game(), name);
        if self.pool.game().sections.contains(&section) {
            return section;
        }
        self.sections.entry(fold(&section)).or_insert(section).clone()
    }

    /// Spells a known card's set and number as the card does, or says that it has no such printing.
    fn resolve_printing(&mut self, line: u64, entry: &mut DeckEntry) {
        let Some(given) = &entry.described else { return };
        let has_id = given.text("guid").is_some() || given.text("imagefile").is_some();
        if has_id || self.pool.named(&entry.name).next().is_none() {
            return;
        }
        let [set, number] = ["set", "number"].map(|key| given.text(key).unwrap_or_default());
        if let Some(found) = printings::find(self.pool, &entry.name, set, number) {
            entry.described =
                Printing::described(["set", "number"].map(|key| (key, found.text(key).unwrap_or_default())));
            return;
        }
        let label = quoted(&given.label());
        self.notice(
            line,
            format!("{} has no printing {label}, so another stands in for it", entry.name),
        );
        if printings::find(self.pool, &entry.name, set, "").is_some() {
            entry.described = Printing::described([("set", set)]);
        }
    }

    fn notice(&mut self, line: u64, message: String) {
        self.line_notices.push((line, message));
    }

    fn pass_over(&mut self, line: u64, text: &str) {
        self.notice(line, format!("{} was not used", quoted(text)));
    }

    fn set_title(&mut self, title: &str) {
        if !title.trim().is_empty() {
            title.trim().clone_into(&mut self.deck.name);
        }
    }

    fn finish(mut self) -> Result<(Deck, Vec<String>), ReadError> {
        let names: Vec<String> = self.deck.entries.iter().map(|entry| fold(&entry.name)).collect();
        self.deck.tidy();
        self.pool.resolve(&mut self.deck);
        let line_of = |entry: &DeckEntry| {
            let folded = fold(&entry.name);
            names
                .iter()
                .position(|name| *name == folded)
                .map_or(1, |index| self.lines[index])
        };
        // Lines that spell one card in different ways are added up only now.
        if let Some(entry) = self.deck.entries.iter().find(|entry| entry.count > Deck::MAX_COPIES) {
            return Err(too_many_copies(line_of(entry)));
        }
        let unknown = self.deck.entries.iter().filter(|entry| entry.card.is_none());
        for (place, entry) in unknown.enumerate() {
            let line = line_of(entry);
            let near = if place < MAX_NOTICES {
                self.pool.near(&entry.name)
            } else {
                Vec::new()
            };
            let hint = if near.is_empty() {
                String::new()
            } else {
                format!(". Did you mean {}?", listed(&near, "or"))
            };
            self.line_notices
                .push((line, format!("no card is called \"{}\"{hint}", entry.name)));
        }
        self.line_notices.sort_by_key(|(line, _)| *line);
        self.line_notices.dedup();
        let shown = self.line_notices.iter().take(MAX_NOTICES);
        self.notices
            .extend(shown.map(|(line, message)| format!("line {line}: {message}")));
        if let Some((line, _)) = self.line_notices.get(MAX_NOTICES) {
            let more = counted((self.line_notices.len() - MAX_NOTICES) as u32, "more note");
            self.notices.push(format!("from line {line} on: {more} like these"));
        }
        if self.deck.entries.is_empty() {
            self.notices.push("there are no cards in it".to_owned());
        }
        Ok((self.deck, self.notices))
    }
}

/// The start of a file's text, for a message.
fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let text = one_line(text);
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

fn too_many_copies(line: u64) -> ReadError {
    ReadError::at(
        line,
        format!("a deck holds {} copies of a card at most", Deck::MAX_COPIES),
    )
}

fn too_many_lines(line: u64) -> ReadError {
    ReadError::at(line, format!("a deck file has {MAX_LINES} lines at most"))
}

/// The name to write: the card's present one, or the one given for an unknown card.
fn written_name(pool: &Pool, entry: &DeckEntry) -> String {
    pool.card_of(entry)
        .map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card))
}

/// The set and number to write: of a printing other than the card's first, or as given for an unknown card.
fn set_and_number<'a>(pool: &'a Pool, entry: &'a DeckEntry) -> [&'a str; 2] {
    let printing = match pool.printing_of(entry) {
        Some((_, printing)) if entry.printing.is_some() => Some(printing),
        _ => entry.described.as_ref(),
    };
    ["set", "number"].map(|key| printing.and_then(|printing| printing.text(key)).unwrap_or_default())
}

/// The main section, even if empty, and then the others as they come.
fn sections<'a>(pool: &'a Pool, deck: &'a Deck) -> Vec<(&'a str, Vec<&'a DeckEntry>)> {
    let mut sections = vec![(pool.game().main_section(), Vec::new())];
    for entry in &deck.entries {
        match sections.iter_mut().find(|(name, _)| *name == entry.section) {
            Some((_, entries)) => entries.push(entry),
            None => sections.push((&entry.section, vec![entry])),
        }
    }
    sections
}
