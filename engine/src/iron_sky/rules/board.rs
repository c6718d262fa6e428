//! Adds, moves and removes units, and updates control of territories and the Blitz-meter.

use super::state::*;
use crate::{
    Level,
    iron_sky::{Force, pieces::*},
};

impl Game<'_> {
    pub(super) fn is_at_war(&self, place: Place) -> bool {
        self.space(place).armies.iter().all(|army| !army.is_empty())
    }

    /// Whether a player commands the army at a place: on their own continent, or wherever their tile is on top.
    pub(super) fn commands(&self, seat: Seat, place: Place) -> bool {
        let army = self.army(place, seat.faction);
        !army.is_empty()
            && (place.continent() == seat.continent || !army.black_ops && army.tiles.last() == Some(&seat.continent))
    }

    /// Where one step can lead, whatever stands there.
    pub(super) fn steps(&self, faction: Faction, from: Place) -> impl Iterator<Item = Place> {
        self.setup
            .world
            .site(from)
            .neighbours
            .iter()
            .copied()
            .filter(move |&to| {
                let is_jammed = from.is_orbit() != to.is_orbit()
                    && [Some(from), Some(to)].contains(&self.tokens(to.continent()).jammed);
                self.continents.contains(&to.continent())
                    && !self.space(to).is_nuked
                    && !is_jammed
                    && (faction == Faction::Reich || !to.is_orbit())
            })
    }

    /// Black Ops is the top tile, and so the first to move, but it stays behind when the others leave the continent.
    pub(super) fn takes_black_ops(&self, faction: Faction, from: Place, to: Place) -> bool {
        self.army(from, faction).black_ops && from.continent() == to.continent()
    }

    /// How many tiles can make a move, once `added` have joined them.
    pub(super) fn most_tiles(&self, faction: Faction, from: Place, to: Place, added: u8) -> u8 {
        let units = (self.army(from, faction).tiles.len() as u8 + added).min(self.army(to, faction).room());
        units + u8::from(self.takes_black_ops(faction, from, to))
    }

    pub(super) fn shift_tiles(&mut self, faction: Faction, from: Place, to: Place, tiles: u8) {
        let black_ops = self.takes_black_ops(faction, from, to);
        let source = self.army_mut(from, faction);
        source.black_ops &= !black_ops;
        let staying = source.tiles.len() + usize::from(black_ops) - usize::from(tiles);
        let moving: arrayvec::ArrayVec<u8, MAX_ARMY> = source.tiles.drain(staying..).collect();
        let army = self.army_mut(to, faction);
        army.tiles.extend(moving);
        army.black_ops |= black_ops;
        self.update_holder(from);
        self.update_holder(to);
        // A friend who has finished may have a use for them.
        if to.continent() != self.active.continent {
            self.player_mut(Seat {
                continent: to.continent(),
                faction,
            })
            .this_turn
            .is_done = false;
        }
    }

    pub(super) fn bring_in(&mut self, seat: Seat, place: Place, units: u8) {
        self.player_mut(seat).pool -= units;
        self.army_mut(place, seat.faction)
            .tiles
            .extend(std::iter::repeat_n(seat.continent, units.into()));
        self.update_holder(place);
    }

    /// Takes tiles off the top until only `left` is there. `by` gets any trophies. The caller must then update the
    /// place's holder.
    pub(super) fn reduce(&mut self, place: Place, faction: Faction, left: Force, by: Seat) {
        if self.army(place, faction).black_ops && !left.black_ops {
            self.army_mut(place, faction).black_ops = false;
            self.player_mut(by).trophies += 1;
        }
        while self.army(place, faction).force().units > left.units
            && let Some(owner) = self.army_mut(place, faction).tiles.pop()
        {
            match faction {
                Faction::Uwc if owner == NEUTRAL => {}
                Faction::Uwc => {
                    self.player_mut(Seat {
                        continent: owner,
                        faction,
                    })
                    .pool += 1
                }
                Faction::Reich => self.take_trophy(by),
            }
        }
    }

    fn take_trophy(&mut self, seat: Seat) {
        let reward = self.commander(seat).reward;
        let player = self.player_mut(seat);
        player.trophies += 1;
        if player.trophies.is_multiple_of(3) {
            player.gain(reward, 1);
            self.log_for_seat(seat, |_| {
                format!(
                    "completes a pile of trophies, for 1 {} Point",
                    ["Money", "Political"][reward]
                )
            });
        }
    }

    fn favours_reich(&self, place: Place) -> bool {
        let space = self.space(place);
        space.holder == Some(Faction::Reich) || space.is_nuked || self.tokens(place.continent()).terror == Some(place)
    }

    /// Makes a change at a territory, and moves the Occupation token if that calls for it.
    pub(super) fn change_and_update_meter(&mut self, place: Place, change: impl FnOnce(&mut Self)) {
        let before = self.favours_reich(place);
        change(self);
        let after = self.favours_reich(place);
        let tokens = self.tokens_mut(place.continent());
        tokens.occupation = tokens.occupation + u8::from(after) - u8::from(before);
        tokens.destruction = tokens.destruction.max(tokens.occupation);
    }

    /// Gives the Headquarters to the only army there, or to nobody.
    pub(super) fn update_holder(&mut self, place: Place) {
        let holder = Faction::BOTH
            .into_iter()
            .find(|&faction| !self.army(place, faction).is_empty());
        if place.is_orbit() || self.is_at_war(place) || holder == self.space(place).holder {
            return;
        }
        self.change_and_update_meter(place, |game| {
            let space = &mut game.spaces[place.index()];
            space.holder = holder;
            space.improvement.take_if(|(owner, _)| holder == Some(!*owner));
            game.tokens_mut(place.continent())
                .terror
                .take_if(|at| *at == place && holder == Some(Faction::Reich));
        });
        self.log_sentence(Level::Detail, |game| match holder {
            Some(faction) => format!("The {faction} takes {}.", game.name_of(place)),
            None => format!("Nobody holds {}.", game.name_of(place)),
        });
    }

    /// How many of an improvement the player controls.
    pub(super) fn improvements(&self, seat: Seat, command_kind: CommandKind) -> u8 {
        let is_working = |space: &Space| {
            space.holder == Some(seat.faction) && space.improvement == Some((seat.faction, command_kind))
        };
        Place::territories(seat.continent)
            .filter(|&place| is_working(self.space(place)))
            .count() as u8
    }
}
