//! Tests of the rules. Those that begin with `example` follow the rulebook's examples.

mod airstrikes;
mod battles;
mod economy;
mod game_master;
mod orders;
mod random_play;
mod scenarios;
mod scene;
