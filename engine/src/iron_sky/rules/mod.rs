//! The rules, as a state machine: a [`Game`], the actions that are legal in it, and what each does.

mod board;
mod combat;
mod combat_deck;
mod commands;
mod orders;
mod paying;
mod scoring;
mod showing;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod view;

pub use paying::Payment;
pub use state::{Game, Stage};
pub use view::View;

use super::{
    clash::{Shift, Tactic},
    pieces::{CommandKind, Place, Seat},
    setup::CardNumber,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Command {
        card: CardNumber,
        command_kind: CommandKind,
        target: Target,
        payment: Payment,
    },
    Regroup {
        from: Place,
        to: Place,
        tiles: u8,
        payment: Payment,
    },
    /// One Money or Command Point, to the friend on this continent.
    Give(u8),
    /// A Loan or Guidance token.
    Borrow,
    /// An attack enhancement.
    Enhance(CardNumber, Payment),
    Fight(Source),
    /// Fortifications: the top card instead of the revealed one.
    Redraw,
    Shift(Shift),
    /// In Controlled Combat, where the hand's new card comes from.
    Refill(Source),
    /// In a Change of Strategy, a card of this colour to give up or to take.
    Trade(Tactic),
    Discard(CardNumber),
    /// Decline, or be done.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    None,
    At(Place),
    /// Brings in `added` units at `from`, and then moves. With `to` the same as `from`, it starts a combat there.
    Move {
        added: u8,
        from: Place,
        to: Place,
        tiles: u8,
    },
    /// The second number may be 0.
    Units([(Place, u8); 2]),
    BlackOps(Place),
    /// The two units of a neutral continent.
    Help {
        neutral: u8,
        to: Place,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Top,
    Reserve,
    Hand(u8),
}

impl Game<'_> {
    /// The player who must decide, until the game is over.
    pub fn to_act(&self) -> Option<Seat> {
        match self.stage {
            Stage::Over => None,
            Stage::Pick(role) | Stage::Refill(role) => Some(self.fight.seats[role]),
            Stage::Fortify => Some(self.fight.seats[1]),
            _ => Some(self.active),
        }
    }

    pub fn list_actions(&self, actions: &mut Vec<Action>) {
        actions.clear();
        match self.stage {
            Stage::Command => {
                self.list_commands(actions);
                self.list_orders(actions);
                actions.push(Action::Pass);
            }
            Stage::Discard => actions.extend(self.distinct_hand().map(Action::Discard).chain([Action::Pass])),
            Stage::GiveUp | Stage::TakeIn => self.list_trades(actions),
            Stage::Over => {}
            _ => self.list_combat_actions(actions),
        }
    }

    /// `action` must be among those listed.
    pub fn apply(&mut self, action: Action) {
        match (self.stage, action) {
            (
                Stage::Command,
                Action::Command {
                    card,
                    command_kind,
                    target,
                    payment,
                },
            ) => self.command(card, command_kind, target, payment),
            (Stage::Command, Action::Pass) => self.finish_commands(),
            (Stage::Command, order) => self.order(order),
            (Stage::Discard, action) => self.end_phase(action),
            (Stage::GiveUp | Stage::TakeIn, action) => self.trade(action),
            (_, action) => self.take_combat_action(action),
        }
    }
}
