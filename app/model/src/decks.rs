//! Listing, opening and arranging decks.

use crate::collection::Use;
use muster_card_data::{
    Card, Deck, DeckEntry, Game, GameId, Pool,
    text::{capitalized, fold},
};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// Names a saved or sample deck in an address.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DeckKey {
    Saved(u32),
    /// The sample's name as a slug.
    Sample(String),
}

impl fmt::Display for DeckKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved(id) => id.fmt(f),
            Self::Sample(slug) => slug.fmt(f),
        }
    }
}

impl FromStr for DeckKey {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(text.parse().map_or_else(|_| Self::Sample(text.to_owned()), Self::Saved))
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
}

/// The side with the most cards in the deck, leaving out the unaligned.
pub fn side_of(pool: &Pool, deck: &Deck) -> Option<String> {
    let copies = |side: &str| {
        let entries =
            deck.counted().filter(|entry| pool.card_of(entry).and_then(|card| card.text("side")) == Some(side));
        entries.map(|entry| entry.count).sum::<u32>()
    };
    ["loyalist", "traitor"]
        .into_iter()
        .filter(|side| copies(side) > 0)
        .max_by_key(|side| copies(side))
        .map(str::to_owned)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub title: String,
    pub copies: u32,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub entry: DeckEntry,
    pub name: String,
    pub card: Option<Card>,
}

impl Line {
    /// Tells the line from the others in its group, whatever its count.
    pub fn key(&self) -> String {
        format!("{:?} {:?} {}", self.entry.card, self.entry.printing, self.name)
    }
}

/// `(query, label)` for each side that a deck may take, with the cards open to every side.
pub fn side_filters(game: &Game) -> Vec<(String, String)> {
    let sides = game.one_value_rule().into_iter().flat_map(|(field, neutral)| {
        let sides = field.choices.iter().filter(move |side| Some(side.as_str()) != neutral);
        let shared = neutral.map(|neutral| format!(" or {}=\"{neutral}\"", field.key)).unwrap_or_default();
        sides.map(move |side| (format!("({}=\"{side}\"{shared})", field.key), capitalized(side)))
    });
    std::iter::once((String::new(), "Any".to_owned())).chain(sides).collect()
}

/// `(query, label)` for each type of card.
pub fn type_filters(game: &Game) -> Vec<(String, String)> {
    let kinds = game
        .field("type")
        .into_iter()
        .flat_map(|field| &field.choices)
        .map(|kind| (format!("type=\"{kind}\""), capitalized(kind)));
    std::iter::once((String::new(), "Any".to_owned())).chain(kinds).collect()
}

/// The main section by card type, with unknown cards last, and then each other section. Lines go by name.
pub fn grouped(pool: &Pool, deck: &Deck) -> Vec<Group> {
    let game = pool.game();
    let types = game.field("type").map_or(&[][..], |field| &field.choices);
    let mut lines: Vec<((usize, usize, String), Line)> = deck
        .entries
        .iter()
        .map(|entry| {
            let card = pool.card_of(entry);
            let section = game.sections.iter().position(|known| *known == entry.section).unwrap_or(usize::MAX);
            let place = match (card, card.and_then(Card::kind)) {
                _ if entry.section != game.main_section() => (section, 0, capitalized(&entry.section)),
                (_, Some(kind)) => match types.iter().position(|known| known == kind) {
                    Some(rank) => (0, rank, capitalized(kind) + "s"),
                    None => (0, types.len(), capitalized(kind)),
                },
                (Some(_), None) => (0, types.len() + 1, "Other cards".to_owned()),
                (None, _) => (0, usize::MAX, "Unknown cards".to_owned()),
            };
            let name = card.map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card));
            (place, Line { entry: entry.clone(), name, card: card.cloned() })
        })
        .collect();
    lines.sort_by_cached_key(|(place, line)| (place.clone(), fold(&line.name)));
    let group = |run: &[((usize, usize, String), Line)]| Group {
        title: run[0].0.2.clone(),
        copies: run.iter().map(|(_, line)| line.entry.count).sum(),
        lines: run.iter().map(|(_, line)| line.clone()).collect(),
    };
    lines.chunk_by(|a, b| a.0 == b.0).map(group).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::packs;

    #[test]
    fn a_deck_is_grouped_by_type_then_by_section() {
        let pool = &packs::of(&GameId::horus_heresy()).unwrap().pool;
        let mut deck = Deck::new("Test", GameId::horus_heresy());
        let lines = [
            (1, "Hive Mob", "Sideboard"),
            (2, "Mystery", "main"),
            (3, "Minefield", "main"),
            (4, "Signal Corps", "main"),
            (1, "colour party", "main"),
        ];
        deck.entries.extend(lines.map(|(count, name, section)| DeckEntry::named(name, count, section)));
        pool.resolve(&mut deck);
        let groups = grouped(pool, &deck);
        let titles: Vec<(&str, u32)> = groups.iter().map(|group| (group.title.as_str(), group.copies)).collect();
        assert_eq!(titles, [("Units", 5), ("Assets", 3), ("Unknown cards", 2), ("Sideboard", 1)]);
        assert_eq!(groups[0].lines[0].name, "Colour Party");
        assert_eq!(side_of(pool, &deck).as_deref(), Some("loyalist"));
    }
}
