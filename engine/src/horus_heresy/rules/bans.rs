//! What a card may and may not do.

use super::{Game, Scope, bonuses::ActiveGrant};
use crate::horus_heresy::{
    cards::{CardRef, CardSet},
    matchup::{Aspect, Mechanism, ScriptId},
};
use enumset::EnumSet;
use muster_card_data::language::tree::{Ban, Grant, Obstacle};

impl<const W: usize> Game<'_, W> {
    #[inline(always)]
    fn each_ban_or_permission(&self, card: CardRef, visit: impl FnMut(ActiveGrant)) {
        self.each_grant(card, Aspect::Bans, &Scope::new(card.owner(), None), visit);
    }

    #[inline(never)]
    fn any_ban_or_permission(&self, card: CardRef, test: &dyn Fn(ActiveGrant) -> bool) -> bool {
        let mut found = false;
        if self.possibly_changed(Aspect::Bans).contains(card) {
            self.each_ban_or_permission(card, |given| found = found || test(given));
        }
        found
    }

    #[inline(never)]
    pub(super) fn bans(&self, card: CardRef) -> EnumSet<Ban> {
        let mut bans = EnumSet::empty();
        self.each_ban_or_permission(card, |given| {
            if let Grant::Forbid(more) = given.grant {
                bans |= *more;
            }
        });
        bans
    }

    /// Those of `cards` that are not under `ban`.
    #[inline(always)]
    pub(super) fn free_to(&self, ban: Ban, cards: CardSet<W>) -> CardSet<W> {
        if self.matchup.bans.contains(ban) {
            cards - self.under(ban, cards)
        } else {
            cards
        }
    }

    fn under(&self, ban: Ban, cards: CardSet<W>) -> CardSet<W> {
        let possibly_changed = self.matchup.own_bans(ban) | self.possibly_changed_by_others(Aspect::Bans);
        (cards & possibly_changed).filtered(|card| self.bans(card).contains(ban))
    }

    /// Those of `others` that `card` may meet: it is under no `own` ban against them, and they under no `their` ban
    /// against it.
    #[inline(always)]
    pub(super) fn free_to_meet(&self, card: CardRef, [own, their]: [Ban; 2], others: CardSet<W>) -> CardSet<W> {
        if !self.matchup.has(Mechanism::NarrowBans) {
            return others;
        }
        others
            .filtered(|other| !self.is_banned_against(card, own, other) && !self.is_banned_against(other, their, card))
    }

    fn is_banned_against(&self, card: CardRef, ban: Ban, other: CardRef) -> bool {
        self.any_ban_or_permission(card, &|given| match given.grant {
            Grant::ForbidAgainst(bans, filter) => bans.contains(ban) && self.fits(filter, other, given.scope),
            _ => false,
        })
    }

    /// Whether `unit` may block an attack on `target` although `obstacle` would stop it.
    pub(super) fn may_block_despite(&self, unit: CardRef, obstacle: Obstacle, target: Option<CardRef>) -> bool {
        self.any_ban_or_permission(unit, &|given| match given.grant {
            Grant::MayBlock {
                despite,
                target: wanted,
            } => {
                let fits = |filter| target.is_some_and(|target| self.fits(filter, target, given.scope));
                despite.contains(obstacle) && wanted.as_ref().is_none_or(fits)
            }
            _ => false,
        })
    }

    /// Whether a script of its ability box works for `card` just now.
    pub(super) fn has_ability(&self, card: CardRef, script: ScriptId) -> bool {
        if !self.is_in_play(card) {
            return self.had_ability(card, script);
        }
        let script = self.matchup.script(script);
        if self.matchup.has(Mechanism::LoseAbilities) && !self.without_abilities(Some(card).into()).is_empty() {
            return false;
        }
        let grants_it =
            |given: ActiveGrant| matches!(given.grant, Grant::Ability(ability) if **ability == script.ability);
        !script.is_granted || self.any_ban_or_permission(card, &grants_it)
    }
}
