//! The board, as it is read from a map file.

use crate::{
    Unplayable,
    map_game::{Geography, Heading, MapReader, Name, SeaEntry, SpaceEntry, SpaceId},
};
use muster_card_data::{Provenance, text::fold};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use toml::Spanned;

/// Eight factions each keep one start location, and the last of them still draws two.
const MIN_CAPITALS: usize = 9;
const MAX_PRODUCTION: u8 = 49;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    #[strum(serialize = "Air Supremacy")]
    AirSupremacy,
    Draft,
    Sniper,
    #[strum(serialize = "Heavy Armor")]
    HeavyArmor,
    /// It stands for the cards whose effect no source gives, and can only be discarded.
    #[strum(serialize = "Blank (practice)")]
    Blank,
}

#[derive(Debug)]
pub struct World {
    pub geography: Geography,
    /// By [`SpaceId`]. The seas come after these.
    pub territories: Vec<Territory>,
    pub spheres: Vec<Sphere>,
    pub special_cards: Vec<Special>,
}

#[derive(Debug)]
pub struct Territory {
    /// Its place in [`World::spheres`].
    pub sphere: usize,
    pub production: u8,
    pub has_oil: bool,
    pub has_point_of_interest: bool,
    pub capital: Option<String>,
}

#[derive(Debug)]
pub struct Sphere {
    pub name: String,
    pub territories: Vec<SpaceId>,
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
    special_cards: BTreeMap<Special, u8>,
    territories: Spanned<BTreeMap<Name, TerritoryEntry>>,
    #[serde(default)]
    seas: BTreeMap<Name, SeaEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TerritoryEntry {
    at: [i32; 2],
    sphere: Name,
    production: u8,
    #[serde(default)]
    oil: bool,
    #[serde(default)]
    point_of_interest: bool,
    capital: Option<Name>,
    #[serde(default)]
    borders: Vec<Name>,
}

impl World {
    pub fn read(text: &str) -> Result<Self, Unplayable> {
        let (mut reader, file) = MapReader::parse::<File>(text)?;
        let entries = file.territories.get_ref();
        let heading = Heading {
            name: &file.name,
            note: file.note.as_ref(),
            wraps: file.wraps,
        };
        let spaces = entries.iter().map(|(name, entry)| SpaceEntry {
            name,
            at: entry.at,
            borders: &entry.borders,
        });
        reader.read_spaces(heading, spaces, &file.seas)?;
        let mut spheres: Vec<Sphere> = Vec::new();
        let mut territories = Vec::new();
        for ((name, entry), id) in entries.iter().zip(0..) {
            if entry.production > MAX_PRODUCTION {
                reader.refuse(name, format!("{name}: its production is {MAX_PRODUCTION} at most"));
            }
            territories.push(Territory {
                sphere: join_sphere(&mut spheres, reader.name(&entry.sphere), id),
                production: entry.production,
                has_oil: entry.oil,
                has_point_of_interest: entry.point_of_interest,
                capital: entry.capital.as_ref().map(|capital| reader.name(capital)),
            });
        }
        let entries: Vec<&TerritoryEntry> = entries.values().collect();
        for sphere in &spheres {
            let members = || sphere.territories.iter().map(|&id| entries[usize::from(id)]);
            let capitals: Vec<&Name> = members().filter_map(|entry| entry.capital.as_ref()).collect();
            match capitals[..] {
                [] => {
                    let first = entries[usize::from(sphere.territories[0])];
                    reader.refuse(&first.sphere, format!("the sphere {} has no capital", sphere.name));
                }
                [_] => {}
                [first, second, ..] => {
                    reader.refuse(
                        second,
                        format!("the sphere {} has two capitals, {first} and {second}", sphere.name),
                    );
                }
            }
        }
        if spheres.len() < MIN_CAPITALS {
            let fault = format!(
                "dealing the start locations takes {MIN_CAPITALS} spheres, and there are {}",
                spheres.len()
            );
            reader.refuse(&file.territories, fault);
        }
        let copies = |(&card, &count): (&Special, &u8)| std::iter::repeat_n(card, count.into());
        Ok(Self {
            geography: reader.finish()?,
            territories,
            spheres,
            special_cards: file.special_cards.iter().flat_map(copies).collect(),
        })
    }

    /// `None` for a sea zone.
    pub fn territory(&self, space: SpaceId) -> Option<&Territory> {
        self.territories.get(usize::from(space))
    }

    pub fn capitals(&self) -> impl Iterator<Item = SpaceId> {
        let numbered = self.territories.iter().zip(0..);
        numbered
            .filter(|(territory, _)| territory.capital.is_some())
            .map(|(_, id)| id)
    }
}

/// Adds a territory to the sphere of this name, which is made if need be. Returns the sphere's place.
fn join_sphere(spheres: &mut Vec<Sphere>, name: String, territory: SpaceId) -> usize {
    let folded = fold(&name);
    let place = spheres
        .iter()
        .position(|sphere| fold(&sphere.name) == folded)
        .unwrap_or(spheres.len());
    if place == spheres.len() {
        spheres.push(Sphere {
            name,
            territories: Vec::new(),
        });
    }
    spheres[place].territories.push(territory);
    place
}
