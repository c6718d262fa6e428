//! Everything that changes during a game. It owns no heap memory and no text.

use super::{
    Action, Attack, Use, action_end::ActionEndProgress, bonuses::Bonus, outstanding::Outstanding, play::Play,
    task::Task,
};
use crate::{
    horus_heresy::{
        cards::{ByPlayer, CardRef, CardSet, MAX_DECK, Player, SectorRef, WIDE},
        matchup::{Matchup, Planet, Sector},
    },
    lab::Limits,
    log::EventLog,
    run::Random,
};
use arrayvec::ArrayVec;
use std::ops::{Index, IndexMut};

pub const LAST_TURN: u8 = 12;
pub const MAX_BATTLE_ACTIONS: u8 = 200;
pub const MAX_TACTICS: u8 = 50;
/// Reactions and modifiers in one battle action, set-up step or victory step.
pub const MAX_RESPONSES: u8 = 50;
/// Abilities under way at once, each in answer to the one before.
pub const MAX_NESTING: usize = 6;
/// The most plays at once, including the rolls, taxes and copied effects of the innermost ability.
const MAX_PLAYS: usize = MAX_NESTING + 3;
pub const MAX_TASKS: usize = 128;
const MAX_BONUSES: usize = 32;
/// Enough for the two tactics steps of an assault and its sweep.
const MAX_USED: usize = 2 * MAX_TACTICS as usize + MAX_RESPONSES as usize;

#[derive(Clone, Debug)]
pub struct Game<'m, const W: usize = WIDE> {
    pub(super) matchup: &'m Matchup,
    pub(super) planet: &'m Planet,
    /// The sector of the battle.
    pub(super) field: &'m Sector,
    pub(super) attacker: Player,
    pub(super) turn: u8,
    pub(super) outcome: Option<Outcome>,
    pub(super) limits: Limits,
    /// A player who holds nothing to respond with is not asked to pass.
    pub(super) skips_forced_passes: bool,

    /// Card numbers, the top card last.
    pub(super) decks: ByPlayer<ArrayVec<u8, MAX_DECK>>,
    pub(super) shufflers: ByPlayer<Random>,
    pub(super) hand: CardSet<W>,
    pub(super) discard: CardSet<W>,
    /// Laid on the table: a command card being played, or a first-wave card yet to be placed.
    pub(super) table: CardSet<W>,
    pub(super) sectors: BySector<CardSet<W>>,
    pub(super) fleet: CardSet<W>,

    /// A card that leaves play keeps its last position, for reactions to see.
    pub(super) locked: CardSet<W>,
    pub(super) charging: CardSet<W>,
    pub(super) face_down: CardSet<W>,
    /// In a hand or a deck, or face down, but known to their owner's enemy.
    pub(super) shown: CardSet<W>,
    pub(super) taken_by: BySector<Option<Player>>,
    pub(super) first_wave_sent: ByPlayer<BySector<bool>>,
    pub(super) fought_over: Option<SectorRef>,

    pub(super) battle: Battle<W>,
    pub(super) attack: Option<Attack>,
    pub(super) bonuses: ArrayVec<Bonus<'m, W>, MAX_BONUSES>,
    pub(super) plays: ArrayVec<Play<'m, W>, MAX_PLAYS>,
    pub(super) outstanding: Outstanding<'m, W>,
    /// Abilities in play that are spent for this action, event or roll.
    pub(super) used: ArrayVec<(Player, Use), MAX_USED>,
    pub(super) usage_of_cards: CardUsage<W>,
    pub(super) log: Option<&'m EventLog>,
    pub(super) tasks: ArrayVec<Task, MAX_TASKS>,
}

/// What cards have been used for, since someone last asked.
#[derive(Clone, Copy, Debug, Default)]
pub struct CardUsage<const W: usize> {
    pub deployed: CardSet<W>,
    pub commanded: CardSet<W>,
    /// Still in a command hand when its battle ended.
    pub stranded: CardSet<W>,
    /// In play when flags were last counted.
    pub survivors: CardSet<W>,
}

/// The battle under way, or between battles the last one.
#[derive(Clone, Debug, Default)]
pub(super) struct Battle<const W: usize> {
    pub sector: SectorRef,
    /// Optional abilities can be played only in the battle step.
    pub fighting: bool,
    /// Whether command hands were drawn.
    pub joined: bool,
    pub actions: u8,
    /// The battle action under way, or the last.
    pub action: Option<(Player, Action)>,
    pub actions_taken: ByPlayer<u8>,
    pub extra_actions: ByPlayer<u8>,
    pub skips: ByPlayer<u8>,
    pub ending: ActionEndProgress,
    /// The card that the attack was against before it was blocked, or swept on.
    pub former_target: Option<CardRef>,
    /// The assault as it stood when it swept on.
    pub before_sweep: Option<Attack>,
    /// A reaction has kept the defender from being destroyed.
    pub defender_spared: bool,
    /// The cards destroyed in this battle, but for those that were back in play when a battle action ended.
    pub destroyed: CardSet<W>,
    pub passes: u8,
    pub responses: u8,
    pub extra_flags: ByPlayer<i32>,
    pub extra_requirement: i32,
    /// Cards whose set-up abilities or events are yet to resolve: by text box, then the sector's.
    pub due: [CardSet<W>; 2],
    pub sector_due: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Player),
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct BySector<T>(pub [T; 3]);

impl<T> Index<SectorRef> for BySector<T> {
    type Output = T;

    fn index(&self, sector: SectorRef) -> &T {
        &self.0[sector as usize]
    }
}

impl<T> IndexMut<SectorRef> for BySector<T> {
    fn index_mut(&mut self, sector: SectorRef) -> &mut T {
        &mut self.0[sector as usize]
    }
}

impl<'m, const W: usize> Game<'m, W> {
    /// Every card in its deck, unshuffled, and nothing to do.
    #[inline(always)]
    pub(super) fn unshuffled(matchup: &'m Matchup, shufflers: ByPlayer<Random>, log: Option<&'m EventLog>) -> Self {
        Self {
            matchup,
            planet: &matchup.planets[0],
            field: &matchup.planets[0].sectors[0],
            attacker: Player::First,
            turn: 0,
            outcome: None,
            limits: Limits::default(),
            skips_forced_passes: false,
            decks: ByPlayer(matchup.deck_sizes.0.map(|size| (0..size).collect())),
            shufflers,
            hand: CardSet::EMPTY,
            discard: CardSet::EMPTY,
            table: CardSet::EMPTY,
            sectors: BySector::default(),
            fleet: CardSet::EMPTY,
            locked: CardSet::EMPTY,
            charging: CardSet::EMPTY,
            face_down: CardSet::EMPTY,
            shown: CardSet::EMPTY,
            taken_by: BySector::default(),
            first_wave_sent: ByPlayer::default(),
            fought_over: None,
            battle: Battle::default(),
            attack: None,
            bonuses: ArrayVec::new(),
            plays: ArrayVec::new(),
            outstanding: Outstanding::default(),
            used: ArrayVec::new(),
            usage_of_cards: CardUsage::default(),
            log,
            tasks: ArrayVec::new(),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn turn(&self) -> u8 {
        self.turn
    }

    pub fn attacker(&self) -> Player {
        self.attacker
    }

    /// A copy of the game for trying out actions, which writes to a log of its own.
    pub fn trial_copy<'c>(&self, log: &'c EventLog) -> Game<'c, W>
    where
        'm: 'c,
    {
        Game {
            log: Some(log),
            ..self.clone()
        }
    }

    pub fn take_card_usage(&mut self) -> CardUsage<W> {
        std::mem::take(&mut self.usage_of_cards)
    }

    pub fn planet_number(&self) -> usize {
        self.matchup
            .planets
            .iter()
            .position(|planet| std::ptr::eq(planet, self.planet))
            .unwrap_or(0)
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub(super) fn sector(&self, sector: SectorRef) -> &'m Sector {
        &self.planet.sectors[sector as usize]
    }

    pub(super) fn set_battle_sector(&mut self, sector: SectorRef) {
        self.battle.sector = sector;
        self.field = self.sector(sector);
    }

    /// Schedules tasks, to be done in the order given.
    pub(super) fn then<const N: usize>(&mut self, tasks: [Task; N]) {
        for task in tasks.into_iter().rev() {
            self.tasks.push(task);
        }
    }
}
