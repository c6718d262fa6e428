//! What each card adds to a deck's win rate, and what becomes of it in play.

use super::{Context, against};
use crate::{
    RunError, Unplayable,
    horus_heresy::{
        HorusHeresy, Matchup,
        cards::Player,
        interface::{Watcher, play},
        rules::Game,
    },
    lab::{CardImpact, Caveats, Counts, Impact, Reading, Settings, seating},
};
use muster_card_data::{CardId, Deck, Pool};
use std::collections::BTreeSet;

/// For each card: the difference that it makes, and the copies deployed, played and stranded.
const SAMPLES: usize = 4;

/// In the order in which a matchup numbers their copies.
pub(super) fn distinct_cards(deck: &Deck) -> Vec<&CardId> {
    deck.counted()
        .filter_map(|entry| entry.card.as_ref())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

pub(super) fn without(deck: &Deck, card: &CardId) -> Deck {
    let mut deck = deck.clone();
    deck.entries
        .retain(|entry| entry.is_aside() || entry.card.as_ref() != Some(card));
    deck
}

/// The whole deck against each opponent, and then the deck without each card.
pub(super) fn matchups(
    pool: &Pool,
    deck: &Deck,
    field: &[Deck],
    settings: &Settings,
    reading: &Reading,
) -> Result<Vec<Matchup>, Unplayable> {
    let mut matchups = against(pool, deck, field, settings, reading)?;
    let thinned: Vec<Deck> = distinct_cards(deck)
        .into_iter()
        .map(|card| without(deck, card))
        .collect();
    if thinned.len() < 2 {
        return Err(Unplayable::because(format!("{} has only one card to weigh", deck.name)));
    }
    let seatings: Vec<_> = thinned
        .iter()
        .flat_map(|deck| seating::against(deck, field, settings))
        .collect();
    matchups.extend(seating::pair_all::<HorusHeresy>(pool, &seatings, reading)?);
    Ok(matchups)
}

struct Usage<'a> {
    /// For each card of the deck, its place among the distinct ones.
    places: &'a [usize],
    copies: Vec<[i64; 3]>,
}

impl Watcher for Usage<'_> {
    fn observe<const W: usize>(&mut self, game: &mut Game<W>) {
        let usage_of_cards = game.take_card_usage();
        for (usage, cards) in [
            usage_of_cards.deployed,
            usage_of_cards.commanded,
            usage_of_cards.stranded,
        ]
        .into_iter()
        .enumerate()
        {
            for card in cards.of(Player::First) {
                self.copies[self.places[usize::from(card.number())]][usage] += 1;
            }
        }
    }
}

/// A unit is one seed against one opponent, played by the whole deck and by each thinned one.
pub(super) fn run(context: &Context, deck: &Deck) -> Result<Counts, RunError> {
    let rotation = context.experiment.plan().rotation();
    let field = rotation.opponents();
    let cards = distinct_cards(deck);
    let places: Vec<usize> = cards
        .iter()
        .enumerate()
        .flat_map(|(place, card)| std::iter::repeat_n(place, deck.copies(card) as usize))
        .collect();
    let units = context
        .shard
        .of(0..context.settings().games.next_multiple_of(rotation.period()));
    context
        .runner
        .expect((units.end - units.start) * (cards.len() as u64 + 1));
    context.runner.run(units, |unit, counts: &mut Counts| {
        let opponent = rotation.opponent(unit);
        let mut usage = Usage {
            places: &places,
            copies: vec![[0; 3]; cards.len()],
        };
        let whole = play(
            &context.pairings[opponent],
            context.settings().agents(),
            context.begin_game(0, unit),
            &mut usage,
        );
        counts.add_game(0, &whole);
        for (card, [deployed, commanded, stranded]) in usage.copies.into_iter().enumerate() {
            if context.runner.is_cancelled() {
                return;
            }
            let thinned = context.play(&context.pairings[(card + 1) * field + opponent], 0, unit);
            let samples = [whole.wins() - thinned.wins(), deployed, commanded, stranded];
            for (sample, value) in samples.into_iter().enumerate() {
                counts.add_sample(SAMPLES * card + sample, value);
            }
        }
    })
}

pub(super) fn conclude(counts: &Counts, pool: &Pool, deck: &Deck, caveats: Caveats) -> Impact {
    let weighed = |(index, id): (usize, &CardId)| {
        let [deployed, commanded, dead_in_hand] =
            [1, 2, 3].map(|sample| counts.samples(SAMPLES * index + sample).mean());
        let name = pool.get(id)?.name.clone();
        let impact = counts.samples(SAMPLES * index).difference(1, 1);
        Some(CardImpact {
            name,
            copies: deck.copies(id),
            impact,
            deployed,
            commanded,
            dead_in_hand,
        })
    };
    let mut cards: Vec<CardImpact> = distinct_cards(deck)
        .into_iter()
        .enumerate()
        .filter_map(weighed)
        .collect();
    cards.sort_by(|a, b| b.impact.mean.total_cmp(&a.impact.mean));
    Impact {
        overall: counts.record(0).overall(),
        cards,
        caveats,
    }
}
