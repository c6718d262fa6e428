//! Goldfishing a deck, and simulating it against another.

use crate::{Muster, has_simulator, pool_of};
use muster_card_data::{Deck, GameId, check};
use muster_engine::{
    Progress, RunSettings,
    horus_heresy::{self, DeckOdds, Matchup, Opponent},
};
use muster_model::{Failure, testing::*};
use std::time::Instant;

const MAX_THREADS: usize = 256;

/// A test that is known to be playable, with the cards as they were when it was prepared.
pub struct Test {
    matchup: Matchup,
    pub(crate) settings: TestSettings,
    goldfishing: bool,
    deck: String,
    opponent: String,
    warnings: Vec<String>,
}

impl Muster {
    pub fn planets(&self) -> Result<Vec<String>, Failure> {
        Ok(horus_heresy::planets(pool_of(&*self.catalog()?, &GameId::horus_heresy())?))
    }

    pub fn deck_odds(&self, deck: &Deck) -> Result<DeckOdds, Failure> {
        let (catalog, deck) = (self.catalog()?, self.resolved(deck)?);
        let pool = pool_of(&catalog, &deck.game)?;
        if !has_simulator(&deck.game) {
            return Err(Failure::bad_input(format!(
                "{} has no dice, flags or command lines to work out odds for",
                pool.game().name
            )));
        }
        Ok(horus_heresy::odds(pool, &deck))
    }

    /// An illegal deck is played, with a warning. One that cannot be played is refused, with what to fill in.
    pub fn prepare_test(&self, deck: &Deck, against: Against<&Deck>, settings: TestSettings) -> Result<Test, Failure> {
        if !(1..=MAX_GAMES).contains(&settings.games) {
            return Err(Failure::bad_input(format!("the number of games must be from 1 to {MAX_GAMES}")));
        }
        if settings.threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return Err(Failure::bad_input(format!("the number of threads must be from 1 to {MAX_THREADS}")));
        }
        let (opponent, theirs, name) = match against {
            Against::Nobody => (Opponent::Nobody, None, "Nobody".to_owned()),
            Against::Dummy(theirs) => (Opponent::Dummy(theirs), Some(theirs), format!("Dummy with {}", theirs.name)),
            Against::Deck(theirs) => (Opponent::Deck(theirs), Some(theirs), theirs.name.clone()),
        };
        let catalog = self.catalog()?;
        let mut warnings = Vec::new();
        for deck in std::iter::once(deck).chain(theirs.filter(|theirs| *theirs != deck)) {
            let pool = pool_of(&catalog, &deck.game)?;
            if !has_simulator(&deck.game) {
                return Err(Failure::bad_input(format!(
                    "{} is a deck for {}, which has no simulator",
                    deck.name,
                    pool.game().name
                )));
            }
            warnings.extend(
                check(pool, deck)
                    .violations
                    .into_iter()
                    .map(|violation| format!("{} is not legal. {}", deck.name, violation.message)),
            );
        }
        let matchup = Matchup::new(pool_of(&catalog, &deck.game)?, deck, opponent, &settings.table)
            .map_err(Failure::bad_input)?;
        Ok(Test {
            matchup,
            settings,
            goldfishing: !matches!(against, Against::Deck(_)),
            deck: deck.name.clone(),
            opponent: name,
            warnings,
        })
    }
}

impl Test {
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Blocks until every game is played, or `progress` is cancelled.
    pub fn run(self, progress: &Progress) -> Result<TestReport, Failure> {
        let TestSettings { games, seed, threads, agent, opposing_agent, .. } = self.settings;
        let mut run = RunSettings::new(games, seed);
        run.threads = threads;
        let started = Instant::now();
        let findings = if self.goldfishing {
            horus_heresy::goldfish(&self.matchup, agent, run, progress).map(Findings::Goldfish)
        } else {
            horus_heresy::simulate(&self.matchup, [agent, opposing_agent], run, progress).map(Findings::Simulation)
        };
        let (findings, seconds) = (findings.map_err(Failure::bad_input)?, started.elapsed().as_secs_f64());
        Ok(TestReport { deck: self.deck, opponent: self.opponent, seed, seconds, warnings: self.warnings, findings })
    }
}
