//! Sampled figures with their 95% intervals.

use serde::{Deserialize, Serialize};

/// The normal distribution's 97.5th percentile.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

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
            return Self {
                share: 0.0,
                ci95: [0.0, 1.0],
            };
        }
        let n = trials as f64;
        let share = hits as f64 / trials as f64;
        let centre = share + Z * Z / (2.0 * n);
        let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        let [low, high] = [centre - reach, centre + reach].map(|end| end / (1.0 + Z * Z / n));
        Self {
            share,
            ci95: [low.clamp(0.0, share), high.clamp(share, 1.0)],
        }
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

/// An average, with the normal interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Mean {
    pub mean: f64,
    pub ci95: [f64; 2],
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
}
