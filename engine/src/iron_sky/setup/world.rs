//! The boards, the Blitz-meters and the Time tokens.

use super::reading::{CardReader, continent, is_bundled};
use crate::iron_sky::pieces::*;
use muster_card_data::Card;

/// With the Ending token there are ten.
pub const TIME_TOKENS: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct Site {
    pub name: String,
    pub value: u8,
    /// From 0.
    pub sector: u8,
    /// The UWC starts with a unit here.
    pub has_flag: bool,
    /// By a route of any colour, or the next sector in orbit.
    pub neighbours: Vec<Place>,
}

/// One place of the Occupation token.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeterStep {
    /// By faction: Command or Money Points, and then Political Points.
    pub income: [[u8; 2]; 2],
    pub points: [u8; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeToken {
    pub sector: u8,
    pub change: i8,
}

#[derive(Debug)]
pub struct World {
    /// By [`Place::index`].
    pub sites: Vec<Site>,
    /// By continent, and by the steps that favour the Reich.
    pub meters: [[MeterStep; 8]; 3],
    pub time_tokens: Vec<TimeToken>,
}

impl World {
    /// The faces of the Time tokens matter only in Eventful Times.
    pub fn read(reading: &mut CardReader, eventful: bool) -> Self {
        let blank = vec![TimeToken { sector: 0, change: 0 }; TIME_TOKENS];
        let time_tokens = if eventful { time_tokens(reading) } else { blank };
        let meters = [0, 1, 2].map(|continent| std::array::from_fn(|step| meter_step(reading, continent, step as u8)));
        let mut world = Self {
            sites: vec![Site::default(); PLACES],
            meters,
            time_tokens,
        };
        for (board, name) in (0..).zip(CONTINENTS) {
            for (sector, orbit) in (0..).zip(Place::orbits(board)) {
                world.sites[orbit.index()].name = format!("orbit {} of {name}", sector + 1);
                world.sites[orbit.index()].sector = sector;
                world.join(orbit, Place::orbit((board + sector / 2) % 3, (sector + 1) % 3));
            }
            for (place, number) in Place::territories(board).zip(1..) {
                match card_for_slot(reading, "territory", board, "position", number) {
                    Some(card) => world.read_territory(reading, card, place),
                    None => reading.refuse(format!("{name} has no territory with position {number}")),
                }
            }
        }
        world
    }

    fn read_territory(&mut self, reading: &mut CardReader, card: &Card, place: Place) {
        let site = &mut self.sites[place.index()];
        site.name = card.name.clone();
        site.value = reading.number(card, "value");
        site.sector = reading.number(card, "sector").saturating_sub(1);
        site.has_flag = reading
            .required(card, "flag", "yes or no", |text| Some(text == "yes"))
            .unwrap_or(false);
        let surface = reading
            .numbers(card, "routes", TERRITORIES)
            .into_iter()
            .map(|number| Place::territory(place.continent(), number));
        let orbits = reading
            .numbers(card, "orbits", 3)
            .into_iter()
            .map(|number| Place::orbit(place.continent(), number));
        for other in surface.chain(orbits).chain(reading.territories(card, "crossings")) {
            self.join(place, other);
        }
    }

    /// A route runs both ways, whichever end lists it.
    fn join(&mut self, one: Place, other: Place) {
        for (from, to) in [(one, other), (other, one)] {
            let neighbours = &mut self.sites[from.index()].neighbours;
            if let (Err(at), true) = (neighbours.binary_search(&to), from != to) {
                neighbours.insert(at, to);
            }
        }
    }

    pub fn site(&self, place: Place) -> &Site {
        &self.sites[place.index()]
    }

    /// Whether a white route leaves it.
    pub fn is_border(&self, place: Place) -> bool {
        self.site(place)
            .neighbours
            .iter()
            .any(|other| other.continent() != place.continent())
    }
}

/// The card for one slot of a board. The owner's comes before a bundled one, and one for this board before one for all.
fn card_for_slot<'p>(
    reading: &mut CardReader<'p>,
    kind: &'static str,
    board: u8,
    field: &str,
    number: u8,
) -> Option<&'p Card> {
    let is_here = |card: &Card| card.text("continent").and_then(continent) == Some(board);
    let fits = |card: &&Card| {
        card.number(field) == Some(number.into()) && (is_here(card) || card.text("continent") == Some("all"))
    };
    let rank = |card: &&Card| (is_bundled(card), !is_here(card));
    let best = reading.all(kind).filter(fits).min_by_key(rank)?;
    if let Some(twin) = reading
        .all(kind)
        .filter(fits)
        .find(|card| rank(card) == rank(&best) && card.id != best.id)
    {
        reading.refuse(format!(
            "{} and {} both have {field} {number} on one board; change or delete one",
            best.name, twin.name
        ));
    }
    Some(best)
}

fn meter_step(reading: &mut CardReader, board: u8, step: u8) -> MeterStep {
    let Some(card) = card_for_slot(reading, "blitz step", board, "step", step) else {
        reading.refuse(format!(
            "the Blitz-meter of {} has no step {step}",
            CONTINENTS[usize::from(board)]
        ));
        return MeterStep::default();
    };
    let [command, money, political, reich, uwc] =
        ["command_points", "money", "political", "reich_points", "uwc_points"].map(|field| reading.number(card, field));
    MeterStep {
        income: [[command, 0], [money, political]],
        points: [reich, uwc],
    }
}

fn time_tokens(reading: &mut CardReader) -> Vec<TimeToken> {
    let cards = CardReader::own_or_bundled(reading.all("time token").collect(), |cards| cards.len() >= TIME_TOKENS);
    if cards.len() < TIME_TOKENS {
        reading.refuse(format!(
            "Eventful Times needs {TIME_TOKENS} time tokens, and there are {}",
            cards.len()
        ));
    }
    let token = |card: &Card| {
        let change = reading
            .required(card, "change", "-1, 0 or 1", |text| text.parse().ok())
            .unwrap_or(0);
        TimeToken {
            sector: reading.number(card, "sector").saturating_sub(1),
            change,
        }
    };
    cards.into_iter().map(token).collect()
}
