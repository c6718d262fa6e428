//! Draws the boards in play. A card gives a territory only its sector, so the positions are worked out from that.

use super::COMBAT_SQUARES;
use crate::{
    iron_sky::{pieces::*, rules::state::*},
    map_game::{Drawing, Route, Shape, ShownForce, ShownSpace},
};
use muster_card_data::text::{capitalized, counted};

const SECTOR_WIDTH: i32 = 135;
const BOARD_WIDTH: i32 = 3 * SECTOR_WIDTH + 40;
const HEIGHT: i32 = 520;
const KEY: [&str; 3] = [
    "Under a territory is its value in Victory Points. A dashed shape is an orbital sector.",
    "A + after a number of units is Black Ops. Where both factions have units, the territory is at war.",
    COMBAT_SQUARES,
];

impl Game<'_> {
    fn places_in_play(&self) -> impl Iterator<Item = Place> {
        Place::all().filter(|place| self.continents.contains(&place.continent()))
    }

    /// A place's number in the drawing.
    pub(super) fn space_number(&self, place: Place) -> usize {
        self.places_in_play().take_while(|&other| other != place).count()
    }

    pub(super) fn drawing(&self) -> Drawing {
        let mut routes = Vec::new();
        for from in self.places_in_play() {
            let neighbours = &self.setup.world.site(from).neighbours;
            for to in self.places_in_play().filter(|to| *to > from && neighbours.contains(to)) {
                routes.push(Route {
                    ends: [from, to].map(|place| self.space_number(place)),
                });
            }
        }
        let mut key = KEY.map(str::to_owned).to_vec();
        if !self.setup.practice.is_empty() {
            key.push("The rulebook does not give the boards, costs or Combat cards. Those that you have not replaced are practice values.".to_owned());
        }
        Drawing {
            spaces: self.places_in_play().map(|place| self.shown(place)).collect(),
            routes,
            regions: self
                .boards()
                .map(|board| CONTINENTS[usize::from(board)].to_owned())
                .collect(),
            wraps: self.continents.len() == CONTINENTS.len(),
            key,
        }
    }

    /// The continents in play, from left to right. Asia adjoins America on that one's left.
    fn boards(&self) -> impl Iterator<Item = u8> {
        let order = if self.continents.contains(&1) {
            [0, 1, 2]
        } else {
            [2, 0, 1]
        };
        order.into_iter().filter(|board| self.continents.contains(board))
    }

    fn column_of(&self, continent: u8) -> usize {
        self.boards().take_while(|&board| board != continent).count()
    }

    /// The orbit is a row above the ground. The territories of a sector go down in a zigzag, so that no route is hidden.
    fn position(&self, place: Place) -> [i32; 2] {
        let sector = |place| self.setup.world.site(place).sector.min(2);
        let across = self.column_of(place.continent()) as i32 * BOARD_WIDTH + i32::from(sector(place)) * SECTOR_WIDTH;
        if place.is_orbit() {
            return [across, 0];
        }
        let in_sector = Place::territories(place.continent()).filter(|&other| sector(other) == sector(place));
        let row = in_sector.clone().take_while(|&other| other != place).count() as i32;
        let rows = in_sector.count() as i32;
        let sideways = if row % 2 == 0 { -28 } else { 28 };
        [across + sideways, 60 + (2 * row + 1) * HEIGHT / (2 * rows)]
    }

    fn shown(&self, place: Place) -> ShownSpace {
        let site = self.setup.world.site(place);
        let space = self.space(place);
        let tokens = self.tokens(place.continent());
        let mut symbols = Vec::new();
        let mut notes = vec![format!("In sector {}.", site.sector + 1)];
        let mut mark = |symbol: String, note: String| {
            symbols.push(symbol);
            notes.push(note);
        };
        if !place.is_orbit() {
            mark(
                site.value.to_string(),
                format!("It is worth {}.", counted(site.value, "Victory Point")),
            );
        }
        if tokens.terror == Some(place) {
            mark(
                "Terror".to_owned(),
                "Terror: it counts for the Reich on the Blitz-meter, and the UWC cannot recruit here.".to_owned(),
            );
        }
        if tokens.jammed == Some(place) {
            mark(
                "Jammed".to_owned(),
                "It is jammed, so nothing moves between it and the ground.".to_owned(),
            );
        }
        if let Some((faction, improvement)) = space.improvement {
            let name = capitalized(improvement.into());
            mark(name.clone(), format!("It has the {faction}'s {name}."));
        }
        if space.is_nuked {
            mark(
                "Nuked".to_owned(),
                "It has been nuked, and nothing can enter it.".to_owned(),
            );
        }
        let mut forces = Vec::new();
        for faction in Faction::BOTH {
            let force = self.army(place, faction).force();
            if !force.is_empty() {
                forces.push(ShownForce {
                    party: faction as usize,
                    count: format!("{}{}", force.units, if force.black_ops { "+" } else { "" }),
                    words: counted(force.units, "unit") + if force.black_ops { " and Black Ops" } else { "" },
                });
            }
        }
        ShownSpace {
            name: capitalized(&site.name),
            at: self.position(place),
            shape: match place.is_orbit() {
                true => Shape::Open,
                false if space.is_nuked => Shape::Closed,
                false => Shape::Land,
            },
            region: if place.is_orbit() {
                None
            } else {
                Some(self.column_of(place.continent()))
            },
            holder: space.holder.map(|faction| faction as usize),
            symbols: symbols.join(" · "),
            notes,
            forces,
        }
    }
}
