//! The ways that ships and aircraft can take, and what blocks them.

use super::state::*;
use crate::{
    map_game::{SpaceId, Ways},
    wargame::orders::{Route, StateId},
};
use muster_card_data::text::listed;

impl Game<'_> {
    pub(super) fn is_canal(&self, from: SpaceId, to: SpaceId) -> bool {
        self.setup.scenario.canal_between(from, to).is_some()
    }

    /// The territory of the canal between two seas, if there is one that is closed to a state.
    pub(super) fn closed_canal(&self, state: StateId, from: SpaceId, to: SpaceId) -> Option<SpaceId> {
        let territory = self.setup.scenario.canal_between(from, to)?;
        if self.is_friendly_territory(state, territory) {
            None
        } else {
            Some(territory)
        }
    }

    fn is_friendly_territory(&self, state: StateId, territory: SpaceId) -> bool {
        self.controller(territory)
            .is_some_and(|controller| !self.is_hostile(state, controller))
    }

    /// `is_clear` says whether a sea has no hostile ships. A fleet may leave or enter one that has, but not cross it.
    pub(super) fn sea_ways(&self, state: StateId, start: SpaceId, is_clear: impl Fn(SpaceId) -> bool) -> Ways {
        self.geography().ways_from(start, |from, to| {
            self.is_sea(to) && (from == start || is_clear(from)) && self.closed_canal(state, from, to).is_none()
        })
    }

    /// The seas of a voyage, with its first and its last.
    pub(super) fn voyage(&self, state: StateId, route: &Route) -> Result<Vec<SpaceId>, String> {
        let open = |start| self.sea_ways(state, start, |sea| self.is_safe(state, sea));
        let any = |start| self.geography().ways_from(start, |_, to| self.is_sea(to));
        let way = follow(route, open)
            .or_else(|| follow(route, any))
            .ok_or("no sea route leads there")?;
        for (place, step) in way.windows(2).enumerate() {
            let blocker = if place == 0 {
                None
            } else {
                self.hostile_in(state, step[0]).next()
            };
            if let Some(other) = blocker {
                let obstacle = format!(
                    "ships of {} are in {}",
                    self.state_name(other),
                    self.space_name(step[0])
                );
                return Err(self.needs_permission(obstacle, state, other));
            }
            if let Some(canal) = self.closed_canal(state, step[0], step[1]) {
                let obstacle = format!("the way leads through the canal in {}", self.space_name(canal));
                return Err(match self.controller(canal) {
                    Some(owner) => self.needs_permission(obstacle, state, owner),
                    None => format!("{obstacle}, which is closed until a state controls that"),
                });
            }
        }
        Ok(way)
    }

    fn needs_permission(&self, obstacle: String, state: StateId, other: StateId) -> String {
        format!(
            "{obstacle}, so {} must first write “Allow {} to pass”",
            self.state_name(other),
            self.state_name(state)
        )
    }

    pub(super) fn can_fly_across(&self, state: StateId, space: SpaceId) -> bool {
        let is_held = self.is_friendly_territory(state, space) || self.is_sea(space) && self.holds_field(state, space);
        is_held && self.is_safe(state, space)
    }

    /// All the spaces between a flight's first and its last must be friendly.
    pub(super) fn check_flight(&self, state: StateId, route: &Route) -> Result<(), String> {
        let open = |start| {
            self.geography().ways_from(start, |from, to| {
                (from == route.from || self.can_fly_across(state, from)) && !self.is_canal(from, to)
            })
        };
        follow(route, open).map(drop).ok_or_else(|| {
            format!(
                "aircraft cross only friendly territories and seas with their own ships, and no such way leads from {} to {}",
                self.space_name(route.from),
                self.space_name(route.to)
            )
        })
    }

    /// The fault of a move to a space that is not adjacent.
    pub(super) fn not_adjacent(&self, from: SpaceId, to: SpaceId) -> String {
        let neighbours: Vec<&str> = self
            .geography()
            .neighbours(from)
            .map(|space| self.space_name(space))
            .collect();
        format!(
            "{} does not border {}; it borders {}",
            self.space_name(from),
            self.space_name(to),
            listed(&neighbours, "and")
        )
    }
}

/// Joins the shortest ways from each space of a route to the next.
fn follow(route: &Route, ways_from: impl Fn(SpaceId) -> Ways) -> Option<Vec<SpaceId>> {
    let mut way = vec![route.from];
    for &end in route.via.iter().chain([&route.to]) {
        let start = way.pop()?;
        way.extend(ways_from(start).to(end)?);
    }
    Some(way)
}
