//! Whether an ability can be played: its conditions hold, its choices can be made, and its costs can be paid.

use super::{Game, Scope, Use};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    script::{Cards, Moment, Pick, Script, Step},
};
use muster_card_data::ability::tree::{Ban, Change, Effect, Kind, Zone};

/// The cards chosen so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picks {
    /// For the choice under way.
    pub current: CardSet,
    /// Spoken for, and so not there to pay a cost or to be played from the hand.
    reserved: CardSet,
    /// Picked earlier, or a reaction's cause.
    pub named: CardSet,
}

impl Picks {
    pub fn new(script: &Script, this: Option<CardRef>, cause: Option<CardRef>) -> Self {
        let spent = script.spends_itself || script.moment == Moment::SpecialAssault;
        Self { current: CardSet::EMPTY, reserved: this.filter(|_| spent).into(), named: cause.into() }
    }

    /// The costs are paid, so nothing is held back for them.
    pub fn release(&mut self) {
        self.reserved = CardSet::EMPTY;
    }

    pub fn add(&mut self, pick: &Pick, card: CardRef) {
        self.current.insert(card);
        self.named.insert(card);
        if uses_up(pick) {
            self.reserved.insert(card);
        }
    }
}

fn uses_up(pick: &Pick) -> bool {
    pick.cost || pick.choice.filter.zone != Zone::Play
}

impl Game<'_> {
    pub(super) fn scope_of(&self, you: Player, used: Use, cause: Option<CardRef>) -> Scope {
        let modified_roll = self.plays.last().map_or(0, |play| play.roll.value.max(0));
        Scope { modified_roll, ..Scope::new(you, used.card) }.about(cause)
    }

    pub(super) fn is_playable(&self, you: Player, used: Use, cause: Option<CardRef>) -> bool {
        let (script, scope) = (self.matchup.script(used.script), self.scope_of(you, used, cause));
        script.ability.requires.iter().all(|condition| self.holds(condition, &scope))
            && self.can_complete(&script.steps, Picks::new(script, used.card, cause), scope)
    }

    pub(super) fn candidates(&self, pick: &Pick, picks: &Picks, scope: &Scope) -> CardSet {
        let cards = self.select(&pick.choice.filter, scope) - picks.current;
        let cards = if uses_up(pick) { cards - picks.reserved } else { cards };
        let cards = if pick.apart { cards - picks.named } else { cards };
        match &pick.purpose[0] {
            Effect::Change(_, Change::Charge) => self.changeable(cards, &Change::Charge),
            _ => cards,
        }
    }

    pub(super) fn still_wanted(&self, pick: &Pick, picks: &Picks, scope: &Scope) -> usize {
        (self.amount(&pick.choice.count, scope).max(0) as usize).saturating_sub(picks.current.len())
    }

    /// Whether there is a way through `steps` as far as the commit.
    pub(super) fn can_complete(&self, steps: &[Step], mut picks: Picks, mut scope: Scope) -> bool {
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
                    if pick.required && candidates.len() < wanted {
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
                Step::Keep(_) => last_picked = std::mem::take(&mut picks.current).first(),
                Step::Focus(_) => scope.that = last_picked.take().or(scope.that),
                Step::Do { effect, on, cost: true } if !self.can_pay(effect, *on, &picks, &scope) => return false,
                _ => {}
            }
        }
        true
    }

    /// Whether there is still a way if `card` is picked at the first of `steps`.
    pub(super) fn can_complete_with(&self, card: CardRef, steps: &[Step], mut picks: Picks, scope: Scope) -> bool {
        if let Step::Pick(pick) = &steps[0] {
            picks.add(pick, card);
        }
        self.can_complete(steps, picks, scope)
    }

    fn can_pay(&self, cost: &Effect, on: Cards, picks: &Picks, scope: &Scope) -> bool {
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
    pub(super) fn changeable(&self, cards: CardSet, change: &Change) -> CardSet {
        let in_play = cards & self.in_play();
        match change {
            Change::Destroy | Change::Grant(..) => in_play,
            Change::Damage(_) => in_play - self.matchup.of_kind(Kind::Ship),
            Change::Lock => in_play - self.locked,
            Change::Rally => in_play & (self.locked | self.charging),
            Change::Charge => {
                let ready = (in_play & self.matchup.of_kind(Kind::Unit)) - self.locked - self.charging;
                ready.such_that(|unit| !self.bans(unit).contains(Ban::Charge))
            }
            Change::Discard => cards & self.hand,
            Change::ToHand => cards - self.hand,
            Change::Infiltrate => cards - in_play,
        }
    }
}
