//! Two versions of a deck, on the same seeds as attacker and as defender, until the difference is clear.
//!
//! The data is looked at up to five times, each after twice the games of the last. The looks share the 5% chance of
//! error equally, so stopping early costs nothing in truth.

use super::{Comparison, Counts, Experiment, Plan, RunContext, Seating, Studies, Verdict, seating::against};
use crate::{
    Mean, Record, RunError, Shard,
    horus_heresy::Role,
    tally::{MAX_LOOKS, Samples, Tally},
};
use muster_card_data::Deck;

/// Fewer seeds than this are too few to stop on.
const LEAST_SEEDS: u64 = 100;

/// The roles in which each version plays each seed. `None` leaves the role to the rules.
pub(super) fn roles(plan: &Plan) -> Vec<Option<Role>> {
    match plan.settings.table.role {
        None if plan.features().has_planets_and_roles => vec![Some(Role::Attacker), Some(Role::Defender)],
        fixed => vec![fixed],
    }
}

/// In order of version, then role, then opponent.
pub(super) fn seatings<'a>(plan: &Plan, versions: [&'a Deck; 2], field: &'a [Deck]) -> Vec<Seating<'a>> {
    let mut seatings = Vec::new();
    for deck in versions {
        for role in roles(plan) {
            let mut settings = plan.settings.clone();
            settings.table.role = role;
            seatings.extend(against(deck, field, &settings));
        }
    }
    seatings
}

/// The seeds played by each look. Every opponent gets its exact share of them.
fn looks(plan: &Plan) -> Vec<u64> {
    let seeds = plan.settings.games.div_ceil(roles(plan).len() as u64);
    let ends = (0..MAX_LOOKS)
        .rev()
        .map(|halvings| seeds >> halvings)
        .filter(|&end| end >= LEAST_SEEDS || end == seeds);
    let period = plan.rotation().period();
    ends.map(|end| end.next_multiple_of(period)).collect()
}

/// A unit of work is one seed against one opponent. A shard cannot know when the whole run would stop, so it plays to
/// the end.
pub(super) fn run<R: Studies>(context: &RunContext<R>) -> Result<Counts, RunError> {
    let plan = context.experiment.plan();
    let looks = looks(plan);
    let rotation = plan.rotation();
    let roles = roles(plan).len();
    context
        .runner
        .expect(looks[looks.len() - 1] * 2 * roles as u64 / u64::from(context.shard.count()));
    let mut total = Counts::default();
    let mut start = 0;
    for (look, &end) in looks.iter().enumerate() {
        let counts = context
            .runner
            .run(context.shard.of(start..end), |unit, counts: &mut Counts| {
                let against_this_opponent = context
                    .pairings
                    .iter()
                    .skip(rotation.opponent(unit))
                    .step_by(rotation.opponents());
                let mut wins = [0; 2];
                for (index, pairing) in against_this_opponent.enumerate() {
                    let version = index / roles;
                    let game = context.play(pairing, 0, unit);
                    counts.add_game(2 * look + version, &game);
                    wins[version] += game.wins();
                }
                counts.add_sample(look, wins[1] - wins[0]);
            })?;
        total.absorb(counts);
        start = end;
        let (_, difference) = first_clear_look(&total.samples, looks.len(), roles);
        if context.shard == Shard::WHOLE && difference.excludes_zero() {
            break;
        }
    }
    Ok(total)
}

/// The first look at which the difference is clear, or else the last, and the difference then.
fn first_clear_look(by_look: &[Samples], looks: usize, roles: usize) -> (usize, Mean) {
    let mut so_far = Samples::default();
    for (look, samples) in by_look.iter().enumerate() {
        so_far.absorb(*samples);
        if so_far.difference(roles as u64, looks).excludes_zero() {
            return (look, so_far.difference(roles as u64, looks));
        }
    }
    (looks - 1, so_far.difference(roles as u64, looks))
}

pub(super) fn conclude(experiment: &Experiment, counts: &Counts) -> Comparison {
    let plan = experiment.plan();
    let looks = looks(plan).len();
    let (last, difference) = first_clear_look(&counts.samples, looks, roles(plan).len());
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
        caveats: experiment.caveats(&counted),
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
                let mut samples = Samples::default();
                let mut wins = |chance| i64::from(random.random_bool(chance)) + i64::from(random.random_bool(chance));
                (0..seeds).for_each(|_| samples.record(wins(chances[1]) - wins(chances[0])));
                samples
            });
            first_clear_look(&by_look, 5, 2).1.excludes_zero()
        };
        (0..2_000).filter(is_called).count()
    }

    #[test]
    fn equal_coins_are_called_different_in_one_run_of_twenty_at_most_and_unequal_ones_nearly_always() {
        assert!(
            [0.5, 0.9, 0.99]
                .into_iter()
                .all(|chance| called_different([chance; 2]) <= 100)
        );
        // Six points are 4.8 standard errors at the last look, which is 2.2 more than it needs.
        assert!(called_different([0.47, 0.53]) > 1_940);
    }
}
