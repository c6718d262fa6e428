//! The parts of the tree that say which cards an ability is about: targets, filters and references.

use super::*;
use enumset::{EnumSet, EnumSetType};

/// A keyword, side or card name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelId(pub(crate) u32);

impl LabelId {
    pub const UNIQUE: Self = Self(0);
    pub const COUNTERATTACK: Self = Self(1);

    /// Its place among its reader's labels.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A number given to cards that an ability names, so that later words can refer back to them.
///
/// Options that exclude each other may share a number. It then stands for the cards of the option that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention(pub u8);

impl Mention {
    /// The card that acts in a reaction's event, or the card that a static ability affects.
    pub const SUBJECT: Self = Self(0);
    /// The card that is acted on in a reaction's event.
    pub const OBJECT: Self = Self(1);
    /// The first number that a cost or an effect may use.
    pub const FIRST: Self = Self(2);
    /// Every number is below this.
    pub const COUNT: usize = 8;

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// The cards that an effect applies to.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Known(Referent),
    All(Filter, Mention),
    Chosen(Choice, Mention),
}

impl Target {
    /// How later words refer to these cards.
    pub fn referent(&self) -> Referent {
        match self {
            Self::Known(referent) => *referent,
            Self::All(_, mention) | Self::Chosen(_, mention) => Referent::Named(*mention),
        }
    }

    pub fn filter(&self) -> Option<&Filter> {
        match self {
            Self::All(filter, _) | Self::Chosen(Choice { filter, .. }, _) => Some(filter),
            Self::Known(_) => None,
        }
    }
}

/// A choice of cards that a player makes. A player who chooses from the other's hand or deck sees all of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub count: Amount,
    pub up_to: bool,
    pub chooser: Who,
    pub filter: Filter,
    pub limit: Option<Limit>,
}

impl Choice {
    /// The `count` of "any number of": more than any zone can hold.
    pub const ANY_NUMBER: i32 = 999;

    pub fn one(chooser: Who, filter: Filter) -> Self {
        Self {
            count: Amount::fixed(1),
            up_to: false,
            chooser,
            filter,
            limit: None,
        }
    }
}

/// What must hold of the chosen cards together.
#[derive(Clone, Debug, PartialEq)]
pub enum Limit {
    SameName,
    /// "Whose total speed is 4 or less".
    TotalAtMost(Stat, Amount),
    /// "One or two" is up to two, and at least one.
    AtLeast(u8),
}

/// A reference to cards that are already known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    This,
    /// The cards of an earlier mention. Where one card is needed, it is the first of them. But in the amount of a
    /// change to these same cards, each card is meant in turn.
    Named(Mention),
    /// The cards that this ability has in fact changed in one way, as in "destroyed this way". An ability asks about
    /// one verb at most. Costs count only if no effect has that verb.
    Changed(Verb),
    Attacker,
    Defender,
}

/// A change to cards that later words can refer back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// This includes destruction by damage.
    Destroy,
    Discard,
    Lock,
    Rally,
    Charge,
    Infiltrate,
    Move,
    Return,
    Draw,
}

/// A player, seen from the one who plays the ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    Enemy,
}

impl Who {
    pub fn other(self) -> Self {
        match self {
            Self::You => Self::Enemy,
            Self::Enemy => Self::You,
        }
    }
}

/// A description of cards, such as "your charging infantry units".
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub zone: Zone,
    pub owner: Option<Who>,
    pub kinds: EnumSet<Kind>,
    /// All of these hold.
    pub qualities: Vec<Quality>,
}

impl Filter {
    /// Every card in a zone.
    pub fn cards(zone: Zone, owner: Option<Who>) -> Self {
        Self {
            zone,
            owner,
            kinds: EnumSet::all(),
            qualities: Vec::new(),
        }
    }

    pub fn having(quality: Quality) -> Self {
        Self {
            qualities: vec![quality],
            ..Self::cards(Zone::Play, None)
        }
    }

    /// Whether any amount inside passes `test`.
    pub fn mentions(&self, test: &impl Fn(&Amount) -> bool) -> bool {
        self.qualities.iter().any(|quality| quality.mentions(test))
    }
}

/// Where cards are. At other sectors, a player can choose or describe their own face-down cards, but never the other
/// player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// The current sector and the fleets.
    Play,
    OtherSectors,
    /// This one and the others.
    AllSectors,
    /// The one that [`Effect::ChooseSector`] or a move has chosen.
    ChosenSector,
    Hand,
    DiscardPile,
    Deck,
    /// These cards, wherever they are: "discarded this way", "one of them".
    Among(Referent),
}

#[derive(Debug, EnumSetType)]
pub enum Kind {
    Unit,
    Asset,
    Ship,
}

/// One thing that a [`Filter`] requires of a card.
#[derive(Clone, Debug, PartialEq)]
pub enum Quality {
    Kind(EnumSet<Kind>),
    Position(Position),
    Role(Role),
    Label(LabelId),
    Stat(Stat, Comparison, Amount),
    /// Not the card that has the ability.
    Other,
    /// Not a card that the ability has already chosen or reacted to. Only a target has it, and not within another
    /// quality.
    Another,
    /// Is that card. In an amount, "its other units" is the negation of this.
    Is(Referent),
    /// Has the same name as that card. A card counts as a copy of itself.
    CopyOf(Referent),
    FaceUp,
    /// Is in the attack, against a card that fits.
    Fighting(Box<Filter>),
    /// "With greater speed": is in the attack, and compares so with the card that it fights.
    ComparedToOpponent(Stat, Comparison),
    /// Has the most of a stat among the cards that the rest of the filter lets through. It comes last.
    Highest(Stat),
    Lowest(Stat),
    Not(Box<Quality>),
    All(Vec<Quality>),
    Any(Vec<Quality>),
}

impl Quality {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Whether this quality, or any inside it, passes `test`.
    pub fn any_part(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Not(inner) => inner.any_part(test),
                Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.any_part(test)),
                Self::Fighting(filter) => filter.qualities.iter().any(|part| part.any_part(test)),
                _ => false,
            }
    }

    /// Whether any amount inside passes `test`.
    pub fn mentions(&self, test: &impl Fn(&Amount) -> bool) -> bool {
        self.any_part(&|part| matches!(part, Self::Stat(_, _, amount) if test(amount)))
    }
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

impl Stat {
    /// The card's field that holds it.
    pub fn field(self) -> &'static str {
        match self {
            Self::Flags => "flags",
            Self::Firepower => "firepower",
            Self::Assault => "assault",
            Self::Speed => "speed",
            Self::Armor => "armor",
            Self::Die => "die",
        }
    }
}
