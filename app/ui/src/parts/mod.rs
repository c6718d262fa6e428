//! Pieces that several pages use.

mod actions;
mod browser;
mod card_face;
mod chart;
mod feedback;
mod forms;
mod suggest;

pub use actions::{ConfirmButton, Errand, UndoButton};
pub use browser::{chosen_files, latest, pause};
pub use card_face::{CardFace, Die, Emblem, Source};
pub use chart::{Chart, IntervalBar};
pub use feedback::{Alert, Explanation, Loaded, Notes};
pub use forms::{Choice, PracticeSwitch, TextField, game_options};
pub use suggest::{AbilityField, Suggest};
