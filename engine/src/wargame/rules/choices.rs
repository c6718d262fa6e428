//! The actions that are offered as a list, to agents and to people who tap the map. Written orders can say more.

use super::{DEVELOPMENT, battle::Stance, state::*};
use crate::{
    map_game::SpaceId,
    wargame::{
        catalogue::{KindId, TechId},
        orders::{Order, Route, Selection, StateId},
        resources::{Resource, Stock},
        scenario::MAX_PIECES,
        unit::Class,
    },
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// One unit of a kind, or with `None` all that have not moved and can go there.
    Move {
        kind: Option<KindId>,
        from: SpaceId,
        to: SpaceId,
    },
    /// With all the aircraft and missiles that can.
    Strike {
        from: SpaceId,
        to: SpaceId,
        against: StateId,
    },
    /// A warhead is placed nowhere.
    Build {
        kind: KindId,
        at: Option<SpaceId>,
    },
    Research(TechId),
    Develop,
    /// A territory in which the state is a guest.
    Claim(SpaceId),
    EndTurn,
    /// For one round.
    Fire {
        at: StateId,
        at_aircraft: bool,
    },
    /// With the usual losses, for as long as that enemy is there.
    FightToTheEnd(StateId),
    HoldFire,
    /// Units that have moved go back. The others go to this space, or with `None` they stay.
    Retreat(Option<SpaceId>),
    Lose(KindId),
    UsualLosses,
    Die(u8),
    RollTheRest,
}

/// What is found once for a list of orders.
struct Survey {
    /// By space, a bit for each kind of the state's units there that has not moved.
    unmoved: Vec<u32>,
    /// By space, whether hostile units are there.
    is_hostile: Vec<bool>,
    /// By space, whether hostile land units or ships are there.
    is_besieged: Vec<bool>,
}

fn kinds_in(mut bits: u32) -> impl Iterator<Item = KindId> + Clone {
    std::iter::from_fn(move || {
        let kind = bits.trailing_zeros() as KindId;
        bits = bits.checked_sub(1)? & bits;
        Some(kind)
    })
}

impl Game<'_> {
    pub fn list_actions(&self, actions: &mut Vec<Action>) {
        actions.clear();
        let state = self.deciding;
        match self.tasks.last() {
            None => {}
            Some(Task::Orders) => self.list_orders(state, actions),
            Some(Task::Stances) => self.list_stances(state, actions),
            Some(Task::Roll(_)) => actions.extend((1..=6).map(Action::Die).chain([Action::RollTheRest])),
            Some(_) => {
                let possible = self.possible_losses().into_iter().zip(0..);
                actions.extend(
                    possible
                        .filter(|(count, _)| *count > 0)
                        .map(|(_, kind)| Action::Lose(kind)),
                );
                actions.push(Action::UsualLosses);
            }
        }
    }

    fn survey(&self, state: StateId) -> Survey {
        let spaces = self.geography().spaces.len();
        let mut survey = Survey {
            unmoved: vec![0; spaces],
            is_hostile: vec![false; spaces],
            is_besieged: vec![false; spaces],
        };
        for piece in self
            .nation(state)
            .pieces
            .iter()
            .filter(|piece| piece.came_from.is_none())
        {
            survey.unmoved[usize::from(piece.at)] |= 1 << piece.kind;
        }
        for other in self.states().filter(|&other| self.is_hostile(state, other)) {
            for piece in &self.nation(other).pieces {
                survey.is_hostile[usize::from(piece.at)] = true;
                survey.is_besieged[usize::from(piece.at)] |= self.class_of(piece) == self.surface(piece.at);
            }
        }
        survey
    }

    fn list_orders(&self, state: StateId, actions: &mut Vec<Action>) {
        let nation = self.nation(state);
        let survey = self.survey(state);
        let has_oil = nation.stock[Resource::Oil] > 0;
        for from in self
            .geography()
            .all()
            .filter(|&from| survey.unmoved[usize::from(from)] != 0)
        {
            if has_oil || nation.this_turn.paid.land_and_air {
                self.list_marches(state, from, &survey, actions);
            }
            if self.is_sea(from) && (has_oil || nation.this_turn.paid.sea) {
                self.list_voyages(state, from, &survey, actions);
            }
        }
        self.list_strikes(state, &survey, actions);
        self.list_builds(state, &survey, actions);
        let technologies = 0..self.catalogue().technologies.len() as TechId;
        actions.extend(
            technologies
                .filter(|&id| self.can_research(state, id))
                .map(Action::Research),
        );
        if !nation.this_turn.has_developed && nation.stock.covers(Stock::of(DEVELOPMENT)) {
            actions.push(Action::Develop);
        }
        self.list_claims(state, actions);
        actions.push(Action::EndTurn);
    }

    fn list_claims(&self, state: StateId, actions: &mut Vec<Action>) {
        for host in self
            .states()
            .filter(|&other| other != state && !self.is_hostile(state, other))
        {
            let open = self
                .territories_of(host)
                .filter(|&territory| self.check_claim(state, territory).is_ok());
            actions.extend(open.map(Action::Claim));
        }
    }

    /// The moves of land and air units by one space.
    fn list_marches(&self, state: StateId, from: SpaceId, survey: &Survey, actions: &mut Vec<Action>) {
        let kinds =
            kinds_in(survey.unmoved[usize::from(from)]).filter(|&kind| self.kind(kind).unit.class != Class::Sea);
        if kinds.clone().next().is_none() {
            return;
        }
        let has_several = self.movers(state, None, from, false).nth(1).is_some();
        for to in self.geography().neighbours(from) {
            let one = |kind| Action::Move {
                kind: Some(kind),
                from,
                to,
            };
            if !self.is_sea(to) {
                if has_several {
                    actions.push(Action::Move { kind: None, from, to });
                }
                actions.extend(kinds.clone().map(one));
            } else if !self.is_sea(from) && self.is_present(state, to) {
                let fleet = self.counts(state, to);
                actions.extend(
                    kinds
                        .clone()
                        .filter(|&kind| self.catalogue().has_room(&fleet, kind))
                        .map(one),
                );
            }
        }
    }

    fn list_voyages(&self, state: StateId, from: SpaceId, survey: &Survey, actions: &mut Vec<Action>) {
        let kinds =
            kinds_in(survey.unmoved[usize::from(from)]).filter(|&kind| self.kind(kind).unit.class == Class::Sea);
        let has_several = self.movers(state, None, from, true).nth(1).is_some();
        for &to in &self
            .sea_ways(state, from, |sea| !survey.is_hostile[usize::from(sea)])
            .reached[1..]
        {
            if has_several {
                actions.push(Action::Move { kind: None, from, to });
            }
            actions.extend(kinds.clone().map(|kind| Action::Move {
                kind: Some(kind),
                from,
                to,
            }));
        }
    }

    /// The places among a state's pieces of those that an [`Action::Move`] moves.
    pub fn movers(
        &self,
        state: StateId,
        kind: Option<KindId>,
        from: SpaceId,
        is_by_sea: bool,
    ) -> impl Iterator<Item = usize> {
        let is_able = move |(_, piece): &(usize, &Piece)| {
            piece.at == from
                && piece.came_from.is_none()
                && kind.is_none_or(|kind| kind == piece.kind)
                && (self.class_of(piece) == Class::Sea) == is_by_sea
        };
        let able = self.nation(state).pieces.iter().enumerate().filter(is_able);
        able.map(|(place, _)| place)
            .take(if kind.is_some() { 1 } else { usize::MAX })
    }

    /// The pieces that an [`Action::Strike`] sends.
    pub fn strikers(&self, state: StateId, from: SpaceId, to: SpaceId) -> impl Iterator<Item = &Piece> {
        self.strikers_within(state, from, to, self.distances_by_air(from)[usize::from(to)])
    }

    fn strikers_within(
        &self,
        state: StateId,
        from: SpaceId,
        to: SpaceId,
        distance: usize,
    ) -> impl Iterator<Item = &Piece> {
        self.pieces_at(state, from)
            .filter(move |piece| self.hindrance_to_strike(state, piece, to, distance).is_none())
    }

    fn list_strikes(&self, state: StateId, survey: &Survey, actions: &mut Vec<Action>) {
        let nation = self.nation(state);
        if self.oil_for_planes(state, 1) > nation.stock[Resource::Oil] {
            return;
        }
        let is_armed =
            |piece: &&Piece| !piece.has_fired && self.kind(piece.kind).unit.strike.iter().any(Option::is_some);
        let mut bases: Vec<SpaceId> = nation.pieces.iter().filter(is_armed).map(|piece| piece.at).collect();
        bases.sort_unstable();
        bases.dedup();
        for from in bases {
            let distances = self.distances_by_air(from);
            for to in self.geography().all().filter(|&to| survey.is_hostile[usize::from(to)]) {
                let strikers = || self.strikers_within(state, from, to, distances[usize::from(to)]);
                let has_bombs =
                    strikers().any(|piece| self.kind(piece.kind).unit.strike[usize::from(self.is_sea(to))].is_some());
                if has_bombs && self.oil_for_planes(state, strikers().count() as u32) <= nation.stock[Resource::Oil] {
                    actions.extend(
                        self.hostile_in(state, to)
                            .map(|against| Action::Strike { from, to, against }),
                    );
                }
            }
        }
    }

    fn list_builds(&self, state: StateId, survey: &Survey, actions: &mut Vec<Action>) {
        let nation = self.nation(state);
        let mut sites = Vec::new();
        for centre in self
            .territories_of(state)
            .filter(|&centre| self.spare_production(state, centre) > 0)
        {
            if !survey.is_besieged[usize::from(centre)] && nation.pieces.len() < MAX_PIECES {
                sites.push(centre);
                sites.extend(
                    self.geography()
                        .neighbours(centre)
                        .filter(|&sea| self.is_sea(sea) && !survey.is_besieged[usize::from(sea)]),
                );
            }
        }
        sites.sort_unstable();
        sites.dedup();
        for (own, kind) in self.catalogue().kinds.iter().zip(0..) {
            if !nation.known.has_all(own.requires) || !nation.stock.covers(own.price(nation.known)) {
                continue;
            }
            if own.unit.class == Class::Warhead {
                actions.push(Action::Build { kind, at: None });
            } else {
                let suitable = sites
                    .iter()
                    .filter(|&&at| self.is_sea(at) == (own.unit.class == Class::Sea));
                actions.extend(suitable.map(|&at| Action::Build { kind, at: Some(at) }));
            }
        }
    }

    fn list_stances(&self, state: StateId, actions: &mut Vec<Action>) {
        let here = self.battle.at;
        let can_aim_up = self
            .pieces_at(state, here)
            .map(|piece| &self.kind(piece.kind).unit)
            .any(|unit| unit.class == self.surface(here) && unit.anti_air.is_some() && !unit.is_anti_air_only);
        for at in self.enemies_in(state, here) {
            actions.extend([Action::FightToTheEnd(at), Action::Fire { at, at_aircraft: false }]);
            if can_aim_up
                && self
                    .pieces_at(at, here)
                    .any(|piece| self.class_of(piece) == Class::Aircraft)
            {
                actions.push(Action::Fire { at, at_aircraft: true });
            }
        }
        if self.battle.rounds > 0 && !self.battle.has_retreated[usize::from(state)] {
            let own = || {
                self.pieces_at(state, here)
                    .filter(|piece| self.retreats_by_itself(piece))
            };
            if own().any(|piece| self.way_back(state, piece, None).is_some()) {
                actions.push(Action::Retreat(None));
            }
            if own().any(|piece| piece.came_from.is_none()) {
                actions.extend(self.retreats_open(state, here).map(|to| Action::Retreat(Some(to))));
            }
        }
        actions.push(Action::HoldFire);
    }

    /// `action` must be among those listed.
    pub fn apply(&mut self, action: Action) {
        let state = self.deciding;
        let stance = &mut self.battle.stances[usize::from(state)];
        match action {
            Action::Fire { at, at_aircraft } => *stance = Some(Stance::Fire { at, at_aircraft }),
            Action::HoldFire => *stance = Some(Stance::Hold),
            Action::FightToTheEnd(at) => self.battle.standing_targets[usize::from(state)] = Some(at),
            Action::Retreat(to) => {
                self.retreat(state, to);
                self.forget_absent_targets();
            }
            Action::Lose(kind) => self.lose(kind),
            Action::UsualLosses => self.finish_hits(),
            Action::Die(face) => self.type_die(face),
            Action::RollTheRest => {
                if let Some(volley) = self.tasks.pop() {
                    self.run(volley);
                }
            }
            order => self
                .apply_order(state, order)
                .expect("only an order that can be carried out is listed"),
        }
        self.advance();
    }

    fn apply_order(&mut self, state: StateId, action: Action) -> Result<(), String> {
        let order = match action {
            Action::Move { kind, from, to } => {
                let chosen: Vec<usize> = self
                    .movers(state, kind, from, self.is_sea(from) && self.is_sea(to))
                    .collect();
                return self.move_pieces(state, &chosen, &Route::new(from, to));
            }
            Action::Strike { from, to, against } => {
                self.order_strike(state, &Selection::All, &Route::new(from, to), Some(against), false)?;
                self.fly_raids_from(self.raids.len() - 1);
                return Ok(());
            }
            Action::Build { kind, at } => Order::Build {
                units: vec![(kind, 1)],
                at,
                centre: None,
            },
            Action::Research(technology) => Order::Research(vec![technology]),
            Action::Develop => Order::Develop,
            Action::Claim(territory) => Order::Claim(territory),
            _ => Order::EndTurn,
        };
        self.carry_out(state, order)
    }
}
