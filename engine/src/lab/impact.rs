//! What each card adds to a deck's win rate, and what becomes of it in play.

use super::{Bench, Caveats, Counts, against, pair_up, won};
use crate::{
    Mean, Record, RunError, Unplayable,
    horus_heresy::{Matchup, Reading, Table, agents::Watcher, cards::Player, rules::Game},
    run::slot,
};
use muster_card_data::{CardId, Deck, Pool};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// For each card: the difference that it makes, and the copies deployed, played and stranded.
const SAMPLES: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardImpact {
    pub name: String,
    pub copies: u32,
    /// The deck's win rate less that of the deck without any copy of this card.
    pub impact: Mean,
    /// These three are copies a game.
    pub deployed: Mean,
    pub commanded: Mean,
    pub dead_in_hand: Mean,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    #[serde(flatten)]
    pub overall: Record,
    /// The most useful first.
    pub cards: Vec<CardImpact>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// In the order in which a matchup numbers their copies.
pub(super) fn distinct_cards(deck: &Deck) -> Vec<&CardId> {
    deck.counted().filter_map(|entry| entry.card.as_ref()).collect::<BTreeSet<_>>().into_iter().collect()
}

pub(super) fn without(deck: &Deck, card: &CardId) -> Deck {
    let mut deck = deck.clone();
    deck.entries.retain(|entry| entry.is_aside() || entry.card.as_ref() != Some(card));
    deck
}

/// The whole deck against each opponent, and then the deck without each card.
pub(super) fn matchups(
    pool: &Pool,
    deck: &Deck,
    field: &[Deck],
    table: &Table,
    reading: &Reading,
) -> Result<Vec<Matchup>, Unplayable> {
    let mut matchups = pair_up(pool, against(deck, field, table), reading)?;
    let thinned: Vec<Deck> = distinct_cards(deck).into_iter().map(|card| without(deck, card)).collect();
    if thinned.len() < 2 {
        return Err(Unplayable(vec![format!("{} has only one card to weigh", deck.name)]));
    }
    matchups.extend(pair_up(pool, thinned.iter().flat_map(|deck| against(deck, field, table)), reading)?);
    Ok(matchups)
}

struct Usage<'a> {
    /// For each card of the deck, its place among the distinct ones.
    places: &'a [usize],
    copies: Vec<[i64; 3]>,
}

impl Watcher for Usage<'_> {
    fn see<const W: usize>(&mut self, game: &mut Game<W>) {
        let journal = game.take_journal();
        for (usage, cards) in [journal.deployed, journal.commanded, journal.stranded].into_iter().enumerate() {
            cards
                .of(Player::First)
                .into_iter()
                .for_each(|card| self.copies[self.places[usize::from(card.number())]][usage] += 1);
        }
    }
}

/// A unit is one seed against one opponent, played by the whole deck and by each thinned one.
pub(super) fn run(bench: &Bench, deck: &Deck, field: usize) -> Result<Counts, RunError> {
    let cards = distinct_cards(deck);
    let places: Vec<usize> = cards
        .iter()
        .enumerate()
        .flat_map(|(place, card)| std::iter::repeat_n(place, deck.copies(card) as usize))
        .collect();
    let units = bench.shard.of(0..bench.settings.games.next_multiple_of(field as u64));
    bench.runner.expect((units.end - units.start) * (cards.len() as u64 + 1));
    bench.runner.run(units, |unit, counts: &mut Counts| {
        let (opponent, mut usage) =
            (unit as usize % field, Usage { places: &places, copies: vec![[0; 3]; cards.len()] });
        let whole = bench.play(&bench.arenas.matchups()[opponent], 0, unit, &mut usage);
        slot(&mut counts.records, 0).note(&whole);
        for (card, [deployed, commanded, stranded]) in
            usage.copies.into_iter().enumerate().take_while(|_| !bench.runner.is_cancelled())
        {
            let thinned = bench.play(&bench.arenas.matchups()[(card + 1) * field + opponent], 0, unit, &mut ());
            for (sample, value) in [won(&whole) - won(&thinned), deployed, commanded, stranded].into_iter().enumerate()
            {
                slot(&mut counts.samples, SAMPLES * card + sample).record(value);
            }
        }
    })
}

pub(super) fn conclude(counts: &Counts, pool: &Pool, deck: &Deck, caveats: Caveats) -> Impact {
    let weighed = |(index, id): (usize, &CardId)| {
        let [deployed, commanded, dead_in_hand] =
            [1, 2, 3].map(|sample| counts.samples(SAMPLES * index + sample).mean());
        let (name, impact) = (pool.get(id)?.name.clone(), counts.samples(SAMPLES * index).difference(1, 1));
        Some(CardImpact { name, copies: deck.copies(id), impact, deployed, commanded, dead_in_hand })
    };
    let mut cards: Vec<CardImpact> = distinct_cards(deck).into_iter().enumerate().filter_map(weighed).collect();
    cards.sort_by(|a, b| b.impact.mean.total_cmp(&a.impact.mean));
    Impact { overall: counts.record(0).overall(), cards, caveats }
}
