//! What one copy of each card is believed to add to a deck's score, learned by Bayesian linear regression from the
//! scores of many different decks.

use super::choices::Selection;
use crate::{
    horus_heresy::studies::trials::{GAMES_IN_GROUP, GROUP_SIZE},
    run::Random,
};
use rand::RngExt;

/// Before any game, the standard deviation of a card's value, and that of the part which its numbers predict.
const FIRST_DOUBT: f64 = 0.012;
const SPREAD_BY_NUMBERS: f64 = 0.006;
/// The standard deviation of a value when a search goes on from a new deck, among whose cards it may be worth more or less.
const DOUBT_IN_NEW_DECK: f64 = 0.005;
/// The variance of a deck's score that is due to luck.
const NOISE: f64 = 0.18 / GAMES_IN_GROUP as f64;
/// The share of what is known that is carried into the next round. A value depends on the other cards of the deck, and
/// those change as the search goes on.
const CARRIED_OVER: f64 = 0.85;
/// The passes of coordinate descent in one fit.
const PASSES: usize = 30;

#[derive(Clone)]
pub struct Values {
    pub means: Vec<f64>,
    /// One over each value's variance.
    precisions: Vec<f64>,
}

impl Values {
    pub fn from_numbers(worths: &[f64]) -> Self {
        let count = worths.len().max(1) as f64;
        let mean = worths.iter().sum::<f64>() / count;
        let deviation = (worths.iter().map(|worth| (worth - mean).powi(2)).sum::<f64>() / count).sqrt();
        let first_guess = |worth: &f64| SPREAD_BY_NUMBERS * (worth - mean) / deviation.max(1.0);
        Self {
            means: worths.iter().map(first_guess).collect(),
            precisions: vec![FIRST_DOUBT.powi(-2); worths.len()],
        }
    }

    /// The same values, but with these cards taken to be better than any other.
    pub fn favouring(&self, cards: &[usize]) -> Self {
        let best = self.means.iter().copied().fold(f64::MIN, f64::max);
        let mut values = self.clone();
        for &card in cards {
            values.means[card] = best + DOUBT_IN_NEW_DECK;
        }
        values
    }

    pub fn doubt_for_new_deck(&mut self) {
        for precision in &mut self.precisions {
            *precision = precision.min(DOUBT_IN_NEW_DECK.powi(-2));
        }
    }

    /// Values that might be the true ones. Decks that are made from such guesses try out the cards in most doubt, which
    /// is known as Thompson sampling.
    pub fn guess(&self, random: &mut Random) -> Vec<f64> {
        // The sum of three uniform numbers is near enough to normal, and is the same on every machine.
        let mut normal = || (0..3).map(|_| random.random_range(-1.0..1.0)).sum::<f64>();
        let values = self.means.iter().zip(&self.precisions);
        values
            .map(|(mean, precision)| mean + normal() / precision.sqrt())
            .collect()
    }

    /// Learns from the scores of some groups of decks. Returns the part of each score that the values do not explain.
    pub fn learn(&mut self, selections: &[Selection], scores: &[f64]) -> Vec<f64> {
        let column = |card: usize| centred(selections.iter().map(|selection| selection[card].into()).collect());
        let columns: Vec<Vec<f64>> = (0..self.means.len()).map(column).collect();
        let mut residuals = centred(scores.to_vec());
        for (column, &mean) in columns.iter().zip(&self.means) {
            subtract(&mut residuals, column, mean);
        }

        let earlier_means = self.means.clone();
        let evidence: Vec<f64> = columns.iter().map(|column| dot(column, column) / NOISE).collect();
        for _ in 0..PASSES {
            for (card, column) in columns.iter().enumerate() {
                let pull_of_games = dot(column, &residuals) / NOISE;
                let pull_of_belief = self.precisions[card] * (earlier_means[card] - self.means[card]);
                let step = (pull_of_games + pull_of_belief) / (evidence[card] + self.precisions[card]);
                self.means[card] += step;
                subtract(&mut residuals, column, step);
            }
        }
        for (precision, evidence) in self.precisions.iter_mut().zip(evidence) {
            *precision = (CARRIED_OVER * (*precision + evidence)).max(FIRST_DOUBT.powi(-2));
        }
        residuals
    }
}

/// Takes each group's mean away from its numbers, which removes the luck that its decks shared.
fn centred(mut numbers: Vec<f64>) -> Vec<f64> {
    for group in numbers.chunks_mut(GROUP_SIZE) {
        let mean = group.iter().sum::<f64>() / group.len() as f64;
        group.iter_mut().for_each(|number| *number -= mean);
    }
    numbers
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn subtract(numbers: &mut [f64], column: &[f64], times: f64) {
    for (number, item) in numbers.iter_mut().zip(column) {
        *number -= times * item;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Chance;

    #[test]
    fn the_values_behind_some_scores_are_recovered_whatever_each_group_adds() {
        let truth = [0.02, -0.01, 0.0, 0.005];
        let mut random = Chance::of_game(1, 1).stream();
        let selections: Vec<Selection> = (0..8_000)
            .map(|_| (0..4).map(|_| random.random_range(0..=4)).collect())
            .collect();
        let score = |(place, selection): (usize, &Selection)| {
            let copies: Vec<f64> = selection.iter().copied().map(f64::from).collect();
            dot(&copies, &truth) + (place / GROUP_SIZE) as f64
        };
        let scores: Vec<f64> = selections.iter().enumerate().map(score).collect();
        let mut values = Values::from_numbers(&[1.0; 4]);
        values.learn(&selections, &scores);
        for (found, truth) in values.means.iter().zip(truth) {
            assert!((found - truth).abs() < 0.000_5, "{found} for {truth}");
        }
    }
}
