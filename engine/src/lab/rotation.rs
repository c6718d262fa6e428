//! Shares the games of a study among the decks of its field, in proportion to their weights.

/// The most that the weights of a field may add up to.
pub(crate) const MAX_TOTAL_WEIGHT: u32 = 300;

/// The order in which opponents are played. It repeats, and holds each opponent as many times as its weight.
#[derive(Clone, Debug)]
pub(crate) struct Rotation {
    order: Vec<usize>,
    opponents: usize,
}

impl Rotation {
    /// An opponent that has no entry in `weights` has a weight of 1.
    pub fn new(opponents: usize, weights: &[u32]) -> Self {
        // Each opponent's turns are spread evenly, so that a short run already has about the right proportions.
        let mut turns: Vec<(f64, usize)> = Vec::new();
        for opponent in 0..opponents {
            let weight = weights.get(opponent).copied().unwrap_or(1);
            turns.extend((0..weight).map(|turn| ((f64::from(turn) + 0.5) / f64::from(weight), opponent)));
        }
        turns.sort_by(|one, other| one.0.total_cmp(&other.0));
        Self {
            order: turns.into_iter().map(|(_, opponent)| opponent).collect(),
            opponents,
        }
    }

    pub fn opponents(&self) -> usize {
        self.opponents
    }

    /// The number of games after which the order repeats.
    pub fn period(&self) -> u64 {
        self.order.len() as u64
    }

    /// The opponent in a game, both counted from 0.
    pub fn opponent(&self, game: u64) -> usize {
        self.order[(game % self.period()) as usize]
    }

    /// The games of the first period that are played against `opponent`.
    pub fn turns_of(&self, opponent: usize) -> Vec<u64> {
        (0..self.period())
            .filter(|&game| self.opponent(game) == opponent)
            .collect()
    }

    /// The games against `opponent`, if an opponent of average weight gets `average`. There is at least one.
    pub fn games_against(&self, opponent: usize, average: u64) -> u64 {
        let share = average * self.opponents as u64 * self.turns_of(opponent).len() as u64;
        ((share + self.period() / 2) / self.period()).max(1)
    }
}

/// Whole numbers in the proportions of `weights`, for [`Settings::weights`](super::Settings::weights). They are as
/// small as will do, and there are none if all the weights are equal.
pub fn whole_weights(weights: &[f64]) -> Vec<u32> {
    if weights.windows(2).all(|pair| pair[0] == pair[1]) {
        return Vec::new();
    }
    let sum: f64 = weights.iter().sum();
    let scaled_to = |total: u32| weights.iter().map(move |weight| weight / sum * f64::from(total));
    // Rounding may add 1 to each.
    let largest = MAX_TOTAL_WEIGHT.saturating_sub(weights.len() as u32);
    let is_exact = |&total: &u32| scaled_to(total).all(|weight| (weight - weight.round()).abs() < 1e-9);
    let total = (1..largest).find(is_exact).unwrap_or(largest);
    scaled_to(total).map(|weight| (weight.round() as u32).max(1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opponents_take_turns_in_proportion_to_their_weights() {
        assert_eq!(Rotation::new(3, &[]).order, [0, 1, 2]);
        let weighted = Rotation::new(2, &[3, 1]);
        assert_eq!(weighted.order, [0, 0, 1, 0]);
        assert_eq!([0, 1].map(|opponent| weighted.games_against(opponent, 100)), [150, 50]);
    }

    #[test]
    fn weights_become_the_smallest_whole_numbers_in_the_same_proportions() {
        assert_eq!(whole_weights(&[2.5, 2.5]), [0; 0]);
        assert_eq!(whole_weights(&[60.0, 30.0, 10.0]), [6, 3, 1]);
        assert_eq!(whole_weights(&[0.5, 1.25]), [2, 5]);
        assert_eq!(whole_weights(&[1000.0, 0.01]), [298, 1]);
    }
}
