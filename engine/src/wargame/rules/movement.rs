//! Moves units over land, by sea and through the air, and charges the oil for that.

use super::state::*;
use crate::{
    map_game::SpaceId,
    wargame::{
        catalogue::Counts,
        orders::{Route, Selection, StateId},
        resources::Resource,
        unit::Class,
    },
};

fn sum(one: &Counts, other: &Counts) -> Counts {
    std::array::from_fn(|kind| one[kind] + other[kind])
}

fn difference(whole: &Counts, part: &Counts) -> Counts {
    std::array::from_fn(|kind| whole[kind] - part[kind])
}

impl Game<'_> {
    pub(super) fn order_move(&mut self, state: StateId, units: &Selection, route: &Route) -> Result<(), String> {
        let is_by_sea = self.is_sea(route.from) && self.is_sea(route.to);
        let chosen = self.select(state, units, route.from, |piece| match self.class_of(piece) {
            _ if piece.raid.is_some() => Some("aircraft that strike in a set of orders cannot also move in it"),
            Class::Sea if !is_by_sea => Some("ships cannot go on land"),
            Class::Land if !is_by_sea && piece.came_from.is_some() => Some("a land unit moves only once in a turn"),
            Class::Land => None,
            _ if piece.came_from.is_none() => None,
            Class::Sea if !self.is_safe(state, piece.at) => {
                Some("ships that have sailed up to hostile ships stop there")
            }
            Class::Sea => None,
            _ if !self.can_fly_across(state, piece.at) => {
                Some("aircraft that have flown out of friendly space stop there")
            }
            _ => None,
        })?;
        self.move_pieces(state, &chosen, route)
    }

    /// `chosen` are places among the state's pieces, and all of those may move.
    pub(super) fn move_pieces(&mut self, state: StateId, chosen: &[usize], route: &Route) -> Result<(), String> {
        if route.from == route.to {
            return Err("the units are there already".to_owned());
        }
        let has = |class| {
            chosen
                .iter()
                .any(|&place| self.class_of(&self.nation(state).pieces[place]) == class)
        };
        if has(Class::Sea) {
            return self.sail(state, chosen, route);
        }
        if has(Class::Land) {
            self.check_march(route)?;
        } else {
            self.check_flight(state, route)?;
        }
        let moving = self.counts_of(state, chosen);
        if self.is_sea(route.to) {
            self.catalogue()
                .check_room(&sum(&self.counts(state, route.to), &moving), self.space_name(route.to))?;
        }
        self.pay_for_set(state, |paid| &mut paid.land_and_air)?;
        for &place in chosen {
            let piece = &mut self.nation_mut(state).pieces[place];
            piece.at = route.to;
            piece.came_from = Some(route.from);
        }
        self.tell_of_move(state, &moving, route);
        self.claim_if_alone(state, route.to);
        Ok(())
    }

    fn check_march(&self, route: &Route) -> Result<(), String> {
        if self.is_sea(route.from) && self.is_sea(route.to) {
            Err("land units go from sea to sea only with their transports, so order those to move".to_owned())
        } else if !self.geography().are_adjacent(route.from, route.to) {
            Err(self.not_adjacent(route.from, route.to))
        } else if !route.via.is_empty() {
            Err("a land unit moves only one space in a turn".to_owned())
        } else {
            Ok(())
        }
    }

    fn sail(&mut self, state: StateId, chosen: &[usize], route: &Route) -> Result<(), String> {
        let way = self.voyage(state, route)?;
        let moving = self.with_cargo(state, chosen, route.from);
        let counts = self.counts_of(state, &moving);
        self.catalogue().check_room(&counts, "the fleet that sails")?;
        let staying = difference(&self.counts(state, route.from), &counts);
        self.catalogue().check_room(&staying, self.space_name(route.from))?;
        self.pay_for_set(state, |paid| &mut paid.sea)?;
        for place in moving {
            let is_ship = self.class_of(&self.nation(state).pieces[place]) == Class::Sea;
            let piece = &mut self.nation_mut(state).pieces[place];
            piece.at = route.to;
            if is_ship {
                piece.came_from = Some(way[way.len() - 2]);
            }
        }
        self.tell_of_move(state, &counts, route);
        Ok(())
    }

    /// Adds to some ships as much of the cargo in their sea as they hold. A kind of ship for which some cargo has been
    /// chosen already takes no more.
    pub(super) fn with_cargo(&self, state: StateId, chosen: &[usize], sea: SpaceId) -> Vec<usize> {
        let named = self.counts_of(state, chosen);
        let mut fleet = named;
        let mut moving = chosen.to_vec();
        for (place, piece) in self.nation(state).pieces.iter().enumerate() {
            if piece.at == sea
                && let Some(ship) = self.kind(piece.kind).carried_by
                && self.catalogue().load(&named, ship) == 0
                && self.catalogue().has_room(&fleet, piece.kind)
            {
                fleet[usize::from(piece.kind)] += 1;
                moving.push(place);
            }
        }
        moving
    }

    /// The first move of each sort in a set of orders costs 1 oil.
    fn pay_for_set(&mut self, state: StateId, sort: fn(&mut Paid) -> &mut bool) -> Result<(), String> {
        if !*sort(&mut self.nation_mut(state).this_turn.paid) {
            self.pay_oil(
                state,
                1,
                "a set of land and air orders costs 1 oil, and so does a set of sea orders",
            )?;
            *sort(&mut self.nation_mut(state).this_turn.paid) = true;
        }
        Ok(())
    }

    pub(super) fn pay_oil(&mut self, state: StateId, oil: u32, rule: &str) -> Result<(), String> {
        let held = self.nation(state).stock[Resource::Oil];
        if held < oil {
            return Err(format!("{} has {held} oil left, and {rule}", self.state_name(state)));
        }
        self.nation_mut(state).stock[Resource::Oil] -= oil;
        if oil > 0 {
            self.tell_only(&[state], |_| format!("pays {oil} oil"));
        }
        Ok(())
    }

    fn tell_of_move(&self, state: StateId, moving: &Counts, route: &Route) {
        self.tell(state, |game| {
            let units = game.catalogue().in_words(moving);
            format!(
                "moves {units} from {} to {}",
                game.space_name(route.from),
                game.space_name(route.to)
            )
        });
    }
}
