//! Plain runs of games: one pairing, a deck against a field, and every deck against every other.

use super::{Caveats, Counts, Gauntlet, Matrix, Pairing, Plan, RunContext, Standing, Studies};
use crate::{Record, RunError};
use muster_card_data::Deck;

/// Plays every pairing, each with a seed of its own. A unit of work is one game of one pairing.
pub(super) fn run<R: Studies>(context: &RunContext<R>) -> Result<Counts, RunError> {
    let games = games_of_pairings(context.experiment.plan(), context.pairings.len());
    let pairings = games.len() as u64;
    let most = games.iter().copied().max().unwrap_or(0);
    let units = context.shard.of(0..most * pairings);
    context
        .runner
        .expect(games.iter().sum::<u64>() / u64::from(context.shard.count()));
    context.runner.run(units, |unit, counts: &mut Counts| {
        let index = (unit % pairings) as usize;
        let number = unit / pairings;
        if number < games[index] {
            counts.add_game(index, &context.play(&context.pairings[index], index, number));
        }
    })
}

/// A gauntlet shares its games by the field's weights. In the other studies every pairing gets the same number.
pub(super) fn games_of_pairings(plan: &Plan, pairings: usize) -> Vec<u64> {
    let games = plan.settings.games;
    if plan.study.weighted_field().is_empty() {
        return vec![games; pairings];
    }
    let rotation = plan.rotation();
    (0..pairings)
        .map(|opponent| rotation.games_against(opponent, games))
        .collect()
}

fn pairing(counts: &Counts, index: usize, opponent: &Deck, seed: u64) -> Pairing {
    Pairing {
        opponent: opponent.name.clone(),
        seed: seed.wrapping_add(index as u64),
        record: counts.record(index).overall(),
    }
}

pub(super) fn gauntlet(counts: &Counts, field: &[Deck], seed: u64, caveats: Caveats) -> Gauntlet {
    let opponents: Vec<Pairing> = field
        .iter()
        .enumerate()
        .map(|(index, deck)| pairing(counts, index, deck, seed))
        .collect();
    Gauntlet {
        overall: Record::total(opponents.iter().map(|it| it.record)),
        opponents,
        caveats,
    }
}

/// Each pair plays once, and the later deck's record is the mirror of the earlier's.
pub(super) fn matrix(counts: &Counts, decks: &[Deck], seed: u64, caveats: Caveats) -> Matrix {
    let mut rows = vec![Vec::new(); decks.len()];
    let pairs = (0..decks.len()).flat_map(|first| (first + 1..decks.len()).map(move |second| (first, second)));
    for (index, (first, second)) in pairs.enumerate() {
        let own = pairing(counts, index, &decks[second], seed);
        let record = Record::of([own.record.losses, own.record.wins, own.record.draws]);
        rows[second].push(Pairing {
            opponent: decks[first].name.clone(),
            record,
            seed: own.seed,
        });
        rows[first].push(own);
    }
    let standing = |(deck, opponents): (&Deck, Vec<Pairing>)| Standing {
        name: deck.name.clone(),
        overall: Record::total(opponents.iter().map(|it| it.record)),
        opponents,
    };
    Matrix {
        decks: decks.iter().zip(rows).map(standing).collect(),
        caveats,
    }
}
