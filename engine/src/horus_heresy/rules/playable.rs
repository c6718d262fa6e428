//! Whether an ability can be played: its conditions hold, its choices can be made, and its costs can be paid.

use super::{Game, Scope, Use};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::Wanted,
    script::{Cards, Moment, Pick, Script, Step},
};
use muster_card_data::ability::tree::{Ban, Change, Comparison, Effect, Kind, Stat, Zone};

/// The cards chosen so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picks<const W: usize> {
    /// For the choice under way.
    current: CardSet<W>,
    count: u16,
    /// Spoken for, and so not there to pay a cost or to be played from the hand.
    reserved: CardSet<W>,
    /// Picked earlier, or a reaction's cause.
    pub named: CardSet<W>,
}

impl<const W: usize> Picks<W> {
    pub fn new(script: &Script, this: Option<CardRef>, cause: Option<CardRef>) -> Self {
        let spent = script.spends_itself || script.moment == Moment::SpecialAssault;
        Self { current: CardSet::EMPTY, count: 0, reserved: this.filter(|_| spent).into(), named: cause.into() }
    }

    /// The costs are paid, so nothing is held back for them.
    pub fn release(&mut self) {
        self.reserved = CardSet::EMPTY;
    }

    pub fn take_all(&mut self, cards: CardSet<W>) {
        (self.current, self.count) = (cards, cards.len() as u16);
    }

    /// Ends the choice under way, and returns its cards and how many they are.
    pub fn finish(&mut self) -> (CardSet<W>, u16) {
        (std::mem::take(&mut self.current), std::mem::take(&mut self.count))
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
    pub(super) fn scope_of(&self, you: Player, used: Use, cause: Option<CardRef>) -> Scope {
        let modified_roll = self.plays.last().map_or(0, |play| play.roll.value.max(0));
        Scope { modified_roll, ..Scope::new(you, used.card) }.about(cause)
    }

    #[inline(always)]
    pub(super) fn is_playable(&self, you: Player, used: Use, cause: Option<CardRef>) -> bool {
        let Some(needs) = &self.matchup.script(used.script).needs else {
            return self.is_playable_step_by_step(you, used, cause);
        };
        let mut playable =
            !needs.unlocked || used.card.is_some_and(|card| (self.in_play() - self.locked).contains(card));
        for wanted in &needs.cards {
            playable = playable && self.has_enough(wanted, you, used.card);
        }
        debug_assert_eq!(playable, self.is_playable_step_by_step(you, used, cause), "{needs:?}");
        playable
    }

    #[inline(always)]
    fn has_enough(&self, wanted: &Wanted, you: Player, this: Option<CardRef>) -> bool {
        let mut cards = wanted.cards[you].narrowed()
            & match wanted.zone {
                Zone::Hand => self.hand,
                Zone::DiscardPile => self.discard,
                _ => self.in_play(),
            };
        if wanted.positions != [true; 3] {
            let by_position = [cards - self.locked - self.charging, self.charging - self.locked, self.locked];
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
        cards.into_iter().filter(|&card| comparison.holds(stat_of(card), number)).take(most).count()
    }

    #[inline(never)]
    fn is_playable_step_by_step(&self, you: Player, used: Use, cause: Option<CardRef>) -> bool {
        let script = self.matchup.script(used.script);
        let scope = self.scope_of(you, used, cause);
        script.ability.requires.iter().all(|condition| self.holds(condition, &scope))
            && self.can_complete(&script.steps[..script.checked], Picks::new(script, used.card, cause), scope)
    }

    #[inline(always)]
    pub(super) fn candidates(&self, pick: &Pick, picks: &Picks<W>, scope: &Scope) -> CardSet<W> {
        let cards = self.select(&pick.choice.filter, scope) - picks.current;
        let cards = if pick.uses_up() { cards - picks.reserved } else { cards };
        let cards = if pick.apart { cards - picks.named } else { cards };
        match &pick.purpose[0] {
            Effect::Change(_, Change::Charge) => self.changeable(cards, &Change::Charge),
            _ => cards,
        }
    }

    #[inline(always)]
    pub(super) fn still_wanted(&self, pick: &Pick, picks: &Picks<W>, scope: &Scope) -> usize {
        (self.amount(&pick.choice.count, scope).max(0) as usize).saturating_sub(picks.count.into())
    }

    /// Whether there is a way through `steps` as far as the commit.
    pub(super) fn can_complete(&self, steps: &[Step], mut picks: Picks<W>, mut scope: Scope) -> bool {
        let mut last_picked = None;
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Commit => break,
                Step::ChooseX => {
                    return (1..=6).any(|x| self.can_complete(&steps[index + 1..], picks, Scope { x, ..scope }));
                }
                Step::SetX(amount) => scope.x = self.amount(amount, &scope),
                Step::Pick(pick) => {
                    let (candidates, wanted) =
                        (self.candidates(pick, &picks, &scope), self.still_wanted(pick, &picks, &scope));
                    if pick.required && !candidates.has_at_least(wanted) {
                        return false;
                    }
                    if pick.required && pick.binds && wanted > 0 && picks.current.is_empty() {
                        return candidates
                            .into_iter()
                            .any(|card| self.can_complete_with(card, &steps[index..], picks, scope));
                    }
                    // Trying every set of cards would cost too much: past the first, take them as they come.
                    candidates
                        .into_iter()
                        .take(if pick.binds && pick.required { wanted } else { 0 })
                        .for_each(|card| picks.add(pick, card));
                }
                Step::Keep(_) => last_picked = picks.finish().0.first(),
                Step::Focus(_) => scope.that = last_picked.take().or(scope.that),
                Step::Do { effect, on, cost: true } if !self.can_pay(effect, *on, &picks, &scope) => return false,
                _ => {}
            }
        }
        true
    }

    /// Whether there is still a way if `card` is picked at the first of `steps`.
    pub(super) fn can_complete_with(&self, card: CardRef, steps: &[Step], mut picks: Picks<W>, scope: Scope) -> bool {
        if let Step::Pick(pick) = &steps[0] {
            picks.add(pick, card);
        }
        self.can_complete(steps, picks, scope)
    }

    fn can_pay(&self, cost: &Effect, on: Cards, picks: &Picks<W>, scope: &Scope) -> bool {
        let covers = |cards: usize, amount| cards as i32 >= self.amount(amount, scope);
        match (cost, on) {
            (Effect::Change(_, change), Cards::Known(referent)) => {
                !self.changeable(self.referent(referent, scope).into(), change).is_empty()
            }
            (Effect::DiscardAtRandom(who, amount), _) => {
                covers((self.hand.of(scope.player(*who)) - scope.this.into() - picks.reserved).len(), amount)
            }
            (Effect::DiscardFromDeck(who, amount), _) => {
                let player = scope.player(*who);
                covers(self.decks[player].len() + self.discard.of(player).len(), amount)
            }
            _ => true,
        }
    }

    /// Those of `cards` that `change` would do something to.
    pub(super) fn changeable(&self, cards: CardSet<W>, change: &Change) -> CardSet<W> {
        let in_play = cards & self.in_play();
        match change {
            Change::Destroy | Change::Grant(..) => in_play,
            Change::Damage(_) => in_play - self.matchup.of_kind(Kind::Ship),
            Change::Lock => in_play - self.locked,
            Change::Rally => in_play & (self.locked | self.charging),
            Change::Charge => {
                let ready = (in_play & self.matchup.of_kind(Kind::Unit)) - self.locked - self.charging;
                self.free_to(Ban::Charge, ready)
            }
            Change::Discard => cards & self.hand,
            Change::ToHand => cards - self.hand,
            Change::Infiltrate => cards - in_play,
        }
    }
}
