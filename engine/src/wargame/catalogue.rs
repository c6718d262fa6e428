//! The kinds of unit and the technologies of a game, as they are read from the cards.

use super::{
    chance::Roll,
    resources::{Resource, Stock},
    unit::{Class, Unit, is_technology, number},
};
use crate::Unplayable;
use muster_card_data::{Card, CardId, Deck, DeckEntry, Pool, text::listed};

/// A place in [`Catalogue::kinds`].
pub type KindId = u8;
/// A place in [`Catalogue::technologies`].
pub type TechId = u8;
/// The most kinds of unit, and the most technologies.
pub const MAX_ENTRIES: usize = 32;
/// How many there are of each kind of unit.
pub type Counts = [u16; MAX_ENTRIES];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TechSet(u32);

impl TechSet {
    pub fn has(self, technology: TechId) -> bool {
        self.0 >> technology & 1 == 1
    }

    pub fn has_all(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn with(self, technology: TechId) -> Self {
        Self(self.0 | 1 << technology)
    }

    pub fn without(self, technology: TechId) -> Self {
        Self(self.0 & !(1 << technology))
    }
}

#[derive(Debug)]
pub struct Catalogue {
    pub kinds: Vec<Kind>,
    pub technologies: Vec<Technology>,
}

#[derive(Debug)]
pub struct Kind {
    /// With every technology.
    pub unit: Unit,
    pub plural: String,
    pub other_names: Vec<String>,
    price: Stock,
    /// The technology that lowers its price to [`Unit::cost`].
    cheaper_with: TechSet,
    pub requires: TechSet,
    /// The kind at which it fires before a battle, if its state has the technology.
    pub opening: Option<(Roll, KindId)>,
    pub opening_needs: TechSet,
    pub aided: Option<(Roll, KindId)>,
    pub carried_by: Option<KindId>,
}

#[derive(Debug)]
pub struct Technology {
    pub name: String,
    pub effect: String,
    pub cost: u8,
    pub requires: TechSet,
    pub grant: Option<Grant>,
    /// What enemy submarines then need to return.
    pub returns_on: Option<Roll>,
}

/// What a technology does, if no unit's card says it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Grant {
    Range,
    Oil,
    #[strum(serialize = "uranium points")]
    UraniumPoints,
}

fn stock_of([population, steel, uranium]: [u32; 3]) -> Stock {
    Stock::of([
        (Resource::Population, population),
        (Resource::Steel, steel),
        (Resource::Uranium, uranium),
    ])
}

impl Kind {
    pub fn price(&self, known: TechSet) -> Stock {
        if known.has_all(self.cheaper_with) {
            stock_of(self.unit.cost)
        } else {
            self.price
        }
    }

    /// Such as `3 Tanks`.
    pub fn counted(&self, count: impl Into<u32>) -> String {
        let count = count.into();
        format!("{count} {}", if count == 1 { &self.unit.name } else { &self.plural })
    }
}

struct CardReader<'p> {
    pool: &'p Pool,
    technologies: Vec<&'p Card>,
    units: Vec<&'p Card>,
    faults: Vec<String>,
}

impl CardReader<'_> {
    fn technologies_in(&mut self, card: &Card, field: &str) -> TechSet {
        let mut set = TechSet::default();
        for name in card.list(field) {
            let place_of = |named: &Card| self.technologies.iter().position(|known| known.id == named.id);
            match self.pool.named(name).find_map(place_of) {
                Some(place) => set = set.with(place as TechId),
                None => self.faults.push(format!(
                    "{}: its {field} names \"{name}\", which is no technology",
                    card.name
                )),
            }
        }
        set
    }

    fn kind_of(&self, id: &CardId) -> Option<KindId> {
        self.units
            .iter()
            .position(|card| card.id == *id)
            .map(|place| place as KindId)
    }

    fn kind(&mut self, card: &Card, all_technologies: &Deck) -> Kind {
        let unit = Unit::read(self.pool, card, all_technologies, &mut self.faults);
        let no_technologies = Deck::new("", self.pool.game().id.clone());
        let plain = Unit::read(self.pool, card, &no_technologies, &mut Vec::new());
        let with_kind =
            |pair: &Option<(Roll, CardId)>| pair.as_ref().and_then(|(roll, id)| Some((*roll, self.kind_of(id)?)));
        Kind {
            plural: card.name.clone() + if card.name.ends_with(['y', 's']) { "" } else { "s" },
            other_names: card.list("also_called").map(str::to_owned).collect(),
            price: stock_of(plain.cost),
            opening: with_kind(&unit.opening),
            aided: with_kind(&unit.aided),
            carried_by: unit.carried_by.as_ref().and_then(|id| self.kind_of(id)),
            cheaper_with: self.technologies_in(card, "cheaper_with"),
            requires: self.technologies_in(card, "requires"),
            opening_needs: self.technologies_in(card, "opening_needs"),
            unit,
        }
    }

    fn technology(&mut self, card: &Card) -> Technology {
        if card.number("research").is_none() {
            self.faults.push(format!("{}: fill in its research", card.name));
        }
        let grant = card.text("grants").map(str::parse).transpose().unwrap_or_else(|_| {
            self.faults.push(format!(
                "{}: it grants range, oil, uranium points or nothing",
                card.name
            ));
            None
        });
        Technology {
            name: card.name.clone(),
            effect: card.text("effect").unwrap_or_default().to_owned(),
            cost: card.number("research").unwrap_or(1).clamp(1, 99) as u8,
            requires: self.technologies_in(card, "requires"),
            grant,
            returns_on: number(card, "returns_on", 6, &mut self.faults),
        }
    }
}

impl Catalogue {
    pub fn read(pool: &Pool) -> Result<Self, Unplayable> {
        let (technologies, units): (Vec<&Card>, Vec<&Card>) = pool.cards().iter().partition(|card| is_technology(card));
        if technologies.len().max(units.len()) > MAX_ENTRIES {
            let fault = format!("a game has {MAX_ENTRIES} kinds of unit and {MAX_ENTRIES} technologies at most");
            return Err(Unplayable::because(fault));
        }
        let mut all_technologies = Deck::new("", pool.game().id.clone());
        for card in &technologies {
            all_technologies.add(DeckEntry::of(card, 1, pool.game().main_section()));
        }
        let mut reader = CardReader {
            pool,
            technologies: technologies.clone(),
            units: units.clone(),
            faults: Vec::new(),
        };
        let catalogue = Self {
            kinds: units.iter().map(|card| reader.kind(card, &all_technologies)).collect(),
            technologies: technologies.iter().map(|card| reader.technology(card)).collect(),
        };
        Unplayable::if_any(reader.faults)?;
        Ok(catalogue)
    }

    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[usize::from(kind)]
    }

    pub fn technology(&self, technology: TechId) -> &Technology {
        &self.technologies[usize::from(technology)]
    }

    pub fn technologies_in(&self, set: TechSet) -> impl Iterator<Item = &Technology> {
        let numbered = self.technologies.iter().zip(0..);
        numbered
            .filter(move |(_, id)| set.has(*id))
            .map(|(technology, _)| technology)
    }

    /// How many of the known technologies give this.
    pub fn grants(&self, known: TechSet, grant: Grant) -> u32 {
        self.technologies_in(known)
            .filter(|technology| technology.grant == Some(grant))
            .count() as u32
    }

    /// The names of the technologies that are needed and not known.
    pub fn missing(&self, needed: TechSet, known: TechSet) -> String {
        let missing = self.technologies_in(TechSet(needed.0 & !known.0));
        listed(&missing.map(|technology| &technology.name).collect::<Vec<_>>(), "and")
    }

    /// Each kind of which there is at least one, with its number.
    pub fn each<'a>(&'a self, counts: &'a Counts) -> impl Iterator<Item = (&'a Kind, u16)> + Clone {
        self.kinds
            .iter()
            .zip(counts.iter().copied())
            .filter(|(_, count)| *count > 0)
    }

    /// Such as `3 Infantry and 1 Tank`.
    pub fn in_words(&self, counts: &Counts) -> String {
        let parts: Vec<String> = self.each(counts).map(|(kind, count)| kind.counted(count)).collect();
        listed(&parts, "and")
    }

    /// The places that units take up aboard one kind of ship.
    pub fn load(&self, counts: &Counts, ship: KindId) -> u32 {
        let cargo = self.each(counts).filter(|(kind, _)| kind.carried_by == Some(ship));
        cargo
            .map(|(kind, count)| u32::from(count).div_ceil(kind.unit.per_space))
            .sum()
    }

    /// Whether the units of one kind have no place in a fleet, because the ships that carry them are full or missing.
    pub fn lacks_room(&self, fleet: &Counts, kind: KindId) -> bool {
        let own = self.kind(kind);
        match own.carried_by {
            _ if fleet[usize::from(kind)] == 0 || own.unit.class == Class::Sea => false,
            Some(ship) => self.load(fleet, ship) > u32::from(fleet[usize::from(ship)]) * self.kind(ship).unit.capacity,
            None => true,
        }
    }

    /// Whether one more unit of a kind would have a place in a fleet.
    pub fn has_room(&self, fleet: &Counts, kind: KindId) -> bool {
        let mut fuller = *fleet;
        fuller[usize::from(kind)] += 1;
        !self.lacks_room(&fuller, kind)
    }

    /// Says so if a fleet has no place for some of its units.
    pub fn check_room(&self, fleet: &Counts, sea: &str) -> Result<(), String> {
        let Some(kind) = (0..self.kinds.len() as KindId).find(|&kind| self.lacks_room(fleet, kind)) else {
            return Ok(());
        };
        let cargo = self.kind(kind);
        let Some(ship) = cargo.carried_by else {
            return Err(format!("no ship carries {}", cargo.plural));
        };
        let ships = fleet[usize::from(ship)];
        Err(format!(
            "{sea} would have {}, with room for {}, and the units aboard would need room for {}",
            self.kind(ship).counted(ships),
            u32::from(ships) * self.kind(ship).unit.capacity,
            self.load(fleet, ship)
        ))
    }
}

pub fn count_kinds(kinds: impl IntoIterator<Item = KindId>) -> Counts {
    let mut counts = Counts::default();
    for kind in kinds {
        counts[usize::from(kind)] += 1;
    }
    counts
}
