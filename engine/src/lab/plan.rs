//! What is to be found out, with all that it takes to find it out again.

use crate::iron_sky::Options;
use crate::{
    Agent,
    horus_heresy::{SectorBattle, Table},
};
use muster_card_data::{Card, Deck, Game, GameId, Pool};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// Goes up whenever the same plan would give other games: with any change to the rules or the agents.
pub(crate) const ENGINE_VERSION: u32 = 2;
/// The version in which each game's rules or agents last changed.
const HORUS_HERESY_VERSION: u32 = 2;
const IRON_SKY_VERSION: u32 = 1;

/// `D` is however a deck is given. A `field` is the decks to play against.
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
        Self { swaps: 3, locked: Vec::new(), owned_only: false, without_practice: false }
    }
}

impl<D> Study<D> {
    /// The deck under test first.
    pub fn decks(&self) -> Vec<&D> {
        match self {
            Self::Sim { deck, opponent } => vec![deck, opponent],
            Self::Goldfish { deck, dummy } => std::iter::once(deck).chain(dummy).collect(),
            Self::Matrix { decks } => decks.iter().collect(),
            Self::Battle(battle) => battle.forces.iter().chain(&battle.decks).collect(),
            Self::Compare { deck, baseline, field } => [deck, baseline].into_iter().chain(field).collect(),
            Self::Gauntlet { deck, field } | Self::Impact { deck, field } | Self::Suggest { deck, field, .. } => {
                std::iter::once(deck).chain(field).collect()
            }
        }
    }

    /// The decks that are played against, if there may be any number of them.
    pub fn field_mut(&mut self) -> Option<&mut Vec<D>> {
        match self {
            Self::Sim { .. } | Self::Goldfish { .. } | Self::Battle(_) => None,
            Self::Matrix { decks: field }
            | Self::Gauntlet { field, .. }
            | Self::Compare { field, .. }
            | Self::Impact { field, .. }
            | Self::Suggest { field, .. } => Some(field),
        }
    }

    pub fn try_map<T, E>(self, mut turn: impl FnMut(D) -> Result<T, E>) -> Result<Study<T>, E> {
        fn all<D, T, E>(decks: Vec<D>, turn: impl FnMut(D) -> Result<T, E>) -> Result<Vec<T>, E> {
            decks.into_iter().map(turn).collect()
        }
        Ok(match self {
            Self::Sim { deck, opponent } => Study::Sim { deck: turn(deck)?, opponent: turn(opponent)? },
            Self::Goldfish { deck, dummy } => {
                Study::Goldfish { deck: turn(deck)?, dummy: dummy.map(turn).transpose()? }
            }
            Self::Gauntlet { deck, field } => Study::Gauntlet { deck: turn(deck)?, field: all(field, turn)? },
            Self::Matrix { decks } => Study::Matrix { decks: all(decks, turn)? },
            Self::Compare { deck, baseline, field } => {
                Study::Compare { deck: turn(deck)?, baseline: turn(baseline)?, field: all(field, turn)? }
            }
            Self::Impact { deck, field } => Study::Impact { deck: turn(deck)?, field: all(field, turn)? },
            Self::Suggest { deck, field, swapping } => {
                Study::Suggest { deck: turn(deck)?, field: all(field, turn)?, swapping }
            }
            Self::Battle(SectorBattle {
                sector,
                forces: [mine, theirs],
                decks: [my_deck, their_deck],
                opponent_starts,
            }) => {
                let (forces, decks) = ([turn(mine)?, turn(theirs)?], [turn(my_deck)?, turn(their_deck)?]);
                Study::Battle(SectorBattle { sector, forces, decks, opponent_starts })
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// For each pairing; but over the whole field for each version that is compared, weighed or tried.
    pub games: u64,
    pub seed: u64,
    pub agent: Agent,
    pub opposing_agent: Agent,
    pub table: Table,
    /// Only for Iron Sky. A plan fills in the usual ones.
    pub options: Option<Options>,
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
        }
    }

    pub(super) fn agents(&self) -> [Agent; 2] {
        [self.agent, self.opposing_agent]
    }
}

/// It needs no database, and gives the same result on any machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    engine: u32,
    pub settings: Settings,
    pub study: Study<Deck>,
    game: Game,
    cards: Vec<Card>,
}

impl Plan {
    /// The decks must have been resolved against `pool`.
    pub fn new(pool: &Pool, study: Study<Deck>, mut settings: Settings) -> Self {
        let has_boards = pool.game().id == GameId::iron_sky();
        let swapping = if let Study::Suggest { swapping, .. } = &study { Some(swapping) } else { None };
        let decks = study.decks();
        let usual = decks.first().filter(|_| has_boards).map(|deck| Options::usual_for(deck));
        settings.options = settings.options.or(usual);
        let entries = || decks.iter().flat_map(|deck| deck.counted());
        let played: HashSet<_> = entries().filter_map(|entry| Some(&pool.card_of(entry)?.id)).collect();
        // A refusal names the cards that an unknown name might mean.
        let meant: Vec<&str> =
            entries().filter(|it| pool.card_of(it).is_none()).flat_map(|it| pool.near(&it.name)).collect();
        // How a text is read depends on which keywords there are, so one card with each comes along.
        let mut keywords = HashSet::new();
        let mut is_needed = |card: &Card| {
            let is_first = card
                .list("keywords")
                .filter(|it| keywords.insert((it.to_lowercase(), card.kind() == Some("ship"))))
                .count()
                > 0;
            is_first
                || has_boards
                || swapping.is_some()
                || played.contains(&card.id)
                || card.kind() == Some("sector")
                || meant.contains(&card.name.as_str())
        };
        let mut cards: Vec<Card> = pool.cards().iter().filter(|card| is_needed(card)).cloned().collect();
        for card in cards.iter_mut().filter(|_| swapping.is_none_or(|swapping| !swapping.owned_only)) {
            (card.printings, card.scan) = (Vec::new(), None);
        }
        Self { engine: ENGINE_VERSION, settings, study, game: pool.game().clone(), cards }
    }

    /// Whether this version of Muster plays it just as the version that made it did.
    pub fn gives_the_same_games(&self) -> bool {
        let last_change = if self.is_of_iron_sky() { IRON_SKY_VERSION } else { HORUS_HERESY_VERSION };
        (last_change..=ENGINE_VERSION).contains(&self.engine)
    }

    /// The plan as this version of Muster plays it, so that its shards are never merged with those of other rules.
    pub fn brought_up_to_date(self) -> Self {
        if self.gives_the_same_games() || self.is_from_a_later_version() { self } else { self.for_this_engine() }
    }

    pub(crate) fn for_this_engine(self) -> Self {
        Self { engine: ENGINE_VERSION, ..self }
    }

    /// Such a plan may ask for more than this version can see in it.
    pub(super) fn is_from_a_later_version(&self) -> bool {
        self.engine > ENGINE_VERSION
    }

    pub(super) fn is_from_release_1(&self) -> bool {
        self.engine == 1
    }

    pub fn is_of_iron_sky(&self) -> bool {
        self.game.id == GameId::iron_sky()
    }

    /// Whether each card of its decks has the values in `pool` that it had when the plan was made.
    pub fn has_the_cards_of(&self, pool: &Pool) -> bool {
        let own = self.pool();
        let decks = self.study.decks();
        let mut entries = decks.iter().flat_map(|deck| deck.counted());
        entries.all(|entry| own.card_of(entry).map(|card| &card.values) == pool.card_of(entry).map(|card| &card.values))
    }

    pub(super) fn pool(&self) -> Pool {
        Pool::new(self.game.clone(), self.cards.clone())
    }
}
