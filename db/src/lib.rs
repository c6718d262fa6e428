//! SQLite holds the truth; the search index is made from it. Nothing here knows a game's rules or a file format.

mod backup;
mod cards;
mod catalog;
mod changes;
mod compat;
mod connection;
mod damage;
mod decks;
mod error;
mod folder;
mod loading;
mod proof;
mod repair;
mod restore;
mod results;
mod revisions;
mod saved_games;
mod schema;
mod search;
mod store;
mod watch;

pub use catalog::Catalog;
pub use changes::{Change, ChangeId, Direction, Edit, Listing, Reversal, Undone};
pub use damage::DamagedRecord;
pub use decks::{DeckId, DeckName, StoredDeck};
pub use error::Error;
pub use folder::Backup;
pub use repair::Repaired;
pub use results::Listed;
pub use search::{Facet, FacetValue, QueryError, Request, Results};
pub use store::Store;
