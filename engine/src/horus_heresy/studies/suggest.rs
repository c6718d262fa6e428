//! Searches for swaps that make a deck win more. For each swap it selects first the card to take out, and then the card
//! to put in. A selection plays rounds of games, and drops the worst two thirds of the candidates after each. That
//! favours lucky candidates, so the final deck is played again on unused seeds, and only that result is reported.

use super::{
    Context, against,
    impact::{distinct_cards, without},
};
use crate::{
    RunError, Unplayable,
    horus_heresy::Matchup,
    lab::{Counts, Opponent, Suggestion, Swap, Swapping},
    run::scrambled,
    tally::slot,
};
use muster_card_data::{
    Card, CardId, Deck, DeckEntry, Pool, Provenance,
    ability::{Is, TraitReader},
    check as legality,
};

const MAX_SWAPS: u32 = 15;
/// The most cards that a swap tries putting in. If there are more, the seed picks which.
const MAX_TRIED: usize = 240;

pub(super) fn check(pool: &Pool, deck: &Deck, swapping: &Swapping) -> Result<(), Unplayable> {
    let absent = swapping
        .locked
        .iter()
        .filter(|name| pool.named(name).all(|card| deck.copies(&card.id) == 0));
    let mut faults: Vec<String> = absent
        .map(|name| format!("{name} is locked, but is not in {}", deck.name))
        .collect();
    if !(1..=MAX_SWAPS).contains(&swapping.swaps) {
        faults.push(format!("the number of swaps must be from 1 to {MAX_SWAPS}"));
    }
    Unplayable::if_any(faults)
}

struct DeckSelector<'a> {
    context: &'a Context<'a>,
    pool: &'a Pool,
    field: &'a [Deck],
    /// Each round has a seed of its own. The plan's own is kept for the confirmation.
    rounds: usize,
}

impl DeckSelector<'_> {
    /// The place of the deck that wins most. Each round takes about `games` games.
    fn select_best(&mut self, decks: &[Deck], games: u64) -> Result<usize, RunError> {
        let context = self.context;
        let field = self.field.len();
        let mut left: Vec<(usize, u64)> = (0..decks.len()).map(|place| (place, 0)).collect();
        while left.len() > 1 {
            self.rounds += 1;
            let each = (games / (left.len() * field) as u64).max(4);
            let wins = context
                .runner
                .run(0..(left.len() * field) as u64, |unit, wins: &mut Vec<u64>| {
                    let candidate = unit as usize / field;
                    let opponent = unit as usize % field;
                    let Ok(matchup) = Matchup::new(
                        self.pool,
                        &decks[left[candidate].0],
                        Opponent::Deck(&self.field[opponent]),
                        &context.settings().table,
                        &Default::default(),
                    ) else {
                        return;
                    };
                    let numbers = (opponent as u64 * each..)
                        .take(each as usize)
                        .take_while(|_| !context.runner.is_cancelled());
                    *slot(wins, candidate) += numbers
                        .map(|number| context.play(&matchup, self.rounds, number).wins() as u64)
                        .sum::<u64>();
                })?;
            for ((_, total), more) in left.iter_mut().zip(wins) {
                *total += more;
            }
            left.sort_by_key(|&(_, total)| std::cmp::Reverse(total));
            left.truncate(left.len().div_ceil(3));
        }
        Ok(left[0].0)
    }
}

/// The deck with as many copies of `out` changed for `card` as the rules and the collection allow.
fn swapped(pool: &Pool, deck: &Deck, out: &Card, card: &Card, owned_only: bool) -> Option<(Deck, Swap)> {
    let spare = if owned_only {
        card.owned().saturating_sub(deck.copies(&card.id))
    } else {
        u32::MAX
    };
    let faults = legality(pool, deck).violations;
    let section = pool.game().main_section();
    (1..=deck.copies(&out.id).min(spare)).rev().find_map(|copies| {
        let mut changed = deck.clone();
        for _ in 0..copies {
            changed.remove_one(&DeckEntry::of(out, 1, section));
        }
        changed.add(DeckEntry::of(card, copies, section));
        // An illegal deck may stay so, but not because of this card.
        let now = legality(pool, &changed).violations;
        let is_no_worse = now.len() <= faults.len() && now.iter().all(|fault| !fault.cards.contains(&card.name));
        is_no_worse.then(|| {
            (
                changed,
                Swap {
                    copies,
                    remove: out.name.clone(),
                    add: card.name.clone(),
                },
            )
        })
    })
}

pub(super) fn run(
    context: &Context,
    pool: &Pool,
    original: &Deck,
    field: &[Deck],
    swapping: &Swapping,
) -> Result<Suggestion, RunError> {
    let games = context.settings().games;
    let mut reader = TraitReader::new(pool);
    context.runner.expect(games * (11 * u64::from(swapping.swaps) + 4));
    let is_on_offer =
        |card: &&Card| !(card.is_incomplete() || swapping.without_practice && card.provenance == Provenance::Practice);
    let mut offered: Vec<&Card> = pool
        .cards()
        .iter()
        .filter(is_on_offer)
        .filter(|card| !reader.read(card).is.contains(Is::Unplayable))
        .collect();
    let mut settled: Vec<&CardId> = swapping
        .locked
        .iter()
        .flat_map(|name| pool.named(name))
        .map(|card| &card.id)
        .collect();
    let mut selector = DeckSelector {
        context,
        pool,
        field,
        rounds: 0,
    };
    let mut deck = original.clone();
    let mut swaps = Vec::new();
    let mut tried = 0;

    for _ in 0..swapping.swaps {
        let loose: Vec<&Card> = distinct_cards(&deck)
            .into_iter()
            .filter(|id| !settled.contains(id))
            .filter_map(|id| pool.get(id))
            .collect();
        if loose.is_empty() {
            break;
        }
        let out = loose[selector.select_best(
            &loose.iter().map(|card| without(&deck, &card.id)).collect::<Vec<_>>(),
            games,
        )?];
        settled.push(&out.id);
        offered.retain(|card| card.id != out.id);
        let mut order: Vec<(usize, &Card)> = offered.iter().copied().enumerate().collect();
        order.sort_by_key(|(place, _)| {
            scrambled(scrambled(context.settings().seed ^ selector.rounds as u64) ^ *place as u64)
        });
        let options = order
            .into_iter()
            .filter_map(|(_, card)| swapped(pool, &deck, out, card, swapping.owned_only));
        let (mut decks, mut changes): (Vec<Deck>, Vec<Swap>) = options.take(MAX_TRIED).unzip();
        tried += changes.len() as u32;
        // The deck as it stands runs too, and may win.
        decks.push(deck);
        let best = selector.select_best(&decks, 2 * games)?;
        deck = decks.swap_remove(best);
        if best < changes.len() {
            settled.extend(pool.named(&changes[best].add).map(|card| &card.id));
            swaps.push(changes.swap_remove(best));
        }
    }
    confirm(context, pool, deck, field, swaps, tried)
}

fn confirm(
    context: &Context,
    pool: &Pool,
    deck: Deck,
    field: &[Deck],
    swaps: Vec<Swap>,
    tried: u32,
) -> Result<Suggestion, RunError> {
    let changed = if swaps.is_empty() {
        None
    } else {
        against(pool, &deck, field, context.settings(), &Default::default()).ok()
    };
    let counts = context.runner.run(
        0..(2 * context.settings().games).next_multiple_of(field.len() as u64),
        |unit, counts: &mut Counts| {
            let mut wins = [0; 2];
            for (version, matchups) in std::iter::once(context.pairings).chain(changed.as_deref()).enumerate() {
                let game = context.play(&matchups[unit as usize % field.len()], 0, unit);
                counts.add_game(version, &game);
                wins[version] = game.wins();
            }
            counts.add_sample(0, wins[1] - wins[0]);
        },
    )?;
    let gain = Some(counts.samples(0).difference(1, 1)).filter(|gain| changed.is_some() && gain.ci95[0] > 0.0);
    Ok(Suggestion {
        confirmed: gain.is_some(),
        swaps: gain.map(|_| swaps).unwrap_or_default(),
        gain,
        before: counts.record(0).overall(),
        after: gain.map(|_| counts.record(1).overall()),
        suggested: gain.map(|_| deck),
        tried,
        caveats: context.experiment.caveats(&counts.records),
    })
}
