//! Splits a test across machines. A plan file describes the test, each machine runs one part of it, called a shard, and
//! the shards' files are merged into the result.

use crate::{File, Test, testing::runner};
use muster_card_data::{ScanId, text::listed};
use muster_engine::{
    Progress, Shard,
    lab::{Counts, Experiment, Plan},
};
use muster_model::{
    Failure,
    testing::{Heading, TestReport},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::time::Instant;

const OLD_PLAN: &str =
    "an earlier version of Muster made this plan; today's rules and agents play it, so the result may differ";
const OLD_SHARDS: &str =
    "an earlier version of Muster played these games; today's rules and agents may give another result";

#[derive(Serialize, Deserialize)]
pub(crate) struct PlanFile {
    pub heading: Heading,
    pub plan: Plan,
}

#[derive(Serialize, Deserialize)]
struct ShardFile {
    shard: Shard,
    /// The checksum covers the shard, its plan and its counts.
    checksum: String,
    seconds: f64,
    heading: Heading,
    plan: Plan,
    counts: Counts,
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data") + "\n"
}

fn checksum(shard: Shard, plan: &Plan, counts: &Counts) -> String {
    ScanId::of(to_json(&(shard, plan, counts)).as_bytes()).to_string()
}

fn read<T: DeserializeOwned>(file: &File, what: &str) -> Result<T, Failure> {
    let text = file
        .text()
        .map_err(|error| Failure::bad_input(format!("{}: {error}", file.name)))?;
    serde_json::from_str(&text)
        .map_err(|error| Failure::bad_input(format!("{} is not a whole {what}: {error}", file.name)))
}

impl Test {
    pub fn from_plan(file: &File) -> Result<Self, Failure> {
        let PlanFile { mut heading, plan } = read(file, "plan")?;
        if !plan.gives_the_same_games() {
            heading
                .warnings
                .retain(|warning| warning != OLD_SHARDS && warning != OLD_PLAN);
            heading.warnings.push(OLD_PLAN.to_owned());
        }
        Self::new(plan.brought_up_to_date(), heading)
    }

    pub fn plan_file(&self) -> String {
        to_json(&PlanFile {
            heading: self.heading.clone(),
            plan: self.experiment.plan().clone(),
        })
    }

    /// Plays one shard's games, and returns the text of its file.
    pub fn run_shard(&self, shard: Shard, threads: Option<usize>, progress: &Progress) -> Result<String, Failure> {
        let started = Instant::now();
        let plan = self.experiment.plan().clone();
        let counts = self
            .experiment
            .run_shard(&runner(threads, progress)?, shard)
            .map_err(Failure::bad_input)?;
        let checksum = checksum(shard, &plan, &counts);
        let seconds = started.elapsed().as_secs_f64();
        Ok(to_json(&ShardFile {
            shard,
            checksum,
            seconds,
            heading: self.heading.clone(),
            plan,
            counts,
        }))
    }
}

/// Merges shards into the same result that a single run would give. The files must be every shard of one plan, once
/// each.
pub fn merge(files: impl IntoIterator<Item = Result<File, Failure>>) -> Result<(Test, TestReport), Failure> {
    let mut first = None::<(String, ShardFile)>;
    let mut parts = Vec::<(String, Shard, Counts)>::new();
    let mut seconds = 0.0;
    for file in files {
        let file = file?;
        let own: ShardFile = read(&file, "shard")?;
        let name = file.name;
        if own.checksum != checksum(own.shard, &own.plan, &own.counts) {
            return Err(Failure::bad_input(format!(
                "{name} has been changed or damaged since it was written"
            )));
        }
        if let Some((other, what)) = first
            .as_ref()
            .and_then(|(other, first)| Some((other, difference(first, &own)?)))
        {
            return Err(Failure::bad_input(format!(
                "{name} and {other} are not parts of one run: their {what} differ"
            )));
        }
        if let Some((other, ..)) = parts.iter().find(|(_, shard, _)| *shard == own.shard) {
            return Err(Failure::bad_input(format!(
                "{name} and {other} are both shard {}",
                own.shard
            )));
        }
        seconds += own.seconds;
        parts.push((name.clone(), own.shard, own.counts.clone()));
        first.get_or_insert((name, own));
    }
    let (
        _,
        ShardFile {
            shard,
            mut heading,
            plan,
            ..
        },
    ) = first.ok_or_else(|| Failure::bad_input("there is no shard to merge"))?;
    let missing = (1..=shard.count()).filter(|&number| parts.iter().all(|(_, shard, _)| shard.number() != number));
    let missing: Vec<String> = missing.map(|number| format!("{number}/{}", shard.count())).collect();
    if !missing.is_empty() {
        return Err(Failure::bad_input(format!(
            "these shards are missing: {}",
            listed(&missing, "and")
        )));
    }
    if !plan.gives_the_same_games() {
        heading.warnings.push(OLD_SHARDS.to_owned());
    }
    let test = Test {
        experiment: Experiment::already_played(plan).map_err(Failure::bad_input)?,
        heading,
    };
    let findings = test
        .experiment
        .conclude(parts.into_iter().map(|(.., counts)| counts))
        .map_err(Failure::bad_input)?;
    let report = test.report(findings, seconds);
    Ok((test, report))
}

fn difference(one: &ShardFile, other: &ShardFile) -> Option<&'static str> {
    let differences = [
        (one.plan.settings != other.plan.settings, "settings"),
        (one.plan.study != other.plan.study, "decks or kinds of test"),
        (one.plan != other.plan, "cards or versions of Muster"),
        (one.shard.count() != other.shard.count(), "numbers of shards"),
    ];
    differences
        .into_iter()
        .find(|(differs, _)| *differs)
        .map(|(_, what)| what)
}
