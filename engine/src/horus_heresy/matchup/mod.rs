//! Everything about a game that never changes during it: both decks' cards, their abilities, and the planets.

mod aspect;
mod build;
mod builder;
mod command_mix;
mod derived;
mod face;
mod fixed_bonus;
mod mechanism;
mod needs;
mod planets;
mod reach;
mod read_cards;
mod unread;

pub use aspect::{Aspect, Reach};
pub use build::unknown_values;
pub use command_mix::CommandMix;
pub use face::{Face, LIKELY_D6, MAX_GRANTED, STATS, ScriptId, ScriptIds, Text};
pub use fixed_bonus::{FixedBonus, Pattern};
pub use mechanism::Mechanism;
pub use needs::{CardRequirement, Needs};
pub use planets::{planets, sectors};
pub use read_cards::ReadCards;

use super::{
    Role,
    cards::{ByPlayer, CardRef, CardSet, INDICES, NARROW, Player, SectorRef},
    script::{Moment, Script},
};
use crate::lab::{IgnoredAbility, Reading};
use enumset::EnumSet;
use muster_card_data::{
    CardId,
    ability::Place,
    language::{
        Reader,
        tree::{Ban, Deed, Effect, Grant, Kind, LabelId, Static, StaticRule},
    },
};

const DEEDS: usize = EnumSet::<Deed>::variant_count() as usize;
const BANS: usize = EnumSet::<Ban>::variant_count() as usize;

/// Two decks and the planets they may fight over, ready to be played any number of times.
#[derive(Debug)]
pub struct Matchup {
    pub(super) deck_sizes: ByPlayer<u8>,
    /// For each card of a deck, a number that is the same for that copy of that card in any deck.
    pub(super) shuffle_keys: ByPlayer<Vec<u64>>,
    pub(super) command_mixes: ByPlayer<CommandMix>,
    /// By [`CardRef::index`].
    cards: Box<[Face; INDICES]>,
    scripts: Vec<Script>,
    statics: Vec<IndexedStatic>,
    rules: Vec<StaticRule>,
    /// The script that pays each tax.
    payments: Vec<(Vec<Effect>, ScriptId)>,
    /// The script that rolls for a stat printed as a d6.
    pub(super) stat_roll: ScriptId,
    pub(super) planets: Vec<Planet>,
    pub(super) role: Option<Role>,
    /// The second player never acts.
    pub(super) passive: bool,
    pub(crate) ignored: Vec<IgnoredAbility>,
    /// The players who are offered the `ignored` abilities, to carry them out by hand.
    pub(super) plays_by_hand: ByPlayer<bool>,
    pub(crate) lone_battle: Option<LoneBattle>,

    /// For putting a game into words: each face's card, each script's text, and the reader that made the scripts.
    ids: Vec<CardId>,
    wordings: Vec<String>,
    pub(super) reader: Reader,
    /// See [`Reading::first_tree_only`].
    pub is_from_release_1: bool,

    /// The cards of each set of kinds, by its bits.
    kinds: [CardSet; 8],
    /// The cards that have each label as printed.
    labelled: Vec<CardSet>,
    /// The cards that have an ability for a moment, in each text box.
    timed: [[CardSet; 2]; Moment::COUNT],
    /// The cards whose static abilities change an aspect of themselves, and of others.
    own_statics: [CardSet; Aspect::COUNT],
    statics_on_others: [CardSet; Aspect::COUNT],
    /// Of each card's static abilities, by [`CardRef::index`].
    reaches: Vec<Reach>,
    /// For each card, the cards against which its versus bonuses may apply.
    versus_opponents: Vec<CardSet>,
    /// The labels that some ability gives or takes away.
    pub(super) changeable_labels: Vec<LabelId>,
    /// The bans that some ability imposes.
    pub(super) bans: EnumSet<Ban>,
    /// By ban, the cards whose static abilities may put themselves under it.
    own_bans: [CardSet; BANS],
    /// By deed and text box, the cards that have a reaction to it.
    awaiting: [[CardSet; 2]; DEEDS],
    /// The deeds that some card or sector reacts to.
    awaited: EnumSet<Deed>,
    /// The cards that impose a rule on the players.
    rule_sources: CardSet,
    /// The cards that may restrict abilities while they are in play: see [`Mechanism::Restrictions`].
    restricting: CardSet,
    /// The cards that have a stat printed as a d6.
    with_rolled_stats: CardSet,
    /// The cards that have an ability which either player may use.
    shared: CardSet,
    mechanisms: EnumSet<Mechanism>,
}

/// A game that is only one battle, at the left sector.
#[derive(Debug)]
pub struct LoneBattle {
    pub placed: CardSet,
    /// Who takes the first battle action.
    pub first: Player,
}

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
    /// The index of each label that it has.
    labels: Vec<usize>,
    pub text: Text,
    pub reach: Reach,
}

/// A static ability, with the facts about it that are worked out before play.
#[derive(Debug)]
pub struct IndexedStatic {
    pub ability: Static,
    /// See [`Aspect::bits`].
    pub aspects: u16,
    /// By the player whose ability it is, the cards that fit its subject, if those are always the same.
    pub fixed_subjects: Option<ByPlayer<CardSet>>,
    /// Its grants, if all of them are that simple.
    pub fixed: Option<Vec<FixedBonus>>,
}

impl Sector {
    /// Whether some ability mentions one of its keywords.
    pub fn is_mentioned(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn has_label(&self, label: LabelId) -> bool {
        self.labels.contains(&label.index())
    }
}

impl Matchup {
    pub(super) fn has(&self, mechanism: Mechanism) -> bool {
        self.mechanisms.contains(mechanism)
    }

    pub(super) fn has_any(&self, mechanisms: EnumSet<Mechanism>) -> bool {
        !self.mechanisms.is_disjoint(mechanisms)
    }

    pub(super) fn awaits(&self, deed: Deed) -> bool {
        self.awaited.contains(deed)
    }

    pub(super) fn awaits_any(&self, deeds: EnumSet<Deed>) -> bool {
        !self.awaited.is_disjoint(deeds)
    }

    pub(crate) fn face(&self, card: CardRef) -> &Face {
        &self.cards[card.index()]
    }

    pub(super) fn script(&self, id: ScriptId) -> &Script {
        &self.scripts[usize::from(id.0)]
    }

    pub(crate) fn card_id(&self, card: CardRef) -> &CardId {
        &self.ids[usize::from(self.face(card).id)]
    }

    pub(super) fn cards_of(&self, player: Player) -> impl Iterator<Item = CardRef> + use<> {
        (0..self.deck_sizes[player]).map(move |number| CardRef::new(player, number))
    }

    /// The sectors that are in the game.
    pub(super) fn sectors(&self) -> impl Iterator<Item = SectorRef> + use<> {
        SectorRef::ALL
            .into_iter()
            .take(if self.lone_battle.is_some() { 1 } else { 3 })
    }

    pub(super) fn wording(&self, id: ScriptId) -> &str {
        &self.wordings[usize::from(id.0)]
    }

    /// What follows "gets" in the log.
    pub(super) fn describe_grant(&self, grant: &Grant) -> String {
        let first = if self.is_from_release_1 {
            self.reader.first_grant_description(grant)
        } else {
            None
        };
        first.unwrap_or_else(|| self.reader.describe_grant(grant))
    }

    pub(super) fn script_of_payment(&self, payment: &[Effect]) -> ScriptId {
        let found = self.payments.iter().find(|(known, _)| known == payment);
        found.expect("a matchup has a script for each of its taxes").1
    }

    /// The scripts of both text boxes.
    pub(super) fn scripts(&self, text: &Text) -> impl Iterator<Item = &Script> {
        text.scripts
            .clone()
            .into_iter()
            .flatten()
            .map(|id| &self.scripts[usize::from(id)])
    }

    pub(super) fn rules(&self, text: &Text) -> &[StaticRule] {
        &self.rules[text.rules.start.into()..text.rules.end.into()]
    }

    pub(super) fn with_rolled_stats<const W: usize>(&self) -> CardSet<W> {
        self.with_rolled_stats.narrowed()
    }

    pub(super) fn rule_sources<const W: usize>(&self) -> CardSet<W> {
        self.rule_sources.narrowed()
    }

    pub(super) fn restricting<const W: usize>(&self) -> CardSet<W> {
        self.restricting.narrowed()
    }

    pub(super) fn shared<const W: usize>(&self) -> CardSet<W> {
        self.shared.narrowed()
    }

    pub(super) fn statics(&self, text: &Text) -> &[IndexedStatic] {
        &self.statics[text.statics.start.into()..text.statics.end.into()]
    }

    /// Whether a narrow set has room for all the cards.
    pub(super) fn is_narrow(&self) -> bool {
        self.deck_sizes
            .0
            .iter()
            .all(|&size| 2 * usize::from(size) <= 64 * NARROW)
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

    pub(super) fn own_bans<const W: usize>(&self, ban: Ban) -> CardSet<W> {
        self.own_bans[ban as usize].narrowed()
    }

    pub(super) fn own_statics<const W: usize>(&self, aspect: Aspect) -> CardSet<W> {
        self.own_statics[aspect.index()].narrowed()
    }

    pub(super) fn statics_on_others<const W: usize>(&self, aspect: Aspect) -> CardSet<W> {
        self.statics_on_others[aspect.index()].narrowed()
    }

    pub(super) fn versus_opponents<const W: usize>(&self, source: CardRef) -> CardSet<W> {
        self.versus_opponents[source.index()].narrowed()
    }

    pub(super) fn reach<const W: usize>(&self, source: CardRef, aspect: Aspect) -> CardSet<W> {
        self.reaches[source.index()][aspect.index()].narrowed()
    }
}
