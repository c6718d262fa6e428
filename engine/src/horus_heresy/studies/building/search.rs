//! The search for a deck. It first learns what each card is worth, from many random decks of each side. Then it tries
//! combinations of cards in the best of those decks, and refines the deck that does best.

use super::{
    choices::{Avoided, Choices, Selection},
    combinations::{self, Combination},
    values::Values,
};
use crate::{
    RunError,
    horus_heresy::studies::trials::{GAMES_IN_GROUP, GROUP_SIZE, Trials},
    run::Chance,
};
use muster_card_data::Deck;

/// The rounds in which values are learned. The decks of each are made from what the rounds before it found.
const ROUNDS: u64 = 8;
/// The most decks that one round holds in memory.
const MAX_DECKS_IN_ROUND: u64 = 4_000;
/// The runners-up among the combinations that are each tried together with the winner.
const SECOND_COMBINATIONS: usize = 8;

pub struct Search<'a> {
    pub trials: Trials<'a>,
    pub sides: Vec<Side<'a>>,
}

pub struct Side<'p> {
    pub choices: Choices<'p>,
    pub values: Values,
    /// The likeliest first.
    combinations: Vec<Combination>,
}

/// A deck to go on from: that of the best cards of a side, after those of a combination.
struct Start {
    side: usize,
    combination: Combination,
    deck: Deck,
}

impl<'a> Search<'a> {
    pub fn new(trials: Trials<'a>, sides: Vec<Choices<'a>>) -> Self {
        let side = |choices: Choices<'a>| Side {
            values: Values::from_numbers(&choices.worths_by_numbers()),
            choices,
            combinations: Vec::new(),
        };
        Self {
            trials,
            sides: sides.into_iter().map(side).collect(),
        }
    }

    /// Learns the values of every side's cards, and finds the combinations to try, in about `games` games.
    pub fn explore(&mut self, games: u64) -> Result<(), RunError> {
        let pool = &self.trials.context.experiment.pool;
        let games = games / self.sides.len() as u64;
        let nothing = Avoided::default();
        for side in self.sides.iter_mut().filter(|side| side.choices.leave_a_choice()) {
            // The first round is a large one, because only there do cards that are weak apart often meet.
            let first = learn(&mut self.trials, &side.choices, &mut side.values, &nothing, games / 3)?;
            for _ in 0..ROUNDS {
                learn(
                    &mut self.trials,
                    &side.choices,
                    &mut side.values,
                    &nothing,
                    games * 2 / 3 / ROUNDS,
                )?;
            }
            let from_text = combinations::from_text(pool, &side.choices, &side.values.means);
            let from_games = combinations::from_games(&first.selections, &first.residuals);
            side.combinations = alternately(&[from_text, from_games]);
        }
        Ok(())
    }

    /// Each side's deck of the cards that are believed to be best.
    pub fn plain_decks(&self) -> Vec<Deck> {
        let starts = (0..self.sides.len()).filter_map(|side| self.start(side, Vec::new(), &Avoided::default()));
        starts.map(|start| start.deck).collect()
    }

    /// The best deck that about `games` games find, of those that have at most `share` in common with any of `earlier`.
    pub fn find_deck(&mut self, earlier: &[Deck], share: f64, games: u64) -> Result<Option<Deck>, RunError> {
        if !earlier.is_empty() && self.sides.iter().all(|side| side.choices.room == 0) {
            return Ok(None);
        }
        let avoided: Vec<Avoided> = self
            .sides
            .iter()
            .map(|side| side.choices.avoiding(earlier, share))
            .collect();
        let Some(start) = self.best_start(&avoided, games * 2 / 5)? else {
            return Ok(None);
        };
        let Side { choices, values, .. } = &self.sides[start.side];
        if !choices.leave_a_choice() {
            return Ok(Some(start.deck));
        }
        let avoided = &avoided[start.side];
        let mut values = values.favouring(&start.combination);
        values.doubt_for_new_deck();
        let mut finalists = vec![start.deck];
        for round in 1..=ROUNDS {
            learn(&mut self.trials, choices, &mut values, avoided, games / 2 / ROUNDS)?;
            if round % (ROUNDS / 2) == 0 {
                finalists.extend(choices.select(&values.means, avoided).map(|best| choices.deck(&best)));
            }
        }
        finalists.dedup();
        let best = self.trials.rank_within(&finalists, games / 10)?[0];
        Ok(Some(finalists.swap_remove(best)))
    }

    /// Races each side's plain deck and its combinations, and then the winner with each runner-up's cards added.
    fn best_start(&mut self, avoided: &[Avoided], games: u64) -> Result<Option<Start>, RunError> {
        let of_side = |(place, side): (usize, &Side)| {
            let combinations = std::iter::once(Vec::new()).chain(side.combinations.iter().cloned());
            combinations.map(|combination| (place, combination)).collect()
        };
        let wanted: Vec<Vec<(usize, Combination)>> = self.sides.iter().enumerate().map(of_side).collect();
        let ranked = self.race(alternately(&wanted), avoided, games * 3 / 4)?;
        let Some(winner) = ranked.first() else { return Ok(None) };

        // The next search tries these first.
        for start in ranked.iter().rev().filter(|start| !start.combination.is_empty()) {
            let combinations = &mut self.sides[start.side].combinations;
            combinations.retain(|other| *other != start.combination);
            combinations.insert(0, start.combination.clone());
        }
        let with_winner = |start: &Start| (winner.side, [&winner.combination[..], &start.combination].concat());
        let same_side = ranked.iter().filter(|start| start.side == winner.side);
        let doubles = same_side.take(1 + SECOND_COMBINATIONS).map(with_winner).collect();
        Ok(self.race(doubles, avoided, games / 4)?.into_iter().next())
    }

    /// Makes as many different starts as the games allow, and returns them with the best first.
    fn race(
        &mut self,
        wanted: Vec<(usize, Combination)>,
        avoided: &[Avoided],
        games: u64,
    ) -> Result<Vec<Start>, RunError> {
        let most = self.trials.most_to_rank(games).max(3);
        let mut starts: Vec<Start> = Vec::new();
        for (side, combination) in wanted {
            if starts.len() < most
                && let Some(start) = self.start(side, combination, &avoided[side])
                && starts.iter().all(|other| other.deck != start.deck)
            {
                starts.push(start);
            }
        }
        let decks: Vec<Deck> = starts.iter().map(|start| start.deck.clone()).collect();
        let order = self.trials.rank_within(&decks, games)?;
        let mut starts: Vec<Option<Start>> = starts.into_iter().map(Some).collect();
        Ok(order.into_iter().filter_map(|place| starts[place].take()).collect())
    }

    fn start(&self, side: usize, combination: Combination, avoided: &Avoided) -> Option<Start> {
        let Side { choices, values, .. } = &self.sides[side];
        let selection = choices.select(&values.favouring(&combination).means, avoided)?;
        Some(Start {
            side,
            combination,
            deck: choices.deck(&selection),
        })
    }
}

/// The decks of one round, and the part of each one's score that the values do not explain.
struct Round {
    selections: Vec<Selection>,
    residuals: Vec<f64>,
}

/// Plays decks that are made from guesses at the values, for about `games` games, and corrects the values.
fn learn(
    trials: &mut Trials,
    choices: &Choices,
    values: &mut Values,
    avoided: &Avoided,
    games: u64,
) -> Result<Round, RunError> {
    let mut random = Chance::of_game(trials.next_seed(), 0).stream();
    let groups = (games / GAMES_IN_GROUP).min(MAX_DECKS_IN_ROUND) as usize / GROUP_SIZE;
    let selections: Vec<Selection> = (0..groups.max(1) * GROUP_SIZE)
        .filter_map(|_| choices.select(&values.guess(&mut random), avoided))
        .collect();
    let decks: Vec<Deck> = selections.iter().map(|selection| choices.deck(selection)).collect();
    let residuals = values.learn(&selections, &trials.scores_in_groups(&decks)?);
    Ok(Round { selections, residuals })
}

/// The first item of each list, then the second of each, and so on.
fn alternately<T: Clone>(lists: &[Vec<T>]) -> Vec<T> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let at = |place| lists.iter().filter_map(move |list| list.get(place).cloned());
    (0..longest).flat_map(at).collect()
}
