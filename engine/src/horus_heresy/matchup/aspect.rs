//! The things about a card that a grant can change.

use crate::horus_heresy::cards::CardSet;
use muster_card_data::language::tree::{Grant, Stat};

/// For each aspect, the cards on which some static abilities might change it.
pub type Reach = [CardSet; Aspect::COUNT];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Stat(Stat),
    Keywords,
    /// What it may and may not do, and which abilities it has.
    Bans,
    /// A stat or a keyword, but only against some cards.
    Versus,
}

impl Aspect {
    pub(super) const COUNT: usize = 9;

    pub fn of(grant: &Grant) -> Self {
        match grant {
            Grant::Bonus { stat, .. } | Grant::Set { stat, .. } => Self::Stat(*stat),
            Grant::Gain { .. } | Grant::Lose(_) => Self::Keywords,
            Grant::Forbid(_)
            | Grant::ForbidAgainst(..)
            | Grant::MayBlock { .. }
            | Grant::Ability(_)
            | Grant::LoseAbilities => Self::Bans,
        }
    }

    /// Its own aspect, and `Versus` if it is that too.
    pub fn all_of(grant: &Grant) -> impl Iterator<Item = Self> {
        let is_versus = matches!(
            grant,
            Grant::Bonus { versus: Some(_), .. } | Grant::Gain { versus: Some(_), .. }
        );
        std::iter::once(Self::of(grant)).chain(is_versus.then_some(Self::Versus))
    }

    /// A bit for each aspect that any of `grants` changes.
    pub fn bits(grants: &[Grant]) -> u16 {
        grants
            .iter()
            .flat_map(Self::all_of)
            .fold(0, |bits, aspect| bits | 1 << aspect.index())
    }

    pub fn is_among(self, bits: u16) -> bool {
        bits >> self.index() & 1 == 1
    }

    pub fn index(self) -> usize {
        match self {
            Self::Stat(stat) => stat as usize,
            Self::Keywords => 6,
            Self::Bans => 7,
            Self::Versus => 8,
        }
    }
}
