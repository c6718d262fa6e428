//! Muster's games, cards and decks, with the deck checker, the ability language and the bundled games.
//!
//! Nothing here touches a file, a database or the network, so it all runs in the browser too.
//!
//! # Example
//!
//! This makes a game from a manifest, gives it a card, and checks a deck against the game's rules.
//!
//! ```
//! use muster_card_data::{Deck, DeckEntry, Game, Pool, Row, check, merge};
//!
//! let manifest = r#"
//!     id = "duel"
//!     name = "Duel"
//!     sections = ["main"]
//!     fields = [{ key = "cost", label = "Cost", kind = "number" }]
//!     rules = [{ id = "copies", max_copies = 3 }]
//! "#;
//! let game = Game::from_manifest(manifest)?.checked()?;
//!
//! // Rows of a card table become cards by being merged with those that are known. Here none are.
//! let cells = [("Name", "Scout"), ("Cost", "2")];
//! let row = Row::read(&game, 1, cells).map_err(|faults| faults.join("; "))?;
//! let cards = merge(&game, &[], &[row]).cards;
//! let pool = Pool::new(game, cards);
//!
//! // A deck's entries are only names until the pool matches them to its cards.
//! let mut deck = Deck::new("Patrol", pool.game().id.clone());
//! deck.add(DeckEntry::named("scout", 4, "main"));
//! pool.resolve(&mut deck);
//!
//! let legality = check(&pool, &deck);
//! assert!(!legality.legal);
//! assert_eq!(legality.violations[0].message, "Scout has 4 copies, and the limit is 3. Remove 1.");
//! # Ok::<(), String>(())
//! ```
//!
//! # What is for callers
//!
//! | To | Use |
//! |---|---|
//! | Describe a game's fields, deck sections and deck rules | [`Game`], [`Field`], [`Rule`] |
//! | Get a bundled game, with its cards and sample decks | [`packs`] |
//! | Turn a card table into cards | [`Row`], [`merge()`], [`merge_tables`] |
//! | Read a card that is typed in shorthand | [`QuickLine`] |
//! | Find cards by id or by name | [`Pool`], [`Card`], [`Printing`] |
//! | Build, price and check a deck | [`Deck`], [`costs`], [`check()`] |
//! | Learn what a Horus Heresy card's text does | [`ability`] |
//! | Compare names as Muster does | [`text`] |
//!
//! Every item in these pages is for callers. Those marked deprecated are kept only so that programs written for
//! release 1 still work. The `language` module, which holds the ability parser, is left out of these pages: it is
//! public only for Muster's own crates, and any release may change it.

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
