//! Studies of decks, such as a win rate or a comparison of two versions.
//!
//! A [`Study`] says what is to be found out. A [`Plan`] adds the settings and the cards, so it needs no database. An
//! [`Experiment`] is a plan that has been checked and can be run, and its result is [`Findings`]. The games of a plan are
//! numbered, and what they count can be added up in any order, so any number of threads or machines gives the same result.

mod advice;
mod caveats;
#[cfg(feature = "rules")]
mod compare;
#[cfg(feature = "rules")]
mod counts;
#[cfg(feature = "rules")]
mod experiment;
#[cfg(feature = "rules")]
mod field;
mod findings;
#[cfg(feature = "rules")]
mod logging;
#[cfg(feature = "rules")]
pub(crate) mod plan;
#[cfg(feature = "rules")]
#[doc(hidden)]
pub mod questions;
#[cfg(feature = "rules")]
mod reading;
#[cfg(feature = "rules")]
mod rotation;
#[cfg(feature = "rules")]
pub(crate) mod seating;
#[cfg(feature = "rules")]
mod series;
#[cfg(feature = "rules")]
pub(crate) mod studies;
mod study;

pub use crate::compat::lab::*;
pub use advice::*;
pub use caveats::{Caveats, IgnoredAbility, Limits};
pub use findings::*;
pub use study::{Building, Settings, Sought, Study, StudyKind, Swapping};

#[cfg(feature = "rules")]
pub use {counts::Counts, experiment::Experiment, plan::Plan, rotation::whole_weights};
#[cfg(feature = "rules")]
pub(crate) use {
    reading::{AbilityRef, Reading},
    rotation::Rotation,
    seating::{Opponent, Seating},
    studies::{RunContext, Studies},
};
