//! The list of cards whose text the player should check, and the player's position in that list.

use super::{CardReading, Concern, Tally};
use crate::decks::DeckKey;
use muster_card_data::CardId;
use serde::{Deserialize, Serialize};

/// A position in a [`Worklist`], which can be written as a URL.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bookmark {
    /// The deck whose cards are listed, or `None` for all cards.
    pub deck: Option<DeckKey>,
    pub concern: Concern,
    /// The open card, or `None` for the first in the list.
    pub card: Option<CardId>,
}

impl Bookmark {
    pub fn start(deck: Option<DeckKey>, concern: Concern) -> Self {
        Self {
            deck,
            concern,
            card: None,
        }
    }

    /// Returns the bookmark of another card in the same list.
    pub fn at(&self, card: Option<CardId>) -> Self {
        Self { card, ..self.clone() }
    }

    /// Reads a bookmark from the query parameters of an [`Self::address`].
    pub fn read(parameter: impl Fn(&str) -> Option<String>) -> Self {
        let given = |name| parameter(name).filter(|value| !value.is_empty());
        let concern = if given("show").as_deref() == Some("remarks") {
            Concern::Remark
        } else {
            Concern::Unread
        };
        Self {
            deck: given("deck").and_then(|key| key.parse().ok()),
            concern,
            card: given("card").map(CardId::new),
        }
    }

    pub fn address(&self) -> String {
        let mut parameters = Vec::new();
        if let Some(deck) = &self.deck {
            parameters.push(format!("deck={deck}"));
        }
        if self.concern == Concern::Remark {
            parameters.push("show=remarks".to_owned());
        }
        if let Some(card) = &self.card {
            parameters.push(format!("card={card}"));
        }
        if parameters.is_empty() {
            "/card-text".to_owned()
        } else {
            format!("/card-text?{}", parameters.join("&"))
        }
    }
}

/// The cards whose text the player should check, starting with the one that has most copies. One of them is open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Worklist {
    pub bookmark: Bookmark,
    pub tally: Tally,
    /// The decks to choose among, each with a label.
    pub decks: Vec<(DeckKey, String)>,
    /// The part of the list around the open card.
    pub cards: Vec<Waiting>,
    /// How many cards of the list come before `cards`. `later` counts those that come after.
    pub earlier: usize,
    pub later: usize,
    /// The open card. It stays open once its text is fixed, though it is then no longer in the list.
    pub open: Option<CardReading>,
    /// The card after the open one. After the last comes the first.
    pub next: Option<CardId>,
}

impl Worklist {
    /// Returns the open card's position, such as `2 of 40`, if it is in the list.
    pub fn progress(&self) -> Option<String> {
        let open = self.open.as_ref()?;
        let index = self.cards.iter().position(|card| card.id == open.id)?;
        Some(format!(
            "{} of {}",
            self.earlier + index + 1,
            self.earlier + self.cards.len() + self.later
        ))
    }

    /// Describes a number of copies, as `3 owned` or `3 in the deck`.
    pub fn copies(&self, copies: u32) -> String {
        if self.bookmark.deck.is_some() {
            format!("{copies} in the deck")
        } else {
            format!("{copies} owned")
        }
    }
}

/// A line of a [`Worklist`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waiting {
    pub id: CardId,
    pub name: String,
    pub copies: u32,
    /// The first text that is not understood, or the first remark.
    pub excerpt: String,
}

impl Waiting {
    pub fn of(card: &CardReading, concern: Concern) -> Self {
        let excerpt = card.boxes.iter().find_map(|text| match concern {
            Concern::Unread => text.explained.misread.first().map(|misread| misread.text.clone()),
            Concern::Remark => text.explained.remarks.first().map(|remark| remark.message.clone()),
        });
        Self {
            id: card.id.clone(),
            name: card.name.clone(),
            copies: card.copies,
            excerpt: excerpt.unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bookmark_is_read_back_from_its_address() {
        let bookmark = Bookmark::start(Some(DeckKey::Saved(7)), Concern::Remark).at(Some(CardId::new("old-guard")));
        let address = bookmark.address();
        let parameter = |name: &str| {
            address
                .split(['?', '&'])
                .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        };
        assert_eq!(Bookmark::read(parameter), bookmark);
    }
}
