//! A strategic airstrike. The defences and the escort fire first, and then the bombers and missiles that are left.

use super::{
    battle::with_aid,
    dice::{Effect, Volley},
    losses::{Aim, Hits},
    state::*,
};
use crate::{
    Level,
    map_game::SpaceId,
    wargame::{
        catalogue::{Grant, KindId},
        chance::Roll,
        orders::{Route, Selection, StateId},
        scenario::Scale,
        unit::{Class, Unit},
    },
};
use muster_card_data::text::listed;

const PLANES_FOR_AN_OIL: u32 = 5;

#[derive(Clone, Debug)]
pub struct Raid {
    by: StateId,
    against: StateId,
    from: SpaceId,
    target: SpaceId,
    /// The spaces that are flown over, and then the target.
    pub way: Vec<SpaceId>,
    has_warhead: bool,
}

impl Game<'_> {
    /// It is 0 for a unit that does not fly.
    pub fn range(&self, state: StateId, kind: KindId) -> usize {
        let shortfall = usize::from(self.setup.scenario.scale == Scale::World);
        match self.kind(kind).unit.class {
            Class::Aircraft => 3 - shortfall + self.catalogue().grants(self.nation(state).known, Grant::Range) as usize,
            Class::Missile => 2 - shortfall,
            _ => 0,
        }
    }

    /// What so many more planes add to the oil for the airstrikes of the set of orders at hand.
    pub fn oil_for_planes(&self, state: StateId, planes: u32) -> u32 {
        let paid = self.nation(state).this_turn.paid.planes;
        (paid + planes).div_ceil(PLANES_FOR_AN_OIL) - paid.div_ceil(PLANES_FOR_AN_OIL)
    }

    /// Why a piece cannot take part in a strike on a space so far away, if it cannot.
    pub(super) fn hindrance_to_strike(
        &self,
        state: StateId,
        piece: &Piece,
        target: SpaceId,
        distance: usize,
    ) -> Option<&'static str> {
        match self.class_of(piece) {
            Class::Land | Class::Sea | Class::Warhead => Some("only aircraft and missiles strike"),
            Class::Missile if self.is_sea(target) => Some("missiles cannot strike ships"),
            _ if piece.has_fired => Some("an aircraft strikes only once in a turn"),
            _ if self.range(state, piece.kind) < distance => Some("the target is out of range"),
            _ => None,
        }
    }

    /// By space, the fewest steps in which aircraft reach it.
    pub(super) fn distances_by_air(&self, from: SpaceId) -> Vec<usize> {
        self.geography()
            .ways_from(from, |from, to| !self.is_canal(from, to))
            .distances()
    }

    pub(super) fn order_strike(
        &mut self,
        state: StateId,
        units: &Selection,
        route: &Route,
        against: Option<StateId>,
        has_warhead: bool,
    ) -> Result<(), String> {
        let target = route.to;
        let against = self.victim_of_strike(state, target, against)?;
        let distance = if route.via.is_empty() {
            self.distances_by_air(route.from)[usize::from(target)]
        } else {
            route.via.len() + 1
        };
        let chosen = self.select(state, units, route.from, |piece| {
            self.hindrance_to_strike(state, piece, target, distance)
        })?;
        let counts = self.counts_of(state, &chosen);
        let mut kinds = self.catalogue().each(&counts).map(|(kind, _)| &kind.unit);
        if !kinds
            .clone()
            .any(|unit| unit.strike[usize::from(self.is_sea(target))].is_some())
        {
            return Err("an airstrike needs a bomber or a missile".to_owned());
        }
        if has_warhead && (self.nation(state).warheads == 0 || !kinds.any(|unit| unit.is_bomber())) {
            return Err(format!(
                "that takes a bomber and a warhead, and {} has {} of those",
                self.state_name(state),
                self.nation(state).warheads
            ));
        }
        let ranges = chosen
            .iter()
            .map(|&place| self.range(state, self.nation(state).pieces[place].kind));
        let way = self.way_of_strike(route, against, ranges.min().unwrap_or(0))?;
        let planes = chosen.len() as u32;
        self.pay_oil(
            state,
            self.oil_for_planes(state, planes),
            "airstrikes cost 1 oil for every five planes and missiles",
        )?;
        let raid = self.raids.len() as u16;
        let nation = self.nation_mut(state);
        nation.this_turn.paid.planes += planes;
        nation.warheads -= u32::from(has_warhead);
        for place in chosen {
            nation.pieces[place].has_fired = true;
            nation.pieces[place].raid = Some(raid);
        }
        self.raids.push(Raid {
            by: state,
            against,
            from: route.from,
            target,
            way,
            has_warhead,
        });
        Ok(())
    }

    fn victim_of_strike(&self, state: StateId, target: SpaceId, named: Option<StateId>) -> Result<StateId, String> {
        let name = self.space_name(target);
        let there: Vec<StateId> = self
            .states()
            .filter(|&other| other != state && self.is_present(other, target))
            .collect();
        match (named, &there[..]) {
            (Some(named), _) if there.contains(&named) => Ok(named),
            (Some(named), _) => Err(format!("{} has no units to strike in {name}", self.state_name(named))),
            (None, []) => Err(format!("no other state has units in {name}")),
            (None, &[only]) => Ok(only),
            (None, &[first, ..]) => Err(format!(
                "several states have units in {name}, so add, say, “against {}”",
                self.state_name(first)
            )),
        }
    }

    /// The way that the order names, or else the one within range that meets the fewest defences.
    fn way_of_strike(&self, route: &Route, against: StateId, range: usize) -> Result<Vec<SpaceId>, String> {
        let is_step = |from: SpaceId, to: SpaceId| self.geography().are_adjacent(from, to) && !self.is_canal(from, to);
        if !route.via.is_empty() || route.from == route.to {
            let way: Vec<SpaceId> = route.via.iter().copied().chain([route.to]).collect();
            let starts = [route.from].into_iter().chain(way.iter().copied());
            return match starts
                .zip(way.iter().copied())
                .find(|&(from, to)| from != to && !is_step(from, to))
            {
                Some((from, to)) => Err(self.not_adjacent(from, to)),
                None => Ok(way),
            };
        }
        let to_target = self.distances_by_air(route.to);
        let mut open = vec![vec![route.from]];
        let mut best: Option<(usize, Vec<SpaceId>)> = None;
        while let Some(way) = open.pop() {
            let last = way[way.len() - 1];
            if last == route.to {
                let defences = self.anti_air_dice(against, &way[1..]).len();
                if best
                    .as_ref()
                    .is_none_or(|(fewest, known)| (defences, way.len() - 1) < (*fewest, known.len()))
                {
                    best = Some((defences, way[1..].to_vec()));
                }
                continue;
            }
            for next in self.geography().neighbours(last) {
                if is_step(last, next)
                    && !way.contains(&next)
                    && to_target[usize::from(next)].saturating_add(way.len()) <= range
                {
                    open.push([&way[..], &[next]].concat());
                }
            }
        }
        best.map(|(_, way)| way)
            .ok_or_else(|| "the target is out of range".to_owned())
    }

    /// Land units that are aboard a ship do not fire.
    fn anti_air_dice(&self, state: StateId, spaces: &[SpaceId]) -> Vec<Roll> {
        let mut dice = Vec::new();
        for space in self.geography().all().filter(|space| spaces.contains(space)) {
            let units = self.counts(state, space);
            for (kind, count) in self.catalogue().each(&units) {
                if let Some(roll) = kind.unit.anti_air
                    && !(kind.unit.class == Class::Land && self.is_sea(space))
                {
                    dice.extend(std::iter::repeat_n(with_aid(kind, roll, &units), count.into()));
                }
            }
        }
        dice
    }

    /// Has the airstrikes from this place in [`Game::raids`] on flown next, in order.
    pub(super) fn fly_raids_from(&mut self, first: usize) {
        for raid in (first..self.raids.len()).rev() {
            self.schedule([
                Task::Intercept(raid),
                Task::Losses,
                Task::DropBombs(raid),
                Task::Losses,
                Task::EndRaid(raid),
            ]);
        }
    }

    fn raiders(&self, raid: usize) -> Vec<usize> {
        self.find_pieces(self.raids[raid].by, |piece| piece.raid == Some(raid as u16))
    }

    /// One die for each raider that has a roll.
    fn raiders_dice(&self, raid: usize, roll: impl Fn(&Unit) -> Option<Roll>) -> Vec<Roll> {
        let pieces = &self.nation(self.raids[raid].by).pieces;
        self.raiders(raid)
            .into_iter()
            .filter_map(|place| roll(&self.kind(pieces[place].kind).unit))
            .collect()
    }

    pub(super) fn intercept(&mut self, raid: usize) {
        let Raid {
            by,
            against,
            from,
            target,
            ref way,
            ..
        } = self.raids[raid];
        self.announce(Level::Battle, |game| {
            let units = game.catalogue().in_words(&game.counts_of(by, &game.raiders(raid)));
            let over: Vec<&str> = way[..way.len() - 1]
                .iter()
                .map(|&space| game.space_name(space))
                .collect();
            let over = if over.is_empty() {
                String::new()
            } else {
                format!(", over {}", listed(&over, "and"))
            };
            format!(
                "{} strikes {} with {units} from {}{over}",
                game.state_name(by),
                game.space_name(target),
                game.space_name(from)
            )
        });
        let has_fighters = self
            .nation(against)
            .pieces
            .iter()
            .any(|piece| way.contains(&piece.at) && self.kind(piece.kind).unit.is_fighter());
        let escort = if has_fighters {
            self.raiders_dice(raid, |unit| unit.anti_air)
        } else {
            Vec::new()
        };
        let at_raiders = Effect::Hits(Hits::new(by, target, Aim::Raiders(raid)));
        let at_fighters = Effect::Hits(Hits::new(against, target, Aim::Fighters(raid)));
        let volleys = [
            Volley::task(
                against,
                "fires at the aircraft of",
                self.anti_air_dice(against, way),
                at_raiders,
            ),
            Volley::task(by, "fires at the fighters of", escort, at_fighters),
        ];
        self.schedule(volleys.into_iter().flatten());
    }

    pub(super) fn drop_bombs(&mut self, raid: usize) {
        let Raid {
            by,
            against,
            target,
            has_warhead,
            ..
        } = self.raids[raid];
        let survivors = self.counts_of(by, &self.raiders(raid));
        if has_warhead && self.catalogue().each(&survivors).any(|(kind, _)| kind.unit.is_bomber()) {
            self.tell(by, |game| {
                format!("drops a nuclear warhead on {}", game.space_name(target))
            });
            for state in self.states() {
                let lost = self.remove_pieces(state, |_, piece| piece.at == target);
                self.tell_of_losses(state, &lost, "");
            }
            return;
        }
        let dice = self.raiders_dice(raid, |unit| unit.strike[usize::from(self.is_sea(target))]);
        self.schedule(Volley::task(
            by,
            "bombs",
            dice,
            Effect::Hits(Hits::new(against, target, Aim::Bombs(by))),
        ));
    }

    /// The missiles are spent, and the aircraft are back where they began.
    pub(super) fn end_raid(&mut self, raid: usize) {
        let by = self.raids[raid].by;
        let catalogue = self.catalogue();
        let is_raider = |piece: &Piece| piece.raid == Some(raid as u16);
        self.remove_pieces(by, |_, piece| {
            is_raider(piece) && catalogue.kind(piece.kind).unit.class == Class::Missile
        });
        for piece in self.nation_mut(by).pieces.iter_mut().filter(|piece| is_raider(piece)) {
            piece.raid = None;
        }
    }
}
