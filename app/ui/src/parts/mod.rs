//! Pieces that several pages use.

mod answers;
mod browser;
mod caller;
mod card_face;
mod chart;
mod confirmation;
mod feedback;
mod forms;
mod jobs;
mod memory;
mod menu;
mod notices;
mod presses;
mod reading;
mod rewording;
mod suggest;
mod undo;

pub use answers::{Latest, Loaded, Pending, latest, reload_on_change};
pub use browser::{
    chosen_files, copy_text, focus_is_in, focus_on_key, on_drop, on_window, pause, plain_key, post, reveal,
    scroll_into_view, target_within,
};
pub use caller::{Caller, Changes};
pub use card_face::{CardFace, Die, Emblem, Source, highlighted};
pub use chart::{Chart, Gauge};
pub use confirmation::{ConfirmButton, Confirmation, ConfirmationDialog, Question};
pub use feedback::{Alert, Notes, QueryFault};
pub use forms::{
    Choice, LiveInput, PlanetAndRole, PracticeSwitch, TextField, checkboxes, game_options, number_field, pairs,
};
pub use jobs::follow;
pub use memory::{forget, forget_forms, install_memory_listeners, recall, remember, remembered, store};
pub use menu::Menu;
pub use notices::{NoticeBar, Notices, Pinned};
pub use presses::ignore_repeated_presses;
pub use reading::{AbilityField, Explanation, LiveReading};
pub use rewording::Reworder;
pub use suggest::Suggest;
pub use undo::UndoButton;
