//! Seats, places, and what the cards do.

pub use super::{Faction, words::named};
use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

pub const CONTINENTS: [&str; 3] = ["America", "Europe", "Asia"];
pub const TERRITORIES: u8 = 7;
/// A continent's territories, and then its orbital sectors.
const SPACES: u8 = TERRITORIES + 3;
pub const PLACES: usize = 3 * SPACES as usize;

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
        Self {
            faction: !self.faction,
            ..self
        }
    }
}

/// A territory or an orbital sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place(u8);

impl Place {
    /// A territory, by its continent and its number. Both count from 0.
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
#[derive(Debug, EnumSetType, strum::IntoStaticStr, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CommandKind {
    #[strum(serialize = "mobilization")]
    Mobilization,
    #[strum(serialize = "recruit")]
    Recruit,
    #[strum(serialize = "raid")]
    Raid,
    #[strum(serialize = "change of strategy")]
    ChangeOfStrategy,
    #[strum(serialize = "terror")]
    Terror,
    #[strum(serialize = "bombing")]
    Bombing,
    #[strum(serialize = "reboot")]
    Reboot,
    #[strum(serialize = "anti terror")]
    AntiTerror,
    #[strum(serialize = "politicking")]
    Politicking,
    #[strum(serialize = "electronic warfare")]
    ElectronicWarfare,
    #[strum(serialize = "emergency conference")]
    EmergencyConference,
    #[strum(serialize = "tax increase")]
    TaxIncrease,
    #[strum(serialize = "martial law")]
    MartialLaw,
    #[strum(serialize = "political campaign")]
    PoliticalCampaign,
    #[strum(serialize = "war bonds")]
    WarBonds,
    #[strum(serialize = "nuke")]
    Nuke,
    #[strum(serialize = "elite operation")]
    EliteOperation,
    #[strum(serialize = "fortifications")]
    Fortifications,
    #[strum(serialize = "cadre")]
    Cadre,
    #[strum(serialize = "reich gold")]
    ReichGold,
    #[strum(serialize = "political affairs")]
    PoliticalAffairs,
    #[strum(serialize = "propaganda")]
    Propaganda,
    #[strum(serialize = "orders from the dark side")]
    OrdersFromTheDarkSide,
    #[strum(serialize = "blitzkrieg")]
    Blitzkrieg,
}

impl CommandKind {
    pub fn is_open_to(self, faction: Faction) -> bool {
        use CommandKind::*;
        match self {
            Mobilization | Recruit | Raid | ChangeOfStrategy | EliteOperation | Fortifications => true,
            AntiTerror | Politicking | ElectronicWarfare | EmergencyConference | TaxIncrease | MartialLaw
            | PoliticalCampaign | WarBonds | Nuke => faction == Faction::Uwc,
            _ => faction == Faction::Reich,
        }
    }
}

#[derive(Debug, EnumSetType, strum::IntoStaticStr)]
pub enum Currency {
    #[strum(serialize = "money")]
    Money,
    #[strum(serialize = "political")]
    Political,
    #[strum(serialize = "either")]
    Either,
    #[strum(serialize = "command")]
    Command,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommandCard {
    pub name: String,
    /// Two for a dual command.
    pub command_kinds: EnumSet<CommandKind>,
    pub cost: u8,
    pub currency: Currency,
    /// The units that it recruits or bombs, if it says.
    pub amount: Option<u8>,
    pub political_bonus: u8,
    pub is_special: bool,
    /// What it does, in words.
    pub effect: String,
}

#[derive(Debug, EnumSetType, strum::IntoStaticStr)]
pub enum Objective {
    #[strum(serialize = "territory of interest")]
    TerritoryOfInterest,
    #[strum(serialize = "border guard")]
    BorderGuard,
    #[strum(serialize = "world police")]
    WorldPolice,
    #[strum(serialize = "mastery of space")]
    MasteryOfSpace,
    #[strum(serialize = "dominion")]
    Dominion,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SecretOperation {
    pub name: String,
    pub effect: String,
    pub objective: Objective,
    /// For a Territory of Interest, one on each continent.
    pub targets: Vec<Place>,
}
