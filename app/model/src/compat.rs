//! The names that release 1 offered and that have since changed. Nothing in Muster uses them.

use crate::lab::LabChoices;
use muster_card_data::GameId;
use muster_engine::Features;

/// The earlier name of [`crate::printouts`].
pub mod paper {
    pub use crate::printouts::*;
}

#[deprecated(note = "use `muster_engine::Features`")]
pub fn has_simulator(game: &GameId) -> bool {
    Features::of(game).has_simulator()
}

impl LabChoices {
    #[deprecated(note = "use `muster_engine::Features`")]
    pub fn offers(&self, kind: &str) -> bool {
        self.players.is_none() || !matches!(kind, "impact" | "suggest" | "matrix")
    }
}
