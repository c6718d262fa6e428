//! The results of the studies that advise: decks that were built, and the reasons why a deck loses.

use super::{Caveats, Swap};
use crate::{Agent, Mean, Record};
use muster_card_data::Deck;
use serde::{Deserialize, Serialize};

/// The best deck that a search found, and up to two others that differ from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Built {
    #[serde(flatten)]
    pub best: BuiltDeck,
    pub alternatives: Vec<BuiltDeck>,
    /// Every game that was played, in the search and after it.
    pub games: u64,
    /// The best deck's win rate under stronger play.
    pub second_opinion: Option<SecondOpinion>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuiltDeck {
    /// How it means to win, in a sentence.
    pub plan: String,
    pub entries: Vec<CardCount>,
    pub legal: bool,
    /// Against the field, on seeds that the search never used.
    pub win_rate: f64,
    pub ci95: [f64; 2],
    /// The games that the win rate comes from.
    pub rated_games: u64,
    /// The deck as it would be saved.
    pub list: Deck,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardCount {
    pub name: String,
    pub count: u32,
}

/// Opponents that were built one after another. Each one's win rate is against those before it. The first was played
/// against decks of the cards with the biggest numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuiltField {
    /// There are fewer than were asked for if the cards allow no more that differ.
    pub decks: Vec<BuiltDeck>,
    pub games: u64,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// A figure that was measured again, with a stronger agent on both sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SecondOpinion {
    pub agent: Agent,
    pub games: u64,
    /// A win rate, or a gain in win rate.
    pub figure: Mean,
    /// Whether the two agents' figures are further apart than luck explains.
    pub disagrees: bool,
}

/// Why a deck loses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    #[serde(flatten)]
    pub overall: Record,
    /// The most marked first. What is within noise is left out.
    pub findings: Vec<Weakness>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WeaknessKind {
    FewFlags,
    FailedTests,
    DeadCommands,
    HeavyLosses,
    WeakAttacks,
    WeakRole,
    DuplicateUniques,
    BadMatchup,
    DangerousCard,
    WeakCard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weakness {
    pub kind: WeaknessKind,
    /// What is wrong, with the figures that show it.
    pub message: String,
    /// The deck's cards that it concerns.
    pub cards: Vec<String>,
    /// The main figure of the message. `docs/advice.md` says what it measures for each kind.
    pub size: Mean,
    /// What to do about it.
    pub advice: String,
    /// A search for cards that would help.
    pub query: Option<String>,
    /// A lost game that shows it.
    pub replay: Option<ExampleGame>,
    pub remedy: Option<Remedy>,
}

/// One game of a study, as [`Sought::Game`](super::Sought::Game) numbers it within a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExampleGame {
    pub pairing: usize,
    pub game: u64,
}

/// A swap whose gain was borne out by games that had no part in choosing it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remedy {
    #[serde(flatten)]
    pub swap: Swap,
    pub gain: Mean,
    /// The deck with this swap, and no other.
    pub list: Deck,
}
