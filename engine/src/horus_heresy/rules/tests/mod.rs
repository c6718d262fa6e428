//! Each test sets a position, plays the actions, and states the result that the rulebook or a ruling gives.

mod attacks;
mod effects;
mod hidden;
mod playthroughs;
mod random_play;
mod real_cards;
mod references;
mod responses;
mod rulebook;
mod scene;
mod set_up;
mod statics;
mod turns;
