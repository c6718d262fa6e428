//! What a matchup is made from, and what can be wrong with it.

use muster_card_data::{Card, CardId, Deck, Pool, ability::Place};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, str::FromStr};

/// A player's part in the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Role {
    Attacker,
    Defender,
}

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "attacker" => Ok(Self::Attacker),
            "defender" => Ok(Self::Defender),
            _ => Err("the role is attacker or defender".to_owned()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Opponent<'a> {
    /// Deploys nothing.
    Nobody,
    /// Deploys this deck and holds flags, but never acts, blocks or plays a card.
    Dummy(&'a Deck),
    Deck(&'a Deck),
}

/// What is fixed beforehand. Whatever is `None` the players choose by the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Table {
    pub planet: Option<String>,
    /// The role of the deck under test.
    pub role: Option<Role>,
}

/// One battle, set up by hand. In each pair the side under test comes first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SectorBattle<D> {
    /// Its name.
    pub sector: String,
    /// The cards that start at the sector.
    pub forces: [D; 2],
    /// For command hands and rolls. They may be empty.
    pub decks: [D; 2],
    pub opponent_starts: bool,
}

impl<D> SectorBattle<D> {
    pub fn new(sector: String, forces: [D; 2], decks: [D; 2]) -> Self {
        Self { sector, forces, decks, opponent_starts: false }
    }
}

/// Which of the cards' abilities are played. By default it is all that are understood; a saved game keeps to those
/// that it began with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// Leaves out what release 1's ability tree cannot hold, and words the log as release 1 did. A sweep locks its
    /// unit again, as it did then: the log does not show that, so the game could otherwise change unnoticed.
    pub first_tree_only: bool,
    /// What release 1 did play, though its tree cannot hold today's reading of it.
    pub kept: Vec<AbilityRef>,
    pub left_out: Vec<AbilityRef>,
}

/// One ability of a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbilityRef {
    pub card: CardId,
    pub field: Place,
    /// Its place among all the abilities that the reader finds in that box, whether they are played or not.
    pub index: usize,
}

impl AbilityRef {
    fn is(&self, card: &Card, field: Place, index: usize) -> bool {
        self.card == card.id && self.field == field && self.index == index
    }
}

impl Reading {
    pub(super) fn leaves_out(&self, card: &Card, field: Place, index: usize) -> bool {
        self.left_out.iter().any(|it| it.is(card, field, index))
    }

    pub(super) fn keeps(&self, card: &Card, field: Place, index: usize) -> bool {
        self.kept.iter().any(|it| it.is(card, field, index))
    }
}

/// Text that the simulator played without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct IgnoredAbility {
    pub name: String,
    pub field: Place,
    pub text: String,
    pub message: String,
}

/// The sector cards of each planet, by the planet's name.
pub(super) fn sectors_by_planet(pool: &Pool) -> BTreeMap<&str, Vec<&Card>> {
    let mut planets: BTreeMap<&str, Vec<&Card>> = BTreeMap::new();
    for card in pool.cards().iter().filter(|card| card.kind() == Some("sector")) {
        if let Some(name) = card.text("planet") {
            let name = planets.keys().copied().find(|known| same_name(known, name)).unwrap_or(name);
            planets.entry(name).or_default().push(card);
        }
    }
    planets
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    muster_card_data::text::fold(one) == muster_card_data::text::fold(other)
}

/// Why these sectors do not make a planet, if they do not.
pub(super) fn planet_fault(name: &str, sectors: &[&Card]) -> Option<String> {
    if sectors.len() != 3 {
        return Some(format!("{name} needs exactly 3 sectors, and has {}", sectors.len()));
    }
    let incomplete = sectors.iter().find(|sector| sector.number("requirement").is_none())?;
    Some(format!("{}, a sector of {name}: fill in its requirement", incomplete.name))
}

/// The planets that can be fought over: those with three sectors whose requirements are known.
pub fn planets(pool: &Pool) -> Vec<String> {
    let complete = sectors_by_planet(pool).into_iter().filter(|(name, sectors)| planet_fault(name, sectors).is_none());
    complete.map(|(name, _)| name.to_owned()).collect()
}

/// The sectors at which a single battle can be fought: those whose requirement is known.
pub fn sectors(pool: &Pool) -> impl Iterator<Item = &Card> {
    pool.cards().iter().filter(|card| card.kind() == Some("sector") && card.number("requirement").is_some())
}

pub(super) fn lone_sector<'a>(pool: &'a Pool, name: &str) -> Result<&'a Card, String> {
    let sector = sectors(pool).find(|card| same_name(&card.name, name));
    sector.ok_or_else(|| format!("there is no sector called \"{name}\" whose requirement is known"))
}
