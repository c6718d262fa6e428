//! The lines of a log.

use super::Edit;
use crate::Line;
use muster_card_data::{GameId, ability::Place};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Goes up only if a line changes its meaning. New kinds of line and new keys may come at any time.
pub const LOG_VERSION: u32 = 1;

/// One physical card: its `id` in [`Entry::Run`].
pub type Piece = u16;
/// A player's place at the table, from 0. With two players, 0 has the deck under test and 1 its opponent.
pub type Seat = u8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Entry {
    Run {
        version: u32,
        game: GameId,
        engine: u32,
        seed: u64,
        players: [Contestant; 2],
        cards: Vec<Printed>,
    },
    /// In place of [`Self::Run`], for games on a map.
    Match {
        version: u32,
        game: GameId,
        engine: u32,
        seed: u64,
    },
    /// Who plays the game of a match that has just begun. [`Self::End`] names its winner by a place in `teams`.
    Seats {
        teams: Vec<String>,
        /// By seat.
        agents: Vec<String>,
    },
    /// Every card is back in its deck.
    Game {
        number: u64,
    },
    /// From the top.
    Shuffle {
        player: Seat,
        order: Vec<Piece>,
    },
    Reveal {
        cards: Vec<Piece>,
    },
    Roles {
        attacker: Seat,
    },
    Planet {
        name: String,
        sectors: Vec<Ground>,
    },
    Turn {
        turn: u8,
    },
    Move {
        card: Piece,
        from: Zone,
        to: Zone,
        face_down: bool,
    },
    Position {
        card: Piece,
        position: Stance,
    },
    Battle {
        sector: Zone,
        chooser: Seat,
        turned_up: Vec<Piece>,
    },
    /// The battle step begins.
    Fight {
        first: Seat,
    },
    /// It is this player's turn for a battle action, and they take this one.
    Action {
        player: Seat,
        action: Deed,
        card: Option<Piece>,
    },
    Attack {
        kind: Strike,
        attacker: Piece,
        target: Option<Piece>,
        sweep: bool,
    },
    Block {
        blocker: Piece,
        attacker: Piece,
        blocker_speed: i32,
        attacker_speed: i32,
    },
    /// `card` is `None` for the sector's ability.
    Play {
        player: Seat,
        card: Option<Piece>,
        field: Place,
        timing: String,
        text: String,
    },
    Pick {
        player: Seat,
        card: Piece,
    },
    X {
        player: Seat,
        x: u8,
    },
    Option {
        player: Seat,
        first: bool,
    },
    /// `stat` and `amount` are given for a change to a number.
    Bonus {
        cards: Vec<Piece>,
        text: String,
        stat: Option<String>,
        amount: i32,
        versus: bool,
        for_battle: bool,
    },
    Test {
        player: Seat,
        needed: i32,
    },
    Roll {
        player: Seat,
        card: Option<Piece>,
        die: i32,
    },
    /// A roll after all its modifiers.
    Result {
        player: Seat,
        value: i32,
        needed: Option<i32>,
        passed: bool,
    },
    /// `source` is `None` for an ability's damage.
    Damage {
        source: Option<Piece>,
        target: Piece,
        damage: i32,
        armor: i32,
        counterattack: bool,
    },
    Destroy {
        card: Piece,
    },
    Flags {
        player: Seat,
        change: i32,
    },
    Requirement {
        change: i32,
    },
    /// `cards` holds each card at the sector with its flags.
    Count {
        sector: Zone,
        cards: Vec<(Piece, i32)>,
        flags: [i32; 2],
        requirement: i32,
        winner: Option<Seat>,
    },
    /// `player` will take so many more battle actions before the turn passes.
    ExtraActions {
        player: Seat,
        count: u8,
    },
    /// `player` will skip so many battle actions.
    SkipActions {
        player: Seat,
        count: u8,
    },
    /// In place of an [`Self::Action`].
    Skip {
        player: Seat,
    },
    /// An attack that an ability has called for begins, within the same battle action.
    FurtherAttack {
        player: Seat,
        action: Deed,
        card: Option<Piece>,
    },
    /// An ability has ended the attack without damage.
    AttackEnded {
        attacker: Piece,
    },
    /// Another sector is chosen for the ability under way.
    Sector {
        player: Seat,
        sector: Zone,
    },
    /// The card that the ability under way deals with next, of several in turn.
    Next {
        card: Piece,
    },
    /// A card at another sector is turned.
    Turned {
        card: Piece,
        face_down: bool,
    },
    /// These cards of `player` are shown to the other.
    Show {
        player: Seat,
        cards: Vec<Piece>,
    },
    /// `player` sees these cards, which are on top of a deck.
    Look {
        player: Seat,
        cards: Vec<Piece>,
    },
    /// A card is about to be put into its deck. It has no [`Self::Move`] if it is there already.
    ToDeck {
        card: Piece,
        on_top: bool,
        shuffled: bool,
    },
    /// Cards that are not in a hand are about to be discarded.
    Discard {
        cards: Vec<Piece>,
    },
    /// A card is not destroyed after all.
    Spare {
        card: Piece,
    },
    /// The ability that `player` has announced will have no effect.
    Cancel {
        player: Seat,
        card: Option<Piece>,
    },
    /// The ability under way does what an ability of `card` says.
    Copy {
        player: Seat,
        card: Piece,
        text: String,
    },
    /// Effects that an ability had put off happen now.
    Resume {
        player: Seat,
        card: Option<Piece>,
        text: String,
    },
    /// A played ability lays a rule on one player, or with `None` on both. In `text`, "you" is `player`.
    Rule {
        player: Seat,
        binds: Option<Seat>,
        text: String,
        for_battle: bool,
    },
    /// `player` is about to pay a tax on what `card` is to do.
    Tax {
        player: Seat,
        card: Option<Piece>,
        /// The card that demands it, or `None` for the sector.
        source: Option<Piece>,
        text: String,
    },
    /// A tax could not be paid, so `card` does nothing.
    Unpaid {
        player: Seat,
        card: Option<Piece>,
    },
    /// The next roll is for a stat that is printed as a d6.
    StatRoll {
        card: Piece,
        stat: String,
    },
    /// In place of a [`Self::Roll`]: no card is turned over.
    FixedRoll {
        player: Seat,
        die: i32,
    },
    /// A modifier or a standing rule changes the roll.
    RollChange {
        player: Seat,
        change: i32,
    },
    /// The test passes or fails, whatever its number.
    Settle {
        player: Seat,
        passed: bool,
    },
    /// `player` makes a move by hand at the table. The entries up to [`Self::ByHandEnd`] say what it changed.
    ByHand {
        player: Seat,
        edit: Edit,
    },
    ByHandEnd,
    /// A sentence, from a game that has no events of its own.
    Line(Line),
    End {
        winner: Option<Seat>,
    },
    /// A line from a later version of Muster.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contestant {
    /// The deck's, made distinct from the other player's.
    pub name: String,
    pub agent: String,
}

/// A card as the engine took it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Printed {
    pub id: Piece,
    pub owner: Seat,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub flags: i32,
    pub firepower: i32,
    pub assault: i32,
    pub speed: i32,
    pub armor: i32,
    pub die: i32,
    pub keywords: Vec<String>,
    pub ability: String,
    pub command: String,
    /// The stats that are printed as a roll or as X, such as `d6+1`, by their names. Their numbers are given as 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub variable: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ground {
    pub name: String,
    pub requirement: u8,
    pub ability: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Zone {
    Left,
    Middle,
    Right,
    Fleet,
    Deck,
    Hand,
    Discard,
    /// Face up, on its way somewhere else.
    Table,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    #[default]
    Ready,
    Charging,
    Locked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Deed {
    Shoot,
    Charge,
    Assault,
    Play,
    Withdraw,
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strike {
    Shot,
    Assault,
}
