//! Everything that changes during a game.

use super::combat_deck::CombatDeck;
use crate::{
    Level,
    iron_sky::{
        Force, OptionalRule,
        pieces::*,
        setup::{CardNumber, Commander, Setup, TimeToken},
    },
    log::EventLog,
    run::Random,
};
use arrayvec::ArrayVec;

pub const MAX_ARMY: usize = 3;
pub const MAX_RESOURCE: u8 = 8;
/// In place of a continent, as a tile's owner.
pub const NEUTRAL: u8 = 3;

#[derive(Clone, Debug)]
pub struct Game<'s> {
    pub(super) setup: &'s Setup,
    pub(super) random: Random,
    pub(super) round: u8,
    pub(super) active: Seat,
    pub(super) stage: Stage,
    /// The boards in play.
    pub(super) continents: ArrayVec<u8, 3>,
    /// By [`Seat::index`].
    pub(super) players: [Player; 6],
    /// By [`Place::index`].
    pub(super) spaces: [Space; PLACES],
    pub(super) tokens: [Tokens; 3],
    /// By faction, the top card last.
    pub(super) banks: [Vec<CardNumber>; 2],
    /// By faction, the Guidance and the Loan tokens left.
    pub(super) credit: [u8; 2],
    /// The top last. `None` is the Ending token.
    pub(super) time: Vec<Option<TimeToken>>,
    pub(super) event: Option<TimeToken>,
    pub(super) fight: Fight,
    /// In a Change of Strategy: the cards put aside, and how many have been replaced.
    pub(super) aside: (Vec<CardNumber>, usize),
    /// By faction, the points that each round ended with.
    pub(super) standings: Vec<[i32; 2]>,
    pub(super) log: Option<&'s EventLog>,
}

/// What is being decided. A number is a role in a combat: 0 for the attacker, 1 for the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Command,
    Elite,
    Pick(usize),
    Fortify,
    Initiative,
    Refill(usize),
    /// The Reich has conquered, and may play a card for that.
    AfterConquest,
    GiveUp,
    TakeIn,
    Discard,
    Over,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Player {
    /// The number by which the table and the agents know its seat.
    pub number: crate::log::Seat,
    /// Its place in the team.
    pub commander: usize,
    /// Command or Money Points, and then Political Points.
    pub resources: [u8; 2],
    /// Command Points that the next Resource Phase adds.
    pub next_turn_points: u8,
    pub hand: Vec<CardNumber>,
    /// The top card last.
    pub deck: Vec<CardNumber>,
    pub discard: Vec<CardNumber>,
    /// Special Commands that have been used.
    pub spent: Vec<CardNumber>,
    pub combat: CombatDeck,
    pub operation: Option<CardNumber>,
    pub pool: u8,
    pub has_black_ops: bool,
    /// Reich units for the UWC, and Black Ops for the Reich.
    pub trophies: u8,
    pub this_turn: ThisTurn,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ThisTurn {
    pub is_done: bool,
    pub used_initiative: bool,
    pub met_event: bool,
    pub gave: bool,
    pub received: bool,
    pub borrowed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Army {
    /// The continent that each belongs to, the top one last.
    pub tiles: ArrayVec<u8, MAX_ARMY>,
    /// It lies on top of them.
    pub black_ops: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Space {
    /// By faction.
    pub armies: [Army; 2],
    /// Whose army is on the Headquarters.
    pub holder: Option<Faction>,
    pub improvement: Option<(Faction, CommandKind)>,
    pub is_nuked: bool,
}

/// The tokens of one continent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tokens {
    /// Steps in the Reich's favour.
    pub occupation: u8,
    pub destruction: u8,
    pub terror: Option<Place>,
    pub jammed: Option<Place>,
    /// It is neutral, and its two units have yet to be asked for.
    pub can_help: bool,
}

/// The combat under way, or else the last. In each pair the attacker comes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fight {
    pub place: Place,
    pub seats: [Seat; 2],
    pub cards: [CardNumber; 2],
    pub is_elite: bool,
    pub was_conquered: bool,
}

impl Army {
    pub fn force(&self) -> Force {
        Force {
            units: self.tiles.len() as u32,
            black_ops: self.black_ops,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.force().is_empty()
    }

    pub fn room(&self) -> u8 {
        self.tiles.remaining_capacity() as u8
    }
}

impl Player {
    pub fn gain(&mut self, resource: usize, amount: u8) {
        self.resources[resource] = self.resources[resource].saturating_add(amount).min(MAX_RESOURCE);
    }
}

impl<'s> Game<'s> {
    pub(super) fn has(&self, rule: OptionalRule) -> bool {
        self.setup.options.has(rule)
    }

    pub(super) fn seats(&self, faction: Faction) -> impl Iterator<Item = Seat> + use<> {
        self.continents
            .clone()
            .into_iter()
            .map(move |continent| Seat { continent, faction })
    }

    pub fn number_of_seat(&self, seat: Seat) -> crate::log::Seat {
        self.player(seat).number
    }

    pub fn seat_with_number(&self, number: crate::log::Seat) -> Seat {
        let mut all = self.seats(Faction::Reich).chain(self.seats(Faction::Uwc));
        all.find(|&seat| self.number_of_seat(seat) == number)
            .expect("every number has a seat")
    }

    pub(super) fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub(super) fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    pub(super) fn commander(&self, seat: Seat) -> &'s Commander {
        &self.setup.team(seat.faction).commanders[self.player(seat).commander]
    }

    /// A Command card of the active faction.
    pub(super) fn card(&self, card: CardNumber) -> &'s CommandCard {
        &self.setup.team(self.active.faction).commands[usize::from(card)]
    }

    /// The active player's hand, without duplicates.
    pub(super) fn distinct_hand(&self) -> impl Iterator<Item = CardNumber> {
        let hand = &self.player(self.active).hand;
        hand.iter()
            .enumerate()
            .filter(|(place, card)| !hand[..*place].contains(card))
            .map(|(_, card)| *card)
    }

    pub(super) fn space(&self, place: Place) -> &Space {
        &self.spaces[place.index()]
    }

    pub(super) fn army(&self, place: Place, faction: Faction) -> &Army {
        &self.space(place).armies[faction as usize]
    }

    pub(super) fn army_mut(&mut self, place: Place, faction: Faction) -> &mut Army {
        &mut self.spaces[place.index()].armies[faction as usize]
    }

    pub(super) fn tokens(&self, continent: u8) -> &Tokens {
        &self.tokens[usize::from(continent)]
    }

    pub(super) fn tokens_mut(&mut self, continent: u8) -> &mut Tokens {
        &mut self.tokens[usize::from(continent)]
    }

    pub(super) fn name_of(&self, place: Place) -> &'s str {
        &self.setup.world.site(place).name
    }

    /// Logs a sentence that starts with the name of the seat's Commander, and goes on with `text`.
    pub(super) fn log_for_seat(&self, seat: Seat, text: impl FnOnce(&Self) -> String) {
        if let Some(log) = self.log {
            let text = format!("{} {}.", self.commander(seat).name, text(self));
            let player = Some(self.setup.team_number(seat.faction));
            log.tell(Level::Detail, player, text);
        }
    }

    /// Logs a sentence that is about no one player.
    pub(super) fn log_sentence(&self, level: Level, text: impl FnOnce(&Self) -> String) {
        if let Some(log) = self.log {
            log.tell(level, None, text(self));
        }
    }
}
