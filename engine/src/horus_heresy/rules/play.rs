//! An ability under way: its steps, the choices they ask for, and its rolls.

use super::{
    Action, Actions, Flow, Game, Scope, Use,
    playable::Picks,
    task::Task,
    windows::{Event, Occasion, Window},
};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    log::{Entry, Zone},
    script::{Cards, Moment, Pick, Roll, SLOTS, Script, Slot, Step},
};
use muster_card_data::ability::{
    Place,
    tree::{Deed, Effect, Referent, Stat},
};

#[derive(Clone, Debug)]
pub struct Play<'m, const W: usize> {
    pub script: &'m Script,
    pub you: Player,
    pub step: usize,
    pub picks: Picks<W>,
    pub roll: PendingRoll,
    pub this: Option<CardRef>,
    /// The card has moved since the ability was announced.
    this_gone: bool,
    slots: [CardSet<W>; SLOTS],
    /// How many cards were put in each slot.
    kept: [u16; SLOTS],
    /// The last pick found fewer cards than it asked for.
    fell_short: bool,
    focus: Slot,
    x: i32,
    d6: i32,
    rolled: i32,
    did: bool,
}

/// A roll that modifiers can still change.
#[derive(Clone, Copy, Debug, Default)]
pub struct PendingRoll {
    pub value: i32,
    /// What a test must reach.
    pub needed: Option<i32>,
    pub turned_over: bool,
}

impl PendingRoll {
    pub fn passes(self) -> bool {
        self.needed.is_none_or(|needed| self.value.max(0) >= needed)
    }
}

impl<'m, const W: usize> Play<'m, W> {
    pub fn current(&self) -> Option<&'m Step> {
        self.script.steps.get(self.step)
    }

    pub fn forget(&mut self, cards: CardSet<W>) {
        self.slots.iter_mut().for_each(|slot| *slot -= cards);
        self.this_gone |= self.this.is_some_and(|this| cards.contains(this));
    }
}

impl<'m, const W: usize> Game<'m, W> {
    pub(super) fn start_play(&mut self, you: Player, used: Use, cause: Option<CardRef>) {
        let script = self.matchup.script(used.script);
        self.note(|| self.play_entry(you, used));
        if let Some(card) = used.card.filter(|&card| script.place == Place::Command && self.hand.contains(card)) {
            self.hand.remove(card);
            self.lose_track_of(Some(card).into());
            self.table.insert(card);
            self.note_move(Some(card).into(), Zone::Table);
            self.journal.commanded.insert(card);
        }
        let mut slots = [CardSet::EMPTY; SLOTS];
        slots[0] = cause.filter(|&card| self.is_in_play(card) || self.discard.contains(card)).into();
        let (picks, roll) = (Picks::new(script, used.card, cause), PendingRoll::default());
        let this = used.card;
        self.plays.push(Play {
            script,
            you,
            step: 0,
            picks,
            roll,
            this,
            this_gone: false,
            slots,
            kept: [0; SLOTS],
            fell_short: false,
            focus: 0,
            x: 0,
            d6: 0,
            rolled: 0,
            did: false,
        });
        self.then([Task::Run]);
    }

    pub(super) fn play(&self) -> &Play<'m, W> {
        &self.plays[self.plays.len() - 1]
    }

    fn play_mut(&mut self) -> &mut Play<'m, W> {
        let last = self.plays.len() - 1;
        &mut self.plays[last]
    }

    /// The play whose roll the one on top, a modifier, is changing.
    pub(super) fn modified(&self) -> Option<usize> {
        self.plays.len().checked_sub(2).filter(|_| self.play().script.moment == Moment::Modifier)
    }

    pub(super) fn scope(&self) -> Scope {
        let Play { you, this, x, d6, rolled, did, focus, ref slots, .. } = *self.play();
        let modified_roll = self.modified().map_or(0, |index| self.plays[index].roll.value.max(0));
        Scope { x, d6, rolled, did, modified_roll, ..Scope::new(you, this) }.about(slots[usize::from(focus)].first())
    }

    /// The player who answers the step at which the play has stopped.
    pub(super) fn chooser(&self) -> Player {
        match self.play().current() {
            Some(Step::Pick(pick)) => Scope::new(self.play().you, None).player(pick.choice.chooser),
            _ => self.play().you,
        }
    }

    /// Takes the play's steps until one needs a player, or may have set something else going.
    #[inline(never)]
    pub(super) fn run(&mut self) -> Flow {
        while let Some(step) = self.play().current() {
            let mut next = self.play().step + 1;
            match step {
                Step::ChooseX | Step::Offer { .. } => return Flow::Ask,
                Step::Pick(pick) if self.needs_picking(pick) => return Flow::Ask,
                Step::Pick(_) => {}
                Step::SetX(amount) => self.play_mut().x = self.amount(amount, &self.scope()),
                Step::Select { filter, apart } => {
                    let spared = if *apart { self.play().picks.named } else { CardSet::EMPTY };
                    let cards = self.select(filter, &self.scope()) - spared;
                    self.play_mut().picks.take_all(cards);
                }
                Step::Keep(slot) => {
                    let play = self.play_mut();
                    (play.slots[usize::from(*slot)], play.kept[usize::from(*slot)]) = play.picks.finish();
                }
                Step::Focus(slot) => self.play_mut().focus = *slot,
                Step::SkipUnless(condition, to) => next = if self.holds(condition, &self.scope()) { next } else { *to },
                Step::Skip(to) => next = *to,
                Step::Roll(roll) => {
                    self.begin_roll(roll);
                    return Flow::Go;
                }
                Step::Commit | Step::Do { .. } => {
                    self.play_mut().step = next;
                    self.then([Task::Run]);
                    let scheduled = self.tasks.len();
                    match step {
                        Step::Do { effect, on, cost } => self.do_step(effect, *on, *cost),
                        _ => self.commit(),
                    }
                    if self.tasks.len() != scheduled {
                        return Flow::Go;
                    }
                    self.tasks.truncate(scheduled - 1);
                    continue;
                }
            }
            self.play_mut().step = next;
        }
        self.finish_play();
        Flow::Go
    }

    fn do_step(&mut self, effect: &'m Effect, on: Cards, cost: bool) {
        let (scope, play) = (self.scope(), self.play());
        let slot = match on {
            Cards::Kept(slot) => Some(slot),
            Cards::Known(Referent::That) => Some(play.focus),
            _ => None,
        };
        let cards = match (slot, on) {
            (Some(slot), _) => play.slots[usize::from(slot)],
            (_, Cards::Known(Referent::This)) => play.this.filter(|_| !play.this_gone).into(),
            (_, Cards::Known(referent)) => CardSet::from(self.referent(referent, &scope)) & self.in_play(),
            _ => self.play_mut().picks.finish().0,
        };
        if cost && self.is_out_of_reach(effect, on, cards) {
            return self.abandon_play();
        }
        let did = self.bring_about(effect, cards, &scope);
        // An ability keeps sight of the cards that it moves itself.
        let play = self.play_mut();
        play.did = !std::mem::take(&mut play.fell_short) && did;
        play.this_gone &= !play.this.is_some_and(|this| cards.contains(this));
        if let Some(slot) = slot {
            play.slots[usize::from(slot)] = cards;
        }
    }

    /// Whether a modifier or a reaction has used up the cards of a cost since the ability was announced.
    fn is_out_of_reach(&self, cost: &Effect, on: Cards, cards: CardSet<W>) -> bool {
        let owed = match on {
            Cards::Known(_) => 1,
            Cards::Kept(slot @ 1..) => self.play().kept[usize::from(slot)].into(),
            _ => 0,
        };
        matches!(cost, Effect::Change(_, change) if self.changeable(cards, change).len() < owed)
    }

    fn commit(&mut self) {
        let Play { script, you, this, .. } = *self.play();
        self.play_mut().picks.release();
        self.play_mut().fell_short = false;
        match (script.moment, this.filter(|&card| self.is_in_play(card))) {
            (Moment::SpecialAssault, Some(unit)) => self.begin_special_assault(unit),
            (Moment::SpecialAssault, None) if !script.spends_itself => self.abandon_play(),
            // A unit that gave itself up as the cost leaves nothing to block.
            (Moment::SpecialAssault | Moment::BattleAction, _) => self.then([Task::Window(Window::tactics(you))]),
            _ => {}
        }
    }

    /// The play on top will end without another step.
    pub(super) fn abandon_play(&mut self) {
        self.play_mut().step = usize::MAX;
    }

    fn finish_play(&mut self) {
        let Play { script, you, this, step, .. } = *self.play();
        self.plays.truncate(self.plays.len() - 1);
        if let Some(card) = this.filter(|&card| self.table.contains(card)) {
            self.table.remove(card);
            self.discard.insert(card);
            self.note_move(Some(card).into(), Zone::Discard);
        }
        match script.moment {
            _ if step == usize::MAX => {}
            Moment::Tactic => self.announce(Event::of_player(Deed::PlayTactic, you)),
            Moment::BattleAction => self.announce(Event::of_player(Deed::PlayBattleAction, you)),
            _ => {}
        }
    }

    /// Whether the chooser has a say in the next card. If not, the pick is completed here.
    fn needs_picking(&mut self, pick: &Pick) -> bool {
        let (scope, picks) = (self.scope(), self.play().picks);
        let wanted = self.still_wanted(pick, &picks, &scope);
        let candidates = if wanted == 0 { CardSet::EMPTY } else { self.candidates(pick, &picks, &scope) };
        if candidates.has_at_least(if pick.choice.up_to { 1 } else { wanted + 1 }) {
            return true;
        }
        let play = self.play_mut();
        play.fell_short = !pick.choice.up_to && !candidates.has_at_least(wanted);
        candidates.into_iter().take(wanted).for_each(|card| play.picks.add(pick, card));
        false
    }

    #[inline(never)]
    pub(super) fn list_choices(&self, actions: &mut Actions) {
        let (play, scope) = (self.play(), self.scope());
        let rest = &play.script.steps[play.step..];
        match &rest[0] {
            Step::ChooseX => {
                let possible = |x: &u8| self.can_complete(&rest[1..], play.picks, Scope { x: (*x).into(), ..scope });
                actions.extend((1..=6).filter(possible).map(Action::X));
                // A reaction or a roll may have changed things since the ability was announced.
                actions.extend(actions.is_empty().then_some(Action::X(1)));
            }
            Step::Pick(pick) => {
                let candidates = self.candidates(pick, &play.picks, &scope);
                let is_safe = |card| self.can_complete_with(card, rest, play.picks, scope);
                let safe = if pick.binds { candidates.such_that(is_safe) } else { candidates };
                for card in if safe.is_empty() { candidates } else { safe } {
                    actions.push(Action::Choose(card));
                }
                actions.extend(pick.choice.up_to.then_some(Action::Pass));
            }
            _ => actions.extend([Action::Accept, Action::Pass]),
        }
    }

    pub(super) fn take_choice(&mut self, action: Action) {
        match (self.play().current(), action) {
            (_, Action::Choose(card)) => {
                self.note(|| Entry::Pick { player: self.chooser().seat(), card: card.piece() })
            }
            (_, Action::X(x)) => self.note(|| Entry::X { player: self.chooser().seat(), x }),
            (Some(Step::Offer { .. }), _) => {
                self.note(|| Entry::Option { player: self.chooser().seat(), first: action == Action::Accept })
            }
            _ => {}
        }
        let play = self.play_mut();
        match (play.current(), action) {
            (Some(Step::Pick(pick)), Action::Choose(card)) => play.picks.add(pick, card),
            (Some(Step::Offer { second, .. }), Action::Pass) => (play.step, play.did) = (*second, false),
            (_, Action::X(x)) => (play.x, play.step) = (x.into(), play.step + 1),
            _ => play.step += 1,
        }
        self.then([Task::Run]);
    }

    fn begin_roll(&mut self, roll: &Roll) {
        let needed = if let Roll::Test(needed) = roll { Some(self.amount(needed, &self.scope())) } else { None };
        if let Some(needed) = needed {
            self.note(|| Entry::Test { player: self.play().you.seat(), needed });
        }
        self.play_mut().roll = PendingRoll { needed, ..PendingRoll::default() };
        self.then([Task::TurnOverRoll, Task::ApplyRoll, Task::Run]);
        self.offer(Occasion::Roll { before: true }, self.play().you);
    }

    /// Discards the top card of a deck for its die number. With no card to turn over, the roll is 0.
    pub(super) fn roll(&mut self, player: Player) -> i32 {
        let card = self.take_top(player, Zone::Discard);
        self.discard |= card.into();
        let die = card.map_or(0, |card| self.matchup.face(card).stat(Stat::Die));
        self.note(|| Entry::Roll { player: player.seat(), card: card.map(CardRef::piece), die });
        die
    }

    pub(super) fn turn_over_roll(&mut self) {
        let you = self.play().you;
        let die = self.roll(you);
        let roll = &mut self.play_mut().roll;
        (roll.value, roll.turned_over) = (roll.value + die, true);
        self.offer(Occasion::Roll { before: false }, you);
    }

    pub(super) fn apply_roll(&mut self) {
        let play = self.play_mut();
        let (roll, you, assaulter) =
            (play.roll, play.you, play.this.filter(|_| play.script.moment == Moment::SpecialAssault));
        *if matches!(play.current(), Some(Step::Roll(Roll::D6))) { &mut play.d6 } else { &mut play.rolled } =
            roll.value.max(0);
        play.step += 1;
        self.note(|| Entry::Result {
            player: you.seat(),
            value: roll.value.max(0),
            needed: roll.needed,
            passed: roll.passes(),
        });
        if !roll.passes() {
            self.abandon_play();
            self.lock(assaulter.into());
            self.announce(Event::of_player(Deed::FailTest, you));
        } else if roll.needed.is_some() {
            self.announce(Event::of_player(Deed::PassTest, you));
        }
    }
}
