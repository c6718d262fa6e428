//! The features that only Horus Heresy has: quick entry of cards, explaining card text, and setting up games and
//! battles.

pub(crate) mod battles;
pub(crate) mod glossary;
pub(crate) mod lesson;
mod lobby;
mod quick;
pub(crate) mod reading;
mod rewording;
mod worklist;
