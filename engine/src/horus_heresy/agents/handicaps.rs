//! Weaker versions of the heuristic agent, each of which makes one kind of decision at random.

use super::{at_random, heuristic};
use crate::{
    horus_heresy::rules::{Action, Decision, View},
    run::Random,
};
use muster_card_data::ability::Place;

pub fn random_deployment<const W: usize>(view: View<W>, actions: &[Action], random: &mut Random) -> usize {
    match view.decision() {
        Decision::Deploy => at_random(actions, random),
        _ => heuristic::choose(view, actions),
    }
}

/// Plays a command card as often as the random agent would, and makes its choices at random.
pub fn random_commands<const W: usize>(view: View<W>, actions: &[Action], random: &mut Random) -> usize {
    let is_command =
        |place: usize| matches!(actions[place], Action::Play(used) if view.script(used).place == Place::Command);
    let drawn = at_random(actions, random);
    match view.decision() {
        Decision::X(script) | Decision::Pick(script, _) | Decision::Offer(script, _) | Decision::Sector(script)
            if script.place == Place::Command =>
        {
            drawn
        }
        _ if is_command(drawn) => drawn,
        Decision::BattleAction | Decision::Response => {
            let mut best = (drawn, f32::MIN);
            heuristic::score(view, actions, |place, score| {
                best = if score > best.1 && !is_command(place) {
                    (place, score)
                } else {
                    best
                };
            });
            best.0
        }
        _ => heuristic::choose(view, actions),
    }
}
