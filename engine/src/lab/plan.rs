//! A study together with everything that is needed to run it again.

use super::{Rotation, Settings, Study};
use crate::{Features, module::GameModule, registry, rules::Agents};
use muster_card_data::{Card, Deck, Game, Pool};
use serde::{Deserialize, Serialize};

/// Goes up whenever the same plan would give other games: with any change to the rules or the agents.
pub(crate) const ENGINE_VERSION: u32 = 2;

/// A study with its settings and its cards. It needs no database, and gives the same result on any machine.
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
        let mut cards: Vec<Card> = Vec::new();
        if let Some(module) = registry::module(&pool.game().id) {
            if settings.options.is_none() {
                settings.options = study.decks().first().and_then(|deck| module.usual_options(deck));
            }
            cards.extend(module.cards_needed(pool, &study).into_iter().cloned());
        }
        if !study.is_owned_only() {
            for card in &mut cards {
                card.printings = Vec::new();
                card.scan = None;
            }
        }
        Self {
            engine: ENGINE_VERSION,
            settings,
            study,
            game: pool.game().clone(),
            cards,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn features(&self) -> Features {
        Features::of(&self.game.id)
    }

    pub(super) fn module(&self) -> Option<&'static dyn GameModule> {
        registry::module(&self.game.id)
    }

    /// Whether this version of Muster plays it just as the version that made it did.
    pub fn gives_the_same_games(&self) -> bool {
        self.module()
            .is_some_and(|module| (module.version()..=ENGINE_VERSION).contains(&self.engine))
    }

    /// The plan as this version of Muster plays it, so that its shards are never merged with those of other rules.
    pub fn brought_up_to_date(self) -> Self {
        if self.gives_the_same_games() || self.is_from_a_later_version() {
            self
        } else {
            self.for_this_engine()
        }
    }

    pub(crate) fn for_this_engine(self) -> Self {
        Self {
            engine: ENGINE_VERSION,
            ..self
        }
    }

    /// Such a plan may ask for more than this version can see in it.
    pub(super) fn is_from_a_later_version(&self) -> bool {
        self.engine > ENGINE_VERSION
    }

    pub(super) fn is_from_release_1(&self) -> bool {
        self.engine == 1
    }

    /// Whether each card of its decks has the values in `pool` that it had when the plan was made.
    pub fn has_the_cards_of(&self, pool: &Pool) -> bool {
        let own = self.pool();
        let decks = self.study.decks();
        let mut entries = decks.iter().flat_map(|deck| deck.counted());
        entries.all(|entry| own.card_of(entry).map(|card| &card.values) == pool.card_of(entry).map(|card| &card.values))
    }

    /// The plan without the cards that are in none of its decks. Its games can be replayed, but it cannot try swaps.
    pub fn for_replays(&self) -> Self {
        let decks = self.study.decks().into_iter().cloned().collect();
        let narrower = Self::new(&self.pool(), Study::Matrix { decks }, self.settings.clone());
        Self {
            study: self.study.clone(),
            engine: self.engine,
            ..narrower
        }
    }

    pub(crate) fn rotation(&self) -> Rotation {
        Rotation::new(self.study.weighted_field().len(), &self.settings.weights)
    }

    pub(super) fn pool(&self) -> Pool {
        Pool::new(self.game.clone(), self.cards.clone())
    }
}

impl Settings {
    pub(crate) fn agents(&self) -> Agents {
        Agents {
            tested: self.agent,
            opposing: self.opposing_agent,
        }
    }
}
