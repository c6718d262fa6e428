//! Checking how the simulator reads cards' text, and rewording what it cannot read.

mod rewording;
mod worklist;

pub use rewording::{Reword, Reworded, Rewording};
pub use worklist::{Bookmark, Waiting, Worklist};

use crate::cards::{Coverage, Explained, NotUnderstood};
use muster_card_data::{CardId, GameId, ability::Place, text::counted};
use serde::{Deserialize, Serialize};

/// A warning about a text that the simulator understands and plays.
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
    /// A typing mistake was corrected.
    Correction,
    /// The sentence could also mean something else.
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

/// How the simulator reads one card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardReading {
    pub id: CardId,
    pub name: String,
    /// The copies owned, or the copies in the deck that was asked about.
    pub copies: u32,
    pub is_sector: bool,
    /// Whether it has a text box that has not been entered.
    pub has_unknown_text: bool,
    /// The boxes that have text.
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

    /// Returns the URL path of the card's page.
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

/// Why the player should check a card's text.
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
