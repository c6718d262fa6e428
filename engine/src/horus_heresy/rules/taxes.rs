//! Checks and pays taxes. A tax is an extra payment that a card demands before an action may be taken.

use super::{Action, Game, Scope, Use, demands::Attempt, play::Purpose, playable::Picks, task::Task};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::{Mechanism, ScriptId},
        script::{Act, Step},
    },
    log::Entry,
};
use muster_card_data::language::tree::{Demand, Effect, Verb, Who};

/// A payment takes so many of these cards.
struct PaymentPart<const W: usize> {
    verb: Option<Verb>,
    cards: CardSet<W>,
    count: usize,
}

struct Tax {
    payment: ScriptId,
    /// The card that demands it, or `None` for the sector.
    source: Option<CardRef>,
}

impl<const W: usize> Game<'_, W> {
    /// One of the taxes on an attempt, counting from 0.
    fn tax(&self, payer: Player, attempt: Attempt, number: u8) -> Option<Tax> {
        let mut payments = 0;
        let mut found = None;
        self.each_demand(payer, &mut |demand, scope| {
            if let Demand::Tax { activities, payment } = demand
                && activities.iter().any(|activity| self.covers(activity, attempt, scope))
            {
                if payments == usize::from(number) {
                    found = Some(Tax {
                        payment: self.matchup.script_of_payment(payment),
                        source: scope.this,
                    });
                }
                payments += 1;
            }
        });
        found
    }

    pub(super) fn is_taxed(&self, payer: Player, attempt: Attempt) -> bool {
        self.matchup.has(Mechanism::Taxes) && self.tax(payer, attempt, 0).is_some()
    }

    fn taxes(&self, payer: Player, attempt: Attempt) -> impl Iterator<Item = ScriptId> {
        (0..u8::MAX).map_while(move |number| Some(self.tax(payer, attempt, number)?.payment))
    }

    /// The card that is taxed never pays its own tax.
    pub(super) fn can_pay_taxes(&self, payer: Player, attempt: Attempt) -> bool {
        if !self.is_taxed(payer, attempt) {
            return true;
        }
        let can_pay_each = self
            .taxes(payer, attempt)
            .all(|script| self.can_pay_tax(payer, script, attempt.card()));
        can_pay_each && (self.tax(payer, attempt, 1).is_none() || self.has_enough_for_all_taxes(payer, attempt))
    }

    /// No card or flag pays two taxes. A payment that has options is left out from there on.
    fn has_enough_for_all_taxes(&self, payer: Player, attempt: Attempt) -> bool {
        let scope = Scope::new(payer, attempt.card());
        let steps = || {
            let steps_of = |script| self.matchup.script(script).steps.iter();
            self.taxes(payer, attempt)
                .flat_map(move |script| steps_of(script).take_while(|step| !is_branch(step)))
        };
        let claims = || steps().filter_map(|step| self.payment_part_of(step, &scope));
        let is_met = |claim: PaymentPart<W>| {
            let rivals = claims().filter(|other| other.verb == claim.verb && (other.cards - claim.cards).is_empty());
            claim.cards.has_at_least(rivals.map(|rival| rival.count).sum())
        };
        let flags_gained = steps().map(|step| match step {
            Step::Do(Act {
                effect: Effect::Flags(Who::You, amount),
                ..
            }) => self.amount(amount, &scope),
            _ => 0,
        });
        self.flags(payer) + flags_gained.sum::<i32>() >= 0 && claims().all(is_met)
    }

    fn payment_part_of(&self, step: &Step, scope: &Scope) -> Option<PaymentPart<W>> {
        let claim = |effect: &Effect, cards: CardSet<W>, count| PaymentPart {
            verb: effect.verb(),
            cards: cards - scope.this.into(),
            count: self.amount(count, scope).max(0) as usize,
        };
        match step {
            Step::Pick(pick) if pick.required && !pick.choice.up_to && pick.purpose[0].verb().is_some() => Some(claim(
                &pick.purpose[0],
                self.candidates(pick, &Picks::default(), scope),
                &pick.choice.count,
            )),
            Step::Do(Act {
                effect: effect @ Effect::DiscardAtRandom(who, count, _),
                ..
            }) => Some(claim(effect, self.hand.of(scope.player(*who)), count)),
            _ => None,
        }
    }

    /// If `action` is taxed, schedules the payments and then the action, and returns true.
    #[inline(never)]
    pub(super) fn pays_first(&mut self, payer: Player, action: Action) -> bool {
        let Some(attempt) = Attempt::of(action).filter(|&attempt| self.is_taxed(payer, attempt)) else {
            return false;
        };
        self.then([
            Task::PayTax {
                payer,
                attempt,
                number: 0,
            },
            Task::AfterTaxes(payer, action),
        ]);
        true
    }

    /// Pays one tax, and schedules the next.
    pub(super) fn pay_tax(&mut self, payer: Player, attempt: Attempt, number: u8) {
        let card = attempt.card();
        if number == 0 {
            self.outstanding.unpaid.set(card, false);
        }
        let Some(Tax {
            payment: script,
            source,
        }) = self.tax(payer, attempt, number)
        else {
            return;
        };
        if self.outstanding.unpaid.contains(card) || number == u8::MAX {
            return;
        }
        let can_pay = if number == 0 {
            self.can_pay_taxes(payer, attempt)
        } else {
            self.can_pay_tax(payer, script, card)
        };
        if self.plays.is_full() || !can_pay {
            return self.leave_unpaid(payer, card);
        }
        let text = || self.matchup.wording(script).to_owned();
        self.note(|| Entry::Tax {
            player: payer.seat(),
            card: card.map(CardRef::piece),
            source: source.map(CardRef::piece),
            text: text(),
        });
        self.then([Task::PayTax {
            payer,
            attempt,
            number: number + 1,
        }]);
        self.start_part(Use { card, script }, Purpose::Tax { source }, Scope::new(payer, card));
        self.play_mut().picks.reserve(card.into());
    }

    pub(super) fn leave_unpaid(&mut self, payer: Player, card: Option<CardRef>) {
        self.note(|| Entry::Unpaid {
            player: payer.seat(),
            card: card.map(CardRef::piece),
        });
        self.outstanding.unpaid.set(card, true);
    }

    /// Takes the action, unless a tax went unpaid or paying has made it impossible.
    pub(super) fn after_taxes(&mut self, player: Player, action: Action) {
        let card = Attempt::of(action).and_then(Attempt::card);
        let is_paid = !self.outstanding.unpaid.contains(card);
        self.outstanding.unpaid.set(card, false);
        let is_possible = match action {
            Action::Play(used) => self.is_in_source_zone(used) && self.is_playable(player, used, None),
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

fn is_branch(step: &Step) -> bool {
    matches!(step, Step::Offer(_) | Step::SkipUnless(..))
}
