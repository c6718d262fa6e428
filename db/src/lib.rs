//! Stores Muster's cards, decks, results and saved games in SQLite, and searches the cards.
//!
//! The database is the only record. The search index is built from it, and can always be built again.
//!
//! The items on this page are for callers, and every module is private. Start with these:
//!
//! - [`Store`] opens a data folder. Its methods read and write everything in it, and make and restore [`Backup`]s.
//! - [`Catalog`] holds every game and card at one moment. [`Catalog::search`] answers a [`Request`] with [`Results`].
//! - An [`Edit`] changes cards. It is recorded as a [`Change`], which [`Store::reverse`] undoes and redoes.
//! - [`Error`] says what went wrong, in words that can be shown to a player.
//!
//! # Example
//!
//! ```
//! use muster_card_data::{GameId, packs};
//! use muster_db::{Request, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::open(folder.path())?;
//! let bundled = packs::of(&GameId::horus_heresy()).expect("the game is bundled");
//! store.install_bundled(&[&bundled.pool])?;
//!
//! let catalog = store.catalog()?;
//! let mut request = Request::default();
//! request.query = "rampart veterans type:unit";
//! request.limit = 10;
//! let results = catalog.search(&request)?;
//! assert!(results.cards.iter().any(|card| card.name == "Rampart Veterans"));
//! # Ok::<(), muster_db::Error>(())
//! ```

mod backup;
mod cards;
mod catalog;
mod changes;
mod compat;
mod connection;
mod damage;
mod decks;
mod error;
mod file_monitor;
mod folder;
mod layouts;
mod loading;
mod photographs;
mod repair;
mod restore;
mod results;
mod revisions;
mod saved_games;
mod schema;
mod search;
mod store;
mod verification;

pub use catalog::Catalog;
pub use changes::{Change, ChangeId, Direction, Edit, Listing, Reversal, Undone};
pub use damage::DamagedRecord;
pub use decks::{DeckId, DeckName, StoredDeck};
pub use error::Error;
pub use folder::Backup;
#[doc(hidden)]
pub use photographs::{BatchCard, BatchPhotograph};
pub use repair::Repaired;
pub use results::{Listed, key_of_attachments};
pub use search::{Facet, FacetValue, QueryError, Request, Results};
pub use store::Store;
