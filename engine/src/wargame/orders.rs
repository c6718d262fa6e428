//! What a team or the game master can write, once it has been read.

use super::{
    catalogue::{KindId, TechId},
    resources::Resource,
};
use crate::map_game::SpaceId;

/// A state's place in its scenario, which is also the number of its seat.
pub type StateId = u8;

/// So many units of each of some kinds.
pub type UnitList = Vec<(KindId, u32)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// All that can carry out the order.
    All,
    AllOfKind(KindId),
    /// A battle group, by its place among its state's.
    Group(u8),
    Listed(UnitList),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Move {
        units: Selection,
        route: Route,
    },
    Strike {
        units: Selection,
        route: Route,
        against: Option<StateId>,
        has_warhead: bool,
    },
    /// With no `centre`, any territory that can produce them does.
    Build {
        units: UnitList,
        at: Option<SpaceId>,
        centre: Option<SpaceId>,
    },
    Disband {
        units: Selection,
        at: SpaceId,
    },
    FormGroup {
        units: Selection,
        at: SpaceId,
        name: String,
    },
    Research(Vec<TechId>),
    Develop,
    Give {
        gifts: Vec<Gift>,
        to: StateId,
    },
    /// Gives or withdraws permission to pass.
    Permit {
        state: StateId,
        may_pass: bool,
    },
    Claim(SpaceId),
    EndTurn,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub from: SpaceId,
    pub via: Vec<SpaceId>,
    pub to: SpaceId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gift {
    Amount(Quantity, u32),
    Technology(TechId),
    Territory(SpaceId),
}

/// A number on a state's sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Resource(Resource),
    Warheads,
    ResearchPoints,
    VictoryPoints,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Correction {
    Set {
        state: StateId,
        quantity: Quantity,
        value: i32,
    },
    /// Adds units if there is no `from`, and removes them if there is no `to`.
    Units {
        state: StateId,
        units: UnitList,
        from: Option<SpaceId>,
        to: Option<SpaceId>,
    },
    Control {
        territory: SpaceId,
        state: Option<StateId>,
    },
    /// With `None`, the technology is finished.
    Research {
        state: StateId,
        technology: TechId,
        points: Option<u32>,
    },
    /// Lets a state that has ended its turn give more orders.
    Reopen(StateId),
    LastTurn(u32),
    Note,
}

impl Route {
    pub fn new(from: SpaceId, to: SpaceId) -> Self {
        Self {
            from,
            via: Vec::new(),
            to,
        }
    }
}
