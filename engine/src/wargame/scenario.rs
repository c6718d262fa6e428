//! A scenario: the map and the state sheets, as they are read from a file.

use super::{
    catalogue::{Catalogue, Counts, TechSet},
    reading::{Vocabulary, Words},
    resources::{MAX_AMOUNT, Resource, Stock},
    unit::Class,
};
use crate::{
    Unplayable,
    map_game::{Geography, Heading, MapReader, Name, SeaEntry, SpaceEntry, SpaceId},
};
use muster_card_data::{Provenance, text::fold};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

pub const MAX_STATES: usize = 8;
pub const MAX_TURNS: u8 = 50;
/// The most units that one state has at a time.
pub const MAX_PIECES: usize = 500;
const MAX_GOALS: usize = 50;

#[derive(Debug)]
pub struct Scenario {
    /// The two seas of a canal are neighbours in it.
    pub geography: Geography,
    /// By [`SpaceId`]. The seas come after these.
    pub territories: Vec<Territory>,
    pub canals: Vec<Canal>,
    pub states: Vec<StateSheet>,
    pub turns: u8,
    pub scale: Scale,
    pub vocabulary: Vocabulary,
}

/// Which of the rulebook's two ranges aircraft have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    #[default]
    Europe,
    World,
}

#[derive(Debug)]
pub struct Territory {
    pub income: Stock,
    pub research: u32,
    /// How many units it can produce in a turn.
    pub production: u32,
    pub needs_food: bool,
}

#[derive(Debug)]
pub struct Canal {
    pub territory: SpaceId,
    pub seas: [SpaceId; 2],
}

#[derive(Debug)]
pub struct StateSheet {
    pub name: String,
    pub territories: Vec<SpaceId>,
    pub resources: Stock,
    pub technologies: TechSet,
    pub units: Vec<(SpaceId, Counts)>,
    pub goals: Vec<Goal>,
}

/// The Victory Points for controlling a territory.
#[derive(Debug)]
pub struct Goal {
    pub territory: SpaceId,
    pub each_turn: i8,
    pub at_end: i8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Name,
    /// It is for the reader of the file. Players are shown the note.
    #[serde(rename = "provenance")]
    _provenance: Option<Provenance>,
    note: Option<Name>,
    #[serde(default)]
    wraps: bool,
    #[serde(default)]
    scale: Scale,
    turns: Spanned<u8>,
    territories: BTreeMap<Name, TerritoryEntry>,
    #[serde(default)]
    seas: BTreeMap<Name, SeaEntry>,
    states: Spanned<Vec<StateEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TerritoryEntry {
    at: [i32; 2],
    #[serde(default)]
    food: u8,
    #[serde(default)]
    steel: u8,
    #[serde(default)]
    oil: u8,
    #[serde(default)]
    uranium: u8,
    #[serde(default)]
    research: u8,
    #[serde(default)]
    production: u8,
    #[serde(default)]
    needs_food: bool,
    canal: Option<[Name; 2]>,
    #[serde(default)]
    borders: Vec<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StateEntry {
    name: Name,
    #[serde(default)]
    territories: Vec<Name>,
    #[serde(default)]
    resources: BTreeMap<Resource, Spanned<u32>>,
    #[serde(default)]
    technologies: Vec<Name>,
    #[serde(default)]
    goals: Vec<GoalEntry>,
    #[serde(default)]
    units: BTreeMap<Name, Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoalEntry {
    hold: Name,
    #[serde(default)]
    each_turn: i8,
    #[serde(default)]
    at_end: i8,
}

impl Scenario {
    pub fn read(text: &str, catalogue: &Catalogue) -> Result<Self, Unplayable> {
        let (mut reader, file) = MapReader::parse::<File>(text)?;
        let heading = Heading {
            name: &file.name,
            note: file.note.as_ref(),
            wraps: file.wraps,
        };
        let spaces = file.territories.iter().map(|(name, entry)| SpaceEntry {
            name,
            at: entry.at,
            borders: &entry.borders,
        });
        reader.read_spaces(heading, spaces, &file.seas)?;
        if !(1..=MAX_TURNS).contains(file.turns.get_ref()) {
            reader.refuse(&file.turns, format!("a game has from 1 to {MAX_TURNS} turns"));
        }
        let mut canals = Vec::new();
        for (entry, territory) in file.territories.values().zip(0..) {
            canals.extend(
                entry
                    .canal
                    .as_ref()
                    .and_then(|seas| read_canal(&mut reader, territory, seas)),
            );
        }
        if !(2..=MAX_STATES).contains(&file.states.get_ref().len()) {
            reader.refuse(&file.states, format!("a scenario has from 2 to {MAX_STATES} states"));
        }
        let entries = || file.states.get_ref().iter().take(MAX_STATES);
        let names: Vec<String> = entries().map(|entry| reader.name(&entry.name)).collect();
        let vocabulary = Vocabulary::new(&reader.geography, &names, catalogue);
        let mut sheets = SheetReader {
            reader,
            catalogue,
            vocabulary: &vocabulary,
            states: Vec::new(),
        };
        for (entry, name) in entries().zip(names) {
            sheets.read_state(entry, name);
        }
        Ok(Self {
            states: sheets.states,
            geography: sheets.reader.finish()?,
            territories: file.territories.values().map(TerritoryEntry::territory).collect(),
            canals,
            turns: file.turns.into_inner(),
            scale: file.scale,
            vocabulary,
        })
    }

    /// `None` for a sea.
    pub fn territory(&self, space: SpaceId) -> Option<&Territory> {
        self.territories.get(usize::from(space))
    }

    /// The territory that holds the canal between two seas, if that is what joins them.
    pub fn canal_between(&self, one: SpaceId, other: SpaceId) -> Option<SpaceId> {
        let mut canals = self.canals.iter();
        canals
            .find(|canal| canal.seas == [one, other] || canal.seas == [other, one])
            .map(|canal| canal.territory)
    }
}

impl TerritoryEntry {
    fn territory(&self) -> Territory {
        let amounts = [
            (Resource::Food, self.food),
            (Resource::Steel, self.steel),
            (Resource::Oil, self.oil),
            (Resource::Uranium, self.uranium),
        ];
        Territory {
            income: Stock::of(amounts.map(|(resource, amount)| (resource, amount.into()))),
            research: self.research.into(),
            production: self.production.into(),
            needs_food: self.needs_food,
        }
    }
}

fn read_canal(reader: &mut MapReader, territory: SpaceId, names: &[Name; 2]) -> Option<Canal> {
    let seas = [reader.space(&names[0])?, reader.space(&names[1])?];
    for (name, sea) in names.iter().zip(seas) {
        if !reader.geography.is_sea(sea) || !reader.geography.are_adjacent(territory, sea) {
            reader.refuse(
                name,
                format!("a canal joins two seas that border its territory, and {name} is not one"),
            );
            return None;
        }
    }
    if seas[0] == seas[1] || reader.geography.are_adjacent(seas[0], seas[1]) {
        reader.refuse(
            &names[0],
            format!("{} and {} are joined without this canal", names[0], names[1]),
        );
        return None;
    }
    reader.geography.join(seas[0], seas[1]);
    Some(Canal { territory, seas })
}

struct SheetReader<'a> {
    reader: MapReader<'a>,
    catalogue: &'a Catalogue,
    vocabulary: &'a Vocabulary,
    states: Vec<StateSheet>,
}

impl SheetReader<'_> {
    fn read_state(&mut self, entry: &StateEntry, name: String) {
        if self.states.iter().any(|earlier| fold(&earlier.name) == fold(&name)) {
            self.reader
                .refuse(&entry.name, format!("there are two states called {name}"));
        }
        for amount in entry.resources.values().filter(|amount| *amount.get_ref() > MAX_AMOUNT) {
            self.reader.refuse(amount, format!("an amount is {MAX_AMOUNT} at most"));
        }
        if entry.goals.len() > MAX_GOALS {
            self.reader
                .refuse(&entry.name, format!("a state has {MAX_GOALS} goals at most"));
        }
        let sheet = StateSheet {
            territories: entry
                .territories
                .iter()
                .filter_map(|name| self.free_territory(name))
                .collect(),
            resources: Stock::of(
                entry
                    .resources
                    .iter()
                    .map(|(resource, amount)| (*resource, *amount.get_ref())),
            ),
            technologies: self.technologies(&entry.technologies),
            units: entry
                .units
                .iter()
                .filter_map(|(space, list)| self.units(space, list))
                .collect(),
            goals: entry.goals.iter().filter_map(|goal| self.goal(goal)).collect(),
            name,
        };
        let pieces: usize = sheet
            .units
            .iter()
            .flat_map(|(_, counts)| counts)
            .map(|&count| usize::from(count))
            .sum();
        if pieces > MAX_PIECES {
            self.reader
                .refuse(&entry.name, format!("a state has {MAX_PIECES} units at most"));
        }
        self.states.push(sheet);
    }

    fn free_territory(&mut self, name: &Name) -> Option<SpaceId> {
        let territory = self.reader.territory(name)?;
        if let Some(holder) = self
            .states
            .iter()
            .find(|earlier| earlier.territories.contains(&territory))
        {
            self.reader
                .refuse(name, format!("{name} belongs to {} already", holder.name));
        }
        Some(territory)
    }

    fn technologies(&mut self, names: &[Name]) -> TechSet {
        let mut known = TechSet::default();
        for name in names {
            let mut all = self.catalogue.technologies.iter();
            match all.position(|technology| fold(&technology.name) == fold(name.get_ref())) {
                Some(place) => known = known.with(place as u8),
                None => self.reader.refuse(name, format!("no technology is called \"{name}\"")),
            }
        }
        known
    }

    fn goal(&mut self, entry: &GoalEntry) -> Option<Goal> {
        if entry.each_turn == 0 && entry.at_end == 0 {
            self.reader
                .refuse(&entry.hold, "a goal needs points, as each_turn or at_end");
        }
        Some(Goal {
            territory: self.reader.territory(&entry.hold)?,
            each_turn: entry.each_turn,
            at_end: entry.at_end,
        })
    }

    fn units(&mut self, space: &Name, list: &Name) -> Option<(SpaceId, Counts)> {
        let space = self.reader.space(space)?;
        match self.counts(space, list.get_ref()) {
            Ok(counts) => Some((space, counts)),
            Err(fault) => {
                self.reader.refuse(list, fault);
                None
            }
        }
    }

    fn counts(&self, space: SpaceId, list: &str) -> Result<Counts, String> {
        let geography = &self.reader.geography;
        let mut words = Words::new(self.vocabulary, list);
        let units = words.units()?;
        let mut counts = Counts::default();
        for (kind, count) in words.finish(units)? {
            let own = self.catalogue.kind(kind);
            match own.unit.class {
                Class::Warhead => return Err("a state cannot start with warheads".to_owned()),
                Class::Sea if !geography.is_sea(space) => return Err(format!("{} cannot stand on land", own.plural)),
                _ => counts[usize::from(kind)] = count.min(MAX_AMOUNT) as u16,
            }
        }
        if geography.is_sea(space) {
            self.catalogue.check_room(&counts, geography.name_of(space))?;
        }
        Ok(counts)
    }
}
