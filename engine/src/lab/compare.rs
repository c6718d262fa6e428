//! Two versions of a deck, on the same seeds as attacker and as defender, until the difference is clear.
//!
//! The data is looked at up to five times, each after twice the games of the last. The looks share the 5% chance of
//! error equally, so stopping early costs nothing in truth.

use super::{Bench, Caveats, Counts, Settings, against, pair_up};
use crate::{
    Mean, Record, RunError, Shard, Unplayable,
    horus_heresy::{Matchup, Reading, Role, Table, simulation},
    run::{Tally, slot},
    statistics::{MAX_LOOKS, Samples},
};
use muster_card_data::{Deck, Pool};
use serde::{Deserialize, Serialize};

/// Fewer seeds than this are too few to stop on.
const LEAST_SEEDS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Better,
    Worse,
    Unclear,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    pub verdict: Verdict,
    /// The deck's win rate less the baseline's. Its interval allows for stopping early.
    pub difference: Mean,
    /// For each version.
    pub games: u64,
    pub stopped_early: bool,
    pub deck_record: Record,
    pub baseline_record: Record,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// The roles in which each version plays each seed. Iron Sky has none.
pub(super) fn seats(settings: &Settings) -> Vec<Option<Role>> {
    match (settings.table.role, settings.options) {
        (None, None) => vec![Some(Role::Attacker), Some(Role::Defender)],
        (role, _) => vec![role],
    }
}

/// By version, then seat, then opponent.
pub(super) fn matchups(
    pool: &Pool,
    versions: [&Deck; 2],
    field: &[Deck],
    settings: &Settings,
    reading: &Reading,
) -> Result<Vec<Matchup>, Unplayable> {
    let seated = versions.into_iter().flat_map(|deck| seats(settings).into_iter().map(move |role| (deck, role)));
    pair_up(
        pool,
        seated.flat_map(|(deck, role)| against(deck, field, &Table { role, ..settings.table.clone() })),
        reading,
    )
}

/// The seeds played by each look. Every opponent gets as many as every other.
fn looks(settings: &Settings, field: usize) -> Vec<u64> {
    let seeds = settings.games.div_ceil(seats(settings).len() as u64);
    let ends = (0..MAX_LOOKS).rev().map(|halvings| seeds >> halvings).filter(|&end| end >= LEAST_SEEDS || end == seeds);
    ends.map(|end| end.next_multiple_of(field as u64)).collect()
}

/// A unit is one seed against one opponent. A shard cannot know when the whole would stop, so it plays to the end.
pub(super) fn run(bench: &Bench, field: usize) -> Result<Counts, RunError> {
    let (looks, seats, mut total, mut start) =
        (looks(bench.settings, field), seats(bench.settings).len(), Counts::default(), 0);
    bench.runner.expect(looks[looks.len() - 1] * 2 * seats as u64 / u64::from(bench.shard.count()));
    for (look, &end) in looks.iter().enumerate() {
        total.absorb(bench.runner.run(bench.shard.of(start..end), |unit, counts: &mut Counts| {
            let mut wins = [0; 2];
            for (index, pairing) in (unit as usize % field..bench.arenas.len()).step_by(field).enumerate() {
                let version = index / seats;
                wins[version] += bench.tally(pairing, 0, unit, slot(&mut counts.records, 2 * look + version));
            }
            slot(&mut counts.samples, look).record(wins[1] - wins[0]);
        })?);
        start = end;
        if bench.shard == Shard::WHOLE && stop(&total.samples, looks.len(), seats).1.excludes_zero() {
            break;
        }
    }
    Ok(total)
}

/// The first look at which the difference is clear, or else the last, and the difference then.
fn stop(by_look: &[Samples], looks: usize, seats: usize) -> (usize, Mean) {
    let mut so_far = Samples::default();
    for (look, samples) in by_look.iter().enumerate() {
        so_far.absorb(*samples);
        if so_far.difference(seats as u64, looks).excludes_zero() {
            return (look, so_far.difference(seats as u64, looks));
        }
    }
    (looks - 1, so_far.difference(seats as u64, looks))
}

pub(super) fn conclude(
    counts: &Counts,
    settings: &Settings,
    field: usize,
    caveats: impl Fn(&[simulation::Counts]) -> Caveats,
) -> Comparison {
    let looks = looks(settings, field).len();
    let (last, difference) = stop(&counts.samples, looks, seats(settings).len());
    let counted: Vec<_> = (0..2 * last + 2).map(|index| counts.record(index)).collect();
    let [baseline_record, deck_record] =
        [0, 1].map(|version| Record::total(counted.iter().skip(version).step_by(2).map(|it| it.overall())));
    let verdict = match (difference.excludes_zero(), difference.mean > 0.0) {
        (false, _) => Verdict::Unclear,
        (_, true) => Verdict::Better,
        (_, false) => Verdict::Worse,
    };
    Comparison {
        verdict,
        difference,
        games: deck_record.games,
        stopped_early: last + 1 < looks,
        deck_record,
        baseline_record,
        caveats: caveats(&counted),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Chance;
    use rand::RngExt;

    /// In how many of 2,000 runs of five looks two coins with these chances are called different.
    fn called_different(chances: [f64; 2]) -> usize {
        let is_called = |&run: &u64| {
            let mut random = Chance::of_game(3, run).stream();
            let by_look = [100, 100, 200, 400, 800].map(|seeds| {
                let (mut samples, mut wins) =
                    (Samples::default(), |chance| (0..2).filter(|_| random.random_bool(chance)).count() as i64);
                (0..seeds).for_each(|_| samples.record(wins(chances[1]) - wins(chances[0])));
                samples
            });
            stop(&by_look, 5, 2).1.excludes_zero()
        };
        (0..2_000).filter(is_called).count()
    }

    #[test]
    fn equal_coins_are_called_different_in_one_run_of_twenty_at_most_and_unequal_ones_nearly_always() {
        assert!([0.5, 0.9, 0.99].into_iter().all(|chance| called_different([chance; 2]) <= 100));
        // Six points are 4.8 standard errors at the last look, which is 2.2 more than it needs.
        assert!(called_different([0.47, 0.53]) > 1_940);
    }
}
