//! The names that release 1 offered and that have since moved or changed. Nothing in Muster uses them.

#![allow(deprecated)]

/// Is re-exported by [`crate::lab`].
pub mod lab {
    pub use crate::iron_sky::{IronSkyReport as Invasion, Round};
}

/// Is re-exported by [`crate::horus_heresy`].
pub mod horus_heresy {
    pub use crate::{
        lab::{IgnoredAbility, Limits, Simulation},
        log,
    };

    /// The earlier name of [`crate::table`].
    pub mod sitting {
        pub use crate::table::{Board, Choice, Front, Mark, Prompt, Side, Token};
        #[cfg(feature = "rules")]
        pub use crate::{compat::two_seats::Sitting, table::TableError as SittingError};
    }
}

#[cfg(feature = "rules")]
mod two_seats {
    use crate::{
        Unplayable,
        lab::{Plan, Sought},
        table::{Board, GameRecord, TableError},
    };
    use muster_card_data::GameId;
    use serde::{Deserialize, Serialize};

    /// A [`GameRecord`] with two seats.
    #[deprecated(note = "use `table::GameRecord`")]
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Sitting(GameRecord);

    impl Sitting {
        pub fn new(plan: Plan, people: [bool; 2]) -> Result<Self, Unplayable> {
            GameRecord::new(plan, &people).map(Self)
        }

        pub fn steps(&self) -> usize {
            self.0.steps()
        }

        pub fn people(&self) -> [bool; 2] {
            [0, 1].map(|seat| self.0.people().get(seat) == Some(&true))
        }

        pub fn is_playable(&self) -> bool {
            self.0.is_playable()
        }

        pub fn choose(&mut self, choice: usize) -> Result<(), TableError> {
            self.0.choose(choice)
        }

        pub fn undo(&mut self) -> Result<(), TableError> {
            self.0.undo()
        }

        pub fn hint(&self) -> Result<usize, TableError> {
            self.0.hint()
        }

        pub fn taken_over(&self, step: usize, people: [bool; 2]) -> Result<Self, TableError> {
            self.0.taken_over(step, &people).map(Self)
        }

        pub fn board(&self, open: bool) -> Result<Board, TableError> {
            self.0.board(open)
        }

        pub fn review(&self, step: usize) -> Result<Board, TableError> {
            self.0.review(step)
        }
    }

    impl Plan {
        #[deprecated(note = "use `Plan::replay_game`")]
        pub fn replay(&self, pairing: usize, sought: Sought) -> Result<(Sitting, u64), Unplayable> {
            let (record, number) = self.replay_game(pairing, sought)?;
            Ok((Sitting(record), number))
        }

        #[deprecated(note = "use `Plan::features`")]
        pub fn is_of_iron_sky(&self) -> bool {
            self.game().id == GameId::iron_sky()
        }
    }
}
