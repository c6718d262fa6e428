//! Victory Points, and who wins.

use super::state::*;
use crate::{Level, iron_sky::pieces::*};
use std::cmp::Ordering;

impl<'s> Game<'s> {
    fn held(&self, seat: Seat) -> impl Iterator<Item = Place> + Clone {
        Place::territories(seat.continent).filter(move |&place| self.space(place).holder == Some(seat.faction))
    }

    pub(super) fn operation(&self, seat: Seat) -> Option<&'s SecretOperation> {
        self.player(seat)
            .operation
            .map(|card| &self.setup.team(seat.faction).operations[usize::from(card)])
    }

    /// A player's points for territories, the Blitz-meter, trophies and the Secret Operation.
    pub(super) fn scores(&self, seat: Seat) -> [i32; 4] {
        let world = &self.setup.world;
        let tokens = self.tokens(seat.continent);
        let trophies = i32::from(self.player(seat).trophies);
        let (step, trophies) = match seat.faction {
            Faction::Reich => (tokens.destruction, 3 * trophies),
            Faction::Uwc => (tokens.occupation, trophies / 3),
        };
        let meter = world.meters[usize::from(seat.continent)][usize::from(step)].points[seat.faction as usize];
        let territories = self.held(seat).map(|place| i32::from(world.site(place).value)).sum();
        [
            territories,
            meter.into(),
            trophies,
            self.operation(seat)
                .map_or(0, |operation| self.fulfilled(seat, operation)),
        ]
    }

    fn fulfilled(&self, seat: Seat, operation: &SecretOperation) -> i32 {
        let world = &self.setup.world;
        let mut held = self.held(seat);
        let tiles = |place| &self.army(place, seat.faction).tiles;
        match operation.objective {
            Objective::TerritoryOfInterest => held
                .find(|place| operation.targets.contains(place))
                .map_or(0, |place| (6 - i32::from(world.site(place).value)).clamp(0, 5)),
            Objective::BorderGuard => held.filter(|&place| world.is_border(place)).count() as i32,
            Objective::WorldPolice => Place::all()
                .filter(|place| place.continent() != seat.continent)
                .flat_map(tiles)
                .filter(|&&owner| owner == seat.continent)
                .count() as i32,
            Objective::MasteryOfSpace => Place::orbits(seat.continent).flat_map(tiles).count() as i32,
            Objective::Dominion => {
                let joins_two = |middle: Place| {
                    self.held(seat)
                        .filter(|other| world.site(middle).neighbours.contains(other))
                        .count()
                        >= 2
                };
                4 * i32::from(held.any(joins_two))
            }
        }
    }

    fn total(&self, seat: Seat) -> i32 {
        self.scores(seat).iter().sum()
    }

    /// By faction, as they would be if the game ended now.
    pub(super) fn points(&self) -> [i32; 2] {
        Faction::BOTH.map(|faction| self.seats(faction).map(|seat| self.total(seat)).sum())
    }

    /// `None` if the tie-breaks leave it even too.
    pub fn leader(&self) -> Option<Faction> {
        let [reich, uwc] = Faction::BOTH.map(|faction| {
            let continents = self
                .seats(faction)
                .filter(|&seat| self.total(seat) > self.total(seat.opponent()))
                .count();
            let prizes = self
                .seats(faction)
                .flat_map(|seat| self.held(seat))
                .filter(|&place| self.setup.world.site(place).value == 4)
                .count();
            (self.points()[faction as usize], continents, prizes)
        });
        match reich.cmp(&uwc) {
            Ordering::Greater => Some(Faction::Reich),
            Ordering::Less => Some(Faction::Uwc),
            Ordering::Equal => None,
        }
    }

    pub(super) fn log_scores(&mut self) {
        for seat in self.seats(Faction::Reich).chain(self.seats(Faction::Uwc)) {
            self.log_for_seat(seat, |game| {
                let [territories, meter, trophies, secret] = game.scores(seat);
                let secret = game
                    .operation(seat)
                    .map(|operation| format!(", {secret} for {}", operation.name))
                    .unwrap_or_default();
                format!(
                    "scores {territories} for territories, {meter} for the Blitz-meter, {trophies} for trophies{secret}"
                )
            });
        }
        if self.points()[0] == self.points()[1] {
            self.log_sentence(Level::Detail, |_| {
                "The points are even, so continents won decide, and then 4-point territories.".to_owned()
            });
        }
    }

    /// The team that would win if the game ended now.
    pub fn winning_team(&self) -> Option<crate::rules::Team> {
        self.leader().map(|faction| self.setup.team_number(faction))
    }

    /// For each round that has ended, each faction's points then.
    pub fn standings(&self) -> &[[i32; 2]] {
        &self.standings
    }
}
