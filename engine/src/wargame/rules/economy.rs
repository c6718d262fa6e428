//! Production, disbanding, research and peacetime development.

use super::state::*;
use crate::{
    map_game::SpaceId,
    wargame::{
        catalogue::{Counts, KindId, TechId},
        orders::{Selection, StateId, UnitList},
        resources::{MAX_AMOUNT, Resource, Stock},
        scenario::MAX_PIECES,
        unit::Class,
    },
};
use muster_card_data::text::counted;

/// The price of one Victory Point.
pub const DEVELOPMENT: [(Resource, u32); 2] = [(Resource::Steel, 3), (Resource::Oil, 1)];

impl Game<'_> {
    /// The part of a production limit that some units take.
    fn production_taken(&self, units: &Counts) -> u32 {
        self.catalogue()
            .each(units)
            .map(|(kind, count)| u32::from(count).div_ceil(kind.unit.per_space))
            .sum()
    }

    fn production_limit(&self, state: StateId, space: SpaceId) -> u32 {
        match self.setup.scenario.territory(space) {
            Some(territory) if self.controller(space) == Some(state) => territory.production,
            _ => 0,
        }
    }

    /// How many more units a territory can produce for a state in this turn.
    pub fn spare_production(&self, state: StateId, space: SpaceId) -> u32 {
        match self.production_limit(state, space) {
            0 => 0,
            limit => limit - self.production_taken(&self.produced[usize::from(space)]),
        }
    }

    /// A space and its neighbours, as far as they are production centres of a state.
    fn centres_near(&self, state: StateId, space: SpaceId) -> impl Iterator<Item = SpaceId> {
        let near = [space].into_iter().chain(self.geography().neighbours(space));
        near.filter(move |&centre| self.production_limit(state, centre) > 0)
    }

    pub(super) fn build(
        &mut self,
        state: StateId,
        units: &UnitList,
        at: Option<SpaceId>,
        centre: Option<SpaceId>,
    ) -> Result<(), String> {
        let known = self.nation(state).known;
        let mut price = Stock::default();
        let mut placed = Counts::default();
        let mut warheads = 0;
        for &(id, count) in units {
            let kind = self.kind(id);
            if !known.has_all(kind.requires) {
                return Err(format!(
                    "{} need the technology {}",
                    kind.plural,
                    self.catalogue().missing(kind.requires, known)
                ));
            }
            price = price.plus(kind.price(known).times(count));
            match kind.unit.class {
                Class::Warhead => warheads += count,
                _ => placed[usize::from(id)] = count.min(MAX_AMOUNT) as u16,
            }
        }
        let mut stock = self.nation(state).stock;
        stock.pay(price)?;
        if placed != Counts::default() {
            let at = at.ok_or("say where the units are placed, with “in” and the name of a space")?;
            self.place_new_units(state, &placed, at, centre)?;
        }
        let nation = self.nation_mut(state);
        nation.stock = stock;
        nation.warheads = (nation.warheads + warheads).min(MAX_AMOUNT);
        if warheads > 0 {
            self.tell_only(&[state], |_| format!("builds {}", counted(warheads, "warhead")));
        }
        Ok(())
    }

    fn place_new_units(
        &mut self,
        state: StateId,
        units: &Counts,
        at: SpaceId,
        centre: Option<SpaceId>,
    ) -> Result<(), String> {
        self.check_site(state, units, at)?;
        let is_usable =
            |&near: &SpaceId| centre.is_none_or(|named| named == near) && self.besieger(state, near).is_none();
        let usable = self.centres_near(state, at).filter(is_usable);
        let mut centres: Vec<(SpaceId, Counts)> = usable.map(|near| (near, self.produced[usize::from(near)])).collect();
        if centres.is_empty() {
            let which = centre.map_or("none is".to_owned(), |named| {
                format!("{} is not one that is", self.space_name(named))
            });
            return Err(format!(
                "units come from a production centre of {} with no hostile units, and {which} in or beside {}",
                self.state_name(state),
                self.space_name(at)
            ));
        }
        let new_pieces: Vec<KindId> = units
            .iter()
            .zip(0..)
            .flat_map(|(&count, kind)| std::iter::repeat_n(kind, count.into()))
            .collect();
        for &kind in &new_pieces {
            let can_produce = |(near, produced): &&mut (SpaceId, Counts)| {
                let mut more = *produced;
                more[usize::from(kind)] += 1;
                self.production_taken(&more) <= self.production_limit(state, *near)
            };
            let Some((_, produced)) = centres.iter_mut().find(can_produce) else {
                let spare: u32 = centres
                    .iter()
                    .map(|(near, _)| self.spare_production(state, *near))
                    .sum();
                return Err(format!(
                    "{} more can be produced for {} in this turn",
                    counted(spare, "unit"),
                    self.space_name(at)
                ));
            };
            produced[usize::from(kind)] += 1;
        }
        for (near, produced) in centres {
            self.produced[usize::from(near)] = produced;
        }
        self.nation_mut(state)
            .pieces
            .extend(new_pieces.into_iter().map(|kind| Piece::new(kind, at)));
        self.tell(state, |game| {
            format!("builds {} in {}", game.catalogue().in_words(units), game.space_name(at))
        });
        Ok(())
    }

    fn check_site(&self, state: StateId, units: &Counts, at: SpaceId) -> Result<(), String> {
        let name = self.space_name(at);
        self.check_piece_limit(state, units.iter().map(|&count| usize::from(count)).sum())?;
        for (kind, _) in self.catalogue().each(units) {
            match (kind.unit.class == Class::Sea, self.is_sea(at)) {
                (true, false) => {
                    return Err(format!(
                        "{} are placed in a sea beside a production centre",
                        kind.plural
                    ));
                }
                (false, true) => return Err(format!("{} are placed on land, and {name} is a sea", kind.plural)),
                _ => {}
            }
        }
        if !self.is_sea(at) && self.controller(at) != Some(state) {
            return Err(format!("{} does not control {name}", self.state_name(state)));
        }
        match self.besieger(state, at) {
            Some(other) => Err(format!("{name} has hostile units of {}", self.state_name(other))),
            None => Ok(()),
        }
    }

    pub(super) fn check_piece_limit(&self, state: StateId, added: usize) -> Result<(), String> {
        if self.nation(state).pieces.len() + added > MAX_PIECES {
            return Err(format!("a state has {MAX_PIECES} units at most"));
        }
        Ok(())
    }

    pub(super) fn disband(&mut self, state: StateId, units: &Selection, at: SpaceId) -> Result<(), String> {
        let name = self.space_name(at);
        let chosen = self.select(state, units, at, |piece| {
            piece.raid.map(|_| "they are flying an airstrike")
        })?;
        if self.centres_near(state, at).next().is_none() {
            return Err(format!(
                "{name} is neither a production centre of {} nor beside one",
                self.state_name(state)
            ));
        }
        if self.besieger(state, at).is_some() {
            return Err(format!("the units in {name} are in a battle"));
        }
        let disbanded = self.counts_of(state, &chosen);
        if self.is_sea(at) {
            let fleet = self.counts(state, at);
            self.catalogue()
                .check_room(&std::array::from_fn(|kind| fleet[kind] - disbanded[kind]), name)?;
        }
        self.remove_pieces(state, |place, _| chosen.contains(&place));
        let known = self.nation(state).known;
        let each = self.catalogue().each(&disbanded);
        let people = each
            .map(|(kind, count)| kind.price(known)[Resource::Population] * u32::from(count))
            .sum();
        self.nation_mut(state)
            .stock
            .gain(Stock::of([(Resource::Population, people)]));
        self.tell(state, |game| {
            format!(
                "disbands {} in {name}, for {people} population",
                game.catalogue().in_words(&disbanded)
            )
        });
        Ok(())
    }

    pub(super) fn can_research(&self, state: StateId, id: TechId) -> bool {
        let nation = self.nation(state);
        nation.research_points > 0
            && !nation.known.has(id)
            && !nation.this_turn.researched.has(id)
            && nation.known.has_all(self.catalogue().technology(id).requires)
    }

    pub(super) fn research(&mut self, state: StateId, id: TechId) -> Result<(), String> {
        let technology = self.catalogue().technology(id);
        let name = &technology.name;
        let nation = self.nation(state);
        if !self.can_research(state, id) {
            return Err(if nation.known.has(id) {
                format!("{name} is known already")
            } else if nation.this_turn.researched.has(id) {
                format!("a technology takes one research point in a turn, and {name} has had it")
            } else if nation.research_points == 0 {
                format!("no research point is left for {name}")
            } else {
                format!(
                    "{name} requires {}",
                    self.catalogue().missing(technology.requires, nation.known)
                )
            });
        }
        let nation = self.nation_mut(state);
        nation.research_points -= 1;
        nation.this_turn.researched = nation.this_turn.researched.with(id);
        nation.progress[usize::from(id)] += 1;
        let points = nation.progress[usize::from(id)];
        if points >= technology.cost {
            nation.known = nation.known.with(id);
            self.tell_only(&[state], |_| format!("finishes researching {name}"));
        } else {
            self.tell_only(&[state], |_| {
                format!("researches {name}, to {points} of {}", technology.cost)
            });
        }
        Ok(())
    }

    pub(super) fn develop(&mut self, state: StateId) -> Result<(), String> {
        let nation = self.nation_mut(state);
        if nation.this_turn.has_developed {
            return Err("a state develops only once in a turn".to_owned());
        }
        nation.stock.pay(Stock::of(DEVELOPMENT))?;
        nation.this_turn.has_developed = true;
        self.score(state, 1, "peacetime development");
        Ok(())
    }
}
