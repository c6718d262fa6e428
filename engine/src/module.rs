//! Hides a game's own types behind trait objects, so that the registry can list games of any type.
//!
//! A game never implements these traits itself. They are called once for a study or a request, and never during play.

use crate::{
    RunError, Runner, Shard, Unplayable,
    horus_heresy::DeckOdds,
    iron_sky::Options,
    lab::{Caveats, Counts, Experiment, Findings, Plan, Reading, RunContext, Studies, Study},
    log::{EventLog, Printed},
    rules::{Agents, Played, Team},
    run::Chance,
    table::{Position, TableRules, start_position},
};
use muster_card_data::{Card, Deck, Pool};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// A game's [`Studies`], whatever its types. The methods are described there.
pub(crate) trait GameModule: Sync {
    fn version(&self) -> u32;
    fn usual_options(&self, deck: &Deck) -> Option<Options>;
    fn can_meet(&self, pool: &Pool, deck: &Deck, other: &Deck) -> bool;
    fn planets(&self, pool: &Pool) -> Vec<String>;
    fn deck_odds(&self, pool: &Pool, deck: &Deck) -> Option<DeckOdds>;
    fn cards_needed<'p>(&self, pool: &'p Pool, study: &Study<Deck>) -> Vec<&'p Card>;
    fn on_map(&self, plan: &Plan) -> Option<(Vec<String>, usize)>;
    fn pairings(&self, pool: &Pool, plan: &Plan, reading: &Reading) -> Result<Box<dyn AnyPairings>, Unplayable>;
}

/// The pairings of one plan, whatever their game. A method that plays a single game plays the first pairing.
pub(crate) trait AnyPairings: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn run(&self, experiment: &Experiment, runner: &Runner) -> Result<Findings, RunError>;
    fn run_shard(&self, experiment: &Experiment, runner: &Runner, shard: Shard) -> Result<Counts, RunError>;
    fn conclude(&self, experiment: &Experiment, counts: &Counts) -> Result<Findings, RunError>;
    fn caveats(&self) -> Caveats;
    fn teams(&self) -> &[Team];
    fn printed_cards(&self, pool: &Pool) -> Vec<Printed>;
    fn play(&self, agents: Agents, chance: Chance) -> Played;
    fn play_logged(&self, agents: Agents, chance: Chance, log: &EventLog, counts: &mut Counts);
    #[cfg(test)]
    fn check_random_game(&self, chance: Chance);
    /// `None` if the game cannot be played at the table.
    fn start_position<'p>(&'p self, chance: &mut Chance, log: &'p EventLog) -> Option<Box<dyn Position + 'p>>;
}

type StartPosition<R> =
    for<'p> fn(&'p <R as crate::rules::Rules>::Pairing, &mut Chance, &'p EventLog) -> Box<dyn Position + 'p>;

/// What the registry holds for the game `R`.
pub(crate) struct Module<R: Studies> {
    table: Option<StartPosition<R>>,
}

impl<R: Studies> Module<R> {
    pub const WITHOUT_TABLE: Self = Self { table: None };
}

impl<R: Studies + TableRules> Module<R> {
    pub const WITH_TABLE: Self = Self {
        table: Some(start_position::<R>),
    };
}

impl<R: Studies> GameModule for Module<R> {
    fn version(&self) -> u32 {
        R::VERSION
    }

    fn usual_options(&self, deck: &Deck) -> Option<Options> {
        R::usual_options(deck)
    }

    fn can_meet(&self, pool: &Pool, deck: &Deck, other: &Deck) -> bool {
        R::can_meet(pool, deck, other)
    }

    fn planets(&self, pool: &Pool) -> Vec<String> {
        R::planets(pool)
    }

    fn deck_odds(&self, pool: &Pool, deck: &Deck) -> Option<DeckOdds> {
        R::deck_odds(pool, deck)
    }

    fn cards_needed<'p>(&self, pool: &'p Pool, study: &Study<Deck>) -> Vec<&'p Card> {
        R::cards_needed(pool, study)
    }

    fn on_map(&self, plan: &Plan) -> Option<(Vec<String>, usize)> {
        R::on_map(plan)
    }

    fn pairings(&self, pool: &Pool, plan: &Plan, reading: &Reading) -> Result<Box<dyn AnyPairings>, Unplayable> {
        Ok(Box::new(Pairings::<R> {
            all: R::pairings(pool, plan, reading)?,
            table: self.table,
        }))
    }
}

struct Pairings<R: Studies> {
    /// There is at least one.
    all: Vec<R::Pairing>,
    table: Option<StartPosition<R>>,
}

impl<R: Studies> AnyPairings for Pairings<R> {
    fn run(&self, experiment: &Experiment, runner: &Runner) -> Result<Findings, RunError> {
        R::run(&RunContext {
            experiment,
            pairings: &self.all,
            runner,
            shard: Shard::WHOLE,
        })
    }

    fn run_shard(&self, experiment: &Experiment, runner: &Runner, shard: Shard) -> Result<Counts, RunError> {
        R::run_shard(&RunContext {
            experiment,
            pairings: &self.all,
            runner,
            shard,
        })
    }

    fn conclude(&self, experiment: &Experiment, counts: &Counts) -> Result<Findings, RunError> {
        R::conclude(experiment, &self.all, counts)
    }

    fn caveats(&self) -> Caveats {
        Caveats::merged(self.all.iter().map(R::caveats))
    }

    fn teams(&self) -> &[Team] {
        R::teams(&self.all[0])
    }

    fn printed_cards(&self, pool: &Pool) -> Vec<Printed> {
        R::printed_cards(pool, &self.all[0])
    }

    fn play(&self, agents: Agents, chance: Chance) -> Played {
        R::play(&self.all[0], agents, chance)
    }

    fn play_logged(&self, agents: Agents, chance: Chance, log: &EventLog, counts: &mut Counts) {
        R::play_logged(&self.all[0], agents, chance, log, counts);
    }

    #[cfg(test)]
    fn check_random_game(&self, chance: Chance) {
        crate::tests::random_play::check_one_game::<R>(&self.all[0], chance);
    }

    fn start_position<'p>(&'p self, chance: &mut Chance, log: &'p EventLog) -> Option<Box<dyn Position + 'p>> {
        self.table.map(|start| start(&self.all[0], chance, log))
    }
}
