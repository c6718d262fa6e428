//! Runs tests of decks in the background, and reports their progress to the pages.

use crate::{
    Entrant, Muster, Test, present,
    results::{store_explanation, store_result},
};
use muster_card_data::Deck;
use muster_engine::{
    Progress,
    lab::{Settings, Study},
};
use muster_model::{Failure, FailureKind, sheet::Presentation, testing::*};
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
/// The win rate in the builder comes from this many games against each opponent, but no more than that many in all.
const ESTIMATE_GAMES: u64 = 400;
const MAX_ESTIMATE_GAMES: u64 = 2_400;

#[derive(Default)]
pub(crate) struct Jobs(Mutex<JobList>);

struct Job {
    purpose: Purpose,
    heading: Heading,
    settings: Settings,
    started: Instant,
    progress: Progress,
    result: OnceLock<Result<TestReport, Failure>>,
}

/// What becomes of a job's result.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Shown,
    Stored,
    /// It is stored with the result of this id. The player did not ask for it, so it never stands in the way of a test.
    Explains(u32),
}

impl Job {
    fn new(purpose: Purpose, heading: Heading, settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            purpose,
            heading,
            settings,
            started: Instant::now(),
            progress: Progress::default(),
            result: OnceLock::new(),
        })
    }

    fn is_running(&self) -> bool {
        self.result.get().is_none() && !self.progress.is_cancelled()
    }

    fn is_explanation(&self) -> bool {
        matches!(self.purpose, Purpose::Explains(_))
    }
}

/// Each job comes with the time at which its progress was last asked for.
type JobList = BTreeMap<JobId, (Arc<Job>, Instant)>;

/// Gives a job its id, and forgets the oldest of the finished jobs.
fn add(jobs: &mut JobList, job: Arc<Job>) -> JobId {
    let id = jobs.last_key_value().map_or_else(first_id, |(id, _)| id + 1);
    jobs.retain(|&kept, (job, _)| job.result.get().is_none() || (id - kept) as usize <= MAX_FINISHED_JOBS);
    jobs.insert(id, (job, Instant::now()));
    id
}

impl Jobs {
    fn all(&self) -> MutexGuard<'_, JobList> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Picks the first job's id at random, so that a page left open across a restart of the server never mistakes another
/// test for its own.
fn first_id() -> JobId {
    (RandomState::new().hash_one(()) % 1_000_000_000) as JobId
}

impl Muster {
    /// Starts a test in the background. Its result is stored when it ends. A deck of the player's own field counts by its
    /// weight there.
    pub fn start_test(&self, TestRequest { study, settings }: TestRequest) -> Result<JobId, Failure> {
        let mut study = study.try_map(|key| self.deck_for_editing(&key).map(Entrant::from))?;
        let own_field = match study.decks().first() {
            Some(first) if !study.weighted_field().is_empty() => self.own_opponents(&first.deck)?,
            _ => Vec::new(),
        };
        for entrant in study.field_mut().into_iter().flatten() {
            if let Some(member) = own_field.iter().find(|member| member.is_same_deck(entrant)) {
                entrant.weight = member.weight;
            }
        }
        self.start(self.prepare_test(study, settings)?, true)
    }

    /// Starts a quick gauntlet against the usual field. The seed is always the same, so that any change in the result
    /// comes from an edit.
    pub fn start_estimate(&self, deck: &Deck) -> Result<JobId, Failure> {
        let deck = self.resolved(deck)?;
        let is_own_field = !self.own_opponents(&deck)?.is_empty();
        let field = self.usual_field(&deck)?;
        let games = ESTIMATE_GAMES.min(MAX_ESTIMATE_GAMES / field.len().max(1) as u64);
        let study = Study::Gauntlet {
            field,
            deck: deck.into(),
        };
        let mut test = self.prepare_test(study, Settings::new(games, 1))?;
        test.heading.opponent = if is_own_field { "your field" } else { "the sample decks" }.to_owned();
        self.start(test, false)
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
        let tests = jobs
            .values()
            .filter(|(job, _)| job.is_running() && !job.is_explanation());
        if tests.count() >= MAX_RUNNING {
            return Err(Failure::new(
                FailureKind::Unavailable,
                format!("{MAX_RUNNING} tests are running already; wait for one to finish"),
            ));
        }
        let purpose = if stores_result { Purpose::Stored } else { Purpose::Shown };
        Ok(self.spawn(&mut jobs, test, purpose))
    }

    /// Starts the test that explains a result, unless it is running already. Only one such test runs at a time.
    pub(crate) fn start_explaining(&self, result: u32, test: Test) -> JobId {
        let mut jobs = self.jobs.all();
        for (&id, (job, _)) in jobs
            .iter()
            .filter(|(_, (job, _))| job.is_running() && job.is_explanation())
        {
            if job.purpose == Purpose::Explains(result) {
                return id;
            }
            job.progress.cancel();
        }
        self.spawn(&mut jobs, test, Purpose::Explains(result))
    }

    /// A job that has its result from the start.
    pub(crate) fn finished_job(&self, report: TestReport) -> JobId {
        let job = Job::new(Purpose::Shown, report.heading.clone(), report.settings.clone());
        job.result.get_or_init(|| Ok(report));
        add(&mut self.jobs.all(), job)
    }

    fn spawn(&self, jobs: &mut JobList, test: Test, purpose: Purpose) -> JobId {
        let job = Job::new(purpose, test.heading.clone(), test.experiment.plan().settings.clone());
        let id = add(jobs, job.clone());
        let store = Arc::downgrade(&self.store);
        std::thread::spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| {
                let mut report = test.run(None, &job.progress)?;
                let stored = match (purpose, store.upgrade()) {
                    (Purpose::Stored, Some(store)) => store_result(&store, &test, &mut report),
                    (Purpose::Explains(result), Some(store)) => store_explanation(&store, result, &test, &mut report),
                    _ => Ok(()),
                };
                if let Err(failure) = stored {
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
        id
    }

    /// What a running test has found so far, if it is of a kind that can say.
    pub fn shown_so_far(&self, id: JobId) -> Option<Presentation> {
        let job = self.jobs.all().get(&id)?.0.clone();
        Some(present(&TestReport {
            id: None,
            heading: job.heading.clone(),
            settings: job.settings.clone(),
            seconds: job.started.elapsed().as_secs_f64(),
            findings: job.progress.findings_so_far()?,
        }))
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
