//! Whole-number counts that threads and shards can add up in any order, and the figures that are made from them.

use crate::{Mean, Record, Share, statistics::Z};
use serde::{Deserialize, Serialize};

/// [`Z`] with its 5% shared among one to five looks at the data.
const Z_BY_LOOKS: [f64; MAX_LOOKS] = [Z, 2.241_403, 2.393_980, 2.497_705, 2.575_829];

pub(crate) const MAX_LOOKS: usize = 5;

/// Counts that can be added up in any order.
pub(crate) trait Tally: Default + Send {
    fn absorb(&mut self, other: Self);
}

impl Tally for u64 {
    fn absorb(&mut self, other: Self) {
        *self += other;
    }
}

impl<T: Tally> Tally for Vec<T> {
    fn absorb(&mut self, other: Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        self.iter_mut().zip(other).for_each(|(sum, part)| sum.absorb(part));
    }
}

impl<T: Tally, const N: usize> Tally for [T; N]
where
    Self: Default,
{
    fn absorb(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(sum, part)| sum.absorb(part));
    }
}

/// Items in any order. Whoever reads them must sort them first, if the order matters.
pub(crate) struct Collected<T>(pub Vec<T>);

impl<T> Default for Collected<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Send> Tally for Collected<T> {
    fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

/// The tally at `index`, which is made if need be.
pub(crate) fn slot<T: Default>(tallies: &mut Vec<T>, index: usize) -> &mut T {
    if tallies.len() <= index {
        tallies.resize_with(index + 1, T::default);
    }
    &mut tallies[index]
}

/// Whole numbers only, so that sums do not depend on the order in which threads add them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Samples {
    pub count: u64,
    sum: i64,
    squares: u64,
}

impl Tally for Samples {
    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }
}

impl Samples {
    pub fn record(&mut self, value: i64) {
        self.absorb(Self {
            count: 1,
            sum: value,
            squares: value.unsigned_abs().pow(2),
        });
    }

    fn average(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    fn standard_error(self) -> f64 {
        let n = self.count.max(1) as f64;
        ((self.squares as f64 - n * self.average().powi(2)).max(0.0) / (n - 1.0).max(1.0) / n).sqrt()
    }

    /// Of values that are never negative.
    pub fn mean(self) -> Mean {
        let mean = self.average();
        let reach = Z * self.standard_error();
        Mean {
            mean,
            ci95: [(mean - reach).max(0.0), mean + reach],
        }
    }

    /// Of differences in wins, each over so many `games`, as a difference in win rate. The interval holds 95% of the
    /// time at all of so many `looks` together.
    pub fn difference(self, games: u64, looks: usize) -> Mean {
        // One made-up difference each way keeps a run with few real ones from seeming certain.
        let mut padded = self;
        [-1, 1]
            .into_iter()
            .for_each(|value| padded.record(value * games as i64));
        let mean = self.average();
        let reach = Z_BY_LOOKS[looks - 1] * padded.standard_error();
        Mean {
            mean: mean / games as f64,
            ci95: [mean - reach, mean + reach].map(|end| (end / games as f64).clamp(-1.0, 1.0)),
        }
    }
}

impl Record {
    /// Of wins, losses and draws.
    pub(crate) fn of([wins, losses, draws]: [u64; 3]) -> Self {
        let games = wins + losses + draws;
        let Share { share, ci95 } = Share::of(wins, games);
        Self {
            games,
            wins,
            losses,
            draws,
            win_rate: share,
            ci95,
        }
    }

    pub(crate) fn total(records: impl IntoIterator<Item = Self>) -> Self {
        Self::of(records.into_iter().fold([0; 3], |[wins, losses, draws], it| {
            [wins + it.wins, losses + it.losses, draws + it.draws]
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_has_its_standard_error() {
        let mut samples = Samples::default();
        [2, 4, 4, 4, 5, 5, 7, 9]
            .into_iter()
            .for_each(|value| samples.record(value));
        // The sample variance is 32/7, so the interval reaches 1.96 × √(4/7) = 1.4816 either way.
        assert_eq!(samples.mean().mean, 5.0);
        assert_eq!(
            samples.mean().ci95.map(|end| (end * 1e4).round() / 1e4),
            [3.5184, 6.4816]
        );
    }
}
