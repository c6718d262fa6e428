//! The commands, flags, JSON keys and exit statuses that scripts rely on.

mod cards;
mod decks;
mod search;
mod testing;
