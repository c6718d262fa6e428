//! What a game, a card and a deck are; the deck checker; the ability language; the bundled games.
//!
//! Nothing here touches a file, a database or the network, so it all runs in the browser too.

pub mod ability;
mod card;
mod check;
mod compat;
mod conventions;
pub mod costs;
mod deck;
mod edit;
mod game;
#[doc(hidden)]
pub mod language;
mod merge;
mod octgn;
pub mod packs;
mod pool;
mod practice;
mod printed_stat;
mod printing;
mod provenance;
mod quick;
mod row;
pub mod text;
mod versions;

pub use card::{Card, CardId, ScanId, Value};
pub use check::{Demand, Legality, Rule, Violation, check};
#[doc(hidden)]
pub use conventions::Conventions;
pub use deck::{Deck, DeckEntry};
pub use edit::Cells;
pub use game::{Field, FieldKind, Game, GameId, Term};
pub use merge::{
    Difference, MergeOptions, Merged, Outcome, OwnedCounts, Problem, RowOutcome, merge, merge_tables, merge_with,
};
pub use octgn::OctgnGame;
pub use pool::Pool;
pub use printed_stat::PrintedStat;
pub use printing::{Printing, PrintingId, derived_guid, is_derived_id};
pub use provenance::Provenance;
pub use quick::QuickLine;
pub use row::Row;
pub use versions::LineChange;

/// Declares a string that cannot be mixed up with other strings.
macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(compact_str::CompactString);

        impl $name {
            pub fn new(id: impl Into<String>) -> Self {
                Self(id.into().as_str().into())
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
use id_type;
