//! Pieces that several pages use.

mod browser;
mod card_face;
mod chart;
mod feedback;
mod forms;

pub use browser::{chosen_files, pause};
pub use card_face::{CardFace, Die, Emblem};
pub use chart::{Chart, IntervalBar};
pub use feedback::{Alert, Loaded, Misreading, Notes};
pub use forms::{Choice, PracticeSwitch, game_options};
