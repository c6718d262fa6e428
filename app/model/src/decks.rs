//! Listing, opening and sharing decks.

use crate::collection::Use;
use muster_card_data::{Card, Deck, DeckEntry, Demand, FieldKind, Game, GameId, Pool, text::fold};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, str::FromStr};

/// Identifies a saved or sample deck, in a form that can be part of a URL.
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
        Ok(text
            .parse()
            .ok()
            .map(Self::Saved)
            .or_else(version)
            .unwrap_or_else(|| Self::Sample(text.to_owned())))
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

/// The deck that was found by a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundDeck {
    pub key: DeckKey,
    /// The name as the deck itself spells it.
    pub name: String,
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
    /// What the player's other decks of the game hold. Empty in the answers that read no other deck.
    pub elsewhere: Vec<Use>,
    /// An id that is unique to this data folder.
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
    /// The cards in the code that the player lacks.
    pub added: Vec<String>,
    /// The cards that the code would fill in or change.
    pub updated: Vec<String>,
}

/// In a game whose decks take one side or faction, the one with the most cards in this deck.
pub fn side_of(pool: &Pool, deck: &Deck) -> Option<String> {
    let (field, neutral) = pool.game().one_value_rule()?;
    commonest(pool, deck, &field.key, neutral).map(str::to_owned)
}

fn commonest<'a>(pool: &'a Pool, deck: &Deck, field: &str, neutral: Option<&str>) -> Option<&'a str> {
    let mut copies: BTreeMap<&str, u32> = BTreeMap::new();
    for entry in deck.counted() {
        let value = pool.card_of(entry).and_then(|card| card.text(field));
        if let Some(value) = value.filter(|value| neutral.is_none_or(|neutral| fold(neutral) != fold(value))) {
            *copies.entry(value).or_default() += entry.count;
        }
    }
    copies
        .into_iter()
        .max_by_key(|&(_, copies)| copies)
        .map(|(value, _)| value)
}

/// A query for the cards that might go in this deck: all but those known to be ruled out.
pub fn pool_query(pool: &Pool, deck: &Deck) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace(['"', '“', '”', '„'], ""));
    // A rule matches a free type by its words, and a choice of types whole.
    let is_choice = pool
        .game()
        .field("type")
        .is_some_and(|field| field.kind == FieldKind::Choice);
    let of_type = |kind: &str| format!("type{}{}", if is_choice { "=" } else { ":" }, quoted(kind));
    let rules = pool.game().rules.iter().filter(|rule| rule.is_for_every_such_card());
    let terms = rules.filter_map(|rule| match (&rule.demand, &rule.kind) {
        (Demand::Forbidden(_), Some(kind)) => Some(format!("-{}", of_type(kind))),
        (Demand::OneValue { field, neutral }, None) => {
            let neutral = neutral.as_deref();
            let values = std::iter::once(commonest(pool, deck, field, neutral)?)
                .chain(neutral)
                .map(quoted);
            let terms: Vec<String> = values
                .chain(["?".to_owned()])
                .map(|value| format!("{field}={value}"))
                .collect();
            let exempt = rule.except_type.as_ref().map(|kind| format!(" or {}", of_type(kind)));
            Some(format!(
                "({} or -{field}:/./{})",
                terms.join(" or "),
                exempt.unwrap_or_default()
            ))
        }
        _ => None,
    });
    terms.collect::<Vec<_>>().join(" ")
}

/// Chooses the section for a card. It is `wanted`, unless the rules keep cards of this type out of that and allow
/// another.
pub fn section_for(game: &Game, card: &Card, wanted: String) -> String {
    let is_barred = |section: &String| {
        game.rules.iter().any(|rule| {
            matches!(rule.demand, Demand::Forbidden(_))
                && (&rule.with, &rule.when, &rule.unless) == (&None, &None, &None)
                && rule.section.as_ref() == Some(section)
                && rule.kind.as_ref().is_some_and(|kind| game.is_of_type(card, kind))
        })
    };
    game.sections
        .iter()
        .find(|section| is_barred(&wanted) && !is_barred(section))
        .cloned()
        .unwrap_or(wanted)
}

/// The deck code in a pasted code or link.
pub fn code_in(text: &str) -> Option<String> {
    let text = text.trim();
    let code = match text.split_once('#') {
        Some((address, code)) if address.starts_with("http") => code,
        _ => text,
    };
    code.starts_with("muster1.").then(|| code.split_whitespace().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::packs;

    #[test]
    fn a_card_goes_to_the_section_that_the_rules_leave_for_it() {
        let pool = &packs::of(&GameId::spheres()).unwrap().pool;
        let section = |kind, wanted: &str| {
            let card = pool.cards().iter().find(|card| card.kind() == Some(kind)).unwrap();
            section_for(pool.game(), card, wanted.to_owned())
        };
        let placed = [("special", "main"), ("special", "Maybe"), ("bonus turn", "main")];
        assert_eq!(
            placed.map(|(kind, wanted)| section(kind, wanted)),
            ["Held", "Maybe", "main"]
        );
    }
}
