//! Whether an ability can be played: its conditions hold, its choices can be made, and its costs can be paid.

use super::{Game, Scope, Use, clamp_amount, demands::Attempt, events::Event};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::{CardRequirement, Mechanism, Needs, ScriptId},
    script::{Act, Moment, Pick, Script, Step},
};
use muster_card_data::{ability::Place, language::tree::*};

/// The cards chosen so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picks<const W: usize> {
    /// For the choice under way.
    current: CardSet<W>,
    count: u16,
    /// Cards that are already chosen, and so cannot also pay a cost or be played from the hand.
    reserved: CardSet<W>,
    /// Picked earlier, or described by a reaction's event.
    pub named: CardSet<W>,
}

impl<const W: usize> Picks<W> {
    #[inline(always)]
    pub fn new(script: &Script, this: Option<CardRef>, event: Option<&Event>) -> Self {
        let mut picks = Self::default();
        if script.spends_itself || script.moment == Moment::SpecialAssault {
            picks.reserved = this.into();
        }
        if let (Some(event), Timing::Reaction { trigger, .. }) = (event, &script.ability.timing) {
            for (party, card) in [(&trigger.doer, event.doer), (&trigger.victim, event.victim)] {
                if matches!(party, Some(Party::Any(_))) {
                    picks.named |= card.into();
                }
            }
        }
        picks
    }

    pub fn reserve(&mut self, cards: CardSet<W>) {
        self.reserved |= cards;
    }

    /// The costs are paid, so nothing is held back for them.
    pub fn release(&mut self) {
        self.reserved = CardSet::EMPTY;
    }

    pub fn count(&self) -> usize {
        self.count.into()
    }

    pub fn so_far(&self) -> CardSet<W> {
        self.current
    }

    /// Ends the choice under way, and returns its cards.
    pub fn finish(&mut self) -> CardSet<W> {
        self.count = 0;
        std::mem::take(&mut self.current)
    }

    pub fn add(&mut self, pick: &Pick, card: CardRef) {
        self.current.insert(card);
        self.count += 1;
        self.named.insert(card);
        if pick.uses_up() {
            self.reserved.insert(card);
        }
    }
}

impl<const W: usize> Game<'_, W> {
    /// What the words of an ability would refer to if it were played now.
    #[inline(always)]
    pub(super) fn scope_of(&self, you: Player, used: Use, event: Option<&Event>) -> Scope {
        let mut scope = Scope::new(you, used.card);
        let answers_play = match event {
            Some(event) => {
                scope.named[Mention::SUBJECT.index()] = event.doer;
                scope.named[Mention::OBJECT.index()] = event.victim;
                scope.of_event = event.number;
                event.deed == Deed::Announce
            }
            None => self.matchup.script(used.script).moment == Moment::Modifier,
        };
        if answers_play {
            scope.answered = (self.plays.len() as u8).checked_sub(1);
        }
        scope
    }

    /// Whether the card is still where its ability is played from.
    pub(super) fn is_in_source_zone(&self, used: Use) -> bool {
        used.card
            .is_none_or(|card| match self.matchup.script(used.script).place {
                Place::Command => self.hand.contains(card),
                Place::Ability => self.is_in_play(card),
            })
    }

    #[inline(always)]
    pub(super) fn is_playable(&self, you: Player, used: Use, event: Option<&Event>) -> bool {
        let Some(needs) = &self.matchup.script(used.script).needs else {
            return self.is_playable_without_fixed_needs(you, used, event);
        };
        self.has_needs(needs, you, used, event)
    }

    #[inline(never)]
    fn is_playable_without_fixed_needs(&self, you: Player, used: Use, event: Option<&Event>) -> bool {
        match &self.matchup.script(used.script).needs_while_unrestricted {
            // A reaction's card may have left play, and then it matters what held at the time.
            Some(needs) if event.is_none() && !self.may_be_restricted() => self.has_needs(needs, you, used, event),
            _ => self.is_playable_step_by_step(you, used, event),
        }
    }

    #[inline(always)]
    fn has_needs(&self, needs: &Needs, you: Player, used: Use, event: Option<&Event>) -> bool {
        let mut playable = !needs.unlocked
            || used
                .card
                .is_some_and(|card| (self.in_play() - self.locked).contains(card));
        for wanted in &needs.cards {
            playable = playable && self.has_enough(wanted, you, used.card);
        }
        debug_assert_eq!(playable, self.is_playable_step_by_step(you, used, event), "{needs:?}");
        playable
    }

    #[inline(always)]
    fn has_enough(&self, wanted: &CardRequirement, you: Player, this: Option<CardRef>) -> bool {
        if wanted.is_plain {
            return !(wanted.cards[you].narrowed() & self.in_play()).is_empty();
        }
        let mut cards = wanted.cards[you].narrowed()
            & match wanted.zone {
                Zone::Hand => self.hand,
                Zone::DiscardPile => self.discard,
                _ => self.in_play(),
            };
        if wanted.positions != [true; 3] {
            let by_position = [
                cards - self.locked - self.charging,
                self.charging - self.locked,
                self.locked,
            ];
            by_position
                .into_iter()
                .zip(wanted.positions)
                .filter(|(_, allowed)| !allowed)
                .for_each(|(ruled_out, _)| cards -= ruled_out);
        }
        if wanted.not_this {
            cards -= this.into();
        }
        if let Some(role) = wanted.role {
            cards = cards & self.attack.and_then(|attack| attack.in_role(role)).into();
        }
        match wanted.stat {
            Some(stat) => self.count_up_to(wanted.count, cards, stat) == wanted.count,
            None => cards.has_at_least(wanted.count),
        }
    }

    #[inline(never)]
    fn count_up_to(
        &self,
        most: usize,
        cards: CardSet<W>,
        (stat, comparison, number): (Stat, Comparison, i32),
    ) -> usize {
        let scope = Scope::new(Player::First, None);
        let stat_of = self.stats(stat, &scope);
        cards
            .into_iter()
            .filter(|&card| comparison.holds(stat_of(card), number))
            .take(most)
            .count()
    }

    #[inline(always)]
    fn is_playable_step_by_step(&self, you: Player, used: Use, event: Option<&Event>) -> bool {
        let script = self.matchup.script(used.script);
        let is_limited = script.has_use_limit || script.is_granted || self.matchup.has(Mechanism::Restrictions);
        if is_limited && !self.is_allowed(you, used) {
            return false;
        }
        let scope = self.scope_of(you, used, event);
        script
            .ability
            .requires
            .iter()
            .all(|condition| self.holds(condition, &scope))
            && self.can_complete(
                &script.steps[..script.checked],
                0,
                Picks::new(script, used.card, event),
                scope,
            )
    }

    /// Whether the card has the ability, the ability has a use left, and no rule forbids it.
    #[inline(never)]
    pub(super) fn is_allowed(&self, you: Player, used: Use) -> bool {
        let script = self.matchup.script(used.script);
        let works = script.place == Place::Command || used.card.is_none_or(|card| self.has_ability(card, used.script));
        works && !(script.has_use_limit && self.is_spent(you, used)) && !self.is_forbidden(you, Attempt::Play(used))
    }

    pub(super) fn can_pay_tax(&self, payer: Player, payment: ScriptId, taxed: Option<CardRef>) -> bool {
        let mut picks = Picks::default();
        picks.reserve(taxed.into());
        self.can_complete(&self.matchup.script(payment).steps, 0, picks, Scope::new(payer, taxed))
    }

    #[inline(always)]
    pub(super) fn candidates(&self, pick: &Pick, picks: &Picks<W>, scope: &Scope) -> CardSet<W> {
        let cards = self.select_for(scope.player(pick.choice.chooser), &pick.choice.filter, scope) - picks.current;
        let cards = if pick.uses_up() { cards - picks.reserved } else { cards };
        let cards = if pick.apart { cards - picks.named } else { cards };
        let is_narrowed =
            pick.takes_only_changeable || pick.choice.limit.is_some() || self.matchup.has(Mechanism::Restrictions);
        if is_narrowed {
            self.narrowed_candidates(cards, pick, picks, scope)
        } else {
            cards
        }
    }

    #[inline(never)]
    fn narrowed_candidates(&self, mut cards: CardSet<W>, pick: &Pick, picks: &Picks<W>, scope: &Scope) -> CardSet<W> {
        if pick.choice.chooser == Who::You {
            cards = cards.of(scope.you) | self.free_to(Ban::BeChosen, cards.of(!scope.you));
        }
        match pick.change() {
            Some(Change::Copy(place)) => {
                cards = cards.filtered(|card| self.script_to_copy(card, *place, pick.moment).is_some());
            }
            Some(change @ (Change::Lock | Change::Rally | Change::Destroy | Change::Infiltrate)) => {
                let is_in_reach = matches!(change, Change::Infiltrate) || pick.choice.filter.zone == Zone::Play;
                if is_in_reach {
                    cards = self.changeable(cards, change);
                }
            }
            Some(change) if pick.takes_only_changeable => cards = self.changeable(cards, change),
            _ => {}
        }
        match (&pick.choice.limit, picks.current.first()) {
            (Some(Limit::SameName), Some(first)) => self.copies_of(first, cards),
            (Some(Limit::SameName), None) if !pick.choice.up_to => {
                let wanted = self.still_wanted(pick, picks, scope);
                cards.filtered(|card| self.copies_of(card, cards).has_at_least(wanted))
            }
            (Some(Limit::TotalAtMost(stat, most)), _) => {
                let stat_of = self.stats(*stat, scope);
                let room = self.amount(most, scope) - picks.current.into_iter().map(&stat_of).sum::<i32>();
                cards.filtered(|card| stat_of(card) <= room)
            }
            _ => cards,
        }
    }

    #[inline(always)]
    pub(super) fn still_wanted(&self, pick: &Pick, picks: &Picks<W>, scope: &Scope) -> usize {
        (self.amount(&pick.choice.count, scope).max(0) as usize).saturating_sub(picks.count())
    }

    /// Whether there is a way through `steps`, from `next` to their end or to the commit.
    pub(super) fn can_complete(&self, steps: &[Step], mut next: usize, mut picks: Picks<W>, mut scope: Scope) -> bool {
        while let Some(step) = steps.get(next) {
            let here = next;
            next += 1;
            match step {
                Step::Commit | Step::End => break,
                Step::ChooseX => return (1..=6).any(|x| self.can_complete(steps, next, picks, scope.with_x(x))),
                Step::SetX(amount) => scope.x = clamp_amount(self.amount(amount, &scope)),
                Step::Pick(pick) if pick.required => {
                    let candidates = self.candidates(pick, &picks, &scope);
                    let wanted = if pick.choice.up_to {
                        pick.least().saturating_sub(picks.count())
                    } else {
                        self.still_wanted(pick, &picks, &scope)
                    };
                    if !candidates.has_at_least(wanted) {
                        return false;
                    }
                    if pick.binds && wanted > 0 && picks.current.is_empty() {
                        return candidates
                            .into_iter()
                            .any(|candidate| self.can_complete_with(candidate, steps, here, picks, scope));
                    }
                    // Trying every set of cards would cost too much: past the first, take them as they come.
                    if pick.binds {
                        candidates
                            .into_iter()
                            .take(wanted)
                            .for_each(|card| picks.add(pick, card));
                    }
                    scope.named[pick.mention.index()] = picks.finish().first();
                }
                Step::Pick(pick) => scope.named[pick.mention.index()] = picks.finish().first(),
                Step::NeedSector if self.other_sectors().next().is_none() => return false,
                Step::Do(Act { effect, cost: true, .. }) if !self.can_pay(effect, picks.reserved, &scope) => {
                    return false;
                }
                Step::Offer(offer) => {
                    return [next, offer.second]
                        .into_iter()
                        .any(|branch| self.can_complete(steps, branch, picks, scope));
                }
                Step::SkipUnless(condition, to) if !self.holds(condition, &scope) => next = *to,
                // A loop is passed over, and so a skip always leads forward.
                Step::Skip(to) | Step::NextCard { end: to, .. } | Step::Delay { end: to, .. } => next = next.max(*to),
                _ => {}
            }
        }
        true
    }

    /// Whether there is still a way if `card` is picked at the step `next`.
    pub(super) fn can_complete_with(
        &self,
        card: CardRef,
        steps: &[Step],
        next: usize,
        mut picks: Picks<W>,
        scope: Scope,
    ) -> bool {
        if let Step::Pick(pick) = &steps[next] {
            picks.add(pick, card);
        }
        self.can_complete(steps, next, picks, scope)
    }

    /// Whether a cost can be paid. Any cards that it chooses are checked by its pick step instead.
    pub(super) fn can_pay(&self, cost: &Effect, reserved: CardSet<W>, scope: &Scope) -> bool {
        let covers = |cards: usize, amount| cards as i32 >= self.amount(amount, scope);
        match cost {
            Effect::Change(Target::Known(referent), change) => match self.referent(*referent, scope) {
                Some(card) => !self.changeable(Some(card).into(), change).is_empty(),
                // An earlier cost will name the card.
                None => matches!(referent, Referent::Named(mention) if mention.index() >= Mention::FIRST.index()),
            },
            Effect::DiscardAtRandom(who, amount, _) => covers(
                (self.hand.of(scope.player(*who)) - scope.this.into() - reserved).len(),
                amount,
            ),
            Effect::DiscardFromDeck(who, amount, _) => {
                let player = scope.player(*who);
                covers(self.decks[player].len() + self.discard.of(player).len(), amount)
            }
            Effect::Flags(who, amount) => self.flags(scope.player(*who)) + self.amount(amount, scope) >= 0,
            _ => true,
        }
    }
}
