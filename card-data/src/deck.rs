//! A deck and its entries. A deck may break its game's rules, or name cards that are unknown.

use crate::{
    Card, CardId, GameId, Printing, PrintingId,
    text::{fold, is_control, is_same, number_and_name, one_line},
};
use serde::{Deserialize, Serialize};

/// A named list of cards for one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deck {
    pub name: String,
    pub game: GameId,
    #[serde(default)]
    pub notes: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    pub entries: Vec<DeckEntry>,
}

/// One line of a deck: some copies of one printing, in one section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeckEntry {
    /// `None` until a card of this name is known.
    pub card: Option<CardId>,
    /// `None` for the card's first printing.
    pub printing: Option<PrintingId>,
    pub section: String,
    pub count: u32,
    /// The name as it was written or, once the card is known, as the card last had it.
    pub name: String,
    /// What the imported deck file said of the printing. It is kept until the card is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub described: Option<Printing>,
    /// The player's labels for the card's role in this deck, such as `anti-tank`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

impl DeckEntry {
    /// An entry that has yet to be matched to a card.
    pub fn named(name: impl Into<String>, count: u32, section: impl Into<String>) -> Self {
        Self {
            card: None,
            printing: None,
            section: section.into(),
            count,
            name: name.into(),
            described: None,
            tags: Vec::new(),
        }
    }

    pub fn of(card: &Card, count: u32, section: impl Into<String>) -> Self {
        Self {
            card: Some(card.id.clone()),
            ..Self::named(&card.name, count, section)
        }
    }

    /// Whether both are the same card, or the same unknown name.
    pub fn is_same_card(&self, other: &Self) -> bool {
        self.card == other.card && (self.card.is_some() || is_same(&self.name, &other.name))
    }

    /// Whether the entry is kept with the deck without being part of it.
    pub fn is_aside(&self) -> bool {
        Deck::is_aside(&self.section)
    }

    /// Whether both are the same printing in the same section.
    pub fn is_same_line(&self, other: &Self) -> bool {
        let same_printing = self.printing == other.printing && self.described == other.described;
        self.section == other.section && same_printing && self.is_same_card(other)
    }
}

impl Deck {
    /// The most copies that one entry holds.
    pub const MAX_COPIES: u32 = 9_999;
    /// The most entries that a deck holds.
    pub const MAX_ENTRIES: usize = 2_000;
    /// The longest name of a card or a section, in characters.
    pub const MAX_LABEL: usize = 300;
    /// The section for cards that the player is still thinking about.
    pub const MAYBE: &str = "Maybe";

    pub fn new(name: impl Into<String>, game: GameId) -> Self {
        Self {
            name: name.into(),
            game,
            notes: String::new(),
            tags: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// Splits text such as `anti-tank, #Flags` into tags, without repeats.
    pub fn tags_in(text: &str) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let is_new = |tag: &&str| !tag.is_empty() && seen.insert(fold(tag));
        text.split([',', '#'])
            .map(str::trim)
            .filter(is_new)
            .map(str::to_owned)
            .collect()
    }

    /// Takes out the control characters, and the line ends in names, that would break an exported list.
    pub fn tidy(&mut self) {
        self.name = one_line(&self.name);
        self.notes = self
            .notes
            .replace(is_control, " ")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        for entry in &mut self.entries {
            entry.name = one_line(&entry.name);
            entry.section = one_line(&entry.section);
        }
    }

    /// Whether a section of this name holds cards that are not part of the deck.
    pub fn is_aside(section: &str) -> bool {
        ["sideboard", "side", "tokens", "maybe", "maybeboard"]
            .iter()
            .any(|aside| section.eq_ignore_ascii_case(aside))
    }

    /// The entries that are checked and played.
    pub fn counted(&self) -> impl Iterator<Item = &DeckEntry> {
        self.entries.iter().filter(|entry| !entry.is_aside())
    }

    /// The number that a tag such as `4 players` or `round 1` gives to a [`Term`](crate::Term).
    pub fn term(&self, name: &str) -> Option<u32> {
        self.tags.iter().rev().find_map(|tag| number_for(name, tag))
    }

    pub fn set_term(&mut self, name: &str, number: Option<u32>) {
        self.tags.retain(|tag| number_for(name, tag).is_none());
        if let Some(number) = number {
            self.tags.push(format!("{name}: {number}"));
        }
    }

    pub fn size(&self) -> u32 {
        self.counted().fold(0, |size, entry| size.saturating_add(entry.count))
    }

    /// Copies of a card over all sections and printings.
    pub fn copies(&self, card: &CardId) -> u32 {
        self.counted()
            .filter(|entry| entry.card.as_ref() == Some(card))
            .map(|entry| entry.count)
            .sum()
    }

    /// Adds an entry, or its count to an equal one.
    pub fn add(&mut self, entry: DeckEntry) {
        match self.entries.iter_mut().find(|known| known.is_same_line(&entry)) {
            Some(known) => {
                known.count = known.count.saturating_add(entry.count);
                known.tags = Self::tags_in(&[known.tags.join(","), entry.tags.join(",")].join(","));
            }
            None if entry.count > 0 => self.entries.push(entry),
            None => {}
        }
    }

    /// Removes one copy from the entry that equals `entry`. Failing that, it takes one from another entry of the same
    /// card, which is set aside only if `entry` is.
    pub fn remove_one(&mut self, entry: &DeckEntry) {
        let place = |alike: fn(&DeckEntry, &DeckEntry) -> bool| self.entries.iter().position(|own| alike(own, entry));
        if let Some(index) = place(DeckEntry::is_same_line)
            .or_else(|| place(|own, entry| own.is_same_card(entry) && own.is_aside() == entry.is_aside()))
        {
            self.entries[index].count = self.entries[index].count.saturating_sub(1);
            self.entries.retain(|own| own.count > 0);
        }
    }
}

fn number_for(term: &str, tag: &str) -> Option<u32> {
    let (number, name) = number_and_name(tag)?;
    (fold(name).trim_end_matches('s') == fold(term).trim_end_matches('s')).then_some(number)
}
