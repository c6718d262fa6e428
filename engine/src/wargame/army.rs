//! One side of a battle: what it fires, and what it loses.

use super::{
    Force, Theatre,
    chance::Roll,
    unit::{Class, Unit, is_technology, number},
};
use muster_card_data::{CardId, DeckEntry, Pool};

const MAX_UNITS: u32 = 200;

/// How many are left of each of an army's kinds of unit.
pub type UnitCounts = Vec<u16>;

pub struct Army {
    pub units: Vec<Unit>,
    pub start: UnitCounts,
    /// The class that holds the field, and that plain hits fall on.
    pub surface: Class,
    /// The kinds in the order of their loss. `true` takes only those that carry nothing.
    order: Vec<(usize, bool)>,
    /// What its enemy's submarines need to return, if that is more than usual.
    pub sonar: Option<Roll>,
    pub retreat_at: u32,
    pub aims_at_aircraft: bool,
}

impl Army {
    /// The weakest are lost first and then the cheapest, but an airstrike picks the strongest. `side` 0 is the attacker.
    pub fn new(
        pool: &Pool,
        force: &Force,
        surface: Class,
        theatre: Theatre,
        side: usize,
        faults: &mut Vec<String>,
    ) -> Self {
        let [is_strike, is_struck] = [0, 1].map(|wanted| theatre == Theatre::Airstrike && side == wanted);
        // A strike may come from land, and needs no carrier.
        let at_sea = surface == Class::Sea;
        let surface = if is_strike { Class::Aircraft } else { surface };
        let mut units = Vec::<Unit>::new();
        let mut start = Vec::<u32>::new();
        let mut sonar = None;
        let deck = &force.deck;
        let is_main = |entry: &DeckEntry| entry.section == pool.game().main_section();
        let is_ship = |entry: &DeckEntry| pool.card_of(entry).is_some_and(|card| card.kind() == Some("sea unit"));
        // What a fleet leaves ashore is neither at sea nor in its landing.
        let has_sailed = surface == Class::Sea
            || side == 0 && !is_strike && deck.counted().any(|entry| is_main(entry) && is_ship(entry));
        for entry in deck.counted() {
            match pool.card_of(entry) {
                None => faults.push(format!("{}: unknown card; import it or correct the name", entry.name)),
                Some(card) if is_technology(card) => sonar = sonar.max(number(card, "returns_on", 6, faults)),
                Some(_) if has_sailed && !is_main(entry) => {}
                Some(card) => match units.iter().position(|unit| unit.id == card.id) {
                    Some(kind) => start[kind] = start[kind].saturating_add(entry.count),
                    None => {
                        units.push(Unit::read(pool, card, deck, faults));
                        start.push(entry.count);
                    }
                },
            }
        }
        if start.iter().fold(0_u32, |sum, &count| sum.saturating_add(count)) > MAX_UNITS {
            faults.push(format!("{} has more than {MAX_UNITS} units", deck.name));
        }
        let mut usual: Vec<usize> = (0..units.len()).collect();
        usual.sort_by_key(|&kind| {
            let unit = &units[kind];
            let roll = if is_strike {
                unit.strike[usize::from(at_sea)]
            } else {
                unit.attack
            };
            unit.order_of_loss(roll)
        });
        if is_struck {
            usual.reverse();
        }
        let chosen = force
            .losses
            .iter()
            .filter_map(|id| units.iter().position(|unit| unit.id == *id))
            .map(|kind| (kind, false));
        let order = chosen
            .chain(usual.iter().map(|&kind| (kind, !is_struck)))
            .chain(usual.iter().map(|&kind| (kind, false)))
            .collect();
        let start = start.into_iter().map(|count| count.min(MAX_UNITS) as u16).collect();
        Self {
            units,
            start,
            surface,
            order,
            sonar,
            retreat_at: force.retreat_at,
            aims_at_aircraft: force.aims_at_aircraft,
        }
    }

    pub fn each<'a>(&'a self, left: &'a UnitCounts) -> impl Iterator<Item = (&'a Unit, u16)> + Clone {
        self.units
            .iter()
            .zip(left.iter().copied())
            .filter(|(_, count)| *count > 0)
    }

    pub fn count(&self, left: &UnitCounts, is_counted: impl Fn(&Unit) -> bool) -> u16 {
        self.each(left)
            .filter(|(unit, _)| is_counted(unit))
            .map(|(_, count)| count)
            .sum()
    }

    pub fn holds_field(&self, left: &UnitCounts) -> bool {
        self.count(left, |unit| unit.class == self.surface) > 0
    }

    pub fn fights(&self, unit: &Unit) -> bool {
        unit.class == self.surface || unit.class == Class::Aircraft
    }

    /// Ships are not in a land battle, and nothing on the surface is in a strike.
    pub fn can_be_hit(&self, unit: &Unit) -> bool {
        unit.class == self.surface || self.surface == Class::Sea || !matches!(unit.class, Class::Land | Class::Sea)
    }

    /// `roll`, unless the unit does better for being aided.
    pub fn aided(&self, left: &UnitCounts, unit: &Unit, roll: Roll) -> Roll {
        let aid = unit
            .aided
            .as_ref()
            .filter(|(_, by)| self.count(left, |other| other.id == *by) > 0);
        aid.map_or(roll, |(aided, _)| roll.min(*aided))
    }

    /// The spaces that are taken aboard one kind of ship.
    fn load(&self, left: &UnitCounts, ship: &CardId) -> u32 {
        let cargo = self
            .each(left)
            .filter(|(unit, _)| self.surface == Class::Sea && unit.carried_by.as_ref() == Some(ship));
        cargo
            .map(|(unit, count)| u32::from(count).div_ceil(unit.per_space))
            .sum()
    }

    /// The first kind of unit, in the order of loss, for which there is no room aboard.
    pub fn first_without_room(&self, left: &UnitCounts) -> Option<usize> {
        let room = |ship: &CardId| {
            self.each(left)
                .filter(|(unit, _)| unit.id == *ship)
                .map(|(unit, count)| unit.capacity * u32::from(count))
                .sum()
        };
        let lacks_room = |&kind: &usize| {
            left[kind] > 0
                && self.units[kind]
                    .carried_by
                    .as_ref()
                    .is_some_and(|ship| self.load(left, ship) > room(ship))
        };
        if self.surface == Class::Sea {
            self.order.iter().map(|(kind, _)| *kind).find(lacks_room)
        } else {
            None
        }
    }

    /// Assigns hits to the units that are `open` to them. One that cannot destroy a Sturdy unit passes on to the next.
    pub fn after(&self, left: &UnitCounts, mut hits: usize, is_open: impl Fn(&Unit) -> bool) -> UnitCounts {
        let mut left = left.clone();
        for &(kind, only_empty) in self.order.iter().filter(|(kind, _)| is_open(&self.units[*kind])) {
            let unit = &self.units[kind];
            let loaded = if only_empty && unit.capacity > 0 {
                self.load(&left, &unit.id).div_ceil(unit.capacity)
            } else {
                0
            };
            let lost = usize::from(left[kind])
                .saturating_sub(loaded as usize)
                .min(hits / unit.armor);
            left[kind] -= lost as u16;
            hits -= lost * unit.armor;
        }
        while let Some(kind) = self.first_without_room(&left) {
            left[kind] -= 1;
        }
        left
    }
}
