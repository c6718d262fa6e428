//! Sampled figures with their 95% intervals.

use crate::run::Tally;
use serde::{Deserialize, Serialize};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// The same with the 5% shared among one to five looks at the data.
const Z_BY_LOOKS: [f64; MAX_LOOKS] = [Z, 2.241_403, 2.393_980, 2.497_705, 2.575_829];
pub(crate) const MAX_LOOKS: usize = 5;

/// How often something happened, with Wilson's score interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Share {
    pub share: f64,
    pub ci95: [f64; 2],
}

impl Share {
    /// With no trials the share is 0 and the interval is everything.
    pub fn of(hits: u64, trials: u64) -> Self {
        if trials == 0 {
            return Self { share: 0.0, ci95: [0.0, 1.0] };
        }
        let (n, share) = (trials as f64, hits as f64 / trials as f64);
        let centre = share + Z * Z / (2.0 * n);
        let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        let [low, high] = [centre - reach, centre + reach].map(|end| end / (1.0 + Z * Z / n));
        Self { share, ci95: [low.clamp(0.0, share), high.clamp(share, 1.0)] }
    }
}

/// How the deck under test fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Record {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// Wins over games: a draw is not a win.
    pub win_rate: f64,
    pub ci95: [f64; 2],
}

impl Record {
    /// Of wins, losses and draws.
    pub(crate) fn of([wins, losses, draws]: [u64; 3]) -> Self {
        let games = wins + losses + draws;
        let Share { share, ci95 } = Share::of(wins, games);
        Self { games, wins, losses, draws, win_rate: share, ci95 }
    }

    pub(crate) fn total(records: impl IntoIterator<Item = Self>) -> Self {
        Self::of(
            records
                .into_iter()
                .fold([0; 3], |[wins, losses, draws], it| [wins + it.wins, losses + it.losses, draws + it.draws]),
        )
    }
}

/// An average, with the normal interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Mean {
    pub mean: f64,
    pub ci95: [f64; 2],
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
        self.absorb(Self { count: 1, sum: value, squares: value.unsigned_abs().pow(2) });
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
        let (mean, reach) = (self.average(), Z * self.standard_error());
        Mean { mean, ci95: [(mean - reach).max(0.0), mean + reach] }
    }

    /// Of differences in wins, each over so many `games`, as a difference in win rate. The interval holds 95% of the
    /// time at all of so many `looks` together.
    pub fn difference(self, games: u64, looks: usize) -> Mean {
        // One made-up difference each way keeps a run with few real ones from seeming certain.
        let mut padded = self;
        [-1, 1].into_iter().for_each(|value| padded.record(value * games as i64));
        let (mean, reach) = (self.average(), Z_BY_LOOKS[looks - 1] * padded.standard_error());
        Mean {
            mean: mean / games as f64,
            ci95: [mean - reach, mean + reach].map(|end| (end / games as f64).clamp(-1.0, 1.0)),
        }
    }
}

impl Mean {
    pub fn excludes_zero(&self) -> bool {
        self.ci95[0] > 0.0 || self.ci95[1] < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(interval: [f64; 2]) -> [f64; 2] {
        interval.map(|end| (end * 1e4).round() / 1e4)
    }

    /// The ends are the roots of (p - k/n)² = z² p (1 - p) / n, solved apart from this code.
    #[test]
    fn the_wilson_interval_solves_its_quadratic() {
        assert_eq!(rounded(Share::of(50, 100).ci95), [0.4038, 0.5962]);
        assert_eq!(rounded(Share::of(81, 263).ci95), [0.2553, 0.3662]);
        assert_eq!(rounded(Share::of(0, 20).ci95), [0.0, 0.1611]);
        assert_eq!(rounded(Share::of(20, 20).ci95), [0.8389, 1.0]);
    }

    #[test]
    fn a_mean_has_its_standard_error() {
        let mut samples = Samples::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| samples.record(value));
        // The sample variance is 32/7, so the interval reaches 1.96 × √(4/7) = 1.4816 either way.
        assert_eq!((samples.mean().mean, rounded(samples.mean().ci95)), (5.0, [3.5184, 6.4816]));
    }
}
