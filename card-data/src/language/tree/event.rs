//! What reactions and modifiers wait for.

use super::*;
use enumset::{EnumSet, EnumSetType};

/// In the reaction, the doer is [`Mention::SUBJECT`] and the victim is [`Mention::OBJECT`].
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub deeds: EnumSet<Deed>,
    /// The player who brings it about.
    pub by: Option<Who>,
    /// `by` is instead the player whose ability it is, even if that ability has the other player act.
    pub by_ability: bool,
    pub doer: Option<Party>,
    pub victim: Option<Party>,
    /// Unless this is empty, the event has one of these manners.
    pub only: EnumSet<Manner>,
    /// And it has none of these.
    pub except: EnumSet<Manner>,
    /// What the event's roll, damage or number of cards must be.
    pub number: Option<(Comparison, i32)>,
}

impl Trigger {
    /// Any event of these kinds.
    pub fn of(deeds: EnumSet<Deed>) -> Self {
        let none = EnumSet::empty();
        Self { deeds, by: None, by_ability: false, doer: None, victim: None, only: none, except: none, number: None }
    }
}

/// Where a deed has one card, that card is both doer and victim.
#[derive(Debug, EnumSetType)]
pub enum Deed {
    Charge,
    /// These three come as the attack or the block is declared. The victim of a block is the attacker.
    Shoot,
    Assault,
    Block,
    /// These three come after the damage, any sweep and any special assault.
    HaveShot,
    HaveAssaulted,
    HaveBlocked,
    /// Before the destruction that it causes. Its number is the damage, which is at least 1.
    TakeDamage,
    /// For "instead".
    WouldDestroy,
    Destroy,
    /// By an ability's cost or effect.
    Lock,
    Rally,
    Infiltrate,
    /// A card goes from this sector to another.
    Leave,
    /// By an ability, once for each card. `by` is the card's owner.
    Discard,
    /// By an ability, or the command hand. Its number is how many cards.
    Draw,
    /// The number of these three is the roll, after its modifiers.
    Roll,
    PassTest,
    FailTest,
    /// These five come once the ability has resolved. Their card is the one that has the ability.
    PlayTactic,
    PlayBattleAction,
    PlayReaction,
    PlayModifier,
    PlaySpecialAssault,
    /// An optional ability has been paid for, and is yet to resolve. For reactions that cancel it.
    Announce,
    /// Any battle action but a pass or a withdrawal has been carried out.
    TakeAction,
}

/// How an event came about.
#[derive(Debug, EnumSetType)]
pub enum Manner {
    /// Of damage, a destruction or a battle action.
    Shooting,
    /// The same. A sweep and a resolved special assault count.
    Assaulting,
    Counterattacking,
    /// Of an assault that is declared as a sweeping advance.
    Sweeping,
    /// Of a shot, an assault or a block that locks nothing: it is a sweep, or its unit was locked already.
    WithoutLocking,
    /// Of what an ability has its player's enemy do.
    Compelled,
    /// Of the draw at the start of a battle.
    CommandHand,
    /// Of a shot or an assault, announced again because a blocker has become its target. Only a trigger with a
    /// victim hears it, and never one that heard the first announcement, unless it names no doer.
    Redirected,
    /// Of an ability that is played or announced, and of a card that is infiltrated.
    FromHand,
    /// Of an ability that is played or announced: it gives further battle actions.
    GivingActions,
    /// These four are the timing of an ability that is announced.
    BattleAction,
    Tactic,
    Reaction,
    Modifier,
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
