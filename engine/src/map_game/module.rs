//! Hides the types of a game on a map behind trait objects. A game never implements these traits itself.

use super::{MapPlan, MapPrompt, MapRules, MapScene, Offer, Viewer, Writing};
use crate::{
    Agent, Unplayable,
    log::{EventLog, Seat},
    rules::{self, Played, Team},
    run::{Chance, Random},
};
use muster_card_data::Pool;
use serde::Deserialize;
use serde_json::Value;

/// A game's [`MapRules`], whatever its types. The methods are described there.
pub(crate) trait MapModule: Sync {
    fn has_game_master(&self) -> bool;
    fn offer(&self, pool: &Pool, map: &str) -> Result<Offer, Unplayable>;
    fn set_up(&self, pool: &Pool, plan: &MapPlan) -> Result<Box<dyn MapPairing>, Unplayable>;
}

/// A plan whose map and cards have been read.
pub(crate) trait MapPairing: Send + Sync {
    fn teams(&self) -> &[Team];
    fn team_names(&self) -> Vec<String>;
    /// Plays a whole game between agents, one for each seat.
    fn play(&self, agents: &[Agent], chance: Chance, log: Option<&EventLog>) -> Played;
    fn start<'p>(&'p self, chance: &mut Chance, log: &'p EventLog) -> Box<dyn MapPosition + 'p>;
    #[cfg(test)]
    fn check_random_game(&self, chance: Chance);
}

/// A game in play. An action is known by its place in the list of legal ones.
pub(crate) trait MapPosition {
    /// `None` once the game is over.
    fn to_act(&self) -> Option<Seat>;
    fn winner(&self) -> Option<Team>;
    /// Whether there is one action, and nothing else to do.
    fn is_forced(&self) -> bool;
    /// The action as it is stored.
    fn stored_action(&self, place: usize) -> Option<Value>;
    fn place_of(&self, stored: &Value) -> Option<usize>;
    fn apply(&mut self, place: usize);
    fn ask(&self, agent: Agent, random: &mut Random) -> usize;
    fn turn_to(&mut self, seat: Seat);
    fn write(&mut self, text: &str) -> Result<(), Vec<String>>;
    fn correct(&mut self, text: &str) -> Result<(), Vec<String>>;
    fn order_box(&self, seat: Seat) -> Option<Writing>;
    fn correcting(&self) -> Option<Writing>;
    fn seat_names(&self) -> Vec<String>;
    fn lay_out(&self, viewer: Viewer) -> MapScene;
    fn prompt(&self) -> MapPrompt;
}

/// What the registry holds for the game `R`.
pub(crate) struct MapGame<R>(pub R);

impl<R: MapRules> MapModule for MapGame<R> {
    fn has_game_master(&self) -> bool {
        R::HAS_GAME_MASTER
    }

    fn offer(&self, pool: &Pool, map: &str) -> Result<Offer, Unplayable> {
        R::offer(pool, map)
    }

    fn set_up(&self, pool: &Pool, plan: &MapPlan) -> Result<Box<dyn MapPairing>, Unplayable> {
        if !R::offer(pool, &plan.map)?.seat_counts.contains(&plan.seats.len()) {
            return Err(Unplayable::because("the game cannot be played with this many seats"));
        }
        Ok(Box::new(PairingOf::<R>(R::set_up(pool, plan)?)))
    }
}

struct PairingOf<R: MapRules>(R::Pairing);

impl<R: MapRules> MapPairing for PairingOf<R> {
    fn teams(&self) -> &[Team] {
        R::teams(&self.0)
    }

    fn team_names(&self) -> Vec<String> {
        R::team_names(&self.0)
    }

    fn play(&self, agents: &[Agent], chance: Chance, log: Option<&EventLog>) -> Played {
        rules::play::<R>(&self.0, agents, chance, log, |_| {})
    }

    fn start<'p>(&'p self, chance: &mut Chance, log: &'p EventLog) -> Box<dyn MapPosition + 'p> {
        let mut position = PositionOf::<R> {
            state: R::new_game(&self.0, chance, Some(log)),
            actions: Default::default(),
        };
        R::start(&mut position.state, chance);
        position.list_actions();
        Box::new(position)
    }

    #[cfg(test)]
    fn check_random_game(&self, chance: Chance) {
        crate::tests::random_play::check_one_game::<R>(&self.0, chance);
    }
}

struct PositionOf<'p, R: MapRules> {
    state: R::State<'p>,
    actions: R::Actions,
}

impl<R: MapRules> PositionOf<'_, R> {
    fn list_actions(&mut self) {
        R::list_actions(&self.state, &mut self.actions);
    }
}

impl<R: MapRules> MapPosition for PositionOf<'_, R> {
    fn to_act(&self) -> Option<Seat> {
        match R::ending(&self.state) {
            Some(_) => None,
            None => Some(R::to_act(&self.state)),
        }
    }

    fn winner(&self) -> Option<Team> {
        R::ending(&self.state)?.winner
    }

    fn is_forced(&self) -> bool {
        self.actions.len() == 1 && !R::takes_writing(&self.state)
    }

    fn stored_action(&self, place: usize) -> Option<Value> {
        serde_json::to_value(self.actions.get(place)?).ok()
    }

    fn place_of(&self, stored: &Value) -> Option<usize> {
        let wanted = R::Action::deserialize(stored).ok()?;
        self.actions.iter().position(|action| *action == wanted)
    }

    fn apply(&mut self, place: usize) {
        R::apply(&mut self.state, self.actions[place]);
        self.list_actions();
    }

    fn ask(&self, agent: Agent, random: &mut Random) -> usize {
        if self.actions.len() == 1 {
            return 0;
        }
        let view = R::view(&self.state, R::to_act(&self.state));
        R::choose(agent, view, &self.actions, random)
    }

    fn turn_to(&mut self, seat: Seat) {
        if self.to_act().is_some_and(|to_act| to_act != seat) {
            R::turn_to(&mut self.state, seat);
            self.list_actions();
        }
    }

    fn write(&mut self, text: &str) -> Result<(), Vec<String>> {
        R::write(&mut self.state, text)?;
        self.list_actions();
        Ok(())
    }

    fn correct(&mut self, text: &str) -> Result<(), Vec<String>> {
        R::correct(&mut self.state, text)?;
        self.list_actions();
        Ok(())
    }

    fn order_box(&self, seat: Seat) -> Option<Writing> {
        R::order_box(&self.state, seat)
    }

    fn correcting(&self) -> Option<Writing> {
        R::correcting(&self.state)
    }

    fn seat_names(&self) -> Vec<String> {
        R::seat_names(&self.state)
    }

    fn lay_out(&self, viewer: Viewer) -> MapScene {
        R::lay_out(&self.state, viewer)
    }

    fn prompt(&self) -> MapPrompt {
        R::prompt(&self.state, &self.actions)
    }
}
