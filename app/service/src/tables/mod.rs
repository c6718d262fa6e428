//! Tables as the pages and the seat routes use them: opening one, what each seat is shown, and its moves.
//!
//! Every request comes from the owner of this Muster or from the holder of a seat's link, as an [`Access`]. That alone
//! decides whose cards are shown and whose moves are taken.

mod choices;
mod dealing;
mod handles;
mod moving;
mod on_map;
mod opening;
pub(crate) mod saved;
mod seats;
mod viewing;

pub use crate::horus_heresy::{glossary::TABLE_TERMS, lesson::Coaching};
pub use choices::ListedChoice;
pub(crate) use dealing::sample_decks;
pub use moving::{Preferences, TableMove};
pub use on_map::{MapMove, MapTable, NewMapSeat, NewMapTable, SeatsDeck};
pub use opening::{NewSeat, NewTable, Sitter};
pub use saved::Pace;
pub use seats::{Access, SeatLink};
pub use viewing::{Company, Looking, RuledScene, Scene, TableView, WaitingScene};
