//! Everything about a game that never changes during it: both decks' cards, their abilities, and the planets.

mod build;
mod needs;
mod reach;
mod table;

pub use needs::{Needs, Wanted};
pub use table::{AbilityRef, IgnoredAbility, Opponent, Reading, Role, SectorBattle, Table, planets, sectors};

use super::{
    cards::{ByPlayer, CardRef, CardSet, INDICES, NARROW, Player},
    rules::SectorRef,
    script::{Moment, Script},
};
use enumset::EnumSet;
use muster_card_data::{
    CardId,
    ability::{
        Place, Reader,
        tree::{Ban, Deed, Grant, Kind, LabelId, MAX_ABILITIES, Stat, Static},
    },
};
use std::{num::NonZero, ops::Range};

const _: () = assert!(MAX_ABILITIES <= u8::BITS as usize);
const DEEDS: usize = EnumSet::<Deed>::variant_count() as usize;

/// Two decks and the planets they may fight over, ready to be played any number of times.
#[derive(Debug)]
pub struct Matchup {
    pub(super) deck_sizes: ByPlayer<u8>,
    /// For each card of a deck, a number that is the same for that copy of that card in any deck.
    pub(super) shuffle_keys: ByPlayer<Vec<u64>>,
    /// By [`CardRef::index`].
    cards: Box<[Face; INDICES]>,
    scripts: Vec<Script>,
    statics: Vec<Standing>,
    pub(super) planets: Vec<Planet>,
    pub(super) role: Option<Role>,
    /// The second player never acts.
    pub(super) passive: bool,
    pub(crate) ignored: Vec<IgnoredAbility>,
    pub(crate) lone_battle: Option<LoneBattle>,

    /// For putting a game into words: each face's card, each script's text, and the reader that made the scripts.
    ids: Vec<CardId>,
    wordings: Vec<String>,
    pub(super) reader: Reader,

    /// The cards of each set of kinds, by its bits.
    kinds: [CardSet; 8],
    /// The cards that have each label as printed.
    labelled: Vec<CardSet>,
    /// The cards that have an ability for a moment, in each text box.
    timed: [[CardSet; 2]; Moment::COUNT],
    /// The cards whose static abilities change an aspect of themselves, and of others.
    own_statics: [CardSet; Aspect::COUNT],
    auras: [CardSet; Aspect::COUNT],
    /// Of each card's static abilities, by [`CardRef::index`].
    reaches: Vec<Reach>,
    /// The bans that some ability lays.
    pub(super) bans: EnumSet<Ban>,
    /// By deed and text box, the cards that have a reaction to it.
    awaiting: [[CardSet; 2]; DEEDS],
}

/// A game that is only one battle, at the left sector.
#[derive(Debug)]
pub struct LoneBattle {
    pub placed: CardSet,
    /// Who takes the first battle action.
    pub first: Player,
}

/// What is printed on a card.
#[derive(Clone, Debug)]
pub struct Face {
    /// The same for all copies of a card.
    pub id: usize,
    /// The same for all cards that count as one for uniqueness.
    pub unique_name: usize,
    pub kind: Kind,
    stats: [u8; 6],
    pub text: Text,
}

/// A card's abilities, as ranges in the matchup's lists.
#[derive(Clone, Debug, Default)]
pub struct Text {
    scripts: [Range<u16>; 2],
    statics: Range<u16>,
    /// By text box and moment, a bit for each of the box's scripts that is for that moment.
    by_moment: [[u8; Moment::COUNT]; 2],
    /// The moments that its ability box has scripts for.
    pub moments: EnumSet<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(u16);

#[derive(Debug)]
pub struct Planet {
    pub name: String,
    pub sectors: [Sector; 3],
}

#[derive(Debug)]
pub struct Sector {
    pub card: CardId,
    pub name: String,
    pub wording: String,
    pub requirement: u8,
    pub text: Text,
    pub reach: Reach,
}

/// A static ability, with what can be said of it beforehand.
#[derive(Debug)]
pub struct Standing {
    pub ability: Static,
    /// See [`Aspect::bits`].
    pub aspects: u16,
    /// By the player whose ability it is, the cards that fit its subject, if those are always the same.
    pub sure: Option<ByPlayer<CardSet>>,
}

/// For each aspect, the cards on which some static abilities might change it.
pub type Reach = [CardSet; Aspect::COUNT];

/// What a bonus can change about a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Stat(Stat),
    Keywords,
    Bans,
    /// Any stat, but only against some cards.
    Versus,
}

impl Aspect {
    const COUNT: usize = 9;

    pub fn of(grant: &Grant) -> Self {
        match grant {
            Grant::Bonus { stat, .. } => Self::Stat(*stat),
            Grant::Gain(_) | Grant::Lose(_) => Self::Keywords,
            Grant::Forbid(_) => Self::Bans,
        }
    }

    /// Its own aspect, and `Versus` if it is that too.
    pub fn all_of(grant: &Grant) -> impl Iterator<Item = Self> {
        let versus = matches!(grant, Grant::Bonus { versus: Some(_), .. }).then_some(Self::Versus);
        std::iter::once(Self::of(grant)).chain(versus)
    }

    /// A bit for each aspect that any of `grants` changes.
    pub fn bits(grants: &[Grant]) -> u16 {
        grants.iter().flat_map(Self::all_of).fold(0, |bits, aspect| bits | 1 << aspect.index())
    }

    pub fn is_among(self, bits: u16) -> bool {
        bits >> self.index() & 1 == 1
    }

    pub fn index(self) -> usize {
        match self {
            Self::Stat(stat) => stat as usize,
            Self::Keywords => 6,
            Self::Bans => 7,
            Self::Versus => 8,
        }
    }
}

impl Face {
    pub fn stat(&self, stat: Stat) -> i32 {
        self.stats[stat as usize].into()
    }
}

/// Some of one text box's scripts.
#[derive(Clone, Copy, Default)]
pub struct ScriptIds {
    first: u16,
    left: u8,
}

impl Iterator for ScriptIds {
    type Item = ScriptId;

    fn next(&mut self) -> Option<ScriptId> {
        let offset = NonZero::new(self.left)?.trailing_zeros();
        self.left &= self.left - 1;
        Some(ScriptId(self.first + offset as u16))
    }
}

impl Text {
    pub fn scripts_for(&self, place: Place, moment: Moment) -> ScriptIds {
        ScriptIds { first: self.scripts[place as usize].start, left: self.by_moment[place as usize][moment as usize] }
    }

    pub fn has_abilities(&self) -> bool {
        !self.scripts[Place::Ability as usize].is_empty() || !self.statics.is_empty()
    }
}

impl Matchup {
    pub(crate) fn face(&self, card: CardRef) -> &Face {
        &self.cards[card.index()]
    }

    pub(super) fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[usize::from(id.0)]
    }

    pub(crate) fn card_id(&self, card: CardRef) -> &CardId {
        &self.ids[self.face(card).id]
    }

    pub(super) fn cards_of(&self, player: Player) -> impl Iterator<Item = CardRef> + use<> {
        (0..self.deck_sizes[player]).map(move |number| CardRef::new(player, number))
    }

    /// Those that are in the game.
    pub(super) fn sectors(&self) -> impl Iterator<Item = SectorRef> + use<> {
        SectorRef::ALL.into_iter().take(if self.lone_battle.is_some() { 1 } else { 3 })
    }

    pub(super) fn wording(&self, id: ScriptId) -> &str {
        &self.wordings[usize::from(id.0)]
    }

    pub(super) fn id_of(&self, script: &Script) -> ScriptId {
        ScriptId(self.scripts.iter().position(|own| std::ptr::eq(own, script)).unwrap_or(0) as u16)
    }

    pub(super) fn statics(&self, text: &Text) -> &[Standing] {
        &self.statics[text.statics.start.into()..text.statics.end.into()]
    }

    /// Whether a narrow set has room for all the cards.
    pub(super) fn is_narrow(&self) -> bool {
        self.deck_sizes.0.iter().all(|&size| 2 * usize::from(size) <= 64 * NARROW)
    }

    pub(super) fn of_kind<const W: usize>(&self, kind: Kind) -> CardSet<W> {
        self.of_kinds(kind.into())
    }

    pub(super) fn of_kinds<const W: usize>(&self, kinds: EnumSet<Kind>) -> CardSet<W> {
        self.kinds[usize::from(kinds.as_u8() % 8)].narrowed()
    }

    pub(super) fn labelled<const W: usize>(&self, label: LabelId) -> CardSet<W> {
        self.labelled[label.index()].narrowed()
    }

    pub(super) fn timed<const W: usize>(&self, moment: Moment, place: Place) -> CardSet<W> {
        self.timed[moment as usize][place as usize].narrowed()
    }

    pub(super) fn awaiting<const W: usize>(&self, deed: Deed, place: Place) -> CardSet<W> {
        self.awaiting[deed as usize][place as usize].narrowed()
    }

    pub(super) fn own_statics<const W: usize>(&self, aspect: Aspect) -> CardSet<W> {
        self.own_statics[aspect.index()].narrowed()
    }

    pub(super) fn auras<const W: usize>(&self, aspect: Aspect) -> CardSet<W> {
        self.auras[aspect.index()].narrowed()
    }

    pub(super) fn reach<const W: usize>(&self, source: CardRef, aspect: Aspect) -> CardSet<W> {
        self.reaches[source.index()][aspect.index()].narrowed()
    }
}
