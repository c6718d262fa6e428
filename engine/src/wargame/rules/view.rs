//! What one state can see. Agents get this and never the game, so the other states' sheets stay hidden.

use super::state::*;
use crate::{
    map_game::SpaceId,
    wargame::{catalogue::KindId, orders::StateId, resources::Resource},
};

#[derive(Clone, Copy)]
pub struct View<'g> {
    game: &'g Game<'g>,
    pub me: StateId,
}

impl Game<'_> {
    pub fn view(&self, me: StateId) -> View<'_> {
        View { game: self, me }
    }
}

impl<'g> View<'g> {
    pub fn setup(self) -> &'g Setup {
        self.game.setup
    }

    pub fn own(self) -> &'g Nation {
        self.game.nation(self.me)
    }

    /// Counting this one.
    pub fn turns_left(self) -> u8 {
        self.game.last_turn + 1 - self.game.turn
    }

    pub fn controller(self, space: SpaceId) -> Option<StateId> {
        self.game.controller(space)
    }

    pub fn is_enemy(self, other: StateId) -> bool {
        !self.game.are_at_peace(self.me, other)
    }

    /// Every unit on the map, with its state.
    pub fn pieces(self) -> impl Iterator<Item = (StateId, &'g Piece)> {
        let nations = self.game.nations.iter().zip(0..);
        nations.flat_map(|(nation, state)| nation.pieces.iter().map(move |piece| (state, piece)))
    }

    /// My food for each turn, less what my territories need.
    pub fn food_surplus(self) -> i32 {
        self.game.income(self.me).0[Resource::Food] as i32 - self.game.food_needed(self.me) as i32
    }

    pub fn battlefield(self) -> SpaceId {
        self.game.battle.at
    }

    /// The units that a move over land would take.
    pub fn marching(self, kind: Option<KindId>, from: SpaceId) -> impl Iterator<Item = &'g Piece> {
        self.game
            .movers(self.me, kind, from, false)
            .map(move |place| &self.own().pieces[place])
    }
}
