//! Assigns hits to units.

use super::state::*;
use crate::{
    map_game::SpaceId,
    wargame::{
        catalogue::{Counts, KindId, count_kinds},
        chance::Roll,
        orders::StateId,
        unit::Class,
    },
};

#[derive(Clone, Debug)]
pub struct Hits {
    pub victim: StateId,
    pub at: SpaceId,
    pub aim: Aim,
    pub count: u32,
    /// The least that a unit which they sink needs to return, if that is more than usual.
    sonar: Option<Roll>,
    /// What they have destroyed so far.
    lost: Counts,
}

/// Which units hits may fall on. Hits of an earlier aim are assigned first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    Aircraft,
    /// The land units in a territory, or the ships in a sea.
    Surface,
    /// An opening shot.
    Kind(KindId),
    /// The aircraft and missiles of this airstrike.
    Raiders(usize),
    /// The fighters that defend against this airstrike.
    Fighters(usize),
    /// As `Surface`, but the state that strikes chooses.
    Bombs(StateId),
}

impl Hits {
    pub fn new(victim: StateId, at: SpaceId, aim: Aim) -> Self {
        Self {
            victim,
            at,
            aim,
            count: 0,
            sonar: None,
            lost: Counts::default(),
        }
    }

    pub fn with_sonar(self, sonar: Option<Roll>) -> Self {
        Self { sonar, ..self }
    }
}

impl Game<'_> {
    /// Hits of several states on one victim add up.
    pub(super) fn add_hits(&mut self, hits: Hits, count: u32) {
        match self
            .hits
            .iter_mut()
            .find(|known| known.victim == hits.victim && known.aim == hits.aim)
        {
            _ if count == 0 => {}
            Some(known) => {
                known.count += count;
                known.sonar = known.sonar.max(hits.sonar);
            }
            None => self.hits.push(Hits { count, ..hits }),
        }
        self.hits.sort_by_key(|hits| hits.aim);
    }

    /// Whether there are enough of the hits left to destroy a piece, and they may fall on it.
    fn can_destroy(&self, hits: &Hits, piece: &Piece) -> bool {
        let unit = &self.kind(piece.kind).unit;
        let is_open = match hits.aim {
            Aim::Raiders(raid) => piece.raid == Some(raid as u16) && !unit.is_ballistic,
            Aim::Fighters(raid) => unit.is_fighter() && self.raids[raid].way.contains(&piece.at),
            _ if piece.at != hits.at => false,
            Aim::Aircraft => unit.class == Class::Aircraft,
            Aim::Surface | Aim::Bombs(_) => unit.class == self.surface(hits.at),
            Aim::Kind(kind) => piece.kind == kind,
        };
        is_open && unit.armor <= hits.count as usize
    }

    /// The units that the first of the waiting hits could destroy.
    pub fn possible_losses(&self) -> Counts {
        let Some(hits) = self.hits.first() else {
            return Counts::default();
        };
        let pieces = self.nation(hits.victim).pieces.iter();
        count_kinds(
            pieces
                .filter(|piece| self.can_destroy(hits, piece))
                .map(|piece| piece.kind),
        )
    }

    /// The state that must choose a loss, if there is a choice to make.
    pub(super) fn chooser_of_losses(&self) -> Option<StateId> {
        let hits = self.hits.first()?;
        let chooser = match hits.aim {
            Aim::Fighters(_) => return None,
            Aim::Bombs(striker) => striker,
            Aim::Raiders(_) => hits.victim,
            _ if self.battle.fights_to_the_end(hits.victim) => return None,
            _ => hits.victim,
        };
        let possible = self.possible_losses();
        let kinds = self.catalogue().each(&possible);
        let hits_for_all: usize = kinds
            .clone()
            .map(|(kind, count)| kind.unit.armor * usize::from(count))
            .sum();
        let has_choice = kinds.count() > 1 && hits_for_all > hits.count as usize;
        if has_choice && self.setup.is_played(chooser) {
            Some(chooser)
        } else {
            None
        }
    }

    /// The kind that the first of the waiting hits falls on next, unless someone chooses otherwise.
    pub fn usual_loss(&self) -> Option<KindId> {
        let hits = self.hits.first()?;
        let possible = self.possible_losses();
        let kinds = (0..self.catalogue().kinds.len() as KindId).filter(|&kind| possible[usize::from(kind)] > 0);
        let unit = |kind: KindId| &self.kind(kind).unit;
        let fleet = self.counts(hits.victim, hits.at);
        let is_loaded = |ship: KindId| {
            let spare_ships = u32::from(fleet[usize::from(ship)]).saturating_sub(1);
            self.is_sea(hits.at) && self.catalogue().load(&fleet, ship) > spare_ships * unit(ship).capacity
        };
        match hits.aim {
            Aim::Bombs(_) => kinds.max_by_key(|&kind| unit(kind).order_of_loss(unit(kind).attack)),
            Aim::Raiders(_) => {
                kinds.min_by_key(|&kind| unit(kind).order_of_loss(unit(kind).strike[usize::from(self.is_sea(hits.at))]))
            }
            _ => kinds.min_by_key(|&kind| (is_loaded(kind), unit(kind).order_of_loss(unit(kind).attack))),
        }
    }

    /// Assigns the first of the waiting hits to one unit of a kind.
    pub(super) fn lose(&mut self, kind: KindId) {
        let hits = &self.hits[0];
        let victim = hits.victim;
        let open = self.find_pieces(victim, |piece| piece.kind == kind && self.can_destroy(hits, piece));
        // Of fighters in several spaces, one at the target goes first.
        let place = open
            .iter()
            .copied()
            .find(|&place| self.nation(victim).pieces[place].at == hits.at)
            .unwrap_or(open[0]);
        let unit = &self.kind(kind).unit;
        let returns_on = unit.returns_on.max(hits.sonar);
        let can_return = unit.returns_on.is_some() && hits.aim == Aim::Surface;
        let piece = self.nation_mut(victim).pieces.remove(place);
        if can_return && let Some(roll) = returns_on {
            self.battle.sunk.push((victim, piece, roll));
        }
        self.hits[0].count -= unit.armor as u32;
        self.hits[0].lost[usize::from(kind)] += 1;
    }

    /// Assigns what is left of the first of the waiting hits in the usual order.
    pub(super) fn finish_hits(&mut self) {
        while let Some(kind) = self.usual_loss() {
            self.lose(kind);
        }
        let hits = self.hits.remove(0);
        self.tell_of_losses(hits.victim, &hits.lost, "");
        self.lose_cargo_without_room(hits.victim, hits.at);
    }

    pub(super) fn take_usual_losses(&mut self) {
        if !self.hits.is_empty() {
            self.finish_hits();
            self.tasks.push(Task::Losses);
        }
    }

    /// `reason` is added to the sentence.
    pub(super) fn tell_of_losses(&self, state: StateId, lost: &Counts, reason: &str) {
        if *lost != Counts::default() {
            self.tell(state, |game| {
                format!("loses {}{reason}", game.catalogue().in_words(lost))
            });
        }
    }

    pub(super) fn lose_cargo_without_room(&mut self, state: StateId, sea: SpaceId) {
        let mut lost = Counts::default();
        while self.is_sea(sea) {
            let fleet = self.counts(state, sea);
            let stranded = self.find_pieces(state, |piece| {
                piece.at == sea && self.catalogue().lacks_room(&fleet, piece.kind)
            });
            let unit = |&place: &usize| &self.kind(self.nation(state).pieces[place].kind).unit;
            let Some(weakest) = stranded
                .into_iter()
                .min_by_key(|place| unit(place).order_of_loss(unit(place).attack))
            else {
                break;
            };
            let piece = self.nation_mut(state).pieces.remove(weakest);
            lost[usize::from(piece.kind)] += 1;
        }
        self.tell_of_losses(state, &lost, ", for want of ships to carry them");
    }
}
