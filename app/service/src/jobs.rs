//! Tests that run in the background, for a page to follow.

use crate::{Muster, Test, results::keep};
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
/// For each pairing. The command line, which ties up nobody else, takes more.
const MAX_GAMES: u64 = 1_000_000;
/// Finished jobs are forgotten once there are this many.
const MAX_KEPT: usize = 32;
/// A job that nobody has asked after for this long gives way to a new test.
const ABANDONED: Duration = Duration::from_secs(150);
/// Against each sample deck, for the builder's win rate.
const ESTIMATE_GAMES: u64 = 400;

#[derive(Default)]
pub(crate) struct Jobs(Mutex<BTreeMap<JobId, (Arc<Job>, Instant)>>);

#[derive(Default)]
struct Job {
    progress: Progress,
    result: OnceLock<Result<TestReport, Failure>>,
}

impl Jobs {
    /// Each with when it was last asked after.
    fn all(&self) -> MutexGuard<'_, BTreeMap<JobId, (Arc<Job>, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It is drawn at random, so that a page which outlives the server never takes another test for its own.
fn first_id() -> JobId {
    (RandomState::new().hash_one(()) % 1_000_000_000) as JobId
}

impl Muster {
    /// Its result is stored.
    pub fn start_test(&self, TestRequest { study, settings }: TestRequest) -> Result<JobId, Failure> {
        self.start(
            self.prepare_test(
                study.try_map(|key| self.deck_for_editing(&key).map(Into::into))?,
                settings,
            )?,
            true,
        )
    }

    /// A quick gauntlet against the sample decks. It always has the same seed, so that an edit shows as a change.
    pub fn start_estimate(&self, deck: &Deck) -> Result<JobId, Failure> {
        let deck = self.resolved(deck)?;
        let study = Study::Gauntlet {
            field: self.sample_field(&deck)?,
            deck: deck.into(),
        };
        self.start(self.prepare_test(study, Settings::new(ESTIMATE_GAMES, 1))?, false)
    }

    pub fn start(&self, test: Test, is_kept: bool) -> Result<JobId, Failure> {
        if test.experiment.plan().settings.games > MAX_GAMES {
            return Err(Failure::bad_input(format!(
                "the server plays {MAX_GAMES} games a test at most; the command line plays more"
            )));
        }
        let mut jobs = self.jobs.all();
        // The builder's win rate must not end a test that the player has left running.
        if is_kept {
            jobs.values()
                .filter(|(_, asked)| asked.elapsed() > ABANDONED)
                .for_each(|(job, _)| job.progress.cancel());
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
        jobs.retain(|&kept, (job, _)| job.result.get().is_none() || (id - kept) as usize <= MAX_KEPT);
        let job = Arc::new(Job::default());
        let store = Arc::downgrade(&self.store);
        jobs.insert(id, (job.clone(), Instant::now()));
        std::thread::spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| {
                let mut report = test.run(None, &job.progress)?;
                if is_kept
                    && let Some(store) = store.upgrade()
                    && let Err(failure) = keep(&store, &test, &mut report)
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
        self.jobs.all().values().for_each(|(job, _)| job.progress.cancel());
    }

    pub fn cancel_test(&self, id: JobId) {
        if let Some((job, _)) = self.jobs.all().get(&id) {
            job.progress.cancel();
        }
    }
}
