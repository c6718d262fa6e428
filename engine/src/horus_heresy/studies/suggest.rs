//! Searches for swaps that make a deck win more. For each swap it selects first the card to take out, and then the card
//! to put in. A selection favours lucky candidates, so the final deck is played again on unused seeds, and only that
//! result is reported.

use super::{
    Context,
    impact::{distinct_cards, without},
    second_opinion,
    swaps::{replacements, swapped},
    trials::Trials,
};
use crate::{
    RunError, Unplayable,
    lab::{Suggestion, Swap, Swapping},
    run::scrambled,
};
use muster_card_data::{Card, CardId, Deck, Pool};

const MAX_SWAPS: u32 = 15;
/// The most cards that a swap tries putting in. If there are more, the seed picks which.
const MAX_TRIED: usize = 240;
/// The stronger agent plays one game with each version for this many of a round.
const GAMES_FOR_EACH_SLOW_ONE: u64 = 40;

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

pub(super) fn run(
    context: &Context,
    original: &Deck,
    field: &[Deck],
    swapping: &Swapping,
) -> Result<Suggestion, RunError> {
    let pool = &context.experiment.pool;
    let games = context.settings().games;
    context.runner.expect(games * (11 * u64::from(swapping.swaps) + 4));
    let mut offered = replacements(pool, swapping);
    let mut settled: Vec<&CardId> = swapping
        .locked
        .iter()
        .flat_map(|name| pool.named(name))
        .map(|card| &card.id)
        .collect();
    let mut trials = Trials::new(context, field);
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
        let thinned: Vec<Deck> = loose.iter().map(|card| without(&deck, &card.id)).collect();
        let out = loose[trials.rank(&thinned, games)?[0]];
        settled.push(&out.id);
        offered.retain(|card| card.id != out.id);
        let salt = trials.next_seed();
        let mut order: Vec<(usize, &Card)> = offered.iter().copied().enumerate().collect();
        order.sort_by_key(|(place, _)| scrambled(salt ^ *place as u64));
        let options = order
            .into_iter()
            .filter_map(|(_, card)| swapped(pool, &deck, out, card, swapping.owned_only));
        let (mut decks, mut changes): (Vec<Deck>, Vec<Swap>) = options.take(MAX_TRIED).unzip();
        tried += changes.len() as u32;
        // The deck as it stands runs too, and may win.
        decks.push(deck);
        let best = trials.rank(&decks, 2 * games)?[0];
        deck = decks.swap_remove(best);
        if best < changes.len() {
            settled.extend(pool.named(&changes[best].add).map(|card| &card.id));
            swaps.push(changes.swap_remove(best));
        }
    }

    let versions = if swaps.is_empty() {
        vec![original]
    } else {
        vec![original, &deck]
    };
    let counts = trials.play_unused_seeds(&versions, context.settings().agents(), 2 * games)?;
    let mut suggestion = Suggestion {
        confirmed: false,
        swaps: Vec::new(),
        gain: None,
        before: counts.record(0).overall(),
        after: None,
        suggested: None,
        tried,
        second_opinion: None,
        caveats: context.experiment.caveats(&counts.records),
    };
    let gain = counts.samples(1).difference(1, 1);
    if !swaps.is_empty() && gain.ci95[0] > 0.0 {
        suggestion.second_opinion =
            second_opinion::on_gain(&trials, [original, &deck], gain, games / GAMES_FOR_EACH_SLOW_ONE)?;
        suggestion.confirmed = true;
        suggestion.swaps = swaps;
        suggestion.gain = Some(gain);
        suggestion.after = Some(counts.record(1).overall());
        suggestion.suggested = Some(deck);
    }
    Ok(suggestion)
}
