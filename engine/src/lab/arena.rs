//! One pairing of either game, for the studies that need only know who wins.

use crate::{
    Agent,
    horus_heresy::{Matchup, agents, simulation},
    iron_sky::{self, Setup},
    run::Chance,
};

pub(super) enum Arenas {
    HorusHeresy(Vec<Matchup>),
    IronSky(Vec<Setup>),
}

impl Arenas {
    pub fn len(&self) -> usize {
        match self {
            Self::HorusHeresy(matchups) => matchups.len(),
            Self::IronSky(setups) => setups.len(),
        }
    }

    /// Empty in Iron Sky.
    pub fn matchups(&self) -> &[Matchup] {
        if let Self::HorusHeresy(matchups) = self { matchups } else { &[] }
    }

    /// Empty in Horus Heresy.
    pub fn setups(&self) -> &[Setup] {
        if let Self::IronSky(setups) = self { setups } else { &[] }
    }

    /// Plays one game of a pairing and counts it. Says whether the deck under test won, or `None` for a draw.
    pub fn play(
        &self,
        pairing: usize,
        agents: [Agent; 2],
        chance: Chance,
        counts: &mut simulation::Counts,
    ) -> Option<bool> {
        match self {
            Self::HorusHeresy(matchups) => {
                let game = agents::play(&matchups[pairing], agents, chance, &mut ());
                counts.note(&game);
                game.won()
            }
            Self::IronSky(setups) => {
                let game = iron_sky::play(&setups[pairing], agents, chance, false);
                counts.note_outcome(game.won);
                game.won
            }
        }
    }
}
