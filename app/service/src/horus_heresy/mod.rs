//! What only Horus Heresy has: quick entry, the reading of its card text, and setting up its games and battles.

pub(crate) mod battles;
pub(crate) mod glossary;
mod lobby;
mod quick;
pub(crate) mod reading;
mod rewording;
mod worklist;
