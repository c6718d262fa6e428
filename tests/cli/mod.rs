//! Tests of the commands, flags, JSON keys and exit statuses that scripts rely on.

mod advice;
mod cards;
mod collection;
mod decks;
mod games;
mod history;
mod iron_sky;
mod lab;
mod logs;
mod maps;
mod odds;
mod output;
mod reading;
pub mod referee;
mod search;
mod testing;
mod variable_stats;
