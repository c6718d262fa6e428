//! Everything that changes during a game.

use super::combat::Combat;
use crate::{
    Level,
    log::{EventLog, Seat},
    map_game::SpaceId,
    run::Random,
    spheres::{
        chart::Totals,
        dice::special_dice,
        rounds::Rounds,
        setup::{FactionId, PerFaction, Setup, colour},
        world::Special,
    },
};
use rand::seq::SliceRandom;
use strum::VariantArray;

#[derive(Clone, Debug)]
pub struct Game<'s> {
    pub setup: &'s Setup,
    pub(super) random: Random,
    pub(super) log: Option<&'s EventLog>,
    pub stage: Stage,
    /// The faction that is choosing its start, placing units or taking its turn.
    pub active: FactionId,
    pub rounds: Rounds,
    /// By space. A space has an owner just if it has units.
    pub owners: Vec<Option<FactionId>>,
    pub units: Vec<u16>,
    /// The start location cards that have yet to be kept, the top one first.
    pub(super) start_deck: Vec<SpaceId>,
    /// Each faction that has kept a start location, with that territory.
    pub kept_starts: PerFaction<(FactionId, SpaceId)>,
    /// By seat.
    pub hands: Vec<Vec<Special>>,
    /// The top card last.
    pub(super) special_deck: Vec<Special>,
    pub discards: Vec<Special>,
    /// How many factions have been asked to place units in this round.
    pub(super) placings_begun: usize,
    /// For each unit that has put to sea in this turn, the sea zone where it is. It cannot earn a bonus action.
    pub(super) just_embarked: Vec<SpaceId>,
    /// The battle under way, or else the last.
    pub combat: Combat,
    /// Dice that come up before any random one, the next one last.
    #[cfg(test)]
    pub(super) fixed_dice: Vec<u8>,
}

/// What is being decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Start,
    Place {
        left: u16,
    },
    Act,
    /// The bonus action of the units in this sea zone.
    SeaBonus(SpaceId),
    /// Whether to play a card for another action.
    AfterAction,
    /// The dice have been rolled, and special cards may change the result.
    CombatCards,
    /// Whether to fight on.
    NextRound,
    Occupy {
        least: u16,
    },
    Over,
}

impl Game<'_> {
    pub fn owner(&self, space: SpaceId) -> Option<FactionId> {
        self.owners[usize::from(space)]
    }

    pub fn units_at(&self, space: SpaceId) -> u16 {
        self.units[usize::from(space)]
    }

    pub fn is_sea(&self, space: SpaceId) -> bool {
        self.setup.world.geography.is_sea(space)
    }

    /// The units that may leave a space. One must stay in a territory.
    pub fn eligible(&self, space: SpaceId) -> u16 {
        self.units_at(space).saturating_sub(u16::from(!self.is_sea(space)))
    }

    pub fn special_dice(&self, from: SpaceId, to: SpaceId) -> usize {
        special_dice(self.is_sea(from), self.is_sea(to))
    }

    pub fn spaces_of(&self, faction: FactionId) -> impl Iterator<Item = SpaceId> {
        let all = self.setup.world.geography.all();
        all.filter(move |&space| self.owner(space) == Some(faction))
    }

    pub fn are_friendly(&self, one: FactionId, other: FactionId) -> bool {
        self.setup.seat_of(one) == self.setup.seat_of(other)
    }

    /// The start locations that have been revealed. Each card goes with its territory.
    pub fn starts(&self) -> PerFaction<SpaceId> {
        if self.stage == Stage::Start {
            return PerFaction::new();
        }
        self.kept_starts.iter().map(|&(_, start)| start).collect()
    }

    pub fn totals(&self) -> PerFaction<Totals> {
        self.setup.totals(&self.owners, &self.starts())
    }

    pub(super) fn set_army(&mut self, space: SpaceId, faction: FactionId, units: u16) {
        self.units[usize::from(space)] = units;
        self.owners[usize::from(space)] = if units > 0 { Some(faction) } else { None };
    }

    pub fn hand_of(&self, faction: FactionId) -> &[Special] {
        &self.hands[usize::from(self.setup.seat_of(faction))]
    }

    /// The cards that a faction's owner holds, without duplicates.
    pub(super) fn distinct_hand(&self, faction: FactionId) -> impl Iterator<Item = Special> {
        let hand = self.hand_of(faction);
        Special::VARIANTS.iter().copied().filter(|card| hand.contains(card))
    }

    pub(super) fn draw_special(&mut self, faction: FactionId) {
        if self.special_deck.is_empty() && !self.discards.is_empty() {
            self.tell(faction, |_| "shuffles the discards into a new special deck".to_owned());
            std::mem::swap(&mut self.special_deck, &mut self.discards);
            self.special_deck.shuffle(&mut self.random);
        }
        let Some(card) = self.special_deck.pop() else { return };
        let seat: Seat = self.setup.seat_of(faction);
        self.hands[usize::from(seat)].push(card);
        self.tell(faction, |_| "draws a special card".to_owned());
        if let Some(log) = self.log {
            log.tell_only(&[seat], format!("The card is {card}."));
        }
    }

    pub(super) fn discard_special(&mut self, faction: FactionId, card: Special) {
        let hand = &mut self.hands[usize::from(self.setup.seat_of(faction))];
        if let Some(place) = hand.iter().position(|held| *held == card) {
            self.discards.push(hand.remove(place));
        }
    }

    /// Logs a sentence that starts with the faction's colour, and goes on with `text`.
    pub(super) fn tell(&self, faction: FactionId, text: impl FnOnce(&Setup) -> String) {
        if let Some(log) = self.log {
            let text = format!("{} {}.", colour(faction), text(self.setup));
            log.tell(Level::Detail, Some(self.setup.seat_of(faction)), text);
        }
    }
}
