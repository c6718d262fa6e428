//! The context in which an ability is evaluated: its player, its card, the cards that it has named, and its numbers.

use super::{Attack, SectorRef};
use crate::horus_heresy::{
    cards::{ByPlayer, CardRef, Player},
    matchup::Aspect,
};
use muster_card_data::language::tree::{Mention, Who};

/// The first card of each mention.
pub type Named = [Option<CardRef>; Mention::COUNT];

/// How deeply static abilities are being evaluated. One may depend on a stat that another gives, and this stops endless
/// recursion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nesting {
    Outside,
    /// Inside a grant to this aspect of this card. It sees what static abilities give, except to that same thing.
    Deciding(CardRef, Aspect),
    /// Inside a grant that another grant has asked about. It sees nothing that static abilities give.
    Innermost,
}

impl Nesting {
    #[inline(always)]
    pub fn sees_statics_on(self, card: CardRef, aspect: Aspect) -> bool {
        match self {
            Self::Outside => true,
            Self::Deciding(..) => self != Self::Deciding(card, aspect),
            Self::Innermost => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub you: Player,
    pub this: Option<CardRef>,
    pub named: Named,
    pub x: i16,
    pub d6: i16,
    pub rolled: i16,
    pub rolled_by: ByPlayer<i16>,
    /// The number of the event that a reaction answers.
    pub of_event: i16,
    pub did: bool,
    pub nesting: Nesting,
    pub sector: Option<SectorRef>,
    /// The ability's place among the plays, once it is under way.
    pub play: Option<u8>,
    /// The place of the play whose roll a modifier changes, or whose announcement a reaction answers.
    pub answered: Option<u8>,
    /// The player whose agent is evaluating. Cards hidden from them are left out, and a d6 has its likely value.
    pub viewer: Option<Player>,
    /// A card that an agent assumes to have been changed "this way".
    pub assumed_changed: Option<CardRef>,
    /// A card that an agent assumes to have been locked.
    pub assumed_locked: Option<CardRef>,
    /// An attack that is only being considered.
    pub hypothetical_attack: Option<Attack>,
}

impl Scope {
    pub fn new(you: Player, this: Option<CardRef>) -> Self {
        Self {
            you,
            this,
            named: [None; Mention::COUNT],
            x: 0,
            d6: 0,
            rolled: 0,
            rolled_by: ByPlayer([0; 2]),
            of_event: 0,
            did: false,
            nesting: Nesting::Outside,
            sector: None,
            play: None,
            answered: None,
            viewer: None,
            assumed_changed: None,
            assumed_locked: None,
            hypothetical_attack: None,
        }
    }

    pub fn naming(mut self, mention: Mention, card: Option<CardRef>) -> Self {
        self.named[mention.index()] = card;
        self
    }

    pub fn with_x(self, x: i16) -> Self {
        Self { x, ..self }
    }

    pub fn after_roll(mut self, roller: Player, value: i16) -> Self {
        self.rolled = value;
        self.rolled_by[roller] = value;
        self
    }

    pub fn player(&self, who: Who) -> Player {
        if who == Who::You { self.you } else { !self.you }
    }
}
