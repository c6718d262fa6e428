//! Pieces that several pages use.

mod actions;
mod browser;
mod card_face;
mod chart;
mod feedback;
mod forms;
mod jobs;
mod suggest;

pub use actions::{ConfirmButton, Errand, Menu, UndoButton};
pub use browser::{chosen_files, dropped, focus_on_key, latest, on_window, pause, plain_key, send_file};
pub use card_face::{CardFace, Die, Emblem, Source, highlighted};
pub use chart::{Chart, Gauge};
pub use feedback::{Alert, Explanation, Loaded, Notes, QueryFault};
pub use forms::{Choice, LiveInput, PlanetAndRole, PracticeSwitch, TextField, game_options, pairs, ticks};
pub use jobs::follow;
pub use suggest::{AbilityField, Suggest};
