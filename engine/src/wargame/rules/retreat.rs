//! Leaving a battle.

use super::state::*;
use crate::{
    map_game::SpaceId,
    wargame::{catalogue::Counts, orders::StateId, unit::Class},
};

impl Game<'_> {
    /// The spaces to which units that have not moved in this turn may retreat. A state's own territories come first.
    pub(super) fn retreats_open(&self, state: StateId, from: SpaceId) -> impl Iterator<Item = SpaceId> {
        let is_open = move |&to: &SpaceId| {
            self.is_sea(to) == self.is_sea(from)
                && self.is_safe(state, to)
                && self.closed_canal(state, from, to).is_none()
        };
        let mut open: Vec<SpaceId> = self.geography().neighbours(from).filter(is_open).collect();
        open.sort_by_key(|&to| self.controller(to) != Some(state));
        open.into_iter()
    }

    /// Where a piece can retreat to. `chosen` is for one that has not moved in this turn.
    pub(super) fn way_back(&self, state: StateId, piece: &Piece, chosen: Option<SpaceId>) -> Option<SpaceId> {
        let to = piece.came_from.or(chosen)?;
        let needs_room = self.is_sea(to) && self.class_of(piece) != Class::Sea;
        let has_room = !needs_room || self.catalogue().has_room(&self.counts(state, to), piece.kind);
        if has_room && self.is_safe(state, to) {
            Some(to)
        } else {
            None
        }
    }

    /// At sea only ships retreat, and they take their cargo along. Missiles on land stay where they are.
    pub(super) fn retreats_by_itself(&self, piece: &Piece) -> bool {
        match self.class_of(piece) {
            Class::Sea => true,
            Class::Land | Class::Aircraft => !self.is_sea(piece.at),
            Class::Missile | Class::Warhead => false,
        }
    }

    /// Units that have no way back stay in the battle.
    pub(super) fn retreat(&mut self, state: StateId, chosen: Option<SpaceId>) {
        let at = self.battle.at;
        self.battle.has_retreated[usize::from(state)] = true;
        let mut gone: Vec<(SpaceId, Counts)> = Vec::new();
        for place in self.find_pieces(state, |piece| piece.at == at && self.retreats_by_itself(piece)) {
            let Some(to) = self.way_back(state, &self.nation(state).pieces[place], chosen) else {
                continue;
            };
            let leaving = if self.is_sea(at) {
                self.with_cargo(state, &[place], at)
            } else {
                vec![place]
            };
            let known = gone.iter().position(|(space, _)| *space == to).unwrap_or(gone.len());
            if known == gone.len() {
                gone.push((to, Counts::default()));
            }
            for place in leaving {
                let piece = &mut self.nation_mut(state).pieces[place];
                piece.at = to;
                gone[known].1[usize::from(piece.kind)] += 1;
            }
        }
        for (to, units) in gone {
            self.tell(state, |game| {
                format!(
                    "retreats with {} to {}",
                    game.catalogue().in_words(&units),
                    game.space_name(to)
                )
            });
        }
    }

    /// A state that has only air units left must leave. Its missiles are lost, and so are aircraft with nowhere to go.
    /// If no state has land units there, the one that controls the territory stays.
    pub(super) fn withdraw_lone_aircraft(&mut self) {
        let at = self.battle.at;
        for state in self.combatants(at) {
            let faces_army = self.enemies_in(state, at).any(|enemy| self.holds_field(enemy, at));
            let has_enemies = self.enemies_in(state, at).next().is_some();
            let must_leave = faces_army || has_enemies && self.controller(at) != Some(state);
            if must_leave && !self.holds_field(state, at) {
                let first_open = self.retreats_open(state, at).next();
                self.retreat(state, first_open);
                let lost = self.remove_pieces(state, |_, piece| piece.at == at);
                self.tell_of_losses(state, &lost, ", which cannot retreat");
            }
        }
    }
}
