//! Finds the planets and sectors among a pool's cards.

use muster_card_data::text::listed;
use muster_card_data::{Card, Pool};
use std::collections::BTreeMap;

#[derive(Debug, thiserror::Error)]
pub(super) enum PlanetError {
    #[error("there is no planet: import three sectors that name one")]
    NoPlanet,
    #[error("no planet is called \"{wanted}\"; choose {}", listed(.known, "or"))]
    UnknownPlanet { wanted: String, known: Vec<String> },
    #[error("{planet} needs exactly 3 sectors, and has {sectors}")]
    SectorCount { planet: String, sectors: usize },
    #[error("{sector}, a sector of {planet}: fill in its requirement")]
    NoRequirement { planet: String, sector: String },
    #[error("there is no sector called \"{0}\" whose requirement is known")]
    UnknownSector(String),
}

/// The sector cards of each planet, by the planet's name.
pub(super) fn sectors_by_planet(pool: &Pool) -> BTreeMap<&str, Vec<&Card>> {
    let mut planets: BTreeMap<&str, Vec<&Card>> = BTreeMap::new();
    for card in pool.cards().iter().filter(|card| card.kind() == Some("sector")) {
        if let Some(name) = card.text("planet") {
            let name = planets
                .keys()
                .copied()
                .find(|known| same_name(known, name))
                .unwrap_or(name);
            planets.entry(name).or_default().push(card);
        }
    }
    planets
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    muster_card_data::text::fold(one) == muster_card_data::text::fold(other)
}

/// Why these sectors do not make a planet, if they do not.
pub(super) fn planet_fault(name: &str, sectors: &[&Card]) -> Option<PlanetError> {
    if sectors.len() != 3 {
        return Some(PlanetError::SectorCount {
            planet: name.to_owned(),
            sectors: sectors.len(),
        });
    }
    let incomplete = sectors.iter().find(|sector| sector.number("requirement").is_none())?;
    Some(PlanetError::NoRequirement {
        planet: name.to_owned(),
        sector: incomplete.name.clone(),
    })
}

/// The planets that can be fought over: those with three sectors whose requirements are known.
pub fn planets(pool: &Pool) -> Vec<String> {
    let complete = sectors_by_planet(pool)
        .into_iter()
        .filter(|(name, sectors)| planet_fault(name, sectors).is_none());
    complete.map(|(name, _)| name.to_owned()).collect()
}

/// The sectors at which a single battle can be fought: those whose requirement is known.
pub fn sectors(pool: &Pool) -> impl Iterator<Item = &Card> {
    pool.cards()
        .iter()
        .filter(|card| card.kind() == Some("sector") && card.number("requirement").is_some())
}

pub(super) fn lone_sector<'a>(pool: &'a Pool, name: &str) -> Result<&'a Card, PlanetError> {
    let sector = sectors(pool).find(|card| same_name(&card.name, name));
    sector.ok_or_else(|| PlanetError::UnknownSector(name.to_owned()))
}
