//! Records that SQLite can read but Muster cannot. Each is left out and named, and stops nothing else.

use muster_card_data::{CardId, GameId};

/// A stored record that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DamagedRecord {
    /// A game's manifest.
    Game(GameId),
    Card(GameId, CardId),
}
