//! The request for a test of a deck, the test's progress, and its result.

#[expect(deprecated, reason = "release 1 offered it here")]
pub use crate::compat::has_simulator;
use crate::{Failure, decks::DeckKey};
use muster_engine::lab::{Findings, Settings, Study};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestRequest {
    pub study: Study<DeckKey>,
    pub settings: Settings,
}

/// Returns the default number of games for a study, which is enough for a useful answer.
pub fn usual_games<D>(study: &Study<D>) -> u64 {
    match study {
        Study::Compare { .. } => 20_000,
        Study::Impact { .. } | Study::Suggest { .. } => 4_000,
        Study::Explain { .. } => 3_600,
        Study::Build { .. } => 100_000,
        Study::BuildField { .. } => 16_000,
        _ => 1_000,
    }
}

/// The description of a test that is shown above its result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    pub title: String,
    pub deck: String,
    pub opponent: String,
    /// For each deck of the study, the version or sample that it was, unless it came from a file.
    pub versions: Vec<Option<DeckKey>>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestReport {
    /// The result's id, once it is stored.
    pub id: Option<u32>,
    pub heading: Heading,
    pub settings: Settings,
    pub seconds: f64,
    pub findings: Findings,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub id: u32,
    pub made_at: String,
    pub summary: String,
}

pub type JobId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum JobStatus<T> {
    Running { played: u64, planned: u64 },
    Finished(Box<Result<T, Failure>>),
}

impl<T> JobStatus<T> {
    pub fn map<U>(self, turn: impl FnOnce(T) -> U) -> JobStatus<U> {
        match self {
            Self::Running { played, planned } => JobStatus::Running { played, planned },
            Self::Finished(result) => JobStatus::Finished(Box::new(result.map(turn))),
        }
    }
}

/// Formats a fraction as a percentage, such as `61.3%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
