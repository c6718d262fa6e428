//! Setting up, and the start and the end of a turn.

use super::{battle::Battle, state::*};
use crate::{
    Level,
    log::{Entry, EventLog},
    map_game::SpaceId,
    rules::Ending,
    run::Random,
    wargame::{
        catalogue::{Counts, Grant},
        orders::StateId,
        resources::{Resource, Stock},
        scenario::{Goal, StateSheet},
    },
};
use muster_card_data::text::counted;

const POINTS_LOST_FOR_HUNGER: i32 = 2;
const URANIUM_FOR_A_POINT: u32 = 4;

fn starting_nation(sheet: &StateSheet) -> Nation {
    let mut pieces = Vec::new();
    for (at, counts) in &sheet.units {
        for (&count, kind) in counts.iter().zip(0..) {
            pieces.extend(std::iter::repeat_n(Piece::new(kind, *at), count.into()));
        }
    }
    Nation {
        stock: sheet.resources,
        known: sheet.technologies,
        pieces,
        ..Nation::default()
    }
}

impl<'s> Game<'s> {
    pub fn new(setup: &'s Setup, random: Random, log: Option<&'s EventLog>) -> Self {
        let scenario = &setup.scenario;
        let mut controllers = vec![None; scenario.geography.spaces.len()];
        for (sheet, state) in scenario.states.iter().zip(0..) {
            for &territory in &sheet.territories {
                controllers[usize::from(territory)] = Some(state);
            }
        }
        let mut game = Self {
            setup,
            random,
            log,
            turn: 0,
            last_turn: scenario.turns,
            nations: scenario.states.iter().map(starting_nation).collect(),
            controllers,
            produced: vec![Counts::default(); scenario.territories.len()],
            tasks: Vec::new(),
            deciding: 0,
            battle: Battle::default(),
            raids: Vec::new(),
            hits: Vec::new(),
            ending: None,
        };
        game.begin_turn();
        game.advance();
        game
    }

    /// The resources and the research points that a state's territories produce.
    pub fn income(&self, state: StateId) -> (Stock, u32) {
        let synthetic_oil = self.catalogue().grants(self.nation(state).known, Grant::Oil);
        let mut stock = Stock::of([(Resource::Oil, synthetic_oil)]);
        let mut research = 0;
        for territory in self
            .territories_of(state)
            .filter_map(|space| self.setup.scenario.territory(space))
        {
            stock = stock.plus(territory.income);
            research += territory.research;
        }
        (stock, research)
    }

    pub fn food_needed(&self, state: StateId) -> u32 {
        let territories = self
            .territories_of(state)
            .filter_map(|space| self.setup.scenario.territory(space));
        territories.filter(|territory| territory.needs_food).count() as u32
    }

    fn begin_turn(&mut self) {
        self.turn += 1;
        self.announce(Level::Turn, |game| format!("Turn {}", game.turn));
        self.produced.fill(Counts::default());
        self.raids.clear();
        for &state in &self.setup.teams {
            let (stock, research) = self.income(state);
            let nation = self.nation_mut(state);
            nation.stock.gain(stock);
            nation.research_points = research;
            nation.this_turn = ThisTurn::default();
            for piece in &mut nation.pieces {
                piece.came_from = None;
                piece.has_fired = false;
            }
            self.tell_only(&[state], |_| {
                format!("produces {stock}, and {}", counted(research, "research point"))
            });
        }
        self.tasks.push(Task::Orders);
    }

    /// The first state to be asked changes with each turn.
    pub(super) fn next_to_give_orders(&self) -> Option<StateId> {
        let count = self.setup.teams.len() as u8;
        let mut in_order = (0..count).map(|place| (place + self.turn - 1) % count);
        in_order.find(|&state| !self.nation(state).this_turn.is_done)
    }

    pub fn is_taking_orders(&self) -> bool {
        matches!(self.tasks.last(), Some(Task::Orders))
    }

    /// The teams give their orders at the same time, so any that has not ended its turn may act.
    pub fn turn_to(&mut self, state: StateId) {
        if self.is_taking_orders() && self.setup.is_played(state) && !self.nation(state).this_turn.is_done {
            self.deciding = state;
        }
    }

    /// Takes a territory in which a state has land units and nobody else has any units, unless it is a guest there.
    pub(super) fn claim_if_alone(&mut self, state: StateId, space: SpaceId) {
        let is_wanted = self
            .controller(space)
            .is_none_or(|controller| self.is_hostile(state, controller));
        if is_wanted && self.is_alone_in(state, space) {
            self.take_control(state, space);
        }
    }

    /// Whether a space is a territory in which a state has land units, and nobody else has any units.
    pub(super) fn is_alone_in(&self, state: StateId, space: SpaceId) -> bool {
        !self.is_sea(space)
            && self.holds_field(state, space)
            && self
                .states()
                .all(|other| other == state || !self.is_present(other, space))
    }

    pub(super) fn take_control(&mut self, state: StateId, territory: SpaceId) {
        self.controllers[usize::from(territory)] = Some(state);
        self.tell(state, |game| format!("takes control of {}", game.space_name(territory)));
    }

    pub(super) fn end_turn(&mut self) {
        self.announce(Level::Battle, |game| format!("The end of turn {}", game.turn));
        for state in self.states() {
            for place in 0..self.nation(state).pieces.len() {
                self.claim_if_alone(state, self.nation(state).pieces[place].at);
            }
        }
        let is_last = self.turn >= self.last_turn;
        for &state in &self.setup.teams {
            self.feed(state);
            self.score_goals(state, |goal| goal.each_turn);
            if is_last {
                self.score_goals(state, |goal| goal.at_end);
                self.score_uranium(state);
            }
        }
        if is_last { self.end_game() } else { self.begin_turn() }
    }

    fn feed(&mut self, state: StateId) {
        let needed = self.food_needed(state);
        let nation = self.nation_mut(state);
        let eaten = needed.min(nation.stock[Resource::Food]);
        let lost = POINTS_LOST_FOR_HUNGER * (needed - eaten) as i32;
        nation.stock[Resource::Food] -= eaten;
        nation.victory_points -= lost;
        if eaten > 0 {
            self.tell_only(&[state], |_| format!("consumes {eaten} food"));
        }
        if lost > 0 {
            self.tell(state, |_| {
                format!("is short of {} food, and loses {lost} Victory Points", needed - eaten)
            });
        }
    }

    fn score_goals(&mut self, state: StateId, points_of: fn(&Goal) -> i8) {
        let goals = self.setup.scenario.states[usize::from(state)].goals.iter();
        let held = goals.filter(|goal| self.controller(goal.territory) == Some(state));
        self.score(state, held.map(|goal| i32::from(points_of(goal))).sum(), "its goals");
    }

    fn score_uranium(&mut self, state: StateId) {
        let nation = self.nation(state);
        if self.catalogue().grants(nation.known, Grant::UraniumPoints) > 0 {
            self.score(
                state,
                (nation.stock[Resource::Uranium] / URANIUM_FOR_A_POINT) as i32,
                "its uranium",
            );
        }
    }

    pub(super) fn score(&mut self, state: StateId, points: i32, reason: &str) {
        self.nation_mut(state).victory_points += points;
        if points != 0 {
            let verb = if points > 0 { "gains" } else { "loses" };
            self.tell(state, |_| {
                format!(
                    "{verb} {} for {reason}",
                    counted(points.unsigned_abs(), "Victory Point")
                )
            });
        }
    }

    fn end_game(&mut self) {
        let points = |state: &StateId| self.nation(*state).victory_points;
        let best = self.setup.teams.iter().map(points).max();
        let leaders: Vec<StateId> = self
            .setup
            .teams
            .iter()
            .copied()
            .filter(|state| Some(points(state)) == best)
            .collect();
        let winner = match leaders[..] {
            [only] => Some(only),
            _ => None,
        };
        for &state in &self.setup.teams {
            self.tell(state, |_| format!("ends with a score of {}", points(&state)));
        }
        self.ending = Some(Ending {
            winner,
            turn: self.turn,
            ..Ending::default()
        });
        if let Some(log) = self.log {
            log.push(Entry::End { winner });
        }
    }
}
