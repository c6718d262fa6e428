//! The effects that an ability has when it is played.

use super::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Picks cards for later effects to call "it" or "them".
    Choose(Target),
    Change(Target, Change),
    /// That player picks another open sector, for [`Zone::ChosenSector`] and [`Destination::Chosen`].
    ChooseSector(Who),
    Draw(Who, Amount),
    DiscardAtRandom(Who, Amount, Mention),
    DiscardFromDeck(Who, Amount, Mention),
    InfiltrateFromDeck(Amount, Mention),
    /// You see the top cards of that player's deck. They stay there until a later effect takes them.
    LookAtDeck(Who, Amount, Mention),
    /// That player's hand is shown to the other.
    ShowHand(Who),
    Shuffle(Who),
    /// Adds to a player's total in this battle.
    Flags(Who, Amount),
    /// Adds to the sector's requirement in this battle.
    Requirement(Amount),
    /// That player takes this many more battle actions. "Take another BA" is 1, and "take 2 BAs" is 2.
    ExtraActions(Who, Amount),
    SkipActions(Who, Amount),
    /// A variable roll by that player, for later conditions to read.
    Roll(Who),
    AddToRoll(Amount),
    /// Sets the roll's result. If this is played before the roll, no card is turned over.
    SetRoll(Amount),
    Reroll,
    /// The test that a modifier is played on passes, or fails, whatever its number.
    SettleTest {
        passes: bool,
    },
    /// A rule holds for a time: "No more tactics can be played during this BA".
    Impose(Rule, Duration),
    /// "You cannot use this ability again for this BA".
    NoFurtherUse(Period),
    /// In a reaction to [`Deed::Announce`]: the ability announced has no effect. Its costs stay paid.
    Cancel,
    /// The attack under way ends without damage.
    EndAttack,
    /// In a reaction to [`Deed::WouldDestroy`]: the event's victim is not destroyed. Effects done "instead" follow it.
    PreventDestruction,
    If {
        condition: Condition,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    /// That player picks one. "May" is a choice with nothing as its second.
    Either(Who, Vec<Effect>, Vec<Effect>),
    /// `then` happens unless the payer can make the whole payment, and chooses to. "Must A or B" is this too.
    Unless {
        payer: Who,
        payment: Vec<Effect>,
        then: Vec<Effect>,
    },
    /// Does `effects` for one card after another, in an order that the player `order` chooses. Within them, `card` is
    /// that card. One loop never holds another.
    ForEach {
        cards: Target,
        card: Mention,
        order: Who,
        effects: Vec<Effect>,
    },
    /// "Stop rolling": leaves the loop.
    Stop,
    /// The effects happen after a delay. They may refer to this card, to X, and to the cards of one earlier mention.
    Later(Delay, Vec<Effect>),
    /// "Your enemy may do the same": within these effects, "you" is your enemy.
    AsEnemy(Vec<Effect>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delay {
    /// In a modifier, until all modifiers have been played: "If the roll is a test and it fails, …".
    RollSettled,
    EndOfAction,
    /// Before events resolve.
    EndOfBattle,
}

/// What an effect does to each of its target's cards.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Destroys a card at this sector, at another, or in a fleet.
    Destroy,
    Lock,
    Rally,
    /// Charges a unit only if it is ready.
    Charge,
    /// Charges a unit even if it is locked. This is for a card that is named, as "this unit" is, and for a description
    /// that says "locked".
    ChargeEvenIfLocked,
    /// Discards from a hand, a deck or another sector. It is not a destruction.
    Discard,
    ToHand,
    ToDeck(DeckPlace),
    Infiltrate,
    /// Moves cards to another sector, from this one or from anywhere else. "Deploy" is this too.
    Move {
        to: Destination,
        face_down: bool,
    },
    /// Turns over cards at other sectors.
    Turn {
        face_down: bool,
    },
    /// Shows cards that are hidden, and leaves them as they are.
    Show,
    Damage(Amount),
    /// Shared out among the cards, each of which takes at least 1.
    DividedDamage(Amount),
    /// The unit makes a whole attack once the rest of this battle action is done, whatever its position.
    Shoot,
    Assault,
    /// The unit blocks the attack under way, whatever its speed and position.
    Block,
    /// You carry out the effects of that card's first ability in that box which has this ability's timing, as if
    /// they were this ability's. Its costs are not paid.
    Copy(crate::ability::Place),
    Grant(Grant, Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckPlace {
    Top,
    Bottom,
    Shuffled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// That player picks an open sector other than this one, for all the cards.
    Another(Who),
    /// "The same sector", "that sector".
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    Action,
    Battle,
}

impl Effect {
    /// The number that the effect works with, if it has one.
    pub fn amount(&self) -> Option<&Amount> {
        match self {
            Self::Change(_, Change::Grant(grant, _)) => grant.amount(),
            Self::Change(_, Change::Damage(amount) | Change::DividedDamage(amount))
            | Self::Draw(_, amount)
            | Self::DiscardAtRandom(_, amount, _)
            | Self::DiscardFromDeck(_, amount, _)
            | Self::InfiltrateFromDeck(amount, _)
            | Self::LookAtDeck(_, amount, _)
            | Self::Flags(_, amount)
            | Self::Requirement(amount)
            | Self::ExtraActions(_, amount)
            | Self::SkipActions(_, amount)
            | Self::AddToRoll(amount)
            | Self::SetRoll(amount) => Some(amount),
            _ => None,
        }
    }

    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Choose(target) | Self::Change(target, _) | Self::ForEach { cards: target, .. } => Some(target),
            _ => None,
        }
    }

    /// The number of the cards that it names, if it names any.
    pub fn mention(&self) -> Option<Mention> {
        match self {
            Self::DiscardAtRandom(_, _, mention)
            | Self::DiscardFromDeck(_, _, mention)
            | Self::InfiltrateFromDeck(_, mention)
            | Self::LookAtDeck(_, _, mention) => Some(*mention),
            _ => match self.target()? {
                Target::All(_, mention) | Target::Chosen(_, mention) => Some(*mention),
                Target::Known(_) => None,
            },
        }
    }

    /// What it does to cards, for "this way".
    pub fn verb(&self) -> Option<Verb> {
        Some(match self {
            Self::Change(_, Change::Destroy | Change::Damage(_) | Change::DividedDamage(_)) => Verb::Destroy,
            Self::Change(_, Change::Discard) | Self::DiscardAtRandom(..) | Self::DiscardFromDeck(..) => Verb::Discard,
            Self::Change(_, Change::Lock) => Verb::Lock,
            Self::Change(_, Change::Rally) => Verb::Rally,
            Self::Change(_, Change::Charge | Change::ChargeEvenIfLocked) => Verb::Charge,
            Self::Change(_, Change::Infiltrate) | Self::InfiltrateFromDeck(..) => Verb::Infiltrate,
            Self::Change(_, Change::Move { .. }) => Verb::Move,
            Self::Change(_, Change::ToHand | Change::ToDeck(_)) => Verb::Return,
            Self::Draw(..) => Verb::Draw,
            _ => return None,
        })
    }

    /// The effects directly inside this one.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let [first, second]: [&[Self]; 2] = match self {
            Self::If {
                then: first,
                otherwise: second,
                ..
            }
            | Self::Either(_, first, second)
            | Self::Unless {
                payment: first,
                then: second,
                ..
            } => [first, second],
            Self::ForEach { effects, .. } | Self::Later(_, effects) | Self::AsEnemy(effects) => [effects, &[]],
            _ => [&[], &[]],
        };
        first.iter().chain(second)
    }

    /// Whether this effect, or any inside it, passes `test`.
    pub fn any_part(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().any(|part| part.any_part(test))
    }

    pub(super) fn collect_into<'a>(&'a self, all: &mut Vec<&'a Self>) {
        all.push(self);
        for part in self.parts() {
            part.collect_into(all);
        }
    }
}
