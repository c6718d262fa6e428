//! Runs tests of decks in the background, and reports their progress to the pages.

use crate::{Muster, Test, results::store_result};
use muster_card_data::Deck;
use muster_engine::{
    Progress,
    lab::{Settings, Study},
};
use muster_model::{Failure, FailureKind, testing::*};
use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::{Duration, Instant},
};

const MAX_RUNNING: usize = 4;
/// The most games that the server plays for each pairing. The command line allows more, because it keeps nobody else
/// waiting.
const MAX_GAMES: u64 = 1_000_000;
/// Finished jobs are forgotten once there are this many.
const MAX_FINISHED_JOBS: usize = 32;
/// If nobody has asked for a job's progress for this long, starting a new test cancels it.
const ABANDONED_AFTER: Duration = Duration::from_secs(150);
/// How many games are played against each sample deck to estimate the win rate that the builder shows.
const ESTIMATE_GAMES: u64 = 400;

#[derive(Default)]
pub(crate) struct Jobs(Mutex<BTreeMap<JobId, (Arc<Job>, Instant)>>);

#[derive(Default)]
struct Job {
    progress: Progress,
    result: OnceLock<Result<TestReport, Failure>>,
}

impl Jobs {
    /// Locks the jobs. Each comes with the time at which its progress was last asked for.
    fn all(&self) -> MutexGuard<'_, BTreeMap<JobId, (Arc<Job>, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Picks the first job's id at random, so that a page left open across a restart of the server never mistakes another
/// test for its own.
fn first_id() -> JobId {
    (RandomState::new().hash_one(()) % 1_000_000_000) as JobId
}

impl Muster {
    /// Starts a test in the background. Its result is stored when it ends.
    pub fn start_test(&self, TestRequest { study, settings }: TestRequest) -> Result<JobId, Failure> {
        self.start(
            self.prepare_test(
                study.try_map(|key| self.deck_for_editing(&key).map(Into::into))?,
                settings,
            )?,
            true,
        )
    }

    /// Starts a quick gauntlet against the sample decks. The seed is always the same, so that any change in the result
    /// comes from an edit.
    pub fn start_estimate(&self, deck: &Deck) -> Result<JobId, Failure> {
        let deck = self.resolved(deck)?;
        let study = Study::Gauntlet {
            field: self.sample_field(&deck)?,
            deck: deck.into(),
        };
        self.start(self.prepare_test(study, Settings::new(ESTIMATE_GAMES, 1))?, false)
    }

    pub fn start(&self, test: Test, stores_result: bool) -> Result<JobId, Failure> {
        if test.experiment.plan().settings.games > MAX_GAMES {
            return Err(Failure::bad_input(format!(
                "the server plays {MAX_GAMES} games a test at most; the command line plays more"
            )));
        }
        let mut jobs = self.jobs.all();
        // The builder's win rate must not end a test that the player has left running.
        if stores_result {
            for (job, last_asked) in jobs.values() {
                if last_asked.elapsed() > ABANDONED_AFTER {
                    job.progress.cancel();
                }
            }
        }
        if jobs
            .values()
            .filter(|(job, _)| job.result.get().is_none() && !job.progress.is_cancelled())
            .count()
            >= MAX_RUNNING
        {
            return Err(Failure::new(
                FailureKind::Unavailable,
                format!("{MAX_RUNNING} tests are running already; wait for one to finish"),
            ));
        }
        let id = jobs.last_key_value().map_or_else(first_id, |(id, _)| id + 1);
        jobs.retain(|&kept, (job, _)| job.result.get().is_none() || (id - kept) as usize <= MAX_FINISHED_JOBS);
        let job = Arc::new(Job::default());
        let store = Arc::downgrade(&self.store);
        jobs.insert(id, (job.clone(), Instant::now()));
        std::thread::spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| {
                let mut report = test.run(None, &job.progress)?;
                if stores_result
                    && let Some(store) = store.upgrade()
                    && let Err(failure) = store_result(&store, &test, &mut report)
                {
                    report
                        .heading
                        .warnings
                        .push(format!("this result could not be stored: {failure}"));
                }
                Ok(report)
            }));
            job.result.get_or_init(|| {
                result.unwrap_or_else(|_| Err(Failure::new(FailureKind::Unavailable, "the simulator failed")))
            });
        });
        Ok(id)
    }

    pub fn test_status(&self, id: JobId) -> Result<JobStatus<TestReport>, Failure> {
        let mut jobs = self.jobs.all();
        let gone = "that test is no longer running. If it finished, it is among the stored results";
        let (job, asked) = jobs
            .get_mut(&id)
            .ok_or_else(|| Failure::new(FailureKind::NotFound, gone))?;
        *asked = Instant::now();
        Ok(match job.result.get() {
            Some(result) => JobStatus::Finished(Box::new(result.clone())),
            None => JobStatus::Running {
                played: job.progress.played(),
                planned: job.progress.planned(),
            },
        })
    }

    /// Stops every test, as the server does before it stops.
    pub fn cancel_tests(&self) {
        for (job, _) in self.jobs.all().values() {
            job.progress.cancel();
        }
    }

    pub fn cancel_test(&self, id: JobId) {
        if let Some((job, _)) = self.jobs.all().get(&id) {
            job.progress.cancel();
        }
    }
}
