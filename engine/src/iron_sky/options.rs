//! The number of players, and the optional rules.

use super::words::named;
use enumset::{EnumSet, EnumSetType};
use muster_card_data::text::listed;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

#[derive(Debug, EnumSetType, strum::IntoStaticStr, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[enumset(serialize_repr = "list")]
pub enum OptionalRule {
    #[strum(serialize = "special-commands")]
    SpecialCommands,
    #[strum(serialize = "secret-operations")]
    SecretOperations,
    #[strum(serialize = "random-length")]
    RandomLength,
    #[strum(serialize = "initiative")]
    Initiative,
    #[strum(serialize = "black-ops")]
    BlackOps,
    #[strum(serialize = "eventful-times")]
    EventfulTimes,
    #[strum(serialize = "controlled-combat")]
    ControlledCombat,
}

impl OptionalRule {
    /// Its name in the rulebook.
    #[cfg(feature = "rules")]
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::SpecialCommands => "Special Commands",
            Self::SecretOperations => "Secret Operations",
            Self::RandomLength => "Random game length",
            Self::Initiative => "The Initiative",
            Self::BlackOps => "Black Ops",
            Self::EventfulTimes => "Eventful Times",
            Self::ControlledCombat => "Controlled Combat",
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        EnumSet::<Self>::all().iter()
    }
}

/// The rulebook's three choices of optional rules.
#[derive(Debug, Default, EnumSetType, strum::IntoStaticStr)]
pub enum Preset {
    #[strum(serialize = "rookie")]
    Rookie,
    #[default]
    #[strum(serialize = "experienced")]
    Experienced,
    #[strum(serialize = "veteran")]
    Veteran,
}

impl Preset {
    pub fn rules(self) -> Vec<OptionalRule> {
        use OptionalRule::*;
        match self {
            Self::Rookie => Vec::new(),
            Self::Experienced => vec![SpecialCommands, SecretOperations, RandomLength, Initiative],
            Self::Veteran => OptionalRule::all().collect(),
        }
    }
}

impl FromStr for Preset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        named(text).ok_or_else(|| "the presets are rookie, experienced and veteran".to_owned())
    }
}

impl fmt::Display for OptionalRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        <&str>::from(self).fmt(f)
    }
}

impl FromStr for OptionalRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        named(text).ok_or_else(|| {
            format!(
                "the optional rules are {}",
                listed(&Self::all().map(|rule| rule.to_string()).collect::<Vec<_>>(), "and")
            )
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// 2, 4 or 6.
    pub players: u32,
    rules: EnumSet<OptionalRule>,
}

impl Options {
    pub fn new(players: u32, rules: impl IntoIterator<Item = OptionalRule>) -> Self {
        Self {
            players,
            rules: rules.into_iter().collect(),
        }
    }

    /// The deck's own number of players, and the default preset.
    pub fn usual_for(deck: &muster_card_data::Deck) -> Self {
        Self::new(deck.term("players").unwrap_or(2), Preset::default().rules())
    }

    pub fn has(self, rule: OptionalRule) -> bool {
        self.rules.contains(rule)
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match EnumSet::<Preset>::all()
            .iter()
            .find(|preset| Self::new(self.players, preset.rules()) == *self)
        {
            Some(preset) => write!(f, "{} players, {} rules", self.players, <&str>::from(preset)),
            None => write!(
                f,
                "{} players with {}",
                self.players,
                listed(
                    &self.rules.iter().map(|rule| rule.to_string()).collect::<Vec<_>>(),
                    "and"
                )
            ),
        }
    }
}
