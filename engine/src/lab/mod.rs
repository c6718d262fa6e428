//! Experiments: each is a plan, played as numbered units whose counts can be added up in any order, on any machine.

mod arena;
mod battle;
mod compare;
mod field;
mod impact;
mod invasion;
mod logging;
mod plan;
mod series;
mod suggest;

pub use battle::{BattleOdds, Survival};
pub use compare::{Comparison, Verdict};
pub use field::{Gauntlet, Matrix, Pairing, Standing};
pub use impact::{CardImpact, Impact};
pub use invasion::{Invasion, Round};
pub(crate) use plan::ENGINE_VERSION;
pub use plan::{Plan, Settings, Study, Swapping};
pub use series::Sought;
pub use suggest::{Suggestion, Swap};

use crate::iron_sky::Setup;
use crate::{
    RunError, Runner, Shard, Unplayable,
    horus_heresy::{
        Goldfish, IgnoredAbility, Limits, Matchup, Opponent, Reading, Simulation, Table,
        agents::{Ending, Watcher, play},
        goldfish, simulation,
    },
    run::{Chance, Tally},
    statistics::Samples,
};
use arena::Arenas;
use muster_card_data::{Deck, Pool};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const MAX_GAMES: u64 = 100_000_000;
/// In one study. Each pairing of them is held in memory.
const MAX_DECKS: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Findings {
    Simulation(Simulation),
    Goldfish(Goldfish),
    Gauntlet(Gauntlet),
    Matrix(Matrix),
    Comparison(Comparison),
    Impact(Impact),
    Suggestion(Suggestion),
    Battle(BattleOdds),
    /// A simulation or a goldfish of Iron Sky.
    Invasion(Invasion),
}

impl Findings {
    pub fn caveats(&self) -> Caveats {
        match self {
            Self::Simulation(Simulation { limits_reached, ignored_abilities, .. })
            | Self::Goldfish(Goldfish { limits_reached, ignored_abilities, .. }) => Caveats {
                limits_reached: *limits_reached,
                ignored_abilities: ignored_abilities.clone(),
                practice_data: Vec::new(),
            },
            Self::Gauntlet(Gauntlet { caveats, .. })
            | Self::Matrix(Matrix { caveats, .. })
            | Self::Comparison(Comparison { caveats, .. })
            | Self::Battle(BattleOdds { caveats, .. })
            | Self::Impact(Impact { caveats, .. })
            | Self::Invasion(Invasion { caveats, .. })
            | Self::Suggestion(Suggestion { caveats, .. }) => caveats.clone(),
        }
    }
}

/// What some of an experiment's games came to. Each study has its own use for the lists.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    records: Vec<simulation::Counts>,
    goldfish: Vec<goldfish::Counts>,
    samples: Vec<Samples>,
    course: invasion::Course,
}

impl Tally for Counts {
    fn absorb(&mut self, other: Self) {
        self.records.absorb(other.records);
        self.goldfish.absorb(other.goldfish);
        self.samples.absorb(other.samples);
        self.course.absorb(other.course);
    }
}

impl Counts {
    fn record(&self, index: usize) -> simulation::Counts {
        self.records.get(index).cloned().unwrap_or_default()
    }

    fn samples(&self, index: usize) -> Samples {
        self.samples.get(index).copied().unwrap_or_default()
    }
}

/// What the games could not do in full.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Caveats {
    pub limits_reached: Limits,
    pub ignored_abilities: Vec<IgnoredAbility>,
    /// In Iron Sky, the types of card whose practice values were played with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub practice_data: Vec<String>,
}

/// A plan that is known to be playable.
pub struct Experiment {
    plan: Plan,
    pub(crate) pool: Pool,
    arenas: Arenas,
}

/// An experiment under way.
struct Bench<'a> {
    settings: &'a Settings,
    arenas: &'a Arenas,
    runner: &'a Runner<'a>,
    shard: Shard,
}

impl Bench<'_> {
    /// Game `number` of the seed that is `offset` past the plan's.
    fn play(&self, matchup: &Matchup, offset: usize, number: u64, watcher: &mut impl Watcher) -> Ending {
        play(matchup, self.settings.agents(), self.begin(offset, number), watcher)
    }

    /// The same for a pairing of either game, which it counts. It returns the wins.
    fn tally(&self, pairing: usize, offset: usize, number: u64, counts: &mut simulation::Counts) -> i64 {
        (self.arenas.play(pairing, self.settings.agents(), self.begin(offset, number), counts) == Some(true)).into()
    }

    fn begin(&self, offset: usize, number: u64) -> Chance {
        self.runner.count_game();
        Chance::of_game(self.settings.seed.wrapping_add(offset as u64), number)
    }
}

fn won(game: &Ending) -> i64 {
    (game.won() == Some(true)).into()
}

/// Every pairing, or all that is wrong with any.
fn all_or_faults<T>(pairings: impl Iterator<Item = Result<T, Unplayable>>) -> Result<Vec<T>, Unplayable> {
    let (mut made, mut faults) = (Vec::new(), Vec::new());
    for pairing in pairings {
        match pairing {
            Ok(pairing) => made.push(pairing),
            Err(Unplayable(more)) => {
                faults.extend(more.into_iter().filter(|it| !faults.contains(it)).collect::<Vec<_>>())
            }
        }
    }
    if faults.is_empty() { Ok(made) } else { Err(Unplayable(faults)) }
}

fn pair_up<'d>(
    pool: &Pool,
    pairs: impl IntoIterator<Item = (&'d Deck, Opponent<'d>, Table)>,
    reading: &Reading,
) -> Result<Vec<Matchup>, Unplayable> {
    all_or_faults(pairs.into_iter().map(|(deck, opponent, table)| Matchup::new(pool, deck, opponent, &table, reading)))
}

fn against<'d>(
    deck: &'d Deck,
    field: &'d [Deck],
    table: &Table,
) -> impl Iterator<Item = (&'d Deck, Opponent<'d>, Table)> + use<'d> {
    let table = table.clone();
    field.iter().map(move |other| (deck, Opponent::Deck(other), table.clone()))
}

impl Experiment {
    /// A plan from an earlier version of Muster is played by today's rules: see [`Plan::gives_the_same_games`].
    pub fn new(plan: Plan) -> Result<Self, Unplayable> {
        Self::with_reading(plan, &Reading::default())
    }

    /// For [concluding](Self::conclude) shards that the plan's own version of Muster played. As far as can be told,
    /// the findings list the text that those games were played without.
    pub fn already_played(plan: Plan) -> Result<Self, Unplayable> {
        let reading = Reading { first_tree_only: plan.is_from_release_1(), ..Reading::default() };
        Self::with_reading(plan, &reading)
    }

    pub(crate) fn with_reading(plan: Plan, reading: &Reading) -> Result<Self, Unplayable> {
        let (pool, table, decks) = (plan.pool(), &plan.settings.table, plan.study.decks().len());
        let least = match plan.study {
            Study::Goldfish { .. } => 1,
            Study::Compare { .. } => 3,
            _ => 2,
        };
        let faults = [
            (plan.is_from_a_later_version(), "the plan was made by a later version of Muster".to_owned()),
            (
                !(1..=MAX_GAMES).contains(&plan.settings.games),
                format!("the number of games must be from 1 to {MAX_GAMES}"),
            ),
            (
                plan.is_of_iron_sky() != plan.settings.options.is_some(),
                "only Iron Sky has a number of players and optional rules".to_owned(),
            ),
            (decks < least, "there is no deck to play against".to_owned()),
            (decks > MAX_DECKS, format!("a test takes {MAX_DECKS} decks at most")),
        ];
        Unplayable::of(faults)?;
        if let Some(options) = plan.settings.options {
            return Ok(Self {
                arenas: Arenas::IronSky(invasion::setups(&pool, &plan.study, &plan.settings, options)?),
                plan,
                pool,
            });
        }
        let matchups = match &plan.study {
            Study::Sim { deck, opponent } => pair_up(&pool, [(deck, Opponent::Deck(opponent), table.clone())], reading),
            Study::Goldfish { deck, dummy } => pair_up(
                &pool,
                [(deck, dummy.as_ref().map_or(Opponent::Nobody, Opponent::Dummy), table.clone())],
                reading,
            ),
            Study::Gauntlet { deck, field } => pair_up(&pool, against(deck, field, table), reading),
            Study::Matrix { decks } => pair_up(
                &pool,
                decks.iter().zip(1..).flat_map(|(deck, next)| against(deck, &decks[next..], table)),
                reading,
            ),
            Study::Compare { deck, baseline, field } => {
                compare::matchups(&pool, [baseline, deck], field, &plan.settings, reading)
            }
            Study::Impact { deck, field } => impact::matchups(&pool, deck, field, table, reading),
            Study::Suggest { deck, field, swapping } => suggest::check(&pool, deck, swapping)
                .and_then(|()| pair_up(&pool, against(deck, field, table), reading)),
            Study::Battle(battle) => {
                Matchup::of_battle(&pool, battle, table.role, reading).map(|matchup| vec![matchup])
            }
        };
        Ok(Self { arenas: Arenas::HorusHeresy(matchups?), plan, pool })
    }

    pub(crate) fn matchups(&self) -> &[Matchup] {
        self.arenas.matchups()
    }

    /// The pairing of a simulation or a goldfish of Iron Sky.
    fn invasion(&self) -> Option<&Setup> {
        self.arenas.setups().first().filter(|_| matches!(self.plan.study, Study::Sim { .. } | Study::Goldfish { .. }))
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn run(&self, runner: &Runner) -> Result<Findings, RunError> {
        match &self.plan.study {
            Study::Suggest { deck, field, swapping } => {
                let found = suggest::run(&self.bench(runner, Shard::WHOLE), &self.pool, deck, field, swapping)?;
                Ok(Findings::Suggestion(found))
            }
            _ => self.conclude([self.run_shard(runner, Shard::WHOLE)?]),
        }
    }

    pub fn run_shard(&self, runner: &Runner, shard: Shard) -> Result<Counts, RunError> {
        let bench = self.bench(runner, shard);
        if let Some(setup) = self.invasion() {
            return invasion::run(&bench, setup);
        }
        match &self.plan.study {
            Study::Goldfish { .. } => field::goldfish(&bench),
            Study::Sim { .. } | Study::Gauntlet { .. } | Study::Matrix { .. } => field::run(&bench),
            Study::Compare { field, .. } => compare::run(&bench, field.len()),
            Study::Impact { deck, field } => impact::run(&bench, deck, field.len()),
            Study::Battle(_) => battle::run(&bench),
            Study::Suggest { .. } => Err(RunError::NotSplittable),
        }
    }

    /// Given the counts of every shard, once each, this is just what [`Self::run`] finds.
    pub fn conclude(&self, shards: impl IntoIterator<Item = Counts>) -> Result<Findings, RunError> {
        let mut counts = Counts::default();
        shards.into_iter().for_each(|shard| counts.absorb(shard));
        let (first, settings) = (|| &self.matchups()[0], &self.plan.settings);
        let caveats = |counted: &[simulation::Counts]| Caveats::of(&self.arenas, counted);
        if let Some(setup) = self.invasion() {
            return Ok(Findings::Invasion(invasion::conclude(&counts, setup, caveats(&[]))));
        }
        Ok(match &self.plan.study {
            Study::Sim { .. } => Findings::Simulation(counts.record(0).report(first())),
            Study::Goldfish { .. } => {
                Findings::Goldfish(goldfish::report(first(), &counts.goldfish.pop().unwrap_or_default()))
            }
            Study::Gauntlet { field, .. } => {
                Findings::Gauntlet(field::gauntlet(&counts, field, settings.seed, caveats(&counts.records)))
            }
            Study::Matrix { decks } => {
                Findings::Matrix(field::matrix(&counts, decks, settings.seed, caveats(&counts.records)))
            }
            Study::Compare { field, .. } => {
                Findings::Comparison(compare::conclude(&counts, settings, field.len(), caveats))
            }
            Study::Impact { deck, .. } => {
                Findings::Impact(impact::conclude(&counts, &self.pool, deck, caveats(&counts.records)))
            }
            Study::Battle(_) => {
                Findings::Battle(battle::conclude(&counts, &self.pool, first(), caveats(&counts.records)))
            }
            Study::Suggest { .. } => return Err(RunError::NotSplittable),
        })
    }

    fn bench<'a>(&'a self, runner: &'a Runner, shard: Shard) -> Bench<'a> {
        Bench { settings: &self.plan.settings, arenas: &self.arenas, runner, shard }
    }
}

impl Caveats {
    fn of(arenas: &Arenas, counted: &[simulation::Counts]) -> Self {
        let practice: BTreeSet<&String> = arenas.setups().iter().flat_map(|setup| &setup.practice).collect();
        let mut caveats = Self { practice_data: practice.into_iter().cloned().collect(), ..Self::default() };
        counted.iter().for_each(|counts| caveats.limits_reached.absorb(counts.limits));
        for ignored in arenas.matchups().iter().flat_map(|matchup| &matchup.ignored) {
            if !caveats.ignored_abilities.contains(ignored) {
                caveats.ignored_abilities.push(ignored.clone());
            }
        }
        caveats
    }
}
