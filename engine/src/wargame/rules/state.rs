//! Everything about a game: what is fixed before it, and what changes during it.

use super::{airstrike::Raid, battle::Battle, dice::Volley, losses::Hits};
use crate::{
    Level,
    log::EventLog,
    map_game::{Geography, SpaceId},
    rules::Ending,
    run::Random,
    wargame::{
        catalogue::{Catalogue, Counts, Kind, KindId, MAX_ENTRIES, TechSet, count_kinds},
        orders::StateId,
        resources::Stock,
        scenario::{MAX_STATES, Scenario},
        unit::Class,
    },
};

#[derive(Debug)]
pub struct Setup {
    pub catalogue: Catalogue,
    pub scenario: Scenario,
    /// Each seat is a team of its own. A state that has no seat gives no orders, and only defends itself.
    pub teams: Vec<StateId>,
    /// Whether each seat is asked for its dice. An agent then has Muster roll them.
    pub has_typed_dice: bool,
}

impl Setup {
    pub fn is_played(&self, state: StateId) -> bool {
        usize::from(state) < self.teams.len()
    }

    pub fn types_dice(&self, state: StateId) -> bool {
        self.has_typed_dice && self.is_played(state)
    }
}

#[derive(Clone, Debug)]
pub struct Game<'s> {
    pub setup: &'s Setup,
    pub(super) random: Random,
    pub(super) log: Option<&'s EventLog>,
    /// From 1.
    pub turn: u8,
    pub last_turn: u8,
    /// By [`StateId`].
    pub nations: Vec<Nation>,
    /// By space. A sea has none.
    pub controllers: Vec<Option<StateId>>,
    /// By territory, the units that it has produced in this turn.
    pub(super) produced: Vec<Counts>,
    /// The next one last.
    pub tasks: Vec<Task>,
    /// The state for which the task on top waits.
    pub deciding: StateId,
    /// The battle under way, or else the last.
    pub battle: Battle,
    /// This turn's airstrikes.
    pub(super) raids: Vec<Raid>,
    /// Those that have yet to be assigned. The first is assigned first.
    pub hits: Vec<Hits>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug)]
pub enum Task {
    /// Lasts until every state has ended its turn.
    Orders,
    /// Looks for battles in this space and all later ones.
    Battles {
        from: SpaceId,
    },
    BeginRound,
    /// Each state in the battle chooses whom it fires at, or retreats.
    Stances,
    Bombard,
    OpeningShots,
    Fire,
    EndBattle,
    Roll(Volley),
    /// Assigns all of [`Game::hits`].
    Losses,
    /// These three hold a place in [`Game::raids`].
    Intercept(usize),
    DropBombs(usize),
    EndRaid(usize),
    EndTurn,
}

/// All that one state has.
#[derive(Clone, Debug, Default)]
pub struct Nation {
    pub stock: Stock,
    pub warheads: u32,
    pub victory_points: i32,
    pub research_points: u32,
    /// By technology, the points that have gone into it.
    pub progress: [u8; MAX_ENTRIES],
    pub known: TechSet,
    pub pieces: Vec<Piece>,
    /// The names of its battle groups.
    pub groups: Vec<String>,
    /// By state, whether that has its permission to pass.
    pub lets_pass: [bool; MAX_STATES],
    pub this_turn: ThisTurn,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ThisTurn {
    pub is_done: bool,
    pub has_developed: bool,
    pub researched: TechSet,
    pub paid: Paid,
}

/// What oil has been paid for in the set of orders at hand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paid {
    pub land_and_air: bool,
    pub sea: bool,
    pub planes: u32,
}

/// One unit. A land or air unit that is in a sea is aboard a ship.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: KindId,
    pub at: SpaceId,
    pub group: Option<u8>,
    /// Where its last move of this turn began. For a ship, it is the last sea that it came through.
    pub came_from: Option<SpaceId>,
    /// Whether it has taken part in an airstrike or a bombardment in this turn.
    pub has_fired: bool,
    /// The airstrike that it is flying.
    pub raid: Option<u16>,
}

impl Piece {
    pub fn new(kind: KindId, at: SpaceId) -> Self {
        Self {
            kind,
            at,
            group: None,
            came_from: None,
            has_fired: false,
            raid: None,
        }
    }
}

impl<'s> Game<'s> {
    pub fn geography(&self) -> &'s Geography {
        &self.setup.scenario.geography
    }

    pub fn catalogue(&self) -> &'s Catalogue {
        &self.setup.catalogue
    }

    pub fn kind(&self, kind: KindId) -> &'s Kind {
        self.catalogue().kind(kind)
    }

    pub fn class_of(&self, piece: &Piece) -> Class {
        self.kind(piece.kind).unit.class
    }

    pub fn space_name(&self, space: SpaceId) -> &'s str {
        self.geography().name_of(space)
    }

    pub fn state_name(&self, state: StateId) -> &'s str {
        &self.setup.scenario.states[usize::from(state)].name
    }

    pub fn is_sea(&self, space: SpaceId) -> bool {
        self.geography().is_sea(space)
    }

    /// The class of unit that holds a space, and that plain hits there fall on.
    pub fn surface(&self, space: SpaceId) -> Class {
        if self.is_sea(space) { Class::Sea } else { Class::Land }
    }

    pub fn states(&self) -> std::ops::Range<StateId> {
        0..self.nations.len() as StateId
    }

    pub fn nation(&self, state: StateId) -> &Nation {
        &self.nations[usize::from(state)]
    }

    pub(super) fn nation_mut(&mut self, state: StateId) -> &mut Nation {
        &mut self.nations[usize::from(state)]
    }

    pub fn controller(&self, space: SpaceId) -> Option<StateId> {
        self.controllers[usize::from(space)]
    }

    pub fn territories_of(&self, state: StateId) -> impl Iterator<Item = SpaceId> {
        self.geography()
            .all()
            .filter(move |&space| self.controller(space) == Some(state))
    }

    pub fn pieces_at(&self, state: StateId, space: SpaceId) -> impl Iterator<Item = &Piece> {
        self.nation(state).pieces.iter().filter(move |piece| piece.at == space)
    }

    /// The places among a state's pieces of those that are wanted.
    pub(super) fn find_pieces(&self, state: StateId, is_wanted: impl Fn(&Piece) -> bool) -> Vec<usize> {
        let pieces = self.nation(state).pieces.iter().enumerate();
        pieces
            .filter(|(_, piece)| is_wanted(piece))
            .map(|(place, _)| place)
            .collect()
    }

    pub fn counts(&self, state: StateId, space: SpaceId) -> Counts {
        count_kinds(self.pieces_at(state, space).map(|piece| piece.kind))
    }

    /// `places` are among the state's pieces.
    pub(super) fn counts_of(&self, state: StateId, places: &[usize]) -> Counts {
        count_kinds(places.iter().map(|&place| self.nation(state).pieces[place].kind))
    }

    /// Removes the pieces that are wanted, and says what they were.
    pub(super) fn remove_pieces(&mut self, state: StateId, mut is_wanted: impl FnMut(usize, &Piece) -> bool) -> Counts {
        let mut places = 0..;
        let pieces = &mut self.nation_mut(state).pieces;
        let removed = pieces.extract_if(.., |piece| places.next().is_some_and(|place| is_wanted(place, piece)));
        count_kinds(removed.map(|piece| piece.kind))
    }

    pub fn is_present(&self, state: StateId, space: SpaceId) -> bool {
        self.pieces_at(state, space).next().is_some()
    }

    /// Whether a state has land units in a territory, or ships in a sea.
    pub fn holds_field(&self, state: StateId, space: SpaceId) -> bool {
        self.pieces_at(state, space)
            .any(|piece| self.class_of(piece) == self.surface(space))
    }

    /// Whether `other` is a state that does not let `state` pass.
    pub fn is_hostile(&self, state: StateId, other: StateId) -> bool {
        other != state && !self.nation(other).lets_pass[usize::from(state)]
    }

    /// Whether neither of two states is hostile to the other.
    pub fn are_at_peace(&self, one: StateId, other: StateId) -> bool {
        !self.is_hostile(one, other) && !self.is_hostile(other, one)
    }

    /// The states that are hostile to `state` and have units in a space.
    pub fn hostile_in(&self, state: StateId, space: SpaceId) -> impl Iterator<Item = StateId> {
        self.states()
            .filter(move |&other| self.is_hostile(state, other) && self.is_present(other, space))
    }

    /// A hostile state that has land units in a territory, or ships in a sea. It stops production there.
    pub(super) fn besieger(&self, state: StateId, space: SpaceId) -> Option<StateId> {
        self.hostile_in(state, space)
            .find(|&other| self.holds_field(other, space))
    }

    pub fn is_safe(&self, state: StateId, space: SpaceId) -> bool {
        self.hostile_in(state, space).next().is_none()
    }

    /// Logs a sentence that starts with the state's name, and goes on with `text`.
    pub(super) fn tell(&self, state: StateId, text: impl FnOnce(&Self) -> String) {
        if let Some(log) = self.log {
            log.tell(
                Level::Detail,
                Some(state),
                format!("{} {}.", self.state_name(state), text(self)),
            );
        }
    }

    /// As [`Self::tell`] for the first of the `states`. Only they and the game master are told.
    pub(super) fn tell_only(&self, states: &[StateId], text: impl FnOnce(&Self) -> String) {
        if let Some(log) = self.log {
            log.tell_only(states, format!("{} {}.", self.state_name(states[0]), text(self)));
        }
    }

    pub(super) fn announce(&self, level: Level, text: impl FnOnce(&Self) -> String) {
        if let Some(log) = self.log {
            log.tell(level, None, text(self));
        }
    }
}
