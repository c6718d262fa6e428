//! A battle between any number of states in one space.

use super::{
    dice::{Effect, Volley},
    losses::{Aim, Hits},
    state::*,
};
use crate::{
    Level,
    map_game::SpaceId,
    wargame::{
        catalogue::{Counts, Kind},
        chance::Roll,
        orders::StateId,
        scenario::MAX_STATES,
        unit::Class,
    },
};
use muster_card_data::text::listed;

#[derive(Clone, Debug, Default)]
pub struct Battle {
    pub at: SpaceId,
    /// How many rounds have been fired.
    pub rounds: u32,
    /// The state that controls the territory, if it had units there when the battle began.
    defender: Option<StateId>,
    /// These three are by state. Nobody is told a stance until all are chosen.
    pub(super) stances: [Option<Stance>; MAX_STATES],
    pub(super) has_retreated: [bool; MAX_STATES],
    /// The enemy that a state has chosen to fight without being asked again.
    pub(super) standing_targets: [Option<StateId>; MAX_STATES],
    /// The units that may return after the battle, each with what it must roll.
    pub(super) sunk: Vec<(StateId, Piece, Roll)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Fire { at: StateId, at_aircraft: bool },
    Hold,
}

impl Battle {
    pub fn fights_to_the_end(&self, state: StateId) -> bool {
        self.standing_targets[usize::from(state)].is_some()
    }

    fn target_of(&self, state: StateId) -> Option<StateId> {
        match self.stances[usize::from(state)]? {
            Stance::Fire { at, .. } => Some(at),
            Stance::Hold => None,
        }
    }
}

/// What a unit needs to hit, given the units beside it.
pub(super) fn with_aid(kind: &Kind, roll: Roll, beside: &Counts) -> Roll {
    match kind.aided {
        Some((aided, by)) if beside[usize::from(by)] > 0 => roll.min(aided),
        _ => roll,
    }
}

impl Game<'_> {
    /// The states in a space that are not at peace with `state`.
    pub fn enemies_in(&self, state: StateId, space: SpaceId) -> impl Iterator<Item = StateId> {
        self.states()
            .filter(move |&other| !self.are_at_peace(state, other) && self.is_present(other, space))
    }

    /// The states that have units and enemies in a space. Those that came there in this turn are first.
    pub fn combatants(&self, space: SpaceId) -> Vec<StateId> {
        let is_in_it =
            |&state: &StateId| self.is_present(state, space) && self.enemies_in(state, space).next().is_some();
        let mut states: Vec<StateId> = self.states().filter(is_in_it).collect();
        states.sort_by_cached_key(|&state| self.pieces_at(state, space).all(|piece| piece.came_from.is_none()));
        states
    }

    pub(super) fn begin_next_battle(&mut self, from: SpaceId) {
        let Some(at) = self
            .geography()
            .all()
            .skip(from.into())
            .find(|&space| !self.combatants(space).is_empty())
        else {
            return;
        };
        self.battle = Battle {
            at,
            defender: self.controller(at).filter(|&state| self.is_present(state, at)),
            ..Battle::default()
        };
        self.announce(Level::Battle, |game| {
            let names: Vec<&str> = game
                .combatants(at)
                .into_iter()
                .map(|state| game.state_name(state))
                .collect();
            format!("{} meet in {}", listed(&names, "and"), game.space_name(at))
        });
        self.schedule([Task::BeginRound, Task::EndBattle, Task::Battles { from: at + 1 }]);
    }

    pub(super) fn begin_round(&mut self) {
        let at = self.battle.at;
        self.battle.stances = Default::default();
        self.battle.has_retreated = Default::default();
        self.withdraw_lone_aircraft();
        self.forget_absent_targets();
        if !self.combatants(at).is_empty() {
            self.tasks.push(Task::Stances);
        }
    }

    /// A state whose target has left the battle must choose again.
    pub(super) fn forget_absent_targets(&mut self) {
        for state in self.states() {
            let standing = self.battle.standing_targets[usize::from(state)];
            let target = standing.or(self.battle.target_of(state));
            if target.is_some_and(|target| !self.is_present(target, self.battle.at)) {
                self.battle.standing_targets[usize::from(state)] = None;
                self.battle.stances[usize::from(state)] = None;
            }
        }
    }

    pub(super) fn next_to_take_a_stance(&self) -> Option<StateId> {
        self.combatants(self.battle.at).into_iter().find(|&state| {
            let has_chosen = self.battle.stances[usize::from(state)].is_some() || self.battle.fights_to_the_end(state);
            self.setup.is_played(state) && !has_chosen
        })
    }

    /// A state that holds its fire still fires back at the first that fires at it.
    pub(super) fn reveal_stances(&mut self) {
        let fire = |at| Stance::Fire { at, at_aircraft: false };
        let combatants = self.combatants(self.battle.at);
        for state in self.states() {
            let stance = &mut self.battle.stances[usize::from(state)];
            *stance = match self.battle.standing_targets[usize::from(state)] {
                _ if !combatants.contains(&state) => None,
                Some(target) => Some(fire(target)),
                None => *stance,
            };
        }
        let chosen = self.battle.clone();
        for &state in combatants.iter().filter(|&&state| chosen.target_of(state).is_none()) {
            let attacker = combatants
                .iter()
                .copied()
                .find(|&other| chosen.target_of(other) == Some(state));
            self.battle.stances[usize::from(state)] = attacker.map(fire);
        }
        if self.firing().next().is_none() {
            if !combatants.is_empty() {
                self.announce(Level::Detail, |_| "Nobody fires.".to_owned());
            }
        } else if self.battle.rounds == 0 {
            self.schedule([
                Task::Bombard,
                Task::Losses,
                Task::OpeningShots,
                Task::Losses,
                Task::Fire,
            ]);
        } else {
            self.tasks.push(Task::Fire);
        }
    }

    /// Each state that fires in this round, with its target.
    fn firing(&self) -> impl Iterator<Item = (StateId, StateId)> {
        self.states()
            .filter_map(|state| Some((state, self.battle.target_of(state)?)))
    }

    fn fights(&self, kind: &Kind) -> bool {
        kind.unit.class == self.surface(self.battle.at) || kind.unit.class == Class::Aircraft
    }

    /// One battleship beside the territory may fire for each unit that has landed there.
    pub(super) fn bombard(&mut self) {
        let at = self.battle.at;
        let mut volleys = Vec::new();
        for (state, target) in self.firing().collect::<Vec<_>>() {
            let has_landed = |piece: &&Piece| {
                self.class_of(piece) == Class::Land && piece.came_from.is_some_and(|from| self.is_sea(from))
            };
            let landed = if self.is_sea(at) {
                0
            } else {
                self.pieces_at(state, at).filter(has_landed).count()
            };
            let guns = self.find_pieces(state, |piece| {
                self.kind(piece.kind).unit.bombards && !piece.has_fired && self.geography().are_adjacent(piece.at, at)
            });
            let mut dice = Vec::new();
            for place in guns.into_iter().take(landed) {
                self.nation_mut(state).pieces[place].has_fired = true;
                dice.extend(self.kind(self.nation(state).pieces[place].kind).unit.attack);
            }
            volleys.extend(Volley::task(
                state,
                "bombards",
                dice,
                Effect::Hits(Hits::new(target, at, Aim::Surface)),
            ));
        }
        self.schedule(volleys);
    }

    pub(super) fn fire_opening_shots(&mut self) {
        let at = self.battle.at;
        let mut volleys = Vec::new();
        for (state, target) in self.firing() {
            let own = self.counts(state, at);
            let enemy = self.counts(target, at);
            for (kind, count) in self.catalogue().each(&own) {
                if let Some((roll, victim)) = kind.opening
                    && self.nation(state).known.has_all(kind.opening_needs)
                    && self.fights(kind)
                    && self.fights(self.kind(victim))
                    && enemy[usize::from(victim)] > 0
                {
                    let hits = Effect::Hits(Hits::new(target, at, Aim::Kind(victim)));
                    volleys.extend(Volley::task(state, "fires first at", vec![roll; count.into()], hits));
                }
            }
        }
        self.schedule(volleys);
    }

    /// A state's dice against the surface, and against aircraft.
    fn dice_of(&self, state: StateId, target: StateId) -> [Vec<Roll>; 2] {
        let at = self.battle.at;
        let own = self.counts(state, at);
        let has_aircraft = self
            .pieces_at(target, at)
            .any(|piece| self.class_of(piece) == Class::Aircraft);
        let prefers_aircraft = matches!(
            self.battle.stances[usize::from(state)],
            Some(Stance::Fire { at_aircraft: true, .. })
        );
        let mut dice = [Vec::new(), Vec::new()];
        for (kind, count) in self.catalogue().each(&own).filter(|(kind, _)| self.fights(kind)) {
            let aims_up =
                kind.unit.is_anti_air_only || kind.unit.anti_air.is_some() && prefers_aircraft && has_aircraft;
            if let Some(roll) = kind.unit.attack
                && (has_aircraft || !aims_up)
            {
                dice[usize::from(aims_up)].extend(std::iter::repeat_n(with_aid(kind, roll, &own), count.into()));
            }
        }
        dice
    }

    pub(super) fn fire(&mut self) {
        let at = self.battle.at;
        let mut tasks = Vec::new();
        let mut surface_dice = [0; MAX_STATES];
        let mut can_hurt = false;
        let are_both_there =
            |&(state, target): &(StateId, StateId)| self.holds_field(state, at) && self.holds_field(target, at);
        let has_ended_early = !self.firing().all(|pair| are_both_there(&pair));
        for (state, target) in self.firing().filter(are_both_there) {
            let [plain, anti_air] = self.dice_of(state, target);
            surface_dice[usize::from(target)] += plain.len();
            let is_within_reach = |piece: &Piece| {
                let unit = &self.kind(piece.kind).unit;
                unit.class == self.surface(at) && unit.armor <= surface_dice[usize::from(target)]
                    || unit.class == Class::Aircraft && unit.armor <= anti_air.len()
            };
            can_hurt |= self.pieces_at(target, at).any(is_within_reach);
            let known = self.catalogue().technologies_in(self.nation(state).known);
            let sonar = known.filter_map(|technology| technology.returns_on).max();
            let hits = |aim| Effect::Hits(Hits::new(target, at, aim).with_sonar(sonar));
            tasks.extend(Volley::task(state, "fires at", plain, hits(Aim::Surface)));
            tasks.extend(Volley::task(
                state,
                "fires at the aircraft of",
                anti_air,
                hits(Aim::Aircraft),
            ));
        }
        self.battle.rounds += 1;
        if can_hurt {
            self.schedule(tasks.into_iter().chain([Task::Losses, Task::BeginRound]));
        } else if has_ended_early {
            self.tasks.push(Task::BeginRound);
        } else {
            self.announce(Level::Detail, |_| {
                "Nobody can hurt their target, so the fighting stops.".to_owned()
            });
        }
    }

    pub(super) fn end_battle(&mut self) {
        let at = self.battle.at;
        let mut sunk = std::mem::take(&mut self.battle.sunk);
        self.battle.standing_targets = Default::default();
        sunk.sort_by_key(|(state, piece, _)| (*state, piece.kind, piece.came_from));
        let mut volleys = Vec::new();
        let are_alike = |one: &(StateId, Piece, Roll), other: &(StateId, Piece, Roll)| {
            one.0 == other.0 && one.1.kind == other.1.kind && one.1.came_from == other.1.came_from
        };
        for alike in sunk.chunk_by(are_alike) {
            let (state, piece, _) = alike[0];
            let first_open = self.retreats_open(state, at).next();
            if let Some(to) = self.way_back(state, &piece, first_open) {
                let dice = alike.iter().map(|(.., roll)| *roll).collect();
                volleys.extend(Volley::task(
                    state,
                    "rolls for its sunk",
                    dice,
                    Effect::Return { kind: piece.kind, to },
                ));
            }
        }
        self.schedule(volleys);
        for state in self.states() {
            let has_beaten_defender = self
                .battle
                .defender
                .is_some_and(|defender| !self.are_at_peace(state, defender));
            if has_beaten_defender && self.is_alone_in(state, at) {
                self.take_control(state, at);
            } else {
                self.claim_if_alone(state, at);
            }
        }
    }
}
