//! The events that trigger reactions, and the rolls that modifiers apply to.

use super::*;
use enumset::{EnumSet, EnumSetType};

/// The events that a reaction waits for. The card that acts (`doer`) is [`Mention::SUBJECT`], and the card that is
/// acted on (`victim`) is [`Mention::OBJECT`].
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub deeds: EnumSet<Deed>,
    /// The player who brings it about.
    pub by: Option<Who>,
    /// If set, `by` is the player who owns the ability that caused the event, even if that ability has the other player
    /// act.
    pub by_ability: bool,
    pub doer: Option<Party>,
    pub victim: Option<Party>,
    /// Unless this is empty, the event has one of these manners.
    pub only: EnumSet<Manner>,
    /// The event has none of these manners.
    pub except: EnumSet<Manner>,
    /// What the event's roll, damage or number of cards must be.
    pub number: Option<(Comparison, i32)>,
}

impl Trigger {
    /// Any event of these kinds.
    pub fn of(deeds: EnumSet<Deed>) -> Self {
        let none = EnumSet::empty();
        Self {
            deeds,
            by: None,
            by_ability: false,
            doer: None,
            victim: None,
            only: none,
            except: none,
            number: None,
        }
    }
}

/// A kind of event. Where it involves only one card, that card is both doer and victim.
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
    /// This comes before any destruction that the damage causes. Its number is the damage, which is at least 1.
    TakeDamage,
    /// A card is about to be destroyed. Effects that happen "instead" react to this.
    WouldDestroy,
    Destroy,
    /// A card is locked by an ability's cost or effect.
    Lock,
    Rally,
    Infiltrate,
    /// A card goes from this sector to another.
    Leave,
    /// A card is discarded by an ability. There is one event for each card, and `by` is the card's owner.
    Discard,
    /// Cards are drawn by an ability, or as the command hand. Its number is how many cards.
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
    /// The damage, the destruction or the battle action came from shooting.
    Shooting,
    /// It came from an assault. A sweep and a resolved special assault count.
    Assaulting,
    Counterattacking,
    /// The assault is declared as a sweeping advance.
    Sweeping,
    /// The shot, assault or block locks nothing: it is a sweep, or its unit was locked already.
    WithoutLocking,
    /// The other player's ability made the player do it.
    Compelled,
    /// It is the draw at the start of a battle.
    CommandHand,
    /// The shot or assault is announced again, because a blocker has become its target. Only a trigger with a victim
    /// matches this. A trigger that matched the first announcement matches again only if it names no doer.
    Redirected,
    /// The ability is played or announced from the hand, or the card is infiltrated from there.
    FromHand,
    /// The ability that is played or announced gives further battle actions.
    GivingActions,
    /// These four are the timing of an ability that is announced.
    BattleAction,
    Tactic,
    Reaction,
    Modifier,
}

/// The cards that a trigger accepts as the doer or the victim.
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
