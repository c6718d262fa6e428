//! Reads what the map files of all games have in common, and gives each fault with its line.

use super::geography::{Geography, Space, SpaceId};
use crate::Unplayable;
use muster_card_data::text::{fold, is_control, listed, nearest};
use serde::{Deserialize, de::DeserializeOwned};
use std::{collections::BTreeMap, fmt::Display};
use toml::Spanned;

const MAX_BYTES: usize = 200_000;
const MAX_SPACES: usize = 250;
const MAX_BORDERS: usize = 20;
const MAX_COORDINATE: i32 = 5_000;
/// Spaces that are nearer to each other than this would hide each other.
const MIN_GAP: i32 = 30;
const MAX_NAME_CHARS: usize = 40;
const MAX_NOTE_CHARS: usize = 500;
const MAX_FAULTS: usize = 50;

/// A name, with its place in the file.
pub(crate) type Name = Spanned<String>;

/// The keys at the top of a file.
pub(crate) struct Heading<'f> {
    pub name: &'f Name,
    pub note: Option<&'f Name>,
    pub wraps: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SeaEntry {
    at: [i32; 2],
    #[serde(default)]
    borders: Vec<Name>,
}

/// The keys that every space has.
pub(crate) struct SpaceEntry<'f> {
    pub name: &'f Name,
    pub at: [i32; 2],
    pub borders: &'f [Name],
}

pub(crate) struct MapReader<'t> {
    text: &'t str,
    /// Each with the byte at which it was found.
    faults: Vec<(usize, String)>,
    /// By folded name.
    spaces: BTreeMap<String, SpaceId>,
    pub geography: Geography,
}

impl<'t> MapReader<'t> {
    /// Parses a file into the game's own type for it.
    pub fn parse<File: DeserializeOwned>(text: &'t str) -> Result<(Self, File), Unplayable> {
        if text.len() > MAX_BYTES {
            return Err(Unplayable::because(format!(
                "a map is {} KB at most",
                MAX_BYTES / 1_000
            )));
        }
        let reader = Self {
            text,
            faults: Vec::new(),
            spaces: BTreeMap::new(),
            geography: Geography::default(),
        };
        match toml::from_str(text) {
            Ok(file) => Ok((reader, file)),
            Err(error) => {
                let start = error.span().map_or(0, |span| span.start);
                let fault = in_plain_words(error.message());
                Err(Unplayable::because(reader.with_line(start, &fault)))
            }
        }
    }

    fn with_line(&self, start: usize, fault: &str) -> String {
        let earlier = &self.text.as_bytes()[..start.min(self.text.len())];
        let line = 1 + earlier.iter().filter(|byte| **byte == b'\n').count();
        format!("line {line}: {fault}")
    }

    /// Notes a fault on the line of `place`.
    pub fn refuse<T>(&mut self, place: &Spanned<T>, fault: impl Display) {
        self.faults.push((place.span().start, fault.to_string()));
    }

    /// Checks a name that will be shown to players.
    pub fn name(&mut self, name: &Name) -> String {
        let text = name.get_ref().trim();
        if !(1..=MAX_NAME_CHARS).contains(&text.chars().count()) || text.contains(is_control) {
            self.refuse(name, format!("a name is one line of 1 to {MAX_NAME_CHARS} characters"));
        }
        text.to_owned()
    }

    /// Finds the space that a name refers to, or notes a fault.
    pub fn space(&mut self, name: &Name) -> Option<SpaceId> {
        let found = self.spaces.get(&fold(name.get_ref())).copied();
        if found.is_none() && self.faults.len() < MAX_FAULTS {
            let names = self.geography.spaces.iter().map(|space| space.name.as_str());
            let advice = match nearest(name.get_ref(), names, 2).as_slice() {
                [] => String::new(),
                near => format!("; did you mean {}?", listed(near, "or")),
            };
            self.refuse(name, format!("there is no space called \"{name}\"{advice}"));
        }
        found
    }

    /// As [`Self::space`], where a sea will not do.
    pub fn territory(&mut self, name: &Name) -> Option<SpaceId> {
        let space = self.space(name)?;
        if self.geography.is_sea(space) {
            self.refuse(name, format!("{name} is a sea, and a territory is needed here"));
            return None;
        }
        Some(space)
    }

    /// Reads the spaces and their borders into [`Self::geography`].
    pub fn read_spaces<'f>(
        &mut self,
        heading: Heading,
        territories: impl Iterator<Item = SpaceEntry<'f>>,
        seas: &'f BTreeMap<Name, SeaEntry>,
    ) -> Result<(), Unplayable> {
        self.geography.name = self.name(heading.name);
        self.geography.wraps = heading.wraps;
        if let Some(note) = heading.note {
            self.geography.note.clone_from(note.get_ref());
            if self.geography.note.chars().count() > MAX_NOTE_CHARS {
                self.refuse(note, format!("the note has {MAX_NOTE_CHARS} characters at most"));
            }
        }
        let mut entries: Vec<SpaceEntry> = territories.collect();
        let territory_count = entries.len();
        entries.extend(seas.iter().map(|(name, sea)| SpaceEntry {
            name,
            at: sea.at,
            borders: &sea.borders,
        }));
        if territory_count == 0 || entries.len() > MAX_SPACES {
            let fault = format!("a map has at least one territory, and {MAX_SPACES} spaces at most");
            return Err(Unplayable::because(fault));
        }
        for (place, entry) in entries.iter().enumerate() {
            self.add_space(entry, place >= territory_count);
        }
        for (entry, from) in entries.iter().zip(0..) {
            for border in entry.borders {
                match self.space(border) {
                    Some(to) if to == from => self.refuse(border, format!("{} cannot border itself", entry.name)),
                    Some(to) => self.geography.join(from, to),
                    None => {}
                }
            }
        }
        self.check_borders(&entries);
        Ok(())
    }

    fn add_space(&mut self, entry: &SpaceEntry, is_sea: bool) {
        let name = self.name(entry.name);
        let id = self.geography.spaces.len() as SpaceId;
        if self.spaces.insert(fold(&name), id).is_some() {
            self.refuse(entry.name, format!("there are two spaces called {name}"));
        }
        let is_on_the_map = entry.at.iter().all(|number| (0..=MAX_COORDINATE).contains(number));
        let is_near = |other: &&Space| (0..2).all(|axis| other.at[axis].abs_diff(entry.at[axis]) < MIN_GAP as u32);
        if !is_on_the_map {
            self.refuse(
                entry.name,
                format!("{name}: both numbers of \"at\" must be from 0 to {MAX_COORDINATE}"),
            );
        } else if let Some(other) = self.geography.spaces.iter().find(is_near) {
            let fault = format!(
                "{name} would be drawn on top of {}; put them {MIN_GAP} or more apart",
                other.name
            );
            self.refuse(entry.name, fault);
        }
        self.geography.spaces.push(Space {
            name,
            at: entry.at,
            is_sea,
            neighbours: Vec::new(),
        });
    }

    fn check_borders(&mut self, entries: &[SpaceEntry]) {
        let all_ways = self
            .geography
            .all()
            .map(|space| self.geography.ways_from(space, |_, _| true));
        let largest_part = all_ways
            .map(|ways| ways.reached)
            .max_by_key(Vec::len)
            .unwrap_or_default();
        for (entry, space) in entries.iter().zip(0..) {
            if self.geography.neighbours(space).count() > MAX_BORDERS {
                self.refuse(
                    entry.name,
                    format!("{} has more than {MAX_BORDERS} borders", entry.name),
                );
            }
            if !largest_part.contains(&space) {
                self.refuse(
                    entry.name,
                    format!("no border joins {} to the rest of the map", entry.name),
                );
            }
        }
    }

    /// Returns the spaces, or else the faults in the order of the file.
    pub fn finish(mut self) -> Result<Geography, Unplayable> {
        self.faults.sort();
        self.faults.dedup();
        let faults = self.faults.iter().take(MAX_FAULTS);
        Unplayable::if_any(faults.map(|(start, fault)| self.with_line(*start, fault)).collect())?;
        Ok(self.geography)
    }
}

/// The TOML reader's message, without Rust's names for things.
fn in_plain_words(message: &str) -> String {
    const PLAIN_WORDS: [(&str, &str); 8] = [
        ("unknown variant", "unknown value"),
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected i8", "expected a whole number from -128 to 127"),
        ("expected u16", "expected a whole number from 0 to 65535"),
        ("expected i32", "expected a whole number"),
        ("expected a sequence", "expected a list in square brackets"),
    ];
    let plain = |message: String, (from, to): (&str, &str)| message.replace(from, to);
    PLAIN_WORDS.into_iter().fold(message.to_owned(), plain)
}
