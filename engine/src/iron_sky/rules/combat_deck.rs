//! A player's Combat cards, and changing them: by running out, or by a Change of Strategy.

use super::{Action, Source, state::*};
use crate::{
    iron_sky::{
        OptionalRule, Tactic,
        clash::CombatCard,
        pieces::{Faction, Seat},
        setup::{COMBAT_DECK, CardNumber},
    },
    run::Random,
};
use muster_card_data::text::counted;
use rand::seq::SliceRandom;

const MAX_TRADED: usize = 5;

#[derive(Clone, Debug, Default)]
pub(super) struct CombatDeck {
    /// The top card last.
    pub deck: Vec<CardNumber>,
    pub reserve: Option<CardNumber>,
    /// Only in Controlled Combat.
    pub hand: Vec<CardNumber>,
    pub used: Vec<CardNumber>,
}

impl CombatDeck {
    pub fn new(mut deck: Vec<CardNumber>, with_hand: bool, random: &mut Random) -> Self {
        deck.shuffle(random);
        let hand = if with_hand {
            deck.split_off(deck.len() - 2)
        } else {
            Vec::new()
        };
        Self {
            reserve: deck.pop(),
            deck,
            hand,
            used: Vec::new(),
        }
    }

    pub fn all(&self) -> Vec<CardNumber> {
        [&self.deck[..], self.reserve.as_slice(), &self.hand, &self.used].concat()
    }

    pub fn peek(&self, source: Source) -> Option<CardNumber> {
        match source {
            Source::Top => self.deck.last().copied(),
            Source::Reserve => self.reserve,
            Source::Hand(place) => self.hand.get(usize::from(place)).copied(),
        }
    }

    pub fn take(&mut self, source: Source) -> Option<CardNumber> {
        match source {
            Source::Top => self.deck.pop(),
            Source::Reserve => self.reserve.take(),
            Source::Hand(place) => Some(self.hand.remove(place.into())),
        }
    }
}

impl<'s> Game<'s> {
    pub(super) fn combat_card(&self, faction: Faction, card: CardNumber) -> &'s CombatCard {
        &self.setup.team(faction).combat[usize::from(card)]
    }

    /// After a combat: a new Reserve, and a new deck once one card at most is left on the table.
    pub(super) fn refill_combat_cards(&mut self, seat: Seat) {
        let own = &mut self.players[seat.index()].combat;
        let bank = &mut self.banks[seat.faction as usize];
        own.reserve = own.reserve.or_else(|| own.deck.pop());
        if own.deck.is_empty() {
            let hand = std::mem::take(&mut own.hand);
            let old = own.all();
            *own = CombatDeck {
                hand,
                ..CombatDeck::new(bank.split_off(bank.len() - COMBAT_DECK), false, &mut self.random)
            };
            bank.extend(old);
            bank.shuffle(&mut self.random);
            self.log_for_seat(seat, |_| "draws a new Combat deck from the bank".to_owned());
        }
    }

    pub(super) fn begin_change_of_strategy(&mut self) {
        let own = &mut self.players[self.active.index()].combat;
        *own = CombatDeck {
            deck: own.all(),
            ..CombatDeck::default()
        };
        own.deck.shuffle(&mut self.random);
        self.stage = Stage::GiveUp;
    }

    /// The cards that a trade picks from, all face down.
    fn tradable(&self) -> &[CardNumber] {
        if self.stage == Stage::GiveUp {
            &self.player(self.active).combat.deck
        } else {
            &self.banks[self.active.faction as usize]
        }
    }

    fn last_of(&self, tactic: Tactic) -> Option<usize> {
        self.tradable()
            .iter()
            .rposition(|&card| self.combat_card(self.active.faction, card).tactic == tactic)
    }

    pub(super) fn list_trades(&self, actions: &mut Vec<Action>) {
        actions.extend(
            Tactic::ALL
                .into_iter()
                .filter(|&tactic| self.last_of(tactic).is_some())
                .map(Action::Trade),
        );
        if self.stage == Stage::GiveUp {
            actions.push(Action::Pass);
        }
    }

    pub(super) fn trade(&mut self, action: Action) {
        let seat = self.active;
        let with_hand = self.has(OptionalRule::ControlledCombat);
        let place = if let Action::Trade(tactic) = action {
            self.last_of(tactic)
        } else {
            None
        };
        let own = &mut self.players[seat.index()].combat;
        let bank = &mut self.banks[seat.faction as usize];
        match (self.stage, place) {
            (Stage::GiveUp, Some(place)) => self.aside.0.push(own.deck.remove(place)),
            (_, Some(place)) => {
                own.deck.push(bank.remove(place));
                self.aside.1 += 1;
            }
            _ => {}
        }
        if place.is_none() || self.aside.0.len() == MAX_TRADED {
            self.stage = Stage::TakeIn;
        }
        if self.stage == Stage::TakeIn && self.aside.1 == self.aside.0.len() {
            let (old, traded) = std::mem::take(&mut self.aside);
            *own = CombatDeck::new(own.all(), with_hand, &mut self.random);
            bank.extend(old);
            bank.shuffle(&mut self.random);
            self.log_for_seat(seat, |_| {
                format!(
                    "shuffles the Combat deck, having traded {}",
                    counted(traded as u64, "card")
                )
            });
            self.stage = Stage::Command;
        }
    }
}
