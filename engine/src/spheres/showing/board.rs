//! The map and the progress chart, which a game and its companion show alike.

use crate::{
    map_game::{Chart, Drawing, MapScene, Party, SpaceId},
    spheres::{
        chart::Totals,
        rounds::Rounds,
        setup::{FactionId, Setup, colour},
        world::World,
    },
};
use muster_card_data::text::counted;

/// By faction.
const MARKS: [&str; 8] = ["R", "B", "Y", "P", "G", "W", "Bk", "Gy"];
const KEY: [&str; 3] = [
    "Under a territory is its production, with ★ for a capital, ▲ for an oil field and ◆ for a point of interest.",
    "Each shaded group of territories is a sphere of influence. A dashed shape is a sea zone.",
    "A line that leaves one edge of the map comes in at the other.",
];

pub struct Board<'a> {
    pub setup: &'a Setup,
    /// By space.
    pub owners: &'a [Option<FactionId>],
    pub starts: &'a [SpaceId],
    pub rounds: &'a Rounds,
}

impl Board<'_> {
    /// The scene without any units or sheets. `phase` is what is happening within the round.
    pub fn scene(&self, phase: String) -> MapScene {
        let totals = self.setup.totals(self.owners, self.starts);
        let stage = if self.rounds.ending.is_some() {
            "The game is over".to_owned()
        } else if self.rounds.number == 0 {
            "Start locations".to_owned()
        } else {
            format!("{} · {phase}", self.rounds.title(self.setup))
        };
        let party = |(totals, faction): (&Totals, FactionId)| Party {
            name: colour(faction).to_string(),
            mark: MARKS[usize::from(faction)].to_owned(),
            colour: colour(faction),
            summary: format!(
                "{}, {}",
                counted(totals.spheres, "sphere"),
                counted(totals.capitals, "capital")
            ),
            seats: vec![self.setup.seat_of(faction)],
        };
        MapScene {
            stage,
            map: self.drawing(),
            parties: totals.iter().zip(0..).map(party).collect(),
            chart: self.chart(&totals),
            sheets: Vec::new(),
        }
    }

    fn drawing(&self) -> Drawing {
        let world = &self.setup.world;
        let mut drawing = world.geography.drawing(&KEY);
        drawing.regions = world.spheres.iter().map(|sphere| sphere.name.clone()).collect();
        for (space, id) in drawing.spaces.iter_mut().zip(0..) {
            space.holder = self.owners[usize::from(id)].map(usize::from);
            let Some(territory) = world.territory(id) else {
                space.notes.push("A sea zone.".to_owned());
                continue;
            };
            space.region = Some(territory.sphere);
            space.symbols = territory.production.to_string();
            for (has_it, symbol) in [
                (territory.capital.is_some(), " ★"),
                (territory.has_oil, " ▲"),
                (territory.has_point_of_interest, " ◆"),
            ] {
                if has_it {
                    space.symbols.push_str(symbol);
                }
            }
            space.notes.push(territory_in_words(world, id));
            if self.starts.contains(&id) {
                space.notes.push("Its start location card is in the game.".to_owned());
            }
        }
        drawing
    }

    fn chart(&self, totals: &[Totals]) -> Chart {
        let row = |(totals, faction): (&Totals, FactionId)| {
            let turns = self.rounds.turn_deck.iter().filter(|&&card| card == faction).count() as u32;
            let numbers = [
                totals.spheres,
                totals.capitals,
                totals.starts,
                totals.production,
                totals.oil,
                totals.units(&self.setup.production_steps),
                turns,
            ];
            let cells = numbers.into_iter().map(|number| number.to_string());
            [colour(faction).to_string()].into_iter().chain(cells).collect()
        };
        Chart {
            columns: vec![
                "Faction",
                "Spheres",
                "Capitals",
                "Starts",
                "Production",
                "Oil",
                "Next units",
                "Turns left",
            ],
            rows: totals.iter().zip(0..).map(row).collect(),
        }
    }
}

/// What a territory gives. It is empty for a sea zone.
pub fn territory_in_words(world: &World, space: SpaceId) -> String {
    let Some(territory) = world.territory(space) else {
        return String::new();
    };
    let sphere = &world.spheres[territory.sphere];
    let mut parts = vec![format!("Production {}", territory.production)];
    parts.extend(territory.capital.iter().map(|capital| format!("capital {capital}")));
    if territory.has_oil {
        parts.push("oil".to_owned());
    }
    if territory.has_point_of_interest {
        parts.push("point of interest".to_owned());
    }
    let size = counted(sphere.territories.len() as u64, "territory");
    format!("{}. In {} ({size}).", parts.join(", "), sphere.name)
}
