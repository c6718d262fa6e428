//! What an ability means. The tree holds no text: keywords and names are numbers given out by a
//! [`Reader`](super::Reader).

mod ability;
mod cards;
mod effect;
mod event;
mod standing;
mod value;

pub use ability::*;
pub use cards::*;
pub use effect::*;
pub use event::*;
pub use standing::*;
pub use value::*;
