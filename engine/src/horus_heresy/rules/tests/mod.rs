//! Each test sets a position, plays the actions, and states the result that the rulebook or a ruling gives.

mod actions;
mod attacks;
mod borrowed;
mod decks;
mod effects;
mod events;
mod hidden;
mod listing;
mod numbers;
mod playthroughs;
mod random_play;
mod readings;
mod real_cards;
mod references;
mod responses;
mod restrictions;
mod rolls;
mod rulebook;
mod scene;
mod sectors;
mod set_up;
mod statics;
mod timing;
mod turns;
