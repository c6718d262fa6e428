//! The kinds of effect that a search can ask for.

use crate::language::tree::*;
use enumset::EnumSetType;

/// A kind of effect. What an ability costs is not something that it does.
#[derive(Debug, EnumSetType)]
#[non_exhaustive]
pub enum Does {
    Destroy,
    Damage,
    Lock,
    Rally,
    Charge,
    Draw,
    Discard,
    Return,
    Infiltrate,
    Flags,
    Firepower,
    Assault,
    Speed,
    Armor,
    Keyword,
    Forbid,
    Roll,
    Requirement,
    /// Sends cards to another sector.
    Move,
    /// Turns cards at other sectors face up or face down.
    Turn,
    /// Gives or takes away battle actions.
    Actions,
    /// Shows cards that are hidden.
    Look,
    Shuffle,
    /// Has a unit shoot or assault.
    Attack,
    /// Has a unit block, or lets it block where it could not.
    Block,
    /// Stops an ability, an attack or a destruction.
    Cancel,
    /// Copies, grants or takes away abilities.
    Ability,
    /// Makes a player pay for what is usually free.
    Tax,
}

impl Does {
    /// Returns the word that follows `does:` in a search.
    pub fn word(self) -> String {
        let word = match self {
            Self::Destroy => "destroy",
            Self::Damage => "damage",
            Self::Lock => "lock",
            Self::Rally => "rally",
            Self::Charge => "charge",
            Self::Draw => "draw",
            Self::Discard => "discard",
            Self::Return => "return",
            Self::Infiltrate => "infiltrate",
            Self::Flags => "flags",
            Self::Firepower => "firepower",
            Self::Assault => "assault",
            Self::Speed => "speed",
            Self::Armor => "armor",
            Self::Keyword => "keyword",
            Self::Forbid => "forbid",
            Self::Roll => "roll",
            Self::Requirement => "requirement",
            Self::Move => "move",
            Self::Turn => "turn",
            Self::Actions => "actions",
            Self::Look => "look",
            Self::Shuffle => "shuffle",
            Self::Attack => "attack",
            Self::Block => "block",
            Self::Cancel => "cancel",
            Self::Ability => "ability",
            Self::Tax => "tax",
        };
        word.to_owned()
    }

    /// What an effect does itself, apart from the effects inside it.
    pub(super) fn of_effect(effect: &Effect) -> Option<Self> {
        Some(match effect {
            Effect::Change(_, change) => Self::of_change(change),
            Effect::Impose(rule, _) => Self::of_rule(rule),
            Effect::DiscardAtRandom(..) | Effect::DiscardFromDeck(..) => Self::Discard,
            Effect::InfiltrateFromDeck(..) => Self::Infiltrate,
            Effect::LookAtDeck(..) | Effect::ShowHand(_) => Self::Look,
            Effect::Shuffle(_) => Self::Shuffle,
            Effect::Draw(..) => Self::Draw,
            Effect::Flags(..) => Self::Flags,
            Effect::Requirement(_) => Self::Requirement,
            Effect::ExtraActions(..) | Effect::SkipActions(..) => Self::Actions,
            Effect::AddToRoll(_) | Effect::SetRoll(_) | Effect::Reroll | Effect::SettleTest { .. } => Self::Roll,
            Effect::Cancel | Effect::EndAttack | Effect::PreventDestruction => Self::Cancel,
            Effect::Choose(_)
            | Effect::ChooseSector(_)
            | Effect::Roll(_)
            | Effect::NoFurtherUse(_)
            | Effect::Stop
            | Effect::If { .. }
            | Effect::Either(..)
            | Effect::Unless { .. }
            | Effect::ForEach { .. }
            | Effect::Later(..)
            | Effect::AsEnemy(_) => return None,
        })
    }

    fn of_change(change: &Change) -> Self {
        match change {
            Change::Destroy => Self::Destroy,
            Change::Damage(_) | Change::DividedDamage(_) => Self::Damage,
            Change::Lock => Self::Lock,
            Change::Rally => Self::Rally,
            Change::Charge | Change::ChargeEvenIfLocked => Self::Charge,
            Change::ToHand | Change::ToDeck(_) => Self::Return,
            Change::Discard => Self::Discard,
            Change::Infiltrate => Self::Infiltrate,
            Change::Move { .. } => Self::Move,
            Change::Turn { .. } => Self::Turn,
            Change::Show => Self::Look,
            Change::Shoot | Change::Assault => Self::Attack,
            Change::Block => Self::Block,
            Change::Copy(_) => Self::Ability,
            Change::Grant(grant, _) => Self::of_grant(grant),
        }
    }

    pub(super) fn of_grant(grant: &Grant) -> Self {
        match grant {
            Grant::Bonus { stat, .. } | Grant::Set { stat, .. } => match stat {
                Stat::Flags => Self::Flags,
                Stat::Firepower => Self::Firepower,
                Stat::Assault => Self::Assault,
                Stat::Speed => Self::Speed,
                Stat::Armor => Self::Armor,
                Stat::Die => Self::Roll,
            },
            Grant::Gain { .. } | Grant::Lose(_) => Self::Keyword,
            Grant::Forbid(_) | Grant::ForbidAgainst(..) => Self::Forbid,
            Grant::MayBlock { .. } => Self::Block,
            Grant::Ability(_) | Grant::LoseAbilities => Self::Ability,
        }
    }

    pub(super) fn of_rule(rule: &Rule) -> Self {
        match rule.demand {
            Demand::RollBonus { .. } | Demand::RollFromOtherDeck => Self::Roll,
            Demand::Forbid(_) => Self::Forbid,
            Demand::Tax { .. } => Self::Tax,
        }
    }
}
