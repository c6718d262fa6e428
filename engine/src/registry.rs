//! The list of the games that the engine knows. This is the only place where it looks at a game's id.

use crate::{Agent, Features, horus_heresy, iron_sky};
#[cfg(feature = "rules")]
use crate::{
    map_game::{MapGame, MapModule},
    module::{GameModule, Module},
    spheres, wargame,
};
use muster_card_data::GameId;

struct Registration {
    id: &'static str,
    features: Features,
    #[cfg(feature = "rules")]
    modules: Modules,
}

#[cfg(feature = "rules")]
pub(crate) struct Modules {
    /// For a game whose decks can be tested in the lab.
    pub lab: Option<&'static dyn GameModule>,
    pub map: Option<&'static dyn MapModule>,
    /// It keeps track of a game that is played on a real board.
    pub companion: Option<&'static dyn MapModule>,
}

#[cfg(feature = "rules")]
const NO_MODULES: Modules = Modules {
    lab: None,
    map: None,
    companion: None,
};

const WITHOUT_DECKS: Features = Features {
    agents: &[Agent::Random, Agent::Heuristic],
    has_map: true,
    ..Features::NONE
};

const GAMES: &[Registration] = &[
    Registration {
        id: "horus-heresy",
        features: horus_heresy::FEATURES,
        #[cfg(feature = "rules")]
        modules: Modules {
            lab: Some(&Module::<horus_heresy::HorusHeresy>::WITH_TABLE),
            ..NO_MODULES
        },
    },
    Registration {
        id: "iron-sky",
        features: iron_sky::FEATURES,
        #[cfg(feature = "rules")]
        modules: Modules {
            lab: Some(&Module::<iron_sky::IronSky>::WITHOUT_TABLE),
            map: Some(&MapGame(iron_sky::IronSky)),
            companion: None,
        },
    },
    Registration {
        id: "spheres",
        features: Features {
            calculator: Some("spheres"),
            ..WITHOUT_DECKS
        },
        #[cfg(feature = "rules")]
        modules: Modules {
            lab: None,
            map: Some(&MapGame(spheres::Spheres)),
            companion: Some(&MapGame(spheres::Companion)),
        },
    },
    Registration {
        id: "wargame",
        features: Features {
            calculator: Some("wargame"),
            ..WITHOUT_DECKS
        },
        #[cfg(feature = "rules")]
        modules: Modules {
            map: Some(&MapGame(wargame::Wargame)),
            ..NO_MODULES
        },
    },
    #[cfg(test)]
    Registration {
        id: crate::tests::toy::ID,
        features: crate::tests::toy::FEATURES,
        modules: Modules {
            lab: Some(&Module::<crate::tests::toy::Race>::WITH_TABLE),
            ..NO_MODULES
        },
    },
];

fn find(game: &GameId) -> Option<&'static Registration> {
    GAMES.iter().find(|registration| registration.id == game.as_str())
}

/// The id of every registered game.
#[cfg(test)]
pub(crate) fn games() -> impl Iterator<Item = GameId> {
    GAMES.iter().map(|registration| GameId::new(registration.id))
}

pub(crate) fn features(game: &GameId) -> Features {
    find(game).map_or(Features::NONE, |registration| registration.features)
}

#[cfg(feature = "rules")]
pub(crate) fn modules(game: &GameId) -> &'static Modules {
    find(game).map_or(&NO_MODULES, |registration| &registration.modules)
}

/// The rules of a game, if the lab can play it.
#[cfg(feature = "rules")]
pub(crate) fn module(game: &GameId) -> Option<&'static dyn GameModule> {
    modules(game).lab
}
