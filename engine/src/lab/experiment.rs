//! Checks a plan, and runs it by the rules of its game.

use super::{Caveats, Counts, Findings, Plan, Reading, Study, StudyKind, counts::Outcomes, rotation::MAX_TOTAL_WEIGHT};
use crate::{Features, RunError, Runner, Shard, Unplayable, horus_heresy::Table, module::AnyPairings, tally::Tally};
use muster_card_data::{Pool, text::listed};

const MAX_GAMES: u64 = 100_000_000;
/// The most decks in one study. Each pairing of them is held in memory.
const MAX_DECKS: usize = 24;

/// A plan that is known to be playable.
pub struct Experiment {
    plan: Plan,
    pub(crate) pool: Pool,
    pub(crate) pairings: Box<dyn AnyPairings>,
}

impl Experiment {
    /// A plan from an earlier version of Muster is played by today's rules: see [`Plan::gives_the_same_games`].
    pub fn new(plan: Plan) -> Result<Self, Unplayable> {
        Self::with_reading(plan, &Reading::default())
    }

    /// For [concluding](Self::conclude) shards that the plan's own version of Muster played. As far as can be told,
    /// the findings list the text that those games were played without.
    pub fn already_played(plan: Plan) -> Result<Self, Unplayable> {
        let reading = Reading {
            first_tree_only: plan.is_from_release_1(),
            ..Reading::default()
        };
        Self::with_reading(plan, &reading)
    }

    pub(crate) fn with_reading(plan: Plan, reading: &Reading) -> Result<Self, Unplayable> {
        let Some(module) = plan.module() else {
            return Err(Unplayable::because(format!("{} has no simulator", plan.game().name)));
        };
        Unplayable::if_any(faults_of_size(&plan))?;
        Unplayable::if_any(missing_features(&plan))?;
        let pool = plan.pool();
        let pairings = module.pairings(&pool, &plan, reading)?;
        Ok(Self { plan, pool, pairings })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn run(&self, runner: &Runner) -> Result<Findings, RunError> {
        self.pairings.run(self, runner)
    }

    pub fn run_shard(&self, runner: &Runner, shard: Shard) -> Result<Counts, RunError> {
        self.pairings.run_shard(self, runner, shard)
    }

    /// Given the counts of every shard, once each, this is just what [`Self::run`] finds.
    pub fn conclude(&self, shards: impl IntoIterator<Item = Counts>) -> Result<Findings, RunError> {
        let mut counts = Counts::default();
        for shard in shards {
            counts.absorb(shard);
        }
        self.pairings.conclude(self, &counts)
    }

    /// What the pairings are played without, and the limits that the games in `records` reached.
    pub(crate) fn caveats(&self, records: &[Outcomes]) -> Caveats {
        self.pairings.caveats().with_limits_of(records)
    }
}

fn faults_of_size(plan: &Plan) -> Vec<String> {
    let decks = plan.study.decks().len();
    let least_decks = match plan.study.kind() {
        StudyKind::Goldfish | StudyKind::BuildField => 1,
        StudyKind::Compare => 3,
        _ => 2,
    };
    let mut faults = Vec::new();
    if plan.is_from_a_later_version() {
        faults.push("the plan was made by a later version of Muster".to_owned());
    }
    if !(1..=MAX_GAMES).contains(&plan.settings.games) {
        faults.push(format!("the number of games must be from 1 to {MAX_GAMES}"));
    }
    if decks < least_decks {
        faults.push("there is no deck to play against".to_owned());
    }
    if decks > MAX_DECKS {
        faults.push(format!("a test takes {MAX_DECKS} decks at most"));
    }
    if !are_weights_usable(&plan.settings.weights, plan.study.weighted_field().len()) {
        faults.push(format!(
            "each deck of the field needs a weight of 1 or more, and they may add up to {MAX_TOTAL_WEIGHT} at most"
        ));
    }
    faults
}

fn are_weights_usable(weights: &[u32], opponents: usize) -> bool {
    let total: u64 = weights.iter().copied().map(u64::from).sum();
    let are_unused = weights.is_empty() || opponents == 0;
    are_unused || weights.len() == opponents && !weights.contains(&0) && total <= MAX_TOTAL_WEIGHT.into()
}

/// A fault for each thing that the plan asks for and its game does not have.
fn missing_features(plan: &Plan) -> Vec<String> {
    let features: Features = plan.features();
    let game = &plan.game().name;
    let settings = &plan.settings;
    let mut faults = Vec::new();
    if !features.studies.contains(&plan.study.kind()) {
        let studies: Vec<String> = features.studies.iter().map(ToString::to_string).collect();
        faults.push(format!("the tests for {game} are {}", listed(&studies, "and")));
    }
    if !features.has_dummy && matches!(plan.study, Study::Goldfish { dummy: Some(_), .. }) {
        faults.push(format!("{game} has no Dummy, so its goldfish is against nobody"));
    }
    if !features.has_agent(settings.agent) || !features.has_agent(settings.opposing_agent) {
        let agents: Vec<&str> = features.agents.iter().map(|agent| agent.name()).collect();
        faults.push(format!("the agents for {game} are {}", listed(&agents, "and")));
    }
    if !features.has_planets_and_roles && settings.table != Table::default() {
        faults.push(format!("{game} has no planets or roles"));
    }
    if !features.has_optional_rules && settings.options.is_some() {
        faults.push(format!("{game} has no number of players or optional rules to choose"));
    }
    faults
}
