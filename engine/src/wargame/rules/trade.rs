//! What passes between states: gifts, permission to pass, and claims that others agree to.

use super::state::*;
use crate::{
    map_game::SpaceId,
    wargame::{
        catalogue::TechSet,
        orders::{Gift, Quantity, StateId},
        resources::{MAX_AMOUNT, Resource, Stock},
    },
};
use muster_card_data::text::counted;

impl Game<'_> {
    pub(super) fn give(&mut self, state: StateId, gifts: &[Gift], to: StateId) -> Result<(), String> {
        if to == state {
            return Err("a state cannot give to itself".to_owned());
        }
        // A technology may come together with its prerequisites.
        let mut known_afterwards = self.nation(to).known;
        for gift in gifts {
            if let Gift::Technology(id) = *gift {
                known_afterwards = known_afterwards.with(id);
            }
        }
        gifts
            .iter()
            .try_for_each(|&gift| self.give_one(state, gift, to, known_afterwards))
    }

    fn give_one(&mut self, state: StateId, gift: Gift, to: StateId, known_afterwards: TechSet) -> Result<(), String> {
        let giver = self.state_name(state);
        let receiver = self.state_name(to);
        let given = match gift {
            Gift::Amount(Quantity::Resource(resource), amount) if resource != Resource::Population => {
                let held = self.nation(state).stock[resource];
                if held < amount {
                    return Err(format!("{giver} has {held} {resource} left"));
                }
                self.nation_mut(state).stock[resource] -= amount;
                self.nation_mut(to).stock.gain(Stock::of([(resource, amount)]));
                format!("{amount} {resource}")
            }
            Gift::Amount(Quantity::Warheads, amount) => {
                let held = self.nation(state).warheads;
                if held < amount {
                    return Err(format!("{giver} has {}", counted(held, "warhead")));
                }
                self.nation_mut(state).warheads -= amount;
                self.nation_mut(to).warheads = (self.nation(to).warheads + amount).min(MAX_AMOUNT);
                counted(amount, "warhead")
            }
            Gift::Amount(..) => {
                return Err("population, research points and Victory Points cannot be traded".to_owned());
            }
            Gift::Technology(id) => {
                let technology = self.catalogue().technology(id);
                if !self.nation(state).known.has(id) {
                    return Err(format!("{giver} has not finished researching {}", technology.name));
                }
                if !known_afterwards.has_all(technology.requires) {
                    let missing = self.catalogue().missing(technology.requires, known_afterwards);
                    // A refusal of the orders would tell the giver this secret without the receiver's knowing.
                    self.tell_only(&[state, to], |_| {
                        format!(
                            "offers {} to {receiver}, which cannot accept it without {missing}",
                            technology.name
                        )
                    });
                    return Ok(());
                }
                self.nation_mut(to).known = self.nation(to).known.with(id);
                technology.name.clone()
            }
            Gift::Territory(territory) => return self.give_territory(state, territory, to),
        };
        self.tell_only(&[state, to], |_| format!("gives {given} to {receiver}"));
        Ok(())
    }

    fn give_territory(&mut self, state: StateId, territory: SpaceId, to: StateId) -> Result<(), String> {
        let name = self.space_name(territory);
        if self.controller(territory) != Some(state) {
            return Err(format!("{} does not control {name}", self.state_name(state)));
        }
        if !self.is_present(to, territory) {
            return Err(format!(
                "{} must have a unit in {name} to be given it",
                self.state_name(to)
            ));
        }
        self.controllers[usize::from(territory)] = Some(to);
        self.tell(state, |game| format!("gives {name} to {}", game.state_name(to)));
        Ok(())
    }

    pub(super) fn permit(&mut self, state: StateId, other: StateId, may_pass: bool) -> Result<(), String> {
        if other == state {
            return Err("a state needs no permission from itself".to_owned());
        }
        self.nation_mut(state).lets_pass[usize::from(other)] = may_pass;
        let verb = if may_pass { "allows" } else { "forbids" };
        self.tell_only(&[state, other], |game| {
            format!("{verb} {} to pass", game.state_name(other))
        });
        Ok(())
    }

    pub(super) fn claim(&mut self, state: StateId, territory: SpaceId) -> Result<(), String> {
        if self.controller(territory) != Some(state) {
            self.check_claim(state, territory)?;
            self.take_control(state, territory);
        }
        Ok(())
    }

    pub(super) fn check_claim(&self, state: StateId, territory: SpaceId) -> Result<(), String> {
        let name = self.space_name(territory);
        if self.is_sea(territory) {
            return Err(format!("{name} is a sea, which nobody controls"));
        }
        if !self.holds_field(state, territory) {
            return Err(format!("{} has no land unit in {name}", self.state_name(state)));
        }
        if let Some(other) = self.hostile_in(state, territory).next() {
            return Err(format!("{name} has hostile units of {}", self.state_name(other)));
        }
        if let Some(controller) = self.controller(territory)
            && self.is_present(controller, territory)
        {
            return Err(format!(
                "{} has units in {name}, so it must give the territory itself",
                self.state_name(controller)
            ));
        }
        Ok(())
    }
}
