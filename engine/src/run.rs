//! Plays many games on many threads, with a result that depends only on the seed.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro128PlusPlus};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub(crate) type Random = Xoshiro128PlusPlus;

/// Games that a thread takes at a time.
const BATCH: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunSettings {
    pub games: u64,
    pub seed: u64,
    /// `None` for one a core.
    pub threads: Option<usize>,
}

impl RunSettings {
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games, seed, threads: None }
    }
}

/// Shared with another thread, to watch a run or to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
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

/// Counts that can be added up in any order.
pub(crate) trait Tally: Default + Send {
    fn absorb(&mut self, other: Self);
}

pub(crate) fn run<T: Tally>(
    settings: RunSettings,
    progress: &Progress,
    play: impl Fn(Chance, &mut T) + Sync,
) -> Result<T, RunError> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(settings.threads.unwrap_or(0)).build();
    let batch = |number: u64| {
        let mut tally = T::default();
        for game in number * BATCH..settings.games.min((number + 1) * BATCH) {
            if progress.cancelled.load(Relaxed) {
                return Err(RunError::Cancelled);
            }
            play(Chance::of_game(settings.seed, game), &mut tally);
        }
        progress.played.fetch_add(BATCH.min(settings.games - number * BATCH), Relaxed);
        Ok(tally)
    };
    threads.map_err(|error| RunError::Threads(error.to_string()))?.install(|| {
        (0..settings.games.div_ceil(BATCH)).into_par_iter().map(batch).try_reduce(T::default, |mut sum, part| {
            sum.absorb(part);
            Ok(sum)
        })
    })
}
