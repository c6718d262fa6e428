//! Playing at the table, sector battles, and replays.

mod felt;
mod lobby;
mod panel;
mod replay;
mod table;

pub use lobby::{BattlePage, LastBattle, LobbyPage};
pub use replay::ReplayPage;
pub use table::TablePage;

fn table_of(id: u32) -> String {
    format!("/play/{id}")
}
