//! Looks for one swap that answers a finding, and keeps it only if fresh games bear out its gain.

use super::evidence::Found;
use crate::{
    RunError,
    horus_heresy::studies::{
        swaps::{replacements, swapped, worth_by_numbers},
        trials::Trials,
    },
    lab::{Remedy, Swap, Swapping},
};
use muster_card_data::{Card, Deck};

/// The most cards that are tried in place of one.
const MAX_TRIED: usize = 9;

pub struct Remedies<'a> {
    trials: Trials<'a>,
    deck: &'a Deck,
    swapping: &'a Swapping,
    /// The biggest numbers first.
    replacements: Vec<&'a Card>,
    /// The cards that earlier swaps take out or put in. No two swaps share a card, so each can be made by itself.
    used: Vec<String>,
}

impl<'a> Remedies<'a> {
    pub fn new(trials: Trials<'a>, deck: &'a Deck, swapping: &'a Swapping) -> Self {
        let mut replacements = replacements(&trials.context.experiment.pool, swapping);
        replacements.sort_by(|one, other| worth_by_numbers(other).total_cmp(&worth_by_numbers(one)));
        Self {
            trials,
            deck,
            swapping,
            replacements,
            used: swapping.locked.clone(),
        }
    }

    /// Plays about `games` games.
    pub fn find(&mut self, found: &Found, games: u64) -> Result<Option<Remedy>, RunError> {
        let context = self.trials.context;
        let is_free = |card: &&&Card| !self.used.contains(&card.name);
        let Some(&out) = found.cards.iter().find(is_free) else {
            return Ok(None);
        };
        let helps = |card: &&&Card| card.id != out.id && found.wanted.is_none_or(|number| number(card) > number(out));
        let swap_for = |card: &&Card| swapped(&context.experiment.pool, self.deck, out, card, self.swapping.owned_only);
        let candidates = self
            .replacements
            .iter()
            .filter(is_free)
            .filter(helps)
            .filter_map(swap_for);
        let (mut decks, mut swaps): (Vec<Deck>, Vec<Swap>) = candidates.take(MAX_TRIED).unzip();
        if decks.is_empty() {
            return Ok(None);
        }
        let best = self.trials.rank_within(&decks, games / 3)?[0];
        let list = decks.swap_remove(best);
        let swap = swaps.swap_remove(best);
        let counts = self
            .trials
            .play_unused_seeds(&[self.deck, &list], context.settings().agents(), games / 3 + 1)?;
        let gain = counts.samples(1).difference(1, 1);
        if gain.ci95[0] <= 0.0 {
            return Ok(None);
        }
        self.used.extend([swap.remove.clone(), swap.add.clone()]);
        Ok(Some(Remedy { swap, gain, list }))
    }
}
