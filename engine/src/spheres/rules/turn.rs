//! The turn phase: passing, moving, annexing, and the bonus actions.

use super::{Action, state::*};
use crate::{
    Level,
    map_game::SpaceId,
    spheres::{dice::COMMITTED, setup::colour, world::Special},
};
use muster_card_data::text::counted;

impl Game<'_> {
    /// Turns over the next turn card, or ends the round if there is none.
    pub(super) fn begin_turn(&mut self) {
        self.just_embarked.clear();
        if let Some(faction) = self.rounds.turn_deck.pop() {
            self.active = faction;
            self.stage = Stage::Act;
            if let Some(log) = self.log {
                log.tell(Level::Battle, None, format!("{}'s turn", colour(faction)));
            }
            return;
        }
        let totals = self.totals();
        self.rounds.end(self.setup, &totals, self.log);
        if self.rounds.ending.is_some() {
            self.stage = Stage::Over;
        } else {
            self.begin_round();
        }
    }

    pub(super) fn list_turn_actions(&self, actions: &mut Vec<Action>) {
        let geography = &self.setup.world.geography;
        match self.stage {
            Stage::SeaBonus(from) => {
                let can_be_entered = |&to: &SpaceId| self.is_sea(to) && !self.would_annex(to);
                for to in geography.neighbours(from).filter(can_be_entered) {
                    self.list_steps(from, to, actions);
                }
            }
            Stage::AfterAction => actions.push(Action::Play(Special::AirSupremacy)),
            _ => {
                for from in self.spaces_of(self.active).filter(|&from| self.eligible(from) > 0) {
                    for to in geography.neighbours(from) {
                        self.list_steps(from, to, actions);
                    }
                }
            }
        }
        actions.push(Action::Pass);
    }

    /// Whether the space is another faction's, with the same owner as the active one.
    pub fn would_annex(&self, space: SpaceId) -> bool {
        self.owner(space)
            .is_some_and(|owner| owner != self.active && self.are_friendly(owner, self.active))
    }

    fn list_steps(&self, from: SpaceId, to: SpaceId, actions: &mut Vec<Action>) {
        if self
            .owner(to)
            .is_some_and(|owner| !self.are_friendly(owner, self.active))
        {
            return self.list_attacks(from, to, actions);
        }
        let least = if self.would_annex(to) { self.units_at(to) + 1 } else { 1 };
        actions.extend(
            (least..=self.eligible(from))
                .rev()
                .map(|units| Action::Move { from, to, units }),
        );
    }

    pub(super) fn list_attacks(&self, from: SpaceId, to: SpaceId, actions: &mut Vec<Action>) {
        let most = self.eligible(from).min(COMMITTED as u16);
        actions.extend((1..=most).rev().map(|units| Action::Attack { from, to, units }));
    }

    pub(super) fn take_turn_action(&mut self, action: Action) {
        match (action, self.stage) {
            (Action::Move { from, to, units }, _) => self.move_units(from, to, units),
            (Action::Attack { from, to, units }, _) => self.begin_battle(from, to, units),
            (Action::Play(card), _) => {
                self.discard_special(self.active, card);
                self.tell(self.active, |_| format!("plays {card}, for another action"));
                self.stage = Stage::Act;
            }
            (_, Stage::SeaBonus(_)) => self.end_action(),
            (_, Stage::AfterAction) => self.begin_turn(),
            _ => {
                self.tell(self.active, |_| "passes".to_owned());
                self.begin_turn();
            }
        }
    }

    fn move_units(&mut self, from: SpaceId, to: SpaceId, units: u16) {
        let faction = self.active;
        let annexed = if self.would_annex(to) { self.owner(to) } else { None };
        self.tell(faction, |setup| {
            let army = counted(units, "unit");
            let step = format!("moves {army} from {} to {}", setup.name_of(from), setup.name_of(to));
            match annexed {
                Some(friend) => format!("{step}, and annexes it from {}", colour(friend)),
                None => step,
            }
        });
        let began_at_sea = self.is_sea(from) && units <= self.units_that_began_at(from);
        let is_first_action = self.stage == Stage::Act;
        self.enter(from, to, units, annexed.is_none());
        if is_first_action && began_at_sea && self.is_sea(to) && annexed.is_none() {
            self.stage = Stage::SeaBonus(to);
        } else {
            self.end_action();
        }
    }

    /// The units in a sea zone that were at sea when the turn began.
    fn units_that_began_at(&self, sea: SpaceId) -> u16 {
        let embarked = self.just_embarked.iter().filter(|&&at| at == sea).count();
        self.units_at(sea).saturating_sub(embarked as u16)
    }

    /// Moves units of the active faction into a space, in place of any other faction's.
    pub(super) fn enter(&mut self, from: SpaceId, to: SpaceId, units: u16, may_draw: bool) {
        let faction = self.active;
        let is_taken = self.owner(to) != Some(faction);
        self.follow_embarked(from, to, units);
        let already_there = if is_taken { 0 } else { self.units_at(to) };
        self.set_army(from, faction, self.units_at(from) - units);
        self.set_army(to, faction, already_there + units);
        let Some(territory) = self.setup.world.territory(to) else {
            return;
        };
        if is_taken && self.setup.owner_of_sphere(&self.owners, territory.sphere).is_some() {
            self.tell(faction, |setup| {
                format!("controls the sphere {}", setup.world.spheres[territory.sphere].name)
            });
        }
        if is_taken && may_draw && territory.has_point_of_interest {
            self.draw_special(faction);
        }
    }

    /// Keeps [`Game::just_embarked`] true of a move that is about to be made. Units that began at sea move first.
    fn follow_embarked(&mut self, from: SpaceId, to: SpaceId, units: u16) {
        let moving = if self.is_sea(from) {
            units.saturating_sub(self.units_that_began_at(from))
        } else {
            units
        };
        self.forget_embarked(from, moving);
        if self.is_sea(to) {
            self.just_embarked.extend(std::iter::repeat_n(to, moving.into()));
        }
    }

    /// Takes up to so many of a space's units out of [`Game::just_embarked`].
    pub(super) fn forget_embarked(&mut self, space: SpaceId, units: u16) {
        for _ in 0..units {
            if let Some(place) = self.just_embarked.iter().position(|&at| at == space) {
                self.just_embarked.remove(place);
            }
        }
    }

    pub(super) fn end_action(&mut self) {
        if self.hand_of(self.active).contains(&Special::AirSupremacy) {
            self.stage = Stage::AfterAction;
        } else {
            self.begin_turn();
        }
    }
}
