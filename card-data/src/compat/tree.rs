//! What an ability means. The tree holds no text: keywords and names are numbers given out by a
//! [`Reader`](super::Reader).

use enumset::{EnumSet, EnumSetType};

/// The most abilities that one text box may hold.
pub const MAX_ABILITIES: usize = 8;
/// The most separate choices of cards that one ability may ask for.
pub const MAX_CHOICES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Ability {
    /// `Unique` or `Counterattack`.
    Keyword(LabelId),
    Static(Static),
    Timed(Timed),
}

/// A keyword, side or card name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelId(pub(super) u32);

impl LabelId {
    pub const UNIQUE: Self = Self(0);
    pub const COUNTERATTACK: Self = Self(1);

    /// Its place among [`Reader::labels`](super::Reader::labels).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An ability that is always on. In its conditions and amounts, `That` is the card affected.
#[derive(Clone, Debug, PartialEq)]
pub struct Static {
    /// `None` for the card itself.
    pub subject: Option<Filter>,
    pub grants: Vec<Grant>,
    pub condition: Option<Condition>,
    pub x: Option<Amount>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    pub timing: Timing,
    /// In printed order.
    pub costs: Vec<Cost>,
    /// "Only playable while…"
    pub requires: Vec<Condition>,
    pub x: X,
    pub effects: Vec<Effect>,
    pub unlimited: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Timing {
    BattleAction,
    Tactic,
    /// `optional` is false for "When…" without an `R:`.
    Reaction {
        trigger: Trigger,
        optional: bool,
    },
    Modifier(RollFilter),
    SpecialAssault,
    Event,
    SetUp,
}

#[derive(Clone, Debug, PartialEq)]
pub enum X {
    Unused,
    /// The player picks it.
    Free,
    Defined(Amount),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cost {
    Test(Amount),
    Pay(Effect),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Picks cards for later effects to call "it" or "them".
    Choose(Target),
    Change(Target, Change),
    Draw(Who, Amount),
    DiscardAtRandom(Who, Amount),
    DiscardFromDeck(Who, Amount),
    InfiltrateFromDeck(Amount),
    /// Adds to a player's total in this battle.
    Flags(Who, Amount),
    /// Adds to the sector's requirement in this battle.
    Requirement(Amount),
    /// A variable roll, for later conditions to read.
    Roll,
    AddToRoll(Amount),
    SetRoll(Amount),
    Reroll,
    If {
        condition: Condition,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    /// The player picks one. "You may" is a choice with nothing as its second.
    Either(Vec<Effect>, Vec<Effect>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Destroy,
    Lock,
    Rally,
    Charge,
    Discard,
    ToHand,
    Infiltrate,
    Damage(Amount),
    Grant(Grant, Duration),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Grant {
    Bonus {
        stat: Stat,
        amount: Amount,
        versus: Option<Filter>,
    },
    Gain(LabelId),
    Lose(LabelId),
    Forbid(EnumSet<Ban>),
}

#[derive(Debug, EnumSetType)]
pub enum Ban {
    Shoot,
    Assault,
    Charge,
    Block,
    BeBlocked,
    BeShot,
    BeAssaulted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Action,
    Battle,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Known(Referent),
    All(Filter),
    Chosen(Choice),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub count: Amount,
    pub up_to: bool,
    pub chooser: Who,
    pub filter: Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    This,
    /// The cards last picked out, or the one that set a reaction off.
    That,
    Attacker,
    Defender,
}

/// A player, seen from the one who plays the ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    Enemy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub zone: Zone,
    pub owner: Option<Who>,
    pub kinds: EnumSet<Kind>,
    /// All of these hold.
    pub qualities: Vec<Quality>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// The current sector and the fleets.
    Play,
    OtherSectors,
    Hand,
    DiscardPile,
    Deck,
}

#[derive(Debug, EnumSetType)]
pub enum Kind {
    Unit,
    Asset,
    Ship,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Quality {
    Kind(EnumSet<Kind>),
    Position(Position),
    Role(Role),
    Label(LabelId),
    Stat(Stat, Comparison, Amount),
    /// Not the card that has the ability.
    Other,
    Not(Box<Quality>),
    All(Vec<Quality>),
    Any(Vec<Quality>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Ready,
    Charging,
    Locked,
}

/// A card's part in the attack under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacking,
    Shooting,
    Assaulting,
    Defending,
    Blocking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Flags,
    Firepower,
    Assault,
    Speed,
    Armor,
    Die,
}

/// `times × of + plus`.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub times: i32,
    pub of: Quantity,
    pub plus: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Nothing,
    X,
    D6,
    /// This ability's test or variable roll.
    Rolled,
    /// The roll that a modifier is played on.
    ModifiedRoll,
    Stat(Referent, Stat),
    Count(Box<Filter>),
    Flags(Who),
    SectorsTaken(Who),
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Amount, Comparison, Amount),
    Is(Referent, Filter),
    /// The player attacks the planet.
    Attacker(Who),
    /// "If you do": the effect before did something.
    Did,
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// What a reaction waits for.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub deeds: EnumSet<Deed>,
    /// The player who brings it about.
    pub by: Option<Who>,
    pub doer: Option<Party>,
    pub victim: Option<Party>,
    /// Whether `That` is the doer, rather than the victim.
    pub that_is_doer: bool,
}

/// Charging, being locked, rallying and infiltrating have one card, which is both doer and victim.
#[derive(Debug, EnumSetType)]
pub enum Deed {
    Charge,
    Shoot,
    Assault,
    Block,
    Destroy,
    Lock,
    Rally,
    Infiltrate,
    PassTest,
    FailTest,
    PlayTactic,
    PlayBattleAction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Party {
    This,
    Any(Filter),
}

/// The rolls that a modifier may be played on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RollFilter {
    pub roller: Option<Who>,
    /// Only tests, or never tests.
    pub test: Option<bool>,
    /// Only tests that stand to pass, or to fail.
    pub passing: Option<bool>,
    /// Played before the card is turned over.
    pub before: bool,
}

impl Amount {
    pub const fn fixed(number: i32) -> Self {
        Self {
            times: 0,
            of: Quantity::Nothing,
            plus: number,
        }
    }

    pub fn is_of_that(&self) -> bool {
        matches!(self.of, Quantity::Stat(Referent::That, _))
    }

    pub(super) fn negated(self) -> Self {
        Self {
            times: -self.times,
            plus: -self.plus,
            of: self.of,
        }
    }
}

impl Comparison {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::More => left > right,
        }
    }
}

impl Effect {
    /// The number that the effect works with, if it has one.
    pub fn amount(&self) -> Option<&Amount> {
        match self {
            Self::Change(_, Change::Damage(amount) | Change::Grant(Grant::Bonus { amount, .. }, _))
            | Self::Draw(_, amount)
            | Self::DiscardAtRandom(_, amount)
            | Self::DiscardFromDeck(_, amount)
            | Self::InfiltrateFromDeck(amount)
            | Self::Flags(_, amount)
            | Self::Requirement(amount)
            | Self::AddToRoll(amount)
            | Self::SetRoll(amount) => Some(amount),
            _ => None,
        }
    }

    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Choose(target) | Self::Change(target, _) => Some(target),
            _ => None,
        }
    }
}

impl Quality {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Whether any amount inside passes `test`.
    pub fn mentions(&self, test: &impl Fn(&Amount) -> bool) -> bool {
        match self {
            Self::Stat(_, _, amount) => test(amount),
            Self::Not(inner) => inner.mentions(test),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.mentions(test)),
            Self::Kind(_) | Self::Position(_) | Self::Role(_) | Self::Label(_) | Self::Other => false,
        }
    }
}
