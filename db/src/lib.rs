//! SQLite holds the truth; the search index is made from it. Nothing here knows a game's rules or a file format.

mod cards;
mod catalog;
mod changes;
mod decks;
mod results;
mod schema;
mod search;
mod sittings;
mod store;

pub use catalog::Catalog;
pub use changes::{Change, ChangeId, Edit, Undone};
pub use decks::{DeckId, StoredDeck};
pub use results::Listed;
pub use search::{Facet, FacetValue, QueryError, Request, Results};
pub use store::{Error, Store};
