//! Fits the heuristic's weights by self-play, with simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each step raises or lowers every weight at random, and plays that heuristic against the one with the opposite changes.
//! All weights then move a little towards whichever won more.

use super::weights;
use crate::{
    Agent, RunError, Runner, Share, Unplayable,
    horus_heresy::{
        Matchup, Table,
        cards::Player,
        interface::{Watcher, play},
        rules::Game,
    },
    lab::{Opponent, Reading},
    rules::Agents,
    run::{Chance, scrambled},
};
use muster_card_data::{Deck, Pool};
use std::cell::RefCell;

const COUNT: usize = weights::ALL.len();
/// The share by which a step changes each weight.
const PERTURBATION: f32 = 0.3;
/// The share by which a weight moves for each game that one side wins more than the other.
const LEARNING_RATE: f32 = 0.000_4;
const SEEDS_IN_STEP: u64 = 32;

#[derive(Clone, Copy)]
pub struct Weights([f32; COUNT]);

thread_local! {
    /// The weights of the player who is deciding on this thread.
    static IN_USE: RefCell<Weights> = RefCell::new(Weights::current());
}

pub(super) fn weight_in_use(place: usize) -> f32 {
    IN_USE.with_borrow(|weights| weights.0[place])
}

impl Weights {
    /// Those that are compiled in.
    pub fn current() -> Self {
        Self(std::array::from_fn(|place| weights::ALL[place].1))
    }

    pub fn by_name(&self) -> impl Iterator<Item = (&'static str, f32)> {
        weights::ALL.iter().map(|(name, _)| *name).zip(self.0)
    }

    /// Each weight changed by `share` of itself, up or down as the seed decides.
    fn changed(self, share: f32, seed: u64) -> Self {
        let sign = |place: usize| {
            if scrambled(seed ^ place as u64).is_multiple_of(2) {
                1.0
            } else {
                -1.0
            }
        };
        Self(std::array::from_fn(|place| self.0[place] * (1.0 + share * sign(place))))
    }
}

/// Gives each player weights of their own.
struct Players([Weights; 2]);

impl Watcher for Players {
    fn observe<const W: usize>(&mut self, game: &mut Game<W>) {
        IN_USE.set(self.0[game.to_act().unwrap_or(Player::First) as usize]);
    }
}

/// The pairs of decks that are played, in turn.
#[derive(Default)]
pub struct Pairs(Vec<Matchup>);

impl Pairs {
    pub fn add(&mut self, pool: &Pool, deck: &Deck, opponent: &Deck) -> Result<(), Unplayable> {
        let matchup = Matchup::new(
            pool,
            deck,
            Opponent::Deck(opponent),
            &Table::default(),
            &Reading::default(),
        )?;
        self.0.push(matchup);
        Ok(())
    }

    /// The wins of each set of weights. Every game is played twice, and they change decks in between.
    fn wins(&self, runner: &Runner, weights: [Weights; 2], seed: u64, games: u64) -> Result<[u64; 2], RunError> {
        runner.run(0..games, |game, wins: &mut [u64; 2]| {
            let matchup = &self.0[(scrambled(seed ^ game) % self.0.len() as u64) as usize];
            for seats in [[0, 1], [1, 0]] {
                let mut players = Players(seats.map(|set| weights[set]));
                let played = play(
                    matchup,
                    Agents::both(Agent::Heuristic),
                    Chance::of_game(seed, game),
                    &mut players,
                );
                if let Some(winner) = played.ending.winner {
                    wins[seats[usize::from(winner)]] += 1;
                }
            }
        })
    }

    /// Plays about `games` games. The result is the mean of the weights over the second half of the steps.
    pub fn fit(&self, runner: &Runner, games: u64) -> Result<Weights, RunError> {
        let steps = (games / (2 * SEEDS_IN_STEP)).max(2);
        let mut weights = Weights::current();
        let mut mean = Weights([0.0; COUNT]);
        for step in 0..steps {
            let seed = scrambled(step);
            let sides = [PERTURBATION, -PERTURBATION].map(|share| weights.changed(share, seed));
            let [first, second] = self.wins(runner, sides, seed, SEEDS_IN_STEP)?;
            weights = weights.changed(LEARNING_RATE * (first as f32 - second as f32), seed);
            if step >= steps / 2 {
                for (mean, weight) in mean.0.iter_mut().zip(weights.0) {
                    *mean += weight / steps.div_ceil(2) as f32;
                }
            }
        }
        Ok(mean)
    }

    /// The share of decided games that `weights` win against the current ones, on seeds that no fit uses.
    pub fn share_won(&self, runner: &Runner, weights: Weights, games: u64) -> Result<Share, RunError> {
        let [won, lost] = self.wins(runner, [weights, Weights::current()], 0, games / 2)?;
        Ok(Share::of(won, won + lost))
    }
}
