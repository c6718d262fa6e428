//! The rules that cards lay on players: prohibitions, changes to rolls, and taxes.

use super::{Action, Game, Scope, Use, play::Purpose, task::Task};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    log::Entry,
    matchup::{Mechanism, ScriptId},
    script::{Moment, Script},
};
use muster_card_data::language::tree::{
    AbilityKind, Activity, Demand, Duration, Filter, Party, Rule, StaticRule, Zone,
};

/// A rule that a played ability has laid.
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
    fn card(self) -> Option<CardRef> {
        match self {
            Self::Play(used) => used.card,
            Self::Draw | Self::Withdraw => None,
            Self::Infiltrate(card) | Self::Charge(card) | Self::Shoot(card) | Self::Assault(card) => Some(card),
        }
    }

    fn of(action: Action) -> Option<Self> {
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
        let duration = if self.battle.fighting { duration } else { Duration::Battle };
        self.note(|| self.rule_entry(rule, duration, scope));
        let scope = Scope { play: None, answered: None, ..*scope };
        if self.outstanding.imposed.try_push(Imposed { rule, scope, duration }).is_err() {
            self.limits.bonuses += 1;
        }
    }

    pub(super) fn is_imposed(&self, rule: &Rule, by: Player) -> bool {
        self.outstanding.imposed.iter().any(|it| it.rule == rule && it.scope.you == by)
    }

    /// Calls `visit` with each rule that binds `player`, and its owner's scope.
    #[inline(never)]
    fn each_demand(&self, player: Player, visit: &mut dyn FnMut(&'m Demand, &Scope)) {
        let binds = |rule: &Rule, scope: &Scope| rule.player.is_none_or(|who| scope.player(who) == player);
        let applies = |it: &StaticRule, scope: &Scope| {
            binds(&it.rule, scope) && it.condition.as_ref().is_none_or(|condition| self.holds(condition, scope))
        };
        for Imposed { rule, scope, .. } in self.outstanding.imposed.iter().filter(|it| binds(it.rule, &it.scope)) {
            visit(&rule.demand, scope);
        }
        let mut sources = self.matchup.rule_sources() & self.in_play();
        if self.matchup.has(Mechanism::LoseAbilities) {
            sources -= self.without_abilities(sources);
        }
        for source in sources {
            let scope = Scope::new(source.owner(), Some(source));
            for it in self.matchup.rules(self.text_of(Some(source))).iter().filter(|it| applies(it, &scope)) {
                visit(&it.rule.demand, &scope);
            }
        }
        // A sector speaks to both players, but binds each once.
        for it in self.matchup.rules(&self.field.text) {
            if let Some(scope) = [player, !player].map(|you| Scope::new(you, None)).iter().find(|s| applies(it, s)) {
                visit(&it.rule.demand, scope);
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
            self.each_demand(roller, &mut |demand, _| is_swapped |= matches!(demand, Demand::RollFromOtherDeck));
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

    fn covers(&self, activity: &Activity, attempt: Attempt, scope: &Scope) -> bool {
        let is_party = |party: &Party, unit| match party {
            Party::This => scope.this == Some(unit),
            Party::Any(filter) => self.fits(filter, unit, scope),
        };
        match (activity, attempt) {
            (Activity::Play { kinds, from }, Attempt::Play(used)) => {
                let script = self.matchup.script(used.script);
                kind_of(script).is_some_and(|kind| kinds.contains(kind)) && from.is_none_or(|it| it == script.place)
            }
            (Activity::Assault(party), Attempt::Play(Use { card: Some(unit), script })) => {
                self.matchup.script(script).moment == Moment::SpecialAssault && is_party(party, unit)
            }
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

    /// The payment of one of the taxes on an attempt, counting from 0.
    fn tax(&self, payer: Player, attempt: Attempt, number: u8) -> Option<ScriptId> {
        let mut payments = 0;
        let mut found = None;
        self.each_demand(payer, &mut |demand, scope| {
            if let Demand::Tax { activities, payment } = demand
                && activities.iter().any(|activity| self.covers(activity, attempt, scope))
            {
                if payments == usize::from(number) {
                    found = Some(self.matchup.script_of_payment(payment));
                }
                payments += 1;
            }
        });
        found
    }

    pub(super) fn is_taxed(&self, payer: Player, attempt: Attempt) -> bool {
        self.matchup.has(Mechanism::Taxes) && self.tax(payer, attempt, 0).is_some()
    }

    /// The card that is taxed never pays its own tax.
    fn can_pay_taxes(&self, payer: Player, attempt: Attempt) -> bool {
        let mut payments = (0..u8::MAX).map_while(|number| self.tax(payer, attempt, number));
        payments.all(|script| self.can_pay_tax(payer, script, attempt.card()))
    }

    /// Whether no rule keeps `player` from an action that is otherwise open to them.
    pub(super) fn is_permitted(&self, player: Player, action: Action) -> bool {
        Attempt::of(action).is_none_or(|it| !self.is_forbidden(player, it) && self.can_pay_taxes(player, it))
    }

    /// If `action` is taxed, schedules the payments and then the action, and returns true.
    #[inline(never)]
    pub(super) fn pays_first(&mut self, payer: Player, action: Action) -> bool {
        let Some(attempt) = Attempt::of(action).filter(|&attempt| self.is_taxed(payer, attempt)) else { return false };
        self.then([Task::PayTax { payer, attempt, number: 0 }, Task::AfterTaxes(payer, action)]);
        true
    }

    /// Pays one tax, and schedules the next.
    pub(super) fn pay_tax(&mut self, payer: Player, attempt: Attempt, number: u8) {
        let card = attempt.card();
        if number == 0 {
            self.outstanding.unpaid.set(card, false);
        }
        let Some(script) = self.tax(payer, attempt, number) else { return };
        if self.outstanding.unpaid.contains(card) || number == u8::MAX {
            return;
        }
        if self.plays.is_full() || !self.can_pay_tax(payer, script, card) {
            return self.leave_unpaid(payer, card);
        }
        let text = || self.matchup.wording(script).to_owned();
        self.note(|| Entry::Tax { player: payer.seat(), card: card.map(CardRef::piece), text: text() });
        self.then([Task::PayTax { payer, attempt, number: number + 1 }]);
        self.start_part(Use { card, script }, Purpose::Tax, Scope::new(payer, card));
        self.play_mut().picks.reserve(card.into());
    }

    pub(super) fn leave_unpaid(&mut self, payer: Player, card: Option<CardRef>) {
        self.note(|| Entry::Unpaid { player: payer.seat(), card: card.map(CardRef::piece) });
        self.outstanding.unpaid.set(card, true);
    }

    /// Takes the action, unless a tax went unpaid or paying has made it impossible.
    pub(super) fn after_taxes(&mut self, player: Player, action: Action) {
        let card = Attempt::of(action).and_then(Attempt::card);
        let is_paid = !self.outstanding.unpaid.contains(card);
        self.outstanding.unpaid.set(card, false);
        let is_possible = match action {
            Action::Play(used) => self.is_at_hand(used) && self.is_playable(player, used, None),
            _ => card.is_some_and(|unit| self.here().contains(unit)),
        };
        if is_paid && is_possible {
            self.carry_out(player, action);
        }
    }
}

/// The cards for which a tax has just gone unpaid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unpaid<const W: usize> {
    pub cards: CardSet<W>,
    /// An ability of the sector's.
    sector: bool,
}

impl<const W: usize> Unpaid<W> {
    fn contains(&self, card: Option<CardRef>) -> bool {
        card.map_or(self.sector, |card| self.cards.contains(card))
    }

    fn set(&mut self, card: Option<CardRef>, is_unpaid: bool) {
        match card {
            Some(card) if is_unpaid => self.cards.insert(card),
            Some(card) => self.cards.remove(card),
            None => self.sector = is_unpaid,
        }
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
