//! Everything about a game that never changes during it: the board, and who owns which factions.

use super::{
    chart::{Totals, production_steps},
    world::World,
};
use crate::{
    Unplayable,
    log::Seat,
    map_game::{Colour, GameOption, MapPlan, Offer, SpaceId},
};
use arrayvec::ArrayVec;
use muster_card_data::{Pool, text::listed};
use strum::VariantArray;

/// A faction, by its place among the colours.
pub type FactionId = u8;
pub const MAX_FACTIONS: usize = 8;
pub type PerFaction<T> = ArrayVec<T, MAX_FACTIONS>;

const FOUR_FACTIONS: &str = "four-factions";
const TIEBREAKER: &str = "tiebreaker";

#[derive(Debug)]
pub struct Setup {
    pub world: World,
    pub production_steps: Vec<u32>,
    /// Each seat is a team of its own.
    pub teams: Vec<Seat>,
    pub factions_each: u8,
    pub has_optional_tiebreaker: bool,
}

impl Setup {
    pub fn offer(map: &str) -> Result<Offer, Unplayable> {
        let geography = World::read(map)?.geography;
        Ok(Offer {
            map_name: geography.name,
            map_note: geography.note,
            seat_counts: (2..=MAX_FACTIONS).collect(),
            usual_seat_count: 6,
            options: vec![
                GameOption::new(FOUR_FACTIONS, "With two players, each has four factions and not three"),
                GameOption::new(TIEBREAKER, "Break a tie by production and oil, before any bonus round"),
            ],
            ..Offer::default()
        })
    }

    pub fn new(pool: &Pool, plan: &MapPlan) -> Result<Self, Unplayable> {
        let factions_each = match plan.seats.len() {
            2 if plan.has(FOUR_FACTIONS) => 4,
            2 => 3,
            3 | 4 => 2,
            _ => 1,
        };
        Ok(Self {
            world: World::read(&plan.map)?,
            production_steps: production_steps(pool)?,
            teams: (0..plan.seats.len() as Seat).collect(),
            factions_each,
            has_optional_tiebreaker: plan.has(TIEBREAKER),
        })
    }

    pub fn factions(&self) -> std::ops::Range<FactionId> {
        0..self.teams.len() as u8 * self.factions_each
    }

    pub fn factions_of(&self, seat: Seat) -> std::ops::Range<FactionId> {
        seat * self.factions_each..(seat + 1) * self.factions_each
    }

    pub fn seat_of(&self, faction: FactionId) -> Seat {
        faction / self.factions_each
    }

    /// The number of rounds, without any bonus round.
    pub fn rounds(&self) -> u8 {
        if self.factions().len() < MAX_FACTIONS { 6 } else { 5 }
    }

    pub fn name_of(&self, space: SpaceId) -> &str {
        self.world.geography.name_of(space)
    }

    /// Each seat is called after its factions.
    pub fn seat_names(&self) -> Vec<String> {
        let name = |&seat: &Seat| {
            let colours = colours_in_words(self.factions_of(seat));
            if self.factions_each == 1 {
                colours
            } else {
                format!("Player {} ({colours})", seat + 1)
            }
        };
        self.teams.iter().map(name).collect()
    }

    /// `owners` is by space, and `starts` holds the start locations that are in the game.
    pub fn totals(&self, owners: &[Option<FactionId>], starts: &[SpaceId]) -> PerFaction<Totals> {
        let mut totals: PerFaction<Totals> = self.factions().map(|_| Totals::default()).collect();
        for ((territory, owner), id) in self.world.territories.iter().zip(owners).zip(0..) {
            let Some(owner) = *owner else { continue };
            let own = &mut totals[usize::from(owner)];
            own.production += u32::from(territory.production);
            own.oil += u32::from(territory.has_oil);
            own.capitals += u32::from(territory.capital.is_some());
            own.starts += u32::from(starts.contains(&id));
        }
        for sphere in 0..self.world.spheres.len() {
            if let Some(owner) = self.owner_of_sphere(owners, sphere) {
                totals[usize::from(owner)].spheres += 1;
            }
        }
        totals
    }

    pub fn owner_of_sphere(&self, owners: &[Option<FactionId>], sphere: usize) -> Option<FactionId> {
        let territories = self.world.spheres[sphere].territories.iter();
        let mut owners = territories.map(|&territory| owners[usize::from(territory)]);
        let first = owners.next()?;
        if owners.all(|owner| owner == first) {
            first
        } else {
            None
        }
    }
}

pub fn colour(faction: FactionId) -> Colour {
    Colour::VARIANTS[usize::from(faction)]
}

/// Such as `Red, Blue and Green`.
pub fn colours_in_words(factions: impl IntoIterator<Item = FactionId>) -> String {
    let names: Vec<String> = factions
        .into_iter()
        .map(|faction| colour(faction).to_string())
        .collect();
    listed(&names, "and")
}
