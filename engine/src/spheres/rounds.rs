//! The course of a game: its rounds, their turn decks and orders of placing, and how it ends.

use super::{
    chart::{BONUS_ROUND_UNITS, Totals, Verdict, leaders},
    setup::{FactionId, PerFaction, Setup, colours_in_words},
};
use crate::{
    Level,
    log::{Entry, EventLog, Seat},
    rules::Ending,
    run::Random,
};
use rand::seq::SliceRandom;
use std::cmp::Reverse;

/// After so many bonus rounds the optional tiebreaker applies, and a game that is still tied is a draw.
const MAX_BONUS_ROUNDS: u8 = 20;

#[derive(Clone, Debug, Default)]
pub struct Rounds {
    /// From 1. It is 0 while the start locations are chosen.
    pub number: u8,
    /// The top card last.
    pub turn_deck: Vec<FactionId>,
    /// Who places units in this round and how many, in order.
    pub placings: PerFaction<(FactionId, u32)>,
    /// The factions that were tied for first place when the last round ended.
    tied: PerFaction<FactionId>,
    /// The players have taken up the optional tiebreaker during the game.
    pub is_tiebreaker_agreed: bool,
    pub ending: Option<Ending>,
}

impl Rounds {
    /// Forms the turn deck, and works out who places what.
    pub fn begin_next(&mut self, setup: &Setup, totals: &[Totals], random: &mut Random, log: Option<&EventLog>) {
        self.number += 1;
        let is_first = self.number == 1;
        let totals_of = |faction: FactionId| totals[usize::from(faction)];
        self.turn_deck.clear();
        for faction in setup.factions() {
            let cards = totals_of(faction).turn_cards(is_first);
            self.turn_deck.extend(std::iter::repeat_n(faction, cards as usize));
        }
        self.turn_deck.shuffle(random);
        self.placings.clear();
        if !is_first {
            for faction in setup.factions() {
                let bonus = if self.tied.contains(&faction) {
                    BONUS_ROUND_UNITS
                } else {
                    0
                };
                self.placings
                    .push((faction, totals_of(faction).units(&setup.production_steps) + bonus));
            }
        }
        // Factions that tie in every part of the chart roll for it, which is the same as shuffling them.
        self.placings.shuffle(random);
        self.placings
            .sort_by_key(|&(faction, _)| Reverse(totals_of(faction).placing_rank()));
        if let Some(log) = log {
            log.tell(Level::Turn, None, self.title(setup));
        }
    }

    pub fn title(&self, setup: &Setup) -> String {
        match self.number.checked_sub(setup.rounds()) {
            Some(bonus @ 1..) => format!("Bonus round {bonus}"),
            _ => format!("Round {} of {}", self.number, setup.rounds()),
        }
    }

    pub fn uses_tiebreaker(&self, setup: &Setup) -> bool {
        setup.has_optional_tiebreaker || self.is_tiebreaker_agreed
    }

    /// Sets [`Self::ending`] if the game is over.
    pub fn end(&mut self, setup: &Setup, totals: &[Totals], log: Option<&EventLog>) {
        if self.number < setup.rounds() {
            return;
        }
        let is_last = self.number == setup.rounds() + MAX_BONUS_ROUNDS;
        let (factions, verdict) = leading(setup, totals, self.uses_tiebreaker(setup) || is_last);
        if let Some(log) = log {
            log.tell(Level::Detail, None, verdict_in_words(&factions, verdict));
        }
        if verdict == Verdict::BonusRound && !is_last {
            self.tied = leading(setup, totals, false).0;
            return;
        }
        let winner: Option<Seat> = match verdict {
            Verdict::BonusRound => None,
            _ => Some(setup.seat_of(factions[0])),
        };
        self.ending = Some(Ending {
            winner,
            turn: self.number,
            ..Ending::default()
        });
        if let Some(log) = log {
            log.push(Entry::End { winner });
        }
    }
}

/// The factions that would come first if the game ended now.
pub fn leading(setup: &Setup, totals: &[Totals], has_optional_tiebreaker: bool) -> (PerFaction<FactionId>, Verdict) {
    let seat = |faction: usize| setup.seat_of(faction as FactionId);
    let (factions, verdict) = leaders(totals, |one, other| seat(one) == seat(other), has_optional_tiebreaker);
    (
        factions.into_iter().map(|faction| faction as FactionId).collect(),
        verdict,
    )
}

pub fn verdict_in_words(factions: &[FactionId], verdict: Verdict) -> String {
    let reason = match verdict {
        Verdict::Spheres => "has the most spheres",
        Verdict::Capitals => "is tied on spheres, and has the most capitals",
        Verdict::StartLocations => "is tied on spheres and capitals, and has the most start locations",
        Verdict::Production => "breaks the tie with the most production",
        Verdict::Oil => "breaks the tie with the most oil fields",
        Verdict::OneOwner => "are tied for first place, and have the same owner",
        Verdict::BonusRound => "are tied for first place",
    };
    format!("{} {reason}.", colours_in_words(factions.iter().copied()))
}
