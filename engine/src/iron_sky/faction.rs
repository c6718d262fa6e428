//! The two sides of Iron Sky.

use super::words::named;
use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Not, str::FromStr};

#[derive(Debug, EnumSetType, strum::IntoStaticStr, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[enumset(no_ops)]
pub enum Faction {
    #[strum(serialize = "Reich")]
    Reich,
    #[strum(serialize = "UWC")]
    Uwc,
}

impl Faction {
    pub(super) const BOTH: [Self; 2] = [Self::Reich, Self::Uwc];

    /// The faction of most of a deck's cards.
    pub fn of(pool: &muster_card_data::Pool, deck: &muster_card_data::Deck) -> Option<Self> {
        let is = |entry: &&muster_card_data::DeckEntry, faction| {
            pool.card_of(entry).and_then(|card| named(card.text("faction")?)) == Some(faction)
        };
        let counts = Self::BOTH.map(|faction| (deck.counted().filter(|entry| is(entry, faction)).count(), faction));
        counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .max_by_key(|(count, _)| *count)
            .map(|(_, faction)| faction)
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
        <&str>::from(self).fmt(f)
    }
}

impl FromStr for Faction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        named(text).ok_or_else(|| "the factions are reich and uwc".to_owned())
    }
}
