//! Sampled figures with their 95% intervals.

use serde::{Deserialize, Serialize};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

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
    pub(crate) fn of(hits: u64, trials: u64) -> Self {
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

/// An average, with the normal interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Mean {
    pub mean: f64,
    pub ci95: [f64; 2],
}

/// Whole numbers only, so that sums do not depend on the order in which threads add them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Samples {
    pub count: u64,
    sum: u64,
    squares: u128,
}

impl Samples {
    pub fn record(&mut self, value: u64) {
        self.absorb(Self { count: 1, sum: value, squares: u128::from(value).pow(2) });
    }

    pub fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn mean(self) -> Mean {
        let n = self.count.max(1) as f64;
        let mean = self.sum as f64 / n;
        let variance = (self.squares as f64 - n * mean * mean).max(0.0) / (n - 1.0).max(1.0);
        let reach = Z * (variance / n).sqrt();
        Mean { mean, ci95: [(mean - reach).max(0.0), mean + reach] }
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
