//! Pieces that several pages use.

mod actions;
mod browser;
mod card_face;
mod chart;
mod feedback;
mod forms;
mod jobs;
mod reading;
mod rewording;
mod suggest;

pub use actions::{ConfirmButton, Errand, Menu, UndoButton, is_repeat};
pub use browser::{chosen_files, dropped, focus_on_key, latest, on_window, pause, plain_key, send_file};
pub use card_face::{CardFace, Die, Emblem, Source, highlighted};
pub use chart::{Chart, Gauge};
pub use feedback::{Alert, Loaded, Notes, QueryFault};
pub use forms::{Choice, LiveInput, PlanetAndRole, PracticeSwitch, TextField, game_options, pairs, ticks};
pub use jobs::follow;
pub use reading::{AbilityField, Explanation, LiveReading};
pub use rewording::Reworder;
pub use suggest::Suggest;
