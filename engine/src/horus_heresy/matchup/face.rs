//! What is printed on a card: its numbers, and where its abilities are found.

use crate::horus_heresy::script::{Moment, Script};
use enumset::EnumSet;
use muster_card_data::{
    ability::Place,
    language::tree::{Kind, MAX_ABILITIES, Stat},
};
use std::{num::NonZero, ops::Range};

pub const STATS: [Stat; 6] = [
    Stat::Flags,
    Stat::Firepower,
    Stat::Assault,
    Stat::Speed,
    Stat::Armor,
    Stat::Die,
];

/// What agents take a d6 to come up before it is rolled.
pub const LIKELY_D6: i32 = 3;

/// The most different abilities that the cards of one game can grant.
pub const MAX_GRANTED: usize = u16::BITS as usize - MAX_ABILITIES;

#[derive(Clone, Debug)]
pub struct Face {
    /// The same for all copies of a card.
    pub id: u16,
    /// The same for all cards of one name.
    pub name: u16,
    /// The same for all cards that count as one for uniqueness.
    pub unique_name: u16,
    pub kind: Kind,
    pub(super) stats: [u8; 6],
    /// For each stat that is printed as a d6, what is added to the roll.
    pub(super) rolls: [Option<i8>; 6],
    pub text: Text,
}

/// A card's abilities, as ranges in the matchup's lists.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub(super) scripts: [Range<u16>; 2],
    pub(super) statics: Range<u16>,
    pub(super) rules: Range<u16>,
    /// By text box and moment, a bit for each of the box's scripts that is for that moment.
    by_moment: [[u16; Moment::COUNT]; 2],
    /// The moments that its ability box has scripts for.
    pub moments: EnumSet<Moment>,
    /// As printed in its ability box. A keyword is not one.
    pub has_abilities: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScriptId(pub(super) u16);

impl Face {
    pub(super) fn blank() -> Self {
        Self {
            id: u16::MAX,
            name: u16::MAX,
            unique_name: u16::MAX,
            kind: Kind::Unit,
            stats: [0; 6],
            rolls: [None; 6],
            text: Text::default(),
        }
    }

    /// For a stat that is printed as a d6, this is its likely value.
    pub fn stat(&self, stat: Stat) -> i32 {
        self.stats[stat as usize].into()
    }

    /// What is added to the roll, if the stat is printed as a d6.
    pub fn roll(&self, stat: Stat) -> Option<i32> {
        self.rolls[stat as usize].map(i32::from)
    }
}

/// Some of one text box's scripts.
#[derive(Clone, Copy, Default)]
pub struct ScriptIds {
    first: u16,
    left: u16,
}

impl Iterator for ScriptIds {
    type Item = ScriptId;

    fn next(&mut self) -> Option<ScriptId> {
        let offset = NonZero::new(self.left)?.trailing_zeros();
        self.left &= self.left - 1;
        Some(ScriptId(self.first + offset as u16))
    }
}

impl Text {
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn scripts_for(&self, place: Place, moment: Moment) -> ScriptIds {
        ScriptIds {
            first: self.scripts[place as usize].start,
            left: self.by_moment[place as usize][moment as usize],
        }
    }

    /// Gives a text box the scripts of `all` from `first` on.
    pub(super) fn set_scripts(&mut self, place: Place, all: &[Script], first: usize) {
        self.scripts[place as usize] = first as u16..all.len() as u16;
        self.by_moment[place as usize] = [0; Moment::COUNT];
        for (offset, script) in all[first..].iter().enumerate() {
            self.by_moment[place as usize][script.moment as usize] |= 1 << offset;
        }
        if place == Place::Ability {
            self.moments = all[first..].iter().map(|script| script.moment).collect();
        }
    }
}
