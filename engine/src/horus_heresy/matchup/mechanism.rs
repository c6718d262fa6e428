//! Notes which of the rarer rules a matchup's cards use, so that play can skip the checks for the others.

use super::{Matchup, Text};
use enumset::{EnumSet, EnumSetType, enum_set};
use muster_card_data::language::tree::*;

#[derive(Debug, EnumSetType)]
pub enum Mechanism {
    /// Something may keep an ability from being played, or a card from being chosen for it.
    Restrictions,
    /// A sector may do that.
    RestrictingSectors,
    /// Something may be left over when an ability has resolved, or be due when a battle action ends.
    Outstanding,
    Taxes,
    /// Rules about rolls.
    RollRules,
    /// Rules that forbid something.
    Prohibitions,
    RolledStats,
    /// Bans that hold only against some cards.
    NarrowBans,
    MayBlock,
    /// A bonus to speed that holds only against some cards.
    VersusSpeed,
    LoseAbilities,
    EitherPlayer,
    /// Reactions that come between damage and destruction.
    LateDestruction,
    /// Conditions on who is the attacker.
    Roles,
}

const RESTRICTING_BANS: EnumSet<Ban> =
    enum_set!(Ban::Rally | Ban::BeLocked | Ban::BeMoved | Ban::BeDestroyed | Ban::BeChosen);
const AT_END_OF_ACTION: EnumSet<Deed> =
    enum_set!(Deed::HaveShot | Deed::HaveAssaulted | Deed::HaveBlocked | Deed::TakeAction);
const BEFORE_DESTRUCTION: EnumSet<Deed> = enum_set!(Deed::TakeDamage | Deed::WouldDestroy);

impl Matchup {
    /// Whether the abilities that are always on in a text may impose [`Mechanism::Restrictions`].
    pub(super) fn may_restrict(&self, text: &Text) -> bool {
        let restricts = |grant: &Grant| match grant {
            Grant::Forbid(bans) => !bans.is_disjoint(RESTRICTING_BANS),
            Grant::LoseAbilities | Grant::Ability(_) => true,
            _ => false,
        };
        let mut grants = self.statics(text).iter().flat_map(|indexed| &indexed.ability.grants);
        let mut demands = self.rules(text).iter().map(|static_rule| &static_rule.rule.demand);
        grants.any(restricts) || demands.any(|demand| matches!(demand, Demand::Forbid(_)))
    }

    pub(super) fn find_mechanisms(&mut self) {
        let mut found = EnumSet::empty();
        let mut bans = EnumSet::empty();
        for grant in self.all_grants() {
            match grant {
                Grant::Forbid(more) => bans |= *more,
                Grant::ForbidAgainst(..) => found |= Mechanism::NarrowBans,
                Grant::Bonus {
                    stat: Stat::Speed,
                    versus: Some(_),
                    ..
                } if !self.is_from_release_1 => found |= Mechanism::VersusSpeed,
                Grant::MayBlock { .. } => found |= Mechanism::MayBlock,
                Grant::LoseAbilities => found |= Mechanism::LoseAbilities | Mechanism::Restrictions,
                Grant::Ability(_) => found |= Mechanism::Restrictions,
                _ => {}
            }
        }
        for demand in self.all_demands() {
            found |= match demand {
                Demand::RollBonus { .. } | Demand::RollFromOtherDeck => Mechanism::RollRules.into(),
                Demand::Forbid(_) => Mechanism::Prohibitions | Mechanism::Restrictions,
                Demand::Tax { .. } => Mechanism::Taxes.into(),
            };
        }
        for script in &self.scripts {
            if let Timing::Reaction { trigger, .. } = &script.ability.timing {
                self.awaited |= trigger.deeds;
            }
            if script.has_use_limit || script.ability.all_effects().into_iter().any(leaves_something_over) {
                found |= Mechanism::Outstanding;
            }
        }
        if !bans.is_disjoint(RESTRICTING_BANS) {
            found |= Mechanism::Restrictions;
        }
        if self
            .planets
            .iter()
            .flat_map(|planet| &planet.sectors)
            .any(|sector| self.may_restrict(&sector.text))
        {
            found |= Mechanism::RestrictingSectors;
        }
        if !self.awaited.is_disjoint(AT_END_OF_ACTION) {
            found |= Mechanism::Outstanding;
        }
        if !self.awaited.is_disjoint(BEFORE_DESTRUCTION) {
            found |= Mechanism::LateDestruction | Mechanism::Outstanding;
        }
        if !self.with_rolled_stats.is_empty() {
            found |= Mechanism::RolledStats;
        }
        if !self.shared.is_empty() {
            found |= Mechanism::EitherPlayer;
        }
        if self
            .all_conditions()
            .any(|condition| condition.any_part(&|part| matches!(part, Condition::Attacker(_))))
        {
            found |= Mechanism::Roles;
        }
        self.bans = bans;
        self.mechanisms = found;
    }
}

fn leaves_something_over(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Later(..) | Effect::Impose(..) | Effect::Change(_, Change::Shoot | Change::Assault)
    )
}
