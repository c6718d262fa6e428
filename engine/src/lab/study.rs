//! What a player asks of the lab: a study, and the settings for its games.

use crate::{
    Agent,
    horus_heresy::{SectorBattle, Table},
    iron_sky::Options,
};
use serde::{Deserialize, Serialize};

/// The kinds of [`Study`], by the words of their commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum StudyKind {
    #[default]
    #[strum(serialize = "sim")]
    Sim,
    #[strum(serialize = "goldfish")]
    Goldfish,
    #[strum(serialize = "gauntlet")]
    Gauntlet,
    #[strum(serialize = "matrix")]
    Matrix,
    #[strum(serialize = "compare")]
    Compare,
    #[strum(serialize = "impact")]
    Impact,
    #[strum(serialize = "suggest")]
    Suggest,
    #[strum(serialize = "battle")]
    Battle,
    #[strum(serialize = "explain")]
    Explain,
    #[strum(serialize = "deck build")]
    Build,
    #[strum(serialize = "field build")]
    BuildField,
}

/// What is to be found out. `D` is the type by which a deck is given, and a `field` is the decks to play against.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Study<D> {
    Sim {
        deck: D,
        opponent: D,
    },
    /// With no `dummy`, against Nobody.
    Goldfish {
        deck: D,
        dummy: Option<D>,
    },
    Gauntlet {
        deck: D,
        field: Vec<D>,
    },
    Matrix {
        decks: Vec<D>,
    },
    /// How much better `deck` is than `baseline`.
    Compare {
        deck: D,
        baseline: D,
        field: Vec<D>,
    },
    Impact {
        deck: D,
        field: Vec<D>,
    },
    Suggest {
        deck: D,
        field: Vec<D>,
        swapping: Swapping,
    },
    Battle(SectorBattle<D>),
    /// Why `deck` loses. `swapping` limits the swaps that it suggests.
    Explain {
        deck: D,
        field: Vec<D>,
        swapping: Swapping,
    },
    /// The best legal decks that keep every card of `deck`, which may be empty.
    Build {
        deck: D,
        field: Vec<D>,
        building: Building,
    },
    /// `count` opponents, each built to beat those before it. They keep every card of `deck`, which is usually empty.
    BuildField {
        deck: D,
        count: u32,
        building: Building,
    },
}

/// The cards that a deck may be built from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Building {
    pub owned_only: bool,
    pub without_practice: bool,
    /// With `None`, the search chooses.
    pub side: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Swapping {
    /// The most cards to take out, each with all its copies.
    pub swaps: u32,
    /// The names of cards that stay.
    pub locked: Vec<String>,
    pub owned_only: bool,
    pub without_practice: bool,
}

impl Default for Swapping {
    fn default() -> Self {
        Self {
            swaps: 3,
            locked: Vec::new(),
            owned_only: false,
            without_practice: false,
        }
    }
}

impl<D> Study<D> {
    pub fn kind(&self) -> StudyKind {
        match self {
            Self::Sim { .. } => StudyKind::Sim,
            Self::Goldfish { .. } => StudyKind::Goldfish,
            Self::Gauntlet { .. } => StudyKind::Gauntlet,
            Self::Matrix { .. } => StudyKind::Matrix,
            Self::Compare { .. } => StudyKind::Compare,
            Self::Impact { .. } => StudyKind::Impact,
            Self::Suggest { .. } => StudyKind::Suggest,
            Self::Battle(_) => StudyKind::Battle,
            Self::Explain { .. } => StudyKind::Explain,
            Self::Build { .. } => StudyKind::Build,
            Self::BuildField { .. } => StudyKind::BuildField,
        }
    }

    /// Every deck of the study, starting with the deck under test.
    pub fn decks(&self) -> Vec<&D> {
        match self {
            Self::Sim { deck, opponent } => vec![deck, opponent],
            Self::Goldfish { deck, dummy } => std::iter::once(deck).chain(dummy).collect(),
            Self::Matrix { decks } => decks.iter().collect(),
            Self::Battle(battle) => battle.forces.iter().chain(&battle.decks).collect(),
            Self::Compare { deck, baseline, field } => [deck, baseline].into_iter().chain(field).collect(),
            Self::BuildField { deck, .. } => vec![deck],
            Self::Gauntlet { deck, field }
            | Self::Impact { deck, field }
            | Self::Suggest { deck, field, .. }
            | Self::Explain { deck, field, .. }
            | Self::Build { deck, field, .. } => std::iter::once(deck).chain(field).collect(),
        }
    }

    /// The opponents among which the games are shared by [weight](Settings::weights). Other studies have none.
    pub fn weighted_field(&self) -> &[D] {
        match self {
            Self::Sim { .. }
            | Self::Goldfish { .. }
            | Self::Battle(_)
            | Self::Matrix { .. }
            | Self::BuildField { .. } => &[],
            Self::Gauntlet { field, .. }
            | Self::Compare { field, .. }
            | Self::Impact { field, .. }
            | Self::Suggest { field, .. }
            | Self::Explain { field, .. }
            | Self::Build { field, .. } => field,
        }
    }

    /// Whether the study tries out cards that are in none of its decks.
    pub fn tries_other_cards(&self) -> bool {
        matches!(
            self,
            Self::Suggest { .. } | Self::Explain { .. } | Self::Build { .. } | Self::BuildField { .. }
        )
    }

    /// Whether the cards that it tries must be owned.
    pub fn is_owned_only(&self) -> bool {
        match self {
            Self::Suggest { swapping, .. } | Self::Explain { swapping, .. } => swapping.owned_only,
            Self::Build { building, .. } | Self::BuildField { building, .. } => building.owned_only,
            _ => false,
        }
    }

    /// The decks that are played against, if there may be any number of them.
    pub fn field_mut(&mut self) -> Option<&mut Vec<D>> {
        match self {
            Self::Sim { .. } | Self::Goldfish { .. } | Self::Battle(_) | Self::BuildField { .. } => None,
            Self::Matrix { decks: field }
            | Self::Gauntlet { field, .. }
            | Self::Compare { field, .. }
            | Self::Impact { field, .. }
            | Self::Suggest { field, .. }
            | Self::Explain { field, .. }
            | Self::Build { field, .. } => Some(field),
        }
    }

    pub fn try_map<T, E>(self, mut convert: impl FnMut(D) -> Result<T, E>) -> Result<Study<T>, E> {
        fn all<D, T, E>(decks: Vec<D>, convert: impl FnMut(D) -> Result<T, E>) -> Result<Vec<T>, E> {
            decks.into_iter().map(convert).collect()
        }
        Ok(match self {
            Self::Sim { deck, opponent } => Study::Sim {
                deck: convert(deck)?,
                opponent: convert(opponent)?,
            },
            Self::Goldfish { deck, dummy } => Study::Goldfish {
                deck: convert(deck)?,
                dummy: dummy.map(convert).transpose()?,
            },
            Self::Gauntlet { deck, field } => Study::Gauntlet {
                deck: convert(deck)?,
                field: all(field, convert)?,
            },
            Self::Matrix { decks } => Study::Matrix {
                decks: all(decks, convert)?,
            },
            Self::Compare { deck, baseline, field } => Study::Compare {
                deck: convert(deck)?,
                baseline: convert(baseline)?,
                field: all(field, convert)?,
            },
            Self::Impact { deck, field } => Study::Impact {
                deck: convert(deck)?,
                field: all(field, convert)?,
            },
            Self::Suggest { deck, field, swapping } => Study::Suggest {
                deck: convert(deck)?,
                field: all(field, convert)?,
                swapping,
            },
            Self::Explain { deck, field, swapping } => Study::Explain {
                deck: convert(deck)?,
                field: all(field, convert)?,
                swapping,
            },
            Self::Build { deck, field, building } => Study::Build {
                deck: convert(deck)?,
                field: all(field, convert)?,
                building,
            },
            Self::BuildField { deck, count, building } => Study::BuildField {
                deck: convert(deck)?,
                count,
                building,
            },
            Self::Battle(SectorBattle {
                sector,
                forces: [mine, theirs],
                decks: [my_deck, their_deck],
                opponent_starts,
            }) => {
                let forces = [convert(mine)?, convert(theirs)?];
                let decks = [convert(my_deck)?, convert(their_deck)?];
                Study::Battle(SectorBattle {
                    sector,
                    forces,
                    decks,
                    opponent_starts,
                })
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The games for each pairing. A comparison, card impact, suggestions and an explanation instead play this many over
    /// the whole field, for each version of the deck. A build plays about this many in all, and a field for each deck.
    pub games: u64,
    pub seed: u64,
    pub agent: Agent,
    pub opposing_agent: Agent,
    pub table: Table,
    /// Only for a game that has optional rules. A plan fills in the usual ones.
    pub options: Option<Options>,
    /// How much each deck of the [field](Study::weighted_field) counts. If there are none, all count the same.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<u32>,
}

impl Settings {
    pub fn new(games: u64, seed: u64) -> Self {
        Self {
            games,
            seed,
            agent: Agent::Heuristic,
            opposing_agent: Agent::Heuristic,
            table: Table::default(),
            options: None,
            weights: Vec::new(),
        }
    }
}

/// Which game of a series to open. Games are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sought {
    Game(u64),
    /// The first from this game on.
    Win(u64),
    Loss(u64),
}
