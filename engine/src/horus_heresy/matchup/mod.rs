//! Everything about a game that never changes during it: both decks' cards, their abilities, and the planets.

mod build;
mod table;

pub use table::{IgnoredAbility, Opponent, Role, Table, Unplayable, planets};

use super::{
    cards::{ByPlayer, CardRef, CardSet},
    script::{Moment, Script},
};
use enumset::EnumSet;
use muster_card_data::ability::{
    Place,
    tree::{Deed, Grant, Kind, Stat, Static},
};
use std::ops::Range;

/// Two decks and the planets they may fight over, ready to be played any number of times.
#[derive(Debug)]
pub struct Matchup {
    pub(super) deck_sizes: ByPlayer<u8>,
    /// For each card of a deck, a number that is the same for that copy of that card in any deck.
    pub(super) shuffle_keys: ByPlayer<Vec<u64>>,
    /// By [`CardRef::index`].
    cards: Vec<Face>,
    scripts: Vec<Script>,
    statics: Vec<Static>,
    pub(super) planets: Vec<Planet>,
    pub(super) role: Option<Role>,
    /// The second player never acts.
    pub(super) passive: bool,
    pub(super) ignored: Vec<IgnoredAbility>,

    kinds: [CardSet; 3],
    /// The cards that have each label as printed.
    pub(super) labelled: Vec<CardSet>,
    /// The cards that have an ability for a moment, in each text box.
    timed: [[CardSet; 2]; Moment::COUNT],
    /// The cards whose static abilities change an aspect of themselves, and of others.
    pub(super) own_statics: [CardSet; Aspect::COUNT],
    pub(super) auras: [CardSet; Aspect::COUNT],
    /// The deeds that some reaction waits for.
    pub(super) awaited: EnumSet<Deed>,
}

/// What is printed on a card.
#[derive(Clone, Debug)]
pub struct Face {
    /// The same for all copies of a card.
    pub id: usize,
    /// The same for all cards that count as one for uniqueness.
    pub unique_name: usize,
    pub kind: Kind,
    stats: [u8; 6],
    pub text: Text,
}

/// A card's abilities, as ranges in the matchup's lists.
#[derive(Clone, Debug, Default)]
pub struct Text {
    scripts: [Range<u16>; 2],
    statics: Range<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(u16);

#[derive(Debug)]
pub struct Planet {
    pub name: String,
    pub sectors: [Sector; 3],
}

#[derive(Debug)]
pub struct Sector {
    pub name: String,
    pub requirement: u8,
    pub text: Text,
}

/// What a bonus can change about a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Stat(Stat),
    Keywords,
    Bans,
}

impl Aspect {
    const COUNT: usize = 8;

    pub fn of(grant: &Grant) -> Self {
        match grant {
            Grant::Bonus { stat, .. } => Self::Stat(*stat),
            Grant::Gain(_) | Grant::Lose(_) => Self::Keywords,
            Grant::Forbid(_) => Self::Bans,
        }
    }

    pub fn index(self) -> usize {
        match self {
            Self::Stat(stat) => stat as usize,
            Self::Keywords => 6,
            Self::Bans => 7,
        }
    }
}

impl Face {
    pub fn stat(&self, stat: Stat) -> i32 {
        self.stats[stat as usize].into()
    }
}

impl Text {
    pub fn has_abilities(&self) -> bool {
        !self.scripts[Place::Ability as usize].is_empty() || !self.statics.is_empty()
    }
}

impl Matchup {
    pub(super) fn face(&self, card: CardRef) -> &Face {
        &self.cards[card.index()]
    }

    pub(super) fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[usize::from(id.0)]
    }

    pub(super) fn scripts(
        &self,
        text: &Text,
        place: Place,
        moment: Moment,
    ) -> impl Iterator<Item = (ScriptId, &Script)> + use<'_> {
        let all = text.scripts[place as usize].clone().map(|id| (ScriptId(id), self.script(ScriptId(id))));
        all.filter(move |(_, script)| script.moment == moment)
    }

    pub(super) fn statics(&self, text: &Text) -> &[Static] {
        &self.statics[text.statics.start.into()..text.statics.end.into()]
    }

    pub(super) fn of_kind(&self, kind: Kind) -> CardSet {
        self.kinds[kind as usize]
    }

    pub(super) fn of_kinds(&self, kinds: EnumSet<Kind>) -> CardSet {
        kinds.iter().fold(CardSet::EMPTY, |cards, kind| cards | self.of_kind(kind))
    }

    pub(super) fn timed(&self, moment: Moment, place: Place) -> CardSet {
        self.timed[moment as usize][place as usize]
    }
}
