//! The games of an explanation, the questions that every check asks of them, and what a check finds.

use super::{
    estimate::Estimate,
    facts::{GameFacts, Loss, MINE, THEIRS},
};
use crate::{
    lab::WeaknessKind,
    log::{Printed, Seat},
};
use muster_card_data::{Card, Deck, Pool};
use std::{cmp::Reverse, collections::BTreeMap};

/// The most cards that a finding names.
pub const MAX_CARDS: usize = 3;

pub struct Evidence<'a> {
    pub pool: &'a Pool,
    pub deck: &'a Deck,
    pub field: &'a [Deck],
    pub games: &'a [GameFacts<'a>],
}

/// A weakness, before a swap has been sought for it.
pub struct Found<'a> {
    pub kind: WeaknessKind,
    /// How many times its check's threshold it is. Findings are ordered by this.
    pub severity: f64,
    pub size: Estimate,
    pub message: String,
    /// The deck's cards that it concerns, the worst first.
    pub cards: Vec<&'a Card>,
    pub advice: String,
    pub query: Option<String>,
    pub example: Option<&'a GameFacts<'a>>,
    /// The number in which a replacement must beat the card that it replaces, if any.
    pub wanted: Option<fn(&Card) -> f64>,
}

impl<'a> Evidence<'a> {
    /// The deck's different cards.
    pub fn cards(&self) -> Vec<&'a Card> {
        let mut cards: Vec<&Card> = self
            .deck
            .counted()
            .filter_map(|entry| self.pool.card_of(entry))
            .collect();
        cards.sort_by_key(|card| &card.id);
        cards.dedup_by_key(|card| &card.id);
        cards
    }

    pub fn copies(&self, cards: &[&Card]) -> u32 {
        cards.iter().map(|card| self.deck.copies(&card.id)).sum()
    }

    /// The deck's cards that have a figure, those with the lowest first, and of equal ones those with most copies.
    pub fn lowest(&self, figure: impl Fn(&Card) -> Option<f64>) -> Vec<&'a Card> {
        let mut cards: Vec<(&Card, f64)> = self
            .cards()
            .into_iter()
            .filter_map(|card| Some((card, figure(card)?)))
            .collect();
        cards.sort_by_key(|(card, _)| Reverse(self.deck.copies(&card.id)));
        cards.sort_by(|one, other| one.1.total_cmp(&other.1));
        cards.into_iter().map(|(card, _)| card).collect()
    }

    /// Those of the deck's cards that are among `copies`, the commonest first.
    pub fn commonest_of<'c>(&self, copies: impl Iterator<Item = &'c Printed>) -> Vec<&'a Card> {
        let copies: Vec<&Printed> = copies.collect();
        self.lowest(|card| {
            let times = copies.iter().filter(|printed| is_my(printed, card)).count();
            (times > 0).then(|| -(times as f64))
        })
    }

    pub fn my_losses(&self) -> impl Iterator<Item = &'a Loss<'a>> + use<'a> {
        self.games
            .iter()
            .flat_map(|game| &game.losses)
            .filter(|loss| loss.card.owner == MINE)
    }

    /// `of_game` gives an amount, and what it is out of.
    pub fn ratio(&self, of_game: impl Fn(&GameFacts) -> (f64, f64)) -> Estimate {
        Estimate::ratio(self.games.iter().map(of_game))
    }

    /// A ratio for the deck under test, and the same for its opponents.
    pub fn ratios(&self, of_seat: impl Fn(&GameFacts, Seat) -> (f64, f64)) -> [Estimate; 2] {
        [MINE, THEIRS].map(|seat| self.ratio(|game| of_seat(game, seat)))
    }

    /// The win rate in the games that are `wanted`, and that in the others.
    pub fn win_rates(&self, wanted: impl Fn(&GameFacts) -> bool) -> [Estimate; 2] {
        [true, false].map(|is_wanted| {
            let games = self.games.iter().filter(|game| wanted(game) == is_wanted);
            Estimate::ratio(games.map(|game| (f64::from(game.is_won()), 1.0)))
        })
    }

    /// The first of the games not won in which `sign` is greatest. It is `None` if `sign` is never above 0.
    pub fn example(&self, sign: impl Fn(&GameFacts) -> f64) -> Option<&'a GameFacts<'a>> {
        let not_won = self.games.iter().rev().filter(|game| !game.is_won());
        let best = not_won.max_by(|one, other| sign(one).total_cmp(&sign(other)));
        best.filter(|game| sign(game) > 0.0)
    }
}

pub fn count_of<'c>(seat: Seat, cards: impl IntoIterator<Item = &'c Printed>) -> f64 {
    cards.into_iter().filter(|card| card.owner == seat).count() as f64
}

/// Whether `printed` is a copy of `card` in the deck under test.
pub fn is_my(printed: &Printed, card: &Card) -> bool {
    printed.owner == MINE && printed.name == card.name
}

/// The item that comes most often, and its share of all.
pub fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<(T, f64)> {
    let mut counts: BTreeMap<T, u32> = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let total: u32 = counts.values().sum();
    let (item, count) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    Some((item, f64::from(count) / f64::from(total)))
}

/// The first few cards by name, such as `A, B and C`.
pub fn names(cards: &[&Card]) -> String {
    let names: Vec<&str> = cards.iter().take(MAX_CARDS).map(|card| card.name.as_str()).collect();
    muster_card_data::text::listed(&names, "and")
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
