//! Plain runs of games: one pairing, a deck against a field, and every deck against every other.

use super::{Bench, Caveats, Counts};
use crate::{
    Record, RunError,
    horus_heresy::goldfish,
    run::{Chance, slot},
};
use muster_card_data::Deck;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairing {
    pub opponent: String,
    /// Each pairing has its own, so that their games are independent.
    pub seed: u64,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gauntlet {
    #[serde(flatten)]
    pub overall: Record,
    pub opponents: Vec<Pairing>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub overall: Record,
    /// The other decks, in order.
    pub opponents: Vec<Pairing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matrix {
    pub decks: Vec<Standing>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// A unit is one game of one pairing.
pub(super) fn run(bench: &Bench) -> Result<Counts, RunError> {
    let pairings = bench.arenas.len() as u64;
    let units = bench.shard.of(0..bench.settings.games * pairings);
    bench.runner.expect(units.end - units.start);
    bench.runner.run(units, |unit, counts: &mut Counts| {
        let pairing = (unit % pairings) as usize;
        bench.tally(pairing, pairing, unit / pairings, slot(&mut counts.records, pairing));
    })
}

pub(super) fn goldfish(bench: &Bench) -> Result<Counts, RunError> {
    let (settings, games) = (bench.settings, bench.shard.of(0..bench.settings.games));
    bench.runner.expect(games.end - games.start);
    bench.runner.run(games, |game, counts: &mut Counts| {
        bench.runner.count_game();
        goldfish::play_one(
            &bench.arenas.matchups()[0],
            settings.agent,
            Chance::of_game(settings.seed, game),
            slot(&mut counts.goldfish, 0),
        );
    })
}

fn pairing(counts: &Counts, index: usize, opponent: &Deck, seed: u64) -> Pairing {
    Pairing {
        opponent: opponent.name.clone(),
        seed: seed.wrapping_add(index as u64),
        record: counts.record(index).overall(),
    }
}

pub(super) fn gauntlet(counts: &Counts, field: &[Deck], seed: u64, caveats: Caveats) -> Gauntlet {
    let opponents: Vec<Pairing> =
        field.iter().enumerate().map(|(index, deck)| pairing(counts, index, deck, seed)).collect();
    Gauntlet { overall: Record::total(opponents.iter().map(|it| it.record)), opponents, caveats }
}

/// Each pair plays once, and the later deck's record is the mirror of the earlier's.
pub(super) fn matrix(counts: &Counts, decks: &[Deck], seed: u64, caveats: Caveats) -> Matrix {
    let mut rows = vec![Vec::new(); decks.len()];
    let pairs = (0..decks.len()).flat_map(|first| (first + 1..decks.len()).map(move |second| (first, second)));
    for (index, (first, second)) in pairs.enumerate() {
        let own = pairing(counts, index, &decks[second], seed);
        let record = Record::of([own.record.losses, own.record.wins, own.record.draws]);
        rows[second].push(Pairing { opponent: decks[first].name.clone(), record, seed: own.seed });
        rows[first].push(own);
    }
    let standing = |(deck, opponents): (&Deck, Vec<Pairing>)| Standing {
        name: deck.name.clone(),
        overall: Record::total(opponents.iter().map(|it| it.record)),
        opponents,
    };
    Matrix { decks: decks.iter().zip(rows).map(standing).collect(), caveats }
}
