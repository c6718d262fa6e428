//! Rules that cards impose on players: whom they apply to, what they forbid, and how they change rolls.

use super::{Action, Game, Scope, Use};
use crate::horus_heresy::{
    cards::{CardRef, Player},
    matchup::{Aspect, Mechanism},
    script::{Moment, Script},
};
use muster_card_data::language::tree::{
    AbilityKind, Activity, Demand, Duration, Filter, Party, Rule, StaticRule, Zone,
};

/// A rule that a played ability has imposed.
#[derive(Clone, Debug)]
pub struct Imposed<'m> {
    rule: &'m Rule,
    scope: Scope,
    pub duration: Duration,
}

/// Something that a player is about to do, which a rule may forbid or tax.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Play(Use),
    Draw,
    Withdraw,
    Infiltrate(CardRef),
    Charge(CardRef),
    Shoot(CardRef),
    Assault(CardRef),
}

impl Attempt {
    pub(super) fn card(self) -> Option<CardRef> {
        match self {
            Self::Play(used) => used.card,
            Self::Draw | Self::Withdraw => None,
            Self::Infiltrate(card) | Self::Charge(card) | Self::Shoot(card) | Self::Assault(card) => Some(card),
        }
    }

    pub(super) fn of(action: Action) -> Option<Self> {
        match action {
            Action::Play(used) => Some(Self::Play(used)),
            Action::Withdraw => Some(Self::Withdraw),
            Action::Charge(unit) => Some(Self::Charge(unit)),
            Action::Shoot(unit) => Some(Self::Shoot(unit)),
            Action::Assault(unit) => Some(Self::Assault(unit)),
            _ => None,
        }
    }
}

impl<'m, const W: usize> Game<'m, W> {
    pub(super) fn impose(&mut self, rule: &'m Rule, duration: Duration, scope: &Scope) {
        let duration = if self.battle.fighting {
            duration
        } else {
            Duration::Battle
        };
        self.note(|| self.rule_entry(rule, duration, scope));
        let scope = Scope {
            play: None,
            answered: None,
            ..*scope
        };
        if self
            .outstanding
            .imposed
            .try_push(Imposed { rule, scope, duration })
            .is_err()
        {
            self.limits.bonuses += 1;
        }
    }

    pub(super) fn is_imposed(&self, rule: &Rule, by: Player) -> bool {
        self.outstanding
            .imposed
            .iter()
            .any(|imposed| imposed.rule == rule && imposed.scope.you == by)
    }

    /// If this is false, no rule binds either player just now.
    #[inline(always)]
    pub(super) fn may_have_demands(&self) -> bool {
        !(self.matchup.rule_sources() & self.in_play()).is_empty()
            || !self.outstanding.imposed.is_empty()
            || self.field.text.has_rules()
    }

    /// If this is false, nothing keeps an ability from being played just now, or a card from being chosen for one.
    pub(super) fn may_be_restricted(&self) -> bool {
        !(self.matchup.restricting() & self.in_play()).is_empty()
            || self.matchup.has(Mechanism::RestrictingSectors)
            || !self.outstanding.imposed.is_empty()
            || self.has_played_bonus(Aspect::Bans)
    }

    /// Calls `visit` with each rule that binds `player`, and its owner's scope.
    #[inline(always)]
    pub(super) fn each_demand(&self, player: Player, visit: &mut dyn FnMut(&'m Demand, &Scope)) {
        if self.may_have_demands() {
            self.visit_demands(player, visit);
        }
    }

    #[inline(never)]
    fn visit_demands(&self, player: Player, visit: &mut dyn FnMut(&'m Demand, &Scope)) {
        let binds = |rule: &Rule, scope: &Scope| rule.player.is_none_or(|who| scope.player(who) == player);
        let applies = |static_rule: &StaticRule, scope: &Scope| {
            binds(&static_rule.rule, scope)
                && static_rule
                    .condition
                    .as_ref()
                    .is_none_or(|condition| self.holds(condition, scope))
        };
        for Imposed { rule, scope, .. } in self
            .outstanding
            .imposed
            .iter()
            .filter(|imposed| binds(imposed.rule, &imposed.scope))
        {
            visit(&rule.demand, scope);
        }
        let mut sources = self.matchup.rule_sources() & self.in_play();
        if self.matchup.has(Mechanism::LoseAbilities) {
            sources -= self.without_abilities(sources);
        }
        for source in sources {
            let scope = Scope::new(source.owner(), Some(source));
            for static_rule in self
                .matchup
                .rules(self.text_of(Some(source)))
                .iter()
                .filter(|static_rule| applies(static_rule, &scope))
            {
                visit(&static_rule.rule.demand, &scope);
            }
        }
        // A sector speaks to both players, but binds each once.
        for static_rule in self.matchup.rules(&self.field.text) {
            if let Some(scope) = [player, !player]
                .map(|you| Scope::new(you, None))
                .iter()
                .find(|scope| applies(static_rule, scope))
            {
                visit(&static_rule.rule.demand, scope);
            }
        }
    }

    /// What standing rules add to a roll by `player`.
    pub(super) fn roll_bonus(&self, player: Player, is_test: bool) -> i32 {
        let mut bonus = 0;
        if self.matchup.has(Mechanism::RollRules) {
            self.each_demand(player, &mut |demand, scope| {
                if let Demand::RollBonus { test, amount } = demand
                    && test.is_none_or(|test| test == is_test)
                {
                    bonus += self.amount(amount, scope);
                }
            });
        }
        bonus
    }

    /// The player whose cards `roller` turns over.
    pub(super) fn deck_for_rolls(&self, roller: Player) -> Player {
        let mut is_swapped = false;
        if self.matchup.has(Mechanism::RollRules) {
            self.each_demand(roller, &mut |demand, _| {
                is_swapped |= matches!(demand, Demand::RollFromOtherDeck)
            });
        }
        if is_swapped { !roller } else { roller }
    }

    pub(super) fn is_forbidden(&self, player: Player, attempt: Attempt) -> bool {
        let mut is_forbidden = false;
        if self.matchup.has(Mechanism::Prohibitions) {
            self.each_demand(player, &mut |demand, scope| {
                is_forbidden |= matches!(demand, Demand::Forbid(activity) if self.covers(activity, attempt, scope));
            });
        }
        is_forbidden
    }

    pub(super) fn covers(&self, activity: &Activity, attempt: Attempt, scope: &Scope) -> bool {
        let is_party = |party: &Party, unit| match party {
            Party::This => scope.this == Some(unit),
            Party::Any(filter) => self.fits(filter, unit, scope),
        };
        match (activity, attempt) {
            (Activity::Play { kinds, from }, Attempt::Play(used)) => {
                let script = self.matchup.script(used.script);
                kind_of(script).is_some_and(|kind| kinds.contains(kind))
                    && from.is_none_or(|place| place == script.place)
            }
            (
                Activity::Assault(party),
                Attempt::Play(Use {
                    card: Some(unit),
                    script,
                }),
            ) => self.matchup.script(script).moment == Moment::SpecialAssault && is_party(party, unit),
            (Activity::Draw, Attempt::Draw) | (Activity::Withdraw, Attempt::Withdraw) => true,
            (Activity::Infiltrate(filter), Attempt::Infiltrate(card)) => self.comes_from(filter, card, scope),
            (Activity::Charge(party), Attempt::Charge(unit))
            | (Activity::Shoot(party), Attempt::Shoot(unit))
            | (Activity::Assault(party), Attempt::Assault(unit)) => is_party(party, unit),
            _ => false,
        }
    }

    fn comes_from(&self, filter: &Filter, card: CardRef, scope: &Scope) -> bool {
        let is_there = match filter.zone {
            Zone::Hand => (self.hand | self.table).contains(card),
            Zone::DiscardPile => self.discard.contains(card),
            Zone::Deck => self.deck(card.owner()).contains(card),
            Zone::OtherSectors => self.elsewhere().contains(card),
            _ => true,
        };
        is_there && self.fits(filter, card, scope)
    }

    /// Whether no rule keeps `player` from an action that is otherwise open to them.
    pub(super) fn is_permitted(&self, player: Player, action: Action) -> bool {
        Attempt::of(action)
            .is_none_or(|attempt| !self.is_forbidden(player, attempt) && self.can_pay_taxes(player, attempt))
    }
}

fn kind_of(script: &Script) -> Option<AbilityKind> {
    match script.moment {
        Moment::BattleAction => Some(AbilityKind::BattleAction),
        Moment::Tactic => Some(AbilityKind::Tactic),
        Moment::Reaction if script.is_optional => Some(AbilityKind::Reaction),
        Moment::Modifier => Some(AbilityKind::Modifier),
        Moment::SpecialAssault => Some(AbilityKind::SpecialAssault),
        Moment::Event => Some(AbilityKind::Event),
        Moment::Reaction | Moment::SetUp => None,
    }
}
