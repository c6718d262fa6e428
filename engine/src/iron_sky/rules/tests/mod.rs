//! Expected values are the rulebook's. The boards and prices are the bundled ones.

mod combats;
mod commands;
mod random_play;
mod scene;
mod scoring;
mod specials;
mod turns;
