//! What Muster can do with a game, as plain data. Code that serves every game asks this, and never which game it has.

use crate::{Agent, lab::StudyKind, registry};
use muster_card_data::GameId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// The studies that can be run on its decks. There are none if it has no simulator.
    pub studies: &'static [StudyKind],
    /// The computer players that know it.
    pub agents: &'static [Agent],
    /// Whether people can play it at the table for card games.
    pub has_table: bool,
    /// Whether people can play it at the table for games on a map.
    pub has_map: bool,
    /// Whether the planet, and the role of attacker or defender, can be fixed before a game.
    pub has_planets_and_roles: bool,
    /// Whether a goldfish can be played against a Dummy, which deploys a deck but never acts.
    pub has_dummy: bool,
    /// Whether the number of players and the optional rules can be chosen.
    pub has_optional_rules: bool,
    /// The id of the calculator that works out the exact odds of a deck's battles.
    pub calculator: Option<&'static str>,
    /// The fewest cards with which a deck's win rate means anything.
    pub least_playable_deck: u32,
}

impl Features {
    /// Those of a game that has only a deckbuilder.
    pub(crate) const NONE: Self = Self {
        studies: &[],
        agents: &[],
        has_table: false,
        has_map: false,
        has_planets_and_roles: false,
        has_dummy: false,
        has_optional_rules: false,
        calculator: None,
        least_playable_deck: 0,
    };

    pub fn of(game: &GameId) -> Self {
        registry::features(game)
    }

    pub fn has_simulator(&self) -> bool {
        !self.studies.is_empty()
    }

    /// `search` counts as one agent, whatever its number of iterations.
    pub fn has_agent(&self, agent: Agent) -> bool {
        self.agents.iter().any(|known| known.name() == agent.name())
    }
}
