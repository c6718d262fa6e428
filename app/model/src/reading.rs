//! Checking how the simulator reads cards' text, and rewording what it cannot read.

use crate::{
    cards::{Coverage, Explained, NotUnderstood},
    decks::DeckKey,
};
use muster_card_data::{
    CardId, GameId,
    ability::Place,
    text::{counted, fold},
};
use serde::{Deserialize, Serialize};

/// Something that a player should know of a text that is played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remark {
    pub kind: RemarkKind,
    pub message: String,
}

impl Remark {
    pub fn new(kind: RemarkKind, message: String) -> Self {
        Self { kind, message }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RemarkKind {
    /// A typing slip was read through.
    Correction,
    /// The sentence has a second reading.
    OtherReading,
    /// A word was taken for a keyword that no card has.
    UnknownKeyword,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardRemark {
    pub name: String,
    pub field: Place,
    pub copies: u32,
    pub kind: RemarkKind,
    pub message: String,
}

/// Words that are understood, and are near to some that are not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rewording {
    /// From 1, through both text boxes of a card.
    pub number: usize,
    /// The place in [`Explained::misread`] of the text that it replaces.
    pub misread: usize,
    pub text: String,
    /// What `text` would do, in plain words.
    pub meanings: Vec<String>,
    /// The whole text box with `text` in its place.
    pub plays_as: String,
}

impl Rewording {
    /// Each word with the space after it, and whether `original` lacks it.
    pub fn words(&self, original: &str) -> Vec<(&str, bool)> {
        compared(&self.text, original)
    }

    /// The words of `original` that it does without.
    pub fn dropped<'a>(&self, original: &'a str) -> Vec<&'a str> {
        let dropped = compared(original, &self.text)
            .into_iter()
            .filter(|(_, is_lacking)| *is_lacking);
        dropped.map(|(word, _)| bare(word)).collect()
    }
}

fn bare(word: &str) -> &str {
    word.trim().trim_end_matches(['.', ',', ';', ':'])
}

/// Each word of `text`, and whether `other` lacks it. A word of `other` answers for just one.
fn compared<'a>(text: &'a str, other: &str) -> Vec<(&'a str, bool)> {
    let mut unused: Vec<String> = other.split_whitespace().map(|word| fold(bare(word))).collect();
    let mut words = Vec::new();
    for word in text.split_inclusive(char::is_whitespace) {
        let folded = fold(bare(word));
        let twin = unused.iter().position(|known| *known == folded);
        if let Some(twin) = twin {
            unused.remove(twin);
        }
        words.push((word, twin.is_none() && !folded.is_empty()));
    }
    words
}

/// How the simulator takes one card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardReading {
    pub id: CardId,
    pub name: String,
    /// Those owned, or those in the deck that was asked about.
    pub copies: u32,
    pub is_sector: bool,
    /// Whether it has a text box that nobody has given.
    pub has_unknown_text: bool,
    /// Those that have text.
    pub boxes: Vec<BoxReading>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoxReading {
    pub place: Place,
    pub printed: Option<String>,
    pub plays_as: Option<String>,
    pub explained: Explained,
}

impl BoxReading {
    pub fn new(card: &muster_card_data::Card, place: Place, explained: Explained) -> Self {
        let printed = card.text(place.field()).map(str::to_owned);
        let plays_as = card.text(place.plays_as_field()).map(str::to_owned);
        Self {
            place,
            printed,
            plays_as,
            explained,
        }
    }

    /// The text that is played.
    pub fn text(&self) -> &str {
        self.plays_as.as_deref().or(self.printed.as_deref()).unwrap_or_default()
    }

    pub fn title(&self) -> &'static str {
        match self.place {
            Place::Ability => "Ability",
            Place::Command => "Command line",
        }
    }
}

impl CardReading {
    pub fn new(card: &muster_card_data::Card, copies: u32, boxes: Vec<BoxReading>) -> Self {
        let is_unknown = |place: Place| card.is_unknown(place.field()) && place.text_of(card).is_none();
        Self {
            id: card.id.clone(),
            name: card.name.clone(),
            copies,
            is_sector: card.kind() == Some("sector"),
            has_unknown_text: Place::BOTH.into_iter().any(is_unknown),
            boxes,
        }
    }

    pub fn has(&self, concern: Concern) -> bool {
        self.boxes.iter().any(|text| match concern {
            Concern::Unread => !text.explained.misread.is_empty(),
            Concern::Remark => !text.explained.remarks.is_empty(),
        })
    }

    /// Where the card's own page is.
    pub fn address(&self) -> String {
        format!("/cards/{}/{}", GameId::main(), self.id)
    }
}

impl Coverage {
    pub fn of(readings: &[CardReading]) -> Self {
        let mut coverage = Self {
            cards: readings.len(),
            ..Self::default()
        };
        for card in readings {
            let name = &card.name;
            coverage.understood += usize::from(!card.has(Concern::Unread));
            if card.has_unknown_text {
                coverage.unknown_text.push(name.clone());
            }
            for BoxReading { place, explained, .. } in &card.boxes {
                for misread in explained.misread.iter().cloned() {
                    coverage.not_understood.push(NotUnderstood {
                        name: name.clone(),
                        field: *place,
                        misread,
                    });
                }
                for Remark { kind, message } in explained.remarks.iter().cloned() {
                    let name = name.clone();
                    coverage.remarks.push(CardRemark {
                        name,
                        field: *place,
                        copies: card.copies,
                        kind,
                        message,
                    });
                }
                coverage
                    .warnings
                    .extend(explained.warnings.iter().map(|warning| format!("{name}: {warning}")));
            }
        }
        coverage
    }
}

/// Why a card's text needs a look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Concern {
    #[default]
    Unread,
    Remark,
}

/// How many cards there are of each [`Concern`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    pub cards: usize,
    pub unread: usize,
    pub remarked: usize,
}

impl Tally {
    pub fn of<'a>(readings: impl IntoIterator<Item = &'a CardReading>) -> Self {
        let mut tally = Self::default();
        for card in readings {
            tally.cards += 1;
            tally.unread += usize::from(card.has(Concern::Unread));
            tally.remarked += usize::from(card.has(Concern::Remark));
        }
        tally
    }

    pub fn summary(&self) -> String {
        let cards = counted(self.cards as u64, "card");
        format!(
            "The simulator understands all known text on {} of {cards}.",
            self.cards - self.unread
        )
    }
}

/// A place in the list of cards whose text needs a look.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bookmark {
    /// `None` for all the cards.
    pub deck: Option<DeckKey>,
    pub concern: Concern,
    /// `None` for the first in the list.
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

    /// Another place in the same list.
    pub fn at(&self, card: Option<CardId>) -> Self {
        Self { card, ..self.clone() }
    }

    /// From the parameters of an [`Self::address`].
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

/// The cards whose text needs a look, most copies first, with one of them open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Worklist {
    pub bookmark: Bookmark,
    pub tally: Tally,
    /// The decks to choose among, each with a label.
    pub decks: Vec<(DeckKey, String)>,
    /// The part of the list around the open card.
    pub cards: Vec<Waiting>,
    /// The cards of the list that come before `cards`, and after.
    pub earlier: usize,
    pub later: usize,
    /// It stays open once it is mended, though it is then no longer in the list.
    pub open: Option<CardReading>,
    /// The card after the open one. After the last comes the first.
    pub next: Option<CardId>,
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

impl Worklist {
    /// `2 of 40`, if the open card is in the list.
    pub fn progress(&self) -> Option<String> {
        let open = self.open.as_ref()?;
        let index = self.cards.iter().position(|card| card.id == open.id)?;
        Some(format!(
            "{} of {}",
            self.earlier + index + 1,
            self.earlier + self.cards.len() + self.later
        ))
    }

    /// What a card's copies are: `3 owned`, or `3 in the deck`.
    pub fn copies(&self, copies: u32) -> String {
        if self.bookmark.deck.is_some() {
            format!("{copies} in the deck")
        } else {
            format!("{copies} owned")
        }
    }
}

/// Asks that a text box be played in other words. What is printed stays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reword {
    pub card: CardId,
    pub place: Place,
    /// The text that was being played when the player looked. If that has changed since, the request is refused.
    pub before: String,
    /// The whole box. Empty to play the printed text again.
    pub plays_as: String,
}

impl Reword {
    pub fn new(card: CardId, place: Place, before: impl Into<String>, plays_as: impl Into<String>) -> Self {
        Self {
            card,
            place,
            before: before.into(),
            plays_as: plays_as.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reworded {
    /// What to undo, unless the card was so already.
    pub change: Option<u32>,
    pub summary: String,
    /// The card as it now is.
    pub card: CardReading,
}

impl Reworded {
    pub fn new(change: Option<u32>, summary: String, card: CardReading) -> Self {
        Self { change, summary, card }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewording_shows_the_words_that_it_adds_and_drops() {
        let rewording = Rewording {
            text: "BA: Destroy one unit.".to_owned(),
            ..Rewording::default()
        };
        let original = "ba: Smite one unit, one time.";
        let added: Vec<_> = rewording
            .words(original)
            .into_iter()
            .filter(|(_, is_new)| *is_new)
            .collect();
        assert_eq!(added, [("Destroy ", true)]);
        assert_eq!(rewording.dropped(original), ["Smite", "one", "time"]);
    }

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
