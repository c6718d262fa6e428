//! How a game takes part in the lab, and the studies that every game gets.

use super::{Caveats, Counts, Experiment, Findings, Plan, Reading, Seating, Settings, Study, compare, field, seating};
use crate::{
    RunError, Runner, Shard, Unplayable,
    horus_heresy::DeckOdds,
    iron_sky::Options,
    log::{EventLog, Printed},
    rules::{self, Agents, Played, Rules},
    run::Chance,
};
use muster_card_data::{Card, Deck, Pool};

/// A game must give [`Self::VERSION`] and [`Self::pair`]. With those it has simulations, gauntlets, matrices,
/// comparisons and logs. It overrides the other methods only for what is special to it.
pub(crate) trait Studies: Rules {
    /// The `ENGINE_VERSION` in which this game's rules or agents last changed.
    const VERSION: u32;

    /// Reads the cards of two decks, or says everything that stops them from being played.
    fn pair(pool: &Pool, seating: &Seating, reading: &Reading) -> Result<Self::Pairing, Unplayable>;

    /// The number of players and the optional rules for a deck, if a plan gives none.
    fn usual_options(_deck: &Deck) -> Option<Options> {
        None
    }

    /// Whether the two decks may be played against each other.
    fn can_meet(_pool: &Pool, _deck: &Deck, _other: &Deck) -> bool {
        true
    }

    /// The names of the planets that a player may fix.
    fn planets(_pool: &Pool) -> Vec<String> {
        Vec::new()
    }

    /// The exact odds of a deck's rolls and draws.
    fn deck_odds(_pool: &Pool, _deck: &Deck) -> Option<DeckOdds> {
        None
    }

    /// The cards that a plan must carry with it.
    fn cards_needed<'p>(pool: &'p Pool, _study: &Study<Deck>) -> Vec<&'p Card> {
        pool.cards().iter().collect()
    }

    /// Every pairing of a plan.
    fn pairings(pool: &Pool, plan: &Plan, reading: &Reading) -> Result<Vec<Self::Pairing>, Unplayable> {
        seating::pair_all::<Self>(pool, &seating::of_plan(plan), reading)
    }

    /// What a pairing is known to be played without.
    fn caveats(_pairing: &Self::Pairing) -> Caveats {
        Caveats::default()
    }

    /// The physical cards that the entries of a log refer to by number.
    fn printed_cards(_pool: &Pool, _pairing: &Self::Pairing) -> Vec<Printed> {
        Vec::new()
    }

    /// The keys of the map table's options, and its number of seats, that give the same games as a plan for one pairing.
    fn on_map(_plan: &Plan) -> Option<(Vec<String>, usize)> {
        None
    }

    /// Plays one game as fast as it can be played.
    fn play(pairing: &Self::Pairing, agents: Agents, chance: Chance) -> Played {
        rules::play::<Self>(pairing, agents, chance, None, |_| {})
    }

    /// Plays one game of a simulation, writes it to `log`, and adds it to `counts`.
    fn play_logged(pairing: &Self::Pairing, agents: Agents, chance: Chance, log: &EventLog, counts: &mut Counts) {
        counts.add_game(0, &rules::play::<Self>(pairing, agents, chance, Some(log), |_| {}));
    }

    /// Runs a whole study.
    fn run(context: &RunContext<Self>) -> Result<Findings, RunError> {
        run_as_one_shard(context)
    }

    /// Plays one shard's games.
    fn run_shard(context: &RunContext<Self>) -> Result<Counts, RunError> {
        run_shared_study(context)
    }

    /// Makes the result from the counts of all shards.
    fn conclude(experiment: &Experiment, _pairings: &[Self::Pairing], counts: &Counts) -> Result<Findings, RunError> {
        conclude_shared_study(experiment, counts)
    }
}

/// An experiment that is being run.
pub(crate) struct RunContext<'a, R: Studies> {
    pub experiment: &'a Experiment,
    pub pairings: &'a [R::Pairing],
    pub runner: &'a Runner<'a>,
    pub shard: Shard,
}

impl<R: Studies> RunContext<'_, R> {
    pub fn settings(&self) -> &Settings {
        &self.experiment.plan().settings
    }

    /// Counts a game as begun, and returns its chance: that of game `number` of the plan's seed plus `seed_offset`.
    pub fn begin_game(&self, seed_offset: usize, number: u64) -> Chance {
        self.runner.count_game();
        Chance::of_game(self.settings().seed.wrapping_add(seed_offset as u64), number)
    }

    /// Plays one game between the plan's agents. See [`Self::begin_game`].
    pub fn play(&self, pairing: &R::Pairing, seed_offset: usize, number: u64) -> Played {
        R::play(pairing, self.settings().agents(), self.begin_game(seed_offset, number))
    }

    /// Calls `play` with the chance of each game of this shard, in a study that has one pairing.
    pub fn for_each_game(&self, play: impl Fn(Chance, &mut Counts) + Sync) -> Result<Counts, RunError> {
        let games = self.shard.of(0..self.settings().games);
        self.runner.expect(games.end - games.start);
        self.runner
            .run(games, |number, counts| play(self.begin_game(0, number), counts))
    }
}

pub(crate) fn run_as_one_shard<R: Studies>(context: &RunContext<R>) -> Result<Findings, RunError> {
    R::conclude(context.experiment, context.pairings, &R::run_shard(context)?)
}

/// Runs one of the studies that need to know only who wins.
pub(crate) fn run_shared_study<R: Studies>(context: &RunContext<R>) -> Result<Counts, RunError> {
    match &context.experiment.plan().study {
        Study::Compare { .. } => compare::run(context),
        study if study.tries_other_cards() => Err(RunError::NotSplittable),
        _ => field::run(context),
    }
}

pub(crate) fn conclude_shared_study(experiment: &Experiment, counts: &Counts) -> Result<Findings, RunError> {
    let plan = experiment.plan();
    let seed = plan.settings.seed;
    let caveats = experiment.caveats(&counts.records);
    Ok(match &plan.study {
        Study::Gauntlet { field, .. } => Findings::Gauntlet(field::gauntlet(counts, field, seed, caveats)),
        Study::Matrix { decks } => Findings::Matrix(field::matrix(counts, decks, seed, caveats)),
        Study::Compare { .. } => Findings::Comparison(compare::conclude(experiment, counts)),
        study if study.tries_other_cards() => return Err(RunError::NotSplittable),
        _ => Findings::Simulation(counts.record(0).simulation(caveats)),
    })
}
