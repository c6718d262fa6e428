//! Plays candidate decks against a field, for the studies that search among many decks.
//!
//! Each round of a search has a seed of its own. The plan's own seed is kept for measuring what the search found.

use super::{Context, against};
use crate::{
    RunError,
    horus_heresy::{
        HorusHeresy, Matchup,
        cards::{Player, SectorRef},
        interface::{Watcher, play},
        matchup::{ReadCards, sectors},
        rules::Game,
    },
    lab::{Caveats, Counts, Opponent, Reading, Rotation, Studies},
    rules::{Agents, TESTED_TEAM},
    run::{Chance, scrambled},
    tally::slot,
};
use muster_card_data::Deck;
use std::{cmp::Reverse, ops::Range};

/// The decks that [`Trials::scores_in_groups`] plays on the same seeds, and the games that each of them plays.
pub(super) const GROUP_SIZE: usize = 8;
pub(super) const GAMES_IN_GROUP: u64 = 8;

// A game's score is that of a draw, plus or minus these points for a win or a loss. The points for speed and sectors
// still tell decks apart that nearly always win, or nearly always lose.
const POINTS_FOR_DRAW: i64 = 11;
const POINTS_FOR_WIN: i64 = 6;
/// A win gets a point for each turn by which it comes before this one.
const SLOW_TURN: u8 = 4;
/// About how many points a usual win is ahead of a usual loss.
const POINTS_FROM_LOSS_TO_WIN: f64 = 18.0;

/// The fewest games that a candidate plays against an opponent of average weight in one round.
const LEAST_GAMES: u64 = 4;

pub(super) struct Trials<'a> {
    pub context: &'a Context<'a>,
    field: Vec<Deck>,
    rotation: Rotation,
    rounds: u64,
    already_read: ReadCards,
}

impl<'a> Trials<'a> {
    pub fn new(context: &'a Context<'a>, field: &[Deck]) -> Self {
        Self {
            context,
            field: field.to_vec(),
            rotation: context.experiment.plan().rotation(),
            rounds: 0,
            already_read: ReadCards::new(&context.experiment.pool),
        }
    }

    /// From now on, plays against these decks equally.
    pub fn change_field(&mut self, field: Vec<Deck>) {
        self.rotation = Rotation::new(field.len(), &[]);
        self.field = field;
    }

    pub fn next_seed(&mut self) -> u64 {
        self.rounds += 1;
        scrambled(scrambled(self.context.settings().seed) ^ self.rounds)
    }

    fn read_cards_of(&mut self, decks: &[Deck]) {
        let pool = &self.context.experiment.pool;
        let entries = decks.iter().chain(&self.field).flat_map(Deck::counted);
        for card in entries.filter_map(|entry| pool.card_of(entry)).chain(sectors(pool)) {
            self.already_read.add(card);
        }
    }

    /// The places of `decks`, the best first. It plays rounds of about `games` games, and drops the worst two thirds of
    /// the decks after each.
    pub fn rank(&mut self, decks: &[Deck], games: u64) -> Result<Vec<usize>, RunError> {
        self.read_cards_of(decks);
        let opponents = self.field.len();
        let mut standings: Vec<(usize, u64)> = (0..decks.len()).map(|place| (place, 0)).collect();
        let mut left = decks.len();
        while left > 1 {
            let seed = self.next_seed();
            let average = (games / (left * opponents) as u64).max(LEAST_GAMES);
            let units = 0..(left * opponents) as u64;
            let points = self.context.runner.run(units, |unit, points: &mut Vec<u64>| {
                let candidate = unit as usize / opponents;
                let opponent = unit as usize % opponents;
                let numbers = 0..self.rotation.games_against(opponent, average);
                let deck = &decks[standings[candidate].0];
                *slot(points, candidate) += self.points(deck, opponent, seed.wrapping_add(opponent as u64), numbers);
            })?;
            for ((_, total), more) in standings.iter_mut().zip(points) {
                *total += more;
            }
            standings[..left].sort_by_key(|&(_, total)| Reverse(total));
            left = left.div_ceil(3);
        }
        Ok(standings.into_iter().map(|(place, _)| place).collect())
    }

    /// As [`Self::rank`], but `games` is about the number for all rounds together.
    pub fn rank_within(&mut self, decks: &[Deck], games: u64) -> Result<Vec<usize>, RunError> {
        let rounds = decks
            .len()
            .saturating_sub(1)
            .checked_ilog(3)
            .map_or(1, |rounds| rounds + 1);
        self.rank(decks, games / u64::from(rounds))
    }

    /// The most decks that [`Self::rank_within`] can tell apart in so many games.
    pub fn most_to_rank(&self, games: u64) -> usize {
        const USUAL_ROUNDS: u64 = 4;
        (games / USUAL_ROUNDS / (LEAST_GAMES * self.field.len() as u64).max(24)) as usize
    }

    /// Each deck's mean score, on a scale where a win is about 1 more than a loss. A score can be compared only with
    /// those of the same group, which are [`GROUP_SIZE`] decks in a row.
    pub fn scores_in_groups(&mut self, decks: &[Deck]) -> Result<Vec<f64>, RunError> {
        self.read_cards_of(decks);
        let seed = self.next_seed();
        let points = self
            .context
            .runner
            .run(0..decks.len() as u64, |unit, points: &mut Vec<u64>| {
                let group = unit / GROUP_SIZE as u64;
                let opponent = self.rotation.opponent(group + seed % self.rotation.period());
                let numbers = group * GAMES_IN_GROUP..(group + 1) * GAMES_IN_GROUP;
                *slot(points, unit as usize) += self.points(&decks[unit as usize], opponent, seed, numbers);
            })?;
        let score = |points| points as f64 / GAMES_IN_GROUP as f64 / POINTS_FROM_LOSS_TO_WIN;
        Ok(points.into_iter().map(score).collect())
    }

    /// The total score of some games. A deck that cannot be played, as one with no cards cannot, scores nothing.
    fn points(&self, deck: &Deck, opponent: usize, seed: u64, numbers: Range<u64>) -> u64 {
        let context = self.context;
        let opponent = Opponent::Deck(&self.field[opponent]);
        let table = &context.settings().table;
        let Ok(matchup) = Matchup::with_read_cards(
            &context.experiment.pool,
            deck,
            opponent,
            table,
            &Reading::default(),
            &self.already_read,
        ) else {
            return 0;
        };
        let points_of_game = |number| {
            context.runner.count_game();
            let mut lead = SectorLead(0);
            let chance = Chance::of_game(seed, number);
            let ending = play(&matchup, context.settings().agents(), chance, &mut lead).ending;
            let for_winner = POINTS_FOR_WIN + i64::from(SLOW_TURN.saturating_sub(ending.turn));
            let for_result = match ending.winner {
                Some(TESTED_TEAM) => for_winner,
                Some(_) => -for_winner,
                None => 0,
            };
            (POINTS_FOR_DRAW + for_result + lead.0).max(0) as u64
        };
        numbers
            .take_while(|_| !context.runner.is_cancelled())
            .map(points_of_game)
            .sum()
    }

    /// Plays every version on the same games of the plan's own seed, which no search uses. Record `i` of the counts is
    /// that of version `i`, and sample `i` is its wins less those of the first version.
    pub fn play_unused_seeds(&self, versions: &[&Deck], agents: Agents, games: u64) -> Result<Counts, RunError> {
        let context = self.context;
        let matchups: Vec<Vec<Matchup>> = versions.iter().map(|deck| self.matchups(deck)).collect();
        let numbers = 0..games.next_multiple_of(self.rotation.period());
        context.runner.run(numbers, |number, counts: &mut Counts| {
            let mut wins_of_first = None;
            for (version, matchups) in matchups.iter().enumerate() {
                let matchup = &matchups[self.rotation.opponent(number)];
                let game = play(matchup, agents, context.begin_game(0, number), &mut ());
                counts.add_game(version, &game);
                counts.add_sample(version, game.wins() - *wins_of_first.get_or_insert(game.wins()));
            }
        })
    }

    /// The text that these decks and the field are played without.
    pub fn caveats<'d>(&self, decks: impl Iterator<Item = &'d Deck>) -> Caveats {
        let matchups = decks.flat_map(|deck| self.matchups(deck));
        Caveats::merged(matchups.map(|matchup| HorusHeresy::caveats(&matchup)))
    }

    fn matchups(&self, deck: &Deck) -> Vec<Matchup> {
        let context = self.context;
        against(
            &context.experiment.pool,
            deck,
            &self.field,
            context.settings(),
            &Reading::default(),
        )
        .expect("the plan's decks were checked, and a search adds only cards that can be played")
    }
}

/// The sectors that the deck under test held at the end, less those of its opponent.
struct SectorLead(i64);

impl Watcher for SectorLead {
    fn observe<const W: usize>(&mut self, game: &mut Game<W>) {
        if game.outcome().is_some() {
            let view = game.view(Player::First);
            let holders = SectorRef::ALL.into_iter().filter_map(|sector| view.taken_by(sector));
            self.0 = holders.map(|holder| if holder == Player::First { 1 } else { -1 }).sum();
        }
    }
}
