//! Listing, opening and sharing decks.

use crate::collection::Use;
use muster_card_data::{Card, Deck, DeckEntry, Demand, Game, GameId, Pool, text::fold};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, str::FromStr};

/// Names a saved or sample deck in an address.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DeckKey {
    Saved(u32),
    /// A saved deck as it was at one revision, written `7@3`.
    Version(u32, u32),
    /// The sample's name as a slug.
    Sample(String),
}

impl fmt::Display for DeckKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved(id) => id.fmt(f),
            Self::Version(id, revision) => write!(f, "{id}@{revision}"),
            Self::Sample(slug) => slug.fmt(f),
        }
    }
}

impl FromStr for DeckKey {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let version = || {
            text.split_once('@')
                .and_then(|(id, revision)| Some(Self::Version(id.parse().ok()?, revision.parse().ok()?)))
        };
        Ok(text.parse().ok().map(Self::Saved).or_else(version).unwrap_or_else(|| Self::Sample(text.to_owned())))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeckSummary {
    pub key: DeckKey,
    pub name: String,
    pub game: GameId,
    pub sample: bool,
    pub size: u32,
    pub legal: bool,
    pub side: Option<String>,
    pub notes: String,
    pub tags: Vec<String>,
}

/// A deck with all that is needed to show and check it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenDeck {
    pub key: DeckKey,
    pub revision: u32,
    pub deck: Deck,
    pub game: Game,
    /// The deck's cards, and those whose names are near its unknown ones.
    pub cards: Vec<Card>,
    /// What the player's other decks of the game hold.
    pub elsewhere: Vec<Use>,
    /// Tells this data folder from others.
    pub folder: String,
}

/// Lines to add to a deck, with their cards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Additions {
    pub entries: Vec<DeckEntry>,
    pub cards: Vec<Card>,
    pub notices: Vec<String>,
}

/// What a deck code holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    pub deck: Deck,
    pub game_name: String,
    /// Of the cards that it carries, those that the player lacks, and those that it would fill in or change.
    pub added: Vec<String>,
    pub updated: Vec<String>,
}

/// In a game whose decks take one side or faction, the one with the most cards in this deck.
pub fn side_of(pool: &Pool, deck: &Deck) -> Option<String> {
    let (field, neutral) = pool.game().one_value_rule()?;
    let mut copies: BTreeMap<&str, u32> = BTreeMap::new();
    for entry in deck.counted() {
        let side = pool.card_of(entry).and_then(|card| card.text(&field.key));
        if let Some(side) = side.filter(|side| neutral.is_none_or(|neutral| fold(neutral) != fold(side))) {
            *copies.entry(side).or_default() += entry.count;
        }
    }
    copies.into_iter().max_by_key(|&(_, copies)| copies).map(|(side, _)| side.to_owned())
}

/// A query for the cards that might go in a deck of this side: all but those known to be ruled out.
pub fn pool_query(game: &Game, side: Option<&str>) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace(['"', '“', '”', '„'], ""));
    let of_side = game.one_value_rule().zip(side).map(|((field, neutral), side)| {
        let (key, values) = (&field.key, std::iter::once(side).chain(neutral).map(quoted).chain(["?".to_owned()]));
        let terms: Vec<String> = values.map(|value| format!("{key}={value}")).collect();
        format!("({} or -{key}:/./)", terms.join(" or "))
    });
    let forbidden =
        game.rules.iter().filter(|rule| matches!(rule.demand, Demand::Forbidden(_)) && rule.is_for_every_such_card());
    let types = forbidden.filter_map(|rule| Some(format!("-type={}", quoted(rule.kind.as_ref()?))));
    of_side.into_iter().chain(types).collect::<Vec<_>>().join(" ")
}

/// The deck code in a pasted code or link.
pub fn code_in(text: &str) -> Option<String> {
    let text = text.trim();
    let code = text.split_once('#').filter(|_| text.starts_with("http")).map_or(text, |(_, code)| code);
    code.starts_with("muster1.").then(|| code.split_whitespace().collect())
}
