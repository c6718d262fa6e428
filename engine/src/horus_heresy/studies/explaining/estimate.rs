//! Figures from a sample of games, with their standard errors.

use crate::{Mean, statistics::Z};

/// A figure is clear of 0 at this many standard errors. An explanation checks some thirty figures, and luck alone then
/// gives it a false finding in about one run of thirty.
const CLEAR: f64 = 3.1;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    error: f64,
}

impl Estimate {
    /// The sum of the first numbers over the sum of the second. Each pair comes from a game of its own.
    pub fn ratio(pairs: impl Iterator<Item = (f64, f64)>) -> Self {
        let pairs: Vec<(f64, f64)> = pairs.collect();
        let total: f64 = pairs.iter().map(|(_, out_of)| out_of).sum();
        if total == 0.0 {
            return Self {
                value: 0.0,
                error: f64::INFINITY,
            };
        }
        let value = pairs.iter().map(|(amount, _)| amount).sum::<f64>() / total;
        let squares: f64 = pairs
            .iter()
            .map(|(amount, out_of)| (amount - value * out_of).powi(2))
            .sum();
        // One made-up miss keeps a few games that all agree from seeming certain.
        Self {
            value,
            error: (squares + 1.0).sqrt() / total,
        }
    }

    pub fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    /// The difference from a figure of other games.
    pub fn less(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            error: (self.error.powi(2) + other.error.powi(2)).sqrt(),
        }
    }

    /// The difference from a figure of the same games. One player's good luck is the other's bad, so the errors add up.
    pub fn less_in_same_games(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            error: self.error + other.error,
        }
    }

    /// How many times `threshold` the figure is, if it reaches that and is clear of 0.
    pub fn beyond(self, threshold: f64) -> Option<f64> {
        (self.value >= threshold && self.value >= CLEAR * self.error).then_some(self.value / threshold)
    }

    /// For a figure that is never below 0.
    pub fn as_mean(self) -> Mean {
        let reach = Z * self.error;
        Mean {
            mean: self.value,
            ci95: [(self.value - reach).max(0.0), self.value + reach],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(hits: u32, games: u32) -> Estimate {
        Estimate::ratio((0..games).map(|game| (f64::from(game < hits), 1.0)))
    }

    #[test]
    fn a_difference_counts_only_if_it_is_large_and_beyond_luck() {
        // 60% against 50% has a standard error of 7 points with 100 games each, and of 2.2 with 1,000.
        assert_eq!(share(60, 100).less(share(50, 100)).beyond(0.05), None);
        let difference = share(600, 1_000).less(share(500, 1_000));
        assert!((difference.error - 0.0222).abs() < 0.000_2);
        assert!(difference.beyond(0.05).is_some_and(|times| (times - 2.0).abs() < 1e-9));
        assert_eq!(difference.beyond(0.11), None);
        assert_eq!(share(2, 2).less(share(0, 2)).beyond(0.05), None);
    }
}
