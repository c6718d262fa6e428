//! Playing at the table, sector battles, and replays.

mod board;
mod lobby;
mod panel;
mod replay;
mod table;

pub use lobby::{BattlePage, LobbyPage};
pub use replay::ReplayPage;
pub use table::TablePage;

use crate::calls::{self, Answer, ask};
use muster_model::table::Tabletop;

async fn fetch_tabletop(id: u32, step: Option<usize>, is_open: bool) -> Answer<Tabletop> {
    ask(calls::tabletop(id, step, is_open, Some(panel::LOG_LINES))).await
}

fn table_address(id: u32) -> String {
    format!("/play/{id}")
}
