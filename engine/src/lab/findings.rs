//! The results of studies, as they are shown and stored.

use super::{Built, BuiltField, Caveats, Explanation, IgnoredAbility, Limits, SecondOpinion};
use crate::{Mean, Record, Share, horus_heresy::Goldfish, iron_sky::IronSkyReport};
use muster_card_data::Deck;
use serde::{Deserialize, Serialize};

/// The result of an experiment. Each kind of study has its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Findings {
    Simulation(Simulation),
    Goldfish(Goldfish),
    Gauntlet(Gauntlet),
    Matrix(Matrix),
    Comparison(Comparison),
    Impact(Impact),
    Suggestion(Suggestion),
    Battle(BattleOdds),
    /// A simulation or a goldfish of Iron Sky. Results are stored under this name.
    Invasion(IronSkyReport),
    Explanation(Explanation),
    Built(Built),
    BuiltField(BuiltField),
}

impl Findings {
    pub fn caveats(&self) -> Caveats {
        match self {
            Self::Simulation(Simulation {
                limits_reached,
                ignored_abilities,
                ..
            })
            | Self::Goldfish(Goldfish {
                limits_reached,
                ignored_abilities,
                ..
            }) => Caveats {
                limits_reached: *limits_reached,
                ignored_abilities: ignored_abilities.clone(),
                practice_data: Vec::new(),
            },
            Self::Gauntlet(Gauntlet { caveats, .. })
            | Self::Matrix(Matrix { caveats, .. })
            | Self::Comparison(Comparison { caveats, .. })
            | Self::Battle(BattleOdds { caveats, .. })
            | Self::Impact(Impact { caveats, .. })
            | Self::Invasion(IronSkyReport { caveats, .. })
            | Self::Explanation(Explanation { caveats, .. })
            | Self::Built(Built { caveats, .. })
            | Self::BuiltField(BuiltField { caveats, .. })
            | Self::Suggestion(Suggestion { caveats, .. }) => caveats.clone(),
        }
    }
}

/// Many games of one deck against another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Simulation {
    #[serde(flatten)]
    pub overall: Record,
    pub as_attacker: Record,
    pub as_defender: Record,
    /// Games won and lost on each turn, from turn 1 to the last on which any ended.
    pub wins_on_turn: Vec<u64>,
    pub losses_on_turn: Vec<u64>,
    /// Choices among two or more actions, by both players.
    pub decisions: u64,
    pub limits_reached: Limits,
    pub ignored_abilities: Vec<IgnoredAbility>,
}

/// The games against one deck of a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairing {
    pub opponent: String,
    /// Each pairing has its own, so that their games are independent.
    pub seed: u64,
    #[serde(flatten)]
    pub record: Record,
}

/// One deck against each deck of a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gauntlet {
    #[serde(flatten)]
    pub overall: Record,
    pub opponents: Vec<Pairing>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// One deck's row of a [`Matrix`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub overall: Record,
    /// The other decks, in order.
    pub opponents: Vec<Pairing>,
}

/// Every deck against every other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matrix {
    pub decks: Vec<Standing>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Better,
    Worse,
    Unclear,
}

/// How much better one version of a deck is than another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    pub verdict: Verdict,
    /// The deck's win rate less the baseline's. Its interval allows for stopping early.
    pub difference: Mean,
    /// For each version.
    pub games: u64,
    pub stopped_early: bool,
    pub deck_record: Record,
    pub baseline_record: Record,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardImpact {
    pub name: String,
    pub copies: u32,
    /// The deck's win rate less that of the deck without any copy of this card.
    pub impact: Mean,
    /// These three are copies a game.
    pub deployed: Mean,
    pub commanded: Mean,
    pub dead_in_hand: Mean,
}

/// What each card adds to a deck's win rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    #[serde(flatten)]
    pub overall: Record,
    /// The most useful first.
    pub cards: Vec<CardImpact>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Swap {
    pub copies: u32,
    pub remove: String,
    pub add: String,
}

/// Swaps that make a deck win more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// Whether fresh games bore out a gain. If not, there are no swaps, no gain and no deck.
    pub confirmed: bool,
    pub swaps: Vec<Swap>,
    pub gain: Option<Mean>,
    /// On the fresh seeds.
    pub before: Record,
    pub after: Option<Record>,
    pub suggested: Option<Deck>,
    /// The swaps that were raced.
    pub tried: u32,
    /// The gain under stronger play.
    #[serde(default)]
    pub second_opinion: Option<SecondOpinion>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Survival {
    pub name: String,
    pub is_opponents: bool,
    pub copies: u32,
    /// That any one copy is still in play when flags are counted.
    pub chance: Share,
}

/// One battle, fought many times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleOdds {
    /// A win is taking the sector, and a draw is a battle in which nobody does.
    #[serde(flatten)]
    pub overall: Record,
    pub cards: Vec<Survival>,
    #[serde(flatten)]
    pub caveats: Caveats,
}
