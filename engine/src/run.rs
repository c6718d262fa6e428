//! Plays many games on many threads, with a result that depends only on the seed.

use crate::{lab::Findings, tally::Tally};
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro128PlusPlus};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder, prelude::*};
use serde::{Deserialize, Serialize};
use std::{
    cell::RefCell,
    fmt,
    ops::Range,
    str::FromStr,
    sync::{
        Arc, LazyLock, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

pub(crate) type Random = Xoshiro128PlusPlus;

/// One of `count` equal parts of a run, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
    const MOST: u32 = 10_000;

    pub fn number(self) -> u32 {
        self.number
    }

    pub fn count(self) -> u32 {
        self.count
    }

    pub(crate) fn of(self, units: Range<u64>) -> Range<u64> {
        let end_of = |number: u32| units.start + (units.end - units.start) * u64::from(number) / u64::from(self.count);
        end_of(self.number - 1)..end_of(self.number)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shard = text.split_once('/').and_then(|(number, count)| {
            Some(Self {
                number: number.parse().ok()?,
                count: count.parse().ok()?,
            })
        });
        let shard = shard.filter(|it| (1..=it.count).contains(&it.number) && it.count <= Self::MOST);
        shard.ok_or_else(|| {
            format!(
                "a shard is i/n, such as 2/8, with i from 1 to n and n up to {}",
                Self::MOST
            )
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Shared with another thread, to watch a run or to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    planned: AtomicU64,
    cancelled: Arc<AtomicBool>,
    so_far: Mutex<Option<Findings>>,
}

thread_local! {
    /// Whether the run that this thread is playing for is cancelled. It is kept here, and not passed down, because only
    /// the `search` agent asks.
    static CANCELLED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Whether the result of the game that this thread is playing will be thrown away.
pub(crate) fn is_game_unwanted() -> bool {
    CANCELLED.with_borrow(|cancelled| cancelled.as_ref().is_some_and(|cancelled| cancelled.load(Relaxed)))
}

impl Progress {
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    /// The games that the run expects to play at most.
    pub fn planned(&self) -> u64 {
        self.planned.load(Relaxed).max(self.played()).max(1)
    }

    /// What a long study has found so far, such as a first deck. Most studies show nothing until they end.
    pub fn findings_so_far(&self) -> Option<Findings> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    #[error("the run was cancelled")]
    Cancelled,
    #[error("could not start the threads: {0}")]
    Threads(String),
    #[error("a search for swaps or decks decides as it goes what to try next, so it cannot be split into shards")]
    NotSplittable,
    #[error("cannot write the log: {0}")]
    Log(String),
}

pub(crate) fn scrambled(number: u64) -> u64 {
    SplitMix64::seed_from_u64(number).next_u64()
}

/// All the chance in one game. Each user draws a stream of its own, so that none disturbs another.
pub(crate) struct Chance(SplitMix64);

impl Chance {
    pub fn of_game(seed: u64, game: u64) -> Self {
        Self(SplitMix64::seed_from_u64(scrambled(scrambled(seed) ^ game)))
    }

    pub fn stream(&mut self) -> Random {
        Random::from_rng(&mut self.0)
    }
}

/// Threads to play on, and whom to tell how far they have got.
pub struct Runner<'p> {
    threads: Arc<ThreadPool>,
    progress: &'p Progress,
}

impl<'p> Runner<'p> {
    /// With no number of `threads`, it shares one for each core with every other such run.
    pub fn new(threads: Option<usize>, progress: &'p Progress) -> Result<Self, RunError> {
        type Started = Result<Arc<ThreadPool>, ThreadPoolBuildError>;
        fn start(threads: usize) -> Started {
            ThreadPoolBuilder::new().num_threads(threads).build().map(Arc::new)
        }
        // Rayon takes 0 to mean one thread for each core.
        static SHARED: LazyLock<Started> = LazyLock::new(|| start(0));
        let started = match threads {
            Some(threads) => &start(threads),
            None => &*SHARED,
        };
        match started {
            Ok(threads) => Ok(Self {
                threads: threads.clone(),
                progress,
            }),
            Err(error) => Err(RunError::Threads(error.to_string())),
        }
    }

    pub(crate) fn expect(&self, games: u64) {
        self.progress.planned.store(games, Relaxed);
    }

    pub(crate) fn count_game(&self) {
        self.progress.played.fetch_add(1, Relaxed);
    }

    pub(crate) fn games_played(&self) -> u64 {
        self.progress.played()
    }

    pub(crate) fn show(&self, so_far: Findings) {
        *self.progress.so_far.lock().unwrap_or_else(PoisonError::into_inner) = Some(so_far);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    /// Goes through `units` in short batches, so that runs which share threads take turns.
    pub(crate) fn run<T: Tally>(
        &self,
        mut units: Range<u64>,
        play: impl Fn(u64, &mut T) + Sync,
    ) -> Result<T, RunError> {
        const BATCH_TIME: Duration = Duration::from_millis(30);
        let mut total = T::default();
        let mut size = 8 * self.threads.current_num_threads() as u64;
        let add = |mut tally, unit| {
            if !self.is_cancelled() {
                let outer = CANCELLED.replace(Some(self.progress.cancelled.clone()));
                play(unit, &mut tally);
                CANCELLED.set(outer);
            }
            tally
        };
        let sum = |mut sum: T, part| {
            sum.absorb(part);
            sum
        };
        while !units.is_empty() && !self.is_cancelled() {
            let started = Instant::now();
            let batch = units.start..units.end.min(units.start + size);
            units.start = batch.end;
            let part = self
                .threads
                .install(|| batch.into_par_iter().fold(T::default, add).reduce_with(sum));
            total.absorb(part.unwrap_or_default());
            if started.elapsed() < BATCH_TIME {
                size *= 2;
            }
        }
        if self.is_cancelled() {
            Err(RunError::Cancelled)
        } else {
            Ok(total)
        }
    }
}
