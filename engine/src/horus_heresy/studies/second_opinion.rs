//! Measures a piece of advice again with `search` on both sides, in case it holds only for the heuristic's way of playing.

use super::trials::Trials;
use crate::{
    Agent, Mean, RunError,
    lab::{Counts, SecondOpinion},
    rules::Agents,
};
use muster_card_data::Deck;

/// It tries fewer actions than the usual `search`, which leaves time for more games.
const AGENT: Agent = Agent::Search(48);
/// Fewer games than this would say nothing, so they are not played.
const LEAST_GAMES: u64 = 30;

pub(super) fn on_win_rate(
    trials: &Trials,
    deck: &Deck,
    first_opinion: Mean,
    games: u64,
) -> Result<Option<SecondOpinion>, RunError> {
    let win_rate = |counts: &Counts| {
        let record = counts.record(0).overall();
        Mean {
            mean: record.win_rate,
            ci95: record.ci95,
        }
    };
    measure(trials, &[deck], first_opinion, games, win_rate)
}

/// The gain is that of the second version over the first.
pub(super) fn on_gain(
    trials: &Trials,
    versions: [&Deck; 2],
    first_opinion: Mean,
    games: u64,
) -> Result<Option<SecondOpinion>, RunError> {
    measure(trials, &versions, first_opinion, games, |counts| {
        counts.samples(1).difference(1, 1)
    })
}

fn measure(
    trials: &Trials,
    versions: &[&Deck],
    first_opinion: Mean,
    games: u64,
    figure_of: impl Fn(&Counts) -> Mean,
) -> Result<Option<SecondOpinion>, RunError> {
    if games < LEAST_GAMES || trials.context.settings().agent != Agent::Heuristic {
        return Ok(None);
    }
    let counts = trials.play_unused_seeds(versions, Agents::both(AGENT), games)?;
    let figure = figure_of(&counts);
    Ok(Some(SecondOpinion {
        agent: AGENT,
        games: counts.record(0).overall().games,
        figure,
        disagrees: are_apart(figure, first_opinion),
    }))
}

/// Whether the 95% interval of the difference between two independent figures leaves out 0.
fn are_apart(one: Mean, other: Mean) -> bool {
    let [lower, higher] = if one.mean < other.mean {
        [one, other]
    } else {
        [other, one]
    };
    let reaches = [lower.ci95[1] - lower.mean, higher.mean - higher.ci95[0]];
    (higher.mean - lower.mean).powi(2) > reaches[0].powi(2) + reaches[1].powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_disagree_only_if_they_are_further_apart_than_their_intervals_together_reach() {
        let figure = |mean: f64, reach: f64| Mean {
            mean,
            ci95: [mean - reach, mean + reach],
        };
        // Reaches of 3 and 4 points make one of 5.
        assert!(!are_apart(figure(0.5, 0.03), figure(0.549, 0.04)));
        assert!(are_apart(figure(0.5, 0.03), figure(0.551, 0.04)));
        assert!(are_apart(figure(0.551, 0.04), figure(0.5, 0.03)));
    }
}
