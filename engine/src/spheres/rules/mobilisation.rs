//! The mobilisation phase, in which the factions place their new units.

use super::{Action, state::*};
use crate::{map_game::SpaceId, spheres::world::Special};
use muster_card_data::text::counted;

const DRAFT_UNITS: u16 = 2;

impl Game<'_> {
    pub(super) fn begin_round(&mut self) {
        let totals = self.totals();
        self.rounds.begin_next(self.setup, &totals, &mut self.random, self.log);
        self.placings_begun = 0;
        self.begin_placing();
    }

    /// Goes on to the next faction that has units and somewhere to put them, or else to the turn phase.
    fn begin_placing(&mut self) {
        while let Some(&(faction, units)) = self.rounds.placings.get(self.placings_begun) {
            self.placings_begun += 1;
            self.active = faction;
            if units > 0 && self.own_territories().next().is_some() {
                self.stage = Stage::Place { left: units as u16 };
                return;
            }
        }
        self.begin_turn();
    }

    fn own_territories(&self) -> impl Iterator<Item = SpaceId> {
        self.spaces_of(self.active).filter(|&space| !self.is_sea(space))
    }

    pub(super) fn list_placings(&self, left: u16, actions: &mut Vec<Action>) {
        for at in self.own_territories() {
            actions.extend((1..=left).rev().map(|units| Action::Place { at, units }));
        }
        for card in self.distinct_hand(self.active) {
            if card == Special::Draft {
                actions.push(Action::Play(card));
            }
            actions.push(Action::Discard(card));
        }
    }

    pub(super) fn mobilise(&mut self, mut left: u16, action: Action) {
        let faction = self.active;
        match action {
            Action::Place { at, units } => {
                self.set_army(at, faction, self.units_at(at) + units);
                self.tell(faction, |setup| {
                    format!("places {} in {}", counted(units, "unit"), setup.name_of(at))
                });
                left -= units;
            }
            Action::Play(card) => {
                self.discard_special(faction, card);
                self.tell(faction, |_| format!("plays {card}, for {DRAFT_UNITS} more units"));
                left += DRAFT_UNITS;
            }
            Action::Discard(card) => {
                self.discard_special(faction, card);
                self.tell(faction, |_| format!("discards {card}, for 1 more unit"));
                left += 1;
            }
            _ => {}
        }
        if left > 0 {
            self.stage = Stage::Place { left };
        } else {
            self.begin_placing();
        }
    }
}
