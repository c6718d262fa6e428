//! The list of the games that the engine knows. This is the only place where it looks at a game's id.

#[cfg(feature = "rules")]
use crate::module::{GameModule, Module};
use crate::{Features, horus_heresy, iron_sky};
use muster_card_data::GameId;

struct Registration {
    id: &'static str,
    features: Features,
    /// `None` for a game that has a calculator but no rules for a whole game.
    #[cfg(feature = "rules")]
    module: Option<&'static dyn GameModule>,
}

const GAMES: &[Registration] = &[
    Registration {
        id: "horus-heresy",
        features: horus_heresy::FEATURES,
        #[cfg(feature = "rules")]
        module: Some(&Module::<horus_heresy::HorusHeresy>::WITH_TABLE),
    },
    Registration {
        id: "iron-sky",
        features: iron_sky::FEATURES,
        #[cfg(feature = "rules")]
        module: Some(&Module::<iron_sky::IronSky>::WITHOUT_TABLE),
    },
    Registration {
        id: "spheres",
        features: Features {
            calculator: Some("spheres"),
            ..Features::NONE
        },
        #[cfg(feature = "rules")]
        module: None,
    },
    Registration {
        id: "wargame",
        features: Features {
            calculator: Some("wargame"),
            ..Features::NONE
        },
        #[cfg(feature = "rules")]
        module: None,
    },
    #[cfg(test)]
    Registration {
        id: crate::tests::toy::ID,
        features: crate::tests::toy::FEATURES,
        module: Some(&Module::<crate::tests::toy::Race>::WITH_TABLE),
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

/// The rules of a game, if the engine has them.
#[cfg(feature = "rules")]
pub(crate) fn module(game: &GameId) -> Option<&'static dyn GameModule> {
    find(game)?.module
}
