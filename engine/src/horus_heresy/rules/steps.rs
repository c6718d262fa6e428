//! Runs the steps of the script of the ability that is being played.

use super::{
    Flow, Game, Scope, clamp_amount,
    demands::Attempt,
    play::{Purpose, Snapshot},
    task::Task,
};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet},
        matchup::{Mechanism, STATS},
        script::{Act, Step},
    },
    log::Entry,
};
use muster_card_data::language::tree::*;

impl<'m, const W: usize> Game<'m, W> {
    /// Runs steps until one needs a player's decision or may have scheduled another task.
    #[inline(never)]
    pub(super) fn run(&mut self) -> Flow {
        let may_prepare = self.matchup.has_any(Mechanism::RolledStats | Mechanism::Taxes);
        while let Some(step) = self.play().current() {
            if may_prepare
                && (self.matchup.has(Mechanism::Taxes) || !self.rolling_cards().is_empty())
                && self.prepare(step)
            {
                return Flow::Go;
            }
            match step {
                Step::Pick(pick) if self.needs_picking(pick) => return Flow::Ask,
                Step::Pick(pick) => self.finish_pick(pick),
                Step::Roll(roll) => {
                    self.begin_roll(roll);
                    return Flow::Go;
                }
                Step::Commit if self.awaits_cancelling() => return Flow::Go,
                Step::Commit | Step::Do(_) | Step::SetBoth(_) => {
                    self.play_mut().step += 1;
                    self.then([Task::Run]);
                    let scheduled = self.tasks.len();
                    match step {
                        Step::Do(act) => self.act(act),
                        Step::SetBoth(acts) => self.set_both(acts),
                        _ => self.commit(),
                    }
                    if self.tasks.len() != scheduled {
                        return Flow::Go;
                    }
                    self.tasks.truncate(scheduled - 1);
                }
                _ if self.take_bookkeeping_step(step) == Flow::Ask => return Flow::Ask,
                _ => {}
            }
        }
        self.finish_play();
        Flow::Go
    }

    /// A step that changes nothing on the table.
    #[inline(never)]
    fn take_bookkeeping_step(&mut self, step: &'m Step) -> Flow {
        let play = self.play();
        let scope = play.scope;
        let steps = &play.script.steps;
        let mut next = play.step + 1;
        match step {
            Step::ChooseX | Step::ByHand => return Flow::Ask,
            Step::SetX(amount) => self.play_mut().scope.x = clamp_amount(self.amount(amount, &scope)),
            Step::Select {
                filter,
                apart,
                uncovers,
                mention,
            } => {
                let spared = if *apart { play.picks.named } else { CardSet::EMPTY };
                let mut cards = self.select(filter, &scope);
                if *uncovers {
                    cards |= self.select_for(!scope.you, filter, &scope);
                }
                self.play_mut().name(*mention, cards - spared);
                if cards.is_empty() && filter.zone == Zone::Deck {
                    self.end_empty_search(filter);
                }
            }
            Step::Offer(offer) => match self.open_options(offer) {
                [true, true] => return Flow::Ask,
                [first, _] => {
                    self.take_option(offer, first);
                    return Flow::Go;
                }
            },
            Step::PickSector { cards, .. } => {
                let is_needless = cards.is_some_and(|cards| self.cards_meant(cards).is_empty());
                if !is_needless && self.other_sectors().count() > 1 {
                    return Flow::Ask;
                }
                let only = self.other_sectors().next();
                self.play_mut().scope.sector = only;
            }
            Step::SkipUnless(condition, to) if !self.holds(condition, &scope) => {
                let does_nothing = matches!(steps[to - 1], Step::Skip(end) if end == *to);
                self.play_mut().scope.did &= !does_nothing;
                next = *to;
            }
            Step::Skip(to) => next = *to,
            Step::BeginAttempt => self.play_mut().scope.did = true,
            Step::ForgetChanged => self.play_mut().changed = CardSet::EMPTY,
            Step::BeginLoop(cards) => self.play_mut().looping = self.cards_meant(*cards),
            Step::NextCard { card: mention, end, .. } => {
                let left = play.looping - play.gone;
                match left.first() {
                    None => next = *end,
                    Some(_) if left.has_at_least(2) => return Flow::Ask,
                    Some(card) => self.take_next_card(*mention, card),
                }
            }
            Step::Delay { delay, kept, end } => {
                self.delay(*delay, *kept, next);
                next = *end;
            }
            Step::SwapSides => self.play_mut().scope.you = !scope.you,
            Step::End => next = steps.len(),
            _ => {}
        }
        self.play_mut().step = next;
        Flow::Go
    }

    pub(super) fn take_next_card(&mut self, mention: Mention, card: CardRef) {
        self.note(|| Entry::Next { card: card.piece() });
        let play = self.play_mut();
        play.looping.remove(card);
        play.name(mention, Some(card).into());
    }

    /// The cards that the play on top can still change, of those that it refers to.
    #[inline(always)]
    pub(super) fn cards_meant(&self, referent: Referent) -> CardSet<W> {
        let play = self.play();
        let cards = self.referents(referent, &play.scope) - play.gone;
        if matches!(referent, Referent::Attacker | Referent::Defender) {
            cards & self.in_play()
        } else {
            cards
        }
    }

    fn act(&mut self, act: &'m Act) {
        let place = self.plays.len() - 1;
        let scope = self.plays[place].scope;
        let is_done = match &act.effect {
            Effect::Change(target, change) => self.act_on_cards(act, target, change, &scope),
            effect if act.cost && !self.can_pay(effect, CardSet::EMPTY, &scope) => {
                self.play_mut().fail_to_pay();
                false
            }
            effect => self.apply_effect(effect, &scope),
        };
        self.plays[place].scope.did &= is_done;
    }

    /// Returns whether it was done in full.
    #[inline(always)]
    fn act_on_cards(&mut self, act: &'m Act, target: &Target, change: &'m Change, scope: &Scope) -> bool {
        let referent = target.referent();
        let mut cards = self.changeable(self.cards_meant(referent), change);
        if self.matchup.has(Mechanism::Taxes) {
            cards -= self.take_unpaid();
        }
        let asked = if let Referent::Named(mention) = referent {
            self.play().asked_of(mention)
        } else {
            0
        };
        let owed = if matches!(target, Target::Known(_)) {
            asked.max(1)
        } else {
            asked
        };
        let is_whole = cards.has_at_least(owed);
        if act.cost && !is_whole {
            self.play_mut().fail_to_pay();
            return false;
        }
        if cards.is_empty() {
            return false;
        }
        if self.play().script.looks_back {
            self.take_snapshots(cards, change);
        }
        if self.play().script.counted_verb.is_some() && act.effect.verb() != Some(Verb::Destroy) {
            self.count_changed(&act.effect, cards);
        }
        self.as_own_change(scope.play, cards, |game| game.change(cards, act, change, scope));
        is_whole
    }

    /// Makes a change so that the ability can still refer to the cards that it moves itself.
    #[inline(always)]
    pub(super) fn as_own_change(&mut self, play: Option<u8>, cards: CardSet<W>, change: impl FnOnce(&mut Self)) {
        let place = play.map(usize::from);
        let named = place.map(|place| self.plays[place].scope.named);
        change(self);
        if let Some((place, named)) = place.zip(named) {
            self.plays[place].scope.named = named;
            self.plays[place].gone -= cards;
        }
    }

    pub(super) fn count_changed(&mut self, effect: &Effect, cards: CardSet<W>) {
        let play = self.play_mut();
        if play.script.counted_verb.is_some() && play.script.counted_verb == effect.verb() {
            play.changed |= cards;
            play.gone -= cards;
        }
    }

    /// A card keeps the position that it had first, and the stats that it had on leaving play.
    #[inline(never)]
    fn take_snapshots(&mut self, cards: CardSet<W>, change: &Change) {
        let stays = matches!(
            change,
            Change::Grant(..) | Change::Lock | Change::Rally | Change::Charge
        );
        for card in cards {
            let stats = STATS.map(|stat| clamp_amount(self.stat(card, stat)));
            let snapshot = Snapshot {
                card,
                position: self.position(card),
                face_down: self.face_down.contains(card),
                stats,
            };
            let is_leaving = !stays && self.is_in_play(card);
            let earlier = &mut self.play_mut().earlier;
            match earlier.iter().position(|known| known.card == card) {
                Some(place) if is_leaving => earlier[place].stats = stats,
                None if !earlier.is_full() => earlier.push(snapshot),
                _ => {}
            }
        }
    }

    /// Reads both amounts before it sets either stat.
    #[inline(never)]
    fn set_both(&mut self, acts: &'m [Act; 2]) {
        let scope = self.play().scope;
        let Some(target) = acts[0].effect.target() else { return };
        let cards = self.cards_meant(target.referent()) & self.in_play();
        for card in cards {
            let amounts = acts.each_ref().map(|act| {
                act.effect
                    .amount()
                    .map_or(0, |amount| self.amount_for(card, amount, act.for_each, &scope))
            });
            for (act, amount) in acts.iter().zip(amounts) {
                if let Effect::Change(_, Change::Grant(grant, duration)) = &act.effect {
                    self.grant(Some(card).into(), grant, amount, *duration, &scope);
                }
            }
        }
        self.play_mut().scope.did &= !cards.is_empty();
    }

    /// If a stat must be rolled or a tax paid before `step`, schedules that and returns true.
    #[inline(never)]
    fn prepare(&mut self, step: &Step) -> bool {
        if let Some((card, stat)) = self.first_stat_to_roll(step) {
            self.then([Task::Run]);
            self.roll_stat(card, stat);
            return true;
        }
        if !self.matchup.has(Mechanism::Taxes) {
            return false;
        }
        let Step::Do(act) = step else { return false };
        let Some((card, attempt)) = self.first_to_tax(&act.effect) else {
            return false;
        };
        self.play_mut().taxed.insert(card);
        self.then([
            Task::PayTax {
                payer: card.owner(),
                attempt,
                number: 0,
            },
            Task::Run,
        ]);
        true
    }

    fn first_to_tax(&self, effect: &Effect) -> Option<(CardRef, Attempt)> {
        let play = self.play();
        if matches!(play.purpose, Purpose::Tax { .. }) {
            return None;
        }
        let changeable = |target: &Target, change| self.changeable(self.cards_meant(target.referent()), change);
        let cards = match effect {
            Effect::Change(target, change @ (Change::Charge | Change::ChargeEvenIfLocked | Change::Infiltrate)) => {
                changeable(target, change)
            }
            Effect::InfiltrateFromDeck(amount, _) => {
                // Paying may bring other cards to the top, which are not taxed again.
                let count = self.amount(amount, &play.scope);
                if play.taxed.len() as i32 >= count {
                    CardSet::EMPTY
                } else {
                    self.top_of_deck(play.scope.you, count)
                }
            }
            _ => CardSet::EMPTY,
        };
        let is_charge = effect.verb() == Some(Verb::Charge);
        let attempt_by = |card| {
            if is_charge {
                Attempt::Charge(card)
            } else {
                Attempt::Infiltrate(card)
            }
        };
        let mut attempts = (cards - play.taxed).into_iter().map(|card| (card, attempt_by(card)));
        attempts.find(|&(card, attempt)| self.is_taxed(card.owner(), attempt))
    }

    /// The cards whose taxes for the step at hand were not paid.
    pub(super) fn take_unpaid(&mut self) -> CardSet<W> {
        let unpaid = std::mem::take(&mut self.play_mut().taxed) & self.outstanding.unpaid.cards;
        self.outstanding.unpaid.cards -= unpaid;
        unpaid
    }
}
