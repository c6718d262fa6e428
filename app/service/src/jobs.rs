//! Tests that run in the background, for a page to follow.

use crate::{Muster, Test};
use muster_engine::Progress;
use muster_model::{Failure, FailureKind, testing::*};
use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

const MAX_RUNNING: usize = 4;
/// Finished jobs are forgotten once there are this many.
const MAX_KEPT: usize = 32;

#[derive(Default)]
pub(crate) struct Jobs(Mutex<BTreeMap<JobId, Arc<Job>>>);

struct Job {
    games: u64,
    progress: Progress,
    result: OnceLock<Result<TestReport, Failure>>,
}

impl Jobs {
    fn all(&self) -> MutexGuard<'_, BTreeMap<JobId, Arc<Job>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Muster {
    pub fn start_test(&self, request: TestRequest) -> Result<JobId, Failure> {
        let open = |key| self.open_deck(key).map(|open| open.deck);
        let (deck, settings) = (open(&request.deck)?, request.settings);
        let test = match &request.against {
            Against::Nobody => self.prepare_test(&deck, Against::Nobody, settings),
            Against::Dummy(key) => self.prepare_test(&deck, Against::Dummy(&open(key)?), settings),
            Against::Deck(key) => self.prepare_test(&deck, Against::Deck(&open(key)?), settings),
        };
        self.start(test?)
    }

    pub fn start(&self, test: Test) -> Result<JobId, Failure> {
        let mut jobs = self.jobs.all();
        if jobs.values().filter(|job| job.result.get().is_none()).count() >= MAX_RUNNING {
            return Err(Failure::new(
                FailureKind::Unavailable,
                format!("{MAX_RUNNING} tests are running already; wait for one to finish"),
            ));
        }
        let id = jobs.last_key_value().map_or(1, |(id, _)| id + 1);
        jobs.retain(|&kept, job| job.result.get().is_none() || (id - kept) as usize <= MAX_KEPT);
        let job = Arc::new(Job { games: test.settings.games, progress: Progress::default(), result: OnceLock::new() });
        jobs.insert(id, job.clone());
        std::thread::spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| test.run(&job.progress)));
            job.result.get_or_init(|| {
                result.unwrap_or_else(|_| Err(Failure::new(FailureKind::Unavailable, "the simulator failed")))
            });
        });
        Ok(id)
    }

    pub fn test_status(&self, id: JobId) -> Result<JobStatus, Failure> {
        let job = self
            .jobs
            .all()
            .get(&id)
            .cloned()
            .ok_or_else(|| Failure::new(FailureKind::NotFound, "that test is gone; run it again"))?;
        Ok(match job.result.get() {
            Some(result) => JobStatus::Finished(Box::new(result.clone())),
            None => JobStatus::Running { played: job.progress.played(), games: job.games },
        })
    }

    pub fn cancel_test(&self, id: JobId) {
        if let Some(job) = self.jobs.all().get(&id) {
            job.progress.cancel();
        }
    }
}
