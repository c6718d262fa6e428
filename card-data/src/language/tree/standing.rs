//! Continuous effects, which hold for a time or always: grants on cards, and rules on players.

use super::*;
use enumset::{EnumSet, EnumSetType};

/// Something that a card is given: a bonus, a keyword, a ban or an ability.
#[derive(Clone, Debug, PartialEq)]
pub enum Grant {
    /// Adds to a stat. A penalty stops at `minimum`, and never raises a stat that is already below it.
    Bonus {
        stat: Stat,
        amount: Amount,
        versus: Option<Filter>,
        minimum: Option<i32>,
    },
    /// Sets a stat. "Reduce" never raises it, but "replace" and "becomes" may. Two in a row on the same cards read
    /// their amounts at the same moment, so that they can swap stats.
    Set {
        stat: Stat,
        amount: Amount,
        only_lowers: bool,
    },
    Gain {
        keyword: LabelId,
        versus: Option<Filter>,
    },
    Lose(LabelId),
    Forbid(EnumSet<Ban>),
    /// Bans that hold only where the other card of the attack fits: "cannot be blocked by infantry". "May only shoot
    /// at vehicles" is a ban on shooting at all else. Only the bans about attacks and blocks can be narrowed so.
    ForbidAgainst(EnumSet<Ban>, Filter),
    /// The unit may block although these would stop it, if the attack's target fits `target`.
    MayBlock {
        despite: EnumSet<Obstacle>,
        target: Option<Filter>,
    },
    /// A quoted ability, as if it were printed on the card. It grants none in its turn.
    Ability(Box<Timed>),
    /// The card's own abilities do not work. Its keywords stay.
    LoseAbilities,
}

impl Grant {
    pub fn bonus(stat: Stat, amount: Amount) -> Self {
        Self::Bonus {
            stat,
            amount,
            versus: None,
            minimum: None,
        }
    }

    pub fn amount(&self) -> Option<&Amount> {
        match self {
            Self::Bonus { amount, .. } | Self::Set { amount, .. } => Some(amount),
            _ => None,
        }
    }
}

/// Something that a card may not do, or that may not be done to it.
#[derive(Debug, EnumSetType)]
pub enum Ban {
    Shoot,
    Assault,
    Charge,
    Block,
    BeBlocked,
    BeShot,
    BeAssaulted,
    /// It cannot be rallied by an ability. Cards still return to ready when the battle ends.
    Rally,
    /// It cannot be locked by an ability.
    BeLocked,
    BeMoved,
    /// All damage to it is 0.
    BeDamaged,
    /// It cannot be destroyed by damage or an ability. A withdrawal still destroys it.
    BeDestroyed,
    /// The enemy's abilities cannot choose it.
    BeChosen,
    Sweep,
}

/// What keeps a unit from blocking.
#[derive(Debug, EnumSetType)]
pub enum Obstacle {
    /// It is no faster than the shooter.
    Speed,
    Locked,
    /// The attack is an assault, and it is not charging.
    NotCharging,
}

/// A rule that an ability imposes on one player, or on both.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Whom it binds. `None` for both players.
    pub player: Option<Who>,
    pub demand: Demand,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    /// Adds to the player's rolls: only to tests, only to other rolls, or to all.
    RollBonus { test: Option<bool>, amount: Amount },
    /// The player's rolls turn over the other player's cards.
    RollFromOtherDeck,
    /// The player may not do this. A ban on what the player's cards do is a [`Grant::Forbid`] instead.
    Forbid(Activity),
    /// The player pays first, once for each card that does it. In `payment`, "you" is the player who pays.
    Tax {
        activities: Vec<Activity>,
        payment: Vec<Effect>,
    },
}

/// Something that a player does. Its cards are described as the rule's owner sees them.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    /// Playing abilities of these kinds: from the hand, from cards in play, or both. A tax is only on battle actions
    /// and tactics.
    Play {
        kinds: EnumSet<AbilityKind>,
        from: Option<crate::ability::Place>,
    },
    /// Drawing cards by an ability. It can be banned, but not taxed.
    Draw,
    /// Withdrawing can be banned, but not taxed.
    Withdraw,
    /// The filter's zone is where the cards come from. [`Zone::Play`] stands for anywhere.
    Infiltrate(Filter),
    /// These three can be taxed. A ban on them is a [`Grant::Forbid`].
    Charge(Party),
    Shoot(Party),
    Assault(Party),
}

#[derive(Debug, EnumSetType)]
pub enum AbilityKind {
    BattleAction,
    Tactic,
    /// Only those that are optional.
    Reaction,
    Modifier,
    SpecialAssault,
    Event,
}
