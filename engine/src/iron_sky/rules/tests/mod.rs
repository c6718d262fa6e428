//! Expected values are the rulebook's. The boards and prices are the bundled ones, and the Blitz-meter is that of `scene`.

mod combats;
mod commands;
mod examples;
mod random_play;
mod scene;
mod scoring;
mod specials;
mod table;
mod turns;
