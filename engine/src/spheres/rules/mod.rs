//! The rules, as a state machine: a [`Game`], the actions that are legal in it, and what each does.

mod combat;
mod mobilisation;
mod start;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod view;

pub use combat::{ATTACKER, Combat, DEFENDER};
pub use state::{Game, Stage};
pub use view::View;

use super::world::Special;
use crate::{log::Seat, map_game::SpaceId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// One of the two start locations that were drawn.
    Keep(SpaceId),
    Place {
        at: SpaceId,
        units: u16,
    },
    /// Into a friendly faction's space, this annexes it.
    Move {
        from: SpaceId,
        to: SpaceId,
        units: u16,
    },
    /// Begins a battle, or fights another round of it, with so many units committed.
    Attack {
        from: SpaceId,
        to: SpaceId,
        units: u16,
    },
    /// The units that move into a conquered space.
    Occupy(u16),
    Play(Special),
    /// For a unit in a mobilisation, or for a special die in a combat.
    Discard(Special),
    /// Decline, or be done.
    Pass,
}

impl Game<'_> {
    /// The seat that must decide, in a game that is not over.
    pub fn to_act(&self) -> Seat {
        match self.stage {
            Stage::CombatCards => self.setup.seat_of(self.combat.faction_to_play()),
            _ => self.setup.seat_of(self.active),
        }
    }

    pub fn list_actions(&self, actions: &mut Vec<Action>) {
        actions.clear();
        match self.stage {
            Stage::Start => actions.extend(self.drawn_starts().map(Action::Keep)),
            Stage::Place { left } => self.list_placings(left, actions),
            Stage::Act | Stage::SeaBonus(_) | Stage::AfterAction => self.list_turn_actions(actions),
            Stage::CombatCards | Stage::NextRound | Stage::Occupy { .. } => self.list_combat_actions(actions),
            Stage::Over => {}
        }
    }

    /// `action` must be among those listed.
    pub fn apply(&mut self, action: Action) {
        match (self.stage, action) {
            (_, Action::Keep(start)) => self.keep(start),
            (Stage::Place { left }, action) => self.mobilise(left, action),
            (Stage::Act | Stage::SeaBonus(_) | Stage::AfterAction, action) => self.take_turn_action(action),
            (_, action) => self.take_combat_action(action),
        }
    }
}
