//! Factions, seats, places and what the cards do.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Not, str::FromStr};

pub const CONTINENTS: [&str; 3] = ["America", "Europe", "Asia"];
pub const TERRITORIES: u8 = 7;
/// A continent's territories, and then its orbital sectors.
const SPACES: u8 = TERRITORIES + 3;
pub const PLACES: usize = 3 * SPACES as usize;

/// The variant that `text` names, whatever its case, spaces and hyphens.
pub fn named<T: EnumSetType + fmt::Debug>(text: &str) -> Option<T> {
    let letters: String = text.chars().filter(|it| it.is_alphanumeric()).collect();
    EnumSet::<T>::all().iter().find(|variant| format!("{variant:?}").eq_ignore_ascii_case(&letters))
}

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[enumset(no_ops)]
pub enum Faction {
    Reich,
    Uwc,
}

impl Faction {
    pub(super) const BOTH: [Self; 2] = [Self::Reich, Self::Uwc];

    /// That of most of a deck's cards.
    pub fn of(pool: &muster_card_data::Pool, deck: &muster_card_data::Deck) -> Option<Self> {
        let is = |entry: &&muster_card_data::DeckEntry, faction| {
            pool.card_of(entry).and_then(|card| named(card.text("faction")?)) == Some(faction)
        };
        let counts = Self::BOTH.map(|faction| (deck.counted().filter(|entry| is(entry, faction)).count(), faction));
        counts.into_iter().filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count).map(|(_, faction)| faction)
    }
}

impl Not for Faction {
    type Output = Self;

    fn not(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Faction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ["Reich", "UWC"][*self as usize].fmt(f)
    }
}

impl FromStr for Faction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        named(text).ok_or_else(|| "the factions are reich and uwc".to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub continent: u8,
    pub faction: Faction,
}

impl Seat {
    pub fn index(self) -> usize {
        2 * usize::from(self.continent) + self.faction as usize
    }

    pub fn at(self, continent: u8) -> Self {
        Self { continent, ..self }
    }

    pub fn opponent(self) -> Self {
        Self { faction: !self.faction, ..self }
    }
}

/// A territory or an orbital sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(u8);

impl Place {
    /// Both from 0.
    pub fn territory(continent: u8, number: u8) -> Self {
        Self(continent * SPACES + number)
    }

    pub fn orbit(continent: u8, sector: u8) -> Self {
        Self::territory(continent, TERRITORIES + sector)
    }

    pub fn territories(continent: u8) -> impl Iterator<Item = Self> + Clone {
        (0..TERRITORIES).map(move |number| Self::territory(continent, number))
    }

    pub fn orbits(continent: u8) -> impl Iterator<Item = Self> + Clone {
        (0..3).map(move |sector| Self::orbit(continent, sector))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..PLACES as u8).map(Self)
    }

    pub fn continent(self) -> u8 {
        self.0 / SPACES
    }

    pub fn is_orbit(self) -> bool {
        self.0 % SPACES >= TERRITORIES
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a Command or Special Command does.
#[derive(Debug, EnumSetType)]
pub enum Deed {
    Mobilization,
    Recruit,
    Raid,
    ChangeOfStrategy,
    Terror,
    Bombing,
    Reboot,
    AntiTerror,
    Politicking,
    ElectronicWarfare,
    EmergencyConference,
    TaxIncrease,
    MartialLaw,
    PoliticalCampaign,
    WarBonds,
    Nuke,
    EliteOperation,
    Fortifications,
    Cadre,
    ReichGold,
    PoliticalAffairs,
    Propaganda,
    OrdersFromTheDarkSide,
    Blitzkrieg,
}

impl Deed {
    pub fn is_open_to(self, faction: Faction) -> bool {
        use Deed::*;
        match self {
            Mobilization | Recruit | Raid | ChangeOfStrategy | EliteOperation | Fortifications => true,
            AntiTerror | Politicking | ElectronicWarfare | EmergencyConference | TaxIncrease | MartialLaw
            | PoliticalCampaign | WarBonds | Nuke => faction == Faction::Uwc,
            _ => faction == Faction::Reich,
        }
    }
}

#[derive(Debug, EnumSetType)]
pub enum Coin {
    Money,
    Political,
    Either,
    Command,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommandCard {
    pub name: String,
    /// Two for a dual command.
    pub deeds: EnumSet<Deed>,
    pub cost: u8,
    pub coin: Coin,
    /// The units that it recruits or bombs, if it says.
    pub amount: Option<u8>,
    pub political_bonus: u8,
    pub is_special: bool,
}

#[derive(Debug, EnumSetType)]
pub enum Aim {
    TerritoryOfInterest,
    BorderGuard,
    WorldPolice,
    MasteryOfSpace,
    Dominion,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SecretOperation {
    pub name: String,
    pub aim: Aim,
    /// For a Territory of Interest, one on each continent.
    pub targets: Vec<Place>,
}
