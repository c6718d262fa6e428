//! Tests of the rules. Those that begin with `example` follow the rulebook's examples.

mod combat;
mod map;
mod moving;
mod random_play;
mod rounds;
mod scene;
